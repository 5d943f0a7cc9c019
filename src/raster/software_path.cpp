#include "raster/software_path.hpp"

namespace flipbook::detail {
namespace {

constexpr ShaderFiles rectangle_shaders{"raster/shaders/rectangle.vert", "raster/shaders/rectangle.frag", false};
constexpr ShaderFiles cropped_shaders{"raster/shaders/cropped.vert", sprite_shaders.fragment};

/// llvmpipe sets each instance up as a draw of its own, and slows down again past about 170 quads in one.
constexpr int quads_an_instance = 32;

/// A host's shader may paint anything anywhere, the rectangle path samples plain textures only, and with depth
/// a later sprite need not hide an earlier one.
bool can_help(const DrawJob& job) {
    return !job.has_custom_shader() && job.space == nullptr && !job.cuts_out() &&
           job.sheets->atlas().pages().count <= 1;
}

DrawJob with_linear_filter(DrawJob job) {
    job.options.filter = Filter::linear;
    return job;
}

} // namespace

Records SoftwarePath::route(std::size_t bytes) const {
    return bytes <= ring_.most_pullable_bytes()
               ? Records{.ring = &ring_, .source = RecordSource::buffer_texture, .quads_an_instance = quads_an_instance}
               : Records{.ring = &ring_};
}

DrawStats SoftwarePath::draw(const DrawJob& given, BindingGuard& bindings) {
    std::optional<CellGrid> grid = can_help(given) ? cell_grid_for(given) : std::nullopt;
    if (!grid) {
        return main_path_.draw(given, bindings);
    }
    const Tally tally = planner_.select(given);
    if (tally.kept == 0) {
        return {.skipped = tally.skipped};
    }
    if (tally.by_channel || tally.shades_extras) {
        return main_path_.draw(given, bindings);
    }
    DrawJob job = given;
    if (given.averages() && planner_.linear_will_do(given)) {
        job = with_linear_filter(given);
        grid = cell_grid_for(job).value_or(*grid);
    }
    const std::size_t bytes = RecordWriter::room_for(tally.kept);
    ring_.reserve(bytes, bindings);
    RecordWriter writer(ring_.open({0, bytes}, bindings), tally.kept);
    const std::size_t missing = planner_.write(job, *grid, writer);
    ring_.close(
        {{writer.records_offset(), writer.records() * record_bytes}, {writer.side_offset(), writer.side_size()}},
        bindings);
    if (writer.sprites() > 0) {
        Records records = route(bytes);
        records.offset = writer.records_offset();
        records.count = writer.records();
        records.side_column = writer.side_offset();
        drawer_.draw(job, grid->gives_rectangles ? rectangle_shaders : cropped_shaders,
                     static_cast<std::uint8_t>(writer.features()), records, bindings);
    }
    return {writer.sprites(), tally.skipped + missing, writer.sprites() > 0 ? 1 : 0, ring_.finish()};
}

void SoftwarePath::warm_up(const DrawJob& job, BindingGuard& bindings) {
    main_path_.warm_up(job, bindings);
    if (!can_help(job)) {
        return;
    }
    const Records records = route(record_bytes);
    const DrawJob simplest = job.averages() ? with_linear_filter(job) : job;
    drawer_.draw_nothing(job, cropped_shaders, 0, records, bindings);
    if (simplest.clamps_to_frame()) {
        drawer_.draw_nothing(simplest, cropped_shaders, 0, records, bindings);
        return;
    }
    for (std::uint8_t features = 0; features <= static_cast<std::uint8_t>(RectangleFeatures::flashed); ++features) {
        drawer_.draw_nothing(simplest, rectangle_shaders, features, records, bindings);
    }
}

} // namespace flipbook::detail
