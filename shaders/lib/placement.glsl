// Places one corner of a sprite on the screen, and finds its texel.

#include "lib/frames.glsl"
#include "lib/filter_choice.glsl"
#include "lib/view.glsl"
#include "lib/groups.glsl"
#include "lib/figures.glsl"
#include "lib/rotation.glsl"
#include "lib/snapping.glsl"
#include "lib/palettes.glsl"
#include "lib/coverage.glsl"
#include "lib/joints.glsl"
#include "lib/depth_order.glsl"

struct Corner {
    vec4 clip_position;
    // At the mipmap level that is drawn.
    Frame frame;
    vec2 texel;
    // Of the frame at level 0.
    vec2 full_size;
    // As `View` has it, without the whole pixels.
    vec2 point;
};

// The frame at the level to draw. `level_to_full` takes its texels to those of level 0.
Frame choose_level(Sprite sprite, int row, Frame full, mat2 axes_on_screen, out vec2 level_to_full) {
#ifdef MIPMAPS
    // A mipmap's colours are mixed, so no palette would find its own there. The filter averages level 0 instead.
    int level = swap_count(palette_of(row)) > 0 || !filter_averages() ? 0 : mip_level(axes_on_screen, full.mip_levels);
#ifdef HAS_FIELDS
    // Distances give a pixel's coverage as far out as their range, which is two levels. Averaging would thin the strokes.
    if (own_filter >= FIELD_RED) {
        level = level > 2 ? level : 0;
        own_filter += level > 0 ? FIELD_MIPMAP : 0;
    }
#endif
    Frame frame = frame_at(sprite.frame + level * full.level_stride);
    level_to_full = level == 0 ? vec2(1.0) : full.size / frame.size;
    return frame;
#else
    level_to_full = vec2(1.0);
    return full;
#endif
}

// A texel of that level as a point of the full frame. The far edge is kept exact, so that tiles still abut.
vec2 in_full_frame(vec2 texel, Frame frame, Frame full, vec2 level_to_full) {
#ifdef MIPMAPS
    return mix(texel * level_to_full, full.size, equal(texel, frame.size));
#else
    return texel;
#endif
}

// `in_world` is where a sprite that is in no group has this corner, if the view has perspective.
vec4 project(Sprite sprite, int row, vec2 point, float z, vec3 in_world) {
    vec4 position = clip_position(point, z);
#ifdef IN_3D
    in_world = is_grouped ? vec3(group_anchor, z) + step_in_world(point - group_anchor) : in_world;
    position = view_is_flat ? position : view_to_clip * vec4(in_world, 1.0);
#endif
#ifdef DEPTH_ORDER
    position.z = ordering_depth(sprite, row);
#endif
    return position;
}

#ifdef HAS_COVER
Corner place_figure_corner(Sprite sprite, int row, Frame full, vec3 at) {
    mat2 axes = axes_of(sprite);
    mat2 axes_on_screen = mat2(step_on_screen(at, axes[0]), step_on_screen(at, axes[1]));
    FigureCorner corner = figure_corner(!is_spare_quad() && !full.is_empty, axes_on_screen);
    point_in_figure = corner.point;
    vec2 level_to_full;
    mat2 texel_axes = mat2(corner.uv_axes[0] / full.size.x, corner.uv_axes[1] / full.size.y);
    Frame frame = choose_level(sprite, row, full, axes_on_screen * texel_axes, level_to_full);
    vec2 from_pivot = axes * corner.point;
    vec2 point = plane_axes * (at.xy + from_pivot) + plane_fraction;
    return Corner(project(sprite, row, point, at.z, at + step_in_world(from_pivot)), frame, corner.uv * frame.size, full.size, point);
}
#endif

Corner place_corner(Sprite sprite, int row) {
    Frame full = frame_at(sprite.frame);
    choose_filter(full);
    vec3 at = vec3(sprite.position - plane_origin, z_of(row));
#ifdef HAS_COVER
    if (figure != 0) {
        return place_figure_corner(sprite, row, full, at);
    }
#endif
#ifdef Y_IS_UP
    sprite.scale.y = -sprite.scale.y;
#endif
    mat2 axes = axes_of(sprite);
    mat2 axes_on_screen = mat2(step_on_screen(at, axes[0]), step_on_screen(at, axes[1]));

    vec2 level_to_full;
    Frame frame = choose_level(sprite, row, full, axes_on_screen, level_to_full);
    vec2 texel = corner_texel(frame, margin_round_trim(axes_on_screen, row), flipbook_margin / level_to_full,
                              crop_of(row) / level_to_full.xyxy);
    vec2 in_frame = in_full_frame(texel, frame, full, level_to_full);
    vec2 from_pivot = axes * (in_frame - full.pivot);
    vec2 in_plane = on_joints(at.xy + from_pivot, sprite, row);

    vec2 point;
    if (is_axis_aligned(sprite)) {
        AlignedCorner aligned = align_corner(at.xy, sprite.scale, full.pivot, in_frame);
        texel = fit_to_pixels(aligned, texel, level_to_full);
        point = aligned.point;
    } else {
        point = plane_axes * in_plane + plane_fraction;
    }
    vec3 in_world = joints_of(row) != vec4(0.0) ? vec3(in_plane, at.z) : at + step_in_world(from_pivot);
    return Corner(project(sprite, row, point, at.z, in_world), frame, texel, full.size, point);
}
