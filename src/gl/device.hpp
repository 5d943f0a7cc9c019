#pragma once

#include "gl/quirks.hpp"
#include "gl/webgl.hpp"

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

    /// Ask through these, and not glGet, which may wait for a browser's GPU process.
    void read_integers(GLenum name, GLint* values) const {
        if (!webgl::recall(name, values)) {
            GetIntegerv(name, values);
        }
    }
    [[nodiscard]] GLint integer(GLenum name) const {
        GLint value = 0;
        read_integers(name, &value);
        return value;
    }
    [[nodiscard]] GLuint binding(GLenum name) const { return static_cast<GLuint>(integer(name)); }
    [[nodiscard]] bool is_on(GLenum capability) const { return IsEnabled(capability) != GL_FALSE; }
    [[nodiscard]] std::array<GLboolean, 4> color_mask() const {
        std::array<GLint, 4> mask{};
        read_integers(GL_COLOR_WRITEMASK, mask.data());
        return {mask[0] != 0, mask[1] != 0, mask[2] != 0, mask[3] != 0};
    }
    /// A lost context answers no query. Asking may wait for the driver, so keep it out of an ordinary draw.
    [[nodiscard]] bool is_lost() const { return integer(GL_MAX_TEXTURE_SIZE) == 0; }
    [[nodiscard]] bool has(Quirk quirk) const { return has_quirk(names, quirk); }
    [[nodiscard]] bool has_compute() const { return dispatch_compute != nullptr; }
    /// OpenGL ES has no BGRA textures.
    [[nodiscard]] bool prefers_bgra() const { return !es && has(Quirk::prefers_bgra); }

    /// These three leave the other draw buffers alone, if each can have its own.
    void set_blend_factors(GLenum source, GLenum behind, GLenum source_alpha, GLenum behind_alpha) const;
    void set_blend_equations(GLenum color, GLenum alpha) const;
    void set_color_mask(const std::array<GLboolean, 4>& mask) const;

    /// Leaves a mark in the current context, by which `is_current` knows it.
    void mark_context();
    void remove_mark() const;
    /// Whether the marked context is current, and was not reset. In any other, our names are somebody else's objects
    /// and our mappings may be freed memory. Unless it `restores`, it leaves no vertex array bound.
    [[nodiscard]] bool is_current(bool restores = true) const;
    /// Throws unless it `is_current`.
    void require_context(bool restores = true) const;

    bool es = false;
    bool in_browser = false;
    /// Whether it has the fixed-function state of old OpenGL.
    bool compatibility = false;
    /// Whether a fragment shader can give the blend factor as a second output.
    bool dual_source = false;
    /// Whether it has `Quirk::maps_system_memory`.
    bool maps_system_memory = false;
    int most_draw_buffers = 1;
    /// Major × 10 + minor.
    int version = 0;
    /// Counts restorations. The names of an earlier context may be the host's in this one.
    int generation = 0;
    /// The system's handle will not do, since a new context often gets that of one which was destroyed. So the mark is
    /// a vertex array, which not even shared contexts share, with a number of its own as an attribute's divisor.
    struct Mark {
        GLuint vertex_array = 0;
        GLint divisor = 0;
        /// There a query may wait, and a handle is not used again.
        std::uintptr_t browser_context = 0;
    } mark;
    /// The context owns the text.
    DriverNames names{};
    /// glBufferStorage, from OpenGL 4.4 or an extension; null elsewhere.
    void(GLAD_API_PTR* buffer_storage)(GLenum target, GLsizeiptr size, const void* data, GLbitfield flags) = nullptr;
    /// The indexed calls of OpenGL 4.0 and ES 3.2; null elsewhere.
    void(GLAD_API_PTR* blend_func_separate_i)(GLuint buffer, GLenum, GLenum, GLenum, GLenum) = nullptr;
    void(GLAD_API_PTR* blend_equation_i)(GLuint buffer, GLenum) = nullptr;
    void(GLAD_API_PTR* blend_equation_separate_i)(GLuint buffer, GLenum, GLenum) = nullptr;
    /// The calls of compute shaders, from OpenGL 4.3 and ES 3.1; null elsewhere.
    void(GLAD_API_PTR* dispatch_compute)(GLuint x, GLuint y, GLuint z) = nullptr;
    void(GLAD_API_PTR* memory_barrier)(GLbitfield barriers) = nullptr;
    void(GLAD_API_PTR* bind_image_texture)(GLuint unit, GLuint texture, GLint level, GLboolean layered, GLint layer,
                                           GLenum access, GLenum format) = nullptr;
    void(GLAD_API_PTR* draw_elements_indirect)(GLenum mode, GLenum type, const void* offset) = nullptr;
};

} // namespace flipbook::detail
