#pragma once

#include "gl/object.hpp"

#include <array>
#include <optional>

namespace flipbook::detail {

/// A framebuffer of ours, with an 8-bit texture that starts transparent.
class Offscreen {
public:
    /// Throws if the driver refuses it.
    Offscreen(const Device& gl, Size size, bool depth_buffer, GLenum format = GL_RGBA8);

    [[nodiscard]] GLuint framebuffer() const { return framebuffer_; }
    [[nodiscard]] GLuint texture() const { return texture_; }

private:
    Object texture_;
    std::optional<Object> depth_;
    Object framebuffer_;
};

/// While it lives, draws go to the whole of another framebuffer.
class FramebufferGuard {
public:
    FramebufferGuard(const Device& gl, GLuint framebuffer, Size size);
    FramebufferGuard(const FramebufferGuard&) = delete;
    FramebufferGuard& operator=(const FramebufferGuard&) = delete;
    ~FramebufferGuard();

private:
    const Device& gl_;
    GLuint drawn_;
    GLuint read_;
    std::array<GLint, 4> viewport_{};
    bool scissored_;
};

} // namespace flipbook::detail
