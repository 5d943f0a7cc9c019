#pragma once

#include "render/atlas/sheet_textures.hpp"
#include "render/palette_table.hpp"
#include "render/programs.hpp"

namespace flipbook::detail {

constexpr int most_quads_an_instance = 256;

/// Quads that follow one another in the order of drawing, and can share a blend function.
struct BlendRun {
    TableRange quads;
    /// Never `additive`, which goes with `normal`.
    Blend blend;
};

/// The quads of one draw.
struct Quads {
    /// With none, it draws one quad that has no area: drivers finish compiling only when they see a program in a draw.
    std::size_t count = 0;
    int an_instance = 1;
    /// In the texture that the vertex shader reads them from.
    ColumnStarts columns{};
    /// If there are any, each is a draw call.
    std::span<const BlendRun> runs{};
    /// The bound indirect buffer says how many there are.
    bool is_indirect = false;
};

/// Makes the one draw call, for arrays and crowds alike.
class QuadDrawer {
public:
    /// Brings the atlas's copies of the render targets up to date, for a draw that has that filter.
    using CopyTargets = std::function<void(Filter, BindingGuard&)>;

    QuadDrawer(const Device& gl, SheetTextures& textures, PaletteTable& palettes, Programs& programs,
               CopyTargets copy_targets)
        : gl_(gl), textures_(textures), palettes_(palettes), programs_(programs),
          copy_targets_(std::move(copy_targets)) {}

    /// For the first context or a new one.
    void restart(BindingGuard& bindings);

    /// Puts the variant in use, with its view, its atlas and all else that follows from the job. The caller then gives
    /// it its sprites.
    Program& use(const DrawJob& job, const ShaderFiles& files, const SpriteFeatures& features, BindingGuard& bindings);
    /// Returns how many draw calls it made.
    int draw(const DrawJob& job, Program& program, const Quads& quads, BindingGuard& bindings);

    /// For a pass with a program of its own. The vertex array holds `most_quads_an_instance`.
    void bind_quads(BindingGuard& bindings) const { bindings.vertex_array(geometry_->vertex_array); }

    /// With no dual-source blending, each change to or from multiply or screen needs another call.
    [[nodiscard]] bool blends_in_runs(const DrawJob& job) const { return !gl_.dual_source && !job.cuts_out(); }
    /// `blend_at` gives nothing for a quad that draws nothing. The runs last until the next call.
    template <class BlendAt> std::span<const BlendRun> find_blend_runs(std::size_t count, BlendAt blend_at) {
        runs_.clear();
        for (std::uint32_t quad = 0; quad < count; ++quad) {
            if (const std::optional<Blend> own = blend_at(quad)) {
                const Blend blend = is_per_channel(*own) ? *own : Blend::normal;
                if (runs_.empty() || runs_.back().blend != blend) {
                    runs_.push_back({{quad, 0}, blend});
                }
                runs_.back().quads.count = quad + 1 - runs_.back().quads.first;
            }
        }
        return runs_;
    }

private:
    struct Geometry {
        Object vertex_array, corners, indices;
    };

    void set_view_uniforms(const DrawJob& job, Program& program) const;
    void give_host_its_inputs(const DrawJob& job, Program& program, BindingGuard& bindings) const;
    void set_blend_function(Blend blend) const;
    void draw_range(Program& program, TableRange quads, int an_instance) const;

    const Device& gl_;
    SheetTextures& textures_;
    PaletteTable& palettes_;
    Programs& programs_;
    CopyTargets copy_targets_;
    std::unique_ptr<Geometry> geometry_;
    std::vector<BlendRun> runs_;
};

/// A uniform's way to say where a column starts, or that there is none.
inline int texel_or_none(std::optional<std::size_t> texel) {
    return texel ? static_cast<int>(*texel) : -1;
}

} // namespace flipbook::detail
