#pragma once

#include "formats/io/load.hpp"

#include <span>

namespace flipbook::detail {

/// A JSON value. An object's members keep their order, and their keys may repeat.
struct Json {
    enum class Kind { null, boolean, number, string, array, object };
    Kind kind = Kind::null;
    double number = 0;
    std::string text{};
    /// Set in the members of an object.
    std::string key{};
    std::vector<Json> items{};
};

Json parse_json(Load& load, const File& file);

/// Reads a value as leniently as is safe, and names the file and the place when it cannot.
/// A missing member is a null value. Keep the parsed file alive.
class Value {
public:
    Value(Load& load, const Path& file, const Json& json) : load_(&load), file_(&file), json_(&json) {}

    /// An exact key wins over one in another letter case.
    [[nodiscard]] Value operator[](std::string_view key) const;
    /// The members of an array or an object; none for null.
    [[nodiscard]] std::vector<Value> items() const;
    [[nodiscard]] std::size_t size() const { return json_->items.size(); }
    [[nodiscard]] const std::string& key() const { return json_->key; }
    [[nodiscard]] Json::Kind kind() const { return json_->kind; }
    explicit operator bool() const { return kind() != Json::Kind::null; }

    [[nodiscard]] double number() const;
    [[nodiscard]] int integer() const;
    [[nodiscard]] int integer_or(int otherwise) const { return *this ? integer() : otherwise; }
    /// False for null.
    [[nodiscard]] bool flag() const;
    /// Empty for null.
    [[nodiscard]] std::string text() const;
    /// From {"x", "y"} or [x, y], and likewise with "w" and "h".
    [[nodiscard]] Vec2 point() const;
    [[nodiscard]] Rect rect() const;
    [[nodiscard]] Size extent() const;

    template <class... Parts> [[noreturn]] void refuse(const Parts&... cause) const {
        broken(*file_, place_, " ", cause...);
    }

private:
    [[nodiscard]] Value child(const Json& json, const std::string& step) const;
    [[nodiscard]] Value part(std::size_t index, std::string_view key) const;

    Load* load_;
    const Path* file_;
    const Json* json_;
    std::string place_;
};

} // namespace flipbook::detail
