#include "gl/webgl.hpp"

#include <emscripten/em_js.h>

// clang-format off
EM_JS_DEPS(flipbook_webgl, "$GL");

EM_JS(void, flipbook_watch_state, (), {
    // On a thread whose calls are passed to another, there is no context object.
    const gl = GLctx;
    if (!gl) {
        return;
    }
    const isNew = !gl.flipbookState;
    const state = gl.flipbookState = gl.flipbookState || {values: new Map()};
    const forgetFramebuffers = () => { state.framebuffers = new WeakMap(); };
    const forgetAll = () => { state.values.clear(); };
    forgetFramebuffers();
    forgetAll();

    const watch = (owner, name, note) => {
        const real = owner[name];
        if (real) {
            owner[name] = function(a, b, c, d) {
                real.apply(this, arguments);
                note(a, b, c, d);
            };
        }
    };
    const indexed = gl.getExtension("OES_draw_buffers_indexed");
    if (indexed && indexed != state.indexed) {
        state.indexed = indexed;
        for (const name of ["blendEquation", "blendEquationSeparate", "blendFunc", "blendFuncSeparate", "colorMask"]) {
            watch(indexed, name + "iOES", forgetAll);
        }
    }
    if (!isNew) {
        return;
    }

    // A call that GL may refuse tells us nothing, so the next query after it is a real one.
    const note = (isSure, name, value) => isSure ? state.values.set(name, value) : state.values.delete(name);
    const isFactor = (factor) => factor == gl.ZERO || factor == gl.ONE ||
                                 (factor >= gl.SRC_COLOR && factor <= gl.SRC_ALPHA_SATURATE);
    const isEquation = (mode) => [gl.FUNC_ADD, gl.FUNC_SUBTRACT, gl.FUNC_REVERSE_SUBTRACT, gl.MIN, gl.MAX].includes(mode);
    const noteFactors = (source, behind, sourceAlpha, behindAlpha) => {
        const isSure = isFactor(source) && isFactor(behind) && isFactor(sourceAlpha) && isFactor(behindAlpha);
        note(isSure, gl.BLEND_SRC_RGB, source);
        note(isSure, gl.BLEND_DST_RGB, behind);
        note(isSure, gl.BLEND_SRC_ALPHA, sourceAlpha);
        note(isSure, gl.BLEND_DST_ALPHA, behindAlpha);
    };
    const noteEquations = (color, alpha) => {
        const isSure = isEquation(color) && isEquation(alpha);
        note(isSure, gl.BLEND_EQUATION_RGB, color);
        note(isSure, gl.BLEND_EQUATION_ALPHA, alpha);
    };
    const noteStencilMask = (face, mask) => {
        if (face == gl.FRONT || face == gl.FRONT_AND_BACK) {
            note(true, gl.STENCIL_WRITEMASK, mask);
        }
        if (face == gl.BACK || face == gl.FRONT_AND_BACK) {
            note(true, gl.STENCIL_BACK_WRITEMASK, mask);
        }
    };
    watch(gl, "blendFunc", (source, behind) => noteFactors(source, behind, source, behind));
    watch(gl, "blendFuncSeparate", noteFactors);
    watch(gl, "blendEquation", (mode) => noteEquations(mode, mode));
    watch(gl, "blendEquationSeparate", noteEquations);
    watch(gl, "colorMask", (r, g, b, a) => note(true, gl.COLOR_WRITEMASK, [!!r, !!g, !!b, !!a]));
    watch(gl, "depthMask", (on) => note(true, gl.DEPTH_WRITEMASK, !!on));
    watch(gl, "depthFunc", (test) => note(test >= gl.NEVER && test <= gl.ALWAYS, gl.DEPTH_FUNC, test));
    watch(gl, "stencilMask", (mask) => noteStencilMask(gl.FRONT_AND_BACK, mask));
    watch(gl, "stencilMaskSeparate", noteStencilMask);
    watch(gl, "scissor", (x, y, width, height) => note(width >= 0 && height >= 0, gl.SCISSOR_BOX, [x, y, width, height]));
    watch(gl, "pixelStorei", (name, value) => note(value >= 0, name, value));
    // GL may clamp it. Once it has been set, the browser answers without waiting.
    watch(gl, "viewport", () => note(false, gl.VIEWPORT));
    for (const name of ["framebufferRenderbuffer", "framebufferTexture2D", "framebufferTextureLayer"]) {
        watch(gl, name, (target) => state.framebuffers.delete(
            gl.getParameter(target == gl.READ_FRAMEBUFFER ? gl.READ_FRAMEBUFFER_BINDING : gl.DRAW_FRAMEBUFFER_BINDING)));
    }
    for (const name of ["renderbufferStorage", "renderbufferStorageMultisample", "deleteRenderbuffer", "deleteTexture",
                        "texImage2D", "texImage3D", "texStorage2D", "texStorage3D", "copyTexImage2D"]) {
        watch(gl, name, forgetFramebuffers);
    }
    watch(gl, "drawingBufferStorage", forgetAll);
});

