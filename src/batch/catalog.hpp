#pragma once

#include "animation/pose.hpp"
#include "atlas/atlas.hpp"

#include <array>
#include <deque>
#include <memory>

namespace flipbook::detail {

using Float4 = std::array<float, 4>;

/// A frame with one pivot, ready to place. Boxes are left, top, right, bottom in the frame's texels.
struct alignas(64) Cel {
    /// The pivot, then the atlas position of the untrimmed frame's top left.
    Float4 anchors{};
    /// The ink; then the ink and the half texel around it that linear filtering reaches.
    std::array<Float4, 2> boxes{};
    const Tile* tile = nullptr;
    int frame = 0;
};

struct ClipTable {
    /// The cel of each place in the clip.
    std::vector<const Cel*> cels;
    /// The cel of each equal beat of one cycle, if the clip loops and that list is short.
    std::vector<const Cel*> beat_cels;
};

/// A short cut to the pose: cels[floor(count × fraction of ((position + slack) × cycles_per_nano))].
struct alignas(32) Beats {
    double cycles_per_nano = 0;
    /// Half the least gap between a whole position and a beat's start that it is not on. The short cut
    /// is exact while rounding errs by less. 0 if the clip has no short cut.
    double slack = 0;
    const Cel* const* cels = nullptr;
    std::int32_t count = 0;
    std::uint16_t unused = 0;
    std::uint16_t name_tag = 0;
};

/// An uploaded sheet.
struct Resident {
    Sheet sheet;
    /// The frames at full size, then at each halving once a filter needs those.
    std::deque<TileSet> levels{};
    /// One for each frame first, then those of clips with a pivot of their own.
    std::vector<Cel> cels{};
    std::vector<ClipTable> clips{};
    /// One for each clip, and a blank one for any index past those.
    std::vector<Beats> beats{};
};

/// Sheet ids, and all that is known about the sheets behind them.
class Catalog {
public:
    struct Slot {
        std::uint32_t serial = 0;
        /// No corner of any frame lies farther from its pivot.
        float reach = 0;
        std::unique_ptr<Resident> resident;
        /// The resident's, one step nearer for the hot loop.
        const Beats* beats = nullptr;
        std::size_t clip_count = 0;
    };

    Catalog(int largest_side, bool trim, bool masks) : atlas_(largest_side), trim_(trim), masks_(masks) {}

    SheetId add(const Sheet& sheet);
    void replace(SheetId id, const Sheet& sheet);
    void remove(SheetId id);
    void add_halvings();

    /// Null if the id is stale.
    [[nodiscard]] const Slot* find(SheetId id) const {
        const std::uint32_t index = Access::slot(id);
        const bool live =
            index < slots_.size() && slots_[index].serial == Access::serial(id) && slots_[index].serial != 0;
        return live ? &slots_[index] : nullptr;
    }
    /// Throws if the id is stale.
    [[nodiscard]] const Resident& require(SheetId id) const;
    /// The id must be live.
    [[nodiscard]] const Resident& resident(SheetId id) const { return *slots_[Access::slot(id)].resident; }
    [[nodiscard]] const Slot* slots() const { return slots_.data(); }
    [[nodiscard]] Atlas& atlas() { return atlas_; }

private:
    [[nodiscard]] Slot prepare(const Sheet& sheet) const;
    void move_in(Resident& resident);
    void move_out(Slot& slot);
    void refresh_all();

    Atlas atlas_;
    bool trim_;
    bool masks_;
    bool lacks_halvings_ = false;
    std::vector<Slot> slots_;
    std::vector<std::uint32_t> free_slots_;
};

/// Never 0, and never the same twice in a process, so that one renderer's id is stale in another.
std::uint32_t next_serial();

} // namespace flipbook::detail
