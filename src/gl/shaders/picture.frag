uniform sampler2D flipbook_textures[3];
in vec2 uv;
out vec4 fragment;

void main() { fragment = flipbook_for_target(textureLod(flipbook_textures[0], uv, 0.0)); }
