#include "base/message.hpp"

#include <flipbook/property.hpp>

#include <algorithm>

namespace flipbook {

using namespace detail;

namespace {

template <class Wanted> Wanted value_or(const Property& property, const Wanted& otherwise) {
    constexpr std::array<const char*, std::variant_size_v<Property::Value>> types{
        "a class or a list", "a flag", "an integer", "a number", "a text",
        "a colour",          "a file", "a point",    "an object"};
    const Wanted* const held = std::get_if<Wanted>(&property.value);
    if (held == nullptr && property.is_set()) {
        fail(ErrorCode::invalid_argument, "property \"", property.name, "\" is ", types[property.value.index()],
             ", not ", types[Property::Value(std::in_place_type<Wanted>).index()]);
    }
    return held != nullptr ? *held : otherwise;
}

} // namespace

const Property& Property::operator[](std::string_view member) const {
    static const Property unset;
    const auto found =
        std::find_if(members.begin(), members.end(), [&](const Property& own) { return own.name == member; });
    return found != members.end() ? *found : unset;
}

bool Property::flag(bool otherwise) const {
    return value_or(*this, otherwise);
}

std::int64_t Property::integer(std::int64_t otherwise) const {
    return value_or(*this, otherwise);
}

double Property::number(double otherwise) const {
    return std::holds_alternative<std::int64_t>(value) ? static_cast<double>(integer()) : value_or(*this, otherwise);
}

std::string Property::text(const std::string& otherwise) const {
    return value_or(*this, otherwise);
}

Color Property::color(Color otherwise) const {
    return value_or(*this, otherwise);
}

Path Property::file(const Path& otherwise) const {
    return value_or(*this, otherwise);
}

Vec2 Property::point(Vec2 otherwise) const {
    return value_or(*this, otherwise);
}

ObjectId Property::object(const ObjectId& otherwise) const {
    return value_or(*this, otherwise);
}

} // namespace flipbook
