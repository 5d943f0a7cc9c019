#include "apps/editor/model/geometry_actions.hpp"

#include "apps/editor/cutting/ink.hpp"
#include "apps/editor/cutting/rects.hpp"

#include <cmath>
#include <map>

namespace flipbook::app {
namespace {

/// Its second argument is how far that frame's pivot is from the one that is shown.
bool change_frames(Editor& editor, const char* name_of_change, const std::function<void(Frame&, Vec2)>& change) {
    editor.player.pause();
    return editor.edit(name_of_change, [&](DescriptionWriter& writer) {
        const Vec2 shown = editor.player.pose().pivot;
        for (const int index : editor.frames_in_scope()) {
            Frame frame = editor.sheet().frames()[index];
            change(frame, editor.clip().pivot.value_or(frame.pivot) - shown);
            writer.set_frame(index, frame);
        }
    });
}

/// A clip's pivot would hide those of its frames, so the frames take it over.
void set_frame_pivots(const Editor& editor, DescriptionWriter& writer, std::map<int, Vec2> pivots) {
    if (Clip clip = editor.clip(); clip.pivot) {
        for (const int frame : clip.frames) {
            pivots.emplace(frame, *clip.pivot);
        }
        clip.pivot.reset();
        writer.set_clip(editor.player.clip(), clip);
    }
    for (const auto& [index, pivot] : pivots) {
        Frame frame = editor.sheet().frames()[index];
        frame.pivot = pivot;
        writer.set_frame(index, frame);
    }
}

/// Every frame gets it at the same place, for its size, as the one that is shown.
void set_sheet_pivot(const Editor& editor, DescriptionWriter& writer, Vec2 pivot) {
    const Sheet& sheet = editor.sheet();
    const Size shown = editor.frame().size;
    for (int index = 0; index < std::ssize(sheet.clips()); ++index) {
        if (Clip clip = sheet.clips()[index]; std::exchange(clip.pivot, std::nullopt)) {
            writer.set_clip(index, clip);
        }
    }
    for (int index = 0; index < std::ssize(sheet.frames()); ++index) {
        Frame frame = sheet.frames()[index];
        const Vec2 scaled{double{pivot.x} * frame.size.width / shown.width,
                          double{pivot.y} * frame.size.height / shown.height};
        frame.pivot = frame.size == shown ? pivot : Vec2{std::round(scaled.x * 2), std::round(scaled.y * 2)} / 2;
        writer.set_frame(index, frame);
    }
}

Box* box_named(Frame& frame, const std::optional<std::string>& name) {
    const auto found =
        std::find_if(frame.boxes.begin(), frame.boxes.end(), [&](const Box& box) { return box.name == name; });
    return found != frame.boxes.end() ? &*found : nullptr;
}

std::vector<Box> boxes_in_scope(const Editor& editor) {
    std::vector<Box> all;
    for (const int index : editor.frames_in_scope()) {
        all.insert(all.end(), editor.sheet().frames()[index].boxes.begin(), editor.sheet().frames()[index].boxes.end());
    }
    return all;
}

void put_box(Editor& editor, const char* name_of_change, const std::string& name, Rect rect) {
    const bool succeeded = change_frames(editor, name_of_change, [&](Frame& frame, Vec2 offset) {
        Box* found = box_named(frame, name);
        Box& box = found != nullptr ? *found : frame.boxes.emplace_back(Box{name});
        box.rect = rect;
        box.rect.x += static_cast<int>(std::floor(offset.x + 0.5F));
        box.rect.y += static_cast<int>(std::floor(offset.y + 0.5F));
    });
    editor.picked_box = succeeded ? name : editor.picked_box;
}

Rect ink_or_all(const Frame& frame) {
    return is_empty(frame.trim) ? whole(frame.size) : frame.trim;
}

Borders within(Borders borders, Size size) {
    borders.left = std::clamp(borders.left, 0, size.width);
    borders.top = std::clamp(borders.top, 0, size.height);
    borders.right = std::clamp(borders.right, 0, size.width - borders.left);
    borders.bottom = std::clamp(borders.bottom, 0, size.height - borders.top);
    return borders;
}

} // namespace

void move_pivot(Editor& editor, Vec2 to) {
    editor.player.pause();
    editor.edit("Move pivot", [&](DescriptionWriter& writer) {
        if (editor.scope == Editor::Scope::whole_sheet) {
            set_sheet_pivot(editor, writer, to);
            return;
        }
        const Vec2 from = editor.player.pose().pivot;
        Clip clip = editor.clip();
        std::map<int, Vec2> pivots;
        for (const int frame : editor.frames_in_scope()) {
            pivots[frame] = to + (clip.pivot.value_or(editor.sheet().frames()[frame].pivot) - from);
        }
        // One pivot for the clip also holds for frames that the artist adds later.
        const auto is_shared = [&](const auto& entry) { return entry.second == to; };
        if (editor.scope == Editor::Scope::whole_clip && std::all_of(pivots.begin(), pivots.end(), is_shared)) {
            clip.pivot = to;
            writer.set_clip(editor.player.clip(), clip);
        } else {
            set_frame_pivots(editor, writer, std::move(pivots));
        }
    });
}

void line_up_feet(Editor& editor) {
    if (editor.scope == Editor::Scope::whole_sheet) {
        line_up_feet_of_all_clips(editor);
        return;
    }
    editor.edit("Line up feet", [&](DescriptionWriter& writer) {
        const std::vector<int> frames =
            editor.picked_places.size() > 1 ? editor.frames_in_scope() : editor.clip().frames;
        const std::vector<Vec2> feet = pivots_at_feet(editor.sheet(), frames);
        std::map<int, Vec2> pivots;
        for (std::size_t i = 0; i < frames.size(); ++i) {
            pivots[frames[i]] = feet[i];
        }
        set_frame_pivots(editor, writer, std::move(pivots));
    });
}

void line_up_feet_of_all_clips(Editor& editor) {
    editor.edit("Line up feet", [&](DescriptionWriter& writer) {
        const Sheet& sheet = editor.sheet();
        std::map<int, Vec2> pivots;
        // A frame keeps its first pivot, so that its row counts for more than the clip of all the rows.
        for (int index = 0; index < std::ssize(sheet.clips()); ++index) {
            Clip clip = sheet.clips()[index];
            const std::vector<Vec2> feet = pivots_at_feet(sheet, clip.frames);
            for (std::size_t i = 0; i < feet.size(); ++i) {
                pivots.emplace(clip.frames[i], feet[i]);
            }
            clip.pivot.reset();
            writer.set_clip(index, clip);
        }
        for (const auto& [index, pivot] : pivots) {
            Frame frame = sheet.frames()[index];
            frame.pivot = pivot;
            writer.set_frame(index, frame);
        }
    });
}

void add_box(Editor& editor) {
    add_box_at(editor, ink_or_all(editor.frame()));
}

void add_box_at(Editor& editor, Rect rect) {
    put_box(editor, "Add box", unused_name("box", boxes_in_scope(editor)), rect);
}

void add_point(Editor& editor) {
    const Rect ink = ink_or_all(editor.frame());
    put_box(editor, "Add point", unused_name("point", boxes_in_scope(editor)),
            {ink.x + ink.width * 3 / 4, ink.y + ink.height / 3, 0, 0});
}

void place_box(Editor& editor, Rect rect) {
    if (const std::optional<std::string> name = editor.picked_box) {
        put_box(editor, "Move box", *name, rect);
    }
}

void remove_box(Editor& editor) {
    change_frames(editor, "Delete box", [&](Frame& frame, Vec2 /*offset*/) {
        if (const Box* box = box_named(frame, editor.picked_box)) {
            frame.boxes.erase(frame.boxes.begin() + (box - frame.boxes.data()));
        }
    });
}

bool rename_box(Editor& editor, const std::string& name) {
    if (name == editor.picked_box || name.empty() || unused_name(name, boxes_in_scope(editor)) != name) {
        return name == editor.picked_box;
    }
    const bool succeeded = change_frames(editor, "Rename box", [&](Frame& frame, Vec2 /*offset*/) {
        if (Box* box = box_named(frame, editor.picked_box)) {
            box->name = name;
        }
    });
    editor.picked_box = succeeded ? name : editor.picked_box;
    return true;
}

Slicing nine_slice_of(const Editor& editor) {
    const Box* box = editor.box();
    return box != nullptr ? Slicing{box->rect, box->borders}
                          : Slicing{whole(editor.frame().size), editor.frame().borders};
}

void set_borders(Editor& editor, std::optional<Borders> borders) {
    const bool of_box = editor.box() != nullptr;
    change_frames(editor, "Set borders", [&](Frame& frame, Vec2 /*offset*/) {
        if (!of_box) {
            frame.borders = borders ? std::optional(within(*borders, frame.size)) : std::nullopt;
        } else if (Box* box = box_named(frame, editor.picked_box)) {
            box->borders = borders ? std::optional(within(*borders, size_of(box->rect))) : std::nullopt;
        }
    });
}

} // namespace flipbook::app
