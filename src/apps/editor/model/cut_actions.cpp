#include "apps/editor/model/cut_actions.hpp"

namespace flipbook::app {
namespace {

using detail::Recut;

const Image* image_of(const Editor& editor) {
    const auto& image = editor.document.draft().image;
    return image ? &image->pixels : nullptr;
}

/// `replace` gives the rectangles that take a frame's place. Those that are not simply the old one are then picked.
void replace_rects(
    Editor& editor, const char* name_of_change, const std::function<std::vector<Rect>(int, Rect)>& replace,
    const std::function<void(Recut&)>& finish = [](Recut& /*recut*/) {}) {
    Recut recut{editor.document.draft().rects()};
    std::vector<int> changed;
    for (int frame = 0; frame < std::ssize(recut.before); ++frame) {
        std::vector<int>& successors = recut.successors.emplace_back();
        for (const Rect rect : replace(frame, recut.before[frame])) {
            successors.push_back(static_cast<int>(recut.after.size()));
            recut.after.push_back(rect);
            if (rect != recut.before[frame]) {
                changed.push_back(successors.back());
            }
        }
    }
    finish(recut);
    if (!recut.after.empty() && recut.after != recut.before &&
        editor.edit(name_of_change, [&](DescriptionWriter& writer) { writer.recut(recut); })) {
        editor.picked_frames = std::move(changed);
    }
}

Rect inside_image(const Editor& editor, Rect rect) {
    return image_of(editor) != nullptr ? intersection(rect, whole(image_of(editor)->size)) : Rect{};
}

} // namespace

void set_grid(Editor& editor, const Grid& grid) {
    editor.picked_frames.clear();
    editor.edit("Change grid", [&](DescriptionWriter& writer) {
        const Draft& draft = editor.document.draft();
        if (!draft.image || draft.cut.rects.empty()) {
            writer.set_grid(grid);
            return;
        }
        const Size size = draft.image->pixels.size;
        Recut recut{draft.rects(), cells_of(Sheet::from_image(Image(size), {.grid = grid}).grid(), size), {}, grid};
        recut.successors = overlapping(recut.before, recut.after);
        writer.recut(recut);
    });
}

bool is_in_use(const Editor& editor, const Grid& guess) {
    Grid grid = editor.sheet().grid();
    grid.columns = grid.rows = 0;
    return grid == guess;
}

std::string spelled(const Grid& guess) {
    const auto part = [](const char* name, int across, std::optional<int> down) {
        return down         ? message(", ", name, " ", Size{across, *down})
               : across > 0 ? message(", ", name, " ", across)
                            : "";
    };
    return message(Size{guess.cell_width, guess.cell_height}, part("margin", guess.margin, guess.margin_y),
                   part("spacing", guess.spacing, guess.spacing_y));
}

void try_next_guess(Editor& editor) {
    if (const auto image = editor.document.draft().image) {
        const std::vector<Grid>& guesses = image->guesses;
        const auto used =
            std::find_if(guesses.begin(), guesses.end(), [&](const Grid& guess) { return is_in_use(editor, guess); });
        set_grid(editor, guesses.end() - used > 1 ? *(used + 1) : guesses[0]);
    }
}

void find_frames(Editor& editor, std::optional<int> join_distance) {
    if (image_of(editor) == nullptr) {
        return;
    }
    editor.picked_frames.clear();
    editor.edit("Find frames", [&](DescriptionWriter& writer) {
        Image image = *image_of(editor);
        if (const auto key = background_color(image); key && !editor.document.draft().cut.color_key) {
            std::replace(image.pixels.begin(), image.pixels.end(), *key, detail::transparent);
            writer.set_color_key(key);
        }
        try {
            InkFrames found = frames_from_ink(image, join_distance);
            Recut recut{editor.document.draft().rects(), std::move(found.rects), {}, {}, std::move(found.rows)};
            recut.successors = overlapping(recut.before, recut.after);
            writer.recut(recut);
        } catch (const Error& error) {
            fail(error.code(), editor.document.source().paths[0], ": ", error.what());
        }
    });
}

void show_layer(Editor& editor, const std::string& name, bool is_drawn) {
    std::vector<std::string> drawn;
    for (const ArtLayer& layer : editor.sheet().layers()) {
        if (layer.name == name ? is_drawn : layer.is_drawn) {
            drawn.push_back(layer.name);
        }
    }
    if (!drawn.empty()) {
        editor.edit(is_drawn ? "Show layer" : "Hide layer",
                    [&](DescriptionWriter& writer) { writer.set_layers(drawn); });
    }
}

void set_color_key(Editor& editor, std::optional<Color> key) {
    editor.edit("Key out a colour", [&](DescriptionWriter& writer) { writer.set_color_key(key); });
}

void add_rect(Editor& editor, Rect rect) {
    if (rect = inside_image(editor, rect); !is_empty(rect)) {
        const std::size_t count = editor.sheet().frames().size();
        replace_rects(
            editor, "Add frame", [](int /*frame*/, Rect old) { return std::vector{old}; },
            [&](Recut& recut) { recut.after.push_back(rect); });
        if (editor.sheet().frames().size() > count) {
            editor.picked_frames = {static_cast<int>(count)};
        }
    }
}

void place_rect(Editor& editor, int frame, Rect rect) {
    if (rect = inside_image(editor, rect); !is_empty(rect)) {
        replace_rects(editor, "Move frame",
                      [&](int index, Rect old) { return std::vector{index == frame ? rect : old}; });
    }
}

void split_rect(Editor& editor, int frame, std::optional<Split> line) {
    replace_rects(editor, "Split frame", [&](int index, Rect old) {
        if (index != frame) {
            return std::vector{old};
        }
        const auto [side_by_side, at] = line ? *line : best_split(*image_of(editor), old);
        const Rect first =
            side_by_side ? Rect{old.x, old.y, at - old.x, old.height} : Rect{old.x, old.y, old.width, at - old.y};
        const Rect second = side_by_side ? Rect{at, old.y, right_of(old) - at, old.height}
                                         : Rect{old.x, at, old.width, bottom_of(old) - at};
        return is_empty(first) || is_empty(second) ? std::vector{old} : std::vector{first, second};
    });
}

void join_rects(Editor& editor) {
    const std::set<int> joined(editor.picked_frames.begin(), editor.picked_frames.end());
    if (joined.size() < 2) {
        return;
    }
    const auto keep_the_first = [&](int frame, Rect old) {
        return joined.contains(frame) && frame != *joined.begin() ? std::vector<Rect>() : std::vector{old};
    };
    replace_rects(editor, "Join frames", keep_the_first, [&](Recut& recut) {
        const int kept = *joined.begin();
        for (auto frame = joined.begin(); frame != joined.end() && !recut.after.empty(); ++frame) {
            recut.after[kept] = rect_around(recut.after[kept], recut.before[*frame]);
            recut.successors[*frame] = {kept};
        }
    });
    if (editor.picked_frames.empty()) {
        editor.picked_frames = {*joined.begin()};
    }
}

void remove_rects(Editor& editor) {
    const std::set<int> removed(editor.picked_frames.begin(), editor.picked_frames.end());
    replace_rects(editor, "Delete frames", [&](int frame, Rect old) {
        return removed.contains(frame) ? std::vector<Rect>() : std::vector{old};
    });
}

} // namespace flipbook::app
