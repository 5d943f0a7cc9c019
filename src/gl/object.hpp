#pragma once

#include "gl/device.hpp"

#include <utility>

namespace flipbook::detail {

/// Owns one GL object.
class Object {
public:
    enum Kind { buffer, texture, vertex_array, framebuffer, renderbuffer, program };

    Object(const Device& gl, Kind kind);
    Object(Object&& other) noexcept
        : gl_(other.gl_), generation_(other.generation_), kind_(other.kind_), name_(std::exchange(other.name_, 0)) {}
    Object& operator=(Object&& other) noexcept {
        std::swap(gl_, other.gl_);
        std::swap(generation_, other.generation_);
        std::swap(kind_, other.kind_);
        std::swap(name_, other.name_);
        return *this;
    }
    ~Object();

    operator GLuint() const { return name_; }

private:
    const Device* gl_;
    int generation_;
    Kind kind_;
    GLuint name_ = 0;
};

} // namespace flipbook::detail
