#pragma once

#include "gl/device.hpp"

namespace flipbook::bench {

GLuint bare_program(const detail::Device& gl, const char* vertex, const char* fragment);

/// A draw call a quad, in bare OpenGL. Its objects go with the context.
class BareQuads {
public:
    /// Leaves it in use.
    BareQuads(const detail::Device& gl, const Image& atlas);

    void use() const;
    /// The four corners on the screen, and then their texels.
    void draw(const std::array<std::array<Vec2, 4>, 2>& points, Color tint) const;

private:
    const detail::Device& gl_;
    GLuint program_;
    GLuint vertex_array_ = 0;
    GLuint texture_ = 0;
    GLint points_ = 0;
    GLint tint_ = 0;
};

} // namespace flipbook::bench
