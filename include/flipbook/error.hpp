#pragma once

#include <flipbook/export.hpp>

#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace flipbook {

/// The kinds of failure.
enum class ErrorCode {
    unreadable_file,  ///< Missing, or the system refused to read it.
    broken_file,      ///< Cut short, damaged or inconsistent.
    unsupported,      ///< A format or a version that this build does not read.
    over_limit,       ///< Past a `Limits` value, the device's largest texture, or the memory that there is.
    invalid_argument, ///< An option that cannot be right, or a stale id.
    not_found,        ///< No clip, frame or layer of that name or index.
    no_context,       ///< No window, or no OpenGL 3.3 or OpenGL ES 3.0.
    shader,           ///< A shader did not compile.
};

/// The one exception that flipbook throws. `what()` names the file and the cause.
class FLIPBOOK_API Error : public std::runtime_error {
public:
    /// `message` becomes `what()`.
    Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}
    /// The kind of failure.
    [[nodiscard]] ErrorCode code() const noexcept { return code_; }

private:
    ErrorCode code_;
};

/// Takes one warning: a line of text with no line break.
using LogCallback = std::function<void(std::string_view warning)>;

/// Sends every warning of the process there, on the thread that meets it, and returns the callback that had them.
/// The first one writes to standard error. An empty one drops them.
FLIPBOOK_API LogCallback set_log_callback(LogCallback callback);

} // namespace flipbook
