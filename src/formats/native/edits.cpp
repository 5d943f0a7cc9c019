#include "formats/native/edits.hpp"

#include "formats/frame_names.hpp"
#include "formats/image/whole_grid.hpp"
#include "formats/native/art_index.hpp"
#include "formats/native/fields.hpp"
#include "formats/native/version.hpp"
#include "formats/sheet_wide.hpp"

#include <deque>
#include <map>

namespace flipbook::detail {
namespace {

class EditReader {
public:
    EditReader(Load& load, const Path& file, const Value& ours, std::vector<Frame> frames,
               const std::vector<Clip>& clips, const Grid& grid)
        : load_(load), file_(file), ours_(ours), art_clips_(clips), rows_(grid.rows),
          art_(frames, clips, static_cast<bool>(ours["source"])), sheet_{std::move(frames)} {}

    EditedSheet read(FrameEntries entries) && {
        for (const Value& entry : ours_["frames"].items()) {
            current_ = {Misfit::frames, static_cast<int>(sheet_.frame_of_entry.size())};
            edit_frame(entry, entries);
        }
        std::vector<ListedClip> listed;
        for (const Value& entry : ours_["clips"].items()) {
            current_ = {Misfit::clips, static_cast<int>(listed.size())};
            listed.push_back(clip_in(entry));
        }
        arrange(std::move(listed));
        return std::move(sheet_);
    }

private:
    /// It has no frames if it was removed, or does not fit at all.
    struct ListedClip {
        Clip clip;
        ClipOrigin origin;
    };
    /// For each place in an entry's list of frames, its place in the clip.
    using Places = std::vector<std::optional<int>>;

    static bool is_cleared(const Value& holder, std::string_view key) { return holder.has(key) && !holder[key]; }
    template <class... Parts> void misfit(const Parts&... cause) {
        sheet_.misfits.push_back({current_.list, current_.entry, message(cause...)});
    }

    void edit_frame(const Value& entry, FrameEntries entries) {
        const Value reference = entry["frame"] ? entry["frame"] : entry["index"];
        const std::optional<int> index = sheet_.frame_of_entry.emplace_back(
            entries == FrameEntries::in_order ? current_.entry : art_.frame(reference));
        if (!index) {
            misfit(ArtIndex::spelled_frame(reference), " has edits, but the art no longer has that frame");
            return;
        }
        Frame& frame = sheet_.frames[*index];
        frame.name = entry["name"] ? entry["name"].text() : frame.name;
        frame.pivot = entry["pivot"] ? entry["pivot"].point() : frame.pivot;
        if (entry["borders"] || is_cleared(entry, "borders")) {
            frame.borders = borders_in(load_, file_, entry);
        }
        edit_boxes(entry["boxes"], frame.boxes, art_box_counts_.emplace(*index, frame.boxes.size()).first->second);
    }

    /// An entry takes the place of the next of the art's own boxes that has its name. Those are the first `own_boxes`.
    void edit_boxes(const Value& entries, std::vector<Box>& boxes, std::size_t& own_boxes) {
        load_.count_entries(file_, static_cast<std::int64_t>(entries.size() + own_boxes));
        std::map<std::string, std::deque<std::size_t>> own;
        for (std::size_t i = 0; i < own_boxes; ++i) {
            own[boxes[i].name].push_back(i);
        }
        std::vector<bool> removed(own_boxes);
        for (const Value& entry : entries.items()) {
            std::deque<std::size_t>& namesakes = own[entry["name"].text()];
            if (!entry["removed"].flag()) {
                Box& box = namesakes.empty() ? boxes.emplace_back() : boxes[namesakes.front()];
                box = {entry["name"].text(), entry["rect"].rect(), borders_in(load_, file_, entry)};
            } else if (!namesakes.empty()) {
                removed[namesakes.front()] = true;
            }
            if (!namesakes.empty()) {
                namesakes.pop_front();
            }
        }
        std::vector<Box> kept;
        for (std::size_t i = 0; i < boxes.size(); ++i) {
            if (i >= own_boxes || !removed[i]) {
                kept.push_back(std::move(boxes[i]));
            }
        }
        own_boxes -= boxes.size() - kept.size();
        boxes = std::move(kept);
    }

