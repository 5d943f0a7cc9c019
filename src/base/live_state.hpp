#pragma once

#include "base/message.hpp"

namespace flipbook::detail {

/// What a public object's pointer leads to. Throws if the object was moved from.
template <class Pointer> auto& live(const Pointer& state) {
    if (!state) {
        fail(ErrorCode::invalid_argument, "this object was moved from: it may only be assigned to or destroyed");
    }
    return *state;
}

} // namespace flipbook::detail
