#include "formats/io/value.hpp"

#include "formats/frame_names.hpp"
#include "formats/io/text.hpp"

namespace flipbook::detail {

void TreeBuilder::add(Json value) {
    check_count(++count_);
    value.key = std::exchange(key_, {});
    open_.back()->items.push_back(std::move(value));
}

void TreeBuilder::open(Json::Kind kind) {
    load_.check_nesting(file_, std::ssize(open_));
    add({kind});
    open_.push_back(&open_.back()->items.back());
}

void TreeBuilder::check_count(std::int64_t values) const {
    const std::int64_t most = 40 * std::int64_t{std::max(load_.limits().frames, Limits{}.frames)};
    if (values > most) {
        fail(ErrorCode::over_limit, file_, ": too many values; the limit (40 x frames) is ", most);
    }
}

Value Value::child(const Json& json, const std::string& step) const {
    Value value(*load_, *file_, json);
    value.place_ = place_.empty() || step.starts_with('[') ? place_ + step : place_ + "." + step;
    return value;
}

Value Value::operator[](std::string_view key) const {
    static const Json missing;
    if (*this && kind() != Json::Kind::object) {
        refuse("should be an object with \"", key, "\" in it");
    }
    const std::vector<Json>& members = json_->items;
    auto found = std::find_if(members.begin(), members.end(), [&](const Json& member) { return member.key == key; });
    if (found == members.end()) {
        found = std::find_if(members.begin(), members.end(), [&](const Json& member) {
            return member.key.size() == key.size() && lower_ascii(member.key) == lower_ascii(key);
        });
    }
    return child(found != members.end() ? *found : missing, std::string(key));
}

bool Value::has(std::string_view key) const {
    return std::any_of(json_->items.begin(), json_->items.end(), [&](const Json& member) { return member.key == key; });
}

std::vector<Value> Value::items() const {
    if (*this && kind() != Json::Kind::array && kind() != Json::Kind::object) {
        refuse("should be a list");
    }
    // Each item repeats its parents' keys in its place, so a long key is shortened.
    constexpr std::size_t longest_key = 120;
    std::vector<Value> values;
    for (const Json& item : json_->items) {
        const std::string step =
            kind() == Json::Kind::array ? std::to_string(values.size()) : '"' + item.key.substr(0, longest_key) + '"';
        values.push_back(child(item, '[' + step + ']'));
    }
    return values;
}

double Value::number() const {
    const std::optional<double> value = kind() == Json::Kind::number   ? json_->number
                                        : kind() == Json::Kind::string ? number_in(json_->text)
                                                                       : std::nullopt;
    if (!value) {
        refuse(*this ? "should be a number" : "is missing");
    }
    return *value;
}

int Value::integer() const {
    return whole_number(*load_, *file_, place_, "the value", number());
}

int Value::index(std::size_t count, const char* what) const {
    const int value = integer();
    if (value < 0 || static_cast<std::size_t>(value) >= count) {
        refuse("is ", value, count == 1 ? ", but there is " : ", but there are ", counted(count, what));
    }
    return value;
}

FrameTime Value::time(const std::function<FrameTime()>& make) const {
    try {
        return make();
    } catch (const Error& error) {
        if (error.code() != ErrorCode::invalid_argument) {
            throw;
        }
        refuse("is wrong: ", error.what());
    }
}

bool Value::flag() const {
    const std::string word = lower_ascii(trimmed(json_->text));
    if (kind() == Json::Kind::string && (word == "true" || word == "false")) {
        return word == "true";
    }
    return kind() == Json::Kind::null || kind() == Json::Kind::boolean ? json_->number != 0 : number() != 0;
}

std::string Value::text() const {
    if (kind() == Json::Kind::array || kind() == Json::Kind::object) {
        refuse("should be text");
    }
    return kind() == Json::Kind::number ? message(json_->number) : json_->text;
}

Value Value::part(std::size_t index, std::string_view key) const {
    if (!*this || (kind() == Json::Kind::array && index >= size())) {
        refuse(*this ? "has too few numbers" : "is missing");
    }
    return kind() == Json::Kind::array ? child(json_->items[index], message("[", index, "]")) : (*this)[key];
}

Vec2 Value::point() const {
    return {std::clamp(part(0, "x").number(), -1e20, 1e20), std::clamp(part(1, "y").number(), -1e20, 1e20)};
}

Rect Value::rect() const {
    return {part(0, "x").integer(), part(1, "y").integer(), part(2, "w").integer(), part(3, "h").integer()};
}

Size Value::extent() const {
    return {part(0, "w").integer(), part(1, "h").integer()};
}

} // namespace flipbook::detail
