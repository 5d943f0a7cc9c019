#pragma once

#include "gl/device_limits.hpp"

#include <chrono>
#include <memory>

namespace flipbook::detail {

/// The ways in which drivers take a fresh array each frame well.
enum class Streaming {
    /// A buffer that stays mapped, read as a buffer texture: OpenGL 4.4, or buffer storage.
    persistent,
    /// The same, mapped a range at a time: older desktop OpenGL, and so macOS.
    mapped_range,
    /// A 2D texture: OpenGL ES 3.0 and WebGL 2, which have no buffer textures.
    texture,
};

Streaming best_streaming(const Device& gl, const DeviceLimits& limits);

/// Gives each draw memory that the CPU writes and its shaders read.
/// A draw calls `open`, `bind` and `finish`, in that order.
class Stream {
public:
    using Clock = std::chrono::steady_clock;
    /// Whether the shader reads the records one after another, or through sort indices.
    enum class Reading { in_order, scattered };

    static std::unique_ptr<Stream> make(const Device& gl, const DeviceLimits& limits, Streaming way,
                                        GLuint unit = stream_unit);
    virtual ~Stream() = default;

    /// Memory to write and never to read, aligned to a texel. Null if the driver has none.
    [[nodiscard]] virtual std::byte* open(std::size_t bytes, BindingGuard& bindings) = 0;
    /// Sends the first `bytes`, which are whole texels. Returns the texel at which the shader finds them.
    virtual std::size_t bind(std::size_t bytes, Reading reading, BindingGuard& bindings) = 0;
    /// After the draw call that reads them.
    virtual void finish() = 0;

    /// The most that can be opened.
    [[nodiscard]] virtual std::size_t most_bytes() const = 0;
    /// Of all that it holds on the GPU, in bytes.
    [[nodiscard]] virtual std::size_t capacity() const = 0;
    /// Frees the memory that no draw has needed lately.
    virtual void drop_idle(Clock::time_point now) = 0;

protected:
    /// A stream cannot tell where frames begin, so it counts both draws and time.
    struct LastUse {
        static constexpr std::uint64_t idle_draws = 64;
        static constexpr std::chrono::seconds idle_time{2};

        std::uint64_t draw = 0;
        Clock::time_point time{};

        [[nodiscard]] bool is_idle_at(const LastUse& now) const {
            return now.draw - draw >= idle_draws && now.time - time >= idle_time;
        }
    };

    /// Counts a draw. Small draws seldom look at the clock.
    void count_draw(bool is_large) {
        if (++now_.draw % LastUse::idle_draws == 1 || is_large) {
            drop_idle(Clock::now());
        }
    }

    LastUse now_;
};

} // namespace flipbook::detail
