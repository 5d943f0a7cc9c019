#include "render/crowd/patcher.hpp"

#include "base/message.hpp"
#include "gl/offscreen.hpp"
#include "gl/pipeline_guard.hpp"

#include <hwy/cache_control.h>

namespace flipbook::detail {
namespace {

/// Two triangles each, which must not reach past the vertex array of the quads.
constexpr int changes_an_instance = 4 * most_quads_an_instance / 6;
/// Of one array in one upload. Every stream holds that much of them all.
constexpr std::size_t most_changes_at_once = 131'072;

std::size_t texels_for_numbers(const Patcher::Patch& patch) {
    return texels_for(patch.changed.size_bytes());
}

std::size_t texels_for_patch(const Patcher::Patch& patch) {
    return texels_for_numbers(patch) + texels_for(patch.changed.size() * patch.rows->row_bytes());
}

template <std::size_t row_bytes> void gather_rows(const Patcher::Patch& patch, std::byte* to) {
    constexpr std::size_t ahead = 24;
    const std::span<const std::uint32_t> changed = patch.changed;
    for (std::size_t i = 0; i < changed.size(); ++i) {
        hwy::Prefetch(patch.rows->bytes_of(changed[std::min(i + ahead, changed.size() - 1)]));
        std::memcpy(to + i * row_bytes, patch.rows->bytes_of(changed[i]), row_bytes);
    }
}

void write_patch(const Patcher::Patch& patch, std::byte* to) {
    std::memcpy(to, patch.changed.data(), patch.changed.size_bytes());
    const std::array gather{gather_rows<4>, gather_rows<8>, gather_rows<16>, gather_rows<32>};
    gather.at(std::countr_zero(patch.rows->row_bytes() / 4))(patch, to + texels_for_numbers(patch) * texel_bytes);
}

} // namespace

/// While it lives, draws go to one of our integer textures.
class Patcher::Pass {
public:
    Pass(const Patcher& patcher, BindingGuard& bindings)
        : gl_(patcher.gl_), framebuffer_(gl_, patcher.framebuffer_, {1, 1}),
          pipeline_(gl_, bindings.restores(), Depth::test) {
        pipeline_.set_blending(false);
        patcher.quads_.bind_quads(bindings);
    }
    Pass(const Pass&) = delete;
    Pass& operator=(const Pass&) = delete;
    /// A texture that is still attached could not be freed.
    ~Pass() { attach(0); }

    void aim_at(const DataTexture& target) const {
        attach(target.name());
        gl_.Viewport(0, 0, target.size().width, target.size().height);
    }
    /// Runs the fragment shader on the lines of the target that hold those texels.
    void cover(const DataTexture& target, TableRange texels) const {
        const auto width = static_cast<std::uint32_t>(target.size().width);
        const auto first_line = static_cast<GLint>(texels.first / width);
        attach(target.name());
        gl_.Viewport(0, first_line, target.size().width,
                     static_cast<GLint>((texels.first + texels.count + width - 1) / width) - first_line);
        gl_.DrawElementsInstanced(GL_TRIANGLES, 6, GL_UNSIGNED_SHORT, nullptr, 1);
    }

private:
    void attach(GLuint texture) const {
        gl_.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    }

