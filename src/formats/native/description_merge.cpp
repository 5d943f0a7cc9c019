#include "formats/native/description_merge.hpp"

#include "formats/native/description_json.hpp"

#include <map>
#include <set>

namespace flipbook::detail {
namespace {

/// Nothing where a side lacks it.
using Part = std::optional<OutputJson>;
/// Fields that make sense only together, and so come from one side.
using KeyGroup = std::vector<std::string>;

enum class Level { file, description, clip, other };

/// One part of a description, as it was and as each side has it.
struct Versions {
    Part before, mine, theirs;

    template <class Take> [[nodiscard]] Versions each(Take take) const {
        return {take(before), take(mine), take(theirs)};
    }
    [[nodiscard]] Versions field(const std::string& key) const {
        return each(
            [&](const Part& holder) { return holder && holder->contains(key) ? Part(holder->at(key)) : Part(); });
    }
    [[nodiscard]] bool are_at_odds() const { return mine != before && theirs != before && mine != theirs; }
};

std::string shown(const OutputJson& value) {
    return value.dump(-1, ' ', false, OutputJson::error_handler_t::replace);
}

/// What an entry of that list is about, which is the same on both sides.
std::string identity_of(const OutputJson& entry, const std::string& list) {
    const auto first_of = [&](std::initializer_list<const char*> keys) {
        const auto found = std::find_if(keys.begin(), keys.end(), [&](const char* key) { return is_set(entry, key); });
        return found != keys.end() ? shown(entry[*found]) : "";
    };
    if (list == "clips") {
        const std::string of_art = first_of({"from", "row"});
        return of_art.empty() ? "clip " + first_of({"name"}) : "the art's clip " + of_art;
    }
    return list == "boxes"     ? "box " + first_of({"name"})
           : list == "markers" ? "event " + first_of({"name"})
           : list == "times"   ? "the time of frame " + first_of({"on", "frame"})
                               : "frame " + first_of({"frame", "index"});
}

struct Entries {
    Entries(const Part& list, const std::string& name) {
        std::map<std::string, int> uses;
        for (const OutputJson& entry : list.value_or(OutputJson::array())) {
            const std::string identity = identity_of(entry, name);
            const int use = ++uses[identity];
            by_identity[order.emplace_back(use == 1 ? identity : message(identity, " (", use, ")"))] = entry;
        }
    }

    [[nodiscard]] Part operator[](const std::string& identity) const {
        const auto found = by_identity.find(identity);
        return found != by_identity.end() ? Part(found->second) : Part();
    }

    /// An entry that is new, and has the same `key` as one that is gone, is that one under another name.
    void follow_renames(const Entries& before, const char* key) {
        std::multimap<std::string, std::string> gone;
        for (const auto& [identity, entry] : before.by_identity) {
            if (!by_identity.contains(identity) && is_set(entry, key)) {
                gone.emplace(shown(entry[key]), identity);
            }
        }
        for (std::string& identity : order) {
            const OutputJson entry = by_identity[identity];
            const auto old = is_set(entry, key) ? gone.find(shown(entry[key])) : gone.end();
            if (old != gone.end() && !before.by_identity.contains(identity)) {
                by_identity.erase(identity);
                by_identity[identity = gone.extract(old).mapped()] = entry;
            }
        }
    }

    std::vector<std::string> order;
    std::map<std::string, OutputJson> by_identity;
};

/// Whether a side's rectangles give a frame's number to another picture.
bool renumbers(const Part& before, const Part& rects) {
    return before.has_value() != rects.has_value() ||
           (before && rects && before->size() != rects->size() &&
            (rects->size() < before->size() || !std::equal(before->begin(), before->end(), rects->begin())));
}

std::vector<KeyGroup> groups_of(const Versions& holder, Level level) {
    const KeyGroup timing{"fps", "ms", "ticks", "durations"};
    if (level == Level::description) {
        const Versions rects = holder.field("rects");
        const bool has_new_numbers = rects.mine != rects.theirs &&
                                     (renumbers(rects.before, rects.mine) || renumbers(rects.before, rects.theirs));
        return {has_new_numbers ? KeyGroup{"rects", "grid", "clips", "frames", "keep_clips"} : KeyGroup{"grid"},
                timing};
    }
    if (const Versions frames = holder.field("frames"); level == Level::clip && frames.mine != frames.theirs) {
        return {{"frames", "row", "from", "fps", "ms", "ticks", "durations", "times", "markers"}};
    }
    return {timing, {"frame", "on"}};
}

class Merger {
public:
    explicit Merger(Side winner) : winner_(winner) {}

    Part merge(const Versions& part, Level level, const std::string& place) {
        const bool are_objects = part.mine && part.theirs && part.mine->is_object() && part.theirs->is_object();
        return part.are_at_odds() && are_objects ? Part(merge_fields(part, level, place)) : whole(part, place);
    }

