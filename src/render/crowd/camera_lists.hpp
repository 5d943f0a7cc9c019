#pragma once

#include "render/crowd/draw_list.hpp"

namespace flipbook::detail {

/// A draw list for each camera that looks at a crowd, as in a split screen or a minimap.
class CameraLists {
public:
    static constexpr std::size_t most = 6;

    explicit CameraLists(Sorter& sorter) : sorter_(sorter) {}

    /// Hands the store's moves to every list, and returns the slot of the one for this draw, which it has aimed.
    std::size_t choose(CrowdStore& store, const Sight& sight, Time now);
    /// Hands over those that were made since.
    void take_moves(CrowdStore& store);
    /// Null for an empty slot.
    [[nodiscard]] DrawList* at(std::size_t slot) const { return slots_[slot].list.get(); }
    /// Whether there is a list, and each `sees_little`.
    [[nodiscard]] bool see_little(const CrowdStore& store) const;
    [[nodiscard]] bool any_is_on_gpu() const;

private:
    struct Slot {
        std::unique_ptr<DrawList> list;
        std::uint64_t last_draw = 0;
        Time last_now{};
    };

    [[nodiscard]] std::size_t slot_for(const CrowdStore& store, const Sight& sight, Time now) const;

    Sorter& sorter_;
    std::array<Slot, most> slots_;
    std::uint64_t draws_ = 0;
};

} // namespace flipbook::detail
