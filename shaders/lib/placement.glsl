// Places one corner of a sprite on the screen, and finds its texel.

#include "lib/frames.glsl"
#include "lib/view.glsl"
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
};

// The frame at the level to draw. `level_to_full` takes its texels to those of level 0.
Frame choose_level(Sprite sprite, int row, Frame full, mat2 axes_on_screen, out vec2 level_to_full) {
#ifdef MIPMAPS
    // A mipmap's colours are mixed, so no palette would find its own there. The filter averages level 0 instead.
    int level = swap_count(palette_of(row)) > 0 ? 0 : mip_level(axes_on_screen, full.mip_levels);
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

Corner place_corner(Sprite sprite, int row) {
    Frame full = frame_at(sprite.frame);
    vec3 at = vec3(sprite.position - view_origin, z_of(row));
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
        point = view_axes * in_plane + view_fraction;
    }
    vec4 position = clip_position(point, at.z);
#ifdef IN_3D
    vec3 in_world = joints_of(row) != vec4(0.0) ? vec3(in_plane, at.z) : at + step_in_world(from_pivot);
    position = view_is_flat ? position : view_to_clip * vec4(in_world, 1.0);
#endif
#ifdef DEPTH_ORDER
    position.z = ordering_depth(sprite, row);
#endif
    return Corner(position, frame, texel, full.size);
}
