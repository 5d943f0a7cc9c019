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

} // namespace

Device::Device(const Loader& loader) : GladGLContext{} {
    const auto get_string = reinterpret_cast<PFNGLGETSTRINGPROC>(loader("glGetString"));
    const std::string_view name = text_of(get_string != nullptr ? get_string(GL_VERSION) : nullptr);
    if (name.empty()) {
        fail(ErrorCode::no_context, "no OpenGL context is current on this thread");
    }
    es = name.starts_with("OpenGL ES");
    Loader copy = loader;
    const int found = es ? gladLoadGLES2ContextUserPtr(this, find_function, &copy)
                         : gladLoadGLContextUserPtr(this, find_function, &copy);
    version = GLAD_VERSION_MAJOR(found) * 10 + GLAD_VERSION_MINOR(found);
    if (version < (es ? 30 : 33)) {
        fail(ErrorCode::no_context, "OpenGL 3.3 or OpenGL ES 3.0 is needed, but the context is ", name);
    }
    const std::string_view renderer = text_of(GetString(GL_RENDERER));
    llvmpipe = renderer.starts_with("llvmpipe");
    for (const char* sign : {"llvmpipe", "softpipe", "SwiftShader", "Software Renderer", "Basic Render"}) {
        software |= renderer.find(sign) != std::string_view::npos;
    }
}

Object::Object(const Device& gl, Kind kind) : gl_(&gl), kind_(kind) {
    if (kind == program) {
        name_ = gl.CreateProgram();
    } else {
        const std::array make{gl.GenBuffers, gl.GenTextures, gl.GenSamplers, gl.GenVertexArrays, gl.GenQueries};
        make[kind](1, &name_);
    }
}

Object::~Object() {
    if (name_ != 0 && kind_ == program) {
        gl_->DeleteProgram(name_);
    } else if (name_ != 0) {
        const std::array unmake{gl_->DeleteBuffers, gl_->DeleteTextures, gl_->DeleteSamplers, gl_->DeleteVertexArrays,
                                gl_->DeleteQueries};
        unmake[kind_](1, &name_);
    }
}

} // namespace flipbook::detail
