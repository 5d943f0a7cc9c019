// Turns, snaps and places one corner of a sprite, and hands sprite.frag what it needs.
// view.hpp and space.hpp explain the uniforms.
//   THIRD_AXIS     sprites have a z, and may face the camera
//   DEPTH          a `Depth`: 0 test, 1 write, 2 order
//   RICH           sprites may have extras, and may multiply or screen

uniform usampler2D frame_table;
uniform mat4 to_clip;
uniform vec4 view_axes;
// The fraction, then the whole part.
uniform vec4 view_shift;
// The origin, then the viewport's size.
uniform vec4 view_origin;
// Flat; upright; snaps whole scales; multisampled.
uniform bvec4 view_flags;
uniform bool snaps_positions;
// How far past the ink the filter reaches, in texels.
uniform float filter_reach;
uniform vec2 texel_size;
uniform vec3 sprite_axes[2];
// The middle of the view's y, and the factor that takes its far and near edges to -1 and 1.
uniform vec2 depth_order;

// Several programs include this file. Without it, a compiler may round each one's corners differently.
invariant gl_Position;

// None is `flat`: browsers on Direct3D and Metal must emulate that, at a cost for each triangle.
out vec4 multiply_color;
out vec3 add_color;
out vec3 uv;
#if CLAMPED
out vec4 quad;
out vec4 ink;
#endif
#if CUSTOM_SHADER
uniform float flipbook_margin;
out float flipbook_transposed;
#else
const float flipbook_margin = 0.0;
#endif
#if RICH
// The palette's first swap; how many it has; the blend.
out vec3 flipbook_style;
#if CUSTOM_SHADER
out vec4 flipbook_data;
#endif
uniform usampler2D flipbook_palettes;

// A header is a count and a serial. No swap looks like one: its first word is far greater than any count.
int swaps_in(uvec2 palette) {
    uvec2 header = palette.y != 0u && palette.x < uint(rich.y) ? word_in(flipbook_palettes, int(palette.x)).xy : uvec2(0u);
    return header.y == palette.y && header.x < 0x1000000u ? int(header.x) : 0;
}
#endif

FrameEntry frame_entry(int row) {
    return frame_entry_from(word_in(frame_table, 2 * row), word_in(frame_table, 2 * row + 1));
}

// The cosine and the sine. GLSL's own may be off by 1/2000, which shows on a large sprite.
vec2 direction_of(float angle) {
    float quarters = floor(angle * 0.636619772 + 0.5);
    float x = clamp((angle - quarters * 1.5703125) - quarters * 4.83826795e-4, -0.8, 0.8);
    float xx = x * x;
    vec2 near = vec2(1.0 + xx * (-0.5 + xx * (1.0 / 24.0 + xx * (-1.0 / 720.0 + xx / 40320.0))),
                     x + x * xx * (-1.0 / 6.0 + xx * (1.0 / 120.0 - xx / 5040.0)));
    int quarter = int(quarters - 4.0 * floor(quarters * 0.25));
    near = (quarter & 1) == 0 ? near : vec2(-near.y, near.x);
    return (quarter & 2) == 0 ? near : -near;
}

// So that a colour is the same whichever path works it out.
vec3 in_8_bits(vec3 color) { return floor(color * 255.0 + 0.5) / 255.0; }

// The first pixel whose centre is at or past the edge.
vec2 pixel_from(vec2 edge) { return ceil(edge - 0.5); }

// A step in the plane that sprites lie in, as a step in the world.
vec3 in_space(vec2 plane_step) {
#if THIRD_AXIS
    return sprite_axes[0] * plane_step.x + sprite_axes[1] * plane_step.y;
#else
    return vec3(plane_step, 0.0);
#endif
}

// What such a step looks like at `at`, in pixels.
vec2 on_screen(vec3 at, vec2 plane_step) {
    if (view_flags.x) {
        return mat2(view_axes) * plane_step;
    }
    vec4 point = to_clip * vec4(at, 1.0);
    vec4 slope = to_clip * vec4(in_space(plane_step), 0.0);
    return (slope.xy - point.xy * slope.w / point.w) / point.w * view_origin.zw * 0.5;
}

// The filter averages up to two texels across; past that it takes a smaller mipmap. The level comes from the
// exponent, and the 1.001 keeps a sprite that turns at scale 1/4 from flickering between two levels.
int mip_level(vec2 across, vec2 down, int levels) {
    float squared_size = min(dot(across, across), dot(down, down)) * 1.001;
    return clamp((126 - (floatBitsToInt(squared_size) >> 23 & 0xFF)) >> 1, 0, levels - 1);
}

// Rises from -1 to 1 over all layers, and gives most room to those near 0.
float layer_edge(float layer) { return 0.75 * layer / (abs(layer) + 8.0) + layer * (0.25 / 32768.0); }

// The depth that stands in for sorting. It depends on nothing but the view, so that separate draws interleave.
// It stays above 0, for hosts that clip there.
float ordering_depth(float layer, float y) {
    float in_view = (y - depth_order.x) * depth_order.y;
    // The view takes half of a layer's room, and all that lies beyond it shares the rest.
    float nearness = abs(in_view) <= 1.0 ? 0.5 * in_view : sign(in_view) - 0.5 / in_view;
    return 0.5 - 0.5 * mix(layer_edge(layer - 0.5), layer_edge(layer + 0.5), 0.5 + 0.45 * nearness);
}

