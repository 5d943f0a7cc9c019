#include "formats/aseprite/timeline.hpp"

#include "formats/frame_names.hpp"

#include <charconv>
#include <map>
#include <set>

namespace flipbook::detail {
namespace {

/// Frames in a row whose names differ only in their number. Aseprite's own pattern is
/// "title (layer) #tag number.aseprite", less the parts that the export does not split by.
struct Run {
    std::string label;
    int first = 0;
    std::vector<int> numbers{};
    std::string title{};
    std::string layer{};
    const Tag* tag = nullptr;

    /// The tag moved to this run's frames with those numbers. It ends before it starts if there are none.
    [[nodiscard]] Tag placed(Tag moved, int from, int to) const {
        moved.from = first + static_cast<int>(std::lower_bound(numbers.begin(), numbers.end(), from) - numbers.begin());
        moved.to = first + static_cast<int>(std::upper_bound(numbers.begin(), numbers.end(), to) - numbers.begin()) - 1;
        return moved;
    }
};

bool has_source_extension(std::string_view name) {
    const std::string ending = extension_in(name);
    return ending == ".aseprite" || ending == ".ase" || has_image_extension(name);
}

/// None if a run's numbers do not rise, as after a tool has sorted the keys.
std::vector<Run> runs_of(const std::vector<Frame>& frames) {
    std::vector<Run> runs;
    std::set<std::string> labels;
    for (const Frame& frame : frames) {
        std::string label = has_source_extension(frame.name) ? frame.name.substr(0, frame.name.rfind('.')) : frame.name;
        const std::size_t digits = label.find_last_not_of("0123456789") + 1;
        // In "hero #attack2" the digit is a part of the tag's name.
        const bool ends_a_tag = label.find(" #") != std::string::npos && digits > 0 && label[digits - 1] != ' ';
        int number = 0;
        if (!ends_a_tag && digits < label.size() && label.size() - digits <= 6) {
            std::from_chars(label.data() + digits, label.data() + label.size(), number);
            label.erase(label.substr(0, digits).find_last_not_of(" _-") + 1);
        }
        if (runs.empty() || runs.back().label != label) {
            if (!labels.insert(label).second) {
                return {};
            }
            runs.push_back({label, static_cast<int>(&frame - frames.data())});
        } else if (number <= runs.back().numbers.back()) {
            return {};
        }
        runs.back().numbers.push_back(number);
    }
    return runs;
}

void part_labels(std::vector<Run>& runs, const std::vector<Tag>& tags) {
    std::map<std::string_view, const Tag*> by_name;
    for (const Tag& tag : tags) {
        by_name.emplace(tag.name, &tag);
    }
    for (Run& run : runs) {
        run.title = run.label;
        if (const std::size_t mark = run.title.rfind(" #"); mark != std::string::npos) {
            if (const auto found = by_name.find(std::string_view(run.title).substr(mark + 2)); found != by_name.end()) {
                run.tag = found->second;
                run.title.erase(mark);
            }
        }
        if (const std::size_t open = run.title.rfind(" ("); open != std::string::npos && run.title.ends_with(')')) {
            run.layer = run.title.substr(open + 2, run.title.size() - open - 3);
            run.title.erase(open);
        }
    }
}

class SplitExport {
public:
    SplitExport(Load& load, const Path& file, const std::vector<Frame>& frames, const AsepriteTimeline& timeline)
        : load_(load), file_(file), frames_(frames), tags_(timeline.tags), runs_(runs_of(frames)) {
        part_labels(runs_, tags_);
        for (const Run& run : runs_) {
            if (titles_.emplace(run.title, last_numbers_.size()).second) {
                last_numbers_.push_back(0);
            }
            int& last = last_numbers_[titles_[run.title]];
            last = std::max(last, run.numbers.back());
            has_layers_ |= run.layer != runs_[0].layer && !run.layer.empty();
        }
    }

    bool follow() {
        const bool splits_tags = std::any_of(runs_.begin(), runs_.end(), [](const Run& run) { return run.tag; });
        if (!splits_tags && lays_tags_end_to_end()) {
            follow_tags_end_to_end();
        } else if (splits_tags) {
            follow_split_tags();
        } else if (runs_.size() == 1 ? numbers_count_source_frames() : runs_are_layers_or_sprites()) {
            follow_numbers();
        }
        return !source_frames.empty();
    }

    [[nodiscard]] bool has_several_sprites() const { return titles_.size() > 1 && has_default_names(); }

