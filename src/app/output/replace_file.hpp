#pragma once

#include "app/text.hpp"

#include <system_error>

namespace flipbook::app {

/// Gives `destination` the contents of `fresh`, which is in the same folder and is gone if this succeeds.
[[nodiscard]] std::error_code replace_file(const Path& fresh, const Path& destination);

} // namespace flipbook::app
