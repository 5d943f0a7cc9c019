#pragma once

#include <flipbook/renderer.hpp>
#include <memory>

namespace flipbook::detail {

/// A context with nothing on screen, made current on creation. It comes from EGL where the platform has that, and
/// from a hidden window elsewhere.
class OffscreenContext {
public:
    explicit OffscreenContext(bool gles);
    OffscreenContext(const OffscreenContext&) = delete;
    OffscreenContext& operator=(const OffscreenContext&) = delete;
    ~OffscreenContext();

    void make_current() const;
    [[nodiscard]] bool is_current() const;
    [[nodiscard]] static Loader loader();

private:
    struct Handles;
    std::unique_ptr<Handles> handles_;
};

} // namespace flipbook::detail
