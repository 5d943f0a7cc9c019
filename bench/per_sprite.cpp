#include "own.hpp"

#include "gl/device.hpp"

#include <flipbook/window.hpp>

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

class PerSprite final : public Contender {
public:
    explicit PerSprite(Workload& workload) : workload_(workload), target_({.size = screen}), gl_(target_.loader()) {
        const GLuint program = gl_.CreateProgram();
        for (const bool vertex : {true, false}) {
            const GLuint shader = gl_.CreateShader(vertex ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
            gl_.ShaderSource(shader, 1, vertex ? &vertex_source : &fragment_source, nullptr);
            gl_.CompileShader(shader);
            gl_.AttachShader(program, shader);
        }
        gl_.LinkProgram(program);
        gl_.UseProgram(program);
        points_ = gl_.GetUniformLocation(program, "points");
        tint_ = gl_.GetUniformLocation(program, "tint");
        GLuint name = 0;
        gl_.GenVertexArrays(1, &name);
        gl_.BindVertexArray(name);
        gl_.GenTextures(1, &name);
        gl_.BindTexture(GL_TEXTURE_2D, name);
        gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        const Image& atlas = workload.atlas;
        gl_.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, atlas.size.width, atlas.size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                       atlas.pixels.data());
        gl_.Enable(GL_BLEND);
        gl_.BlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    }

    void draw(int tick) override {
        target_.clear(backdrop);
        workload_.for_each_sprite(tick, [&](const Actor& actor, const Cell& cell) {
            const std::array points{corners_of(actor, cell), texels_of(cell)};
            gl_.Uniform2fv(points_, 8, &points[0][0].x);
            const auto unit = [](std::uint8_t channel) { return static_cast<float>(channel) / 255; };
            gl_.Uniform4f(tint_, unit(actor.tint.r), unit(actor.tint.g), unit(actor.tint.b), unit(actor.tint.a));
            gl_.DrawArrays(GL_TRIANGLE_FAN, 0, 4);
        });
        gl_.Finish();
    }

    Image picture() override { return target_.read(); }
    std::string device() override { return reinterpret_cast<const char*>(gl_.GetString(GL_RENDERER)); }

private:
    Workload& workload_;
    Headless target_;
    detail::Device gl_;
    GLint points_ = 0;
    GLint tint_ = 0;
};

} // namespace

std::unique_ptr<Contender> per_sprite_contender(Workload& workload) {
    return std::make_unique<PerSprite>(workload);
}

} // namespace flipbook::bench
