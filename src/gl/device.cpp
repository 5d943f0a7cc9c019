#include "gl/device.hpp"

#include "base/message.hpp"
#include "gl/system.hpp"

#include <random>

namespace flipbook::detail {
namespace {

GLADapiproc find_function(void* loader, const char* name) {
    return find_gl_function(*static_cast<const Loader*>(loader), name);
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

void Device::mark_context() {
    mark.browser_context = browser_context();
    if (in_browser) {
        return;
    }
    keep_loaded(reinterpret_cast<Loader::Function>(GetString));
    keep_loaded(reinterpret_cast<Loader::Function>(IsVertexArray));
    const GLuint hosts = binding(GL_VERTEX_ARRAY_BINDING);
    GenVertexArrays(1, &mark.vertex_array);
    BindVertexArray(mark.vertex_array);
    VertexAttribDivisor(1, std::random_device()() >> 1 | 0x100);
    GetVertexAttribiv(1, GL_VERTEX_ATTRIB_ARRAY_DIVISOR, &mark.divisor);
    BindVertexArray(hosts);
}

void Device::remove_mark() const {
    if (!in_browser && is_current()) {
        DeleteVertexArrays(1, &mark.vertex_array);
    }
}

bool Device::is_current(bool restores) const {
    if (in_browser) {
        return browser_context() == mark.browser_context;
    }
    if (!may_call_gl() || IsVertexArray(mark.vertex_array) != GL_TRUE) {
        return false;
    }
    const GLuint hosts = restores ? binding(GL_VERTEX_ARRAY_BINDING) : 0;
    GLint divisor = 0;
    BindVertexArray(mark.vertex_array);
    GetVertexAttribiv(1, GL_VERTEX_ATTRIB_ARRAY_DIVISOR, &divisor);
    BindVertexArray(hosts);
    return divisor == mark.divisor;
}

void Device::require_context(bool restores) const {
    if (is_current(restores)) {
        return;
    }
    if (!may_call_gl() || GetString(GL_VERSION) == nullptr) {
        refuse_for_no_context();
    }
    fail(ErrorCode::no_context, "the current OpenGL context is not this renderer's: make that one current again, or "
                                "if it is gone, call restore");
}

Device::Device(const Loader& loader) : GladGLContext{} {
    const auto get_string = reinterpret_cast<PFNGLGETSTRINGPROC>(find_gl_function(loader, "glGetString"));
    const std::string_view name = text_of(get_string != nullptr && may_call_gl() ? get_string(GL_VERSION) : nullptr);
    if (name.empty()) {
        refuse_for_no_context();
    }
    es = name.starts_with("OpenGL ES");
    Loader copy = loader;
    const int found = es ? gladLoadGLES2ContextUserPtr(this, find_function, &copy)
                         : gladLoadGLContextUserPtr(this, find_function, &copy);
    version = GLAD_VERSION_MAJOR(found) * 10 + GLAD_VERSION_MINOR(found);
    // A browser answers nothing once the context is lost, so the loader finds no version.
    if (version == 0 && name.starts_with("OpenGL ES 3")) {
        fail(ErrorCode::no_context, "the OpenGL context is lost");
    }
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
    const auto load = [&]<class Function>(Function& function, const char* function_name) {
        function = reinterpret_cast<Function>(loader(function_name));
    };
    if (!es && (version >= 44 || (has_extension(*this, "GL_ARB_buffer_storage") &&
                                  has_extension(*this, "GL_ARB_map_buffer_alignment")))) {
        load(buffer_storage, "glBufferStorage");
    } else if (es && has_extension(*this, "GL_EXT_buffer_storage")) {
        load(buffer_storage, "glBufferStorageEXT");
    }
    if (version >= (es ? 32 : 40)) {
        load(blend_func_separate_i, "glBlendFuncSeparatei");
        load(blend_equation_i, "glBlendEquationi");
        load(blend_equation_separate_i, "glBlendEquationSeparatei");
        load(Enablei, "glEnablei");
        load(Disablei, "glDisablei");
        load(ColorMaski, "glColorMaski");
    }
    if (version >= (es ? 31 : 43)) {
        load(dispatch_compute, "glDispatchCompute");
        load(memory_barrier, "glMemoryBarrier");
        load(bind_image_texture, "glBindImageTexture");
        load(draw_elements_indirect, "glDrawElementsIndirect");
        load(TexStorage2D, "glTexStorage2D");
    }
}

void Device::set_blend_factors(GLenum source, GLenum behind, GLenum source_alpha, GLenum behind_alpha) const {
    if (blend_func_separate_i != nullptr) {
        blend_func_separate_i(0, source, behind, source_alpha, behind_alpha);
    } else {
        BlendFuncSeparate(source, behind, source_alpha, behind_alpha);
    }
}

void Device::set_color_mask(const std::array<GLboolean, 4>& mask) const {
    if (ColorMaski != nullptr) {
        ColorMaski(0, mask[0], mask[1], mask[2], mask[3]);
    } else {
        ColorMask(mask[0], mask[1], mask[2], mask[3]);
    }
}

void Device::set_blend_equations(GLenum color, GLenum alpha) const {
    // Only the plain calls take an advanced equation, such as GL_MULTIPLY_KHR.
    if (blend_equation_i != nullptr) {
        color == alpha ? blend_equation_i(0, color) : blend_equation_separate_i(0, color, alpha);
    } else {
        color == alpha ? BlendEquation(color) : BlendEquationSeparate(color, alpha);
    }
}

} // namespace flipbook::detail
