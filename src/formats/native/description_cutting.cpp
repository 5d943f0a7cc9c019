// The part of `DescriptionWriter` that changes how the art is cut.

#include "formats/native/description_writer_state.hpp"

#include <fmt/format.h>

#include <set>

namespace flipbook::detail {
namespace {

using State = DescriptionWriter::State;

void write_grid(OutputJson& ours, const Grid& grid) {
    ours.erase("rects");
    OutputJson& fields = ours["grid"];
    fields = fields.is_object() ? fields : OutputJson::object();
    const auto set = [&](const char* key, std::optional<int> value) {
        if (value) {
            fields[key] = *value;
        } else {
            fields.erase(key);
        }
    };
    for (const auto& [key, value] : {std::pair{"cell_width", grid.cell_width},
                                     {"cell_height", grid.cell_height},
                                     {"columns", grid.columns},
                                     {"rows", grid.rows},
                                     {"margin", grid.margin},
                                     {"spacing", grid.spacing}}) {
        set(key, value != 0 ? std::optional(value) : std::nullopt);
    }
    set("margin_y", grid.margin_y);
    set("spacing_y", grid.spacing_y);
}

void write_color_key(OutputJson& ours, Color key) {
    ours["color_key"] = fmt::format("{:02x}{:02x}{:02x}", key.r, key.g, key.b);
}

/// What a pivot or a box has to gain to stay on the same ink. A rectangle that is only moved takes them along.
Vec2 shift_of(const Recut& recut, int frame) {
    if (recut.successors[frame].empty()) {
        return {};
    }
    const Rect before = recut.before[frame];
    const Rect after = recut.after[recut.successors[frame][0]];
    return size_of(before) == size_of(after) ? Vec2{} : Vec2{before.x - after.x, before.y - after.y};
}

/// Whether the user has done nothing to it.
bool is_only_a_row(State& state, int index) {
    const std::optional<int> entry = state.shown.origins[index].entry;
    const std::string& name = state.shown.clips[index].name;
    const auto is_only_a_list = [&](const OutputJson& fields) {
        return fields.size() == 2 && fields.contains("frames");
    };
    return !entry ||
           (name.find_first_not_of("0123456789") == std::string::npos && is_only_a_list(state.ours()["clips"][*entry]));
}

Clip with_successors(const Clip& clip, const Recut& recut) {
    Clip next = clip;
    next.frames = {};
    next.durations = {};
    std::vector<int> new_places;
    for (std::size_t place = 0; place < clip.frames.size(); ++place) {
        const std::vector<int>& successors = recut.successors[clip.frames[place]];
        // Neighbours that were joined play once.
        const bool is_joined = !next.frames.empty() && successors == std::vector{next.frames.back()} &&
                               clip.frames[place] != clip.frames[place - 1];
        new_places.push_back(static_cast<int>(next.frames.size()) - (is_joined ? 1 : 0));
        if (!is_joined) {
            next.frames.insert(next.frames.end(), successors.begin(), successors.end());
            next.durations.resize(next.frames.size(), clip.durations[place]);
        }
    }
    for (Marker& marker : next.markers) {
        marker.frame_x = std::min(new_places[marker.frame_x], static_cast<int>(next.frames.size()) - 1);
    }
    return next;
}

/// Lists every clip with its frames' new numbers. Returns the pivots that had to move from clips to old frames.
std::map<int, Vec2> recut_clips(State& state, const Recut& recut) {
    const EditedSheet& shown = state.shown;
    const bool starts_afresh = recut.grid || !recut.rows.empty();
    std::map<int, Vec2> pivots;
    OutputJson listed = OutputJson::array();
    std::set<int> taken_frames;
    std::set<std::string> names;
    for (int index = 0; index < std::ssize(shown.clips); ++index) {
        const Clip& before = shown.clips[index];
        const Clip clip = with_successors(before, recut);
        state.require_fit(index);
        if (clip.frames.empty() || (starts_afresh && is_only_a_row(state, index))) {
            continue;
        }
        const std::optional<int> old_entry = shown.origins[index].entry;
        OutputJson entry = old_entry ? state.ours()["clips"][*old_entry] : OutputJson::object();
        erase_keys(entry, {"row", "from"});
        entry["name"] = json_safe(clip.name);
        entry["frames"] = clip.frames;
        if (is_set(entry, "durations") || is_set(entry, "times") || is_set(entry, "markers")) {
            State::write_frames(entry, clip.frames, clip);
        }
        if (before.pivot && std::any_of(before.frames.begin(), before.frames.end(),
                                        [&](int frame) { return shift_of(recut, frame) != Vec2{}; })) {
            entry.erase("pivot");
            for (const int frame : before.frames) {
                pivots[frame] = *before.pivot;
            }
        }
        listed.push_back(std::move(entry));
        taken_frames.insert(clip.frames.begin(), clip.frames.end());
        names.insert(clip.name);
    }
    for (std::size_t row = 0; row < recut.rows.size(); ++row) {
        const std::vector<int>& frames = recut.rows[row];
        const bool is_played =
            std::all_of(frames.begin(), frames.end(), [&](int frame) { return taken_frames.contains(frame); });
        if (!is_played && !names.contains(std::to_string(row))) {
            listed.push_back({{"name", std::to_string(row)}, {"frames", frames}});
        }
    }
    std::set<int> unfit;
    for (const Misfit& misfit : shown.misfits) {
        if (misfit.list == Misfit::clips && unfit.insert(misfit.entry).second) {
            listed.push_back(state.ours()["clips"][misfit.entry]);
        }
    }
    state.ours()["clips"] = std::move(listed);
    state.ours()["keep_clips"] = recut.grid ? OutputJson(true) : OutputJson();
    return pivots;
}

void recut_frames(State& state, const Recut& recut, const std::map<int, Vec2>& pivots) {
    for (const auto& [frame, pivot] : pivots) {
        state.frame_entry(frame)["pivot"] = json_point(pivot);
    }
    for (const auto& [frame, entries] : std::map(state.entries_of_frame)) {
        OutputJson& entry = state.frame_entry(frame);
        if (recut.successors[frame].empty()) {
            entry = nullptr;
            continue;
        }
        entry[entry.contains("frame") ? "frame" : "index"] = recut.successors[frame][0];
        const Frame& before = state.shown.frames[frame];
        const Vec2 shift = shift_of(recut, frame);
        if (shift != Vec2{} && is_set(entry, "pivot")) {
            entry["pivot"] = json_point((pivots.contains(frame) ? pivots.at(frame) : before.pivot) + shift);
        }
        // A plain image has no boxes of its own, so each comes from the next entry that is not a removal.
        for (std::size_t i = 0, next = 0; shift != Vec2{} && next < before.boxes.size(); ++i) {
            if (OutputJson& box = entry["boxes"].at(i); box.value("removed", OutputJson()) != true) {
                const Rect rect = before.boxes[next++].rect;
                box["rect"] = json_rect(
                    {rect.x + static_cast<int>(shift.x), rect.y + static_cast<int>(shift.y), rect.width, rect.height});
            }
        }
    }
}

OutputJson json_names(const std::vector<std::string>& names) {
    OutputJson list = OutputJson::array();
    std::transform(names.begin(), names.end(), std::back_inserter(list), json_safe);
    return list;
}

} // namespace

void DescriptionWriter::set_grid(const Grid& grid) {
    // A list that is simply the rows in order stays in step with the grid.
    const std::vector<ClipOrigin>& origins = state_->shown.origins;
    const auto is_in_place = [&](const ClipOrigin& origin) { return origin.art_clip == &origin - origins.data(); };
    if (std::ssize(origins) >= state_->art.grid().rows && std::all_of(origins.begin(), origins.end(), is_in_place)) {
        state_->ours()["keep_clips"] = true;
    }
    write_grid(state_->ours(), grid);
}

void DescriptionWriter::recut(const Recut& recut) {
    // With no grid and no list, the one clip of all the frames follows by itself.
    const bool has_clips = !state_->ours()["clips"].empty() || state_->art.grid().rows > 0 || !recut.rows.empty();
    recut_frames(*state_, recut, has_clips ? recut_clips(*state_, recut) : std::map<int, Vec2>());
    OutputJson& ours = state_->ours();
    if (recut.grid) {
        write_grid(ours, *recut.grid);
    } else {
        ours.erase("grid");
        ours["rects"] = OutputJson::array();
        std::transform(recut.after.begin(), recut.after.end(), std::back_inserter(ours["rects"]), json_rect);
    }
}

void DescriptionWriter::set_color_key(std::optional<Color> key) {
    if (key) {
        write_color_key(state_->ours(), *key);
    } else {
        state_->ours().erase("color_key");
    }
}

void DescriptionWriter::set_layers(const std::vector<std::string>& drawn) {
    state_->ours()["layers"] = json_names(drawn);
}

std::string description_with(const std::string& text, const SheetOptions& options) {
    OutputJson root = OutputJson::parse(text);
    OutputJson& ours = root["flipbook"];
    if (options.grid != Grid{}) {
        write_grid(ours, options.grid);
    }
    if (options.color_key) {
        write_color_key(ours, *options.color_key);
    }
    if (options.premultiplied) {
        ours["premultiplied"] = true;
    }
    if (options.fps) {
        erase_keys(ours, {"ms", "ticks"});
        ours["fps"] = json_number(*options.fps);
    }
    if (!options.layers.empty()) {
        ours["layers"] = json_names(options.layers);
    }
    return laid_out(root);
}

} // namespace flipbook::detail
