// Turns, snaps and places one corner of a sprite, and hands sprite.frag what it needs.
// view.hpp explains the view's uniforms.

uniform usampler2D frame_table;
uniform mat4 to_clip;
uniform vec4 view_axes;
// The fraction, then the whole part.
uniform vec4 view_shift;
// The origin, then the viewport's size.
uniform vec4 view_origin;
// Flat; upright; snaps whole scales; multisampled.
uniform bvec4 view_flags;
// How far past the ink the filter reaches, in texels.
uniform float filter_reach;
uniform vec2 texel_size;

// None is `flat`: browsers on Direct3D and Metal must emulate that, at a cost for each triangle.
out vec4 multiply_color;
out vec3 add_color;
out vec3 uv;
#if CLAMPED
out vec4 quad;
out vec4 ink;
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

// What a step in the world looks like at `at`, in pixels.
vec2 on_screen(vec2 at, vec2 world_step) {
    if (view_flags.x) {
        return mat2(view_axes) * world_step;
    }
    vec4 point = to_clip * vec4(at, 0.0, 1.0);
    vec4 slope = to_clip * vec4(world_step, 0.0, 0.0);
    return (slope.xy - point.xy * slope.w / point.w) / point.w * view_origin.zw * 0.5;
}

// The filter averages up to two texels across; past that it takes a smaller mipmap. The level comes from the
// exponent, and the 1.001 keeps a sprite that turns at scale 1/4 from flickering between two levels.
int mip_level(vec2 across, vec2 down, int levels) {
    float squared_size = min(dot(across, across), dot(down, down)) * 1.001;
    return clamp((126 - (floatBitsToInt(squared_size) >> 23 & 0xFF)) >> 1, 0, levels - 1);
}

// `limit` is the most of the frame to draw, in texels: left, top, right, bottom.
void place_corner(Instance sprite, bvec2 far, vec4 limit) {
    FrameEntry full = frame_entry(sprite.frame);
    vec2 at = sprite.position - view_origin.xy;
    vec2 turn = direction_of(sprite.rotation);
    vec2 across = turn * sprite.scale.x;
    vec2 down = vec2(-turn.y, turn.x) * sprite.scale.y;

    FrameEntry frame = full;
    vec2 level_to_full = vec2(1.0);
    float margin = filter_reach;
#if CLAMPED
    vec2 seen_across = on_screen(at, across);
    vec2 seen_down = on_screen(at, down);
#if FILTER >= 2 && !CUSTOM_SHADER
    int level = mip_level(seen_across, seen_down, full.mip_levels);
    frame = frame_entry(sprite.frame + level * full.level_stride);
    level_to_full = level == 0 ? vec2(1.0) : full.frame_size / frame.frame_size;
#endif
    if (view_flags.w) {
        // A trimmed edge must stay a pixel clear of the ink, or multisampling would soften it.
        float area = abs(seen_across.x * seen_down.y - seen_across.y * seen_down.x);
        float texels_a_pixel = max(length(seen_across), length(seen_down)) / max(area, 1e-12);
        margin += view_flags.x ? 0.75 * texels_a_pixel : 65536.0;
    }
#endif
    vec4 box = vec4(max(frame.ink.xy - margin, limit.xy), min(frame.ink.zw + margin, min(frame.frame_size, limit.zw)));
    bool empty = frame.ink.x == frame.ink.z || any(greaterThanEqual(box.xy, box.zw));
    vec2 texel = empty ? vec2(0.0) : mix(box.xy, box.zw, far);
    vec2 corner = mix(texel * level_to_full, full.frame_size, equal(texel, frame.frame_size));

    vec2 point;
    if (view_flags.y && sprite.rotation == 0.0) {
        vec2 zoom = view_axes.xw;
        vec2 pixels_a_texel = sprite.scale * zoom;
        vec2 start = (at - full.pivot * sprite.scale) * zoom + view_shift.xy;
        // Summed in world units, so that sprites which abut there share their edge here.
        point = (at + (corner - full.pivot) * sprite.scale) * zoom + view_shift.xy;
        bvec2 snaps = view_flags.z ? equal(pixels_a_texel, floor(pixels_a_texel)) : bvec2(false);
        start = mix(start, pixel_from(start), snaps);
        point = mix(point, start + corner * pixels_a_texel, snaps);
        if (!view_flags.w) {
            // An edge on whole pixels covers the same centres, and no rasteriser's rounding can shift the texels.
            point = clamp(pixel_from(point), -view_shift.zw, view_origin.zw - view_shift.zw);
            texel = (point - start) / (pixels_a_texel * level_to_full);
        } else if (FILTER == 0) {
            // A centre exactly between two texels takes the one that snapping would give it.
            texel += 1.0 / (1024.0 * pixels_a_texel);
        }
    } else {
        vec2 offset = corner - full.pivot;
        point = mat2(view_axes) * (at + (across * offset.x + down * offset.y)) + view_shift.xy;
    }
    gl_Position = to_clip * vec4(point + view_shift.zw, 0.0, 1.0);

    vec2 atlas_offset = frame.atlas_corner - frame.ink.xy;
#if CLAMPED
    uv = vec3(texel, frame.page);
    quad = vec4(frame.frame_size, atlas_offset);
    ink = frame.ink;
#else
    uv = vec3((texel + atlas_offset) * texel_size, frame.page);
#endif
    // With premultiplied blending, colour without alpha is added: no second blend state is needed.
    float flashing = in_8_bits(vec3(sprite.tint.a * sprite.flash.a)).x;
    multiply_color = vec4(in_8_bits(sprite.tint.rgb * (sprite.tint.a - flashing)), sprite.additive ? 0.0 : sprite.tint.a);
    add_color = in_8_bits(sprite.flash.rgb * flashing);
}
