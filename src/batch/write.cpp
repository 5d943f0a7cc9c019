#include "batch/write.hpp"

#include <cstring>

namespace flipbook::detail {
namespace {

Trimmings trimmings_of(const Sprite& sprite, Vec2 edge) {
    const Color tint = sprite.tint;
    const Color flash = sprite.flash;
    const std::uint8_t flashing = multiply(tint.a, flash.a);
    const unsigned own = tint.a - flashing;
    // With premultiplied blending, colour without alpha is added: no second blend state is needed.
    const std::uint8_t alpha = sprite.blend == Blend::normal ? tint.a : 0;
    return {edge,
            {multiply(tint.r, own), multiply(tint.g, own), multiply(tint.b, own), alpha},
            {multiply(flash.r, flashing), multiply(flash.g, flashing), multiply(flash.b, flashing), 0}};
}

} // namespace

std::byte* write_shapes(const Block& block, std::byte* end) {
    for (std::size_t i = block.count; i-- > 0;) {
        if (block.states[i] != Block::dropped) {
            end -= sizeof(Shape);
            std::memcpy(end, &block.shapes[i], sizeof(Shape));
        }
    }
    return end;
}

std::byte* write_shapes_and_trimmings(const Block& block, std::byte* end) {
    for (std::size_t i = block.count; i-- > 0;) {
        if (block.states[i] != Block::dropped) {
            const Shape& shape = block.shapes[i];
            const Vec2 edge =
                block.states[i] == Block::free ? block.edges[i] : Vec2{shape.corners[2] - shape.corners[0], 0};
            const Trimmings trimmings = trimmings_of(*block.sprites[i], edge);
            end -= sizeof shape + sizeof trimmings;
            std::memcpy(end, &shape, sizeof shape);
            std::memcpy(end + sizeof shape, &trimmings, sizeof trimmings);
        }
    }
    return end;
}

} // namespace flipbook::detail
