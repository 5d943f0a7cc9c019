#include "platform/offscreen_context.hpp"

#include "base/message.hpp"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <dlfcn.h>

#include <algorithm>
#include <vector>

namespace flipbook::detail {
namespace {

/// Loaded on first use, so that programs start without EGL; never closed, as drivers do not survive that.
void* library() {
    static void* const handle = dlopen("libEGL.so.1", RTLD_NOW | RTLD_LOCAL);
    if (handle == nullptr) {
        fail(ErrorCode::no_context, "drawing with no display needs libEGL.so.1 (Debian: libegl1), which did not load");
    }
    return handle;
}

#define FLIPBOOK_EGL(name) reinterpret_cast<decltype(&(name))>(dlsym(library(), #name))

template <class Function> Function extension(const char* name) {
    return reinterpret_cast<Function>(FLIPBOOK_EGL(eglGetProcAddress)(name));
}

/// GPUs first, then software.
std::vector<EGLDisplay> displays() {
    const auto get_display = extension<PFNEGLGETPLATFORMDISPLAYEXTPROC>("eglGetPlatformDisplayEXT");
    const auto query_devices = extension<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
    const auto describe = extension<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT");
    std::vector<EGLDisplay> found;
    if (get_display == nullptr) {
        return found;
    }
    std::array<EGLDeviceEXT, 32> devices{};
    EGLint count = 0;
    if (query_devices != nullptr && describe != nullptr) {
        query_devices(static_cast<EGLint>(devices.size()), devices.data(), &count);
    }
    std::stable_partition(devices.begin(), devices.begin() + count, [&](EGLDeviceEXT device) {
        const char* extensions = describe(device, EGL_EXTENSIONS);
        return extensions == nullptr || std::string_view(extensions).find("device_software") == std::string_view::npos;
    });
    for (int i = 0; i < count; ++i) {
        found.push_back(get_display(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr));
    }
    found.push_back(get_display(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr));
    return found;
}

EGLContext create_context(EGLDisplay display, bool gles) {
    const std::array<EGLint, 5> wanted{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                                       gles ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT, EGL_NONE};
    const std::array<EGLint, 7> core{
        EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
    const std::array<EGLint, 3> es{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    EGLConfig config = nullptr;
    EGLint count = 0;
    // Displays are shared by the whole process, so none is ever terminated.
    const bool ready =
        display != EGL_NO_DISPLAY && FLIPBOOK_EGL(eglInitialize)(display, nullptr, nullptr) == EGL_TRUE &&
        FLIPBOOK_EGL(eglBindAPI)(gles ? EGL_OPENGL_ES_API : EGL_OPENGL_API) == EGL_TRUE &&
        FLIPBOOK_EGL(eglChooseConfig)(display, wanted.data(), &config, 1, &count) == EGL_TRUE && count > 0;
    return ready ? FLIPBOOK_EGL(eglCreateContext)(display, config, EGL_NO_CONTEXT, gles ? es.data() : core.data())
                 : EGL_NO_CONTEXT;
}

} // namespace

struct OffscreenContext::Handles {
    bool gles;
    EGLDisplay display;
    EGLContext context;
};

OffscreenContext::OffscreenContext(bool gles) {
    for (EGLDisplay display : displays()) {
        if (EGLContext context = create_context(display, gles); context != EGL_NO_CONTEXT) {
            handles_ = std::make_unique<Handles>(Handles{gles, display, context});
            make_current();
            return;
        }
    }
    fail(ErrorCode::no_context, "no EGL device offers ", gles ? "OpenGL ES 3.0" : "OpenGL 3.3",
         "; install a driver (Debian: libegl-mesa0 and libgl1-mesa-dri)");
}

OffscreenContext::~OffscreenContext() {
    if (FLIPBOOK_EGL(eglGetCurrentContext)() == handles_->context) {
        FLIPBOOK_EGL(eglMakeCurrent)(handles_->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    }
    FLIPBOOK_EGL(eglDestroyContext)(handles_->display, handles_->context);
}

void OffscreenContext::make_current() const {
    FLIPBOOK_EGL(eglBindAPI)(handles_->gles ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
    if (FLIPBOOK_EGL(eglMakeCurrent)(handles_->display, EGL_NO_SURFACE, EGL_NO_SURFACE, handles_->context) !=
        EGL_TRUE) {
        fail(ErrorCode::no_context,
             "cannot make the headless context current; a window's context may be current on this thread");
    }
}

bool OffscreenContext::is_current() const {
    return FLIPBOOK_EGL(eglGetCurrentContext)() == handles_->context;
}

Loader OffscreenContext::loader() {
    return FLIPBOOK_EGL(eglGetProcAddress);
}

} // namespace flipbook::detail
