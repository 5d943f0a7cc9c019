#include "batch/catalog.hpp"

#include "base/message.hpp"

#include <atomic>
#include <cmath>
#include <numeric>

namespace flipbook::detail {
namespace {

Cel cel_of(const TileSet& tiles, int frame, Vec2 pivot) {
    Cel cel{.anchors = {pivot.x, pivot.y, 0, 0}, .tile = tiles.tile_of(frame), .frame = frame};
    if (cel.tile != nullptr) {
        const Picture& picture = tiles.pictures()[frame];
        const Vec2 low{picture.stored.x, picture.stored.y};
        const Vec2 high = low + Vec2{picture.stored.width, picture.stored.height};
        const Vec2 size{picture.size.width, picture.size.height};
        cel.boxes[0] = {low.x, low.y, high.x, high.y};
        cel.boxes[1] = {std::max(low.x - 0.5F, 0.0F), std::max(low.y - 0.5F, 0.0F), std::min(high.x + 0.5F, size.x),
                        std::min(high.y + 0.5F, size.y)};
    }
    return cel;
}

Beats beats_of(ClipTable& table, const Clip& clip, const Timeline& timeline) {
    const Track track(clip, timeline, {});
    std::int64_t beat = 0;
    std::int64_t cycle = 0;
    for (int step = 0; step < track.cycle_steps(); ++step) {
        beat = std::gcd(beat, track.length_of(step));
        cycle += track.length_of(step);
    }
    if (!track.loops() || beat > nanos_per_second || cycle / beat > std::int64_t{32} * track.cycle_steps()) {
        return {};
    }
    for (int step = 0; step < track.cycle_steps(); ++step) {
        table.beat_cels.insert(table.beat_cels.end(), track.length_of(step) / beat, table.cels[track.frame_x(step)]);
    }
    const std::int64_t divisor = std::gcd(beat * nanos_per_second, timeline.units_per_second);
    const std::int64_t numerator = beat * nanos_per_second / divisor;
    const std::int64_t denominator = timeline.units_per_second / divisor;
    const auto count = static_cast<std::int32_t>(table.beat_cels.size());
    if (numerator > (std::int64_t{1} << 49) / count) {
        return {};
    }
    return {static_cast<double>(denominator) / static_cast<double>(numerator * count),
            0.5 / static_cast<double>(denominator),
            table.beat_cels.data(),
            count,
            0,
            timeline.name_tag};
}

void build_tables(Resident& resident) {
    const SheetData& data = Access::data(resident.sheet);
    const TileSet& tiles = resident.levels[0];
    std::size_t cel_count = data.frames.size();
    for (const Clip& clip : data.clips) {
        cel_count += clip.pivot ? clip.frames.size() : 0;
    }
    resident.cels.reserve(cel_count); // The tables point into it.
    resident.clips.reserve(data.clips.size());
    for (int frame = 0; frame < std::ssize(data.frames); ++frame) {
        resident.cels.push_back(cel_of(tiles, frame, data.frames[frame].pivot));
    }
    for (std::size_t i = 0; i < data.clips.size(); ++i) {
        const Clip& clip = data.clips[i];
        ClipTable& table = resident.clips.emplace_back();

        for (const int frame : clip.frames) {
            table.cels.push_back(clip.pivot ? &resident.cels.emplace_back(cel_of(tiles, frame, *clip.pivot))
                                            : &resident.cels[frame]);
        }
        resident.beats.push_back(beats_of(table, clip, data.timelines[i]));
    }
    resident.beats.emplace_back();
}

void refresh_atlas_positions(Resident& resident) {
    for (Cel& cel : resident.cels) {
        if (cel.tile != nullptr) {
            cel.anchors[2] = static_cast<float>(cel.tile->x) - cel.boxes[0][0];
            cel.anchors[3] = static_cast<float>(cel.tile->y) - cel.boxes[0][1];
        }
    }
}

float reach_of(const Resident& resident) {
    float reach = 0;
    for (const Cel& cel : resident.cels) {
        const Size size = resident.levels[0].pictures()[cel.frame].size;
        const auto farthest = [](float pivot, int length) {
            return std::max(pivot, static_cast<float>(length) - pivot);
        };
        reach =
            std::max(reach, std::hypot(farthest(cel.anchors[0], size.width), farthest(cel.anchors[1], size.height)));
    }
    return reach;
}

} // namespace

std::uint32_t next_serial() {
    static std::atomic<std::uint32_t> last{0};
    const std::uint32_t serial = ++last;
    return serial != 0 ? serial : ++last;
}

Catalog::Slot Catalog::prepare(const Sheet& sheet) const {
    const SheetData& data = Access::data(sheet);
    const int side = atlas_.largest_side();
    for (const Frame& frame : data.frames) {
        if (std::max(frame.size.width, frame.size.height) > side - 2 * tile_padding) {
            fail(ErrorCode::over_limit, data.source, ": frame \"", frame.name, "\" is ", frame.size, ", which with ",
                 tile_padding, " px of padding all round does not fit the largest texture, ", Size{side, side});
        }
    }
    auto resident = std::make_unique<Resident>(Resident{sheet});
    for (Tile& tile : resident->levels.emplace_back(data.pictures, trim_).tiles()) {
        if (masks_) {
            tile.masks = Masks(tile.picture);
        }
    }
    build_tables(*resident);
    const float reach = reach_of(*resident);
    const Beats* beats = resident->beats.data();
    return {0, reach, std::move(resident), beats, data.clips.size()};
}

void Catalog::refresh_all() {
    for (const Slot& slot : slots_) {
        if (slot.resident) {
            refresh_atlas_positions(*slot.resident);
        }
    }
}

void Catalog::move_in(Resident& resident) {
    if (atlas_.add(resident.levels[0])) {
        refresh_all();
    } else {
        refresh_atlas_positions(resident);
    }
    lacks_halvings_ = true;
}

void Catalog::move_out(Slot& slot) {
    const bool may_repack = atlas_.pages().size() > 1;
    for (TileSet& level : slot.resident->levels) {
        atlas_.remove(level);
        // A repack lists the levels that are yet to go, and they must not be sent.
        std::erase_if(atlas_.unsent(), [&](const Tile* tile) {
            return !level.tiles().empty() && tile >= &level.tiles().front() && tile <= &level.tiles().back();
        });
    }
    slot = {};
    if (may_repack) {
        refresh_all();
    }
}

SheetId Catalog::add(const Sheet& sheet) {
    Slot slot = prepare(sheet);
    if (free_slots_.empty()) {
        free_slots_.push_back(static_cast<std::uint32_t>(slots_.size()));
        slots_.emplace_back();
    }
    const std::uint32_t index = free_slots_.back();
    free_slots_.pop_back();
    slot.serial = next_serial();
    slots_[index] = std::move(slot);
    move_in(*slots_[index].resident);
    return Access::sheet_id(index, slots_[index].serial);
}

const Resident& Catalog::require(SheetId id) const {
    if (find(id) == nullptr) {
        fail(ErrorCode::invalid_argument, "the sheet id is stale: released, never uploaded, or from another renderer");
    }
    return resident(id);
}

void Catalog::replace(SheetId id, const Sheet& sheet) {
    static_cast<void>(require(id));
    Slot fresh = prepare(sheet);
    fresh.serial = Access::serial(id);
    Slot& slot = slots_[Access::slot(id)];
    move_out(slot);
    slot = std::move(fresh);
    move_in(*slot.resident);
}

void Catalog::remove(SheetId id) {
    if (find(id) != nullptr) {
        move_out(slots_[Access::slot(id)]);
        free_slots_.push_back(Access::slot(id));
    }
}

void Catalog::add_halvings() {
    if (!std::exchange(lacks_halvings_, false)) {
        return;
    }
    const auto can_shrink = [](const Picture& picture) { return area(picture.size) > 1; };
    for (const Slot& slot : slots_) {
        while (slot.resident) {
            const std::vector<Picture>& last = slot.resident->levels.back().pictures();
            if (std::none_of(last.begin(), last.end(), can_shrink)) {
                break;
            }
            std::vector<Picture> smaller(last.size());
            std::transform(last.begin(), last.end(), smaller.begin(), halved);
            atlas_.add(slot.resident->levels.emplace_back(std::move(smaller), trim_));
        }
    }
    refresh_all();
}

} // namespace flipbook::detail
