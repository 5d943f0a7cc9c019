#include "render/atlas/sheet_store.hpp"

#include "animation/pose.hpp"
#include "base/message.hpp"

#include <bit>

namespace flipbook::detail {
namespace {

std::span<AtlasTiles> levels_of(UploadedSheet* uploaded) {
    return uploaded != nullptr ? uploaded->mip_levels : std::span<AtlasTiles>();
}

} // namespace

SheetStore::SheetStore(AtlasLimits limits, std::size_t most_frame_entries, bool trim, SheetMemory memory)
    : atlas_(limits, std::move(memory.resize_pages)), resize_frame_table_(std::move(memory.resize_frame_table)),
      most_frame_entries_(most_frame_entries), trim_(trim) {
    store_tables(placeholder_clip_tables());
    radii_.allocate(1);
    unsent_frames_.push_back(frames_.allocate(1));
}

void SheetStore::check_frame_sizes(const SheetData& data) const {
    const int side = atlas_.limits().largest_side;
    for (const Frame& frame : data.frames) {
        if (std::max(frame.size.width, frame.size.height) > side - 2 * tile_padding) {
            fail(ErrorCode::over_limit, data.source, ": frame \"", frame.name, "\" is ", frame.size, ", which with ",
                 tile_padding, " px of padding all round does not fit the largest texture, ", Size{side, side});
        }
    }
}

std::pair<TableRange, TableRange> SheetStore::store_tables(ClipTables tables) {
    const TableRange clip_rows = clips_.allocate(tables.clips.size());
    const TableRange beat_rows = beats_.allocate(tables.beats.size());
    for (ClipEntry& clip : tables.clips) {
        clip.first_beat += beat_rows.first;
    }
    std::copy(tables.clips.begin(), tables.clips.end(), clips_[clip_rows].begin());
    std::copy(tables.beats.begin(), tables.beats.end(), beats_[beat_rows].begin());
    return {clip_rows, beat_rows};
}

void SheetStore::store_radii(UploadedSheet& uploaded) {
    const SheetData& data = Access::data(uploaded.sheet);
    uploaded.radius_rows = radii_.allocate(uploaded.radii.size());
    std::copy(uploaded.radii.begin(), uploaded.radii.end(), radii_[uploaded.radius_rows].begin());
    const std::uint32_t first = uploaded.radius_rows.first;
    const auto frame_count = static_cast<std::uint32_t>(data.frames.size());
    const std::uint32_t clip_count = uploaded.clip_rows.count - 1;
    clip_bounds_.resize(clips().size());
    for (std::uint32_t clip = 0; clip < clip_count; ++clip) {
        clip_bounds_[uploaded.clip_rows.first + clip] = {data.clip_id(static_cast<int>(clip)),
                                                         first + frame_count + clip, 1};
    }
    clip_bounds_[uploaded.clip_rows.first + clip_count] = {columns_in_playback(data.grid), first, frame_count};
}

void SheetStore::follow_moves(std::span<const Tile* const> moved) {
    std::set<std::uint32_t> slots;
    for (const Tile* tile : moved) {
        slots.insert(tile->sheet_slot);
    }
    std::vector<FrameEntry> fresh;
    for (const std::uint32_t slot : slots) {
        const TableRange range = sheets_[slot]->frame_rows;
        const std::span<FrameEntry> rows = frames_[range];
        fresh.resize(range.count);
        sheets_[slot]->write_entries(fresh);
        for (std::uint32_t row = 0; row < range.count; ++row) {
            const std::uint32_t first = row;
            for (; row < range.count && rows[row] != fresh[row]; ++row) {
                rows[row] = fresh[row];
            }
            if (row > first) {
                unsent_frames_.push_back({range.first + first, row - first});
            }
        }
    }
}

void SheetStore::make_room(std::uint32_t slot, UploadedSheet* arriving) {
    if (arriving == nullptr) {
        atlas_.exchange(levels_of(sheets_[slot].get()), {});
        return;
    }
    const std::string& source = Access::data(arriving->sheet).source;
    const std::size_t rows = frames().size() + arriving->entry_count();
    if (rows > most_frame_entries_) {
        fail(ErrorCode::over_limit, source, ": its ", arriving->entry_count(),
             " frames and mipmaps would take the renderer past this device's ", most_frame_entries_);
    }
    for (AtlasTiles& level : arriving->mip_levels) {
        for (Tile& tile : level.tiles()) {
            tile.sheet_slot = slot;
        }
    }
    const Atlas::Outcome outcome = resize_frame_table_(rows)
                                       ? atlas_.exchange(levels_of(sheets_[slot].get()), levels_of(arriving))
                                       : Atlas::Outcome::refused;
    if (outcome == Atlas::Outcome::refused) {
        fail(ErrorCode::over_limit, source,
             ": the driver has no memory for a texture that holds it; release other sheets first");
    }
    if (outcome == Atlas::Outcome::full) {
        const auto [side, pages] = atlas_.limits();
        fail(ErrorCode::over_limit, source, ": it does not fit in the atlas, which has ", pages, " pages of ",
             Size{side, side}, " at most; release other sheets first");
    }
}

void SheetStore::occupy(std::uint32_t slot, std::uint32_t serial, std::unique_ptr<UploadedSheet> arriving) {
    make_room(slot, arriving.get());
    ++revision_;
    if (const std::unique_ptr<UploadedSheet> leaving = std::exchange(sheets_[slot], std::move(arriving))) {
        slots_[slot] = {};
        frames_.release(leaving->frame_rows);
        clips_.release(leaving->clip_rows);
        beats_.release(leaving->beat_rows);
        radii_.release(leaving->radius_rows);
        const TableRange gone = leaving->frame_rows;
        std::erase_if(unsent_frames_, [&](TableRange rows) { return rows.first - gone.first < gone.count; });
    }
    if (UploadedSheet* uploaded = sheets_[slot].get()) {
        uploaded->revision = revision_;
        uploaded->frame_rows = frames_.allocate(uploaded->entry_count());
        std::tie(uploaded->clip_rows, uploaded->beat_rows) = store_tables(clip_tables_of(*uploaded));
        store_radii(*uploaded);
        uploaded->write_entries(frames_[uploaded->frame_rows]);
        unsent_frames_.push_back(uploaded->frame_rows);
        slots_[slot] = {serial, uploaded->traits().folded_into(uploaded->radius), uploaded->clip_rows.first,
                        uploaded->clip_rows.count - 1};
    }
    follow_moves(atlas_.unsent());
    // If it cannot shrink, it stays as it is.
    resize_frame_table_(frames().size());
}

SheetId SheetStore::add(const Sheet& sheet) {
    if (free_slots_.empty()) {
        free_slots_.push_back(std::exchange(next_even_slot_, next_even_slot_ + 2));
    }
    const SheetId id = Access::sheet_id(free_slots_.back(), next_serial());
    put(id, sheet);
    free_slots_.pop_back();
    return id;
}

void SheetStore::put(SheetId id, const Sheet& sheet) {
    check_frame_sizes(Access::data(sheet));
    const std::uint32_t slot = find(id) == nullptr ? Access::slot(id) : slot_of(id);
    if (slot >= sheets_.size()) {
        slots_.resize(std::bit_ceil(slot + 1));
        sheets_.resize(slot + 1);
    }
    occupy(slot, Access::serial(id), std::make_unique<UploadedSheet>(sheet, trim_));
}

void SheetStore::remove(SheetId id) {
    if (find(id) != nullptr) {
        occupy(slot_of(id), 0, nullptr);
        free_slots_.insert(free_slots_.end(), is_art(id) ? 0 : 1, slot_of(id));
    }
}

SheetTraits SheetStore::traits() const {
    SheetTraits all;
    for (const std::unique_ptr<UploadedSheet>& uploaded : sheets_) {
        all |= uploaded ? uploaded->traits() : SheetTraits();
    }
    return all;
}

const UploadedSheet& SheetStore::require(SheetId id) const {
    const UploadedSheet* uploaded = find(id);
    if (uploaded == nullptr) {
        fail(ErrorCode::invalid_argument, "the sheet id is stale: released, never uploaded, or from another renderer");
    }
    return *uploaded;
}

} // namespace flipbook::detail
