#pragma once

#include "base/message.hpp"

#include <flipbook/flipbook.h>

namespace flipbook::c {

using detail::fail;

/// Inside a `catch`: remembers the message, and gives the code.
flipbook_status status_of_exception(const char* function) noexcept;

/// The body of every function that returns a status. No exception leaves it.
template <class Work> flipbook_status guarded(const char* function, const Work& work) noexcept {
    try {
        work();
        return FLIPBOOK_OK;
    } catch (...) {
        return status_of_exception(function);
    }
}

/// As `guarded`, for text and levels. Every build has the same functions, so that a binding loads with any. The work
/// must be a generic lambda: a build without the readers never instantiates that, and so does not link what it calls.
template <class Work> flipbook_status with_readers(const char* function, [[maybe_unused]] const Work& work) noexcept {
#ifdef FLIPBOOK_READERS
    return guarded(function, work);
#else
    return guarded(function, [] {
        fail(ErrorCode::unsupported, "this build has no text or levels; configure it with -DFLIPBOOK_READERS=ON");
    });
#endif
}

template <class T> T& required(T* pointer, const char* name) {
    if (pointer == nullptr) {
        fail(ErrorCode::invalid_argument, name, " is null");
    }
    return *pointer;
}

inline const char* required_text(const char* text, const char* name) {
    return &required(text, name);
}

inline const char* text_or_empty(const char* text) {
    return text != nullptr ? text : "";
}

/// Warns of the first such sprite that each log callback is there to hear of.
void warn_of_zeroed_sprite();

} // namespace flipbook::c
