#include "apps/shell/output/mark.hpp"

#include "apps/shell/output/whole_file.hpp"

#include <zlib.h>

namespace flipbook::app {
namespace {

using namespace std::string_literals;

/// The length of a RIFF file's first tag and of the size that follows it.
constexpr std::size_t riff_header = 8;

const std::string json_key = R"("checksum": ")";

std::uint32_t checksum(std::string_view bytes) {
    return static_cast<std::uint32_t>(crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

std::string little_endian(std::size_t value) {
    return {static_cast<char>(value), static_cast<char>(value >> 8), static_cast<char>(value >> 16),
            static_cast<char>(value >> 24)};
}

std::string big_endian(std::size_t value) {
    const std::string bytes = little_endian(value);
    return {bytes.rbegin(), bytes.rend()};
}

/// The bytes that carry a note in some format, and how far before the file's end they go.
struct Wrapped {
    std::string bytes;
    std::size_t from_end;
};

Wrapped wrapped(const std::string& note, const std::string& extension, std::string_view file) {
    if (extension == ".png") {
        const std::string chunk = "tEXtComment\0"s + note;
        return {big_endian(chunk.size() - 4) + chunk + big_endian(checksum(chunk)), 12};
    }
    if (extension == ".gif") {
        return {"\x21\xFE"s + static_cast<char>(note.size()) + note + '\0', 1};
    }
    if (extension == ".webp") {
        return {"FLPB" + little_endian(note.size()) + note + std::string(note.size() % 2, '\0'), 0};
    }
    // A large atlas is written on one line.
    const bool indented = file.ends_with("\n}\n");
    return {(indented ? ",\n\t" : ",") + (json_key + note) + '"', indented ? 3U : 2U};
}

std::string note_for(std::string_view bytes, OutputKind kind) {
    constexpr std::array names{"atlas", "frames", "picture"};
    // The start is left out, since a WebP's size there changes with the note.
    return fmt::format("flipbook {} {:08x}", names.at(static_cast<std::size_t>(kind)),
                       checksum(bytes.substr(std::min(riff_header, bytes.size()))));
}

} // namespace

std::string marked(std::string bytes, const Path& name, OutputKind kind) {
    const Wrapped note = wrapped(note_for(bytes, kind), extension_of(name), bytes);
    bytes.insert(bytes.size() - note.from_end, note.bytes);
    if (extension_of(name) == ".webp") {
        bytes.replace(4, 4, little_endian(bytes.size() - riff_header));
    }
    return bytes;
}

bool is_untouched_output(const Path& file, std::string bytes, OutputKind kind) {
    if (extension_of(file) == ".json") {
        // Git on Windows changes the line ends.
        std::erase(bytes, '\r');
    }
    const Wrapped note = wrapped(note_for({}, kind), extension_of(file), bytes);
    const std::size_t tail = note.bytes.size() + note.from_end;
    return bytes.size() >= tail + riff_header &&
           marked(std::string(bytes).erase(bytes.size() - tail, note.bytes.size()), file, kind) == bytes;
}

} // namespace flipbook::app