    const Device& gl_;
    FramebufferGuard framebuffer_;
    PipelineGuard pipeline_;
};

template <class Linked>
Linked& Patcher::use(std::optional<Linked>& program, const ShaderFiles& files, BindingGuard& bindings) {
    if (!program) {
        program.emplace(Linked{gl_, programs_.link_pass(files, bindings)});
    }
    bindings.program(program->object);
    return *program;
}

std::byte* Patcher::open_stream(std::size_t bytes, BindingGuard& bindings) {
    std::byte* const memory = stream_.open(bytes, bindings);
    if (memory == nullptr) {
        fail(gl_.is_lost() ? ErrorCode::no_context : ErrorCode::over_limit, "the driver has no memory for ", bytes,
             " bytes of a crowd's changes, or its context is lost");
    }
    return memory;
}

std::size_t Patcher::scatter(std::span<const Patch> patches, BindingGuard& bindings) {
    std::size_t sent = 0;
    for (std::size_t done = 0;; done += most_changes_at_once) {
        std::array<Patch, 4 + column_count> parts;
        std::size_t count = 0;
        for (Patch patch : patches) {
            if (const std::size_t size = patch.changed.size(); size > done) {
                patch.changed = patch.changed.subspan(done, std::min(size - done, most_changes_at_once));
                parts.at(count++) = patch;
            }
        }
        if (count == 0) {
            return sent;
        }
        sent += scatter_at_once({parts.data(), count}, bindings);
    }
}

std::size_t Patcher::scatter_at_once(std::span<const Patch> patches, BindingGuard& bindings) {
    ScatterProgram& program = use(scatter_, scatter_shaders, bindings);
    std::size_t bytes = 0;
    for (const Patch& patch : patches) {
        bytes += texels_for_patch(patch) * texel_bytes;
    }
    std::byte* to = open_stream(bytes, bindings);
    for (const Patch& patch : patches) {
        write_patch(patch, to);
        to += texels_for_patch(patch) * texel_bytes;
    }
    std::size_t first = stream_.bind(bytes, Stream::Reading::in_order, bindings);
    const Pass pass(*this, bindings);
    for (const Patch& patch : patches) {
        const auto count = static_cast<int>(patch.changed.size());
        const std::size_t texels_a_row = texels_for(patch.rows->row_bytes());
        program.first_number_texel.set(static_cast<int>(first));
        program.first_value_texel.set(static_cast<int>(first + texels_for_numbers(patch)));
        program.last_change.set(count - 1);
        program.changes_an_instance.set(changes_an_instance);
        program.first_target_texel.set(static_cast<int>(patch.first_texel));
        program.texels_a_row.set(static_cast<int>(texels_a_row));
        program.bytes_a_texel.set(static_cast<int>(patch.rows->row_bytes() / texels_a_row));
        program.target_size.set({patch.target->size().width, patch.target->size().height});
        pass.aim_at(*patch.target);
        gl_.DrawArraysInstanced(GL_TRIANGLES, 0, 6 * std::min(count, changes_an_instance),
                                (count + changes_an_instance - 1) / changes_an_instance);
        first += texels_for_patch(patch);
    }
    stream_.finish();
    return bytes;
}

std::size_t Patcher::splice(const Splice& splice, GLuint old_list, const DataTexture& new_list,
                            BindingGuard& bindings) {
    SpliceProgram& program = use(splice_, splice_shaders, bindings);
    const std::span<const SplicePiece> pieces = splice.pieces();
    const std::size_t bytes = texels_for(pieces.size_bytes()) * texel_bytes;
    std::memcpy(open_stream(bytes, bindings), pieces.data(), pieces.size_bytes());
    program.first_piece_texel.set(static_cast<int>(stream_.bind(bytes, Stream::Reading::scattered, bindings)));
    program.piece_count.set(static_cast<int>(pieces.size()));
    program.entry_count.set(static_cast<int>(splice.size()));
    bindings.texture(pass_source_unit, GL_TEXTURE_2D, old_list);
    Pass(*this, bindings).cover(new_list, range_of(0, splice.size()));
    stream_.finish();
    return bytes;
}

void Patcher::unstride(GLuint words, std::size_t words_a_row, const DataTexture& target, TableRange rows,
                       BindingGuard& bindings) {
    UnstrideProgram& program = use(unstride_, unstride_shaders, bindings);
    program.first_row.set(static_cast<int>(rows.first));
    program.row_count.set(static_cast<int>(rows.count));
    program.words_a_row.set(static_cast<int>(words_a_row));
    bindings.texture(pass_source_unit, GL_TEXTURE_2D, words);
    Pass(*this, bindings).cover(target, rows);
}

void Patcher::warm_up(const DeviceLimits& limits, BindingGuard& bindings) {
    const std::uint32_t first_row = 0;
    // A driver may compile a shader for each format that it writes.
    for (const std::size_t row_bytes : {4U, 8U, 16U}) {
        PagedRows rows(row_bytes);
        rows.reserve(1);
        const DataTexture target(gl_, limits, pass_source_unit, 1, bindings, row_bytes);
        const Patch patch{&rows, &target, 0, {&first_row, 1}};
        scatter({&patch, 1}, bindings);
    }
    const auto list = [&] { return DataTexture(gl_, limits, pass_source_unit, 1, bindings, sizeof first_row); };
    Splice keeps_all;
    keeps_all.plan(1, {}, {});
    splice(keeps_all, list().name(), list(), bindings);
}

} // namespace flipbook::detail
