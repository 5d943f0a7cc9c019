#pragma once

#include <flipbook/renderer.hpp>

namespace flipbook::detail {

/// A context with no surface, made current on creation. Throws where there is no EGL.
class EglContext {
public:
    explicit EglContext(bool gles);
    EglContext(const EglContext&) = delete;
    EglContext& operator=(const EglContext&) = delete;
    ~EglContext();

    void make_current() const;
    [[nodiscard]] static Loader loader();

private:
    [[maybe_unused]] bool gles_;
    [[maybe_unused]] void* display_ = nullptr;
    [[maybe_unused]] void* context_ = nullptr;
};

} // namespace flipbook::detail
