// Turns a picture upright, and divides its colours by its alpha, as interface libraries want them.

uniform sampler2D picture;
// The corner and the size of the part to take.
uniform vec4 part;
out vec4 fragment;

vec4 pixel_at(vec2 from_top_left) {
    vec2 at = clamp(from_top_left, vec2(0.5), part.zw - 0.5);
    vec4 color = texelFetch(picture, ivec2(part.xy + vec2(at.x, part.w - at.y)), 0);
    // What was added to nothing has colour and no alpha.
    return vec4(color.rgb, max(max(color.r, color.g), max(color.b, color.a)));
}

void main() {
    vec4 own = pixel_at(gl_FragCoord.xy);
    // A clear pixel takes its neighbours' colour, or a linear filter would give edges a dark fringe.
    vec4 sum = own;
    for (int neighbour = 0; neighbour < 9 && own.a == 0.0; ++neighbour) {
        sum += pixel_at(gl_FragCoord.xy + vec2(neighbour % 3 - 1, neighbour / 3 - 1));
    }
    fragment = vec4(sum.rgb / max(sum.a, 1e-6), own.a);
}
