#include "level/ldtk/fields.hpp"

namespace flipbook::detail {
namespace {

Property field_of(const Path& project, std::string_view type, const Value& value, const Affine& cells_to_world) {
    constexpr std::string_view list = "Array<";
    Property field;
    if (!value) {
        return field;
    }
    if (type.starts_with(list) && type.ends_with('>')) {
        for (const Value& item : value.items()) {
            field.members.push_back(
                field_of(project, type.substr(list.size(), type.size() - list.size() - 1), item, cells_to_world));
        }
    } else if (type == "Int") {
        field.value = long_integer_in(value);
    } else if (type == "Float") {
        field.value = value.number();
    } else if (type == "Bool") {
        field.value = value.flag();
    } else if (type == "Color") {
        field.value = level_color_in(value).value_or(Color{});
    } else if (type == "FilePath") {
        field.value = file_named_in(project, value.text());
    } else if (type == "Point") {
        field.value = cells_to_world({length_in(value["cx"]) + 0.5, length_in(value["cy"]) + 0.5}).rounded();
    } else if (type == "EntityRef") {
        field.value = ObjectId{value["entityIid"].text()};
        field.members.push_back({"level", value["levelIid"].text()});
    } else if (value.kind() == Json::Kind::object) {
        // A tile's rectangle.
        for (const Value& member : value.items()) {
            field.members.push_back(
                field_of(project, member.kind() == Json::Kind::number ? "Int" : "String", member, cells_to_world));
            field.members.back().name = member.key();
        }
    } else if (value.kind() != Json::Kind::array) {
        field.value = value.text();
    }
    return field;
}

} // namespace

Property ldtk_fields(const Path& project, const Value& holder, const Affine& cells_to_world) {
    Property fields;
    for (const Value& field : holder["fieldInstances"].items()) {
        fields.members.push_back(field_of(project, field["__type"].text(), field["__value"], cells_to_world));
        fields.members.back().name = field["__identifier"].text();
    }
    return fields;
}

} // namespace flipbook::detail
