#pragma once

#include <flipbook/image.hpp>

#include <string>

namespace flipbook::app {

std::string encode_png(const Image& image);

} // namespace flipbook::app
