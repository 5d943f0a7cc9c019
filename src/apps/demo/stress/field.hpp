#pragma once

#include <flipbook/sheet.hpp>
#include <span>

namespace flipbook::app {

/// Lanes in which every dog has room of its own. The dogs of a lane move together and wrap round at its ends, so
/// none ever covers another.
class Field {
public:
    /// It has the window's shape, and at least its size.
    Field(const Sheet& sheet, float scale, std::size_t count, Size window);

    [[nodiscard]] Vec2 size() const { return size_; }
    /// The size with room all round for the dogs at the edges.
    [[nodiscard]] Vec2 outer_size() const { return size_ + dog_size_; }
    /// The dogs of such a lane walk, and the others only drift.
    [[nodiscard]] bool walks(std::size_t dog) const { return lane_bits(dog) % 3 == 0; }
    /// -1 or 1.
    [[nodiscard]] float heading(std::size_t dog) const { return lane_bits(dog) % 2 == 0 ? -1 : 1; }

    /// Along x, in units a second.
    [[nodiscard]] float velocity(std::size_t dog) const;
    /// Gives the next dog its place. `where` is 0 to 1 each way, within its room.
    Vec2 add(Vec2 where);
    /// Takes a dog out of its room, to a place that is 0 to 1 each way in the field. It keeps its pace.
    Vec2 relocate(std::size_t dog, Vec2 where);
    void move(float seconds, std::span<Vec2> positions);

private:
    /// They look random, and are the same along a lane.
    [[nodiscard]] std::uint32_t lane_bits(std::size_t dog) const {
        const std::uint32_t once = static_cast<std::uint32_t>(dog / columns_ + 1) * 0x9E3779B9U;
        return (once ^ once >> 15) * 0x9E3779B9U >> 16;
    }

    /// How far its lane has moved, from 0 to the field's width.
    [[nodiscard]] float shift_of(std::size_t dog) const;

    float scale_;
    Vec2 dog_size_;
    std::size_t columns_;
    Vec2 room_;
    Vec2 size_;
    /// Places follow from these and the time, since small steps would round differently along a lane.
    std::vector<float> first_x_;
    double seconds_ = 0;
};

} // namespace flipbook::app
