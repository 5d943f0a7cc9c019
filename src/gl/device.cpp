#include "gl/device.hpp"

#include "base/message.hpp"

namespace flipbook::detail {
namespace {

GLADapiproc find_function(void* loader, const char* name) {
    return (*static_cast<const Loader*>(loader))(name);
}

std::string_view text_of(const GLubyte* text) {
    return text != nullptr ? reinterpret_cast<const char*>(text) : "";
}

bool has_extension(const Device& gl, std::string_view name) {
    for (GLuint i = gl.binding(GL_NUM_EXTENSIONS); i-- > 0;) {
        if (text_of(gl.GetStringi(GL_EXTENSIONS, i)) == name) {
            return true;
        }
    }
    return false;
}

[[noreturn]] void refuse_for_no_context() {
    fail(ErrorCode::no_context, "no OpenGL context is current on this thread");
}

} // namespace

void Device::require_context() const {
    // A context that was reset gives no string either, but it does give this error.
    constexpr GLenum context_lost = 0x0507;
    if (GetString(GL_VERSION) == nullptr && GetError() != context_lost) {
        refuse_for_no_context();
    }
}

Device::Device(const Loader& loader) : GladGLContext{} {
    const auto get_string = reinterpret_cast<PFNGLGETSTRINGPROC>(loader("glGetString"));
    const std::string_view name = text_of(get_string != nullptr ? get_string(GL_VERSION) : nullptr);
    if (name.empty()) {
        refuse_for_no_context();
    }
    es = name.starts_with("OpenGL ES");
    Loader copy = loader;
    const int found = es ? gladLoadGLES2ContextUserPtr(this, find_function, &copy)
                         : gladLoadGLContextUserPtr(this, find_function, &copy);
    version = GLAD_VERSION_MAJOR(found) * 10 + GLAD_VERSION_MINOR(found);
    if (version < (es ? 30 : 33)) {
        fail(ErrorCode::no_context, "OpenGL 3.3 or OpenGL ES 3.0 is needed, but the context is ", name);
    }
    if (is_lost()) {
        fail(ErrorCode::no_context, "the OpenGL context is lost");
    }
    webgl::watch_state();
    names = {text_of(GetString(webgl::renderer_query())), name};
    in_browser = name.find("WebGL") != std::string_view::npos;
    // A context made the old way may name no profile.
    compatibility = !es && (integer(GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_CORE_PROFILE_BIT) == 0 &&
                    (integer(GL_CONTEXT_FLAGS) & GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT) == 0;
    dual_source = !es || has_extension(*this, "GL_EXT_blend_func_extended");
    maps_system_memory = !es && has(Quirk::maps_system_memory);
    most_draw_buffers = integer(GL_MAX_DRAW_BUFFERS);
    if (!es && (version >= 44 || (has_extension(*this, "GL_ARB_buffer_storage") &&
                                  has_extension(*this, "GL_ARB_map_buffer_alignment")))) {
        buffer_storage = reinterpret_cast<decltype(buffer_storage)>(loader("glBufferStorage"));
    } else if (es && has_extension(*this, "GL_EXT_buffer_storage")) {
        buffer_storage = reinterpret_cast<decltype(buffer_storage)>(loader("glBufferStorageEXT"));
    }
}

} // namespace flipbook::detail
