// Copies one texel of a changed row out of the stream.

#include "lib/texels.glsl"
#include "lib/stream.glsl"

uniform int first_value_texel;
uniform int texels_a_row;
uniform int bytes_a_texel;

flat in ivec3 change;
layout(location = 0) out uvec4 value;

void main() {
    ivec2 within = ivec2(gl_FragCoord.xy) - change.xy;
    if (within.y != 0 || within.x < 0 || within.x >= texels_a_row) {
        discard;
    }
    int texel = change.z * texels_a_row + within.x;
    value = bytes_a_texel == 4   ? uvec4(column_uint(first_value_texel, texel))
            : bytes_a_texel == 8 ? column_uvec2(first_value_texel, texel).xyxy
                                 : column_uvec4(first_value_texel, texel);
}
