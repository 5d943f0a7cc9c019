#ifndef FLIPBOOK_C_STATUS_H
#define FLIPBOOK_C_STATUS_H

// Errors and versions

#include <flipbook/export.h>

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// `FLIPBOOK_OK`, or what went wrong.
typedef int32_t flipbook_status;
/// The values of a `flipbook_status`.
enum flipbook_status_value {
    FLIPBOOK_OK = 0,               ///< It worked.
    FLIPBOOK_UNREADABLE_FILE = 1,  ///< A file is missing, or the system refused to read or write it.
    FLIPBOOK_BROKEN_FILE = 2,      ///< A file is cut short, damaged or inconsistent.
    FLIPBOOK_UNSUPPORTED = 3,      ///< A format, a version or an option that this build does not know.
    FLIPBOOK_OVER_LIMIT = 4,       ///< Too large for a limit, for the device or for the memory that there is.
    FLIPBOOK_INVALID_ARGUMENT = 5, ///< A null pointer, a stale handle, or a value that cannot be right.
    FLIPBOOK_NOT_FOUND = 6,        ///< No clip, frame or layer of that name or index.
    FLIPBOOK_NO_CONTEXT = 7,       ///< No OpenGL 3.3 or OpenGL ES 3.0 context is current.
    FLIPBOOK_SHADER_ERROR = 8,     ///< The driver did not compile a shader.
    FLIPBOOK_OTHER_ERROR = 9       ///< The system failed in some other way.
};

/// The message of the last call on this thread that failed. It lasts until the next one fails, and is never null.
FLIPBOOK_API const char* flipbook_last_error(void);
/// Takes one warning, which lasts until it returns, and the `user` pointer that was given with it.
typedef void (*flipbook_log_callback)(const char* warning, void* user);
/// Sends every warning of the process there, on the thread that meets it. Until this is called, they go to standard
/// error. With a null callback they are dropped.
FLIPBOOK_API flipbook_status flipbook_set_log_callback(flipbook_log_callback callback, void* user);
/// The library's version, such as "0.3.0".
FLIPBOOK_API const char* flipbook_version(void);
/// `FLIPBOOK_ABI` grows only when a function, a field or a constant of an earlier release changes. It is the number in
/// the shared library's name.
enum flipbook_abi_number { FLIPBOOK_ABI = 1 };
/// The library's own `FLIPBOOK_ABI`, for a binding to compare with the one that it was written for.
FLIPBOOK_API int32_t flipbook_abi(void);

#ifdef __cplusplus
}
#endif

#endif
