#pragma once

#include "crowd/draw_list.hpp"
#include "gl/position_staging.hpp"
#include "gl/quad_drawer.hpp"

namespace flipbook::detail {

struct OptionalColumns {
    bool z = false;
    bool extras = false;
};

/// Keeps the GPU's copy of a crowd, and draws it.
class CrowdDrawer {
public:
    CrowdDrawer(const Device& gl, const DeviceLimits& limits, QuadDrawer& drawer, int quads_an_instance, Streaming way);

    /// The most sprites that the device's textures can hold.
    [[nodiscard]] std::size_t most_sprites(OptionalColumns with) const {
        return (with.extras ? extras_ : sprites_).most_rows();
    }
    /// Makes room for `count` sprites, which must not be over that. Returns false, and changes nothing, if the
    /// driver refuses.
    [[nodiscard]] bool reserve(std::size_t count, OptionalColumns with);

    /// As `Members::set_positions`, by the quickest way to the GPU.
    void set_positions(Members& members, const StridedFloats& pairs, std::size_t first);
    /// `streamed` says that all the positions are new since the last draw.
    DrawStats draw(const DrawJob& job, Members& members, DrawList& list, bool streamed, BindingGuard& bindings);
    void warm_up(const DrawJob& job, const Members& members, BindingGuard& bindings);

private:
    std::size_t send_listed_positions(const Spots& spots, std::span<const std::uint32_t> list, BindingGuard& bindings);

    const Device& gl_;
    QuadDrawer& drawer_;
    int quads_an_instance_;
    ColumnTexture sprites_;
    ColumnTexture rests_;
    ColumnTexture positions_;
    ColumnTexture z_;
    ColumnTexture tracks_;
    ColumnTexture steps_;
    ColumnTexture extras_;
    ColumnTexture list_;
    /// When all of a world moves and little of it is seen, only these are sent.
    Column<Vec2> listed_positions_;
    ColumnTexture listed_positions_texture_;
    /// Whether the last list left out most of the crowd.
    bool sees_little_ = false;
    PositionStaging staging_;
    std::vector<BlendRun> runs_;
};

} // namespace flipbook::detail
