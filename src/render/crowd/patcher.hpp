#pragma once

#include "gl/stream.hpp"
#include "render/crowd/paged_array.hpp"
#include "render/crowd/splice.hpp"
#include "render/quad_drawer.hpp"

namespace flipbook::detail {

/// Changes a crowd's textures by drawing into them, which every OpenGL 3.3 and WebGL 2 can do. So changes that lie far
/// apart cost one upload, and not a call each.
class Patcher {
public:
    /// Some rows of an array, and the texel at which the GPU's copy of that starts.
    struct Patch {
        const PagedRows* rows = nullptr;
        const DataTexture* target = nullptr;
        std::size_t first_texel = 0;
        std::span<const std::uint32_t> changed{};
    };

    Patcher(const Device& gl, const Programs& programs, const QuadDrawer& quads, Stream& stream)
        : gl_(gl), programs_(programs), quads_(quads), stream_(stream), framebuffer_(gl, Object::framebuffer) {}

    /// These two return the bytes sent, and throw if the driver has no memory for them.
    std::size_t scatter(std::span<const Patch> patches, BindingGuard& bindings);
    std::size_t splice(const Splice& splice, GLuint old_list, const DataTexture& new_list, BindingGuard& bindings);
    /// Writes pairs of words, which lie `words_a_row` apart in `words`, to those rows.
    void unstride(GLuint words, std::size_t words_a_row, const DataTexture& target, TableRange rows,
                  BindingGuard& bindings);
    /// Compiles `scatter` and `splice`, and draws with each.
    void warm_up(const DeviceLimits& limits, BindingGuard& bindings);

private:
    class Pass;

    /// Each uniform is explained where shaders/patching/ declares it.
    struct ScatterProgram {
        const Device& gl;
        Object object;
        Uniform<int> first_number_texel{gl, object, "first_number_texel"};
        Uniform<int> first_value_texel{gl, object, "first_value_texel"};
        Uniform<int> last_change{gl, object, "last_change"};
        Uniform<int> changes_an_instance{gl, object, "changes_an_instance"};
        Uniform<int> first_target_texel{gl, object, "first_target_texel"};
        Uniform<int> texels_a_row{gl, object, "texels_a_row"};
        Uniform<int> bytes_a_texel{gl, object, "bytes_a_texel"};
        Uniform<Vec2> target_size{gl, object, "target_size"};
    };
    struct SpliceProgram {
        const Device& gl;
        Object object;
        Uniform<int> first_piece_texel{gl, object, "first_piece_texel"};
        Uniform<int> piece_count{gl, object, "piece_count"};
        Uniform<int> entry_count{gl, object, "entry_count"};
    };
    struct UnstrideProgram {
        const Device& gl;
        Object object;
        Uniform<int> first_row{gl, object, "first_row"};
        Uniform<int> row_count{gl, object, "row_count"};
        Uniform<int> words_a_row{gl, object, "words_a_row"};
    };

    template <class Linked>
    Linked& use(std::optional<Linked>& program, const ShaderFiles& files, BindingGuard& bindings);
    std::byte* open_stream(std::size_t bytes, BindingGuard& bindings);
    std::size_t scatter_at_once(std::span<const Patch> patches, BindingGuard& bindings);

    const Device& gl_;
    const Programs& programs_;
    const QuadDrawer& quads_;
    Stream& stream_;
    Object framebuffer_;
    std::optional<ScatterProgram> scatter_;
    std::optional<SpliceProgram> splice_;
    std::optional<UnstrideProgram> unstride_;
};

} // namespace flipbook::detail
