#include "batch/sheet_store.hpp"

#include "base/message.hpp"
#include "base/serial_counter.hpp"

#include <bit>

namespace flipbook::detail {
namespace {

std::span<TileSet> levels_of(const std::unique_ptr<UploadedSheet>& uploaded) {
    return uploaded ? uploaded->mip_levels : std::span<TileSet>();
}

} // namespace

std::uint32_t next_serial() {
    static SerialCounter counter;
    return counter.next();
}

SheetStore::SheetStore(AtlasLimits limits, std::size_t most_frame_entries, bool trim)
    : atlas_(limits), most_frame_entries_(most_frame_entries), trim_(trim) {
    store_tables(placeholder_clip_tables());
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

void SheetStore::write_frames(const UploadedSheet& uploaded) {
    uploaded.write_entries(frames_[uploaded.frame_rows]);
}

void SheetStore::occupy(std::uint32_t slot, std::uint32_t serial, std::unique_ptr<UploadedSheet> arriving) {
    if (arriving && frames().size() + arriving->entry_count() > most_frame_entries_) {
        fail(ErrorCode::over_limit, Access::data(arriving->sheet).source, ": its ", arriving->entry_count(),
             " frames and mipmaps would take the renderer past this device's ", most_frame_entries_);
    }
    const Atlas::Outcome outcome = atlas_.exchange(levels_of(sheets_[slot]), levels_of(arriving));
    if (arriving && outcome == Atlas::Outcome::full) {
        const auto [side, pages] = atlas_.limits();
        fail(ErrorCode::over_limit, Access::data(arriving->sheet).source, ": it does not fit in the atlas, which has ",
             pages, " pages of ", Size{side, side}, " at most; release other sheets first");
    }
    ++revision_;
    if (const std::unique_ptr<UploadedSheet> leaving = std::exchange(sheets_[slot], std::move(arriving))) {
        slots_[slot] = {};
        frames_.release(leaving->frame_rows);
        clips_.release(leaving->clip_rows);
        beats_.release(leaving->beat_rows);
        std::erase_if(unsent_frames_, [&](TableRange rows) { return rows.first == leaving->frame_rows.first; });
    }
    if (UploadedSheet* uploaded = sheets_[slot].get()) {
        uploaded->revision = revision_;
        uploaded->frame_rows = frames_.allocate(uploaded->entry_count());
        std::tie(uploaded->clip_rows, uploaded->beat_rows) = store_tables(clip_tables_of(*uploaded));
        write_frames(*uploaded);
        unsent_frames_.push_back(uploaded->frame_rows);
        slots_[slot] = {serial, uploaded->radius, uploaded->clip_rows.first, uploaded->clip_rows.count - 1};
    }
    if (outcome == Atlas::Outcome::repacked) {
        for (const auto& uploaded : sheets_) {
            if (uploaded) {
                write_frames(*uploaded);
            }
        }
        unsent_frames_ = {{0, static_cast<std::uint32_t>(frames().size())}};
    }
}

SheetId SheetStore::add(const Sheet& sheet) {
    check_frame_sizes(Access::data(sheet));
    if (free_slots_.empty()) {
        slots_.resize(std::bit_ceil(sheets_.size() + 1));
        sheets_.emplace_back();
        free_slots_.push_back(static_cast<std::uint32_t>(sheets_.size() - 1));
    }
    const SheetId id = Access::sheet_id(free_slots_.back(), next_serial());
    occupy(Access::slot(id), Access::serial(id), std::make_unique<UploadedSheet>(sheet, trim_));
    free_slots_.pop_back();
    return id;
}

void SheetStore::replace(SheetId id, const Sheet& sheet) {
    static_cast<void>(require(id));
    check_frame_sizes(Access::data(sheet));
    occupy(Access::slot(id), Access::serial(id), std::make_unique<UploadedSheet>(sheet, trim_));
}

void SheetStore::remove(SheetId id) {
    if (find(id) != nullptr) {
        occupy(Access::slot(id), 0, nullptr);
        free_slots_.push_back(Access::slot(id));
    }
}

const UploadedSheet& SheetStore::require(SheetId id) const {
    const UploadedSheet* uploaded = find(id);
    if (uploaded == nullptr) {
        fail(ErrorCode::invalid_argument, "the sheet id is stale: released, never uploaded, or from another renderer");
    }
    return *uploaded;
}

} // namespace flipbook::detail
