#include "core/access.hpp"
#include "core/message.hpp"

namespace flipbook {

using namespace detail;

namespace {

/// The next letter or digit in lower case, or 0 at the end.
int take_letter(std::string_view& name) {
    while (!name.empty()) {
        const int byte = static_cast<unsigned char>(name.front());
        name.remove_prefix(1);
        if (byte >= 'A' && byte <= 'Z') {
            return byte - 'A' + 'a';
        }
        if (byte >= 0x80 || (byte >= 'a' && byte <= 'z') || (byte >= '0' && byte <= '9')) {
            return byte;
        }
    }
    return 0;
}

bool reads_the_same(std::string_view a, std::string_view b) {
    int letter = 0;
    do {
        letter = take_letter(a);
        if (letter != take_letter(b)) {
            return false;
        }
    } while (letter != 0);
    return true;
}

std::string clip_names(const std::vector<Clip>& clips) {
    constexpr std::size_t most = 40;
    std::string names;
    for (std::size_t i = 0; i < std::min(clips.size(), most); ++i) {
        names += (i == 0 ? "" : ", ") + clips[i].name;
    }
    return clips.size() > most ? message(names, " and ", clips.size() - most, " more") : names;
}

void require_index(const SheetData& sheet, const char* what, int index, std::int64_t count) {
    if (index < 0 || index >= count) {
        fail(ErrorCode::not_found, sheet.source, ": there is no ", what, " ", index, "; they run from 0 to ",
             count - 1);
    }
}

} // namespace

Sheet Sheet::with_clips(std::vector<Clip> clips) const {
    SheetData copy = *data_;
    copy.clips = std::move(clips);
    return validated(std::move(copy), ErrorCode::invalid_argument);
}

Sheet Sheet::with_frames(std::vector<Frame> frames) const {
    const auto same_shape = [](const Frame& a, const Frame& b) { return a.size == b.size && a.trim == b.trim; };
    if (!std::equal(frames.begin(), frames.end(), data_->frames.begin(), data_->frames.end(), same_shape)) {
        fail(ErrorCode::invalid_argument, data_->source,
             ": with_frames cannot change the number, size or trim of frames");
    }
    SheetData copy = *data_;
    copy.frames = std::move(frames);
    return validated(std::move(copy), ErrorCode::invalid_argument);
}

const std::vector<Frame>& Sheet::frames() const {
    return data_->frames;
}

const std::vector<Clip>& Sheet::clips() const {
    return data_->clips;
}

const std::vector<std::string>& Sheet::warnings() const {
    return data_->warnings;
}

Grid Sheet::grid() const {
    return data_->grid;
}

const std::vector<std::filesystem::path>& Sheet::files() const {
    return data_->files;
}

Image Sheet::image(int frame) const {
    require_index(*data_, "frame", frame, std::ssize(data_->frames));
    return expanded(data_->pictures[frame]);
}

std::optional<int> Sheet::find_clip(std::string_view name) const {
    const std::vector<Clip>& all = data_->clips;
    auto found = std::find_if(all.begin(), all.end(), [&](const Clip& clip) { return clip.name == name; });
    if (found == all.end()) {
        found = std::find_if(all.begin(), all.end(), [&](const Clip& clip) { return reads_the_same(clip.name, name); });
    }
    return found == all.end() ? std::nullopt : std::optional(static_cast<int>(found - all.begin()));
}

int Sheet::clip_index(ClipRef clip) const {
    const std::int64_t index = clip.index_ ? *clip.index_ : find_clip(clip.name_).value_or(-1);
    if (index < 0 || index >= std::ssize(data_->clips)) {
        fail(ErrorCode::not_found, data_->source, ": there is no clip ",
             clip.index_ ? message(index) : message("\"", clip.name_, "\""), "; the clips are ",
             clip_names(data_->clips));
    }
    return static_cast<int>(index);
}

Playback Sheet::play(ClipRef clip, Time start, const PlayOptions& options) const {
    const int index = clip_index(clip);
    const int length = static_cast<int>(data_->clips[index].frames.size());
    const int last = options.max_frame.value_or(length - 1);
    if (options.min_frame < 0 || options.min_frame > last || last >= length) {
        fail(ErrorCode::invalid_argument, data_->source, ": clip \"", data_->clips[index].name, "\" has frames 0 to ",
             length - 1, ", so it cannot play ", options.min_frame, " to ", last);
    }
    if (options.repeat && (*options.repeat < 0 || *options.repeat > playback_limit)) {
        fail(ErrorCode::invalid_argument, "repeat must be 0 to ", playback_limit, ", not ", *options.repeat);
    }
    Playback playback;
    PlaybackState& state = Access::state(playback);
    state.clip = static_cast<std::uint16_t>(index);
    state.name_tag = data_->timelines[index].name_tag;
    state.min_frame = static_cast<std::uint16_t>(options.min_frame);
    state.max_frame = static_cast<std::uint16_t>(options.max_frame.value_or(PlaybackState::unset));
    state.repeat = static_cast<std::uint16_t>(options.repeat.value_or(PlaybackState::unset));
    if (options.direction) {
        state.direction = static_cast<std::uint8_t>(*options.direction);
    }
    playback.set_speed(options.speed, start);
    set_played(state, state.speed_thousandths < 0 ? data_->track_of(state).duration() : 0, start);
    return playback;
}

Playback Sheet::hold(int frame) const {
    require_index(*data_, "frame", frame, std::ssize(data_->frames));
    Playback playback;
    PlaybackState& state = Access::state(playback);
    state.flags = PlaybackState::held;
    state.min_frame = static_cast<std::uint16_t>(frame & 0xFFFF);
    state.max_frame = static_cast<std::uint16_t>(frame >> 16);
    return playback;
}

Playback Sheet::hold(int frame_x, int frame_y) const {
    const Grid& cells = data_->grid;
    if (cells.columns == 0) {
        return play(frame_y, {}, {.repeat = 0, .speed = 0, .min_frame = frame_x, .max_frame = frame_x});
    }
    require_index(*data_, "column", frame_x, cells.columns);
    require_index(*data_, "row", frame_y, cells.rows);
    return hold(frame_y * cells.columns + frame_x);
}

Pose Sheet::pose(const Playback& playback, Time now) const {
    return data_->pose(Access::state(playback), now);
}

Events Sheet::events(const Playback& playback, Time from, Time to) const {
    return Access::events(*data_, Access::state(playback), from, to);
}

Time Sheet::duration(const Playback& playback) const {
    const PlaybackState& state = Access::state(playback);
    return Time((state.flags & PlaybackState::held) != 0 ? 0 : (data_->track_of(state).duration() + 999) / 1000);
}

} // namespace flipbook
