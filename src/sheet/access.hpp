#pragma once

#include "sheet/sheet_data.hpp"

#include <flipbook/crowd.hpp>

namespace flipbook::detail {

/// The library's way into the private parts of the public types.
struct Access {
    static const PlaybackState& state(const Playback& playback) { return playback.state_; }
    static PlaybackState& state(Playback& playback) { return playback.state_; }
    static const SheetData& data(const Sheet& sheet) { return *sheet.data_; }
    static Sheet sheet(std::shared_ptr<const SheetData> data) { return Sheet(std::move(data)); }
    static Events events(const SheetData& sheet, const PlaybackState& playback, Time from, Time to);

    static std::uint32_t slot(SheetId id) { return id.slot_; }
    static std::uint32_t serial(SheetId id) { return id.serial_; }
    static std::uint32_t serial(ShaderId id) { return id.serial_; }
    static std::uint32_t serial(SpriteId id) { return id.serial_; }
    static SpriteId sprite_id(std::uint32_t index, std::uint32_t serial) {
        SpriteId id;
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
    static ShaderId shader_id(std::uint32_t serial) {
        ShaderId id;
        id.serial_ = serial;
        return id;
    }
    static auto& internals(auto& owner) { return owner.state_; }
};

} // namespace flipbook::detail
