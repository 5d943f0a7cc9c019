// Reads what an array's draw has streamed: the `Instance`s of src/render/array/kernels.hpp, and then its columns.

#include "lib/stream.glsl"

uniform int first_instance_texel;

#ifdef DEPTH_ORDER
int instance_row(int quad) { return quad; }
#else
// Negative if the instances are in the order of drawing already.
uniform int first_sort_index_texel;

int instance_row(int quad) { return first_sort_index_texel < 0 ? quad : int(column_uint(first_sort_index_texel, quad)); }
#endif

// Negative if nothing depends on the layers.
uniform int first_layer_texel;

float layer_of(int row) {
#ifdef HAS_LIGHTING
    return first_layer_texel < 0 ? lit_layers.x : uintBitsToFloat(column_uint(first_layer_texel, row));
#else
    return uintBitsToFloat(column_uint(first_layer_texel, row));
#endif
}

#ifdef HAS_NODES
uniform int first_link_texel;

uint link_of(int row) { return first_link_texel < 0 ? 0u : column_uint(first_link_texel, row); }
#endif

Sprite instance_at(int row) {
    uvec4 placement = column_texel(first_instance_texel + 2 * row);
    uvec4 appearance = column_texel(first_instance_texel + 2 * row + 1);
    Sprite sprite;
    sprite.position = uintBitsToFloat(placement.xy);
    sprite.scale = uintBitsToFloat(placement.zw);
    sprite.rotation = uintBitsToFloat(appearance.x);
    sprite.tint = unpack_color(appearance.y);
    sprite.flash = unpack_color(appearance.z);
    sprite.frame = int(appearance.w & ((1u << INSTANCE_BLEND_SHIFT) - 1u));
    sprite.blend = int(appearance.w >> INSTANCE_BLEND_SHIFT);
    sprite.layer = layer_of(row);
    sprite.sorting_y = sprite.position.y;
    return sprite;
}
