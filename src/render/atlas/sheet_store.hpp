#pragma once

#include "render/atlas/atlas.hpp"
#include "render/atlas/clip_table.hpp"
#include "sheet/art_cell.hpp"

#include <functional>
#include <limits>
#include <memory>

namespace flipbook::detail {

/// What the kernels need of a sheet, at the slot that its id names.
struct alignas(16) SheetEntry {
    std::uint32_t serial = 0;
    /// NaN in a free slot. The sheet's `SheetTraits` are folded into it.
    float radius = std::numeric_limits<float>::quiet_NaN();
    std::uint32_t first_clip = 0;
    std::uint32_t clip_count = 0;
};

/// What culling needs of a clip, at the same row as its `ClipEntry`.
struct alignas(16) ClipBounds {
    /// As a playback holds it; for the held frames, their grid's columns.
    std::uint32_t id = 0;
    /// In the table of radii. A clip has one, and the held frames one each.
    std::uint32_t first_radius = 0;
    std::uint32_t radius_count = 0;
    std::uint32_t unused = 0;
};

/// The GPU's side of a `SheetStore`. Each call keeps what is there, and returns false if the driver refuses.
struct SheetMemory {
    Atlas::Resize resize_pages;
    std::function<bool(std::size_t rows)> resize_frame_table;
};

/// A renderer's sheets, their ids, and the tables that a draw reads. It makes no GL call.
class SheetStore {
public:
    SheetStore(AtlasLimits limits, std::size_t most_frame_entries, bool trim, SheetMemory memory);

    /// These two throw, and change nothing, if the device cannot hold the sheet. The second replaces the sheet of an
    /// id, or adds that of an `ArtCell` whose slot is free.
    SheetId add(const Sheet& sheet);
    void put(SheetId id, const Sheet& sheet);
    void remove(SheetId id);

    /// Null if the id is stale.
    [[nodiscard]] const UploadedSheet* find(SheetId id) const {
        const std::uint32_t slot = slot_of(id);
        return slot < sheets_.size() && slots_[slot].serial == Access::serial(id) ? sheets_[slot].get() : nullptr;
    }
    /// Throws if the id is stale.
    [[nodiscard]] const UploadedSheet& require(SheetId id) const;

    /// Of all its sheets.
    [[nodiscard]] SheetTraits traits() const;
    /// Grows whenever a sheet is added, replaced or removed.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    /// Its size is a power of two, so that a mask makes any id's slot safe to read.
    [[nodiscard]] std::span<const SheetEntry> slots() const { return slots_; }
    /// Row 0 of each of these is a placeholder that draws nothing.
    [[nodiscard]] std::span<const ClipEntry> clips() const { return clips_.rows(); }
    [[nodiscard]] std::span<const std::uint32_t> beats() const { return beats_.rows(); }
    [[nodiscard]] std::span<const FrameEntry> frames() const { return frames_.rows(); }
    [[nodiscard]] std::span<const ClipBounds> clip_bounds() const { return clip_bounds_; }
    [[nodiscard]] std::span<const float> radii() const { return radii_.rows(); }

    /// The rows of `frames` that have yet to be sent. The sender clears it.
    [[nodiscard]] std::vector<TableRange>& unsent_frames() { return unsent_frames_; }
    [[nodiscard]] Atlas& atlas() { return atlas_; }
    [[nodiscard]] const Atlas& atlas() const { return atlas_; }

private:
    /// Masked as the kernels do it, so that both agree about an id whose bytes a C caller has damaged.
    [[nodiscard]] std::uint32_t slot_of(SheetId id) const {
        return Access::slot(id) & static_cast<std::uint32_t>(slots_.size() - 1);
    }
    void check_frame_sizes(const SheetData& data) const;
    /// Puts `arriving`, which may be null, in the place of what the slot holds.
    void occupy(std::uint32_t slot, std::uint32_t serial, std::unique_ptr<UploadedSheet> arriving);
    /// Returns the rows of the clips and those of the beats.
    std::pair<TableRange, TableRange> store_tables(ClipTables tables);
    void store_radii(UploadedSheet& uploaded);
    void make_room(std::uint32_t slot, UploadedSheet* arriving);
    /// Brings up to date the rows of the sheets that have tiles among these.
    void follow_moves(std::span<const Tile* const> moved);

    Atlas atlas_;
    std::function<bool(std::size_t rows)> resize_frame_table_;
    std::size_t most_frame_entries_;
    bool trim_;
    std::uint64_t revision_ = 0;
    std::vector<SheetEntry> slots_{1};
    std::vector<std::unique_ptr<UploadedSheet>> sheets_;
    /// Among the even ones.
    std::vector<std::uint32_t> free_slots_;
    std::uint32_t next_even_slot_ = 0;
    RangeTable<ClipEntry> clips_;
    RangeTable<std::uint32_t> beats_;
    RangeTable<FrameEntry> frames_;
    std::vector<ClipBounds> clip_bounds_{1};
    RangeTable<float> radii_;
    std::vector<TableRange> unsent_frames_;
};

} // namespace flipbook::detail
