#pragma once

#include "render/crowd/draw_list.hpp"
#include "render/crowd/position_staging.hpp"
#include "render/quad_drawer.hpp"

namespace flipbook::detail {

/// Keeps the GPU's copy of a crowd, and draws it.
class CrowdDrawer {
public:
    CrowdDrawer(const Device& gl, const DeviceLimits& limits, QuadDrawer& quads, int quads_an_instance, Streaming way);

    /// The most sprites that the device's textures can hold.
    [[nodiscard]] std::size_t most_sprites(ColumnSet columns) const;
    /// Makes room for `count` sprites, which must not be over that. Returns false, and changes nothing, if the
    /// driver refuses.
    [[nodiscard]] bool reserve(std::size_t count, ColumnSet columns);

    /// As `CrowdStore::set_positions` for much of the crowd, by the quickest way to the GPU.
    void set_positions(CrowdStore& store, const StridedFloats& pairs, std::size_t first);
    /// `streamed` says that all the positions are new since the last draw.
    DrawStats draw(const DrawJob& job, CrowdStore& store, DrawList& list, bool streamed, BindingGuard& bindings);
    void warm_up(const DrawJob& job, const CrowdStore& store, BindingGuard& bindings);

private:
    std::size_t send_listed_positions(const BoundingSpheres& spheres, std::span<const std::uint32_t> list,
                                      BindingGuard& bindings);

    const Device& gl_;
    QuadDrawer& quads_;
    int quads_an_instance_;
    MirrorTexture sprites_;
    MirrorTexture styles_;
    MirrorTexture positions_;
    MirrorTexture columns_;
    MirrorTexture tracks_;
    MirrorTexture steps_;
    MirrorTexture list_;
    /// When all of a world moves and little of it is seen, only these are sent.
    MirroredArray<Vec2> listed_positions_;
    MirrorTexture listed_positions_texture_;
    /// Whether the last list left out most of the crowd.
    bool sees_little_ = false;
    PositionStaging staging_;
};

} // namespace flipbook::detail
