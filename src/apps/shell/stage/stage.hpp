#pragma once

#include "apps/shell/stage/panel_parts.hpp"
#include "apps/shell/stage/scene.hpp"

namespace flipbook::app {

constexpr Color grass{116, 178, 96, 255};

struct Show {
    std::string name;
    std::function<std::unique_ptr<Scene>(const Loader&)> open;
};

/// Throws if there is none of that name.
std::size_t index_of(const std::vector<Show>& shows, std::string_view name);

/// The current scene and its clock. Tab moves among the shows.
class Stage {
public:
    Stage(std::vector<Show> shows, std::size_t first, Loader loader);

    [[nodiscard]] const std::string& name() const { return shows_[current_].name; }
    [[nodiscard]] Time clock() const { return clock_; }
    [[nodiscard]] Scene& scene() { return *scene_; }
    /// Opens `show` in the place of the one of its name. If that throws, the current one plays on.
    void open(const Show& show);
    void open(std::string_view name) { open(shows_[index_of(shows_, name)]); }
    void suit_a_page(bool has_keyboard) {
        moment_.avoids_queries = true;
        moment_.panel_takes_text = false;
        has_keyboard_ = has_keyboard;
    }

    void begin_frame(Time clock, Size size);
    void handle(const Input& input);
    /// `time` calls the drawing that it is given, and says how long that took. An empty window has no frame.
    std::optional<FrameTimes> draw(const std::function<FrameTimes(const std::function<void()>&)>& time);
    /// `last` is for the keys that the stage leaves to its owner.
    void panel(Controls last);
    [[nodiscard]] Report report() const;

private:
    std::vector<Show> shows_;
    std::size_t current_;
    Loader loader_;
    std::unique_ptr<Scene> scene_;
    Moment moment_;
    Time clock_{};
    Time opened_at_{};
    DrawStats stats_{};
    bool has_keyboard_ = true;
    /// Nothing until the user chooses; the window's size does meanwhile.
    std::optional<bool> is_folded_;
    std::optional<bool> lists_keys_;
};

} // namespace flipbook::app
