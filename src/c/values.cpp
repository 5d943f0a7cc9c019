#include "c/values.hpp"

namespace flipbook::c {
namespace {

/// A game may well set any one of these to zero. A made sprite's flash is a transparent white.
bool was_started_from_zeros(const flipbook_sprite& sprite) {
    constexpr Color zeros{0, 0, 0, 0};
    const int hiding_zeros = (Vec2(sprite.scale) == Vec2{} ? 1 : 0) + (color_of(sprite.tint) == zeros ? 1 : 0) +
                             (sprite.visible == 0 ? 1 : 0);
    return hiding_zeros >= 2 && color_of(sprite.flash) == zeros;
}

} // namespace

void check_options_size(const void* options, std::size_t size, std::size_t first_size, std::size_t known_size) {
    constexpr std::size_t largest = 1024;
    if (size < first_size || size > largest) {
        fail(ErrorCode::invalid_argument, "the options' size is ", size, "; set it to the sizeof the struct");
    }
    const auto* bytes = static_cast<const unsigned char*>(options);
    if (std::any_of(bytes + std::min(known_size, size), bytes + size, [](unsigned char byte) { return byte != 0; })) {
        fail(ErrorCode::unsupported, "an option is set that flipbook ", flipbook_version(), " does not know");
    }
}

Playback playback_of(const flipbook_playback* playback) {
    const auto state = std::bit_cast<detail::PlaybackState>(required(playback, "playback"));
    constexpr std::int32_t fastest = 1'000'000'000;
    if (state.flags >> detail::PlaybackState::direction_shift > detail::PlaybackState::clips_direction ||
        state.speed_thousandths > fastest || state.speed_thousandths < -fastest) {
        fail(ErrorCode::invalid_argument, "the playback was not made by flipbook");
    }
    return std::bit_cast<Playback>(state);
}

Sprite sprite_of(const flipbook_sprite* sprite) {
    flipbook_sprite copy = required(sprite, "sprite");
    playback_of(&copy.playback);
    choice(copy.blend, Blend::screen, "blend");
    if (was_started_from_zeros(copy)) {
        warn_of_zeroed_sprite();
    }
    copy.visible = copy.visible != 0 ? 1 : 0;
    return std::bit_cast<Sprite>(copy);
}

void look_for_zeroed_sprites(std::span<const flipbook_sprite> sprites) {
    constexpr std::size_t most = 256;
    thread_local std::size_t looks = 0;
    // Scattered, so that arrays which take turns do not each keep to the same parts.
    const std::size_t parts = std::max<std::size_t>((sprites.size() + most - 1) / most, 1);
    const std::size_t first = (++looks * std::size_t{2'654'435'761} >> 8) % parts * most;
    const auto part = sprites.subspan(first, std::min(most, sprites.size() - first));
    if (std::any_of(part.begin(), part.end(), was_started_from_zeros)) {
        warn_of_zeroed_sprite();
    }
}

SpriteExtras extras_of(const flipbook_extras* extras) {
    if (extras == nullptr) {
        return {};
    }
    const flipbook_extras& given = made(extras, "extras");
    return {.sort_y = number_if_set(given.sort_y),
            .crop = {given.crop_left, given.crop_top, given.crop_right, given.crop_bottom},
            .palette = std::bit_cast<PaletteId>(given.palette),
            .data = std::to_array(given.data)};
}

std::vector<std::string> names_of(const char* const* names, std::size_t count, const char* what) {
    std::vector<std::string> copies;
    for (const char* name : array_of(names, count, what)) {
        copies.emplace_back(required_text(name, "a name"));
    }
    return copies;
}

Size viewport_of(std::int32_t width, std::int32_t height) {
    if (width <= 0 || height <= 0) {
        fail(ErrorCode::invalid_argument, "a viewport cannot be ", Size{width, height});
    }
    return {width, height};
}

Camera camera_of(const flipbook_camera* camera) {
    const flipbook_camera& given = required(camera, "camera");
    const auto bounds = std::bit_cast<FloatRect>(given.bounds);
    if (!(given.zoom > 0) ||
        !std::isfinite(given.zoom + given.rotation + given.center.x + given.center.y + given.shake.x + given.shake.y +
                       bounds.x + bounds.y + bounds.width + bounds.height)) {
        fail(ErrorCode::invalid_argument, "a camera's numbers must be finite, and its zoom above 0");
    }
    return {viewport_of(given.width, given.height),
            given.center,
            given.zoom,
            given.rotation,
            bounds != FloatRect{} ? std::optional(bounds) : std::nullopt,
            y_axis_of(given.y_axis),
            given.shake};
}

} // namespace flipbook::c

flipbook_sprite flipbook_make_sprite(flipbook_art art) {
    return std::bit_cast<flipbook_sprite>(flipbook::Sprite{.sheet = std::bit_cast<flipbook::SheetId>(art)});
}

flipbook_extras flipbook_make_extras(void) {
    auto extras = flipbook::c::new_made<flipbook_extras>();
    extras.sort_y = flipbook::c::unset_number;
    extras.crop_left = extras.crop_top = -flipbook::Crop::beyond;
    extras.crop_right = extras.crop_bottom = flipbook::Crop::beyond;
    return extras;
}
