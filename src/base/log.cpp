#include "base/message.hpp"

#include <cstdio>
#include <mutex>
#include <utility>

namespace flipbook {
namespace {

void write_to_standard_error(std::string_view warning) {
    std::fprintf(stderr, "flipbook: warning: %.*s\n", static_cast<int>(warning.size()), warning.data());
}

struct Log {
    std::mutex mutex;
    LogCallback callback = write_to_standard_error;
};

Log& process_log() {
    // Never destroyed: a host's static objects may warn as they go.
    static auto* const log = new Log;
    return *log;
}

} // namespace

LogCallback set_log_callback(LogCallback callback) {
    const std::lock_guard lock(process_log().mutex);
    return std::exchange(process_log().callback, std::move(callback));
}

void detail::log_warning(std::string_view warning) {
    std::unique_lock lock(process_log().mutex);
    const LogCallback callback = process_log().callback;
    // The callback may itself call flipbook.
    lock.unlock();
    if (callback) {
        callback(warning);
    }
}

} // namespace flipbook
