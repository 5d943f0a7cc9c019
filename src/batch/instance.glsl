// The structs of instance.hpp, and how to read them.

struct Instance {
    vec2 position;
    vec2 scale;
    float rotation;
    vec4 tint;
    vec4 flash;
    int frame;
    // 0 normal, 1 additive, 2 multiply, 3 screen.
    int blend;
};

struct FrameEntry {
    vec2 pivot;
    // Left, top, right, bottom.
    vec4 ink;
    vec2 frame_size;
    vec2 atlas_corner;
    float page;
    int mip_levels;
    bool transposed;
    int level_stride;
};

Instance instance_from(uvec4 front, uvec4 back) {
    return Instance(uintBitsToFloat(front.xy), uintBitsToFloat(front.zw), uintBitsToFloat(back.x), color_from(back.y),
                    color_from(back.z), int(back.w & 0x3FFFFFFFu), int(back.w >> 30));
}

FrameEntry frame_entry_from(uvec4 front, uvec4 back) {
    vec2 ink_corner = pair_from(front.z);
    return FrameEntry(uintBitsToFloat(front.xy), vec4(ink_corner, ink_corner + pair_from(front.w)), pair_from(back.x),
                      pair_from(back.y), float(back.z & 0xFFFFu), int(back.z >> 16 & 0xFFu), (back.z >> 24) != 0u,
                      int(back.w));
}
