// Picks one position out of a copy of a host's buffer, which has a word in each texel.

#include "lib/texels.glsl"

uniform usampler2D pass_source;
uniform int first_row;
uniform int row_count;
uniform int words_a_row;

layout(location = 0) out uvec4 value;

void main() {
    int row = index_at(ivec2(gl_FragCoord.xy)) - first_row;
    if (row < 0 || row >= row_count) {
        discard;
    }
    value = uvec4(texel_in(pass_source, row * words_a_row).x, texel_in(pass_source, row * words_a_row + 1).x, 0u, 0u);
}
