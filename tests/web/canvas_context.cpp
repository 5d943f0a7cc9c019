// Gives the pixel tests their contexts in a browser.

#include "base/message.hpp"
#include "platform/offscreen_context.hpp"

#include <emscripten/em_js.h>
#include <emscripten/html5.h>

// clang-format off
EM_JS(int, create_context, (), {
    return GL.createContext(document.createElement("canvas"), {majorVersion: 2, enableExtensionsByDefault: true});
});
// A browser allows only a few contexts, and is slow to collect them.
EM_JS(void, lose_context, (int handle), {
    GL.getContext(handle).GLctx.getExtension("WEBGL_lose_context").loseContext();
});
// clang-format on

namespace flipbook::detail {

struct OffscreenContext::Handles {
    EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = create_context();
};

OffscreenContext::OffscreenContext(bool /*gles*/) : handles_(std::make_unique<Handles>()) {
    if (handles_->context == 0) {
        fail(ErrorCode::no_context, "the browser gave no WebGL 2 context");
    }
    make_current();
}

OffscreenContext::~OffscreenContext() {
    lose_context(static_cast<int>(handles_->context));
    emscripten_webgl_destroy_context(handles_->context);
}

void OffscreenContext::make_current() const {
    emscripten_webgl_make_context_current(handles_->context);
}

bool OffscreenContext::is_current() const {
    return emscripten_webgl_get_current_context() == handles_->context;
}

Loader OffscreenContext::loader() {
    return emscripten_webgl_get_proc_address;
}

} // namespace flipbook::detail
