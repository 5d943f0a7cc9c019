#pragma once

#include "atlas/atlas.hpp"
#include "core/access.hpp"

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
    /// The cel of each equal beat of one cycle, if the clip loops and that list is short. Then the
    /// pose is beats[position × beat_denominator / beat_numerator mod size].
    std::vector<const Cel*> beats;
    double beat_numerator = 1;
    double beat_denominator = 1;
    double beat_count = 1;
    /// Positions below this keep that sum exact in doubles. 0 if there are no beats.
    std::uint64_t beats_until = 0;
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
};

/// Sheet ids, and all that is known about the sheets behind them.
class Catalog {
public:
    struct Slot {
        std::uint32_t serial = 0;
        /// No corner of any frame lies farther from its pivot.
        float reach = 0;
        std::unique_ptr<Resident> resident;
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
