#include "formats/frame_names.hpp"

#include <charconv>
#include <map>
#include <numeric>

namespace flipbook::detail {
namespace {

constexpr std::string_view digits = "0123456789";

struct ParsedName {
    std::string folder;
    std::string stem;
    std::optional<std::int64_t> number;
};

ParsedName parse(const NamedFrame& frame) {
    std::string name = frame.name;
    std::replace(name.begin(), name.end(), '\\', '/');
    if (has_image_extension(name)) {
        name.erase(name.rfind('.'));
    }
    const std::size_t slash = name.rfind('/') + 1;
    ParsedName parsed{name.substr(0, std::max<std::size_t>(slash, 1) - 1), name.substr(slash), frame.number};
    std::string& stem = parsed.stem;
    const std::size_t end = stem.find_last_not_of(")] ") + 1;
    const std::size_t start = end == 0 ? 0 : stem.find_last_not_of(digits, end - 1) + 1;
    std::int64_t number = 0;
    if (!parsed.number && start < end && end - start <= 18) {
        std::from_chars(stem.data() + start, stem.data() + end, number);
        parsed.number = number;
        stem.erase(start);
        stem.erase(stem.find_last_not_of(" _-.([#") + 1);
    }
    return parsed;
}

struct Group {
    ParsedName name;
    std::vector<std::pair<std::int64_t, const NamedFrame*>> members;
};

} // namespace

std::string lower_ascii(std::string_view text) {
    std::string lower(text);
    std::transform(lower.begin(), lower.end(), lower.begin(),
                   [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; });
    return lower;
}

bool has_image_extension(std::string_view name) {
    constexpr std::array<std::string_view, 7> extensions{".png", ".jpg", ".jpeg", ".bmp", ".tga", ".gif", ".webp"};
    const std::string extension = lower_ascii(name.substr(std::min(name.rfind('.'), name.size())));
    return std::find(extensions.begin(), extensions.end(), extension) != extensions.end();
}

bool naturally_before(std::string_view a, std::string_view b) {
    // Digits are prefixed with their count, so that 9 sorts before 10.
    const auto key = [](std::string_view name) {
        std::string out;
        while (!name.empty()) {
            const std::size_t length = std::min(name.find_first_not_of(digits), name.size());
            std::string_view token = name.substr(0, std::max<std::size_t>(length, 1));
            name.remove_prefix(token.size());
            if (length > 0) {
                token.remove_prefix(std::min(token.find_first_not_of('0'), length));
                out += {'0', static_cast<char>(std::min<std::size_t>(token.size(), 127))};
            }
            out += token;
        }
        return lower_ascii(out);
    };
    return std::pair{key(a), a} < std::pair{key(b), b};
}

Clip clip_of_range(std::string name, int first, int count) {
    Clip clip{std::move(name), std::vector<int>(count)};
    std::iota(clip.frames.begin(), clip.frames.end(), first);
    return clip;
}

std::vector<Clip> clips_from_names(Load& load, const Path& source, std::span<const NamedFrame> frames) {
    std::vector<Group> groups;
    std::map<std::string, std::size_t> by_name;
    std::map<std::string, int> groups_in_folder;
    for (const NamedFrame& frame : frames) {
        const ParsedName name = parse(frame);
        const std::string key = name.folder + "/" + (name.number ? lower_ascii(name.stem) + "/" : name.stem);
        const auto found = by_name.emplace(key, groups.size());
        if (found.second) {
            groups.push_back({name, {}});
            groups_in_folder[name.folder] += name.number ? 1 : 0;
        }
        groups[found.first->second].members.emplace_back(name.number.value_or(0), &frame);
    }
    // Animations first, so that a sheet's first clip is one that moves.
    std::stable_partition(groups.begin(), groups.end(),
                          [](const Group& group) { return group.name.number.has_value(); });
    std::vector<Clip> clips;
    for (Group& group : groups) {
        const auto& [folder, stem, number] = group.name;
        const bool folder_says_all = stem.empty() || (number && groups_in_folder[folder] == 1);
        Clip& clip = clips.emplace_back();
        clip.name = folder.empty()    ? (stem.empty() ? default_clip : stem)
                    : folder_says_all ? folder
                                      : std::string(folder).append("/").append(stem);
        std::stable_sort(group.members.begin(), group.members.end(),
                         [](const auto& a, const auto& b) { return a.first < b.first; });
        for (const auto& member : group.members) {
            clip.frames.push_back(member.second->frame);
        }
        const auto gap = std::adjacent_find(group.members.begin(), group.members.end(),
                                            [](const auto& a, const auto& b) { return b.first > a.first + 1; });
        if (gap != group.members.end()) {
            load.warn(source, "clip \"", clip.name, "\" has a gap in its numbering, from ", gap[0].first, " to ",
                      gap[1].first, " at frame \"", gap[1].second->name, "\"");
        }
    }
    return clips;
}

} // namespace flipbook::detail