    /// The clip of the art that an entry starts from; an empty one if it names none, or one that is gone.
    ListedClip start_of(const Value& entry) {
        ListedClip start{{}, {current_.entry}};
        const Value row = entry["row"];
        const Value from = entry["from"];
        const bool by_row = !from && row && !entry["frames"];
        std::optional<int>& index = start.origin.art_clip;
        if (by_row && row.text() == every_row) {
            start.clip = whole_grid_clip(sheet_.frames);
            if (!art_clips_.empty() && art_clips_.back().name == default_clip) {
                index = static_cast<int>(art_clips_.size()) - 1;
            }
        } else if (by_row) {
            const int number = row.integer();
            index = number >= 0 && number < rows_ ? std::optional(number) : std::nullopt;
            start.clip = index ? art_clips_[*index] : Clip{};
        } else if (from) {
            index = art_.clip(from);
            start.clip = index ? art_clips_[*index] : Clip{from.text()};
        }
        start.clip.name = entry["name"] ? entry["name"].text() : start.clip.name;
        if (start.clip.frames.empty() && (from || by_row) && !entry["frames"] && !entry["removed"].flag()) {
            misfit(from ? ArtIndex::spelled_clip(from) : message("row ", row.text()),
                   entry["name"] ? message(", named \"", start.clip.name, "\",") : "",
                   " has edits, but the art no longer has it");
        }
        return start;
    }

    Places read_frames(const Value& entry, Clip& clip) {
        Places places;
        if (!entry["frames"]) {
            for (int place = 0; place < std::ssize(clip.frames); ++place) {
                places.emplace_back(place);
            }
            return places;
        }
        clip.frames = {};
        clip.durations = {};
        clip.markers = {};
        for (const Value& reference : entry["frames"].items()) {
            const std::optional<int> frame = art_.frame(reference);
            places.push_back(frame ? std::optional(static_cast<int>(clip.frames.size())) : std::nullopt);
            if (frame) {
                clip.frames.push_back(*frame);
            } else {
                misfit("clip \"", clip.name, "\" plays ", ArtIndex::spelled_frame(reference),
                       ", which the art no longer has");
            }
        }
        return places;
    }

    /// "on" names the picture, which the art may have moved. If the clip shows that twice, "frame" tells which is
    /// meant.
    [[nodiscard]] std::optional<int> place_in(const Value& entry, const Places& places, const Clip& clip) const {
        const int place = entry["on"] ? entry["frame"].integer_or(0) : entry["frame"].integer();
        if (!entry["on"]) {
            return place >= 0 && place < std::ssize(places) ? places[place] : std::nullopt;
        }
        const std::optional<int> frame = art_.frame(entry["on"]);
        if (place >= 0 && place < std::ssize(clip.frames) && clip.frames[place] == frame) {
            return place;
        }
        // Each such search passes over the clip once more.
        load_.count_pixels(file_, std::ssize(clip.frames));
        std::optional<int> nearest;
        for (int other = 0; other < std::ssize(clip.frames); ++other) {
            if (clip.frames[other] == frame && (!nearest || std::abs(other - place) <= std::abs(*nearest - place))) {
                nearest = other;
            }
        }
        return nearest;
    }

    static std::string spelled_place(const Value& entry) {
        return entry["on"] ? ArtIndex::spelled_frame(entry["on"]) : message("its frame ", entry["frame"].text());
    }

    [[nodiscard]] FrameTime usual_time() const {
        return rate_of(load_.options()).value_or(rate_in(ours_).value_or(FrameTime{}));
    }

    void read_timing(const Value& entry, const Places& places, Clip& clip, ClipOrigin& origin) {
        std::vector<FrameTime> listed;
        for (const Value& duration : entry["durations"].items()) {
            listed.push_back(duration_in(duration));
        }
        if (const std::optional<FrameTime> rate = rate_in(entry); rate || listed.size() == 1) {
            clip.durations = {listed.size() == 1 ? listed[0] : *rate};
        }
        if (clip.durations.size() != clip.frames.size()) {
            const FrameTime each = clip.durations.empty() ? usual_time() : clip.durations[0];
            clip.durations.assign(clip.frames.size(), each);
        }
        if (listed.size() > 1 && listed.size() != places.size()) {
            misfit("clip \"", clip.name, "\" has ", counted(listed.size(), "duration"), ", but now ",
                   counted(places.size(), "frame"));
        }
        for (std::size_t i = 0; i < std::min(listed.size(), places.size()); ++i) {
            if (const std::optional<int> place = places[i]) {
                clip.durations[*place] = listed[i];
            }
        }
        for (const Value& time : entry["times"].items()) {
            if (const std::optional<int> place = origin.places_of_times.emplace_back(place_in(time, places, clip))) {
                clip.durations[*place] = duration_in(time["ms"]);
            } else {
                misfit("clip \"", clip.name, "\" has a time for ", spelled_place(time), ", which is gone");
            }
        }
    }

