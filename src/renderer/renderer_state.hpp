#pragma once

#include "gl/gpu_path.hpp"
#include "raster/software_path.hpp"

namespace flipbook {

namespace detail {

/// Choices that depend on the hardware. The benchmark and the tests try each.
struct Tuning {
    /// A GPU wastes most of a wave of threads on an instance of four vertices.
    int quads_an_instance = 64;
    /// The best that the driver offers, unless given.
    std::optional<Streaming> streaming{};
    /// If false, sorted draws go as they do on OpenGL ES.
    bool buffer_textures = true;
    /// Caps the pages in one texture array, unless 0.
    int pages_a_bank = 0;
    /// If false, multiply and screen go as they do on WebGL.
    bool dual_source = true;
};

} // namespace detail

struct Renderer::State {
    State(const detail::Device& device, const RendererOptions& wanted, const detail::Tuning& chosen,
          detail::BindingGuard& bindings);

    static std::shared_ptr<State> make(const Loader& loader, const RendererOptions& options,
                                       const detail::Tuning& tuning);
    void restore(const Loader& loader);
    [[nodiscard]] bool wants_bgra() const { return options.path == RenderPath::software && gl.prefers_bgra(); }
    /// After the store has changed.
    void send_sheets();
    /// Checks the options, and finds the target.
    [[nodiscard]] detail::DrawJob job_for(const DrawOptions& draw_options) const;
    /// Gives the job its view, which must be finite. The job is then valid until the next call.
    void aim(detail::DrawJob& job, const Mat4& view, bool has_z);
    [[nodiscard]] detail::DrawPath& path() {
        return software_path ? *software_path : static_cast<detail::DrawPath&>(gpu_path);
    }

    detail::Device gl;
    RendererOptions options;
    detail::Tuning tuning;
    detail::DeviceLimits limits;
    detail::SheetStore sheets;
    detail::SheetTextures textures;
    detail::PaletteTable palettes;
    detail::Programs programs;
    detail::StreamRing buffer_ring;
    detail::StreamRing texture_ring;
    detail::QuadDrawer drawer;
    detail::ViewCache views;
    detail::Space space;
    detail::Workers workers;
    detail::Sorter sorter;
    detail::GpuPath gpu_path;
    std::optional<detail::SoftwarePath> software_path;
};

namespace detail {

inline Renderer tuned_renderer(const Loader& loader, const RendererOptions& options, const Tuning& tuning) {
    Renderer renderer(loader, options);
    auto& state = Access::internals(renderer);
    state = std::remove_reference_t<decltype(*state)>::make(loader, options, tuning);
    return renderer;
}

} // namespace detail
} // namespace flipbook
