// The part of `CrowdTextures` for positions that come from a host's own buffer.

#include "base/message.hpp"
#include "gl/compute.hpp"
#include "gl/transfer_guard.hpp"
#include "render/crowd/crowd_textures.hpp"

namespace flipbook::detail {
namespace {

constexpr std::size_t word_bytes = sizeof(float);
constexpr std::size_t widest_stride = 4096;
/// Every device's textures hold so many.
constexpr std::size_t most_words_at_once = std::size_t{1} << 22;

} // namespace

void CrowdTextures::check(const HostBuffer& buffer, std::size_t count) const {
    if (buffer.stride < sizeof(Vec2) || buffer.stride > widest_stride || buffer.stride % word_bytes != 0 ||
        buffer.offset % word_bytes != 0) {
        fail(ErrorCode::invalid_argument,
             "a buffer's stride and offset count bytes, and must be multiples of 4, with a ", "stride of 8 to ",
             widest_stride, ", not ", buffer.stride, " and ", buffer.offset);
    }
    if (gl_.IsBuffer(buffer.name) != GL_TRUE) {
        fail(ErrorCode::invalid_argument, buffer.name, " is not the name of a buffer in this context");
    }
    GLint64 size = 0;
    GLint access = 0;
    gl_.BindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer.name);
    gl_.GetBufferParameteri64v(GL_PIXEL_UNPACK_BUFFER, GL_BUFFER_SIZE, &size);
    if (!gl_.in_browser) {
        gl_.GetBufferParameteriv(GL_PIXEL_UNPACK_BUFFER, GL_BUFFER_ACCESS_FLAGS, &access);
    }
    gl_.BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    const std::uint64_t needed = std::uint64_t{count - 1} * buffer.stride + sizeof(Vec2);
    if (const auto held = static_cast<std::uint64_t>(size); buffer.offset > held || needed > held - buffer.offset) {
        fail(ErrorCode::invalid_argument, "buffer ", buffer.name, " has ", size, " bytes, too few for ", count,
             " positions that lie ", buffer.stride, " apart from byte ", buffer.offset);
    }
    if (access != 0 && (static_cast<GLbitfield>(access) & MappedBuffer::persistent_bit) == 0) {
        fail(ErrorCode::invalid_argument, "buffer ", buffer.name,
             " is mapped, so OpenGL cannot read it: unmap it first");
    }
}

void CrowdTextures::copy_positions(const HostBuffer& buffer, TableRange indices) {
    BindingGuard bindings(gl_);
    const TransferGuard transfer(gl_, TransferGuard::to_gl);
    check(buffer, indices.count);
    send_staged(bindings);
    if (gl_.has_compute()) {
        // A shader may have written it.
        gl_.memory_barrier(gl43::pixel_buffer_barrier);
    }
    const DataTexture& target = *arrays_[positions];
    if (buffer.stride == sizeof(Vec2)) {
        target.bind(bindings);
        target.write_from(buffer.name, buffer.offset, indices.first, indices.count);
        return;
    }
    const std::size_t words_a_row = buffer.stride / word_bytes;
    const std::size_t at_once = std::min<std::size_t>(indices.count, most_words_at_once / words_a_row);
    if (!host_words_ || host_words_->capacity() < at_once * words_a_row) {
        std::optional<DataTexture> made =
            DataTexture::try_to_make(gl_, limits_, pass_source_unit, at_once * words_a_row, bindings, word_bytes);
        if (!made) {
            fail(ErrorCode::over_limit, "the driver has no memory for a copy of ", at_once * buffer.stride,
                 " bytes of buffer ", buffer.name);
        }
        host_words_.emplace(std::move(*made));
    }
    for (std::size_t done = 0; done < indices.count; done += at_once) {
        const std::size_t count = std::min(at_once, indices.count - done);
        host_words_->bind(bindings);
        host_words_->write_from(buffer.name, buffer.offset + done * buffer.stride, 0, (count - 1) * words_a_row + 2);
        patcher_.unstride(host_words_->name(), words_a_row, target, range_of(indices.first + done, count), bindings);
    }
}

void CrowdTextures::read_positions(CrowdStore& store, TableRange indices) const {
    constexpr std::size_t at_once = 4 * page_rows;
    for (std::size_t done = 0; done < indices.count; done += at_once) {
        const std::size_t first = indices.first + done;
        const auto texels = arrays_[positions]->read(first, std::min(at_once, indices.count - done));
        if (gl_.is_lost()) {
            fail(ErrorCode::no_context, "the OpenGL context is lost, and with it the positions from the host's buffer");
        }
        store.regain_sight_of({texels.data(), texels.size(), sizeof texels[0], first});
    }
}

} // namespace flipbook::detail
