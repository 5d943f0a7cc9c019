#pragma once

#include "base/memory.hpp"
#include "gl/device.hpp"

#include <optional>

namespace flipbook::detail {

/// Both are stored by columns.
struct Matrix2 {
    std::array<Vec2, 2> columns;
};
struct Matrix4 {
    std::array<float, 16> values;
};

/// One uniform of a program. It remembers its value, since a host's small draws mostly share theirs.
template <class Value> class Uniform {
public:
    Uniform(const Device& gl, GLuint program, const char* name)
        : gl_(&gl), location_(gl.GetUniformLocation(program, name)) {}

    [[nodiscard]] bool is_used() const { return location_ >= 0; }

    /// The program must be in use. It does nothing if the program lacks the uniform.
    void set(const Value& value) {
        if (is_used() && !(value_ && same_bits(*value_, value))) {
            value_ = value;
            send(value);
        }
    }

private:
    void send(int value) const { gl_->Uniform1i(location_, value); }
    void send(float value) const { gl_->Uniform1f(location_, value); }
    void send(Vec2 value) const { gl_->Uniform2f(location_, value.x, value.y); }
    void send(const std::array<float, 3>& value) const { gl_->Uniform3fv(location_, 1, value.data()); }
    void send(const std::array<std::uint32_t, 3>& value) const { gl_->Uniform3uiv(location_, 1, value.data()); }
    void send(const Matrix2& value) const { gl_->UniformMatrix2fv(location_, 1, GL_FALSE, &value.columns[0].x); }
    void send(const Matrix4& value) const { gl_->UniformMatrix4fv(location_, 1, GL_FALSE, value.values.data()); }
    /// As a uvec2, with the low half first.
    void send(std::uint64_t value) const {
        gl_->Uniform2ui(location_, static_cast<GLuint>(value), static_cast<GLuint>(value >> 32));
    }
    /// As an array of vec4.
    template <std::size_t count> void send(const std::array<float, count>& values) const {
        gl_->Uniform4fv(location_, count / 4, values.data());
    }

    const Device* gl_;
    GLint location_;
    std::optional<Value> value_;
};

} // namespace flipbook::detail
