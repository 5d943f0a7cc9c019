#include "formats/name_counters.hpp"

#include "formats/io/folder_listing.hpp"

#include <charconv>
#include <map>
#include <set>

namespace flipbook::detail {
namespace {

constexpr std::string_view decimal_digits = "0123456789";
constexpr std::string_view before_a_number = " _-.([#";

/// A run of digits in a name.
struct Digits {
    std::size_t start = 0;
    std::size_t end = 0;

    [[nodiscard]] std::size_t size() const { return end - start; }
    [[nodiscard]] bool is_a_number() const { return size() > 0 && size() <= 18; }
    [[nodiscard]] std::int64_t value_in(std::string_view name) const {
        std::int64_t value = 0;
        std::from_chars(name.data() + start, name.data() + end, value);
        return value;
    }
};

Digits last_digits(std::string_view name) {
    const std::size_t end = name.find_last_not_of(")] ") + 1;
    return {end == 0 ? 0 : name.find_last_not_of(decimal_digits, end - 1) + 1, end};
}

std::string text_before(std::string_view name, Digits digits) {
    return std::string(name.substr(0, name.substr(0, digits.start).find_last_not_of(before_a_number) + 1));
}

/// Tools that split a GIF end each name with its delay: "_delay-0.04s".
std::optional<FrameTime> take_delay(std::string& name) {
    constexpr std::string_view mark = "_delay-";
    const std::size_t start = name.rfind(mark);
    if (start == std::string::npos || !name.ends_with('s')) {
        return std::nullopt;
    }
    std::string seconds = name.substr(start + mark.size(), name.size() - start - mark.size() - 1);
    const std::size_t point = std::min(seconds.find('.'), seconds.size());
    seconds.erase(point, 1);
    if (point == 0 || point > 4 || seconds.size() - point > 4 ||
        seconds.find_first_not_of(decimal_digits) != std::string::npos) {
        return std::nullopt;
    }
    name.erase(start);
    seconds.resize(point + 4, '0');
    const std::int64_t ticks = Digits{0, seconds.size()}.value_in(seconds);
    return ticks > 0 ? FrameTime::ticks(ticks, 10'000) : FrameTime{};
}

CountedName by_last_number(const NamedFrame& frame, NamesOf source) {
    std::string path = frame.name;
    std::replace(path.begin(), path.end(), '\\', '/');
    if (has_image_extension(path) || (source == NamesOf::files && role_of(path) == FileRole::source)) {
        path.erase(path.rfind('.'));
    }
    const std::size_t slash = path.rfind('/') + 1;
    CountedName name{&frame, path.substr(0, std::max<std::size_t>(slash, 1) - 1), path.substr(slash)};
    name.delay = take_delay(name.plain);
    name.stem = name.plain;
    name.number = frame.number;
    if (const Digits digits = last_digits(name.plain); !name.number && digits.is_a_number()) {
        name.number = digits.value_in(name.plain);
        name.stem = text_before(name.plain, digits);
    }
    return name;
}

using NameGroups = std::map<std::string, std::vector<CountedName*>>;

NameGroups by_clip(std::vector<CountedName>& names) {
    NameGroups groups;
    for (CountedName& name : names) {
        if (!name.frame->number) {
            groups[name.clip_key()].push_back(&name);
        }
    }
    return groups;
}

/// Adobe Animate puts four digits straight after a symbol's name, so "attack10002" is frame 2 of "attack1". That
/// shows when the last four digits start afresh for each run of digits before them.
void part_symbols_from_counters(const std::vector<CountedName*>& group) {
    constexpr std::size_t counter_digits = 4;
    constexpr std::int64_t counter_range = 10'000;
    std::map<std::string, std::int64_t> first_counters;
    bool has_symbol_digits = false;
    for (const CountedName* name : group) {
        const Digits digits = last_digits(name->plain);
        const std::int64_t number = name->number.value_or(0);
        if (!name->number || digits.size() < counter_digits || number % counter_range == counter_range - 1) {
            return;
        }
        has_symbol_digits |= number >= counter_range;
        std::int64_t& first =
            first_counters
                .try_emplace(name->plain.substr(digits.start, digits.size() - counter_digits), number % counter_range)
                .first->second;
        first = std::min(first, number % counter_range);
    }
    // Alone, a file called IMG_10001.png is more likely a camera's than Animate's.
    if (!has_symbol_digits || (first_counters.size() == 1 && has_image_extension(group[0]->frame->name)) ||
        std::any_of(first_counters.begin(), first_counters.end(), [](const auto& entry) { return entry.second > 1; })) {
        return;
    }
    for (CountedName* name : group) {
        if (const Digits digits = last_digits(name->plain); digits.size() > counter_digits) {
            name->stem = name->plain.substr(0, digits.end - counter_digits);
            name->number = name->number.value_or(0) % counter_range;
        }
    }
}

constexpr bool is_letter(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || (letter & 0x80) != 0;
}

/// The numbers that have text after them, and are not a scale ("@2x") or a size ("32x32").
std::vector<Digits> inner_numbers(std::string_view name) {
    constexpr std::size_t longest_name = 255;
    constexpr std::size_t most_numbers = 4;
    const auto is_digit = [&](std::size_t at) { return at < name.size() && name[at] >= '0' && name[at] <= '9'; };
    std::vector<Digits> found;
    for (Digits digits; name.size() <= longest_name && found.size() < most_numbers;) {
        digits.start = name.find_first_of(decimal_digits, digits.end);
        digits.end = name.find_first_not_of(decimal_digits, digits.start);
        if (digits.end == std::string_view::npos ||
            std::none_of(name.begin() + static_cast<std::ptrdiff_t>(digits.end), name.end(), is_letter)) {
            break;
        }
        const char before = digits.start > 0 ? name[digits.start - 1] : ' ';
        const bool is_size =
            (name[digits.end] == 'x' && is_digit(digits.end + 1)) || (before == 'x' && is_digit(digits.start - 2));
        if (digits.is_a_number() && before != '@' && !is_size) {
            found.push_back(digits);
        }
    }
    return found;
}

/// Names that differ only in one number with text after it.
struct Series {
    std::set<std::int64_t> numbers;
    /// Whether the number stands apart from the words, as a counter does.
    bool is_clear = false;

    [[nodiscard]] bool counts_up() const {
        const auto follow = [](std::int64_t a, std::int64_t b) { return b == a + 1; };
        return std::adjacent_find(numbers.begin(), numbers.end(), follow) != numbers.end();
    }
};

std::string series_key(const CountedName& name, Digits digits) {
    return name.folder + '/' + lower_ascii(name.plain.substr(0, digits.start) + '/' + name.plain.substr(digits.end));
}

bool is_clearly_a_counter(std::string_view name, Digits digits, NamesOf source) {
    const bool stands_apart =
        digits.start == 0 || before_a_number.find(name[digits.start - 1]) != std::string_view::npos;
    const bool is_padded = digits.size() > 1 && name[digits.start] == '0';
    // A game asks an atlas for its pictures by name, so there each keeps a clip of its own.
    return name[digits.end] == '@' ||
           (source == NamesOf::files && (is_padded || (stands_apart && !is_letter(name[digits.end]))));
}

CountedName by_inner_number(CountedName name, Digits digits) {
    const std::string before = text_before(name.plain, digits);
    const std::size_t after = name.plain.find_first_not_of(before.empty() ? " _-.)]" : ")]", digits.end);
    name.number = digits.value_in(name.plain);
    name.stem = before + name.plain.substr(std::min(after, name.plain.size()));
    return name;
}

/// Looks further into the names that would each be a clip of one frame.
void count_by_inner_numbers(CountedNames& names, NamesOf source) {
    std::vector<CountedName*> alone;
    for (const auto& [key, group] : by_clip(names.readings)) {
        if (group.size() == 1) {
            alone.push_back(group[0]);
        }
    }
    std::sort(alone.begin(), alone.end());
    std::map<std::string, Series> all_series;
    for (const CountedName* name : alone) {
        for (const Digits digits : inner_numbers(name->plain)) {
            Series& series = all_series[series_key(*name, digits)];
            series.numbers.insert(digits.value_in(name->plain));
            series.is_clear |= is_clearly_a_counter(name->plain, digits, source);
        }
    }
    std::erase_if(all_series, [](const auto& entry) { return !entry.second.counts_up(); });
    for (CountedName* name : alone) {
        const Series* longest = nullptr;
        Digits counter;
        for (const Digits digits : inner_numbers(name->plain)) {
            const auto found = all_series.find(series_key(*name, digits));
            if (found != all_series.end() &&
                (longest == nullptr || found->second.numbers.size() >= longest->numbers.size())) {
                longest = &found->second;
                counter = digits;
            }
        }
        if (longest != nullptr) {
            (longest->is_clear ? *name : names.doubtful.emplace_back()) = by_inner_number(*name, counter);
        }
    }
}

} // namespace

std::string CountedName::clip_key() const {
    return folder + "/" + (number ? lower_ascii(stem) + "/" : stem);
}

CountedNames counted_names(std::span<const NamedFrame> frames, NamesOf source) {
    CountedNames names;
    std::transform(frames.begin(), frames.end(), std::back_inserter(names.readings),
                   [&](const NamedFrame& frame) { return by_last_number(frame, source); });
    for (const auto& [key, group] : by_clip(names.readings)) {
        part_symbols_from_counters(group);
    }
    count_by_inner_numbers(names, source);
    return names;
}

} // namespace flipbook::detail
