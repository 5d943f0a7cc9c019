#pragma once

#include "base/direction.hpp"
#include "base/hex_color.hpp"
#include "base/message.hpp"

#include <fmt/format.h>

#include <utility>

namespace flipbook::app {

using Path = std::filesystem::path;
using detail::color_from;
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

} // namespace flipbook::app
