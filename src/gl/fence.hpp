#pragma once

#include "gl/device.hpp"

#include <utility>

namespace flipbook::detail {

/// Tells when the GPU has finished with a buffer.
class Fence {
public:
    explicit Fence(const Device& gl) : gl_(gl) {}
    Fence(const Fence&) = delete;
    Fence& operator=(const Fence&) = delete;
    ~Fence() { forget(); }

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

} // namespace flipbook::detail
