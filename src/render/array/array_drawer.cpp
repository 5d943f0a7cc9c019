#include "render/array/array_drawer.hpp"

#include "render/occlusion/fill_estimate.hpp"

namespace flipbook::detail {
namespace {

constexpr std::size_t texels_an_instance = sizeof(Instance) / texel_bytes;

/// One pass needs room for every sprite, seen or not. Where that would be wasteful, culling comes first.
bool is_mostly_out_of_view(const DrawJob& job, const FillEstimate& estimate) {
    constexpr double always_room_for = 65'536;
    constexpr double most_unused_room = 2'000'000;
    const auto count = static_cast<double>(job.sprites.size());
    const double unseen = count - estimate.sprites_in_view;
    return count > always_room_for && (unseen > count * 7 / 8 || unseen > std::max(count / 2, most_unused_room));
}

float z_at(const DrawOptions& options, std::uint32_t index) {
    return options.z.empty() ? 0 : options.z[index];
}

template <class Column> void write_column(const DrawOptions& options, const ColumnRows& rows, RowOf<Column>* out) {
    for (std::size_t row = 0; row < rows.sources.size(); ++row) {
        RowOf<Column> value =
            Column::pack(extras_at(options.extras, rows.sources[row]), z_at(options, rows.sources[row]));
        if constexpr (std::is_same_v<Column, CropColumn>) {
            const Crop left = rows.unoccluded.empty() ? Crop{} : rows.unoccluded[row];
            value = {std::max(value.left, left.left), std::max(value.top, left.top), std::min(value.right, left.right),
                     std::min(value.bottom, left.bottom)};
        }
        out[row] = value;
    }
}

/// The columns that the job's sprites may use.
ColumnSet columns_given(const DrawJob& job) {
    const ColumnSet z = column_set<ZColumn>();
    return columns_shaded_by(job) &
           ((job.options.z.empty() ? ColumnSet{} : z) | (job.options.extras.empty() ? ColumnSet{} : ~z));
}

ColumnSet columns_in_use(const DrawJob& job, const ColumnRows& rows) {
    const ColumnSet given = columns_given(job);
    ColumnSet used = rows.unoccluded.empty() ? ColumnSet{} : column_set<CropColumn>();
    for (std::size_t row = 0; row < rows.sources.size() && (used & given) != given; ++row) {
        const SpriteExtras& extras = extras_at(job.options.extras, rows.sources[row]);
        // Most sprites have none, and this test is quicker than packing them.
        if (const float z = z_at(job.options, rows.sources[row]); z != 0 || extras != SpriteExtras{}) {
            used |= columns_used_by(extras, z) & given;
        }
    }
    return used;
}

/// Whether the shader must know each sprite's layer. `layers` holds all that the draw shows.
bool needs_layers(const DrawJob& job, KeyRange layers) {
    const std::optional<Lighting>& lighting = job.options.lighting;
    return job.orders_by_depth() ||
           (lighting && (layers.lowest < lighting->lowest_layer || layers.highest > lighting->highest_layer));
}

std::int16_t layer_at(const DrawJob& job, std::uint32_t index) {
    const NodeRun* const run = job.has_nodes() && job.nodes.links[index] != 0 ? &job.nodes.run_of(index) : nullptr;
    return run != nullptr && run->is_grouped ? run->layer : job.sprites[index].layer;
}

bool waits_for_art(const DrawJob& job, const PassSummary& summary) {
    return summary.skipped > 0 && job.art != nullptr && job.art->would_meet(job.sprites);
}

/// With room for the columns of four bytes that the job may need: sort indices, layers and links. On a 32-bit system it
/// may be past what `size_t` holds.
std::uint64_t bytes_for(const DrawJob& job, std::size_t count, ColumnSet columns) {
    constexpr std::size_t rows_a_texel = texel_bytes / sizeof(std::uint32_t);
    ColumnStarts unused;
    const std::size_t narrow_columns = 1 + (job.options.lighting ? 1 : 0) + (job.has_nodes() ? 1 : 0);
    const std::size_t texels =
        lay_out_columns(columns, rows_a_texel, rows_a_texel * texels_an_instance + narrow_columns, unused);
    return std::uint64_t{texels} * texel_bytes * ((count + rows_a_texel - 1) / rows_a_texel);
}

} // namespace

ArrayDrawer::ArrayDrawer(Workers& workers, Sorter& sorter, QuadDrawer& quads, const ArraySettings& settings)
    : settings_(settings), batcher_(workers, sorter, settings.plain),
      occluder_(settings.occlusion && !settings.plain, settings.software_rasteriser ? llvmpipe_costs : gpu_costs),
      quads_(quads) {}

std::optional<DrawStats> ArrayDrawer::draw(const DrawJob& job, BindingGuard& bindings) {
    const FillEstimate estimate = estimate_fill(job, occluder_.masks());
    const bool occludes = occluder_.would_pay(job, estimate);
    const bool in_steps =
        !settings_.plain && (occludes || settings_.software_rasteriser || is_mostly_out_of_view(job, estimate));
    const std::optional<DrawStats> stats = in_steps ? std::nullopt : draw_in_one_pass(job, bindings);
    return stats ? stats : draw_in_steps(job, occludes, bindings);
}

std::optional<DrawStats> ArrayDrawer::draw_in_one_pass(DrawJob job, BindingGuard& bindings) {
    const std::uint64_t room = bytes_for(job, job.sprites.size(), columns_given(job));
    Batch batch{.memory = room <= most_bytes() ? stream_->open(static_cast<std::size_t>(room), bindings) : nullptr};
    if (batch.memory == nullptr) {
        return std::nullopt;
    }
    const PassSummary summary = batcher_.write_in_one_pass(job, batch.at<Instance>(0), quads_.blends_in_runs(job));
    if (DrawStats none; waits_for_art(job, summary)) {
        submit(job, batch, array_shaders, none, bindings);
        return std::nullopt;
    }
    job.choose_filter(summary.sheets);
    const ColumnRows rows{batcher_.sources()};
    batch.count = summary.kept;
    batch.end = summary.kept * texels_an_instance;
    batch.features = {summary.rotation, summary.per_channel_blend, columns_in_use(job, rows), summary.sheets};
    add_sort_indices(job, summary, batch);
    if (needs_layers(job, summary.ranges.layers)) {
        std::copy_n(batcher_.layers(), batch.count, batch.at<float>(batch.layers.emplace(batch.append_column())));
    }
    add_columns(job, rows, batch);
    DrawStats stats{summary.kept - summary.missing, summary.skipped + summary.missing};
    stats.sorted_on = summary.sorted_on(job);
    submit(job, batch, array_shaders, stats, bindings);
    return stats;
}

void ArrayDrawer::add_sort_indices(const DrawJob& job, const PassSummary& summary, Batch& batch) {
    const bool in_runs = summary.per_channel_blend && quads_.blends_in_runs(job);
    const std::uint32_t* order = nullptr;
    if (summary.is_sorted_on_cpu(job)) {
        auto* const column = batch.at<std::uint32_t>(batch.sort_indices.emplace(batch.append_column()));
        // The stream's memory must not be read, so the runs need a copy.
        order = batcher_.sort(summary, in_runs ? nullptr : column);
        std::copy_n(order, in_runs ? batch.count : 0, column);
    }
    if (in_runs) {
        batch.runs = quads_.find_blend_runs(batch.count, [&](std::uint32_t quad) {
            return job.sprites[batcher_.sources()[order != nullptr ? order[quad] : quad]].blend;
        });
    }
}

std::optional<DrawStats> ArrayDrawer::draw_in_steps(DrawJob job, bool occludes, BindingGuard& bindings) {
    PassSummary summary;
    std::span<std::uint32_t> selected = batcher_.select(job, summary);
    if (waits_for_art(job, summary)) {
        return std::nullopt;
    }
    job.choose_filter(summary.sheets);
    if (settings_.software_rasteriser) {
        job.options.filter = simplest_filter(job, selected);
    }
    const Occluder::Result left = occludes ? occluder_.occlude(job, selected) : Occluder::Result{selected};
    const SpriteFeatures features{summary.rotation, summary.per_channel_blend,
                                  columns_in_use(job, {left.indices, left.crops}), summary.sheets};
    const ShaderFiles& files = settings_.software_rasteriser && suits_rectangles(job, features)
                                   ? rectangle_shaders_for(job, left.indices)
                                   : array_shaders;

    DrawStats stats{.skipped = summary.skipped + left.missing, .sorted_on = summary.sorted_on(job)};
    // It takes several draw calls only if the device cannot hold so many sprites at once.
    constexpr std::size_t least_piece = 4;
    auto piece = static_cast<std::size_t>(most_bytes() / bytes_for(job, least_piece, features.columns)) * least_piece;
    for (std::size_t first = 0; first < left.indices.size();) {
        const std::size_t count = std::min(piece, left.indices.size() - first);
        Batch batch{stream_->open(static_cast<std::size_t>(bytes_for(job, count, features.columns)), bindings), count,
                    count * texels_an_instance, features};
        if (batch.memory == nullptr) {
            piece = count / 2;
            if (piece < least_piece) {
                return std::nullopt;
            }
            continue;
        }
        const ColumnRows rows{left.indices.subspan(first, count),
                              left.crops.empty() ? left.crops : left.crops.subspan(first, count)};
        const std::size_t missing = batcher_.write_selected(job, rows.sources, batch.at<Instance>(0));
        if (needs_layers(job, summary.ranges.layers)) {
            std::transform(rows.sources.begin(), rows.sources.end(),
                           batch.at<float>(batch.layers.emplace(batch.append_column())),
                           [&](std::uint32_t index) { return layer_at(job, index); });
        }
        add_columns(job, rows, batch);
        if (features.per_channel_blend && quads_.blends_in_runs(job)) {
            batch.runs = quads_.find_blend_runs(
                count, [&](std::uint32_t quad) { return job.sprites[rows.sources[quad]].blend; });
        }
        stats.drawn += count - missing;
        stats.skipped += missing;
        submit(job, batch, files, stats, bindings);
        first += count;
    }
    return stats;
}

void ArrayDrawer::add_columns(const DrawJob& job, const ColumnRows& rows, Batch& batch) {
    if (job.has_nodes()) {
        std::transform(rows.sources.begin(), rows.sources.end(),
                       batch.at<std::uint32_t>(batch.links.emplace(batch.append_column())),
                       [links = job.nodes.links](std::uint32_t index) { return links[index]; });
    }
    batch.end = lay_out_columns(batch.features.columns, batch.count, batch.end, batch.columns);
    for_each_column([&]<class Column>(Column, std::size_t index) {
        if (const std::optional<std::size_t> start = batch.columns[index]) {
            write_column<Column>(job.options, rows, batch.at<RowOf<Column>>(*start));
        }
    });
}

void ArrayDrawer::submit(const DrawJob& job, const Batch& batch, const ShaderFiles& files, DrawStats& stats,
                         BindingGuard& bindings) {
    const std::size_t first = stream_->bind(
        batch.end * texel_bytes, batch.sort_indices ? Stream::Reading::scattered : Stream::Reading::in_order, bindings);
    const auto in_stream = [&](std::optional<std::size_t> texel) {
        return texel ? std::optional(first + *texel) : texel;
    };
    if (batch.count > 0) {
        Program& program = quads_.use(job, files, batch.features, bindings);
        program.first_instance_texel.set(static_cast<int>(first));
        program.first_sort_index_texel.set(texel_or_none(in_stream(batch.sort_indices)));
        program.first_layer_texel.set(texel_or_none(in_stream(batch.layers)));
        program.first_link_texel.set(texel_or_none(in_stream(batch.links)));
        Quads quads{batch.count, settings_.quads_an_instance, {}, batch.runs};
        std::transform(batch.columns.begin(), batch.columns.end(), quads.columns.begin(), in_stream);
        stats.draw_calls += quads_.draw(job, program, quads, bindings);
        stats.upload_bytes += batch.end * texel_bytes;
    }
    stream_->finish();
}

void ArrayDrawer::warm_up(const DrawJob& job, bool with_extras, BindingGuard& bindings) {
    if (stream_->open(texel_bytes, bindings) == nullptr) {
        return;
    }
    stream_->bind(0, Stream::Reading::in_order, bindings);
    const auto compile = [&](const DrawJob& kind, const ShaderFiles& files, const SpriteFeatures& features) {
        Program& program = quads_.use(kind, files, features, bindings);
        program.first_link_texel.set(texel_or_none({}));
        quads_.draw(kind, program, {}, bindings);
    };
    const ColumnSet extras = with_extras ? columns_shaded_by(job) & ~column_set<ZColumn>() : ColumnSet{};
    const SpriteFeatures most{true, with_extras,
                              columns_given(job) | extras |
                                  (occluder_.may_run(job) ? column_set<CropColumn>() : ColumnSet{}),
                              job.sheets->traits()};
    const auto compile_all = [&](const DrawJob& kind, const SpriteFeatures& features) {
        compile(kind, array_shaders, features);
        if (settings_.software_rasteriser && suits_rectangles(kind, features)) {
            for (const ShaderFiles& files : rectangle_shaders) {
                compile(kind, files, features);
            }
        }
    };
    for_each_variant(job, most, [&](DrawJob kind, const SpriteFeatures& features) {
        compile_all(kind, features);
        if (settings_.software_rasteriser && can_simplify_filter(kind)) {
            kind.options.filter = Filter::linear;
            compile_all(kind, features);
        }
    });
    stream_->finish();
}

} // namespace flipbook::detail
