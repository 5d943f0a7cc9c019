#include "bare_quads.hpp"

namespace flipbook::bench {
namespace {

constexpr const char* vertex_source = R"(#version 330 core
uniform vec2 points[8];
uniform sampler2D atlas;
out vec2 uv;
void main() {
    gl_Position = vec4(points[gl_VertexID] / vec2(640, -360) + vec2(-1, 1), 0, 1);
    uv = points[4 + gl_VertexID] / vec2(textureSize(atlas, 0));
})";

constexpr const char* fragment_source = R"(#version 330 core
uniform sampler2D atlas;
uniform vec4 tint;
in vec2 uv;
out vec4 color;
void main() { color = texture(atlas, uv) * tint; })";

} // namespace

GLuint bare_program(const detail::Device& gl, const char* vertex, const char* fragment) {
    const GLuint program = gl.CreateProgram();
    for (const bool is_vertex : {true, false}) {
        const GLuint shader = gl.CreateShader(is_vertex ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
        gl.ShaderSource(shader, 1, is_vertex ? &vertex : &fragment, nullptr);
        gl.CompileShader(shader);
        gl.AttachShader(program, shader);
    }
    gl.LinkProgram(program);
    return program;
}

BareQuads::BareQuads(const detail::Device& gl, const Image& atlas)
    : gl_(gl), program_(bare_program(gl, vertex_source, fragment_source)) {
    points_ = gl.GetUniformLocation(program_, "points");
    tint_ = gl.GetUniformLocation(program_, "tint");
    gl.GenVertexArrays(1, &vertex_array_);
    gl.GenTextures(1, &texture_);
    use();
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, atlas.size.width, atlas.size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                  atlas.pixels.data());
}

void BareQuads::use() const {
    gl_.UseProgram(program_);
    gl_.BindVertexArray(vertex_array_);
    gl_.BindTexture(GL_TEXTURE_2D, texture_);
    gl_.Enable(GL_BLEND);
    gl_.BlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

void BareQuads::draw(const std::array<std::array<Vec2, 4>, 2>& points, Color tint) const {
    const auto unit = [](std::uint8_t channel) { return static_cast<float>(channel) / 255; };
    gl_.Uniform2fv(points_, 8, &points[0][0].x);
    gl_.Uniform4f(tint_, unit(tint.r), unit(tint.g), unit(tint.b), unit(tint.a));
    gl_.DrawArrays(GL_TRIANGLE_FAN, 0, 4);
}

} // namespace flipbook::bench
