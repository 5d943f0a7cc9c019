#include "base/list_nodes.hpp"

#include "base/pixels.hpp"

namespace flipbook::detail {
namespace {

Affine placement_of(const Group& group) {
    if (group.skew == Vec2{}) {
        return Affine::of(group.position, group.scale, group.rotation);
    }
    const Affine skewed{Point{1, std::tan(double{group.skew.y})} * group.scale.x,
                        Point{std::tan(double{group.skew.x}), 1} * group.scale.y};
    return Affine::of(group.position, {1, 1}, group.rotation) * skewed;
}

} // namespace

void ListNodes::clear() {
    groups.clear();
    runs.clear();
    figures.clear();
    segments.clear();
    art.clear();
    open_group = no_node;
    ++clearings;
    has_layout = false;
}

void ListNodes::add_group(const Group& group, std::uint32_t parent, std::size_t first) {
    const float mask_opacity = group.mask ? static_cast<float>(group.mask->tint.a) / 255 : 1;
    const FloatRect clip = group.clip.value_or(FloatRect{});
    // It is filled where it lies, since copying a struct that was just written waits for the stores.
    GroupNode& node = groups.emplace_back(group);
    node.parent = parent;
    node.root = static_cast<std::uint32_t>(groups.size() - 1);
    node.first = static_cast<std::uint32_t>(first);
    node.to_world = placement_of(group);
    node.opacity = std::clamp(group.opacity, 0.0F, 1.0F) * static_cast<float>(group.tint.a) / 255 * mask_opacity;
    node.is_sound = std::isfinite(double{group.opacity} + clip.x + clip.y + clip.width + clip.height);
    if (parent != no_node) {
        const GroupNode& outer = groups[parent];
        node.root = outer.root;
        node.depth = outer.depth + 1;
        node.to_world = outer.sprites_to_world() * node.to_world;
        node.tint = multiply(node.tint, outer.tint).with_opacity(1);
        node.opacity *= outer.opacity;
        node.is_sound = node.is_sound && outer.is_sound;
    }
    node.is_sound = node.is_sound && node.sprites_to_world().is_finite();
}

void ListNodes::keep(const std::shared_ptr<ArtCell>& cell) {
    // A list shows few kinds, over and over. With very many, holding some twice is quicker than looking.
    constexpr std::ptrdiff_t looked_at = 16;
    if (std::find(art.end() - std::min(std::ssize(art), looked_at), art.end(), cell) == art.end()) {
        art.push_back(cell);
    }
}

} // namespace flipbook::detail
