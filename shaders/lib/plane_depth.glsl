// A rasteriser rounds the depth of each quad in its own way, so two sprites in one tilted plane would fight. This works
// it out from the plane and the pixel alone, which gives both the same bits.

#ifdef PLANE_DEPTH
// The depth as a sum over the pixel's x and y, from -1 to 1, and 1. It is all 0 where the rasteriser's is exact.
flat in vec3 flipbook_depth_plane;
in vec3 flipbook_clip_position;
uniform vec2 viewport_size;

void flipbook_write_depth() {
    vec2 half_size = 0.5 * viewport_size;
    vec2 pixel = floor(flipbook_clip_position.xy / flipbook_clip_position.z * half_size + half_size) + 0.5;
    float depth = dot(flipbook_depth_plane, vec3(pixel / half_size - 1.0, 1.0));
    // The host may clip depth to 0 and 1, and not to -1 and 1. The rasteriser's own value tells which.
    vec2 choices = gl_DepthRange.near + gl_DepthRange.diff * vec2(0.5 * depth + 0.5, depth);
    vec2 errors = abs(choices - gl_FragCoord.z);
    bool is_sound = flipbook_depth_plane != vec3(0.0) && min(errors.x, errors.y) < 1.0 / 256.0;
    gl_FragDepth = is_sound ? (errors.y < 0.5 * errors.x ? choices.y : choices.x) : gl_FragCoord.z;
}
#else
void flipbook_write_depth() {}
#endif
