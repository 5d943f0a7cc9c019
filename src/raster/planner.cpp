#include "raster/planner.hpp"

#include "batch/extras.hpp"
#include "raster/turned_shapes.hpp"

#include <hwy/cache_control.h>

#include <cmath>
#include <cstring>

namespace flipbook::detail {
namespace {

/// How much dearer a pixel is off the rectangle path.
constexpr double general_pixel_cost = 5;

} // namespace

void Planner::sheet_added(const UploadedSheet& sheet) {
    if (occlusion_) {
        masks_.add(sheet);
    }
}

void Planner::sheet_removed(TableRange frame_rows) {
    if (occlusion_) {
        masks_.remove(frame_rows);
    }
}

Tally Planner::select(const DrawJob& job) {
    const std::size_t count = job.sprites.size();
    const std::size_t parts = workers_.parts_for(count);
    const std::size_t rows = count + workers_.count() * kernel_overrun;
    std::uint32_t* indices = index_room_.room_for(rows);
    sorter_.reserve(rows);
    const KeyColumns keys = sorter_.keys();
    const auto start = [&](std::size_t part) { return count * part / parts; };
    const auto first_row = [&](std::size_t part) { return start(part) + part * kernel_overrun; };
    workers_.run(parts, [&](std::size_t part) {
        tallies_[part] =
            cull_sprites(job, start(part), start(part + 1), indices + first_row(part), keys.from_row(first_row(part)));
    });
    Tally tally = tallies_[0];
    for (std::size_t part = 1; part < parts; ++part) {
        std::memmove(indices + tally.kept, indices + first_row(part), tallies_[part].kept * sizeof *indices);
        keys.from_row(first_row(part)).move_rows(tallies_[part].kept, keys.from_row(tally.kept), job.options.sort);
        tally.add(tallies_[part]);
    }
    take_in_extras(job, indices, keys, tally);
    indices_ = {indices, tally.kept};
    order_ = tally.ranges.need_sorting() ? sorter_.sort(tally.kept, tally.ranges) : nullptr;
    return tally;
}

// Both filters average over a box, and a box of one texel is what linear filtering reads.
bool Planner::linear_will_do(const DrawJob& job) const {
    const auto box_is_a_texel = [&](float pixels_a_texel) {
        return job.options.filter == Filter::smooth ? std::abs(pixels_a_texel) >= 1 : std::abs(pixels_a_texel) == 1;
    };
    return job.view.upright && std::all_of(indices_.begin(), indices_.end(), [&](std::uint32_t index) {
               const Sprite& sprite = job.sprites[index];
               return sprite.rotation == 0 && box_is_a_texel(sprite.scale.x * job.view.x_axis.x) &&
                      box_is_a_texel(sprite.scale.y * job.view.y_axis.y);
           });
}

void Planner::fill_block(const DrawJob& job, std::size_t end) {
    const auto sprite_at = [&](std::size_t place) {
        return &job.sprites[indices_[order_ != nullptr ? order_[place] : place]];
    };
    Block& block = *block_;
    block.count = std::min(end, Block::capacity);
    const std::size_t begin = end - block.count;
    for (std::size_t i = 0; i < block.count; ++i) {
        block.sprites[i] = sprite_at(begin + i);
    }
    for (std::size_t place = begin - std::min(begin, Block::capacity); place < begin; ++place) {
        hwy::Prefetch(sprite_at(place));
        hwy::Prefetch(&sprite_at(place)->visible);
    }
}

std::size_t Planner::write(const DrawJob& job, const CellGrid& grid, RecordWriter& writer) {
    const std::span<const FrameEntry> frames = job.sheets->frames();
    occluder_.begin(job, grid, occlusion_ ? indices_.size() : 0,
                    {costs_.sprite, costs_.pixel * (grid.gives_rectangles ? 1 : general_pixel_cost)});
    Block& block = *block_;
    std::size_t missing = 0;
    for (std::size_t end = indices_.size(); end > 0 && !occluder_.hides_the_rest(); end -= block.count) {
        fill_block(job, end);
        missing += pose_sprites(job, {block.sprites.data(), block.count}, block.frames.data());
        if (place_upright(grid, frames, block)) {
            place_turned(grid, frames, block);
        }
        occluder_.occlude(masks_, block);
        writer.write(grid, frames, block);
    }
    writer.finish();
    return missing;
}

} // namespace flipbook::detail
