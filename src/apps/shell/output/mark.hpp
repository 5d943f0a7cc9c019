#pragma once

#include "apps/shell/text.hpp"

namespace flipbook::app {

/// A command replaces only files of the kind that it makes.
enum class OutputKind { atlas, frames, picture };

/// The bytes of a PNG, GIF, WebP or JSON file, with a note near their end that holds their checksum.
std::string marked(std::string bytes, const Path& name, OutputKind kind);

/// Whether flipbook wrote the file, which holds `bytes`, and nobody has changed it since.
bool is_untouched_output(const Path& file, std::string bytes, OutputKind kind);

} // namespace flipbook::app
