#include "gl/object.hpp"

namespace flipbook::detail {

Object::Object(const Device& gl, Kind kind) : gl_(&gl), generation_(gl.generation), kind_(kind) {
    if (kind == program) {
        // WebGL throws at the null that a lost context may give.
        name_ = gl.is_lost() ? 0 : gl.CreateProgram();
    } else {
        const std::array make{gl.GenBuffers, gl.GenTextures, gl.GenVertexArrays, gl.GenFramebuffers,
                              gl.GenRenderbuffers};
        make[kind](1, &name_);
    }
}

Object::~Object() {
    if (name_ == 0 || generation_ != gl_->generation || !gl_->is_current()) {
        return;
    }
    if (kind_ == program) {
        gl_->DeleteProgram(name_);
    } else {
        const std::array unmake{gl_->DeleteBuffers, gl_->DeleteTextures, gl_->DeleteVertexArrays,
                                gl_->DeleteFramebuffers, gl_->DeleteRenderbuffers};
        unmake[kind_](1, &name_);
    }
}

} // namespace flipbook::detail
