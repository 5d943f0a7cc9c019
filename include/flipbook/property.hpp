#pragma once

#include <flipbook/image.hpp>

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace flipbook {

/// Names an object of a level. Its `text` is the number that Tiled gives the object, or LDtk's `iid`.
struct ObjectId {
    std::string text{};
    bool operator==(const ObjectId&) const = default;
};

/// A typed value from a level editor, or a set of them: Tiled's custom properties and LDtk's fields.
struct FLIPBOOK_API Property {
    /// One of the types that the editors have. An enumeration's value is its text.
    using Value = std::variant<std::monostate, bool, std::int64_t, double, std::string, Color, std::filesystem::path,
                               Vec2, ObjectId>;

    /// Empty for an item of a list.
    std::string name{};
    /// It holds nothing if it is unset, or is a class or a list.
    Value value{};
    /// Those of a set, a class or a list.
    std::vector<Property> members{};

    /// The member of that name. If there is none, one that is unset.
    [[nodiscard]] const Property& operator[](std::string_view member) const;
    /// Whether it has a value or members.
    [[nodiscard]] bool is_set() const { return value.index() != 0 || !members.empty(); }

    /// With `integer`, `number`, `text`, `color`, `file`, `point` and `object`: its value, or `otherwise` if it is
    /// unset. They throw if it has another type, but an integer is a number too. A file's path is ready to open, and a
    /// point is in the world.
    [[nodiscard]] bool flag(bool otherwise = false) const;
    [[nodiscard]] std::int64_t integer(std::int64_t otherwise = 0) const;
    [[nodiscard]] double number(double otherwise = 0) const;
    [[nodiscard]] std::string text(const std::string& otherwise = {}) const;
    [[nodiscard]] Color color(Color otherwise = {}) const;
    [[nodiscard]] std::filesystem::path file(const std::filesystem::path& otherwise = {}) const;
    [[nodiscard]] Vec2 point(Vec2 otherwise = {}) const;
    [[nodiscard]] ObjectId object(const ObjectId& otherwise = {}) const;
};

} // namespace flipbook