    std::vector<Tag> placed_tags;
    std::vector<int> source_frames;

private:
    [[nodiscard]] bool has_default_names() const {
        return std::all_of(frames_.begin(), frames_.end(), [](const Frame& frame) {
            const std::string ending = extension_in(frame.name);
            return ending == ".aseprite" || ending == ".ase";
        });
    }

    [[nodiscard]] bool is_named_for(std::int64_t frame, const Tag& tag) const {
        constexpr std::size_t longest_name = 255;
        if (frame < 0 || frame >= std::ssize(frames_) || tag.name.empty()) {
            return false;
        }
        const std::string& name = frames_[static_cast<std::size_t>(frame)].name;
        return name.size() <= longest_name && lower_ascii(name).find(lower_ascii(tag.name)) != std::string::npos;
    }

    [[nodiscard]] int last_tagged() const {
        const auto ends_before = [](const Tag& a, const Tag& b) { return a.to < b.to; };
        return tags_.empty() ? -1 : std::max_element(tags_.begin(), tags_.end(), ends_before)->to;
    }

    [[nodiscard]] int highest_number() const { return *std::max_element(last_numbers_.begin(), last_numbers_.end()); }

    /// Split tags under names of the user's own pattern, such as "{tag}_{tagframe}".
    [[nodiscard]] bool lays_tags_end_to_end() const {
        std::int64_t next = 0;
        bool is_moved = false;
        for (const Tag& tag : tags_) {
            is_moved |= tag.from != next;
            if (tag.to < tag.from || !is_named_for(next, tag) || !is_named_for(next + tag.to - tag.from, tag)) {
                return false;
            }
            next += tag.to - tag.from + 1;
        }
        return is_moved && runs_.size() != 1 && next == std::ssize(frames_);
    }

    /// Numbers that only start elsewhere, as with "{frame001}", say nothing unless the tags reach past the frames.
    [[nodiscard]] bool numbers_count_source_frames() const {
        const std::vector<int>& numbers = runs_[0].numbers;
        const bool has_gaps = numbers.back() - numbers.front() >= std::ssize(numbers);
        return has_gaps ||
               (numbers.front() > 0 && last_tagged() >= std::ssize(numbers) && last_tagged() >= numbers.front());
    }

    /// Names of another pattern may differ by their tag, in an export that splits nothing.
    [[nodiscard]] bool runs_are_layers_or_sprites() const {
        const auto named_in_place = [&](const Tag& tag) { return is_named_for(tag.from, tag); };
        if (runs_.empty()) {
            return false;
        }
        // Tags that count places in the file reach past the longest run.
        const bool tags_fit_a_run = last_tagged() <= highest_number();
        if (has_default_names()) {
            return tags_fit_a_run || (has_layers_ && !std::all_of(tags_.begin(), tags_.end(), named_in_place));
        }
        return !tags_.empty() && tags_fit_a_run && std::none_of(tags_.begin(), tags_.end(), named_in_place) &&
               std::all_of(runs_.begin(), runs_.end(), [](const Run& run) { return run.numbers.front() <= 1; });
    }

    void add_tag(const Run& run, Tag tag, std::int64_t source_length) {
        if (has_layers_ && !run.layer.empty()) {
            tag.name = tag.name.empty() ? run.layer : run.layer + "/" + tag.name;
        }
        if (tag.name.empty()) {
            tag.name = runs_.size() == 1 || run.title.empty() ? default_clip : run.title;
        } else if (!names_.insert(tag.name).second && titles_.at(run.title) > 0) {
            tag.name = run.title + "/" + tag.name;
        }
        const int length = tag.to - tag.from + 1;
        if (length < source_length) {
            load_.warn(file_, "tag \"", tag.name, "\" has ", counted(source_length, "frame"), ", but the export holds ",
                       std::max(length, 0), " of them; for its timing to be right, export the empty frames too");
        }
        if (length > 0) {
            placed_tags.push_back(std::move(tag));
        }
    }

    void follow_tags_end_to_end() {
        for (Tag tag : tags_) {
            const int first = static_cast<int>(source_frames.size());
            for (int frame = tag.from; frame <= tag.to; ++frame) {
                source_frames.push_back(frame);
            }
            tag.to = first + tag.to - tag.from;
            tag.from = first;
            placed_tags.push_back(std::move(tag));
        }
    }

