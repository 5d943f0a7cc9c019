#include "gl/object.hpp"

namespace flipbook::detail {

Object::Object(const Device& gl, Kind kind) : gl_(&gl), kind_(kind) {
    if (kind == program) {
        name_ = gl.CreateProgram();
    } else {
        const std::array make{gl.GenBuffers, gl.GenTextures, gl.GenVertexArrays};
        make[kind](1, &name_);
    }
}

Object::~Object() {
    if (name_ != 0 && kind_ == program) {
        gl_->DeleteProgram(name_);
    } else if (name_ != 0) {
        const std::array unmake{gl_->DeleteBuffers, gl_->DeleteTextures, gl_->DeleteVertexArrays};
        unmake[kind_](1, &name_);
    }
}

} // namespace flipbook::detail
