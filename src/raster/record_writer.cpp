#include "raster/record_writer.hpp"

#include <bit>
#include <cmath>
#include <cstring>

namespace flipbook::detail {
namespace {

using Short4 = std::array<std::uint16_t, 4>;

constexpr std::uint8_t turned_flag = 1;
constexpr std::uint8_t transposed_flag = 2;

/// colour = texel × multiply + texel.a × add. The alpha of `add` holds those two flags.
struct Colors {
    Color multiply{255, 255, 255, 255};
    Color add{0, 0, 0, 0};
};

/// In place of a turned shape's `uv`.
struct TurnedUv {
    Short4 half_texels;
    Vec2 edge;
};

template <class Value> void put(std::byte* place, const Value& value) {
    std::memcpy(place, &value, sizeof value);
}

RectangleFeatures features_of(const Sprite& sprite, std::uint8_t flags) {
    const bool tinted = std::bit_cast<std::uint32_t>(sprite.tint) != ~0U || sprite.blend != Blend::normal;
    return sprite.flash.a != 0 ? RectangleFeatures::flashed
           : tinted            ? RectangleFeatures::tinted
           : flags != 0        ? RectangleFeatures::turned
                               : RectangleFeatures::none;
}

Colors colors_of(const Sprite& sprite, std::uint8_t flags) {
    const Color tint = sprite.tint;
    const Color flash = sprite.flash;
    const std::uint8_t flashing = multiply(tint.a, flash.a);
    const unsigned own = tint.a - flashing;
    const std::uint8_t alpha = sprite.blend == Blend::normal ? tint.a : 0;
    return {{multiply(tint.r, own), multiply(tint.g, own), multiply(tint.b, own), alpha},
            {multiply(flash.r, flashing), multiply(flash.g, flashing), multiply(flash.b, flashing), flags}};
}

Shape with_edge(const Shape& shape, Vec2 edge) {
    TurnedUv packed{{}, edge};
    std::transform(shape.uv.begin(), shape.uv.end(), packed.half_texels.begin(),
                   [](float texels) { return static_cast<std::uint16_t>(2 * texels); });
    return {shape.corners, std::bit_cast<Float4>(packed)};
}

/// The texels of the frame that hold every sample of the pixels in the shape's cells.
Short4 crop_of(const CellGrid& grid, const Sprite& sprite, const FrameEntry& frame, const Shape& shape) {
    const std::array<float, 2> cells_a_texel{sprite.scale.x * grid.zoom.x, sprite.scale.y * grid.zoom.y};
    Short4 crop{};
    for (std::size_t axis = 0; axis < 2; ++axis) {
        const auto to_frame = static_cast<float>(frame.ink_corner[axis] - frame.atlas_corner[axis]);
        const float spare = (grid.overhang + sampling_slack) / std::abs(cells_a_texel[axis]);
        const auto [low, high] = std::minmax(shape.uv[axis], shape.uv[axis + 2]);
        const auto within = [&](float texels) {
            return static_cast<std::uint16_t>(
                std::min(std::max(0.0F, texels), static_cast<float>(frame.frame_size[axis])));
        };
        crop[axis] = within(low + to_frame - spare);
        crop[axis + 2] = within(high + to_frame + spare + 1);
    }
    return crop;
}

} // namespace

void RecordWriter::write(const CellGrid& grid, std::span<const FrameEntry> frames, const Block& block) {
    if (grid.gives_rectangles) {
        write_rectangles(frames, block);
    } else {
        write_cropped(grid, frames, block);
    }
    sprites_ = records();
}

void RecordWriter::write_rectangles(std::span<const FrameEntry> frames, const Block& block) {
    for (std::size_t i = block.count; i-- > 0;) {
        const Block::State state = block.states[i];
        if (state == Block::dropped) {
            continue;
        }
        const Sprite& sprite = *block.sprites[i];
        const auto flags = static_cast<std::uint8_t>((state == Block::turned ? turned_flag : 0) |
                                                     (frames[block.frames[i]].transposed ? transposed_flag : 0));
        features_ = std::max(features_, features_of(sprite, flags));
        if (features_ != RectangleFeatures::none && !std::exchange(has_side_, true)) {
            for (std::size_t row = 0; row < records(); ++row) {
                put(room_ + side_offset() + row * side_bytes, Colors{});
            }
        }
        --first_;
        put(room_ + records_offset(),
            state == Block::turned ? with_edge(block.shapes[i], block.edges[i]) : block.shapes[i]);
        if (has_side_) {
            put(room_ + side_offset(), colors_of(sprite, flags));
        }
    }
}

void RecordWriter::write_cropped(const CellGrid& grid, std::span<const FrameEntry> frames, const Block& block) {
    constexpr Short4 uncropped{0, 0, 0xFFFF, 0xFFFF};
    has_side_ = true;
    for (std::size_t i = block.count; i-- > 0;) {
        if (block.states[i] != Block::dropped) {
            const Sprite& sprite = *block.sprites[i];
            --first_;
            put(room_ + records_offset(), instance_of(sprite, block.frames[i]));
            put(room_ + side_offset(), block.states[i] == Block::turned
                                           ? uncropped
                                           : crop_of(grid, sprite, frames[block.frames[i]], block.shapes[i]));
        }
    }
}

void RecordWriter::finish() {
    if (first_ % 2 != 0) {
        --first_;
        put(room_ + records_offset(), Shape{});
        put(room_ + side_offset(), Colors{});
    }
}

} // namespace flipbook::detail
