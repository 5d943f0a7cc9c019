#pragma once

#include "batch/blend_runs.hpp"
#include "batch/draw_job.hpp"
#include "gl/palette_table.hpp"
#include "gl/programs.hpp"
#include "gl/sheet_textures.hpp"
#include "gl/stream_ring.hpp"

namespace flipbook::detail {

constexpr std::size_t record_bytes = 32;
constexpr std::size_t shader_parameter_count = 64;
constexpr int most_quads_an_instance = 256;

/// Where the vertex shader finds the quads of a draw.
struct Records {
    /// They are in the room that this has reserved. If it is null, the caller has bound their textures.
    StreamRing* ring = nullptr;
    RecordSource source = RecordSource::attributes;
    /// Offsets in bytes, on whole words.
    std::size_t offset = 0;
    std::size_t count = 0;
    /// The order of drawing, or eight more bytes for each record: the vertex shader knows which.
    std::optional<std::size_t> side_column{};
    /// It must be 1 with attributes.
    int quads_an_instance = 1;
    /// A float for each record: its z, or with `Depth::order` its layer. Attributes cannot have it.
    std::optional<std::size_t> third_column{};
    /// Their meaning is up to the vertex shader.
    std::array<GLuint, 4> constants{};
    /// An `ExtrasRecord` for each record. Attributes can have neither this nor the next.
    std::optional<std::size_t> extras{};
    /// Whether some multiply or screen.
    bool by_channel = false;
    /// If there are any, each is a draw call. Needed with `by_channel`, unless the device has dual-source blending.
    std::span<const BlendRun> runs{};

    [[nodiscard]] bool is_rich() const { return extras || by_channel; }
    [[nodiscard]] int draw_calls() const { return count == 0 ? 0 : std::max(static_cast<int>(runs.size()), 1); }
};

/// The variant of `files` that suits a draw's options and target.
Variant variant_for(const DrawJob& job, const ShaderFiles& files, RecordSource source, std::uint8_t features = 0,
                    bool rich = false);

/// Makes the one draw call: a quad for each record.
class QuadDrawer {
public:
    QuadDrawer(const Device& gl, SheetTextures& textures, PaletteTable& palettes, Programs& programs,
               BindingGuard& bindings);

    /// For a new context.
    void restart(BindingGuard& bindings);

    [[nodiscard]] bool has_dual_source() const { return gl_.dual_source; }
    /// With no records it draws one quad, to which the vertex shader must give no area.
    void draw(const DrawJob& job, const ShaderFiles& files, std::uint8_t features, const Records& records,
              BindingGuard& bindings);
    /// Draws a quad with no area. Drivers finish compiling only when they see a program in a draw.
    void draw_nothing(const DrawJob& job, const ShaderFiles& files, std::uint8_t features, Records records,
                      BindingGuard& bindings);

private:
    void fill_objects(BindingGuard& bindings) const;
    void set_uniforms(const DrawJob& job, Program& program) const;
    void set_depth_uniforms(const DrawJob& job, const Program& program) const;
    void bind_host_textures(const DrawJob& job, BindingGuard& bindings) const;
    void set_blend_function(Blend blend) const;
    void draw_quads(const Program& program, const Records& records, TableRange places) const;
    void point_attributes(const Records& records, BindingGuard& bindings) const;

    const Device& gl_;
    SheetTextures& textures_;
    PaletteTable& palettes_;
    Programs& programs_;
    Object indices_;
    Object with_attributes_;
    Object without_attributes_;
};

} // namespace flipbook::detail
