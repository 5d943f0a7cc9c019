#include "gl/crowd_drawer.hpp"

namespace flipbook::detail {
namespace {

constexpr ShaderFiles crowd_shaders{
    .vertex = "gl/shaders/crowd.vert", .fragment = "gl/shaders/sprite.frag", .vertex_helpers = "crowd/resident.glsl"};

/// In the order of resident.glsl.
enum ColumnUnit : GLuint {
    sprites_unit = first_column_unit,
    rests_unit,
    positions_unit,
    z_unit,
    tracks_unit,
    steps_unit,
    extras_unit
};

void note_richness(const DrawJob& job, const Members& members, Records& records) {
    records.extras = members.has_extras() ? std::optional<std::size_t>(0) : std::nullopt;
    records.by_channel = members.any_by_channel() && !job.cuts_out();
}

} // namespace

CrowdDrawer::CrowdDrawer(const Device& gl, const DeviceLimits& limits, QuadDrawer& drawer, int quads_an_instance,
                         Streaming way)
    : gl_(gl), drawer_(drawer), quads_an_instance_(quads_an_instance),
      sprites_(gl, limits, sprites_unit, sizeof(ResidentSprite)), rests_(gl, limits, rests_unit, sizeof(ResidentRest)),
      positions_(gl, limits, positions_unit, sizeof(Vec2)), z_(gl, limits, z_unit, sizeof(float)),
      tracks_(gl, limits, tracks_unit, sizeof(TrackEntry)), steps_(gl, limits, steps_unit, sizeof(StepEntry)),
      extras_(gl, limits, extras_unit, sizeof(ExtrasRecord)), list_(gl, limits, stream_unit, sizeof(std::uint32_t)),
      listed_positions_texture_(gl, limits, positions_unit, sizeof(Vec2)), staging_(gl, limits, way) {}

bool CrowdDrawer::reserve(std::size_t count, OptionalColumns with) {
    BindingGuard bindings(gl_);
    std::vector<std::pair<ColumnTexture*, WordTexture>> grown;
    for (ColumnTexture* column : {&sprites_, &rests_, &positions_, &z_, &extras_}) {
        if (!column->holds(count) && (column != &z_ || with.z) && (column != &extras_ || with.extras)) {
            std::optional<WordTexture> texture = column->allocate(count, bindings);
            if (!texture) {
                return false;
            }
            grown.emplace_back(column, std::move(*texture));
        }
    }
    for (auto& [column, texture] : grown) {
        column->adopt(std::move(texture));
    }
    return true;
}

void CrowdDrawer::set_positions(Members& members, const StridedFloats& pairs, std::size_t first) {
    const auto write = [&](Vec2* staged) { members.set_positions(pairs, first, staged); };
    if (sees_little_ || !members.is_wholesale(pairs.count)) {
        write(nullptr);
    } else {
        staging_.stage({static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(pairs.count)},
                       &members.spots().positions[first], write);
    }
}

std::size_t CrowdDrawer::send_listed_positions(const Spots& spots, std::span<const std::uint32_t> list,
                                               BindingGuard& bindings) {
    listed_positions_.rows.resize(list.size());
    std::transform(list.begin(), list.end(), listed_positions_.rows.begin(),
                   [&](std::uint32_t index) { return spots.positions[index]; });
    listed_positions_.unsent.insert_range(0, list.size());
    return listed_positions_texture_.send(listed_positions_, bindings);
}

DrawStats CrowdDrawer::draw(const DrawJob& job, Members& members, DrawList& list, bool streamed,
                            BindingGuard& bindings) {
    const std::span<const std::uint32_t> listed = list.indices().rows;
    DrawStats stats{.drawn = list.culls() ? listed.size() : members.shown_count(), .skipped = members.skipped_count()};
    sees_little_ = list.culls() && listed.size() < members.index_count() / 4;
    stats.upload_bytes = staging_.send(positions_, bindings);
    if (stats.drawn == 0) {
        return stats;
    }
    Members::Columns& columns = members.columns();
    TrackTable& tracks = members.tracks();
    const bool lists_positions = streamed && sees_little_;
    stats.upload_bytes += sprites_.send(columns.sprites, bindings) + rests_.send(columns.rests, bindings) +
                          tracks_.send(tracks.entries(), bindings) +
                          steps_.send(tracks.steps(), tracks.unsent_steps(), bindings);
    stats.upload_bytes += lists_positions ? send_listed_positions(members.spots(), listed, bindings)
                                          : positions_.send(columns.positions, bindings);
    if (job.space != nullptr) {
        stats.upload_bytes += z_.send(columns.z, bindings);
    }
    if (list.is_needed()) {
        stats.upload_bytes += list_.send(list.indices(), bindings);
    } else {
        list_.bind(bindings);
    }

    const auto now = static_cast<std::uint64_t>(job.now.count());
    Records records{.source = RecordSource::texture,
                    .count = list.is_needed() ? listed.size() : members.index_count(),
                    .side_column = list.is_needed() ? std::optional<std::size_t>(0) : std::nullopt,
                    .quads_an_instance = quads_an_instance_,
                    .constants = {static_cast<GLuint>(now), static_cast<GLuint>(now >> 32), lists_positions ? 1U : 0U,
                                  members.has_z() ? 1U : 0U}};
    note_richness(job, members, records);
    if (records.is_rich()) {
        stats.upload_bytes += extras_.send(columns.extras, bindings);
    }
    if (records.by_channel && !gl_.dual_source) {
        const auto blend_at = [&](std::uint32_t place) {
            return members.blend(list.is_needed() ? listed[place] : place);
        };
        find_blend_runs(records.count, blend_at, runs_);
        records.runs = runs_;
    }
    drawer_.draw(job, crowd_shaders, 0, records, bindings);
    stats.draw_calls = records.draw_calls();
    return stats;
}

void CrowdDrawer::warm_up(const DrawJob& job, const Members& members, BindingGuard& bindings) {
    for (ColumnTexture* column : {&sprites_, &rests_, &positions_, &z_, &tracks_, &steps_, &list_}) {
        column->bind(bindings);
    }
    Records records{.source = RecordSource::texture};
    note_richness(job, members, records);
    if (records.is_rich()) {
        extras_.bind(bindings);
    }
    drawer_.draw(job, crowd_shaders, 0, records, bindings);
}

} // namespace flipbook::detail
