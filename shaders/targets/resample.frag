// Copies a picture at another size or place.

uniform sampler2D picture;
uniform mat2 pixel_to_uv;
uniform vec2 first_uv;
// The least and the greatest, so that its edges fill a tile's padding.
uniform vec4 uv_limits;
uniform float level;
uniform float gain;
out vec4 fragment;

void main() {
    fragment = textureLod(picture, clamp(pixel_to_uv * gl_FragCoord.xy + first_uv, uv_limits.xy, uv_limits.zw), level) * gain;
}
