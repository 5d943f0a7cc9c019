#pragma once

#include <glad/gl.h>

namespace flipbook::detail::webgl {

// A browser runs WebGL in another process, and some queries wait until that has done all its work. So in a browser we
// watch the calls that change those values, on the context's own object, and answer from what they set.

#ifdef __EMSCRIPTEN__
/// Starts watching the current context, or forgets what a lost one held.
void watch_state();
/// As glGetIntegerv. It returns false, and writes nothing, if the browser should be asked.
bool recall(GLenum name, GLint* values);
/// The same for the colour encoding of an attachment of the framebuffer that draws go to.
bool recall_encoding(GLenum attachment, GLint* value);

/// Chromium and Safari give "WebKit WebGL" as GL_RENDERER. This is the query for the driver's own name, if there is
/// one.
GLenum renderer_query();
#else
inline void watch_state() {}
inline bool recall(GLenum /*name*/, GLint* /*values*/) {
    return false;
}
inline bool recall_encoding(GLenum /*attachment*/, GLint* /*value*/) {
    return false;
}
inline GLenum renderer_query() {
    return GL_RENDERER;
}
#endif

} // namespace flipbook::detail::webgl
