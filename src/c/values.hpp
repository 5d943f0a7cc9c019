#pragma once

#include "c/handles.hpp"

#include <bit>
#include <cmath>
#include <cstring>

// Between the C structs and the C++ ones, checking all that a C caller can get wrong.
namespace flipbook::c {

#define FLIPBOOK_SAME_PLACE(c_field, field) (offsetof(flipbook_sprite, c_field) == offsetof(Sprite, field))
static_assert(sizeof(flipbook_sprite) == sizeof(Sprite) && std::alignment_of_v<flipbook_sprite> == alignof(Sprite) &&
              FLIPBOOK_SAME_PLACE(art, sheet) && FLIPBOOK_SAME_PLACE(playback, playback) &&
              FLIPBOOK_SAME_PLACE(position, position) && FLIPBOOK_SAME_PLACE(scale, scale) &&
              FLIPBOOK_SAME_PLACE(rotation, rotation) && FLIPBOOK_SAME_PLACE(tint, tint) &&
              FLIPBOOK_SAME_PLACE(flash, flash) && FLIPBOOK_SAME_PLACE(layer, layer) &&
              FLIPBOOK_SAME_PLACE(blend, blend) && FLIPBOOK_SAME_PLACE(visible, visible));
#undef FLIPBOOK_SAME_PLACE

template <class Enum> Enum choice(std::int32_t value, Enum last, const char* name) {
    if (value < 0 || value > static_cast<std::int32_t>(last)) {
        fail(ErrorCode::invalid_argument, name, " must be 0 to ", static_cast<int>(last), ", not ", value);
    }
    return static_cast<Enum>(value);
}

template <class T> std::span<T> array_of(T* first, std::size_t count, const char* name) {
    if (count > static_cast<std::size_t>(PTRDIFF_MAX) / sizeof(T)) {
        fail(ErrorCode::invalid_argument, "there cannot be ", count, " ", name);
    }
    if (std::bit_cast<std::uintptr_t>(first) % alignof(T) != 0) {
        fail(ErrorCode::invalid_argument, "the array of ", name, " must start at a multiple of ", alignof(T), " bytes");
    }
    return {count == 0 ? first : &required(first, name), count};
}

/// As `array_of`, for values that C and C++ lay out alike.
template <class Value, class Given>
std::span<const Value> array_as(const Given* first, std::size_t count, const char* name) {
    static_assert(sizeof(Value) == sizeof(Given) && std::alignment_of_v<Value> == alignof(Given));
    return {reinterpret_cast<const Value*>(array_of(first, count, name).data()), count};
}

template <class Items> const auto& item_of(const Items& all, std::int32_t index, const char* what) {
    if (index < 0 || index >= std::ssize(all)) {
        fail(ErrorCode::not_found, "there is no ", what, " ", index, " among ", all.size());
    }
    return all[index];
}

template <class Items> std::int32_t count_for_c(const Items& all) {
    return static_cast<std::int32_t>(all.size());
}

inline std::int64_t index_for_c(std::optional<std::size_t> index) {
    return index ? static_cast<std::int64_t>(*index) : -1;
}

/// The first `opaque` word of a struct that came from its `flipbook_make_` function.
constexpr std::uint32_t made_mark = 0x4D414445;

/// Such a struct has defaults that are not zero, so one that was started in any other way is refused.
template <class Value> const Value& made(const Value* value, const char* kind) {
    if (required(value, kind).opaque[0] != made_mark) {
        fail(ErrorCode::invalid_argument, "start a flipbook_", kind, " from flipbook_make_", kind);
    }
    return *value;
}

template <class Value> Value new_made() {
    Value value{};
    value.opaque[0] = made_mark;
    return value;
}

/// Stands for a number that is not given.
constexpr float unset_number = std::numeric_limits<float>::quiet_NaN();

inline std::optional<float> number_if_set(float number) {
    return std::isnan(number) ? std::nullopt : std::optional(number);
}

/// Gives them to options that have a `lowest_layer` and a `highest_layer`.
template <class Options> void keep_to_layers(Options& options, const flipbook_layer_range* layers) {
    if (layers != nullptr) {
        options.lowest_layer = layers->lowest;
        options.highest_layer = layers->highest;
    }
}

inline Color color_of(flipbook_color color) {
    return std::bit_cast<Color>(color);
}

inline YAxis y_axis_of(std::int32_t y_axis) {
    return choice(y_axis, YAxis::up, "y_axis");
}

/// For options that have `has_filter` and `filter`.
template <class Options> std::optional<Filter> own_filter_of(const Options& given) {
    const Filter filter = choice(given.filter, Filter::smooth, "filter");
    return given.has_filter != 0 || given.filter != 0 ? std::optional(filter) : std::nullopt;
}

Playback playback_of(const flipbook_playback* playback);
Sprite sprite_of(const flipbook_sprite* sprite);
/// For an array that was drawn where it lies. It looks at only a part of a long one, and at another part each time.
void look_for_zeroed_sprites(std::span<const flipbook_sprite> sprites);
/// `extras` may be null.
SpriteExtras extras_of(const flipbook_extras* extras);
std::vector<std::string> names_of(const char* const* names, std::size_t count, const char* what);
Size viewport_of(std::int32_t width, std::int32_t height);
Camera camera_of(const flipbook_camera* camera);

inline Mat4 view_of(const flipbook_mat4* view) {
    return std::bit_cast<Mat4>(required(view, "view"));
}

/// Throws unless `size` bytes are a struct of some release, all of whose fields past `known_size` are zero.
void check_options_size(const void* options, std::size_t size, std::size_t first_size, std::size_t known_size);

/// A caller built against an older header has a shorter struct, and the fields that it lacks are zero. When a struct
/// grows, pass its size in release 0.2 as `first_size`.
template <class Options> Options options_or_defaults(const Options* given, std::size_t first_size = sizeof(Options)) {
    Options options{};
    if (given != nullptr) {
        check_options_size(given, given->size, first_size, sizeof options);
        std::memcpy(&options, given, std::min<std::size_t>(given->size, sizeof options));
    }
    return options;
}

} // namespace flipbook::c
