#pragma once

#include "sheet/sheet_data.hpp"

#include <flipbook/art.hpp>
#include <flipbook/sprite_list.hpp>

#include <tuple>

namespace flipbook {
class ShaderId;
class SpriteId;
} // namespace flipbook

namespace flipbook::detail {

/// The library's way into the private parts of the public types.
struct Access {
    static const PlaybackState& state(const Playback& playback) { return playback.state_; }
    static PlaybackState& state(Playback& playback) { return playback.state_; }
    static const SheetData& data(const Sheet& sheet) { return *sheet.data_; }
    static Sheet sheet(std::shared_ptr<const SheetData> data) { return Sheet(std::move(data)); }
    static Events events(const Sheet& sheet, const PlaybackState& playback, Time from, Time to);
    /// For saving it.
    static auto progress(auto& events) {
        return std::tie(events.playback_, events.from_, events.step_, events.steps_left_, events.stage_);
    }
    static void give_sheet(Events& events, const Sheet& sheet) { events.sheet_ = sheet.data_; }
    static const SheetData* sheet_of(const Events& events) { return events.sheet_.get(); }

    static std::uint32_t slot(SheetId id) { return id.slot_; }
    static std::uint32_t serial(const auto& id) { return id.serial_; }
    // Two of these are templates only so that this header need not include the renderer's.
    template <class Id = SpriteId> static Id sprite_id(std::uint32_t index, std::uint32_t serial) {
        Id id;
        id.index_ = index;
        id.serial_ = serial;
        return id;
    }
    static SheetId sheet_id(std::uint32_t slot, std::uint32_t serial) {
        SheetId id;
        id.slot_ = slot;
        id.serial_ = serial;
        return id;
    }
    template <class Id = ShaderId> static Id shader_id(std::uint32_t serial) {
        Id id;
        id.serial_ = serial;
        return id;
    }
    static std::uint32_t row(PaletteId id) { return id.row_; }
    static PaletteId palette_id(std::uint32_t row, std::uint32_t serial) {
        PaletteId id;
        id.row_ = row;
        id.serial_ = serial;
        return id;
    }
    static std::span<Sprite> add_copies(SpriteList& list, const Sprite& sprite, std::size_t count) {
        return list.add_copies(sprite, count);
    }
    /// Takes back some of the last copies.
    static void drop_last(SpriteList& list, std::size_t count) {
        list.sprites_.erase(list.sprites_.end() - static_cast<std::ptrdiff_t>(count), list.sprites_.end());
        if (!list.extras_.empty()) {
            list.extras_.resize(list.size());
        }
    }
    static std::span<SpriteExtras> last_extras(SpriteList& list, std::size_t count) { return list.last_extras(count); }
    static ListNodes& nodes(SpriteList& list) { return list.nodes(); }
    /// Null for a list that has only ever held plain sprites.
    static const ListNodes* nodes(const SpriteList& list) { return list.nodes_.get(); }
    static Art art(std::shared_ptr<ArtCell> cell) { return Art(std::move(cell)); }
    static auto parts_of_indices(const auto& indices) {
        return std::tuple(indices.first_, indices.count_, indices.read_);
    }
    static auto& internals(auto& owner) { return owner.state_; }
};

/// The sprite that looks the same in a draw that does not turn sprites upright.
inline Sprite upright_in(YAxis y_axis, Sprite sprite) {
    sprite.scale.y = y_axis == YAxis::up ? -sprite.scale.y : sprite.scale.y;
    return sprite;
}

/// An array from C may hold any byte there, which a `bool` may not.
inline bool is_visible(const Sprite& sprite) {
    return *reinterpret_cast<const unsigned char*>(&sprite.visible) != 0;
}

} // namespace flipbook::detail
