#pragma once

#include "formats/io/load.hpp"

#include <span>

namespace flipbook::detail {

/// A value of JSON, or of a format of the same shape. An object's members keep their order, and their keys may repeat.
struct Json {
    enum class Kind { null, boolean, number, string, array, object };
    Kind kind = Kind::null;
    double number = 0;
    /// Also the digits of a whole number that is too long for a double, and the bytes of a packed array.
    std::string text{};
    /// Set in the members of an object.
    std::string key{};
    std::vector<Json> items{};
};

/// A packed array holds its items' bytes, since a level may have millions.
template <class Item> void pack_into(std::string& bytes, const Item& item) {
    bytes.append(reinterpret_cast<const char*>(&item), sizeof item);
}

template <class Item> std::vector<Item> unpacked(std::string_view bytes) {
    std::vector<Item> items(bytes.size() / sizeof(Item));
    std::copy_n(bytes.data(), items.size() * sizeof(Item), reinterpret_cast<char*>(items.data()));
    return items;
}

/// Builds a value from a parser's events, within the limits of nesting and size.
class TreeBuilder {
public:
    TreeBuilder(Load& load, const Path& file) : load_(load), file_(file) {}

    /// Names the next value.
    void key(std::string name) { key_ = std::move(name); }
    void add(Json value);
    void add_text(std::string text) { add({Json::Kind::string, 0, std::move(text)}); }
    /// Values go into this array or object until `close`.
    void open(Json::Kind kind);
    void close() { open_.pop_back(); }
    /// Whether the next value goes into an object.
    [[nodiscard]] bool in_object() const { return open_.back()->kind == Json::Kind::object; }
    /// Throws if a file has too many values.
    void check_count(std::int64_t values) const;
    /// Null if nothing was added.
    Json take() { return top_.items.empty() ? Json{} : std::move(top_.items[0]); }

private:
    Load& load_;
    const Path& file_;
    Json top_;
    std::vector<Json*> open_{&top_};
    std::string key_;
    std::int64_t count_ = 0;
};

/// Reads a value as leniently as is safe, and names the file and the place when it cannot.
/// A missing member is a null value. Keep the parsed file alive.
class Value {
public:
    Value(Load& load, const Path& file, const Json& json) : load_(&load), file_(&file), json_(&json) {}

    /// An exact key wins over one in another letter case.
    [[nodiscard]] Value operator[](std::string_view key) const;
    /// True also for a member that is there and null.
    [[nodiscard]] bool has(std::string_view key) const;
    /// The members of an array or an object; none for null.
    [[nodiscard]] std::vector<Value> items() const;
    [[nodiscard]] std::size_t size() const { return json_->items.size(); }
    [[nodiscard]] const std::string& key() const { return json_->key; }
    [[nodiscard]] Json::Kind kind() const { return json_->kind; }
    explicit operator bool() const { return kind() != Json::Kind::null; }

    [[nodiscard]] double number() const;
    [[nodiscard]] double number_or(double otherwise) const { return *this ? number() : otherwise; }
    [[nodiscard]] int integer() const;
    [[nodiscard]] int integer_or(int otherwise) const { return *this ? integer() : otherwise; }
    /// One of `count` things, which `what` names in the singular.
    [[nodiscard]] int index(std::size_t count, const char* what) const;
    /// False for null.
    [[nodiscard]] bool flag() const;
    /// Empty for null.
    [[nodiscard]] std::string text() const;
    /// The same with no copy, for a text that may be huge, or a packed array.
    [[nodiscard]] std::string_view bytes() const { return json_->text; }
    /// From {"x", "y"} or [x, y], and likewise with "w" and "h".
    [[nodiscard]] Vec2 point() const;
    [[nodiscard]] Rect rect() const;
    [[nodiscard]] Size extent() const;

    /// Blames this value if `make` finds the time out of range.
    [[nodiscard]] FrameTime time(const std::function<FrameTime()>& make) const;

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

Json parse_json(Load& load, const File& file);
/// `text` is from that file, and is already counted.
Json parse_json(Load& load, const Path& file, std::string_view text);

/// The first document of a YAML file. Every scalar is text, and an empty one is null.
Json parse_yaml(Load& load, const File& file);

/// A .tres or .tscn file as an array of its sections. Each is {"tag": "sub_resource", "head": {…}, "body": {…}}.
/// A constructor, such as Rect2(1, 2, 3, 4), is {"Rect2": [1, 2, 3, 4]}. Numbers and words are text.
Json parse_godot(Load& load, const File& file);

} // namespace flipbook::detail
