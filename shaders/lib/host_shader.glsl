// What docs/embedding.md promises to a host's own shader.

#ifdef HOST_SHADER
uniform vec4 parameters[HOST_PARAMETERS / 4];
uniform sampler2D flipbook_textures[HOST_TEXTURES];
uniform float flipbook_margin;
in float flipbook_transposed;
in vec2 flipbook_full_size;
#ifdef HAS_SHADER_DATA
in vec4 flipbook_data;
#else
vec4 flipbook_data = vec4(0.0);
#endif

// The host sees a frame upright, however the atlas holds it.
vec2 flipbook_transpose(vec2 pair) { return flipbook_transposed > 0.5 ? pair.yx : pair; }

vec2 frame_size() { return floor(flipbook_full_size + 0.5); }

// The host counts in the texels of level 0, whichever mipmap is read.
vec2 flipbook_level_to_full() { return frame_size() / flipbook_transpose(floor(flipbook_frame.xy + 0.5)); }

vec4 sprite_color(vec2 texel) {
    bool inside = all(greaterThanEqual(texel, vec2(0.0))) && all(lessThan(texel, frame_size()));
    return inside ? flipbook_filter(flipbook_transpose(texel / flipbook_level_to_full())) : vec4(0.0);
}

vec4 shade(vec2 texel);

vec4 flipbook_run_host_shader(vec2 at) {
    vec2 texel = flipbook_transpose(at) * flipbook_level_to_full();
    return shade(clamp(texel, vec2(-flipbook_margin), frame_size() + flipbook_margin - 1.0 / 256.0));
}
#endif
