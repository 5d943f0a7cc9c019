#include "gl/stream.hpp"

#include "gl/data_texture.hpp"
#include "gl/mapped_buffer.hpp"
#include "gl/transfer_guard.hpp"

#include <bit>
#include <numeric>
#include <vector>

namespace flipbook::detail {
namespace {

/// Drivers refuse a buffer or a texture of much more.
constexpr std::size_t most_stream_bytes = std::size_t{1} << 30;

/// Small draws follow one another through a small buffer. A large draw takes a buffer of about its size. A full
/// buffer gets a fence and is used again once that has passed, so there are as many as the GPU is behind.
class BufferRing final : public Stream {
public:
    BufferRing(const Device& gl, const DeviceLimits& limits, Streaming way, GLuint unit)
        : gl_(gl), limits_(limits), way_(way), unit_(unit) {}

    std::byte* open(std::size_t bytes, BindingGuard& bindings) override {
        const bool is_small = bytes <= shared_capacity / 2;
        count_draw(!is_small);
        if (is_small && shared_ != nullptr && shared_->used + bytes > shared_capacity) {
            retire(*std::exchange(shared_, nullptr));
        }
        if (is_small && shared_ == nullptr) {
            shared_ = &free_segment(shared_capacity, shared_capacity, shared_capacity, bindings);
        }
        // The spare eighth lets an array grow for a while.
        current_ = is_small ? shared_ : &free_segment(bytes, bytes + bytes / 8, 3 * bytes, bindings);
        current_->last_use = now_;
        std::byte* const memory = current_->buffer.open(current_->used, bytes, bindings);
        if (memory == nullptr) {
            shared_ = is_small ? nullptr : shared_;
            std::erase_if(segments_, [&](const auto& segment) { return segment.get() == current_; });
        }
        return memory;
    }

    std::size_t bind(std::size_t bytes, Reading reading, BindingGuard& bindings) override {
        Segment& segment = *current_;
        segment.buffer.close(bytes, bindings);
        const bool copies = reading == Reading::scattered && current_ != shared_ && gl_.maps_system_memory;
        const GLuint source = copies ? copy_to_card(segment, bytes, bindings) : segment.buffer.name();
        bindings.texture(unit_, GL_TEXTURE_BUFFER, segment.texture);
        if (std::exchange(segment.attached, source) != source) {
            gl_.TexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32UI, source);
        }
        // Whole cache lines, so that no draw writes into one that the GPU may be reading.
        return std::exchange(segment.used, segment.used + (bytes + 63) / 64 * 64) / texel_bytes;
    }

    void finish() override {
        if (current_ != shared_) {
            retire(*current_);
        }
    }

    [[nodiscard]] std::size_t most_bytes() const override {
        return std::min(limits_.buffer_texture_texels, most_stream_bytes / texel_bytes) * texel_bytes;
    }
    [[nodiscard]] std::size_t capacity() const override {
        return std::accumulate(segments_.begin(), segments_.end(), std::size_t{0},
                               [](std::size_t sum, const auto& segment) { return sum + segment->buffer.capacity(); });
    }

    void drop_idle(Clock::time_point now) override {
        now_.time = now;
        std::erase_if(segments_, [&](const auto& segment) {
            return segment.get() != shared_ && segment->last_use.is_idle_at(now_);
        });
    }

private:
    static constexpr std::size_t shared_capacity = std::size_t{512} << 10;
    /// Rather than have more than this, or three draws' worth, waiting for the GPU, we wait too.
    static constexpr std::size_t most_bytes_in_flight = std::size_t{64} << 20;

    struct Segment {
        Segment(const Device& gl, Streaming way, std::size_t capacity, BindingGuard& bindings)
            : buffer(gl, way, capacity, bindings), texture(gl, Object::texture) {}

        MappedBuffer buffer;
        Object texture;
        /// The buffer that the texture shows.
        GLuint attached = 0;
        std::optional<Object> on_card;
        std::size_t used = 0;
        LastUse last_use;
    };

    static void retire(Segment& segment) {
        if (std::exchange(segment.used, 0) > 0) {
            segment.buffer.fence().set();
        }
    }

    /// One that the GPU is not reading, with a capacity from `least` to `most`; else a new one of `wished`.
    Segment& free_segment(std::size_t least, std::size_t wished, std::size_t most, BindingGuard& bindings) {
        Segment* oldest_busy = nullptr;
        std::size_t bytes_in_flight = 0;
        for (const auto& segment : segments_) {
            const std::size_t size = segment->buffer.capacity();
            if (segment.get() == shared_ || size < least || size > most) {
                continue;
            }
            if (segment->buffer.fence().has_passed()) {
                return *segment;
            }
            bytes_in_flight += size;
            if (oldest_busy == nullptr || segment->last_use.draw < oldest_busy->last_use.draw) {
                oldest_busy = segment.get();
            }
        }
        constexpr GLuint64 one_second = 1'000'000'000;
        while (bytes_in_flight >= std::max(most_bytes_in_flight, 3 * least)) {
            if (oldest_busy->buffer.fence().has_passed(one_second)) {
                return *oldest_busy;
            }
        }
        // A growing array would leave a trail of buffers that are a little too small.
        std::erase_if(segments_, [&](const auto& segment) {
            const std::size_t size = segment->buffer.capacity();
            return size != shared_capacity && size < least && size > least / 2;
        });
        return *segments_.emplace_back(std::make_unique<Segment>(gl_, way_, wished, bindings));
    }

