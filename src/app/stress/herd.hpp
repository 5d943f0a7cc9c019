#pragma once

#include "app/commands.hpp"
#include "app/scenes/dog_rows.hpp"

#include <flipbook/sprite.hpp>

#include <random>

namespace flipbook::app {

/// The stress test's dogs, roaming over a field. A seed always gives the same herd.
class Herd {
public:
    Herd(const Sheet& sheet, const StressArguments& arguments);

    /// The sheet to upload. For a mixed herd it has an unevenly timed copy of each clip.
    [[nodiscard]] const Sheet& sheet() const { return sheet_; }
    [[nodiscard]] std::span<const Sprite> dogs() const { return dogs_; }
    [[nodiscard]] Vec2 field() const { return field_; }

    /// Keeps the dogs spread over a field of another size.
    void set_field(Vec2 field);
    void resize(std::size_t count, SheetId id, Time now);
    void move(float seconds, Time now);

private:
    /// Not a standard distribution: those differ between libraries.
    float fraction() { return static_cast<float>(random_() >> 8) / (1 << 24); }
    bool one_in_four() { return random_() % 4 == 0; }
    void add_dog(SheetId id, Time now);
    void add_features(Sprite& dog, int clip, Time now);

    Sheet sheet_;
    int own_clips_;
    DogRows rows_;
    float scale_;
    bool mixed_;
    std::mt19937 random_;
    Vec2 field_;
    std::vector<Sprite> dogs_;
    std::vector<Vec2> velocities_;
    /// The next dog whose one-shot is checked for its end.
    std::size_t next_replay_ = 0;
};

} // namespace flipbook::app
