#include "apps/editor/model/editor.hpp"

#include <numeric>

namespace flipbook::app {

void Editor::catch_up() {
    if (std::exchange(revision_, document.revision()) != document.revision()) {
        player.adopt(sheet());
        picked_clips.clear();
        std::erase_if(picked_frames, [&](int frame) { return frame >= std::ssize(sheet().frames()); });
        std::erase_if(picked_places, [&](int place) { return place >= std::ssize(clip().frames); });
    }
    if (!picked_clips.contains(player.clip())) {
        picked_clips.clear();
    }
    // What is picked never hides behind a frame that is not.
    if (std::exchange(clip_, player.clip()) != player.clip() ||
        (player.paused() && picked_places.size() == 1 && !picked_places.contains(player.pose().frame_x))) {
        picked_places.clear();
    }
}

bool Editor::edit(const std::string& name, const std::function<void(DescriptionWriter&)>& change) {
    const bool succeeded = document.edit(name, change);
    catch_up();
    return succeeded;
}

std::set<int> Editor::places() const {
    return picked_places.empty() ? std::set{player.pose().frame_x} : picked_places;
}

std::set<int> Editor::clips() const {
    return picked_clips.empty() ? std::set{player.clip()} : picked_clips;
}

std::vector<int> Editor::frames_in_scope() const {
    if (scope == Scope::whole_sheet) {
        std::vector<int> all(sheet().frames().size());
        std::iota(all.begin(), all.end(), 0);
        return all;
    }
    std::set<int> chosen = places();
    chosen.insert(player.pose().frame_x);
    std::set<int> seen;
    std::vector<int> frames;
    for (int place = 0; place < std::ssize(clip().frames); ++place) {
        if ((scope == Scope::whole_clip || chosen.contains(place)) && seen.insert(clip().frames[place]).second) {
            frames.push_back(clip().frames[place]);
        }
    }
    return frames;
}

const Box* Editor::box() const {
    const std::vector<Box>& boxes = frame().boxes;
    const auto found = std::find_if(boxes.begin(), boxes.end(), [&](const Box& box) { return box.name == picked_box; });
    return found != boxes.end() ? &*found : nullptr;
}

} // namespace flipbook::app
