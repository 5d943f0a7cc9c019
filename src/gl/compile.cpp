#include "gl/object.hpp"

#include "base/message.hpp"
#include "gl/compute.hpp"

#include <algorithm>
#include <charconv>

namespace flipbook::detail {
namespace {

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

[[noreturn]] void refuse(const std::string& log, std::string_view custom_source) {
    throw Error(ErrorCode::shader, "the shader does not compile" + quoted_line(log, custom_source) + "\n" + log);
}

std::string log_of(PFNGLGETSHADERINFOLOGPROC get_log, GLuint object) {
    std::array<GLchar, 4096> log{};
    get_log(object, static_cast<GLsizei>(log.size()), nullptr, log.data());
    return log.data();
}

void attach(const Device& gl, GLuint program, GLenum stage, const std::string& source, std::string_view custom_source) {
    if (gl.is_lost()) {
        return;
    }
    const GLuint shader = gl.CreateShader(stage);
    const char* text = source.c_str();
    gl.ShaderSource(shader, 1, &text, nullptr);
    gl.CompileShader(shader);
    gl.AttachShader(program, shader);
    GLint compiled = GL_FALSE;
    gl.GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    const std::string log = compiled == GL_FALSE ? log_of(gl.GetShaderInfoLog, shader) : "";
    // It lives on until the program goes, but Emscripten forgets its name at once.
    gl.DeleteShader(shader);
    if (compiled == GL_FALSE && !gl.is_lost()) {
        refuse(log, custom_source);
    }
}

void link_stages(const Device& gl, GLuint program, std::string_view custom_source) {
    if (gl.is_lost()) {
        return;
    }
    gl.LinkProgram(program);
    GLint linked = GL_FALSE;
    gl.GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE && !gl.is_lost()) {
        refuse(log_of(gl.GetProgramInfoLog, program), custom_source);
    }
}

} // namespace

Object link_program(const Device& gl, const std::string& vertex, const std::string& fragment,
                    std::string_view custom_source) {
    Object program(gl, Object::program);
    attach(gl, program, GL_VERTEX_SHADER, vertex, {});
    attach(gl, program, GL_FRAGMENT_SHADER, fragment, custom_source);
    link_stages(gl, program, custom_source);
    return program;
}

Object link_compute_program(const Device& gl, const std::string& source) {
    Object program(gl, Object::program);
    attach(gl, program, gl43::compute_shader, source, {});
    link_stages(gl, program, {});
    return program;
}

} // namespace flipbook::detail
