// Reads the optional columns. The including file defines column_texel. A column starts at a whole texel, and packs
// one, two or four rows into each.

uvec4 column_uvec4(int first_texel, int row) { return column_texel(first_texel + row); }

uvec2 column_uvec2(int first_texel, int row) {
    uvec4 two_rows = column_texel(first_texel + (row >> 1));
    return (row & 1) == 0 ? two_rows.xy : two_rows.zw;
}

uint column_uint(int first_texel, int row) {
    uvec2 two_rows = column_uvec2(first_texel, row >> 1);
    return (row & 1) == 0 ? two_rows.x : two_rows.y;
}

// Generated from src/render/columns.hpp: `NAME_of(int row)` for each column, such as `vec4 crop_of(int row)`.
// `NAME_bits` gives the same as integers. Each gives the default if the draw has no such column.
#include "column_accessors"
