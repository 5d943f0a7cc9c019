#include "base/direction.hpp"
#include "formats/native/description_writer_state.hpp"

#include <set>

namespace flipbook::detail {
namespace {

constexpr std::array keys_in_order{"grid", "rects", "color_key", "keep_clips", "clips", "frames"};

OutputJson json_of(const NameOrNumber& reference) {
    return std::visit([](const auto& value) { return OutputJson(value); }, reference);
}

/// Milliseconds where those are exact.
OutputJson json_duration(FrameTime time) {
    return time == FrameTime::ms(time.milliseconds()) ? json_number(time.milliseconds())
                                                      : OutputJson(message(time.numerator(), "/", time.denominator()));
}

bool is_evenly_timed(const Clip& clip) {
    return std::adjacent_find(clip.durations.begin(), clip.durations.end(), std::not_equal_to()) ==
           clip.durations.end();
}

void write_timing(OutputJson& entry, const Clip& clip) {
    erase_keys(entry, {"fps", "ms", "ticks", "durations", "times"});
    if (!is_evenly_timed(clip)) {
        std::transform(clip.durations.begin(), clip.durations.end(), std::back_inserter(entry["durations"]),
                       json_duration);
    } else if (const FrameTime each = clip.durations[0]; json_duration(each).is_string() && each.numerator() == 1) {
        entry["fps"] = each.denominator();
    } else {
        entry["ms"] = json_duration(each);
    }
}

/// Only the frames that changed get a time, so the artist's later changes to the others still show.
void write_times(OutputJson& entry, const Clip& before, const Clip& clip) {
    std::map<OutputJson, OutputJson> times;
    for (const OutputJson& time : entry["times"]) {
        times[time.value("frame", OutputJson())] = time;
    }
    for (int place = 0; place < std::ssize(clip.frames); ++place) {
        if (clip.durations[place] != before.durations[place]) {
            times[place]["frame"] = place;
            times[place]["ms"] = json_duration(clip.durations[place]);
        }
    }
    entry["times"] = OutputJson::array();
    for (const auto& [place, time] : times) {
        entry["times"].push_back(time);
    }
}

/// An old entry is used again, by its name or else its frame, for the fields that we do not know.
void write_markers(OutputJson& entry, const Clip& clip) {
    OutputJson old = std::exchange(entry["markers"], OutputJson::array());
    for (const Marker& marker : clip.markers) {
        const auto has_name = [&](const OutputJson& one) { return one.contains("name") && one["name"] == marker.name; };
        auto match = std::find_if(old.begin(), old.end(), has_name);
        if (match == old.end() && old.size() == clip.markers.size()) {
            match = old.begin() + (&marker - clip.markers.data());
        }
        OutputJson written = match != old.end() ? std::exchange(*match, {}) : OutputJson();
        written["name"] = json_safe(marker.name);
        written["frame"] = marker.frame_x;
        written.erase("on");
        entry["markers"].push_back(std::move(written));
    }
}

void write_playing(OutputJson& entry, const Clip& before, const Clip& clip) {
    if (clip.direction != before.direction) {
        entry["direction"] = direction_names[static_cast<std::size_t>(clip.direction)];
    }
    if (clip.repeat != before.repeat) {
        entry["repeat"] = clip.repeat;
    }
    if (clip.pivot && clip.pivot != before.pivot) {
        entry["pivot"] = json_point(*clip.pivot);
    }
}

std::vector<Box> boxes_named(const std::vector<Box>& boxes, const std::string& name) {
    std::vector<Box> named;
    std::copy_if(boxes.begin(), boxes.end(), std::back_inserter(named),
                 [&](const Box& box) { return box.name == name; });
    return named;
}

/// Gives the list an entry for each of `boxes`, and one that removes each further box of the art's.
void write_boxes(OutputJson& list, const std::string& name, const std::vector<Box>& boxes, std::size_t in_art) {
    OutputJson written = OutputJson::array();
    std::size_t next = 0;
    const auto write_next = [&](OutputJson entry) {
        erase_keys(entry, {"removed", "rect", "borders"});
        entry.update(next < boxes.size() ? json_box(boxes[next])
                                         : OutputJson{{"name", json_safe(name)}, {"removed", true}});
        written.push_back(std::move(entry));
        ++next;
    };
    const std::size_t count = std::max(boxes.size(), in_art);
    for (OutputJson& entry : list) {
        const OutputJson spelled = entry.value("name", OutputJson(""));
        if ((spelled.is_string() ? spelled.get<std::string>() : spelled.dump()) != json_safe(name)) {
            written.push_back(std::move(entry));
        } else if (next < count) {
            write_next(std::move(entry));
        }
    }
    while (next < count) {
        write_next(OutputJson::object());
    }
    list = std::move(written);
}

} // namespace

DescriptionWriter::State::State(const std::string& text, const Sheet& of_art, const EditedSheet& as_shown)
    : root(OutputJson::parse(text)), art(of_art), shown(as_shown), references(art, !is_set(ours(), "source")) {
    // Made now, since a new key would move the others.
    for (const char* key : keys_in_order) {
        ours().emplace(key, nullptr);
    }
    for (int entry = 0; entry < std::ssize(shown.frame_of_entry); ++entry) {
        if (const std::optional<int> frame = shown.frame_of_entry[entry]) {
            entries_of_frame[*frame].push_back(entry);
        }
    }
}

OutputJson DescriptionWriter::State::reference_to(int frame) const {
    const FrameReference reference = references.frame(frame);
    return reference.place ? OutputJson::array({json_of(reference.target), *reference.place})
                           : json_of(reference.target);
}

OutputJson& DescriptionWriter::State::new_clip_entry() {
    if (ours()["clips"].empty()) {
        ours()["keep_clips"] = true;
    }
    return ours()["clips"].emplace_back(OutputJson::object());
}

OutputJson& DescriptionWriter::State::clip_entry(int index) {
    const ClipOrigin& origin = shown.origins[index];
    if (!origin.entry && !new_entry_of_clip.contains(index)) {
        new_entry_of_clip[index] = ours()["clips"].size();
        // The art's clips show without "keep_clips" when none of the listed ones fits.
        new_clip_entry()["from"] = json_of(references.clip(origin.art_clip.value()));
        ours()["keep_clips"] = true;
    }
    return ours()["clips"][origin.entry ? static_cast<std::size_t>(*origin.entry) : new_entry_of_clip[index]];
}

OutputJson& DescriptionWriter::State::frame_entry(int index) {
    std::vector<int>& entries = entries_of_frame[index];
    OutputJson& list = ours()["frames"];
    if (entries.empty()) {
        entries.push_back(static_cast<int>(list.size()));
        list.push_back({{"frame", reference_to(index)}});
    }
    // Several entries for one frame become one, which says the same.
    OutputJson& first = list[entries[0]];
    for (std::size_t i = 1; i < entries.size(); ++i) {
        OutputJson later = std::exchange(list[entries[i]], {});
        for (OutputJson& box : later["boxes"]) {
            first["boxes"].push_back(std::move(box));
        }
        later.erase("boxes");
        first.update(later);
    }
    entries.resize(1);
    return first;
}

void DescriptionWriter::State::require_fit(int index) const {
    for (const Misfit& misfit : shown.misfits) {
        if (misfit.list == Misfit::clips && misfit.entry == shown.origins[index].entry) {
            fail(ErrorCode::invalid_argument,
                 "this would lose an edit that no longer fits, so discard that first: ", misfit.cause);
        }
    }
}

void DescriptionWriter::State::renumber_times(OutputJson& entry, int index) const {
    const std::vector<std::optional<int>>& places = shown.origins[index].places_of_times;
    for (std::size_t time = 0; time < places.size() && is_set(entry, "times"); ++time) {
        if (OutputJson& fields = entry["times"].at(time); places[time] && fields.contains("on")) {
            fields["frame"] = places[time].value_or(0);
        }
    }
}

void DescriptionWriter::State::pin_to_frames(OutputJson& entry, const char* list, const Clip& clip) const {
    for (std::size_t i = 0; is_set(entry, list) && !is_set(entry, "frames") && i < entry[list].size(); ++i) {
        OutputJson& fields = entry[list][i];
        const OutputJson place = fields.value("frame", OutputJson());
        if (!place.is_number_integer() || place < 0 || place >= clip.frames.size()) {
            continue;
        }
        // A frame's number says no more than its place does, and nor does the same place in a row or a tag.
        const OutputJson reference = reference_to(clip.frames[place.get<std::size_t>()]);
        if (reference.is_string() || (reference.is_array() && reference[0] != entry.value("from", OutputJson()) &&
                                      reference[0] != entry.value("row", OutputJson()))) {
            fields["on"] = reference;
        }
    }
}

void DescriptionWriter::State::write_frames(OutputJson& entry, OutputJson references, const Clip& clip) {
    entry["frames"] = std::move(references);
    write_timing(entry, clip);
    if (!clip.markers.empty() || entry.contains("markers")) {
        write_markers(entry, clip);
    }
}

DescriptionWriter::DescriptionWriter(const std::string& text, const Sheet& art, const EditedSheet& shown)
    : state_(std::make_unique<State>(text, art, shown)) {}

DescriptionWriter::~DescriptionWriter() = default;

void DescriptionWriter::set_clip(int index, const Clip& clip) {
    const Clip& before = state_->shown.clips[index];
    if (clip == before) {
        return;
    }
    if (clip.frames != before.frames || clip.durations != before.durations || clip.markers != before.markers) {
        state_->require_fit(index);
    }
    const std::optional<int> art_clip = state_->shown.origins[index].art_clip;
    OutputJson& entry = state_->clip_entry(index);
    state_->renumber_times(entry, index);
    if (clip.name != before.name || (clip.frames != before.frames && is_set(entry, "row"))) {
        entry["name"] = json_safe(clip.name);
    }
    if (clip.frames != before.frames) {
        if (entry.erase("row") > 0 && art_clip) {
            entry["from"] = json_of(state_->references.clip(*art_clip));
        }
        OutputJson references = OutputJson::array();
        for (const int frame : clip.frames) {
            references.push_back(state_->reference_to(frame));
        }
        State::write_frames(entry, std::move(references), clip);
    } else {
        if (clip.durations != before.durations) {
            is_evenly_timed(clip) || is_set(entry, "frames") ? write_timing(entry, clip)
                                                             : write_times(entry, before, clip);
        }
        if (clip.markers != before.markers) {
            write_markers(entry, clip);
        }
    }
    if (clip.durations != before.durations) {
        state_->pin_to_frames(entry, "times", clip);
    }
    if (clip.markers != before.markers) {
        state_->pin_to_frames(entry, "markers", clip);
    }
    write_playing(entry, before, clip);
    if (!clip.pivot && before.pivot) {
        entry["pivot"] = nullptr;
        if (!art_clip || !state_->art.clips()[*art_clip].pivot) {
            entry.erase("pivot");
        }
    }
}

void DescriptionWriter::add_clip(const Clip& clip) {
    OutputJson references = OutputJson::array();
    for (const int frame : clip.frames) {
        references.push_back(state_->reference_to(frame));
    }
    OutputJson& entry = state_->new_clip_entry();
    entry["name"] = json_safe(clip.name);
    State::write_frames(entry, std::move(references), clip);
    write_playing(entry, {}, clip);
}

void DescriptionWriter::remove_clip(int index) {
    const std::optional<int> art_clip = state_->shown.origins[index].art_clip;
    OutputJson& entry = state_->clip_entry(index);
    entry = art_clip && state_->keeps_clips()
                ? OutputJson{{"from", json_of(state_->references.clip(*art_clip))}, {"removed", true}}
                : OutputJson();
}

void DescriptionWriter::set_frame(int index, const Frame& frame) {
    const Frame& before = state_->shown.frames[index];
    const Frame& in_art = state_->art.frames()[index];
    if (frame == before) {
        return;
    }
    OutputJson& entry = state_->frame_entry(index);
    if (frame.pivot != before.pivot) {
        entry["pivot"] = json_point(frame.pivot);
    }
    if (frame.borders != before.borders) {
        entry["borders"] = nullptr;
        add_borders(entry, frame.borders);
        if (!frame.borders && !in_art.borders) {
            entry.erase("borders");
        }
    }
    std::set<std::string> done;
    for (const std::vector<Box>* list : {&before.boxes, &frame.boxes}) {
        for (const Box& box : *list) {
            if (const auto named = boxes_named(frame.boxes, box.name);
                done.insert(box.name).second && named != boxes_named(before.boxes, box.name)) {
                write_boxes(entry["boxes"], box.name, named, boxes_named(in_art.boxes, box.name).size());
            }
        }
    }
    if (entry.contains("boxes") && entry["boxes"].empty()) {
        entry.erase("boxes");
    }
    if (entry.size() == 1) {
        entry = nullptr;
    }
}

void DescriptionWriter::discard(const Misfit& misfit) {
    OutputJson& entry = state_->ours()[misfit.list == Misfit::frames ? "frames" : "clips"][misfit.entry];
    const std::vector<ClipOrigin>& origins = state_->shown.origins;
    const auto made =
        std::find_if(origins.begin(), origins.end(), [&](const ClipOrigin& one) { return one.entry == misfit.entry; });
    if (misfit.list == Misfit::frames || made == origins.end()) {
        entry = nullptr;
        return;
    }
    const Clip& clip = state_->shown.clips[made - origins.begin()];
    if (is_set(entry, "frames")) {
        entry["frames"].clear();
        for (const int frame : clip.frames) {
            entry["frames"].push_back(state_->reference_to(frame));
        }
    }
    if (is_set(entry, "frames") || is_set(entry, "durations")) {
        write_timing(entry, clip);
    } else if (is_set(entry, "times")) {
        state_->renumber_times(entry, static_cast<int>(made - origins.begin()));
        const std::vector<std::optional<int>>& places = made->places_of_times;
        for (std::size_t time = places.size(); time-- > 0;) {
            if (!places[time]) {
                entry["times"].erase(time);
            }
        }
    }
    if (is_set(entry, "markers")) {
        write_markers(entry, clip);
    }
    state_->pin_to_frames(entry, "times", clip);
    state_->pin_to_frames(entry, "markers", clip);
}

std::string DescriptionWriter::finish() {
    OutputJson& ours = state_->ours();
    for (const char* key : {"clips", "frames"}) {
        OutputJson& list = ours[key];
        if (list.is_array()) {
            list.erase(std::remove(list.begin(), list.end(), nullptr), list.end());
        }
    }
    for (const char* key : keys_in_order) {
        if (ours.contains(key) &&
            (ours[key].empty() || (key == std::string_view("keep_clips") && ours["clips"].empty()))) {
            ours.erase(key);
        }
    }
    return laid_out(state_->root);
}

} // namespace flipbook::detail