// `third` is the sprite's z, or its layer if the depth buffer does the ordering.
void place_corner(Instance sprite, bvec2 far, Extras extras, float third) {
    FrameEntry full = frame_entry(sprite.frame);
    vec2 at = sprite.position - view_origin.xy;
    float z = THIRD_AXIS != 0 ? third : 0.0;
    vec2 turn = direction_of(sprite.rotation);
    vec2 across = turn * sprite.scale.x;
    vec2 down = vec2(-turn.y, turn.x) * sprite.scale.y;

    FrameEntry frame = full;
    vec2 level_to_full = vec2(1.0);
    float margin = filter_reach;
    vec4 limit = extras.crop;
    int swaps = 0;
#if RICH
    swaps = swaps_in(extras.palette);
    flipbook_style = vec3(extras.palette.x + 1u, swaps, sprite.blend);
#if CUSTOM_SHADER
    flipbook_data = extras.data;
#endif
#endif
#if CLAMPED
    vec2 seen_across = on_screen(vec3(at, z), across);
    vec2 seen_down = on_screen(vec3(at, z), down);
#if FILTER >= 2 && !CUSTOM_SHADER
    // A mipmap's colours are mixed, so no palette would find its own there.
    int level = swaps > 0 ? 0 : mip_level(seen_across, seen_down, full.mip_levels);
    frame = frame_entry(sprite.frame + level * full.level_stride);
    level_to_full = level == 0 ? vec2(1.0) : full.frame_size / frame.frame_size;
#if RICH
    limit /= level_to_full.xyxy;
#endif
#endif
    if (view_flags.w) {
        // A trimmed edge must stay a pixel clear of the ink, or multisampling would soften it.
        float area = abs(seen_across.x * seen_down.y - seen_across.y * seen_down.x);
        float texels_a_pixel = max(length(seen_across), length(seen_down)) / max(area, 1e-12);
        margin += view_flags.x ? 0.75 * texels_a_pixel : 65536.0;
    }
#endif
    limit = vec4(max(limit.xy, -flipbook_margin), min(limit.zw, frame.frame_size + flipbook_margin));
    vec4 box = vec4(max(frame.ink.xy - margin, limit.xy), min(frame.ink.zw + margin, limit.zw));
    bool empty = frame.ink.x == frame.ink.z || any(greaterThanEqual(box.xy, box.zw));
    vec2 texel = empty ? vec2(0.0) : mix(box.xy, box.zw, far);
    vec2 corner = mix(texel * level_to_full, full.frame_size, equal(texel, frame.frame_size));

    vec2 offset = corner - full.pivot;
    vec2 from_pivot = across * offset.x + down * offset.y;
    vec2 point;
    if (view_flags.y && sprite.rotation == 0.0) {
        vec2 zoom = view_axes.xw;
        vec2 pixels_a_texel = sprite.scale * zoom;
        vec2 start = (at - full.pivot * sprite.scale) * zoom + view_shift.xy;
        // Summed in world units, so that sprites which abut there share their edge here.
        point = (at + offset * sprite.scale) * zoom + view_shift.xy;
        bvec2 snaps = view_flags.z ? equal(pixels_a_texel, floor(pixels_a_texel)) : bvec2(false);
        // A position is rounded as view.cpp rounds the camera's, so that a followed sprite stands still.
        vec2 rounded = floor(at * zoom + view_shift.xy + (0.5 + 1.0 / 512.0)) - full.pivot * pixels_a_texel;
        start = mix(start, pixel_from(snaps_positions ? rounded : start), snaps);
        point = mix(point, start + corner * pixels_a_texel, snaps);
        if (!view_flags.w) {
            // An edge on whole pixels covers the same centres, and no rasteriser's rounding can shift the texels.
            point = clamp(pixel_from(point), -view_shift.zw, view_origin.zw - view_shift.zw);
            texel = (point - start) / (pixels_a_texel * level_to_full);
            // A centre exactly between two texels takes the second, however the atlas's size rounds.
            texel += filter_reach == 0.0 ? min(vec2(1.0 / 512.0), 1.0 / (64.0 * abs(pixels_a_texel))) : vec2(0.0);
        } else if (FILTER == 0) {
            // A centre exactly between two texels takes the one that snapping would give it.
            texel += 1.0 / (1024.0 * pixels_a_texel);
        }
    } else {
        point = mat2(view_axes) * (at + from_pivot) + view_shift.xy;
    }
    bool leaves_plane = THIRD_AXIS != 0 && !view_flags.x;
    gl_Position = to_clip * vec4(leaves_plane ? vec3(at, z) + in_space(from_pivot) : vec3(point + view_shift.zw, z), 1.0);
#if DEPTH == 2
    gl_Position.z = ordering_depth(third, extras.has_sort_y ? extras.sort_y - view_origin.y : at.y);
#endif

    vec2 atlas_offset = frame.atlas_corner - frame.ink.xy;
#if CLAMPED
    // The filters treat both axes alike, so they need not know of the swap.
    uv = vec3(frame.transposed ? texel.yx : texel, frame.page);
    quad = frame.transposed ? vec4(frame.frame_size.yx, atlas_offset.yx) : vec4(frame.frame_size, atlas_offset);
    ink = frame.transposed ? frame.ink.yxwz : frame.ink;
#else
    vec2 in_atlas = texel + atlas_offset;
    uv = vec3((frame.transposed ? in_atlas.yx : in_atlas) * texel_size, frame.page);
#endif
#if CUSTOM_SHADER
    flipbook_transposed = frame.transposed ? 1.0 : 0.0;
#endif
    // With premultiplied blending, colour without alpha is added: no second blend state is needed.
    float flashing = in_8_bits(vec3(sprite.tint.a * sprite.flash.a)).x;
    float coverage = sprite.blend == 1 && DEPTH == 0 ? 0.0 : sprite.tint.a;
    multiply_color = vec4(in_8_bits(sprite.tint.rgb * (sprite.tint.a - flashing)), coverage);
    add_color = in_8_bits(sprite.flash.rgb * flashing);
}
