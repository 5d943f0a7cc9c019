#pragma once

#include "render/crowd/crowd_drawer.hpp"
#include "render/crowd/edit_queue.hpp"
#include "render/crowd/endings.hpp"
#include "render/renderer_state.hpp"

#include <flipbook/crowd.hpp>

namespace flipbook {

struct Crowd::State {
    explicit State(std::shared_ptr<Renderer::State> shared);

    /// Its side on the GPU, which is made anew in each context. That context must be current.
    detail::CrowdDrawer& drawer();
    detail::CrowdStore& store() { return edits.store(); }
    detail::ColumnSet columns() { return store().features().columns; }
    /// For `needed` sprites, or throws; and for as many of `wished` as the driver gives.
    void make_room(std::size_t needed, std::size_t wished, detail::ColumnSet with);
    void make_room_for_one() {
        constexpr std::size_t least_room = 2048;
        if (const std::size_t count = edits.next_index() + 1; count > capacity) {
            make_room(count, std::max(least_room, count + count / 8), columns());
        }
    }
    void allow(detail::ColumnSet wanted) {
        if ((wanted & ~columns()).any()) {
            make_room(capacity, capacity, columns() | wanted);
        }
    }
    /// These two throw if the id is stale. The second is for the queue, and does not wait for the sprite's memory.
    std::uint32_t index_of(SpriteId id) {
        return static_cast<std::uint32_t>(live_or_throw(store().contains(id), id).index());
    }
    [[nodiscard]] SpriteId checked(SpriteId id) const { return live_or_throw(edits.contains(id), id); }
    /// Sends the art that its sprites wait for, if the context is current.
    void meet_art();
    /// Reads back the positions among these that only the GPU has.
    void regain_sight_of(detail::TableRange indices);

    std::shared_ptr<Renderer::State> renderer;
    detail::EditQueue edits;
    std::size_t capacity = 0;
    detail::Endings endings;

private:
    [[noreturn]] static void refuse_stale_id();
    static SpriteId live_or_throw(bool is_live, SpriteId id) {
        if (!is_live) {
            refuse_stale_id();
        }
        return id;
    }
    bool try_room(std::size_t count, detail::ColumnSet with);

    std::unique_ptr<detail::CrowdDrawer> drawer_;
    int drawer_generation_ = 0;
    /// The GPU has had room for so many texels of motions.
    std::size_t motion_capacity_ = 0;
};

namespace detail {

/// Throws unless all are empty.
void refuse_columns(std::span<const float> z, std::span<const SpriteExtras> extras, std::span<const Motion> motions);

} // namespace detail
} // namespace flipbook
