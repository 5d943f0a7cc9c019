#include "level/tiled/properties.hpp"

namespace flipbook::detail {
namespace {

/// JSON gives no types for the members of a class.
std::string type_by_look(const Value& value) {
    return value.kind() == Json::Kind::boolean                                                  ? "bool"
           : value.kind() == Json::Kind::object                                                 ? "class"
           : value.kind() == Json::Kind::array                                                  ? "list"
           : value.kind() != Json::Kind::number                                                 ? "string"
           : value.number() == std::round(value.number()) && std::abs(value.number()) <= 0x1p53 ? "int"
                                                                                                : "float";
}

Property::Value typed_value(const Path& file, const std::string& type, const Value& value) {
    if (type == "bool") {
        return value.flag();
    }
    std::string text = value.text();
    if (type != "int" && type != "float" && type != "color" && type != "file" && type != "object") {
        return text;
    }
    if (text.empty() || (type == "object" && text == "0")) {
        return {};
    }
    return type == "int"     ? Property::Value(long_integer_in(value))
           : type == "float" ? Property::Value(value.number())
           : type == "color" ? Property::Value(level_color_in(value).value_or(Color{}))
           : type == "file"  ? Property::Value(file_named_in(file, text))
                             : Property::Value(ObjectId{std::move(text)});
}

Property declared_property(const Path& file, const Value& entry);

Property property_of(const Path& file, std::string name, std::string type, const Value& value) {
    type = type.empty() ? type_by_look(value) : type;
    Property property{std::move(name)};
    if (type != "class" && type != "list") {
        property.value = typed_value(file, type, value);
    } else if (value.kind() == Json::Kind::object || value.kind() == Json::Kind::array) {
        for (const Value& member : value.items()) {
            const bool is_declared = type == "list" && member.kind() == Json::Kind::object && member.has("type");
            property.members.push_back(is_declared ? declared_property(file, member)
                                                   : property_of(file, member.key(), "", member));
        }
    }
    return property;
}

Property declared_property(const Path& file, const Value& entry) {
    Property property = property_of(file, entry["name"].text(), entry["type"].text(), entry["value"]);
    // XML has a class's members and a list's items beside the value.
    for (const char* key : {"properties", "items"}) {
        for (const Value& member : entry[key].items()) {
            property.members.push_back(declared_property(file, member));
        }
    }
    return property;
}

} // namespace

Property tiled_properties(const Path& file, const Value& holder) {
    return tiled_properties(file, holder["properties"], holder["propertytypes"]);
}

Property tiled_properties(const Path& file, const Value& values, const Value& types) {
    std::map<std::string, std::string> type_of;
    for (const Value& type : types.items()) {
        type_of[type.key()] = type.text();
    }
    Property set;
    for (const Value& entry : values.items()) {
        set.members.push_back(values.kind() == Json::Kind::array
                                  ? declared_property(file, entry)
                                  : property_of(file, entry.key(), type_of[entry.key()], entry));
    }
    return set;
}

std::string tiled_class(const Value& holder) {
    return holder["class"] ? holder["class"].text() : holder["type"].text();
}

void inherit(Property& own, const Property& inherited) {
    std::map<std::string, std::size_t> places;
    for (std::size_t i = 0; !inherited.members.empty() && i < own.members.size(); ++i) {
        places.emplace(own.members[i].name, i);
    }
    for (const Property& member : inherited.members) {
        if (const auto place = places.find(member.name); place == places.end()) {
            own.members.push_back(member);
        } else if (Property& same = own.members[place->second];
                   same.value.index() == 0 && !member.members.empty() && !member.members[0].name.empty()) {
            inherit(same, member);
        }
    }
}

} // namespace flipbook::detail
