// Finds the 32-byte record of this vertex's quad. RECORD_SOURCE is a `RecordSource`:
// 0 vertex attributes, 1 a buffer texture, 2 a 2D texture.

// The first word of the records; the quad that this call ends before; the first word of the side column, or -1; quads an instance.
uniform ivec4 stream;
// The first word of the third column, or -1.
uniform int third_column;
#if RICH
// The first word of the extras, or -1; the rows of the palette table; the quad that this call starts at.
uniform ivec4 rich;
#define FIRST_QUAD rich.z
#else
#define FIRST_QUAD 0
#endif

#if RECORD_SOURCE == 0
layout(location = 0) in uvec4 front_attribute;
layout(location = 1) in uvec4 back_attribute;
layout(location = 2) in uvec2 side_attribute;
#elif RECORD_SOURCE == 1
uniform usamplerBuffer stream_words;
uvec4 stream_word(int index) { return texelFetch(stream_words, index); }
#else
uniform usampler2D stream_words;
uvec4 stream_word(int index) { return word_in(stream_words, index); }
#endif

int quad_number() { return FIRST_QUAD + gl_InstanceID * stream.w + (gl_VertexID >> 2); }

// The last instance may have spare quads. They repeat the last record, with all four corners in one place.
int quad_row() { return min(quad_number(), stream.y - 1); }

bvec2 is_far_corner() {
    int corner = quad_number() < stream.y ? gl_VertexID : 0;
    return bvec2((corner & 1) != 0, (corner & 2) != 0);
}

#if RECORD_SOURCE == 0
uvec4 record_front(int row) { return front_attribute; }
uvec4 record_back(int row) { return back_attribute; }
uvec2 side_pair(int row) { return side_attribute; }
int sorted_row(int place) { return place; }
float third_value(int row) { return 0.0; }
#else
uvec4 record_front(int row) { return stream_word(stream.x + 2 * row); }
uvec4 record_back(int row) { return stream_word(stream.x + 2 * row + 1); }

// For a side column of eight bytes a record.
uvec2 side_pair(int row) {
    uvec4 two = stream_word(stream.z + (row >> 1));
    return (row & 1) == 0 ? two.xy : two.zw;
}

// For a column of four bytes a record.
uint column_value(int first_word, int row) {
    uvec4 four = stream_word(first_word + (row >> 2));
    uvec2 two = (row & 2) == 0 ? four.xy : four.zw;
    return (row & 1) == 0 ? two.x : two.y;
}

// For a side column that lists the rows in the order of drawing.
int sorted_row(int place) { return stream.z < 0 ? place : int(column_value(stream.z, place)); }

float third_value(int row) {
#if THIRD_AXIS || DEPTH == 2
    return third_column < 0 ? 0.0 : uintBitsToFloat(column_value(third_column, row));
#else
    return 0.0;
#endif
}
#endif
