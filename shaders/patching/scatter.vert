// Covers the texels of one changed row of a crowd's array, so that scatter.frag can write it.

#include "lib/texels.glsl"
#include "lib/stream.glsl"

// In the stream: the numbers of the rows, which are counted from `first_target_texel`.
uniform int first_number_texel;
uniform int last_change;
uniform int changes_an_instance;
uniform int first_target_texel;
uniform int texels_a_row;
uniform vec2 target_size;

// The row's place in the target, and its place among the changes.
flat out ivec3 change;

void main() {
    int number = min(gl_InstanceID * changes_an_instance + gl_VertexID / 6, last_change);
    change = ivec3(place_of(first_target_texel + int(column_uint(first_number_texel, number)) * texels_a_row), number);
    int corner = gl_VertexID % 3;
    vec2 point = vec2(change.xy) + 1.75 * vec2(corner == 1 ? texels_a_row : 0, corner == 2);
    point = point / target_size * 2.0 - 1.0;
    // A host may have turned clip space upside down. So each row has a triangle for either way, and one of them misses.
    gl_Position = vec4(point.x, gl_VertexID % 6 < 3 ? point.y : -point.y, 0.5, 1.0);
}
