#pragma once

#include "gl/device_limits.hpp"
#include "gl/object.hpp"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace flipbook::detail {

/// How a vertex shader gets its record.
enum class RecordSource : std::uint8_t { attributes, buffer_texture, texture };

/// The files that hold a program's two `main` functions, from src/.
struct ShaderFiles {
    std::string_view vertex;
    std::string_view fragment;
    /// Whether the vertex shader calls place.glsl.
    bool places_sprites = true;
    /// Comes just before the vertex shader, if given.
    std::string_view vertex_helpers{};
};

/// A program's files, and the macros that they are compiled with.
struct Variant {
    const ShaderFiles* files = nullptr;
    RecordSource source = RecordSource::attributes;
    bool clamped = false;
    bool srgb_target = false;
    Filter filter = Filter::nearest;
    bool third_axis = false;
    Depth depth = Depth::test;
    /// FEATURES, whose meaning is up to the files.
    std::uint8_t features = 0;
    /// The serial of a host's shader, or 0.
    std::uint32_t custom_shader = 0;
    /// Whether it can read extras, multiply and screen.
    bool rich = false;

    bool operator==(const Variant&) const = default;
};

/// The uniforms that follow from the view, the filter and the atlas.
struct ViewUniforms {
    std::array<float, 16> to_clip;
    std::array<float, 4> axes, shift, origin;
    std::array<GLint, 4> flags;
    bool snaps_positions;
    float filter_reach;
    Size page;

    bool operator==(const ViewUniforms&) const = default;
};

struct Program {
    Variant variant;
    Object object;
    GLint stream, to_clip, view_axes, view_shift, view_origin, view_flags, filter_reach, texel_size, parameters;
    GLint third_column, constants, sprite_axes, depth_order, cutout, snaps_positions;
    GLint rich, margin, host_textures;
    /// What it was last given. A host's small draws mostly share them.
    std::optional<ViewUniforms> view{};
};

struct CustomShader {
    std::string source;
    ShaderOptions options;
};

/// Compiles each variant when it is first wanted, and keeps it.
class Programs {
public:
    Programs(const Device& gl, const DeviceLimits& limits) : gl_(gl), limits_(limits) {}

    /// Valid until the next call.
    Program& get(const Variant& variant, BindingGuard& bindings);
    /// When the atlas changes its kind of texture, this compiles every program again, so that no draw has to.
    void set_atlas_banks(int banks, BindingGuard& bindings);

    /// For a new context. The hosts' sources are kept.
    void restart() { programs_.clear(); }

    /// Compiles `first`, and keeps nothing if that throws.
    void add_custom_shader(const Variant& first, const CustomShader& shader, BindingGuard& bindings);
    void remove_custom_shader(std::uint32_t serial);
    /// Null if there is none.
    [[nodiscard]] const CustomShader* custom_shader(std::uint32_t serial) const;

private:
    [[nodiscard]] Program build(const Variant& variant, std::string_view custom_source, BindingGuard& bindings) const;
    [[nodiscard]] std::string_view source_of(const Variant& variant) const;

    const Device& gl_;
    const DeviceLimits& limits_;
    int atlas_banks_ = 0;
    std::vector<Program> programs_;
    std::map<std::uint32_t, CustomShader> custom_shaders_;
};

} // namespace flipbook::detail
