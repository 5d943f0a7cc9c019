#pragma once

#include "render/crowd/list_mender.hpp"

namespace flipbook::detail {

/// What a draw wants of a crowd.
struct Sight {
    WorldRegion view{};
    ListOrder order{};
};

/// The indices that a crowd draws for one camera, back to front. It is kept from frame to frame, and covers a little
/// more than the view, so that a crowd which only animates under a camera that hardly moves needs no new one.
///
/// A draw calls `aim`, and then either `update` or `leave_to_gpu`.
class DrawList {
public:
    /// With fewer in view, the CPU sorts them in under a millisecond.
    static constexpr std::size_t long_list = 65'536;

    explicit DrawList(Sorter& sorter) : sorter_(sorter) {}

    /// Whether so much of the crowd is in view that leaving out the rest would not pay.
    static bool sees_most(const CrowdStore& store, const Sight& sight);

    /// Takes in those of the store's moves that concern it.
    void note_moves(const CrowdStore& store);
    /// Whether it was made for that sight, or one very like it.
    [[nodiscard]] bool suits(const Sight& sight) const;
    void aim(const CrowdStore& store, const Sight& sight);
    /// Whether enough is in view, and enough of the crowd, to pay for a GPU's pass over all of it.
    [[nodiscard]] bool is_long(const CrowdStore& store) const;
    /// Whether it has motions, for which the GPU would make it anew in each frame, and would then hold nearly every
    /// index in turn.
    [[nodiscard]] bool is_better_left_out(const CrowdStore& store, Time now);
    /// Those of the indices that touch its region, in order. They last until the next call.
    [[nodiscard]] std::span<const std::uint32_t> near_view(const RowSet& indices, CrowdStore& store);
    void update(CrowdStore& store);
    /// Frees the indices. Returns whether a list that the GPU made at the last call is out of date.
    bool leave_to_gpu();

    [[nodiscard]] const WorldRegion& region() const { return region_; }
    [[nodiscard]] const ListOrder& order() const { return order_; }
    [[nodiscard]] bool is_on_gpu() const { return is_on_gpu_; }
    /// If not, it holds every index, free ones too.
    [[nodiscard]] bool culls() const { return culls_; }
    /// If not, every index is drawn in turn.
    [[nodiscard]] bool is_needed() const { return culls_ || order_.sorts(); }
    /// Whether it holds so little of the crowd that streamed values are better sent for its sprites alone.
    [[nodiscard]] bool sees_little(const CrowdStore& store) const;
    /// How many unsent rows the arrays had ever gained when its sprites were last sent; nothing if it has changed
    /// since.
    [[nodiscard]] std::optional<std::uint64_t>& gains_when_sent() { return gains_when_sent_; }

    /// The GPU's copy lacks either their unsent rows or the `unsent_splice`.
    [[nodiscard]] MirroredArray<std::uint32_t>& indices() { return indices_; }
    [[nodiscard]] const Splice* unsent_splice() const { return is_splice_unsent_ ? &splice_ : nullptr; }
    void note_splice_sent() { is_splice_unsent_ = false; }
    void mark_all_unsent();

private:
    void list_all(const CrowdStore& store);
    void list_those_in_region(CrowdStore& store);
    /// Returns false if a sprite that has left is not in the list, which must then be made anew.
    bool mend(const CrowdStore& store);

    Sorter& sorter_;
    /// Whether it is right for the region and the order, but for the mender's departures.
    bool is_sound_ = false;
    bool is_on_gpu_ = false;
    bool culls_ = false;
    WorldRegion region_;
    ListOrder order_;
    /// How much of the crowd touches the region, by a sample; nothing before the first.
    std::optional<double> share_;
    std::size_t moves_since_sample_ = 0;
    /// The same by where their motions have taken them, and how many more draws may go by that.
    double moved_share_ = 0;
    int moved_share_lasts_ = 0;
    MirroredArray<std::uint32_t> indices_;
    std::optional<std::uint64_t> gains_when_sent_;
    std::vector<std::uint32_t> near_view_;
    ListMender mender_;
    Splice splice_;
    bool is_splice_unsent_ = false;
};

} // namespace flipbook::detail
