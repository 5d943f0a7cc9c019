// One pixel of a render target that is being shown.

#include "lib/color_precision.glsl"
#include "lib/srgb.glsl"

uniform sampler2D flipbook_textures[HOST_TEXTURES];
in vec2 uv;
out vec4 fragment;

void main() { fragment = flipbook_for_target(textureLod(flipbook_textures[0], uv, 0.0)); }
