#pragma once

#include "formats/io/value.hpp"

// nlohmann's inline namespace carries its version, so a host's copy cannot clash with this one.
#include <nlohmann/json.hpp>

namespace flipbook::detail {

/// nlohmann's own tree merges repeated keys, and its ordered one takes quadratic time to fill.
struct JsonEvents {
    bool null() { return add({}); }
    bool boolean(bool value) { return add({Json::Kind::boolean, value ? 1.0 : 0.0}); }
    bool number_integer(std::int64_t value) { return add_whole(value); }
    bool number_unsigned(std::uint64_t value) { return add_whole(value); }
    bool number_float(double value, const std::string& /*spelling*/) { return add({Json::Kind::number, value}); }
    bool string(std::string& value) { return add({Json::Kind::string, 0, std::move(value)}); }
    static bool binary(nlohmann::json::binary_t& /*value*/) { return false; }
    bool start_object(std::size_t /*size*/) { return open(Json::Kind::object); }
    bool start_array(std::size_t /*size*/) { return open(Json::Kind::array); }
    bool end_object() { return end_array(); }
    bool end_array() {
        tree.close();
        return true;
    }
    bool key(std::string& name) {
        tree.key(std::move(name));
        return true;
    }
    bool parse_error(std::size_t /*position*/, const std::string& /*token*/, const std::exception& error) {
        const std::string_view cause = error.what();
        broken(file, "not valid JSON: ", cause.substr(cause.find("] ") + 2, 200));
    }
    bool add(Json value) {
        tree.add(std::move(value));
        return true;
    }
    template <class Whole> bool add_whole(Whole value) {
        const auto rounded = static_cast<double>(value);
        return add({Json::Kind::number, rounded, std::abs(rounded) < 1e15 ? "" : std::to_string(value)});
    }
    bool open(Json::Kind kind) {
        tree.open(kind);
        return true;
    }
    Json take() { return tree.take(); }

    const Path& file;
    TreeBuilder tree;
};

template <class Events> Json tree_of_json(std::string_view text, Events& events) {
    const bool ignore_comments = true;
    nlohmann::json::sax_parse(text, &events, nlohmann::json::input_format_t::json, true, ignore_comments);
    return events.take();
}

} // namespace flipbook::detail
