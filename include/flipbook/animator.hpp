#pragma once

#include <flipbook/art.hpp>

#include <optional>
#include <string>
#include <vector>

namespace flipbook {

/// Chooses one character's clip. Copy `playback(now)` into its sprite each frame.
/// An unknown clip throws an error that lists the clips, and changes nothing.
class FLIPBOOK_API Animator {
public:
    /// Starts with a clip. Given art, it follows each reload from the next call that is not const.
    Animator(const Sheet& sheet, ClipRef clip, Time now, const PlayOptions& options = {});
    Animator(const Art& art, ClipRef clip, Time now, const PlayOptions& options = {});

    /// Starts the clip, unless it is the current one. That one goes on at `options.speed`, with no jump. It starts
    /// again only if the options give another direction, part or number of passes.
    void play(ClipRef clip, Time now, const PlayOptions& options = {});
    /// Starts the clip from its beginning even if it is the current one.
    void restart(ClipRef clip, Time now, const PlayOptions& options = {});
    /// Plays `clip` once, and `then` from the moment it ends. Asking again does not restart it.
    void play_once(ClipRef clip, ClipRef then, Time now);
    /// Changes the clip, and goes on from the same fraction of its cycle.
    void switch_clip(ClipRef clip, Time now);
    /// Changes to the clip of the same name in another sheet, likewise.
    void switch_sheet(const Sheet& sheet, Time now);
    void switch_sheet(const Art& art, Time now);
    /// Scales the speed of this clip and of later ones; 0 pauses. Throws if it is negative.
    void set_speed(double speed, Time now);

    /// The next event before `now`. Changes of clip, sheet and speed lose none.
    /// If the clock has gone back, the events go on from there.
    [[nodiscard]] std::optional<Event> poll(Time now);

    /// Copy this into the character's sprite.
    [[nodiscard]] Playback playback(Time now) const;
    /// The name of the clip that plays.
    [[nodiscard]] const std::string& clip(Time now) const;
    /// Whether a clip that does not loop has yet to end.
    [[nodiscard]] bool busy(Time now) const;
    /// The sheet that it plays from.
    [[nodiscard]] const Sheet& sheet() const { return sheet_; }

    /// Its whole state as text, for a saved game. For rollback within one run, a copy will do.
    [[nodiscard]] std::string save(Time now) const;
    /// Goes on as if the moment of saving were `now`. Throws if the text is damaged, or the sheet lacks a clip.
    static Animator restore(const Sheet& sheet, std::string_view saved, Time now);
    static Animator restore(const Art& art, std::string_view saved, Time now);

private:
    [[nodiscard]] std::optional<Time> handover() const;
    [[nodiscard]] Playback follower(Time start) const;
    void follow_reload(Time now);
    void queue(Events events);
    void queue_events(Time now);
    void queue_ending(Playback playback, Time now);
    void leave_clip(Time now);
    void go_back(Time now);
    void settle(Time now);
    void change_speeds(std::optional<double> clip_speed, double speed, Time now);
    void carry_over(const Sheet& sheet, int clip, bool keep_options, Time now);

    Sheet sheet_;
    std::weak_ptr<const detail::ArtCell> art_{};
    Playback playback_{};
    /// The oldest first.
    std::vector<Events> queued_{};
    std::size_t first_unspent_ = 0;
    bool has_dropped_events_ = false;
    Time queued_until_{};
    /// Tells a clock that has gone back from a clip that starts later.
    std::optional<Time> last_poll_{};
    std::optional<int> then_{};
    double speed_ = 1;
    double clip_speed_ = 1;
};

} // namespace flipbook
