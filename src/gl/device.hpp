#pragma once

#include "gl/quirks.hpp"

#include <flipbook/renderer.hpp>

#include <glad/gl.h>

namespace flipbook::detail {

/// GL takes an offset into a bound buffer as a pointer.
inline const void* at_offset(std::uintptr_t offset) {
    return reinterpret_cast<const void*>(offset); // NOLINT(performance-no-int-to-ptr)
}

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
    /// A lost context answers no query. Asking may wait for the driver, so keep it out of an ordinary draw.
    [[nodiscard]] bool is_lost() const { return integer(GL_MAX_TEXTURE_SIZE) == 0; }
    [[nodiscard]] bool has(Quirk quirk) const { return has_quirk(names, quirk); }
    /// OpenGL ES has no BGRA textures.
    [[nodiscard]] bool prefers_bgra() const { return !es && has(Quirk::prefers_bgra); }

    /// Without one, GL calls do nothing and say nothing.
    void require_context() const;

    bool es = false;
    /// Whether it has the fixed-function state of old OpenGL.
    bool compatibility = false;
    /// Whether a fragment shader can give the blend factor as a second output.
    bool dual_source = false;
    int most_draw_buffers = 1;
    /// Major × 10 + minor.
    int version = 0;
    /// Counts restorations. The names of an earlier context may be the host's in this one.
    int generation = 0;
    /// The context owns the text.
    DriverNames names{};
    /// glBufferStorage, from OpenGL 4.4 or its extension; null elsewhere.
    void(GLAD_API_PTR* buffer_storage)(GLenum target, GLsizeiptr size, const void* data, GLbitfield flags) = nullptr;
};

} // namespace flipbook::detail
