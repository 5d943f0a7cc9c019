#pragma once

#include "apps/editor/model/document.hpp"

namespace flipbook::app {

/// The lines of C++ that play the clip, once the description is saved.
std::string code_for(const Document& document, std::string_view clip);

} // namespace flipbook::app
