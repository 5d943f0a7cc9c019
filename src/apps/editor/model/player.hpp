#pragma once

#include "apps/shell/clip_steps.hpp"

namespace flipbook::app {

/// The editor's transport. Its playback starts at 0, and `position` is the time to draw it at.
class Player {
public:
    /// A grid of one column starts on the clip of all its rows.
    explicit Player(const Sheet& sheet) : sheet_(sheet) {
        select(sheet.grid().columns == 1 && sheet.clips()[0].frames.size() == 1 &&
                       sheet.clips().back().frames.size() > 1
                   ? -1
                   : 0);
    }

    /// Keeps the clip, by name if it can, and the phase.
    void adopt(const Sheet& sheet);
    /// Wraps round the list of clips.
    void select(int clip);
    void advance(Time elapsed);
    void toggle_pause();
    void pause() { paused_ = true; }
    /// These two pause.
    void step(bool forward);
    void scrub(int frame_x);

    [[nodiscard]] const Sheet& sheet() const { return sheet_; }
    [[nodiscard]] int clip() const { return clip_; }
    [[nodiscard]] Playback playback() const;
    [[nodiscard]] Time position() const { return position_; }
    [[nodiscard]] Pose pose() const { return sheet_.pose(playback(), position_); }
    [[nodiscard]] bool paused() const { return paused_ || pose().finished; }
    /// Whether the picture will change by itself.
    [[nodiscard]] bool moves() const { return !paused() && sheet_.clips()[clip_].frames.size() > 1; }

    float speed = 1;
    /// Loops even a clip that has a count of passes.
    bool always_loop = false;

private:
    Sheet sheet_;
    int clip_ = 0;
    Time position_{};
    bool paused_ = false;
};

} // namespace flipbook::app
