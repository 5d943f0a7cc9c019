// Reads a crowd's sprites: the structs of src/render/crowd/records.hpp.

uniform usampler2D crowd_sprites;
uniform usampler2D crowd_styles;
uniform usampler2D crowd_positions;
uniform usampler2D crowd_columns;
uvec4 column_texel(int index) { return texel_in(crowd_columns, index); }

#include "lib/columns.glsl"
#include "lib/pose.glsl"

// The indices to draw, back to front.
uniform usampler2D draw_list;
uniform bool has_draw_list;
// When all of a world moves and little of it is seen, only the positions of the list are sent, in its order.
uniform bool positions_follow_list;

int resident_index(int quad) { return has_draw_list ? int(texel_in(draw_list, quad).x) : quad; }

vec2 resident_position(int index, int quad) {
    return uintBitsToFloat(texel_in(crowd_positions, positions_follow_list ? quad : index).xy);
}

bool is_drawable(int index) { return (texel_in(crowd_styles, index).y & uint(STYLE_DRAWABLE << 16)) != 0u; }

Sprite resident_at(int index, vec2 position) {
    uvec4 playback, appearance;
    texel_pair_in(crowd_sprites, index, playback, appearance);
    uvec2 style = texel_in(crowd_styles, index).xy;
    int flags = int(style.y >> 16);
    Sprite sprite;
    sprite.position = position;
    sprite.scale = uintBitsToFloat(appearance.xy);
    sprite.rotation = uintBitsToFloat(appearance.z);
    sprite.tint = unpack_color(appearance.w);
    sprite.flash = unpack_color(style.x);
    sprite.frame = frame_now(playback, (flags & STYLE_PAUSED) != 0);
    sprite.blend = flags >> STYLE_BLEND_SHIFT & 3;
    sprite.layer = float(int(style.y << 16) >> 16);
    return sprite;
}