    /// Each run is one tag, and counts its frames from that tag's first.
    void follow_split_tags() {
        const std::vector<std::vector<const Tag*>> own_tags = tags_of_each_sprite(false);
        std::map<std::pair<std::size_t, std::string_view>, const Tag*> by_sprite_and_name;
        for (std::size_t sprite = 0; sprite < own_tags.size(); ++sprite) {
            for (const Tag* tag : own_tags[sprite]) {
                by_sprite_and_name.emplace(std::pair{sprite, std::string_view(tag->name)}, tag);
            }
        }
        for (const Run& run : runs_) {
            Tag tag = run.tag != nullptr ? *run.tag : Tag{};
            if (const auto own = by_sprite_and_name.find({titles_.at(run.title), tag.name});
                own != by_sprite_and_name.end()) {
                tag = *own->second;
            }
            for (const int number : run.numbers) {
                source_frames.push_back(tag.from + number);
            }
            add_tag(run, run.placed(tag, 0, run.numbers.back()), std::int64_t{tag.to} - tag.from + 1);
        }
    }

    /// The file lists each sprite's tags in turn, and those by their first frame, the longest first.
    [[nodiscard]] std::vector<std::vector<const Tag*>> tags_by_order(bool nests) const {
        std::vector<std::vector<const Tag*>> lists(1);
        for (const Tag& tag : tags_) {
            const Tag* before = lists.back().empty() ? nullptr : lists.back().back();
            if (before != nullptr && lists.size() < titles_.size() &&
                (tag.from < before->from || (tag.from == before->from && (!nests || tag.to >= before->to)))) {
                lists.emplace_back();
            }
            lists.back().push_back(&tag);
        }
        return lists;
    }

    std::vector<std::vector<const Tag*>> tags_of_each_sprite(bool may_warn) {
        std::vector<std::vector<const Tag*>> lists = tags_by_order(true);
        lists = lists.size() == titles_.size() ? lists : tags_by_order(false);
        if (lists.size() == titles_.size() || tags_.empty()) {
            lists.resize(titles_.size());
            return lists;
        }
        if (may_warn) {
            load_.warn(file_, "it does not say which of its ", titles_.size(),
                       " sprites each tag is from, so they went to the first that is long enough");
        }
        std::vector<std::vector<const Tag*>> fitted(titles_.size());
        std::size_t sprite = 0;
        for (std::size_t i = 0; i < lists.size(); ++i) {
            while (titles_.size() - sprite > lists.size() - i && lists[i].back()->to > last_numbers_[sprite]) {
                ++sprite;
            }
            fitted[sprite++] = lists[i];
        }
        return fitted;
    }

    void follow_numbers() {
        const bool counts_from_one =
            !has_default_names() && last_tagged() < highest_number() &&
            std::all_of(runs_.begin(), runs_.end(), [](const Run& run) { return run.numbers.front() > 0; });
        const int base = counts_from_one ? 1 : 0;
        // Names of another pattern do not tell layers from sprites. Layers share their tags, which then never start
        // again.
        const bool shares_tags = !has_default_names() && tags_by_order(false).size() == 1;
        const auto own_tags = shares_tags ? tags_by_order(false) : tags_of_each_sprite(true);
        for (const Run& run : runs_) {
            for (const int number : run.numbers) {
                source_frames.push_back(number - base);
            }
            const std::vector<const Tag*>& tags = own_tags[shares_tags ? 0 : titles_.at(run.title)];
            load_.count_entries(file_, std::ssize(tags));
            for (const Tag* tag : tags) {
                add_tag(run, run.placed(*tag, tag->from + base, tag->to + base), std::int64_t{tag->to} - tag->from + 1);
            }
            if (tags.empty()) {
                add_tag(run, run.placed({}, 0, run.numbers.back()), 0);
            }
        }
    }

    Load& load_;
    const Path& file_;
    const std::vector<Frame>& frames_;
    const std::vector<Tag>& tags_;
    std::vector<Run> runs_;
    /// The place of each sprite, and the highest number among its frames.
    std::map<std::string, std::size_t> titles_;
    std::vector<int> last_numbers_;
    bool has_layers_ = false;
    std::set<std::string> names_;
};

} // namespace

bool follow_split_export(Load& load, const Path& file, const std::vector<Frame>& frames, AsepriteTimeline& timeline) {
    SplitExport split(load, file, frames, timeline);
    if (!split.follow()) {
        return false;
    }
    if (split.has_several_sprites() && !timeline.slices.empty()) {
        load.warn(file, "it does not say which sprite each slice is from, so every sprite has them all");
    }
    timeline.tags = std::move(split.placed_tags);
    timeline.source_frames = std::move(split.source_frames);
    return true;
}

} // namespace flipbook::detail
