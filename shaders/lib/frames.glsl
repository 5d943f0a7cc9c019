// The frame table, whose rows are the `FrameEntry`s of src/render/atlas/uploaded_sheet.hpp.
// This is where a sprite's frameX/frameY becomes a UV rectangle.

uniform usampler2D frame_table;
// One texel of the atlas, in UV units.
uniform vec2 texel_size;

// Lengths are in the texels of the frame's mipmap level, from its top left. The pivot is in those of level 0.
struct Frame {
    vec2 pivot;
    vec2 size;
    // The bounds of what is not transparent, which is all that the atlas holds: left, top, right, bottom.
    vec4 trim;
    bool is_empty;
    // Where the frame's top left would be in the atlas.
    vec2 atlas_origin;
    float page;
    // The atlas holds it with x and y swapped.
    bool is_transposed;
    int mip_levels;
    // Its sheet's filter plus 1, or 0.
    int own_filter;
    int level_stride;
};

Frame frame_at(int row) {
    uvec4 front, back;
    texel_pair_in(frame_table, row, front, back);
    vec2 trim_corner = unpack_pair(front.z);
    Frame frame;
    frame.pivot = uintBitsToFloat(front.xy);
    frame.size = unpack_pair(back.x);
    frame.trim = vec4(trim_corner, trim_corner + unpack_pair(front.w));
    frame.is_empty = front.w == 0u;
    frame.atlas_origin = unpack_pair(back.y) - trim_corner;
    frame.page = float(back.z & 0xFFFFu);
    frame.is_transposed = back.z >= 1u << 31;
    frame.mip_levels = int(back.z >> 16 & 0xFFu);
    frame.own_filter = int(back.z >> 24 & 0x7Fu);
    frame.level_stride = int(back.w);
    return frame;
}

vec2 atlas_uv(Frame frame, vec2 texel) {
    vec2 in_atlas = texel + frame.atlas_origin;
    return (frame.is_transposed ? in_atlas.yx : in_atlas) * texel_size;
}
