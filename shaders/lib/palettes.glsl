// Finds a sprite's palette in the table of src/render/palette_table.hpp.

#ifdef HAS_PALETTE
uniform usampler2D flipbook_palettes;
uniform int palette_rows;

// An id is the row and the serial of a header, which holds a count and that serial. A stale id may lead to a swap,
// but the first half of one is far greater than any count.
int swap_count(uvec2 id) {
    bool is_in_table = id.y != 0u && id.x < uint(palette_rows);
    uvec2 header = is_in_table ? texel_in(flipbook_palettes, int(id.x)).xy : uvec2(0u);
    return header.y == id.y && header.x < 0x1000000u ? int(header.x) : 0;
}
#else
int swap_count(uvec2 id) { return 0; }
#endif
