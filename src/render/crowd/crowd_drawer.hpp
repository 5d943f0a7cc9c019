#pragma once

#include "render/crowd/camera_lists.hpp"
#include "render/crowd/crowd_tools.hpp"
#include "render/crowd/insertions.hpp"

namespace flipbook::detail {

struct CrowdSettings {
    bool plain = false;
    /// `never` if the device has no compute shaders.
    Compute compute = Compute::automatic;
    /// Compute shaders would then run on the CPU too.
    bool software_rasteriser = false;
    int quads_an_instance = 1;
    Streaming streaming = Streaming::texture;
};

/// All of a crowd that belongs to one context. It chooses between the CPU's way and the GPU's, and draws.
class CrowdDrawer {
public:
    CrowdDrawer(const Device& gl, const DeviceLimits& limits, QuadDrawer& quads, Sorter& sorter, CrowdTools& tools,
                const CrowdSettings& settings);

    [[nodiscard]] CrowdTextures& textures() { return textures_; }
    /// Whether streamed values will all be sent, and so are worth staging.
    [[nodiscard]] bool sends_all(const CrowdStore& store) const { return !lists_.see_little(store); }

    /// The store has sprites, and the job's target has pixels.
    DrawStats draw(DrawJob job, CrowdStore& store, BindingGuard& bindings);
    /// `capacity` is how many sprites the crowd has room for.
    void warm_up(DrawJob job, CrowdStore& store, std::size_t capacity, BindingGuard& bindings);

private:
    /// The GPU's copy of a list that the CPU keeps.
    struct SentList {
        /// A splice reads one and writes the other.
        std::array<MirrorTexture, 2> textures;
        std::size_t current = 0;
    };

    [[nodiscard]] bool may_compute(const DrawJob& job, const CrowdStore& store) const;
    /// Returns whether there is a GPU's list with room for so many. It is false if the choice is ours, and the device
    /// is too slow, too small or cannot compile the shaders.
    bool prepare_gpu_list(const DrawJob& job, std::size_t count, bool must_win, BindingGuard& bindings);
    /// Those of the list in that slot, with its emitters chosen. Null if the crowd has never had one.
    Insertions* choose_emitters(const DrawJob& job, CrowdStore& store, std::size_t slot);
    /// Binds what the shaders of a crowd with motions read. Returns the bytes sent.
    std::size_t bind_motions(Insertions* insertions, BindingGuard& bindings) const;
    void draw_from_gpu_list(const DrawJob& job, CrowdStore& store, DrawList& list, Insertions* insertions,
                            DrawStats& stats, BindingGuard& bindings);
    void draw_from_cpu_list(const DrawJob& job, CrowdStore& store, std::size_t slot, Insertions* insertions,
                            DrawStats& stats, BindingGuard& bindings);
    std::size_t send_sprites_of(DrawList& list, ColumnSet read, CrowdStore& store, BindingGuard& bindings);
    std::size_t send_list(DrawList& list, std::unique_ptr<SentList>& copy, BindingGuard& bindings);
    Program& use(const DrawJob& job, const ShaderFiles& files, const SpriteFeatures& features, BindingGuard& bindings);
    void free_unused_lists();

    const Device& gl_;
    const DeviceLimits& limits_;
    QuadDrawer& quads_;
    Sorter& sorter_;
    CrowdTools& tools_;
    CrowdSettings settings_;
    CrowdTextures textures_;
    CameraLists lists_;
    std::array<std::unique_ptr<SentList>, CameraLists::most> sent_lists_;
    std::array<std::unique_ptr<Insertions>, CameraLists::most> insertions_;
    /// How many emitters were near the view in this draw.
    std::size_t emitters_near_view_ = 0;
    /// Long lists take turns in it.
    std::unique_ptr<GpuList> gpu_list_;
    /// The one whose order it holds.
    const DrawList* on_gpu_ = nullptr;
    /// The time of the motions in it; nothing if it has none.
    std::optional<Time> on_gpu_at_;
    /// The device has refused a GPU's list of this many.
    std::size_t refused_count_ = SIZE_MAX;
};

} // namespace flipbook::detail
