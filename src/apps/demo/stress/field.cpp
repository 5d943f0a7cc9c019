#include "apps/demo/stress/field.hpp"
#include "apps/demo/scenes/dog_rows.hpp"

#include <cmath>

namespace flipbook::app {
namespace {

/// Holds every frame, mirrored or not, with the pivot in its middle.
Vec2 box_round_pivots(const Sheet& sheet) {
    Vec2 half;
    const auto include = [&](Size size, Vec2 pivot) {
        const Vec2 rest = Vec2{size.width, size.height} - pivot;
        half = {std::max({half.x, pivot.x, rest.x}), std::max({half.y, pivot.y, rest.y})};
    };
    for (const Frame& frame : sheet.frames()) {
        include(frame.size, frame.pivot);
    }
    for (const Clip& clip : sheet.clips()) {
        for (std::size_t i = 0; clip.pivot && i < clip.frames.size(); ++i) {
            include(sheet.frames()[clip.frames[i]].size, *clip.pivot);
        }
    }
    return half * 2;
}

} // namespace

Field::Field(const Sheet& sheet, float scale, std::size_t count, Size window)
    : scale_(scale), dog_size_(box_round_pivots(sheet) * scale) {
    constexpr float room_a_dog = 1.15F;
    const Vec2 screen{window.width, window.height};
    const double columns = std::sqrt(static_cast<double>(count) * screen.x / screen.y * dog_size_.y / dog_size_.x);
    columns_ = std::clamp<std::size_t>(static_cast<std::size_t>(std::ceil(columns)), 1, count);
    const Vec2 cells{columns_, (count + columns_ - 1) / columns_};
    const Vec2 inner = screen - dog_size_;
    room_ = {std::max(dog_size_.x * room_a_dog, inner.x / cells.x),
             std::max(dog_size_.y * room_a_dog, inner.y / cells.y)};
    size_ = {room_.x * cells.x, room_.y * cells.y};
    first_x_.reserve(count);
}

Vec2 Field::add(Vec2 where) {
    const Vec2 cell{first_x_.size() % columns_, first_x_.size() / columns_};
    const Vec2 slack = room_ - dog_size_;
    // Lanes in step with each other would make stripes from afar.
    const float stagger = static_cast<float>(lane_bits(first_x_.size()) % 251) / 251;
    const Vec2 place{std::fmod((cell.x + stagger) * room_.x + where.x * slack.x, size_.x),
                     cell.y * room_.y + where.y * slack.y + dog_size_.y / 2};
    first_x_.push_back(place.x);
    return place;
}

float Field::velocity(std::size_t dog) const {
    return heading(dog) * (walks(dog) ? dog_pace : dog_drift) * scale_;
}

float Field::shift_of(std::size_t dog) const {
    const double way = seconds_ * velocity(dog);
    return static_cast<float>(way - size_.x * std::floor(way / size_.x));
}

Vec2 Field::relocate(std::size_t dog, Vec2 where) {
    first_x_[dog] = where.x * size_.x;
    return {std::fmod(first_x_[dog] + shift_of(dog), size_.x), where.y * (size_.y - dog_size_.y) + dog_size_.y / 2};
}

void Field::move(float seconds, std::span<Vec2> positions) {
    seconds_ += seconds;
    const float width = size_.x;
    for (std::size_t first = 0; first < positions.size(); first += columns_) {
        const float shift = shift_of(first);
        for (std::size_t i = first, end = std::min(first + columns_, positions.size()); i < end; ++i) {
            const float x = first_x_[i] + shift;
            positions[i].x = x - (x >= width ? width : 0);
        }
    }
}

} // namespace flipbook::app
