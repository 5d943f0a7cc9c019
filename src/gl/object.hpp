#pragma once

#include "gl/device.hpp"

#include <string>
#include <utility>

namespace flipbook::detail {

/// Owns one GL object. If another context is current when it goes, the object is left to go with its own.
class Object {
public:
    enum Kind { buffer, texture, vertex_array, framebuffer, renderbuffer, program };

    Object(const Device& gl, Kind kind);
    Object(Object&& other) noexcept
        : gl_(other.gl_), generation_(other.generation_), kind_(other.kind_), name_(std::exchange(other.name_, 0)) {}
    Object& operator=(Object&& other) noexcept {
        std::swap(gl_, other.gl_);
        std::swap(generation_, other.generation_);
        std::swap(kind_, other.kind_);
        std::swap(name_, other.name_);
        return *this;
    }
    ~Object();

    operator GLuint() const { return name_; }

private:
    const Device* gl_;
    int generation_;
    Kind kind_;
    GLuint name_ = 0;
};

/// Keeps the mark in a device's context for as long as it lives, which must be longer than the device's objects.
class ContextMark {
public:
    explicit ContextMark(Device& gl) : gl_(gl) { gl.mark_context(); }
    ContextMark(const ContextMark&) = delete;
    ContextMark& operator=(const ContextMark&) = delete;
    ~ContextMark() { gl_.remove_mark(); }

private:
    const Device& gl_;
};

/// Tells whether the driver has refused anything since this was made. GL says so only through its error flags, so
/// those that the host has left unread are lost.
class AllocationWatch {
public:
    explicit AllocationWatch(const Device& gl) : gl_(gl) { take_errors(); }

    /// A lost context refuses nothing: all is sent again when it is restored.
    [[nodiscard]] bool was_refused() { return take_errors() && !gl_.is_lost(); }

private:
    bool take_errors() {
        // A lost context reports errors for ever.
        constexpr int most_flags = 8;
        int taken = 0;
        while (taken < most_flags && gl_.GetError() != GL_NO_ERROR) {
            ++taken;
        }
        return taken > 0;
    }

    const Device& gl_;
};

/// Tells when the GPU has finished with a buffer.
class Fence {
public:
    explicit Fence(const Device& gl) : gl_(gl) {}
    Fence(const Fence&) = delete;
    Fence& operator=(const Fence&) = delete;
    ~Fence() {
        if (sync_ != nullptr && gl_.is_current()) {
            forget();
        }
    }

    /// After the last call that reads the buffer.
    void set() {
        forget();
        generation_ = gl_.generation;
        sync_ = gl_.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    }

    /// After waiting at most `nanoseconds`. True if it was never set.
    bool has_passed(GLuint64 nanoseconds = 0) {
        if (sync_ != nullptr && gl_.ClientWaitSync(sync_, nanoseconds > 0 ? GL_SYNC_FLUSH_COMMANDS_BIT : 0,
                                                   nanoseconds) != GL_TIMEOUT_EXPIRED) {
            forget();
        }
        return sync_ == nullptr;
    }

private:
    void forget() {
        if (sync_ != nullptr && generation_ == gl_.generation) {
            gl_.DeleteSync(sync_);
        }
        sync_ = nullptr;
    }

    const Device& gl_;
    GLsync sync_ = nullptr;
    int generation_ = 0;
};

/// Throws `ErrorCode::shader` with the driver's log. If the fragment shader ends in a host's own source, after a
/// `#line 1`, the message quotes the faulty line of that. In a lost context it gives a useless program.
Object link_program(const Device& gl, const std::string& vertex, const std::string& fragment,
                    std::string_view custom_source);
/// The same for a compute shader.
Object link_compute_program(const Device& gl, const std::string& source);

} // namespace flipbook::detail
