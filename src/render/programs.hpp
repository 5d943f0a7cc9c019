#pragma once

#include "gl/device_limits.hpp"
#include "gl/object.hpp"
#include "gl/uniform.hpp"
#include "render/variants.hpp"

#include <map>
#include <vector>

namespace flipbook::detail {

/// A linked variant. Each uniform is explained where shaders/ declares it.
struct Program {
    Program(const Device& device, const Variant& compiled, Object linked);

    const Device& gl;
    Variant variant;
    Object object;

    Uniform<int> first_quad{gl, object, "first_quad"};
    Uniform<int> last_quad{gl, object, "last_quad"};
    Uniform<int> quads_an_instance{gl, object, "quads_an_instance"};
    std::vector<Uniform<int>> first_column_texels;

    Uniform<Matrix4> view_to_clip{gl, object, "view_to_clip"};
    Uniform<Matrix2> view_axes{gl, object, "view_axes"};
    Uniform<Vec2> view_origin{gl, object, "view_origin"};
    Uniform<Vec2> view_fraction{gl, object, "view_fraction"};
    Uniform<Vec2> view_whole{gl, object, "view_whole"};
    Uniform<Vec2> viewport_size{gl, object, "viewport_size"};
    Uniform<bool> view_is_flat{gl, object, "view_is_flat"};
    Uniform<bool> view_is_upright{gl, object, "view_is_upright"};
    Uniform<bool> snaps_whole_scales{gl, object, "snaps_whole_scales"};
    Uniform<bool> snaps_positions{gl, object, "snaps_positions"};
    Uniform<Vec2> texel_size{gl, object, "texel_size"};

    Uniform<Vec3> sprite_x_axis{gl, object, "sprite_x_axis"};
    Uniform<Vec3> sprite_y_axis{gl, object, "sprite_y_axis"};
    Uniform<Vec3> plane_normal{gl, object, "plane_normal"};
    Uniform<std::array<float, 4>> plane_at_origin{gl, object, "plane_at_origin"};
    Uniform<std::array<float, 4>> plane_a_unit{gl, object, "plane_a_unit"};
    Uniform<float> cutout{gl, object, "flipbook_cutout"};
    Uniform<float> view_middle_y{gl, object, "view_middle_y"};
    Uniform<float> nearness_a_unit{gl, object, "nearness_a_unit"};
    Uniform<int> palette_rows{gl, object, "palette_rows"};
    Uniform<float> margin{gl, object, "flipbook_margin"};
    Uniform<std::array<float, shader_parameter_count>> parameters{gl, object, "parameters"};
    Uniform<int> filter_of_draw{gl, object, "filter_of_draw"};
    Uniform<int> first_node{gl, object, "flipbook_first_node"};
    Uniform<bool> has_hard_clips{gl, object, "flipbook_has_hard_clips"};
    Uniform<Vec2> lit_layers{gl, object, "lit_layers"};
    Uniform<std::array<float, 4>> light_map_extent{gl, object, "flipbook_light_map_extent"};

    Uniform<int> first_instance_texel{gl, object, "first_instance_texel"};
    Uniform<int> first_sort_index_texel{gl, object, "first_sort_index_texel"};
    Uniform<int> first_layer_texel{gl, object, "first_layer_texel"};
    Uniform<int> first_link_texel{gl, object, "first_link_texel"};

    Uniform<std::uint64_t> clock{gl, object, "clock"};
    Uniform<bool> has_draw_list{gl, object, "has_draw_list"};
    Uniform<int> draw_list_unit{gl, object, "draw_list"};
    Uniform<int> insertion_count{gl, object, "insertion_count"};
    Uniform<int> first_guest{gl, object, "first_guest"};

    Uniform<Vec2> blit_corner{gl, object, "blit_corner"};
    Uniform<Vec2> blit_size{gl, object, "blit_size"};
    Uniform<std::array<float, 4>> blit_part{gl, object, "blit_part"};

    bool reads_host_textures = gl.GetUniformLocation(object, "flipbook_textures") >= 0;
};

struct CustomShader {
    std::string source;
    ShaderOptions options;
};

/// Compiles each variant when it is first wanted, and keeps it.
class Programs {
public:
    explicit Programs(const Device& gl) : gl_(gl) {}

    Program& get(const Variant& variant, BindingGuard& bindings);
    /// When the atlas changes its kind of texture, this compiles every program again, so that no draw has to.
    void set_atlas_banks(int banks, BindingGuard& bindings);

    /// These two make a program that is no variant of a sprite's, and leave it in use. The caller keeps it.
    [[nodiscard]] Object link_pass(const ShaderFiles& files, BindingGuard& bindings) const;
    [[nodiscard]] Object link_compute(std::string_view file, BindingGuard& bindings,
                                      ComputeVariant kind = ComputeVariant::still) const;

    /// For the first context or a new one. The hosts' sources are kept.
    void restart(const ShaderPlatform& platform);

    /// Compiles `first`, and keeps nothing if that throws.
    void add_custom_shader(const Variant& first, const CustomShader& shader, BindingGuard& bindings);
    void remove_custom_shader(std::uint32_t serial);
    /// Null if there is none.
    [[nodiscard]] const CustomShader* custom_shader(std::uint32_t serial) const;

private:
    Program& build(const Variant& variant, std::string_view host_source, BindingGuard& bindings);
    [[nodiscard]] Object with_units_assigned(Object program, BindingGuard& bindings) const;

    const Device& gl_;
    ShaderPlatform platform_;
    std::vector<std::unique_ptr<Program>> programs_;
    std::map<std::uint32_t, CustomShader> custom_shaders_;
};

} // namespace flipbook::detail
