#pragma once

#include "base/list_nodes.hpp"
#include "render/draw_job.hpp"

namespace flipbook::detail {

/// A list in which the sprites of each group are in their order of drawing. A group then sorts as one by having one
/// key. It is a view of the list itself, unless that needed reordering.
class ArrangedList {
public:
    /// The result lasts until the list changes. `z` has one for each sprite, or none.
    void arrange(const SpriteList& list, std::span<const float> z, YAxis y_axis);

    /// The index that a sprite has in the list.
    [[nodiscard]] std::size_t source_of(std::size_t index) const { return order_.empty() ? index : order_[index]; }
    [[nodiscard]] std::uint32_t end_of(std::size_t run) const {
        return run + 1 < runs.size() ? runs[run + 1].first : static_cast<std::uint32_t>(sprites.size());
    }
    /// Whether the group's numbers are finite, and its masks and those round it can be shown.
    [[nodiscard]] bool is_sound(std::uint32_t group, const SheetStore& sheets, Time now) const;

    std::span<const Sprite> sprites;
    std::span<const SpriteExtras> extras;
    std::span<const float> z;
    /// Empty if it has only plain sprites, and `nodes` may then be null.
    std::span<const SpriteRun> runs;
    const ListNodes* nodes = nullptr;

private:
    using Key = std::pair<std::int16_t, float>;
    /// A sprite, or an inner group.
    struct Member {
        Key key;
        std::uint32_t first;
        std::uint32_t end;
    };

    [[nodiscard]] Key key_in(const GroupNode& group, std::int16_t layer, float y) const;
    [[nodiscard]] Key key_of_sprite(const GroupNode& group, std::uint32_t index) const;
    [[nodiscard]] bool is_in_order();
    void sort_members(std::uint32_t group);
    void gather();

    YAxis y_axis_ = YAxis::down;
    /// For each group: the greatest key so far.
    std::vector<Key> last_keys_;
    std::vector<Member> members_;
    std::vector<std::uint32_t> order_;
    std::vector<std::uint32_t> moved_;
    std::vector<Sprite> own_sprites_;
    std::vector<SpriteExtras> own_extras_;
    std::vector<float> own_z_;
    std::vector<SpriteRun> own_runs_;
};

/// The `YAxis` to draw or pick a list with. `said` is a camera's. Throws if the list was laid out for the other.
YAxis y_axis_for(const SpriteList& list, std::optional<YAxis> said, YAxis in_options);

/// Sends the art that the list keeps, and that of its masks.
void meet_art_of(const SpriteList& list, ArtUploads& art);

} // namespace flipbook::detail
