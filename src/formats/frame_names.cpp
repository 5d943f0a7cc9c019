#include "formats/frame_names.hpp"

#include "formats/name_counters.hpp"

#include <map>
#include <numeric>

namespace flipbook::detail {
namespace {

using NameGroup = std::vector<const CountedName*>;

Clip clip_of_members(Load& load, const Path& source, std::string name, NameGroup members) {
    const auto number = [](const CountedName* member) { return member->number.value_or(0); };
    std::stable_sort(members.begin(), members.end(), [&](auto* a, auto* b) { return number(a) < number(b); });
    const bool is_timed = std::any_of(members.begin(), members.end(), [](auto* member) { return member->delay; });
    Clip clip{std::move(name)};
    for (const CountedName* member : members) {
        clip.frames.push_back(member->frame->frame);
        if (is_timed) {
            clip.durations.push_back(member->delay.value_or(FrameTime{}));
        }
    }
    const auto gap =
        std::adjacent_find(members.begin(), members.end(), [&](auto* a, auto* b) { return number(b) > number(a) + 1; });
    if (gap != members.end()) {
        load.warn(source, "clip \"", clip.name, "\" has a gap in its numbering, from ", number(gap[0]), " to ",
                  number(gap[1]), " at frame \"", gap[1]->frame->name, "\"");
    }
    return clip;
}

std::vector<Clip> clips_of_names(Load& load, const Path& source, const std::vector<CountedName>& names) {
    std::vector<NameGroup> groups;
    std::map<std::string, std::size_t> by_key;
    std::map<std::string, int> groups_in_folder;
    for (const CountedName& name : names) {
        const auto found = by_key.emplace(name.clip_key(), groups.size());
        if (found.second) {
            groups.emplace_back();
            groups_in_folder[name.folder] += name.number ? 1 : 0;
        }
        groups[found.first->second].push_back(&name);
    }
    // Animations first, so that a sheet's first clip is one that moves.
    std::stable_partition(groups.begin(), groups.end(),
                          [](const NameGroup& group) { return group[0]->number.has_value(); });
    std::vector<Clip> clips;
    for (const NameGroup& group : groups) {
        const CountedName& first = *group[0];
        const bool folder_says_all = first.stem.empty() || (first.number && groups_in_folder[first.folder] == 1);
        clips.push_back(clip_of_members(load, source,
                                        first.folder.empty() ? (first.stem.empty() ? default_clip : first.stem)
                                        : folder_says_all    ? first.folder
                                                             : first.folder + "/" + first.stem,
                                        group));
    }
    return clips;
}

} // namespace

std::string lower_ascii(std::string_view text) {
    std::string lower(text);
    std::transform(lower.begin(), lower.end(), lower.begin(),
                   [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; });
    return lower;
}

std::string extension_in(std::string_view name) {
    return lower_ascii(name.substr(std::min(name.rfind('.'), name.size())));
}

bool naturally_before(std::string_view a, std::string_view b) {
    // Digits are prefixed with their count, so that 9 sorts before 10.
    const auto key = [](std::string_view name) {
        std::string out;
        while (!name.empty()) {
            const std::size_t length = std::min(name.find_first_not_of("0123456789"), name.size());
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

std::vector<Clip> clips_from_names(Load& load, const Path& source, std::span<const NamedFrame> frames, NamesOf names) {
    const CountedNames counted = counted_names(frames, names);
    std::vector<Clip> clips = clips_of_names(load, source, counted.readings);
    // A gap in what may be no animation is not worth a warning.
    Load quiet = load.fresh();
    for (Clip& clip : clips_of_names(quiet, source, counted.doubtful)) {
        if (std::ssize(clips) < playback_limit) {
            clips.push_back(std::move(clip));
        }
    }
    return clips;
}

} // namespace flipbook::detail
