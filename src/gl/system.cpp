#include "gl/system.hpp"

#if defined(_WIN32)
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#elif defined(__EMSCRIPTEN__)
#include <emscripten/html5_webgl.h>
#else
#include <dlfcn.h>
#endif

namespace flipbook::detail {

#if defined(_WIN32)
namespace {

Loader::Function in_opengl32(const char* name) {
    const HMODULE library = GetModuleHandleW(L"opengl32.dll");
    return library != nullptr ? reinterpret_cast<Loader::Function>(GetProcAddress(library, name)) : nullptr;
}

} // namespace

// wglGetProcAddress lacks the functions of OpenGL 1.1, and some drivers say so with -1, 1, 2 or 3.
Loader::Function find_gl_function(const Loader& loader, const char* name) {
    const Loader::Function found = loader(name);
    const auto address = reinterpret_cast<std::intptr_t>(found);
    return address >= -1 && address <= 3 ? in_opengl32(name) : found;
}

void keep_loaded(Loader::Function function) {
    HMODULE library = nullptr;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                       reinterpret_cast<LPCWSTR>(function), &library);
}

bool may_call_gl() {
    // A context may also come from ANGLE, whose functions need no such care.
    static const auto current_context = [] {
        const Loader::Function found =
            GetModuleHandleW(L"libGLESv2.dll") == nullptr ? in_opengl32("wglGetCurrentContext") : nullptr;
        keep_loaded(found);
        return reinterpret_cast<HGLRC(WINAPI*)()>(found);
    }();
    return current_context == nullptr || current_context() != nullptr;
}
#else
Loader::Function find_gl_function(const Loader& loader, const char* name) {
    return loader(name);
}

void keep_loaded([[maybe_unused]] Loader::Function function) {
#ifndef __EMSCRIPTEN__
    if (Dl_info library{}; dladdr(reinterpret_cast<void*>(function), &library) != 0) {
        if (void* const handle = dlopen(library.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE)) {
            dlclose(handle);
        }
    }
#endif
}

bool may_call_gl() {
#if defined(__APPLE__)
    // A context may also come from ANGLE, whose functions need no such care.
    static const auto current_context = reinterpret_cast<void* (*)()>(
        dlsym(RTLD_DEFAULT, "eglGetCurrentContext") == nullptr ? dlsym(RTLD_DEFAULT, "CGLGetCurrentContext") : nullptr);
    return current_context == nullptr || current_context() != nullptr;
#elif defined(__EMSCRIPTEN__)
    return browser_context() != 0;
#else
    return true;
#endif
}
#endif

std::uintptr_t browser_context() {
#ifdef __EMSCRIPTEN__
    return static_cast<std::uintptr_t>(emscripten_webgl_get_current_context());
#else
    return 0;
#endif
}

} // namespace flipbook::detail
