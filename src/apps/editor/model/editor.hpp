#pragma once

#include "apps/editor/model/document.hpp"
#include "apps/editor/model/player.hpp"

#include <set>

namespace flipbook::app {

/// A document with all that the user has chosen in it. It knows nothing of ImGui or of OpenGL.
class Editor {
public:
    /// Which frames a change to the geometry is for.
    enum class Scope { picked_frames, whole_clip, whole_sheet };

    explicit Editor(Document opened) : document(std::move(opened)), player(document.sheet()) { catch_up(); }

    /// Call it after anything but `edit` has changed the document or the player's clip.
    void catch_up();
    bool edit(const std::string& name, const std::function<void(DescriptionWriter&)>& change);

    [[nodiscard]] const Sheet& sheet() const { return document.sheet(); }
    [[nodiscard]] const Clip& clip() const { return sheet().clips()[player.clip()]; }
    [[nodiscard]] const Frame& frame() const { return sheet().frames()[player.pose().frame]; }
    /// The places picked on the timeline, or else the one that is shown.
    [[nodiscard]] std::set<int> places() const;
    /// The frames that are in the scope, each once.
    [[nodiscard]] std::vector<int> frames_in_scope() const;
    /// The clip that is shown, and any others that are picked with it.
    [[nodiscard]] std::set<int> clips() const;
    /// The picked box of the frame that is shown, if it has that.
    [[nodiscard]] const Box* box() const;

    Document document;
    Player player;
    /// Of the sheet, in the order in which they were picked.
    std::vector<int> picked_frames;
    /// Of the clip.
    std::set<int> picked_places;
    /// They are let go at any change.
    std::set<int> picked_clips;
    std::optional<std::string> picked_box;
    Scope scope = Scope::picked_frames;

private:
    int revision_ = 0;
    int clip_ = 0;
};

/// `stem`, with a number after it if one of `others` has that name.
template <class Named> std::string unused_name(const std::string& stem, const std::vector<Named>& others) {
    std::set<std::string_view> taken;
    for (const Named& other : others) {
        taken.insert(other.name);
    }
    std::string name = stem;
    for (int number = 2; taken.contains(name); ++number) {
        name = stem + std::to_string(number);
    }
    return name;
}

} // namespace flipbook::app
