#include "base/message.hpp"
#include "sheet/access.hpp"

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

} // namespace

const Box* detail::box_in(const SheetData& sheet, int frame, std::string_view name) {
    const std::vector<std::string>& names = sheet.box_names;
    if (!std::binary_search(names.begin(), names.end(), name)) {
        const auto alike =
            std::find_if(names.begin(), names.end(), [&](const std::string& own) { return reads_the_same(own, name); });
        if (alike == names.end()) {
            fail(ErrorCode::not_found, sheet.source, ": no frame has a box \"", name, "\"; ",
                 names.empty() ? "the sheet has no boxes" : "the boxes are " + list_names(names, std::identity()));
        }
        name = *alike;
    }
    const std::vector<Box>& boxes = sheet.frames[frame].boxes;
    const auto found = std::find_if(boxes.begin(), boxes.end(), [&](const Box& box) { return box.name == name; });
    return found != boxes.end() ? &*found : nullptr;
}

Sheet detail::reloaded(const Sheet& sheet) {
    const SheetData& old = Access::data(sheet);
    if (!old.load_again) {
        return sheet;
    }
    const Sheet fresh = (*old.load_again)();
    std::vector<Frame> frames = fresh.frames();
    for (std::size_t i = 0; i < std::min(old.given_frames.size(), frames.size()); ++i) {
        if (const Frame& given = old.frames[i]; old.given_frames[i]) {
            frames[i] = {given.name, frames[i].size, frames[i].trim, given.pivot, given.boxes, given.borders};
        }
    }
    const Sheet edited = old.given_frames.empty() ? fresh : fresh.with_frames(std::move(frames));
    return old.has_given_clips ? edited.with_clips(old.clips) : edited;
}

bool Sheet::is_outdated() const {
    return data_->stamps && std::any_of(data_->stamps->begin(), data_->stamps->end(),
                                        [](const FileStamp& stamp) { return stamp != stamp_of(stamp.path); });
}

Sheet Sheet::with_clips(std::vector<Clip> clips) const {
    SheetData copy = *data_;
    copy.clips = std::move(clips);
    copy.has_given_clips = true;
    return validated(std::move(copy), ErrorCode::invalid_argument);
}

Sheet Sheet::with_frames(std::vector<Frame> frames) const {
    const auto same_shape = [](const Frame& a, const Frame& b) { return a.size == b.size && a.trim == b.trim; };
    if (!std::equal(frames.begin(), frames.end(), data_->frames.begin(), data_->frames.end(), same_shape)) {
        fail(ErrorCode::invalid_argument, data_->source,
             ": with_frames cannot change the number, size or trim of frames");
    }
    SheetData copy = *data_;
    copy.given_frames.resize(frames.size());
    for (std::size_t i = 0; i < frames.size(); ++i) {
        copy.given_frames[i] = copy.given_frames[i] || frames[i] != copy.frames[i];
    }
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

const std::vector<ArtLayer>& Sheet::layers() const {
    return data_->layers;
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
             list_names(data_->clips, &Clip::name));
    }
    return static_cast<int>(index);
}

} // namespace flipbook
