// One upright rectangle, to show a render target in.

uniform mat4 to_clip;
// Its x, y, width and height in the viewport's pixels.
uniform uvec4 constants;
out vec2 uv;

void main() {
    vec2 corner = vec2(is_far_corner());
    vec4 box = vec4(ivec4(constants));
    gl_Position = to_clip * vec4(box.xy + box.zw * corner, 0.0, 1.0);
    uv = vec2(corner.x, 1.0 - corner.y);
}
