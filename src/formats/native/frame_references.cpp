#include "formats/native/frame_references.hpp"

#include "formats/frame_names.hpp"
#include "formats/io/text.hpp"

#include <charconv>
#include <unordered_map>
#include <unordered_set>

namespace flipbook::detail {
namespace {

/// A name that is not UTF-8 would not come back from JSON as it is.
template <class Named> std::vector<bool> have_own_names(const std::vector<Named>& all) {
    std::unordered_map<std::string_view, int> uses;
    for (const Named& one : all) {
        ++uses[one.name];
    }
    std::vector<bool> own(all.size());
    std::transform(all.begin(), all.end(), own.begin(),
                   [&](const Named& one) { return !one.name.empty() && uses[one.name] == 1 && is_utf8(one.name); });
    return own;
}

std::optional<std::int64_t> last_number_in(std::string_view name) {
    constexpr std::string_view digits = "0123456789";
    const std::string_view head = name.substr(0, name.find_last_of(digits) + 1);
    const std::string_view last = head.substr(head.find_last_not_of(digits) + 1);
    int number = 0;
    return std::from_chars(last.data(), last.data() + last.size(), number).ec == std::errc() ? std::optional(number)
                                                                                             : std::nullopt;
}

bool frames_are_files(const Sheet& art) {
    std::unordered_set<std::string> files;
    for (const Path& file : art.files()) {
        files.insert(utf8(file.filename()));
    }
    return std::all_of(art.frames().begin(), art.frames().end(), [&](const Frame& frame) {
        return files.contains(frame.name.substr(frame.name.rfind('/') + 1));
    });
}

/// "hero 7.aseprite" names another picture as soon as a frame is put before it. A file keeps its name.
bool names_only_count(const Sheet& art) {
    const std::vector<Frame>& frames = art.frames();
    const std::optional<std::int64_t> first = last_number_in(frames[0].name);
    const auto counts_on = [&](const Frame& frame) {
        return last_number_in(frame.name) == *first + (&frame - frames.data());
    };
    return first && std::all_of(frames.begin(), frames.end(), counts_on) && !frames_are_files(art);
}

} // namespace

ArtReferences::ArtReferences(const Sheet& art, bool is_plain_image)
    : art_(art), clip_has_own_name_(have_own_names(art.clips())),
      frame_has_own_name_(is_plain_image ? std::vector<bool>(art.frames().size()) : have_own_names(art.frames())),
      places_(art.frames().size()), names_count_frames_(names_only_count(art)) {
    const std::vector<Clip>& clips = art.clips();
    for (int clip = 0; clip < std::ssize(clips); ++clip) {
        const std::vector<int>& frames = clips[clip].frames;
        // A place among all the frames says no more than a frame's own name or number.
        const bool tells_more = clips.size() > 1 ? clips[clip].name != default_clip : frames.size() < places_.size();
        for (int place = 0; tells_more && place < std::ssize(frames); ++place) {
            auto& best = places_[frames[place]];
            if (!best || frames.size() < clips[best->first].frames.size()) {
                best = {clip, place};
            }
        }
    }
}

NameOrNumber ArtReferences::clip(int index) const {
    return clip_has_own_name_[index] && index >= art_.grid().rows ? NameOrNumber(art_.clips()[index].name) : index;
}

FrameReference ArtReferences::frame(int index) const {
    if (const auto& place = places_[index]; place && (names_count_frames_ || !frame_has_own_name_[index])) {
        return {clip(place->first), place->second};
    }
    return {frame_has_own_name_[index] ? NameOrNumber(art_.frames()[index].name) : index};
}

} // namespace flipbook::detail
