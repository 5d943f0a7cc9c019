#pragma once

#include <flipbook/renderer.hpp>

#include <glad/gl.h>

#include <string_view>
#include <utility>

namespace flipbook::detail {

/// The current context's functions, and what kind of context it is.
struct Device : GladGLContext {
    /// Throws unless OpenGL 3.3 or OpenGL ES 3.0 is current.
    explicit Device(const Loader& loader);

    [[nodiscard]] GLint integer(GLenum name) const {
        GLint value = 0;
        GetIntegerv(name, &value);
        return value;
    }
    [[nodiscard]] GLuint binding(GLenum name) const { return static_cast<GLuint>(integer(name)); }
    [[nodiscard]] bool is_on(GLenum capability) const { return IsEnabled(capability) != GL_FALSE; }

    bool es = false;
    /// Major × 10 + minor.
    int version = 0;
    bool software = false;
    bool llvmpipe = false;
};

/// Owns one GL object.
class Object {
public:
    enum Kind { buffer, texture, sampler, vertex_array, query, program };

    Object(const Device& gl, Kind kind);
    Object(Object&& other) noexcept : gl_(other.gl_), kind_(other.kind_), name_(std::exchange(other.name_, 0)) {}
    Object& operator=(Object&& other) noexcept {
        std::swap(gl_, other.gl_);
        std::swap(kind_, other.kind_);
        std::swap(name_, other.name_);
        return *this;
    }
    ~Object();

    operator GLuint() const { return name_; }

private:
    const Device* gl_;
    Kind kind_;
    GLuint name_ = 0;
};

} // namespace flipbook::detail
