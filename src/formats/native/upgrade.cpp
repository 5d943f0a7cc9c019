#include "formats/native/upgrade.hpp"

#include "formats/frame_names.hpp"
#include "formats/native/description.hpp"
#include "formats/native/version.hpp"

namespace flipbook::detail {
namespace {

/// Earlier versions ignored it, so a user may have kept anything under it.
struct AddedKey {
    int version;
    /// The lists whose entries have it, each with a slash after it, and then the key.
    std::string_view path;
};

constexpr std::array<AddedKey, 11> added_keys{{{2, "source"},
                                               {2, "layers"},
                                               {2, "keep_clips"},
                                               {2, "frames/frame"},
                                               {2, "frames/boxes/removed"},
                                               {2, "clips/from"},
                                               {2, "clips/times"},
                                               {2, "clips/removed"},
                                               {3, "as_stored"},
                                               {3, "clips/markers/on"},
                                               {3, "clips/times/on"}}};

void move_aside(Json& holder, std::string_view path, int version) {
    const std::size_t slash = path.find('/');
    for (Json& member : holder.items) {
        if (lower_ascii(member.key) != path.substr(0, slash)) {
            continue;
        }
        if (slash == std::string_view::npos) {
            member.key += message("_v", version);
            continue;
        }
        for (Json& entry : member.items) {
            move_aside(entry, path.substr(slash + 1), version);
        }
    }
}

void upgrade_from(int version, Json& ours) {
    for (const AddedKey& key : added_keys) {
        if (key.version > version) {
            move_aside(ours, key.path, version);
        }
    }
    // Their rectangles, pivots and boxes count in the pixels as they are stored.
    if (version < 3) {
        ours.items.push_back({.kind = Json::Kind::boolean, .number = 1, .key = "as_stored"});
    }
    for (Json& member : ours.items) {
        if (lower_ascii(member.key) == "version") {
            member = {.kind = Json::Kind::number, .number = description_version, .key = member.key};
        }
    }
}

} // namespace

void upgrade(Load& load, const Path& file, Json& root) {
    const Value whole_file(load, file, root);
    if (root.kind != Json::Kind::object || !whole_file["flipbook"]) {
        return;
    }
    // The frames and clips of a packed atlas are those of a description of version 1.
    const int newest = is_description(whole_file) ? description_version : packed_atlas_version;
    const int version = whole_file["flipbook"]["version"].integer();
    if (version < 1 || version > newest) {
        fail(ErrorCode::unsupported, file, ": it has format version ", version,
             ", and this release of flipbook reads up to version ", newest);
    }
    for (Json& member : root.items) {
        if (lower_ascii(member.key) == "flipbook") {
            upgrade_from(version, member);
        }
    }
}

} // namespace flipbook::detail