// With `of_target`, the value belongs to the framebuffer that draws go to, and `name` may be one of its attachments.
EM_JS(bool, flipbook_recall, (GLenum name, bool of_target, GLint* out), {
    const gl = GLctx;
    const state = gl && gl.flipbookState;
    if (!state) {
        return false;
    }
    let values = state.values;
    const framebuffer = of_target && gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING);
    if (framebuffer) {
        values = state.framebuffers.get(framebuffer) || new Map();
        state.framebuffers.set(framebuffer, values);
    }
    let value = values.get(name);
    if (value === undefined) {
        value = !of_target || name == gl.SAMPLE_BUFFERS
            ? gl.getParameter(name)
            : gl.getFramebufferAttachmentParameter(gl.DRAW_FRAMEBUFFER, name, gl.FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING);
        if (gl.isContextLost() || value === null) {
            return false;
        }
        values.set(name, value);
    }
    if (value.length) {
        HEAP32.set(value, out >>> 2);
    } else {
        HEAP32[out >>> 2] = value;
    }
    return true;
});

// Emscripten has no name for an object that JavaScript made. So it is lent one, from a ring that outlasts any guard.
EM_JS(bool, flipbook_name_bound_object, (GLenum binding, GLint* out), {
    const state = GLctx && GLctx.flipbookState;
    if (!state) {
        return false;
    }
    const object = GLctx.getParameter(binding);
    if (!object || object.name !== undefined) {
        HEAP32[out >>> 2] = object ? object.name : 0;
        return true;
    }
    const table = object instanceof WebGLTexture ? GL.textures
                : object instanceof WebGLBuffer ? GL.buffers
                : object instanceof WebGLProgram ? GL.programs
                : object instanceof WebGLSampler ? GL.samplers
                : object instanceof WebGLFramebuffer ? GL.framebuffers
                : object instanceof WebGLRenderbuffer ? GL.renderbuffers : GL.vaos;
    state.rings = state.rings || new Map();
    const ring = state.rings.get(table) || [];
    state.rings.set(table, ring);
    const name = ring.length < 64 ? GL.getNewId(table) : ring.shift();
    ring.push(name);
    table[name] = object;
    HEAP32[out >>> 2] = name;
    return true;
});

EM_JS(bool, flipbook_unmask_renderer, (), {
    // Firefox gives the name anyway, and complains of the extension.
    return !!GLctx && GLctx.getParameter(GLctx.RENDERER) == "WebKit WebGL" &&
           !!GLctx.getExtension("WEBGL_debug_renderer_info");
});
// clang-format on

namespace flipbook::detail::webgl {

void watch_state() {
    flipbook_watch_state();
}

bool recall(GLenum name, GLint* values) {
    switch (name) {
    case GL_ARRAY_BUFFER_BINDING:
    case GL_COPY_READ_BUFFER:
    case GL_CURRENT_PROGRAM:
    case GL_DRAW_FRAMEBUFFER_BINDING:
    case GL_PIXEL_PACK_BUFFER_BINDING:
    case GL_PIXEL_UNPACK_BUFFER_BINDING:
    case GL_READ_FRAMEBUFFER_BINDING:
    case GL_RENDERBUFFER_BINDING:
    case GL_SAMPLER_BINDING:
    case GL_TEXTURE_BINDING_2D:
    case GL_TEXTURE_BINDING_2D_ARRAY:
    case GL_VERTEX_ARRAY_BINDING:
        return flipbook_name_bound_object(name, values);
    // These are the queries of a draw that wait in Chromium.
    case GL_BLEND_SRC_RGB:
    case GL_BLEND_DST_RGB:
    case GL_BLEND_SRC_ALPHA:
    case GL_BLEND_DST_ALPHA:
    case GL_BLEND_EQUATION_RGB:
    case GL_BLEND_EQUATION_ALPHA:
    case GL_COLOR_WRITEMASK:
    case GL_DEPTH_WRITEMASK:
    case GL_DEPTH_FUNC:
    case GL_STENCIL_WRITEMASK:
    case GL_STENCIL_BACK_WRITEMASK:
    case GL_VIEWPORT:
    case GL_SCISSOR_BOX:
    case GL_UNPACK_ROW_LENGTH:
    case GL_UNPACK_IMAGE_HEIGHT:
    case GL_SAMPLE_BUFFERS:
        return flipbook_recall(name, name == GL_SAMPLE_BUFFERS, values);
    default:
        return false;
    }
}

bool recall_encoding(GLenum attachment, GLint* value) {
    return flipbook_recall(attachment, true, value);
}

GLenum renderer_query() {
    constexpr GLenum unmasked_renderer = 0x9246;
    return flipbook_unmask_renderer() ? unmasked_renderer : GL_RENDERER;
}

} // namespace flipbook::detail::webgl
