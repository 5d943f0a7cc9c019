#include "c/values.hpp"

#include <charconv>

using namespace flipbook;
using namespace flipbook::c;

// They are inline so that a build with no readers, which calls none of them, leaves them out.
namespace {

static_assert(std::variant_size_v<Property::Value> == FLIPBOOK_PROPERTY_OBJECT + 1);

inline const Property& properties_of(const LevelHolder& holder, flipbook_owner owner) {
    const Level& level = holder.level;
    switch (choice(owner.kind, FLIPBOOK_OF_SHAPE, "the owner's kind")) {
    case FLIPBOOK_OF_LAYER:
        return level.layer(owner.index).properties;
    case FLIPBOOK_OF_OBJECT:
        return item_of(level.objects(), owner.index, "object").properties;
    case FLIPBOOK_OF_TILESET:
        return item_of(level.tilesets(), owner.index, "tileset").properties;
    case FLIPBOOK_OF_TILE:
        return level.info({owner.index, owner.tile_id}).properties;
    case FLIPBOOK_OF_SHAPE:
        return item_of(holder.shapes, owner.index, "shape").properties;
    default:
        return level.properties();
    }
}

/// A name wins over a number.
inline const Property& member_of(const Property& parent, std::string_view step) {
    const Property& named = parent[step];
    std::size_t index = 0;
    const auto [end, error] = std::from_chars(step.data(), step.data() + step.size(), index);
    const bool is_index = error == std::errc() && end == step.data() + step.size() && index < parent.members.size();
    return named.name.empty() && is_index ? parent.members[index] : named;
}

/// A name with a slash in it wins over a path.
inline const Property& property_at(const Property& root, std::string_view path) {
    const Property* found = &root;
    while (!path.empty()) {
        const std::size_t length = (*found)[path].name.empty() ? std::min(path.find('/'), path.size()) : path.size();
        found = &member_of(*found, path.substr(0, length));
        path.remove_prefix(std::min(length + 1, path.size()));
    }
    return *found;
}

/// The result points into `text`.
inline flipbook_property property_for_c(const Property& own, std::string& text) {
    flipbook_property result{};
    result.name = own.name.c_str();
    result.type = static_cast<std::int32_t>(own.value.index());
    result.members = count_for_c(own.members);
    text.clear();
    switch (result.type) {
    case FLIPBOOK_PROPERTY_FLAG:
        result.integer = own.flag() ? 1 : 0;
        break;
    case FLIPBOOK_PROPERTY_INTEGER:
        result.integer = own.integer();
        [[fallthrough]];
    case FLIPBOOK_PROPERTY_NUMBER:
        result.number = own.number();
        break;
    case FLIPBOOK_PROPERTY_TEXT:
        text = own.text();
        break;
    case FLIPBOOK_PROPERTY_COLOR:
        result.color = std::bit_cast<flipbook_color>(own.color());
        break;
    case FLIPBOOK_PROPERTY_FILE:
        text = detail::utf8(own.file());
        break;
    case FLIPBOOK_PROPERTY_POINT:
        result.point = own.point();
        break;
    case FLIPBOOK_PROPERTY_OBJECT:
        text = own.object().text;
        break;
    default:
        break;
    }
    result.text = text.c_str();
    return result;
}

} // namespace

flipbook_status flipbook_level_property(flipbook_level* level, flipbook_owner owner, const char* path,
                                        flipbook_property* property) {
    return with_readers(__func__, [&](auto...) {
        const auto own = object_of(level);
        flipbook_property& result = required(property, "property");
        result =
            property_for_c(property_at(properties_of(*own, owner), required_text(path, "path")), own->property_text);
    });
}
