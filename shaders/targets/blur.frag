// One direction of a Gaussian blur. Along that, the result is smaller, and has one more pixel at each end.

uniform sampler2D picture;
// Its last two are the size of the part that counts. Past that, its edges go on.
uniform vec4 part;
uniform vec2 along;
uniform float shrinking;
// In the picture's pixels.
uniform float deviation;
// Unless it is negative, only what is brighter is kept.
uniform float threshold;
out vec4 fragment;

vec4 bright_part(vec4 color) {
    float brightest = max(max(color.r, color.g), color.b);
    float kept = max(brightest - threshold, 0.0) / (1.0 - threshold);
    return vec4(color.rgb * (kept / max(brightest, 1e-6)), kept);
}

void main() {
    float centre = (dot(gl_FragCoord.xy, along) - 1.0) * shrinking;
    vec2 start = gl_FragCoord.xy * along.yx;
    int reach = int(ceil(3.0 * deviation));
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int tap = -reach; tap <= reach; ++tap) {
        float at = floor(centre) + float(tap) + 0.5;
        float offset = (at - centre) / deviation;
        float weight = exp(-0.5 * offset * offset);
        vec4 color = texelFetch(picture, ivec2(clamp(start + along * at, vec2(0.5), part.zw - 0.5)), 0);
        sum += weight * (threshold < 0.0 ? color : bright_part(color));
        total += weight;
    }
    fragment = sum / total;
}
