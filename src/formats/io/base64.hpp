#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

namespace flipbook::detail {

/// Nothing if the text has a letter that is neither a digit of base64 nor blank.
std::optional<std::vector<std::byte>> from_base64(std::string_view text);

} // namespace flipbook::detail
