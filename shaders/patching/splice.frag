// Makes one entry of a new draw list from the old list and the `SplicePiece`s of src/render/crowd/splice.hpp.

#include "lib/texels.glsl"
#include "lib/stream.glsl"

uniform usampler2D pass_source;
uniform int first_piece_texel;
uniform int piece_count;
uniform int entry_count;

layout(location = 0) out uvec4 value;

void main() {
    uint entry = uint(min(index_at(ivec2(gl_FragCoord.xy)), entry_count - 1));
    int found = 0;
    for (int count = piece_count; count > 1; count -= count >> 1) {
        int middle = found + (count >> 1);
        found = column_uvec2(first_piece_texel, middle).x <= entry ? middle : found;
    }
    uvec2 piece = column_uvec2(first_piece_texel, found);
    value = piece.y >= PIECE_ARRIVES ? uvec4(piece.y - PIECE_ARRIVES)
                                     : texel_in(pass_source, int(piece.y + entry - piece.x));
}
