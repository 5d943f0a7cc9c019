#pragma once

#include "formats/io/value.hpp"

namespace flipbook::detail {

/// The global ids of a layer or a chunk, however they are encoded. Throws unless there are just `count`.
std::vector<std::uint32_t> tiled_gids(const Path& file, const Value& layer, const Value& data, std::size_t count);

} // namespace flipbook::detail