    /// The GPU copies in order, which is quick over a bus. Its scattered reads then stay on the card.
    GLuint copy_to_card(Segment& segment, std::size_t bytes, BindingGuard& bindings) const {
        const bool is_new = !segment.on_card;
        bindings.array_buffer(is_new ? segment.on_card.emplace(gl_, Object::buffer) : *segment.on_card);
        if (is_new) {
            gl_.BufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(segment.buffer.capacity()), nullptr,
                           GL_STATIC_COPY);
        }
        bindings.copy_read_buffer(segment.buffer.name());
        gl_.CopyBufferSubData(GL_COPY_READ_BUFFER, GL_ARRAY_BUFFER, 0, 0, static_cast<GLsizeiptr>(bytes));
        return *segment.on_card;
    }

    const Device& gl_;
    const DeviceLimits& limits_;
    Streaming way_;
    GLuint unit_;
    std::vector<std::unique_ptr<Segment>> segments_;
    Segment* current_ = nullptr;
    /// The one that small draws are filling.
    Segment* shared_ = nullptr;
};

/// Each draw gets a texture of its own, from a rotation of textures of about its size. Writing to one that an earlier
/// draw still uses would end the render pass on a tiling GPU, and on some so would a fence.
class TextureRing final : public Stream {
public:
    TextureRing(const Device& gl, const DeviceLimits& limits, GLuint unit) : gl_(gl), limits_(limits), unit_(unit) {}

    std::byte* open(std::size_t bytes, BindingGuard& /*bindings*/) override {
        count_draw(bytes > rotation_bytes / most_textures);
        staged_ = staging_.room_for(texels_for(bytes));
        return reinterpret_cast<std::byte*>(staged_);
    }

    std::size_t bind(std::size_t bytes, Reading /*reading*/, BindingGuard& bindings) override {
        Rotation& rotation = rotation_for(texels_for(bytes), bindings);
        rotation.last_use = now_;
        const DataTexture& texture = rotation.textures[rotation.turns++ % rotation.textures.size()];
        const TransferGuard transfer(gl_, TransferGuard::to_gl, bindings.restores());
        texture.bind(bindings);
        texture.write(0, texels_for(bytes), staged_);
        return 0;
    }

    void finish() override {}

    [[nodiscard]] std::size_t most_bytes() const override {
        return std::min(limits_.texture_texels(), most_stream_bytes / texel_bytes) * texel_bytes;
    }
    [[nodiscard]] std::size_t capacity() const override {
        return std::accumulate(rotations_.begin(), rotations_.end(), std::size_t{0},
                               [](std::size_t sum, const Rotation& rotation) {
                                   return sum + rotation.textures.size() * rotation.texels * texel_bytes;
                               });
    }

    void drop_idle(Clock::time_point now) override {
        now_.time = now;
        if (std::erase_if(rotations_, [&](const Rotation& rotation) { return rotation.last_use.is_idle_at(now_); }) >
            0) {
            staging_ = {};
        }
    }

private:
    /// A rotation holds about this much, in at least three textures, since a GPU may be two frames behind.
    static constexpr std::size_t rotation_bytes = std::size_t{4} << 20;
    static constexpr std::size_t least_textures = 3;
    static constexpr std::size_t most_textures = 32;

    struct Rotation {
        std::size_t texels = 0;
        std::vector<DataTexture> textures{};
        std::size_t turns = 0;
        LastUse last_use{};
    };

    Rotation& rotation_for(std::size_t texels, BindingGuard& bindings) {
        texels = std::max(texels, std::size_t{1} << limits_.row_bits);
        for (Rotation& rotation : rotations_) {
            if (rotation.texels >= texels && rotation.texels < 2 * texels) {
                return rotation;
            }
        }
        const bool is_large = texels * texel_bytes > rotation_bytes;
        // A growing array would leave a trail of textures that are a little too small.
        std::erase_if(rotations_, [&](const Rotation& rotation) {
            return is_large && rotation.texels < texels && rotation.texels > texels / 2;
        });
        Rotation fresh{std::min(is_large ? texels + texels / 8 : std::bit_ceil(texels), limits_.texture_texels())};
        while (fresh.textures.size() <
               std::clamp(rotation_bytes / texel_bytes / fresh.texels, least_textures, most_textures)) {
            fresh.textures.emplace_back(gl_, limits_, unit_, fresh.texels, bindings);
        }
        return rotations_.emplace_back(std::move(fresh));
    }

    const Device& gl_;
    const DeviceLimits& limits_;
    GLuint unit_;
    std::vector<Rotation> rotations_;
    Scratch<RawTexel> staging_;
    RawTexel* staged_ = nullptr;
};

} // namespace

Streaming best_streaming(const Device& gl, const DeviceLimits& limits) {
    // OpenGL 3.3 promises only 65,536 texels in a buffer texture, and millions in a 2D one.
    constexpr std::size_t least_useful_texels = std::size_t{1} << 22;
    return limits.buffer_texture_texels < least_useful_texels ? Streaming::texture
           : gl.buffer_storage != nullptr                     ? Streaming::persistent
                                                              : Streaming::mapped_range;
}

std::unique_ptr<Stream> Stream::make(const Device& gl, const DeviceLimits& limits, Streaming way, GLuint unit) {
    if (way == Streaming::texture) {
        return std::make_unique<TextureRing>(gl, limits, unit);
    }
    return std::make_unique<BufferRing>(gl, limits, way, unit);
}

} // namespace flipbook::detail
