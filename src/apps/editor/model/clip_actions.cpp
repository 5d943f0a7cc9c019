#include "apps/editor/model/clip_actions.hpp"

#include "apps/shell/unicode.hpp"

namespace flipbook::app {
namespace {

void add_and_show(Editor& editor, const char* name_of_change, const Clip& clip) {
    if (editor.edit(name_of_change, [&](DescriptionWriter& writer) { writer.add_clip(clip); })) {
        editor.player.select(-1);
        editor.catch_up();
    }
}

/// `order` has the old place of each new one. The places that are then picked start at `first_picked`.
void rearrange(Editor& editor, const char* name_of_change, const std::vector<int>& order, int first_picked,
               int picked_count) {
    const Clip before = editor.clip();
    Clip clip = before;
    clip.frames = {};
    clip.durations = {};
    clip.markers = {};
    for (const int place : order) {
        clip.frames.push_back(before.frames[place]);
        clip.durations.push_back(before.durations[place]);
    }
    for (const Marker& marker : before.markers) {
        if (const auto place = std::find(order.begin(), order.end(), marker.frame_x); place != order.end()) {
            clip.markers.push_back({marker.name, static_cast<int>(place - order.begin())});
        }
    }
    const int index = editor.player.clip();
    if (order.empty() ||
        !editor.edit(name_of_change, [&](DescriptionWriter& writer) { writer.set_clip(index, clip); })) {
        return;
    }
    editor.player.scrub(std::min(first_picked, static_cast<int>(order.size()) - 1));
    editor.picked_places.clear();
    for (int i = 0; i < picked_count; ++i) {
        editor.picked_places.insert(first_picked + i);
    }
}

/// Those in [from, to) that are not in `left_out`.
std::vector<int> places_between(int from, int to, const std::set<int>& left_out = {}) {
    std::vector<int> places;
    for (int place = from; place < to; ++place) {
        if (!left_out.contains(place)) {
            places.push_back(place);
        }
    }
    return places;
}

int length_of(const Editor& editor) {
    return static_cast<int>(editor.clip().frames.size());
}

} // namespace

void change_clip(Editor& editor, const std::string& name_of_change, const std::function<void(Clip&)>& change) {
    editor.edit(name_of_change, [&](DescriptionWriter& writer) {
        Clip clip = editor.clip();
        change(clip);
        writer.set_clip(editor.player.clip(), clip);
    });
}

void new_clip(Editor& editor) {
    if (!editor.picked_frames.empty()) {
        add_and_show(editor, "New clip",
                     {unused_name("clip", editor.sheet().clips()), editor.picked_frames,
                      std::vector(editor.picked_frames.size(), editor.clip().durations[0])});
    }
}

void duplicate_clip(Editor& editor) {
    Clip copy = editor.clip();
    copy.name = unused_name(copy.name, editor.sheet().clips());
    add_and_show(editor, "Duplicate clip", copy);
}

void remove_clips(Editor& editor) {
    std::set<int> removed = editor.clips();
    if (removed.size() == editor.sheet().clips().size()) {
        removed.erase(std::prev(removed.end()));
    }
    if (!removed.empty()) {
        editor.picked_places.clear();
        editor.edit(removed.size() == 1 ? "Delete clip" : "Delete clips", [&](DescriptionWriter& writer) {
            for (const int clip : removed) {
                writer.remove_clip(clip);
            }
        });
    }
}

std::vector<int> clips_matching(const Sheet& sheet, std::string_view wanted) {
    const auto lower_case = [](std::string_view text) {
        std::u32string letters = code_points_of(text);
        std::ranges::transform(letters, letters.begin(), [](char32_t letter) {
            return static_cast<char32_t>(utf8proc_tolower(static_cast<utf8proc_int32_t>(letter)));
        });
        return letters;
    };
    const std::u32string part = lower_case(wanted);
    std::vector<int> found;
    for (int clip = 0; clip < std::ssize(sheet.clips()); ++clip) {
        if (part.empty() || lower_case(sheet.clips()[clip].name).find(part) != std::u32string::npos) {
            found.push_back(clip);
        }
    }
    return found;
}

bool rename_clip(Editor& editor, const std::string& name) {
    if (name == editor.clip().name) {
        return true;
    }
    if (name.empty() || unused_name(name, editor.sheet().clips()) != name) {
        return false;
    }
    const int index = editor.player.clip();
    change_clip(editor, "Rename clip", [&](Clip& clip) { clip.name = name; });
    if (editor.player.clip() != index) {
        editor.player.select(index); // It followed another clip of the old name.
    }
    return true;
}

void append_frames(Editor& editor) {
    change_clip(editor, "Add frames", [&](Clip& clip) {
        clip.frames.insert(clip.frames.end(), editor.picked_frames.begin(), editor.picked_frames.end());
        clip.durations.resize(clip.frames.size(), FrameTime(clip.durations.back()));
    });
}

void move_places(Editor& editor, int before_place) {
    const std::set<int> moved = editor.places();
    before_place = std::clamp(before_place, 0, length_of(editor));
    std::vector<int> order = places_between(0, before_place, moved);
    const int first = static_cast<int>(order.size());
    const std::vector<int> rest = places_between(before_place, length_of(editor), moved);
    order.insert(order.end(), moved.begin(), moved.end());
    order.insert(order.end(), rest.begin(), rest.end());
    rearrange(editor, "Move frames", order, first, static_cast<int>(moved.size()));
}

void duplicate_places(Editor& editor) {
    const std::set<int> copied = editor.places();
    const int first = *copied.rbegin() + 1;
    std::vector<int> order = places_between(0, length_of(editor));
    order.insert(order.begin() + first, copied.begin(), copied.end());
    rearrange(editor, "Duplicate frames", order, first, static_cast<int>(copied.size()));
}

void remove_places(Editor& editor) {
    const std::set<int> removed = editor.places();
    rearrange(editor, "Remove frames", places_between(0, length_of(editor), removed), *removed.begin(), 0);
}

void time_places(Editor& editor, FrameTime time) {
    change_clip(editor, "Time frames", [&](Clip& clip) {
        for (const int place : editor.places()) {
            clip.durations[place] = time;
        }
    });
}

void add_marker(Editor& editor) {
    editor.player.pause();
    change_clip(editor, "Add event", [&](Clip& clip) {
        clip.markers.push_back({unused_name("event", clip.markers), editor.player.pose().frame_x});
    });
}

} // namespace flipbook::app
