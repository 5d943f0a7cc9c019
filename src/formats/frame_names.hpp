#pragma once

#include "formats/io/sniff.hpp"

#include <span>

namespace flipbook::detail {

/// The clip of a file that does not name one.
constexpr const char* default_clip = "default";

struct NamedFrame {
    /// Folders are parted by '/'.
    std::string name;
    int frame = 0;
    /// In place of a number at the end of the name.
    std::optional<std::int64_t> number{};
};

enum class NamesOf { files, atlas_frames };

/// "Run (2).png", "Run_10" and "Run/3" all belong to Run, in the order of their numbers.
/// A name with no number is a clip of its own.
std::vector<Clip> clips_from_names(Load& load, const Path& source, std::span<const NamedFrame> frames, NamesOf names);

/// Compares runs of digits as numbers.
bool naturally_before(std::string_view a, std::string_view b);
std::string lower_ascii(std::string_view text);
/// With its dot, in lower case.
std::string extension_in(std::string_view name);
Clip clip_of_range(std::string name, int first, int count);

} // namespace flipbook::detail