    void read_markers(const Value& entry, const Places& places, Clip& clip) {
        if (entry["markers"]) {
            clip.markers = {};
        }
        for (const Value& marker : entry["markers"].items()) {
            if (const std::optional<int> place = place_in(marker, places, clip)) {
                clip.markers.push_back({marker["name"].text(), *place});
            } else {
                misfit("clip \"", clip.name, "\" has marker \"", marker["name"].text(), "\" on ", spelled_place(marker),
                       ", which is gone");
            }
        }
    }

    ListedClip clip_in(const Value& entry) {
        const std::size_t misfits_before = sheet_.misfits.size();
        ListedClip listed = start_of(entry);
        Clip& clip = listed.clip;
        load_.count_entries(file_, std::ssize(clip.frames) + std::ssize(clip.markers) +
                                       static_cast<std::int64_t>(entry["frames"].size()));
        if (entry["removed"].flag() || sheet_.misfits.size() > misfits_before) {
            return {{}, listed.origin};
        }
        const Places places = read_frames(entry, clip);
        if (places.empty()) {
            entry.refuse("needs a \"row\", \"frames\", or a clip to start \"from\"");
        }
        read_timing(entry, places, clip, listed.origin);
        read_markers(entry, places, clip);
        clip.direction = entry["direction"] ? direction_in(entry["direction"]) : clip.direction;
        clip.repeat = entry["repeat"].integer_or(clip.repeat);
        if (entry["pivot"] || is_cleared(entry, "pivot")) {
            clip.pivot = entry["pivot"] ? std::optional(entry["pivot"].point()) : std::nullopt;
        }
        return listed;
    }

    /// Without "keep_clips", the listed clips are all that there are.
    void arrange(std::vector<ListedClip> listed) {
        const bool keeps = listed.empty() || ours_["keep_clips"].flag();
        std::vector<ListedClip> all;
        for (int i = 0; keeps && i < std::ssize(art_clips_); ++i) {
            all.push_back({art_clips_[i], {.art_clip = i}});
        }
        for (ListedClip& entry : listed) {
            const std::optional<int> original = keeps ? entry.origin.art_clip : std::nullopt;
            ListedClip& place = original && !all[*original].origin.entry ? all[*original] : all.emplace_back();
            place = std::move(entry);
        }
        for (ListedClip& entry : all) {
            if (!entry.clip.frames.empty()) {
                sheet_.clips.push_back(std::move(entry.clip));
                sheet_.origins.push_back(entry.origin);
            }
        }
        // A sheet needs a clip, and the art's own are better than none.
        for (int i = 0, count = sheet_.clips.empty() ? static_cast<int>(art_clips_.size()) : 0; i < count; ++i) {
            sheet_.clips.push_back(art_clips_[i]);
            sheet_.origins.push_back({.art_clip = i});
        }
    }

    Load& load_;
    const Path& file_;
    const Value& ours_;
    const std::vector<Clip>& art_clips_;
    int rows_;
    ArtIndex art_;
    EditedSheet sheet_;
    /// The entry that is being read.
    Misfit current_;
    /// For each frame that was edited, how many of its first boxes are the art's own.
    std::map<int, std::size_t> art_box_counts_;
};

} // namespace

EditedSheet apply_edits(Load& load, const Path& file, const Value& ours, std::vector<Frame> frames,
                        const std::vector<Clip>& clips, const Grid& grid, FrameEntries entries) {
    return EditReader(load, file, ours, std::move(frames), clips, grid).read(entries);
}

} // namespace flipbook::detail
