#include "c/status.hpp"

#include "release.hpp"

#include <atomic>
#include <cstdio>

namespace flipbook::c {
namespace {

/// Of a fixed size, so that it can report that memory has run out.
thread_local std::array<char, 2048> last_error{};

std::atomic<bool> has_warned_of_zeroed_sprite = false;

flipbook_status remembered(flipbook_status status, const char* function, const char* cause) {
    if (std::snprintf(last_error.data(), last_error.size(), "%s: %s", function, cause) >= std::ssize(last_error)) {
        // The cut may have split a character of UTF-8.
        for (std::size_t end = last_error.size() - 1; end > 0 && (last_error[end - 1] & 0x80) != 0; --end) {
            last_error[end - 1] = 0;
        }
    }
    return status;
}

static_assert(static_cast<int>(ErrorCode::unreadable_file) + 1 == FLIPBOOK_UNREADABLE_FILE &&
              static_cast<int>(ErrorCode::shader) + 1 == FLIPBOOK_SHADER_ERROR);

} // namespace

flipbook_status status_of_exception(const char* function) noexcept {
    try {
        throw;
    } catch (const Error& error) {
        return remembered(static_cast<flipbook_status>(error.code()) + 1, function, error.what());
    } catch (const std::bad_alloc&) {
        return remembered(FLIPBOOK_OVER_LIMIT, function, "out of memory");
    } catch (const std::length_error&) {
        return remembered(FLIPBOOK_OVER_LIMIT, function, "out of memory");
    } catch (const std::exception& error) {
        return remembered(FLIPBOOK_OTHER_ERROR, function, error.what());
    } catch (...) {
        return remembered(FLIPBOOK_OTHER_ERROR, function, "an unknown exception");
    }
}

void warn_of_zeroed_sprite() {
    if (!has_warned_of_zeroed_sprite.exchange(true)) {
        detail::log_warning("a flipbook_sprite was started from zeros, and so shows nothing: start it from "
                            "flipbook_make_sprite, which sets its scale, its tint and `visible`");
    }
}

} // namespace flipbook::c

const char* flipbook_last_error(void) {
    return flipbook::c::last_error.data();
}

flipbook_status flipbook_set_log_callback(flipbook_log_callback callback, void* user) {
    return flipbook::c::guarded(__func__, [&] {
        const auto pass_on = [=](std::string_view warning) { callback(std::string(warning).c_str(), user); };
        flipbook::set_log_callback(callback != nullptr ? pass_on : flipbook::LogCallback());
        flipbook::c::has_warned_of_zeroed_sprite = false;
    });
}

const char* flipbook_version(void) {
    return flipbook::detail::release;
}

int32_t flipbook_abi(void) {
    return FLIPBOOK_ABI;
}
