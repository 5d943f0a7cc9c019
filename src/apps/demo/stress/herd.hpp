#pragma once

#include "apps/demo/scenes/dog_rows.hpp"
#include "apps/demo/stress/field.hpp"
#include "apps/shell/commands.hpp"

#include <flipbook/sprite.hpp>
#include <map>
#include <random>

namespace flipbook::app {

/// The stress test's dogs: piled on one screen, or spread over a field. A seed always gives the same herd.
class Herd {
public:
    /// `id` is that of `sheet`, which must come from `sheet_for(art)`.
    Herd(const Sheet& art, const Sheet& sheet, SheetId id, const StressArguments& arguments, Size window, Time now);
    /// Adds an unevenly timed copy of each clip, for mixed herds.
    static Sheet sheet_for(const Sheet& art);

    /// These two are for a pile. A field must be laid out anew.
    void set_window(Size window);
    void resize(std::size_t count, Time now);

    void move(float seconds);
    /// One frame of a battle: 2% change their clip, and 1% leave and are born elsewhere.
    void fight(Time now);
    void bark(std::size_t dog, Time now);
    /// Sends the dogs that have finished barking back to their clips.
    void end_barks(Time now);

    [[nodiscard]] std::size_t size() const { return dogs_.size(); }
    [[nodiscard]] Vec2 middle() const { return (field_ ? field_->size() : window_) * 0.5F; }
    /// What a camera must take in to show all of it.
    [[nodiscard]] Vec2 extent() const { return field_ ? field_->outer_size() : window_; }
    [[nodiscard]] std::span<const Vec2> positions() const { return positions_; }
    [[nodiscard]] Sprite dog(std::size_t index) const;
    /// What takes a dog on from its position in place of `move`: along x it wraps round, and along y it turns back.
    [[nodiscard]] Motion path_of(std::size_t index) const;
    /// Brings the sprites' own positions up to date, which a resident crowd does not need.
    std::span<const Sprite> dogs();
    /// The dogs of which more than the position has changed since this was last asked.
    [[nodiscard]] std::vector<std::size_t> take_changed() { return std::exchange(changed_, {}); }
    /// Likewise those that have left, and whose index a new dog has taken.
    [[nodiscard]] std::vector<std::size_t> take_reborn() { return std::exchange(reborn_, {}); }

private:
    struct Loop {
        Playback playback;
        Time duration;
    };

    /// Not a standard distribution: those differ between libraries.
    float fraction() { return static_cast<float>(random_() >> 8) / (1 << 24); }
    bool one_in_four() { return random_() % 4 == 0; }
    [[nodiscard]] int clip_in_field(int clip) const;
    void add_dog(Time now);
    void add_features(Sprite& dog, int clip, Time now);

    Sheet sheet_;
    SheetId id_;
    /// One for each of the art's own clips.
    std::vector<Loop> loops_;
    DogRows rows_;
    Time start_;
    float scale_;
    bool mixed_;
    std::mt19937 random_;
    Vec2 window_;
    std::optional<Field> field_;
    std::vector<Sprite> dogs_;
    std::vector<Vec2> positions_;
    bool dogs_lag_ = false;
    std::vector<Vec2> velocities_;
    /// What each barking dog did before.
    std::map<std::size_t, Playback> barking_;
    std::vector<std::size_t> changed_;
    std::vector<std::size_t> reborn_;
    /// The hundredths of a birth that a battle has left over.
    std::size_t births_due_ = 0;
};

} // namespace flipbook::app
