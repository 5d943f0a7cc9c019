#pragma once

#include "render/crowd/crowd_store.hpp"

namespace flipbook::detail {

/// The order that a draw asks for. Sprites that tie go by their indices.
struct ListOrder {
    bool by_layer = false;
    /// As `DrawJob::sort_axis`.
    Vec3 axis{};

    [[nodiscard]] bool by_position() const { return axis != Vec3{}; }
    [[nodiscard]] bool sorts() const { return by_layer || by_position(); }
    bool operator==(const ListOrder&) const = default;
};

/// The indices that a crowd draws, back to front. It is kept from frame to frame, and covers a little more than
/// the view, so that a crowd which only animates under a camera that hardly moves needs no new one.
class DrawList {
public:
    explicit DrawList(Sorter& sorter) : sorter_(sorter) {}

    /// Takes in the store's moves.
    void update(CrowdStore& store, const WorldBox& view, const ListOrder& order);

    /// If not, every index is drawn in turn.
    [[nodiscard]] bool is_needed() const { return culls_ || order_.sorts(); }
    /// If not, it holds every index, free ones too.
    [[nodiscard]] bool culls() const { return culls_; }
    [[nodiscard]] MirroredArray<std::uint32_t>& indices() { return indices_; }

private:
    void list_all(const CrowdStore& store);
    void list_those_in_region(CrowdStore& store);
    /// Returns false, and changes nothing, if so many moved that starting again is quicker.
    bool merge_moves(const CrowdStore& store);

    Sorter& sorter_;
    bool is_sound_ = false;
    bool culls_ = false;
    WorldBox region_;
    ListOrder order_;
    std::size_t moves_since_region_ = 0;
    MirroredArray<std::uint32_t> indices_;
    std::vector<std::uint32_t> arriving_;
    std::vector<std::uint32_t> merged_;
};

} // namespace flipbook::detail
