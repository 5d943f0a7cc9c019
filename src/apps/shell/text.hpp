#pragma once

#include "base/direction.hpp"
#include "base/hex_color.hpp"
#include "base/message.hpp"

#include <fmt/format.h>

#include <chrono>
#include <utility>

namespace flipbook::app {

using Path = std::filesystem::path;
using detail::color_from;
using detail::counted;
using detail::direction_names;
using detail::fail;
using detail::is_pingpong;
using detail::last_name;
using detail::message;
using detail::path_from;
using detail::printable;
using detail::utf8;

template <class... Parts> void warn(const Parts&... parts) {
    fmt::print(stderr, "flipbook: warning: {}\n", message(parts...));
}

/// Prints a line a second, so a short job prints nothing.
class Progress {
public:
    void report(const char* doing, std::size_t done, std::size_t total) {
        const auto now = std::chrono::steady_clock::now();
        if (now - last_ >= std::chrono::seconds(1)) {
            last_ = now;
            fmt::print(stderr, "flipbook: {}: {} of {}\n", doing, done, total);
        }
    }

private:
    std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

} // namespace flipbook::app
