#pragma once

#include "gl/device.hpp"

namespace flipbook::detail {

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

} // namespace flipbook::detail