    std::vector<std::string> conflicts;

private:
    Part whole(const Versions& part, const std::string& place) {
        if (!part.are_at_odds()) {
            return part.mine == part.before ? part.theirs : part.mine;
        }
        conflicts.push_back(place);
        return winner_ == Side::mine ? part.mine : part.theirs;
    }

    static std::string within(const std::string& place, const std::string& part) {
        return place.empty() ? part : place + ": " + part;
    }

    OutputJson merge_fields(const Versions& holder, Level level, const std::string& place) {
        std::map<std::string, Part> settled;
        for (const KeyGroup& group : groups_of(holder, level)) {
            const Versions together = holder.each([&](const Part& side) {
                OutputJson values = OutputJson::object();
                for (const std::string& key : group) {
                    if (side && side->contains(key)) {
                        values[key] = side->at(key);
                    }
                }
                return Part(values);
            });
            const Versions chosen{whole(together, within(place, group[0] == "fps" ? "timing" : group[0])), {}, {}};
            for (const std::string& key : group) {
                settled[key] = chosen.field(key).before;
            }
        }
        OutputJson keys = holder.theirs.value();
        keys.update(holder.mine.value());
        OutputJson merged = OutputJson::object();
        for (const auto& item : keys.items()) {
            const std::string& key = item.key();
            if (const Part value =
                    settled.contains(key) ? settled[key] : merge_field(holder.field(key), key, level, place)) {
                merged[key] = *value;
            }
        }
        return merged;
    }

    Part merge_field(const Versions& field, const std::string& key, Level level, const std::string& place) {
        const auto is_list = [](const Part& side) { return !side || side->is_array(); };
        if (field.are_at_odds() && is_list(field.before) && is_list(field.mine) && is_list(field.theirs)) {
            if (key == "boxes" || key == "markers" || key == "times" ||
                (level == Level::description && (key == "clips" || key == "frames"))) {
                return Part(merge_entries(field, key, place));
            }
            if (key == "rects") {
                return Part(merge_rects(field));
            }
        }
        return level == Level::file && key == "flipbook" ? merge(field, Level::description, "")
                                                         : merge(field, Level::other, within(place, key));
    }

    /// Neither side has renumbered them.
    OutputJson merge_rects(const Versions& lists) {
        OutputJson merged = OutputJson::array();
        for (std::size_t index = 0;; ++index) {
            const auto rect_in = [&](const Part& list) {
                return list && index < list->size() ? Part(list->at(index)) : Part();
            };
            const Part rect = whole(lists.each(rect_in), message("rectangle ", index));
            if (!rect) {
                return merged;
            }
            merged.push_back(*rect);
        }
    }

    OutputJson merge_entries(const Versions& lists, const std::string& name, const std::string& place) {
        const Entries before(lists.before, name);
        std::array sides{Entries(lists.theirs, name), Entries(lists.mine, name)};
        for (Entries& side : sides) {
            side.follow_renames(before, name == "clips" ? "frames" : name == "boxes" ? "rect" : "frame");
        }
        OutputJson merged = OutputJson::array();
        std::vector<bool> has_winners_name;
        std::set<std::string> done;
        for (const Entries& side : sides) {
            for (const std::string& identity : side.order) {
                const Versions entry{before[identity], sides[1][identity], sides[0][identity]};
                const Level level = name == "clips" ? Level::clip : Level::other;
                if (const Part kept =
                        done.insert(identity).second ? merge(entry, level, within(place, identity)) : Part()) {
                    merged.push_back(*kept);
                    const Versions names = Versions{kept, entry.mine, entry.theirs}.field("name");
                    has_winners_name.push_back(names.before == (winner_ == Side::mine ? names.mine : names.theirs));
                }
            }
        }
        if (name == "clips") {
            keep_names_apart(merged, has_winners_name);
        }
        return merged;
    }

    /// Each side may have given one name to another clip. Both clips stay.
    void keep_names_apart(OutputJson& clips, const std::vector<bool>& has_winners_name) {
        std::set<OutputJson> taken;
        for (const bool winners : {true, false}) {
            for (std::size_t index = 0; index < clips.size(); ++index) {
                if (has_winners_name[index] != winners || !is_set(clips[index], "name")) {
                    continue;
                }
                OutputJson& name = clips[index]["name"];
                if (!winners && taken.contains(name) && name.is_string()) {
                    conflicts.push_back("two clips are called " + shown(name));
                    const std::string stem = name;
                    for (int number = 2; taken.contains(name); ++number) {
                        name = stem + std::to_string(number);
                    }
                }
                taken.insert(name);
            }
        }
    }

    Side winner_;
};

} // namespace

MergedDescription merge_descriptions(const std::string& before, const std::string& mine, const std::string& theirs,
                                     Side winner) {
    Merger merger(winner);
    const Versions files{OutputJson::parse(before), OutputJson::parse(mine), OutputJson::parse(theirs)};
    const Part merged = merger.merge(files, Level::file, "");
    return {laid_out(merged.value()), std::move(merger.conflicts)};
}

} // namespace flipbook::detail
