#include "formats/io/json.hpp"

#include "formats/frame_names.hpp"
#include "formats/io/encoding.hpp"
#include "formats/io/text.hpp"

// nlohmann's inline namespace carries its version, so a host's copy cannot clash with this one.
#include <nlohmann/json.hpp>

namespace flipbook::detail {
namespace {

/// nlohmann's own tree merges repeated keys, and its ordered one takes quadratic time to fill.
class TreeBuilder {
public:
    TreeBuilder(Load& load, const Path& file) : load_(load), file_(file) {}

    bool null() { return add({}); }
    bool boolean(bool value) { return add({Json::Kind::boolean, value ? 1.0 : 0.0}); }
    bool number_integer(std::int64_t value) { return add({Json::Kind::number, static_cast<double>(value)}); }
    bool number_unsigned(std::uint64_t value) { return add({Json::Kind::number, static_cast<double>(value)}); }
    bool number_float(double value, const std::string& /*spelling*/) { return add({Json::Kind::number, value}); }
    bool string(std::string& value) { return add({Json::Kind::string, 0, std::move(value)}); }
    static bool binary(nlohmann::json::binary_t& /*value*/) { return false; }
    bool start_object(std::size_t /*size*/) { return open(Json::Kind::object); }
    bool start_array(std::size_t /*size*/) { return open(Json::Kind::array); }
    bool end_object() { return end_array(); }
    bool end_array() {
        open_.pop_back();
        return true;
    }
    bool key(std::string& name) {
        key_ = std::move(name);
        return true;
    }
    bool parse_error(std::size_t /*position*/, const std::string& /*token*/, const std::exception& error) {
        const std::string_view cause = error.what();
        broken(file_, "not valid JSON: ", decode_text(cause.substr(cause.find("] ") + 2, 200)).text);
    }

    Json take() { return std::move(top_.items.at(0)); }

private:
    bool add(Json value) {
        value.key = std::exchange(key_, {});
        open_.back()->items.push_back(std::move(value));
        return true;
    }
    bool open(Json::Kind kind) {
        load_.check_nesting(file_, std::ssize(open_));
        add({kind});
        open_.push_back(&open_.back()->items.back());
        return true;
    }

    Load& load_;
    const Path& file_;
    Json top_;
    std::vector<Json*> open_{&top_};
    std::string key_;
};

} // namespace

Json parse_json(Load& load, const File& file) {
    const std::string text = text_of(load, file);
    // Every value follows one of these marks, so too many are refused before any is built.
    const std::int64_t most_values = 40 * std::int64_t{std::max(load.limits().frames, Limits{}.frames)};
    if (std::count_if(text.begin(), text.end(), [](char mark) { return mark == ',' || mark == '[' || mark == '{'; }) >
        most_values) {
        fail(ErrorCode::over_limit, file.path, ": too many JSON values; the limit (40 x frames) is ", most_values);
    }
    TreeBuilder builder(load, file.path);
    const bool ignore_comments = true;
    nlohmann::json::sax_parse(text, &builder, nlohmann::json::input_format_t::json, true, ignore_comments);
    return builder.take();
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
