#include "render/crowd/crowd_drawer.hpp"

namespace flipbook::detail {

CrowdDrawer::CrowdDrawer(const Device& gl, const DeviceLimits& limits, QuadDrawer& quads, int quads_an_instance,
                         Streaming way)
    : gl_(gl), quads_(quads), quads_an_instance_(quads_an_instance),
      sprites_(gl, limits, crowd_sprites_unit, sizeof(ResidentSprite)),
      styles_(gl, limits, crowd_styles_unit, sizeof(ResidentStyle)),
      positions_(gl, limits, crowd_positions_unit, sizeof(Vec2)), columns_(gl, limits, crowd_columns_unit, texel_bytes),
      tracks_(gl, limits, crowd_tracks_unit, sizeof(TrackEntry)),
      steps_(gl, limits, crowd_steps_unit, sizeof(StepEntry)), list_(gl, limits, stream_unit, sizeof(std::uint32_t)),
      listed_positions_texture_(gl, limits, crowd_positions_unit, sizeof(Vec2)), staging_(gl, way) {}

std::size_t CrowdDrawer::most_sprites(ColumnSet columns) const {
    // Four rows of any column fill whole texels.
    const std::size_t texels_for_four = std::max<std::size_t>(CrowdColumns::texels_needed(columns, 4), 4);
    return std::min(sprites_.most_rows(), columns_.most_rows() / texels_for_four * 4);
}

bool CrowdDrawer::reserve(std::size_t count, ColumnSet columns) {
    BindingGuard bindings(gl_);
    std::vector<std::pair<MirrorTexture*, DataTexture>> grown;
    for (MirrorTexture* mirror : {&sprites_, &styles_, &positions_, &columns_}) {
        const std::size_t rows = mirror == &columns_ ? CrowdColumns::texels_needed(columns, count) : count;
        if (rows > 0 && !mirror->holds(rows)) {
            std::optional<DataTexture> texture = mirror->allocate(rows, bindings);
            if (!texture) {
                return false;
            }
            grown.emplace_back(mirror, std::move(*texture));
        }
    }
    for (auto& [mirror, texture] : grown) {
        mirror->adopt(std::move(texture));
    }
    return true;
}

void CrowdDrawer::set_positions(CrowdStore& store, const StridedFloats& pairs, std::size_t first) {
    const auto write = [&](Vec2* staged) { store.set_positions(pairs, first, staged); };
    if (sees_little_) {
        write(nullptr);
    } else {
        staging_.stage({static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(pairs.count)},
                       &store.spheres().positions[first], write);
    }
}

std::size_t CrowdDrawer::send_listed_positions(const BoundingSpheres& spheres, std::span<const std::uint32_t> list,
                                               BindingGuard& bindings) {
    listed_positions_.rows.resize(list.size());
    std::transform(list.begin(), list.end(), listed_positions_.rows.begin(),
                   [&](std::uint32_t index) { return spheres.positions[index]; });
    listed_positions_.unsent.insert_range(0, list.size());
    return listed_positions_texture_.send(listed_positions_, bindings);
}

DrawStats CrowdDrawer::draw(const DrawJob& job, CrowdStore& store, DrawList& list, bool streamed,
                            BindingGuard& bindings) {
    const std::span<const std::uint32_t> listed = list.indices().rows;
    DrawStats stats{.drawn = list.culls() ? listed.size() : store.shown_count(), .skipped = store.skipped_count()};
    sees_little_ = list.culls() && listed.size() < store.index_count() / 4;
    stats.upload_bytes = staging_.send(positions_, bindings);
    if (stats.drawn == 0) {
        return stats;
    }
    CrowdStore::Records& records = store.records();
    TrackTable& tracks = store.tracks();
    const bool lists_positions = streamed && sees_little_;
    stats.upload_bytes += sprites_.send(records.sprites, bindings) + styles_.send(records.styles, bindings) +
                          tracks_.send(tracks.entries(), bindings) +
                          steps_.send(tracks.steps(), tracks.unsent_steps(), bindings);
    stats.upload_bytes += lists_positions ? send_listed_positions(store.spheres(), listed, bindings)
                                          : positions_.send(records.positions, bindings);
    if (list.is_needed()) {
        stats.upload_bytes += list_.send(list.indices(), bindings);
    } else {
        list_.bind(bindings);
    }

    const SpriteFeatures features = store.features();
    Program& program = quads_.use(job, crowd_shaders, features, bindings);
    if (program.variant.columns.any()) {
        stats.upload_bytes += columns_.send(store.columns().texels(), bindings);
    }
    program.clock.set(static_cast<std::uint64_t>(job.now.count()));
    program.has_draw_list.set(list.is_needed());
    program.positions_follow_list.set(lists_positions);
    Quads quads{list.is_needed() ? listed.size() : store.index_count(), quads_an_instance_, store.columns().starts()};
    if (features.per_channel_blend && quads_.blends_in_runs(job)) {
        quads.runs = quads_.find_blend_runs(
            quads.count, [&](std::uint32_t quad) { return store.blend(list.is_needed() ? listed[quad] : quad); });
    }
    stats.draw_calls = quads_.draw(job, program, quads, bindings);
    return stats;
}

void CrowdDrawer::warm_up(const DrawJob& job, const CrowdStore& store, BindingGuard& bindings) {
    for (MirrorTexture* mirror : {&sprites_, &styles_, &positions_, &columns_, &tracks_, &steps_, &list_}) {
        mirror->bind(bindings);
    }
    for_each_variant(job, store.features(), [&](const DrawJob& kind, const SpriteFeatures& features) {
        quads_.draw(kind, quads_.use(kind, crowd_shaders, features, bindings), {}, bindings);
    });
}

} // namespace flipbook::detail
