#pragma once

#include "gl/binding_guard.hpp"
#include "gl/object.hpp"

namespace flipbook::detail {

/// Names from OpenGL 4.3 and ES 3.1, which our loader does not cover.
namespace gl43 {
constexpr GLenum compute_shader = 0x91B9;
constexpr GLenum storage_buffer = 0x90D2, storage_buffer_binding = 0x90D3, storage_buffer_start = 0x90D4,
                 storage_buffer_size = 0x90D5, max_storage_block_size = 0x90DE;
constexpr GLenum indirect_buffer = 0x8F3F, indirect_buffer_binding = 0x8F43;
/// The queries of an image unit, in the order of glBindImageTexture's arguments.
constexpr std::array<GLenum, 6> image_binding{0x8F3A, 0x8F3B, 0x8F3C, 0x8F3D, 0x8F3E, 0x906E};
constexpr GLbitfield texture_fetch_barrier = 0x8, image_access_barrier = 0x20, command_barrier = 0x40,
                     pixel_buffer_barrier = 0x80, storage_barrier = 0x2000;
} // namespace gl43

/// These three are all that OpenGL ES 3.1 promises.
constexpr GLuint storage_bindings = 4;
constexpr std::size_t workgroup_size = 128;
constexpr std::size_t most_workgroups = 65'535;

/// Makes the bindings that only compute shaders and indirect draws use. At its end it puts back the host's, or if it
/// need not restore, unbinds ours.
class ComputeGuard {
public:
    ComputeGuard(const Device& gl, bool restores) : gl_(gl), restores_(restores) {}
    ComputeGuard(const ComputeGuard&) = delete;
    ComputeGuard& operator=(const ComputeGuard&) = delete;
    ~ComputeGuard();

    void storage(GLuint binding, GLuint buffer);
    /// On image unit 0, for writing texels of 16 bytes.
    void image(GLuint texture);
    void indirect_buffer(GLuint buffer);

private:
    struct SavedStorage {
        GLint buffer = 0;
        GLint64 start = 0;
        GLint64 size = 0;
    };

    const Device& gl_;
    bool restores_;
    std::optional<GLuint> general_storage_;
    std::array<std::optional<SavedStorage>, storage_bindings> storage_;
    std::optional<std::array<GLint, gl43::image_binding.size()>> image_;
    std::optional<GLuint> indirect_;
};

/// A buffer for compute shaders. Throws `over_limit` if the driver refuses it, or a shader could not reach all of it.
/// It takes the context's error flags.
Object make_storage(const Device& gl, std::size_t bytes, const void* data, BindingGuard& bindings);

/// Runs the program in use on enough workgroups for `items`, or on as many as there can be. It starts once the passes
/// before it have finished with their buffers.
void dispatch_for(const Device& gl, std::size_t items);

} // namespace flipbook::detail
