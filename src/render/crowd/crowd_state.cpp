#include "render/crowd/crowd_state.hpp"

#include "base/message.hpp"

namespace flipbook {

using namespace detail;

namespace {

[[noreturn]] void refuse_for_memory(std::size_t count) {
    fail(ErrorCode::over_limit, "a crowd of ", count, " sprites is too large: there is no memory for it");
}

} // namespace

void detail::refuse_columns(std::span<const float> z, std::span<const SpriteExtras> extras,
                            std::span<const Motion> motions) {
    refuse_motions(motions);
    if (!z.empty()) {
        fail(ErrorCode::invalid_argument, "a crowd keeps its own z: use set_z, and leave the option empty");
    }
    if (!extras.empty()) {
        fail(ErrorCode::invalid_argument, "a crowd keeps its own extras: use set_extras, and leave the option empty");
    }
}

Crowd::State::State(std::shared_ptr<Renderer::State> shared)
    : renderer(std::move(shared)), edits(live(renderer).sheets, live(renderer).limits.texture_texels()) {
    // So that what the driver refuses is never in the table. With no context, the next draw makes the room.
    store().motions().table().set_reserver([this](std::size_t texels) {
        if (texels > motion_capacity_ && renderer->gl.is_current()) {
            motion_capacity_ = drawer().textures().reserve_motions(texels);
        }
    });
}

void Crowd::State::refuse_stale_id() {
    fail(ErrorCode::invalid_argument, "the sprite id is stale: removed, never added, or from another crowd");
}

CrowdDrawer& Crowd::State::drawer() {
    Renderer::State& shared = *renderer;
    if (!drawer_ || drawer_generation_ != shared.gl.generation) {
        if (!shared.crowd_tools) {
            shared.crowd_tools =
                std::make_shared<CrowdTools>(shared.gl, shared.programs, shared.quads, *shared.stream, shared.workers);
        }
        const RendererOptions& options = shared.options;
        const CrowdSettings settings{options.plain,
                                     shared.gl.has_compute() && !options.plain ? options.compute : Compute::never,
                                     shared.gl.has(Quirk::software_rasteriser) || options.path == RenderPath::software,
                                     shared.quads_an_instance(), shared.streaming()};
        auto fresh = std::make_unique<CrowdDrawer>(shared.gl, shared.limits, shared.quads, shared.sorter,
                                                   *shared.crowd_tools, settings);
        if (capacity > 0 && !fresh->textures().reserve(capacity, columns())) {
            refuse_for_memory(capacity);
        }
        store().mark_all_unsent();
        drawer_ = std::move(fresh);
        drawer_generation_ = shared.gl.generation;
    }
    return *drawer_;
}

bool Crowd::State::try_room(std::size_t count, ColumnSet with) {
    try {
        if (drawer().textures().reserve(count, with)) {
            store().reserve(count, with);
            capacity = count;
            return true;
        }
    } catch (const std::bad_alloc&) { // NOLINT(bugprone-empty-catch): it counts as a refusal.
    }
    return false;
}

// Each refusal halves the spare room, so that near the limit, too, a crowd is copied only a few times.
void Crowd::State::make_room(std::size_t needed, std::size_t wished, ColumnSet with) {
    renderer->gl.require_context();
    const std::size_t most = drawer().textures().most_sprites(with);
    if (needed > most) {
        fail(ErrorCode::over_limit, "a crowd of ", needed, " sprites is too large: this device's textures hold ", most);
    }
    for (std::size_t spare = std::clamp(wished, needed, most) - needed; !try_room(needed + spare, with); spare /= 2) {
        if (spare == 0) {
            refuse_for_memory(needed);
        }
    }
}

void Crowd::State::meet_art() {
    ArtUploads& art = renderer->art;
    if (art.may_meet() && store().skipped_count() > 0 && renderer->gl.is_current()) {
        store().tracks().meet_art(art);
    }
}

void Crowd::State::regain_sight_of(TableRange indices) {
    renderer->gl.require_context();
    // In a new context this leaves none unseen.
    const CrowdTextures& textures = drawer().textures();
    if (!store().unseen().empty()) {
        textures.read_positions(store(), indices);
    }
}

} // namespace flipbook
