#pragma once

#include "core/message.hpp"

#include <fmt/core.h>

#include <utility>

namespace flipbook::app {

using Path = std::filesystem::path;
using detail::fail;
using detail::message;
using detail::path_from;
using detail::printable;
using detail::utf8;

template <class... Parts> void warn(const Parts&... parts) {
    fmt::print(stderr, "flipbook: warning: {}\n", message(parts...));
}

constexpr std::array<const char*, 4> direction_names{"forward", "reverse", "pingpong", "pingpong_reverse"};

} // namespace flipbook::app
