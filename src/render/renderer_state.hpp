#pragma once

#include "render/array/array_drawer.hpp"
#include "render/nodes/node_table.hpp"
#include "render/targets/light_map.hpp"
#include "render/targets/target_sheets.hpp"

namespace flipbook {

namespace detail {

class CrowdTools;

/// Choices that depend on the hardware. The benchmark and the tests try each.
struct Tuning {
    /// A GPU wastes most of a wave of threads on an instance of four vertices, and llvmpipe sets each instance up as a
    /// draw of its own.
    int quads_an_instance = 64;
    /// The best that the driver offers, unless given.
    std::optional<Streaming> streaming{};
    /// Caps what one draw call of an array is sent.
    std::size_t most_stream_bytes = SIZE_MAX;
    /// In place of `Quirk::maps_system_memory`.
    std::optional<bool> maps_system_memory{};
    /// Caps the pages in one texture array, unless 0.
    int pages_a_bank = 0;
    /// If false, multiply and screen go as they do on WebGL.
    bool dual_source = true;
};

} // namespace detail

struct Renderer::State {
    State(const detail::Device& device, const RendererOptions& wanted, const detail::Tuning& chosen);

    static std::shared_ptr<State> make(const Loader& loader, const RendererOptions& options,
                                       const detail::Tuning& tuning);
    void restore(const Loader& loader);
    /// Makes all that belongs to the current context.
    void start();
    /// After the store has changed.
    void send_sheets();
    /// These three change the store, and all that follows from it. The first two throw if the sheet does not fit.
    SheetId add_sheet(const Sheet& sheet);
    void set_sheet(SheetId id, const Sheet& sheet);
    void remove_sheet(SheetId id);
    /// Frees the art and the targets that are gone, and follows reloads.
    void catch_up();
    /// Checks the options, finds the target, and catches up.
    [[nodiscard]] detail::DrawJob job_for(const DrawOptions& draw_options);
    /// Gives the job its view, which must be finite. The job is then valid until the next call.
    void aim(detail::DrawJob& job, const Mat4& view, bool has_z);
    [[nodiscard]] int quads_an_instance() const { return options.plain ? 1 : tuning.quads_an_instance; }
    [[nodiscard]] detail::Streaming streaming() const { return tuning.streaming.value_or(best_streaming(gl, limits)); }

    detail::Device gl;
    detail::ContextMark mark{gl};
    RendererOptions options;
    detail::Tuning tuning;
    detail::DeviceLimits limits;
    detail::SheetStore sheets;
    detail::SheetTextures textures;
    detail::PaletteTable palettes;
    detail::Programs programs;
    detail::QuadDrawer quads;
    detail::ViewCache views;
    detail::Space space;
    detail::Workers workers;
    detail::Sorter sorter;
    std::unique_ptr<detail::Stream> stream;
    detail::ArrayDrawer arrays;
    detail::ArtUploads art;
    detail::TargetSheets targets{gl, sheets, textures, programs, quads};
    detail::LightMap lights{gl, quads};
    detail::NodeTable nodes{gl, limits};
    /// The list that is being drawn.
    detail::ArrangedList arranged;
    /// The array that is being drawn, after its motions.
    std::vector<Sprite> moved_sprites;
    /// The first crowd to need them makes them.
    std::shared_ptr<detail::CrowdTools> crowd_tools;
};

namespace detail {

/// Throws unless there is one for each sprite, or none.
void require_one_each(std::size_t sprites, std::size_t given, const char* what);
/// Throws unless there are none: they are only for arrays.
void refuse_motions(std::span<const Motion> motions);
/// A list with one empty group, for a warm-up.
const SpriteList& list_with_nodes();

inline Renderer tuned_renderer(const Loader& loader, const RendererOptions& options, const Tuning& tuning) {
    Renderer renderer(loader, options);
    auto& state = Access::internals(renderer);
    state = std::remove_reference_t<decltype(*state)>::make(loader, options, tuning);
    return renderer;
}

} // namespace detail
} // namespace flipbook
