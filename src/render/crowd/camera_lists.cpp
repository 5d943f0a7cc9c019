#include "render/crowd/camera_lists.hpp"

namespace flipbook::detail {
namespace {

constexpr std::uint64_t most_idle_draws = 240;

/// Whether one camera could have zoomed from one to the other in a frame.
bool are_alike_in_size(const WorldBox& a, const WorldBox& b) {
    const float first = a.high[0] - a.low[0];
    const float second = b.high[0] - b.low[0];
    return first <= 2 * second && second <= 2 * first;
}

} // namespace

std::size_t CameraLists::slot_for(const CrowdStore& store, const Sight& sight, Time now) const {
    for (std::size_t slot = 0; slot < most; ++slot) {
        if (at(slot) != nullptr && at(slot)->suits(sight)) {
            return slot;
        }
    }
    // A draw does not say which camera it is from. But the draws of one frame share their time, and come in one order.
    enum Claim { holds_all, same_camera, empty, other_camera };
    const bool sees_most = DrawList::sees_most(store, sight);
    const auto claim_of = [&](const Slot& slot) {
        if (!slot.list) {
            return std::pair(empty, std::uint64_t{0});
        }
        const DrawList& list = *slot.list;
        // A 3D camera that turns sorts along a new axis in each frame.
        const bool may_be_own = slot.last_now != now && list.order().by_position() == sight.order.by_position() &&
                                are_alike_in_size(list.region().box, sight.view.box);
        const bool serves_as_is = list.order() == sight.order && sees_most && !list.culls();
        return std::pair(serves_as_is ? holds_all : may_be_own ? same_camera : other_camera, slot.last_draw);
    };
    return static_cast<std::size_t>(
        std::min_element(slots_.begin(), slots_.end(),
                         [&](const Slot& a, const Slot& b) { return claim_of(a) < claim_of(b); }) -
        slots_.begin());
}

void CameraLists::take_moves(CrowdStore& store) {
    for (Slot& slot : slots_) {
        if (slot.list && draws_ - slot.last_draw > most_idle_draws) {
            slot.list.reset();
        } else if (slot.list) {
            slot.list->note_moves(store);
        }
    }
    store.forget_moves();
}

std::size_t CameraLists::choose(CrowdStore& store, const Sight& sight, Time now) {
    ++draws_;
    take_moves(store);
    const std::size_t chosen = slot_for(store, sight, now);
    Slot& slot = slots_[chosen];
    if (!slot.list) {
        slot.list = std::make_unique<DrawList>(sorter_);
    }
    slot.last_draw = draws_;
    slot.last_now = now;
    slot.list->aim(store, sight);
    return chosen;
}

bool CameraLists::see_little(const CrowdStore& store) const {
    // A camera that has been left out for a round of the others is no longer looking.
    return draws_ > 0 && std::all_of(slots_.begin(), slots_.end(), [&](const Slot& slot) {
               return !slot.list || draws_ - slot.last_draw >= most || slot.list->sees_little(store);
           });
}

bool CameraLists::any_is_on_gpu() const {
    return std::any_of(slots_.begin(), slots_.end(),
                       [](const Slot& slot) { return slot.list && slot.list->is_on_gpu(); });
}

} // namespace flipbook::detail
