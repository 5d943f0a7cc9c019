#include "batch/extras.hpp"

namespace flipbook::detail {

ExtrasRecord record_of(const SpriteExtras& extras) {
    // An edge that is NaN fails the comparison, and so crops nothing.
    const auto near_edge = [](float at) { return at > -Crop::beyond ? std::min(at, Crop::beyond) : -Crop::beyond; };
    const auto far_edge = [&](float at) { return -near_edge(-at); };
    const Crop& crop = extras.crop;
    const bool has_sort_y = extras.sort_y && std::isfinite(*extras.sort_y);
    return {{near_edge(crop.left), near_edge(crop.top), far_edge(crop.right), far_edge(crop.bottom)},
            extras.data,
            extras.palette,
            sorting_y(extras, 0),
            has_sort_y ? 1U : 0U};
}

SpriteExtras extras_of(const ExtrasRecord& record) {
    return {record.has_sort_y != 0 ? std::optional(record.sort_y) : std::nullopt, record.crop, record.palette,
            record.data};
}

void take_in_extras(const DrawJob& job, const std::uint32_t* sources, const KeyColumns& keys, Tally& tally) {
    if (job.options.extras.empty()) {
        return;
    }
    const bool sorts = job.options.sort != Sort::layer;
    const Vec3 axis = job.sort_axis();
    bool shaded = job.has_custom_shader() || job.orders_by_depth();
    KeyRange range;
    for (std::size_t row = 0; row < tally.kept; ++row) {
        const std::uint32_t index = sources[row];
        const SpriteExtras& extras = job.options.extras[index];
        shaded = shaded || extras.palette != PaletteId{} || extras.crop != Crop{};
        if (sorts && extras.sort_y) {
            const Vec2 at = job.sprites[index].position;
            const float z = job.options.z.empty() ? 0 : job.options.z[index];
            keys.depth_keys[row] = depth_key(dot(axis, {at.x, sorting_y(extras, at.y), z}));
        }
        if (sorts) {
            range.include(keys.depth_keys[row]);
        }
    }
    tally.ranges.depth_keys = range;
    tally.shades_extras = shaded;
}

} // namespace flipbook::detail
