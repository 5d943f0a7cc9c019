#pragma once

#include "gl/object.hpp"

#include <string>

namespace flipbook::detail {

/// Throws `ErrorCode::shader` with the driver's log. If the fragment shader ends in a host's own source, after a
/// `#line 1`, the message quotes the faulty line of that. In a lost context it gives a useless program.
Object link_program(const Device& gl, const std::string& vertex, const std::string& fragment,
                    std::string_view custom_source);

} // namespace flipbook::detail
