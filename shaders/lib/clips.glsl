// How much of a pixel the clips and masks of a sprite's groups let through. They are `ClipRecord`s.

#ifdef HAS_COVER
// A view that snaps has no half pixels, at a clip's edge either.
uniform bool flipbook_has_hard_clips;

float flipbook_mask_alpha(int record, uint flags, vec2 in_frame) {
    vec4 size_and_origin = flipbook_node(record);
    vec4 trim = flipbook_node(record + 1);
    vec2 at = in_frame * size_and_origin.xy;
    at = (flags & CLIP_IS_SHARP) != 0u ? floor(at + 1.0 / 512.0) + 0.5 : at;
    return flipbook_page_at((clamp(at, trim.xy - 0.5, trim.zw + 0.5) + size_and_origin.zw) * texel_size, float(flags >> CLIP_PAGE_SHIFT)).a;
}

// `steps` are what one pixel across and one down add to the point.
float flipbook_clip_cover(int clip, vec2 point, mat2 steps) {
    float cover = 1.0;
    for (int depth = 0; depth < DEEPEST_CLIPS && clip != 0; ++depth) {
        vec4 axes = flipbook_node(clip);
        uvec4 rest = flipbook_node_bits(clip + 1);
        mat2 to_unit = mat2(axes.xy, axes.zw);
        vec2 at = to_unit * point + uintBitsToFloat(rest.xy);
        mat2 unit_steps = to_unit * steps;
        vec2 pixel = max(sqrt(unit_steps[0] * unit_steps[0] + unit_steps[1] * unit_steps[1]), 1e-20);
        vec4 past_edges = vec4(at / pixel, (at - 1.0) / pixel);
        // A centre that is on a hard edge goes to the pixel after it, as it does at a sprite's edge.
        past_edges = flipbook_has_hard_clips ? step(-1.0 / 256.0, past_edges) : clamp(past_edges + 0.5, 0.0, 1.0);
        cover *= (past_edges.x - past_edges.z) * (past_edges.y - past_edges.w);
        if ((rest.w & CLIP_IS_MASK) != 0u) {
            cover *= flipbook_mask_alpha(clip + 2, rest.w, at);
        }
        clip = int(rest.z);
    }
    return cover;
}
#endif
