#include "gl/programs.hpp"

#include "base/message.hpp"
#include "embedded_shaders.hpp"

#include <algorithm>

namespace flipbook::detail {
namespace {

std::string preamble(const Variant& variant, bool es) {
    std::string text =
        es ? "#version 300 es\nprecision highp float;\nprecision highp int;\nprecision highp sampler2D;\n"
           : "#version 330 core\n";
    const auto define = [&](const char* name, int value) { text += message("#define ", name, " ", value) + "\n"; };
    const auto flag = [&](const char* name, bool on) { define(name, on ? 1 : 0); };
    define("COLOURING", variant.colouring);
    define("FILTER", variant.filter);
    flag("HOOK", variant.hook != 0);
    flag("TRIMMINGS", variant.trimmings);
    flag("FREE", variant.free);
    flag("IN_VIEWPORT", variant.in_viewport);
    flag("CLAMPS", variant.clamps);
    flag("SRGB", variant.srgb);
    define("BLOCK", variant.block);
    return text + (variant.swapped_uv ? "#define UV_ORDER yx\n" : "#define UV_ORDER xy\n");
}

/// Drivers start an error with "0:LINE" or "0(LINE)". Returns that line of the source, for the message.
std::string quoted_line(std::string_view log, std::string_view source) {
    const std::size_t at = std::min(log.find("0:"), log.find("0("));
    int line = 0;
    if (at != std::string_view::npos) {
        std::from_chars(log.data() + at + 2, log.data() + log.size(), line);
    }
    for (int i = 1; i < line && !source.empty(); ++i) {
        source.remove_prefix(std::min(source.find('\n'), source.size() - 1) + 1);
    }
    return line < 1 || source.empty()
               ? ""
               : message(" at line ", line, ": ", source.substr(0, source.find_first_of("\r\n")));
}

[[noreturn]] void refuse(const std::string& log, std::string_view hook) {
    throw Error(ErrorCode::shader, "the shader does not compile" + quoted_line(log, hook) + "\n" + log);
}

std::string log_of(PFNGLGETSHADERINFOLOGPROC get_log, GLuint object) {
    std::array<GLchar, 4096> log{};
    get_log(object, static_cast<GLsizei>(log.size()), nullptr, log.data());
    return log.data();
}

void attach(const Device& gl, GLuint program, GLenum stage, const std::string& source, std::string_view hook) {
    const GLuint shader = gl.CreateShader(stage);
    const char* text = source.c_str();
    gl.ShaderSource(shader, 1, &text, nullptr);
    gl.CompileShader(shader);
    gl.AttachShader(program, shader);
    gl.DeleteShader(shader); // It lives on until the program goes.
    GLint compiled = GL_FALSE;
    gl.GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled == GL_FALSE) {
        refuse(log_of(gl.GetShaderInfoLog, shader), hook);
    }
}

} // namespace

Program Programs::build(const Variant& variant, std::string_view hook) const {
    Program program{Object(gl_, Object::program)};
    const std::string start = preamble(variant, gl_.es);
    std::string fragment = start + std::string(embedded_shaders(variant.clamps ? "clamped.frag" : "direct.frag"));
    if (variant.hook != 0) {
        fragment += "#line 1\n" + std::string(hook) + "\n";
    }
    attach(gl_, program.object, GL_VERTEX_SHADER, start + std::string(embedded_shaders("sprite.vert")), {});
    attach(gl_, program.object, GL_FRAGMENT_SHADER, fragment, hook);
    gl_.LinkProgram(program.object);
    GLint linked = GL_FALSE;
    gl_.GetProgramiv(program.object, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        refuse(log_of(gl_.GetProgramInfoLog, program.object), hook);
    }
    program.to_clip = gl_.GetUniformLocation(program.object, "to_clip");
    program.texel_size = gl_.GetUniformLocation(program.object, "texel_size");
    program.parameters = gl_.GetUniformLocation(program.object, "parameters");
    program.shapes = gl_.GetUniformLocation(program.object, "shapes");
    program.shape_range = gl_.GetUniformLocation(program.object, "shape_range");
    return program;
}

const Program& Programs::get(const Variant& variant) {
    auto found = programs_.find(variant);
    if (found == programs_.end()) {
        found = programs_.emplace(variant, build(variant, variant.hook != 0 ? hooks_.at(variant.hook) : "")).first;
    }
    return found->second;
}

void Programs::add_hook(std::uint32_t serial, std::string_view source) {
    const Variant usual{.hook = serial, .colouring = 2, .trimmings = true, .free = true, .clamps = true};
    programs_.emplace(usual, build(usual, source));
    hooks_.emplace(serial, source);
}

void Programs::remove_hook(std::uint32_t serial) {
    if (hooks_.erase(serial) != 0) {
        std::erase_if(programs_, [&](const auto& entry) { return entry.first.hook == serial; });
    }
}

} // namespace flipbook::detail
