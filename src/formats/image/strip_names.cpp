#include "formats/image/cut.hpp"

#include "formats/frame_names.hpp"

#include <charconv>

namespace flipbook::detail {
namespace {

/// Takes the parts of a size or a count off the front of a name in lower case.
struct NameScanner {
    std::string_view rest;

    bool take(std::string_view word) {
        const bool found = rest.starts_with(word);
        rest.remove_prefix(found ? word.size() : 0);
        return found;
    }
    /// 0 if there is none. A number with a leading zero counts files, not frames.
    int number() {
        int value = 0;
        if (!rest.empty() && rest[0] >= '1' && rest[0] <= '9') {
            rest.remove_prefix(std::from_chars(rest.data(), rest.data() + rest.size(), value).ptr - rest.data());
        }
        return value;
    }
};

constexpr std::string_view word_breaks = " _-.()[]";

std::optional<NamedStrip> counted_strip(NameScanner& name, Size image) {
    const bool is_game_makers = name.take("strip");
    const int count = name.number();
    if (count == 0 || !(is_game_makers || name.take("frames") || name.take(" frames") || name.take("_frames"))) {
        return std::nullopt;
    }
    const bool is_column =
        !is_game_makers && image.height > image.width && image.height == std::int64_t{image.width} * count;
    return is_column ? NamedStrip{{}, {.columns = 1, .rows = count}, true}
                     : NamedStrip{{}, {.columns = count, .rows = 1}, image.width % count == 0};
}

std::optional<NamedStrip> sized_strip(NameScanner& name, Size image, bool is_bracketed) {
    const int width = name.number();
    const int height = name.take("x") || name.take(" x ") ? name.number() : 0;
    if (width == 0 || height == 0) {
        return std::nullopt;
    }
    name.take("px");
    const Grid grid{width, height, image.width / width, image.height / height};
    const bool fits = image.width % width == 0 && image.height % height == 0;
    constexpr int smallest_cell = 8;
    const bool is_a_size =
        grid.columns == 1 || grid.rows == 1 || (is_bracketed && std::min(width, height) > smallest_cell);
    return NamedStrip{{}, grid, fits && is_a_size};
}

} // namespace

std::optional<NamedStrip> strip_in_name(std::string_view file_name, Size image) {
    const std::string_view stem = file_name.substr(0, file_name.rfind('.'));
    const std::string lower = lower_ascii(stem);
    const std::size_t own_name = lower.rfind('/') + 1;
    for (std::size_t start = own_name; start < lower.size(); ++start) {
        if (start > own_name && word_breaks.find(lower[start - 1]) == std::string_view::npos) {
            continue;
        }
        NameScanner name{std::string_view(lower).substr(start)};
        std::optional<NamedStrip> strip = counted_strip(name, image);
        if (!strip) {
            name.rest = std::string_view(lower).substr(start);
            strip = sized_strip(name, image, start > 0 && lower[start - 1] == '(');
        }
        if (!strip || (!name.rest.empty() && word_breaks.find(name.rest[0]) == std::string_view::npos)) {
            continue;
        }
        const std::string_view before = stem.substr(0, stem.substr(0, start).find_last_not_of(" _-.([") + 1);
        std::string_view after = stem.substr(stem.size() - name.rest.size());
        after.remove_prefix(
            std::min(after.find_first_not_of(before.size() > own_name ? ")]" : word_breaks), after.size()));
        strip->clip = std::string(before).append(after);
        if (strip->clip.size() <= own_name) {
            strip->clip = own_name > 0 ? stem.substr(0, own_name - 1) : stem;
        }
        return strip;
    }
    return std::nullopt;
}

} // namespace flipbook::detail
