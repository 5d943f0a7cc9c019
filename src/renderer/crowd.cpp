#include "base/live_state.hpp"
#include "gl/crowd_drawer.hpp"
#include "renderer/pick.hpp"
#include "renderer/renderer_state.hpp"

#include <flipbook/crowd.hpp>

namespace flipbook {

using namespace detail;

namespace {

WorldBox bounds_seen(const DrawJob& job) {
    if (job.space != nullptr && !job.view.flat) {
        return job.space->bounds;
    }
    return {{job.view.world_min.x, job.view.world_min.y, -WorldBox::endless},
            {job.view.world_max.x, job.view.world_max.y, WorldBox::endless}};
}

WorldBox widened(WorldBox bounds, float distance) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
        bounds.low[axis] -= distance;
        bounds.high[axis] += distance;
    }
    return bounds;
}

[[noreturn]] void refuse_for_memory(std::size_t count) {
    fail(ErrorCode::over_limit, "a crowd of ", count, " sprites is too large: the driver has no memory for it");
}

void refuse_extras(std::span<const SpriteExtras> given) {
    if (!given.empty()) {
        fail(ErrorCode::invalid_argument, "a crowd keeps its own extras: use set_extras, and leave the option empty");
    }
}

} // namespace

struct Crowd::State {
    explicit State(std::shared_ptr<Renderer::State> shared)
        : renderer(std::move(shared)), members(live(renderer).sheets, live(renderer).limits.texture_words()),
          list(renderer->sorter) {}

    /// Its copy on the GPU, which is made anew in each context.
    CrowdDrawer& drawer() {
        if (!current_drawer || drawer_generation != renderer->gl.generation) {
            auto fresh =
                std::make_unique<CrowdDrawer>(renderer->gl, renderer->limits, renderer->drawer,
                                              renderer->gpu_path.quads_an_instance(), renderer->buffer_ring.way());
            if (capacity > 0 && !fresh->reserve(capacity, columns())) {
                refuse_for_memory(capacity);
            }
            current_drawer = std::move(fresh);
            drawer_generation = renderer->gl.generation;
        }
        return *current_drawer;
    }

    [[nodiscard]] OptionalColumns columns() const { return {members.has_z(), members.has_extras()}; }

    /// Takes `wished` if the driver gives it, and else no more than is `needed`.
    void make_room(std::size_t needed, std::size_t wished, OptionalColumns with) {
        renderer->gl.require_context();
        const std::size_t most = drawer().most_sprites(with);
        if (needed > most) {
            fail(ErrorCode::over_limit, "a crowd of ", needed, " sprites is too large: this device's textures hold ",
                 most);
        }
        wished = std::clamp(wished, needed, most);
        for (const std::size_t count : {wished, needed}) {
            if (drawer().reserve(count, with)) {
                members.reserve(count);
                capacity = count;
                return;
            }
        }
        refuse_for_memory(needed);
    }

    void allow_z() {
        if (!members.has_z()) {
            make_room(capacity, capacity, {true, members.has_extras()});
            members.add_z_column();
        }
    }

    void allow(const SpriteExtras& extras) {
        if (!members.has_extras() && extras != SpriteExtras{}) {
            make_room(capacity, capacity, {members.has_z(), true});
            members.add_extras_column();
        }
    }

    [[nodiscard]] std::uint32_t index_of(SpriteId id) const {
        if (!members.contains(id)) {
            fail(ErrorCode::invalid_argument, "the sprite id is stale: removed, never added, or from another crowd");
        }
        return static_cast<std::uint32_t>(id.index());
    }

    void check(const StridedFloats& values, std::size_t value_bytes, std::size_t first) const {
        if (first > members.index_count() || values.count > members.index_count() - first) {
            fail(ErrorCode::invalid_argument, "the crowd has ", members.index_count(), " indices, too few for ",
                 values.count, " values from index ", first);
        }
        if (values.stride < value_bytes) {
            fail(ErrorCode::invalid_argument, "the stride counts bytes, and must be at least ", value_bytes, ", not ",
                 values.stride);
        }
        if (values.data == nullptr && values.count > 0) {
            fail(ErrorCode::invalid_argument, "the array of ", values.count, " values is null");
        }
    }

    [[nodiscard]] DrawJob job_for(const DrawOptions& options) const {
        if (!options.z.empty()) {
            fail(ErrorCode::invalid_argument, "a crowd keeps its own z: use set_z, and leave DrawOptions::z empty");
        }
        refuse_extras(options.extras);
        return renderer->job_for(options);
    }

    std::shared_ptr<Renderer::State> renderer;
    Members members;
    DrawList list;
    std::unique_ptr<CrowdDrawer> current_drawer;
    int drawer_generation = 0;
    std::size_t capacity = 0;
};

Crowd::Crowd(Renderer& renderer) : state_(std::make_unique<State>(renderer.state_)) {}
Crowd::Crowd(Crowd&& other) noexcept = default;
Crowd& Crowd::operator=(Crowd&& other) noexcept = default;
Crowd::~Crowd() = default;

void Crowd::reserve(std::size_t count) {
    State& state = live(state_);
    if (count > state.capacity) {
        state.make_room(count, count, state.columns());
    }
}

SpriteId Crowd::add(const Sprite& sprite, float z) {
    constexpr std::size_t least_room = 2048;
    State& state = live(state_);
    if (const std::size_t count = state.members.next_index() + 1; count > state.capacity) {
        state.make_room(count, std::max(least_room, count + count / 8), state.columns());
    }
    if (z != 0) {
        state.allow_z();
    }
    return state.members.add(sprite, z);
}

void Crowd::set(SpriteId id, const Sprite& sprite) {
    State& state = live(state_);
    state.members.set(state.index_of(id), sprite);
}

SpriteId Crowd::add(const Sprite& sprite, const SpriteExtras& extras, float z) {
    live(state_).allow(extras);
    const SpriteId id = add(sprite, z);
    set_extras(id, extras);
    return id;
}

std::vector<SpriteId> Crowd::add_all(const SpriteList& list) {
    std::vector<SpriteId> ids;
    ids.reserve(list.size());
    try {
        for (std::size_t i = 0; i < list.size(); ++i) {
            ids.push_back(list.extras().empty() ? add(list.sprites()[i]) : add(list.sprites()[i], list.extras()[i]));
        }
    } catch (...) {
        // The caller gets no ids, and so could never remove them.
        std::for_each(ids.begin(), ids.end(), [&](SpriteId id) { remove(id); });
        throw;
    }
    return ids;
}

void Crowd::set_extras(SpriteId id, const SpriteExtras& extras) {
    State& state = live(state_);
    const std::uint32_t index = state.index_of(id);
    state.allow(extras);
    if (state.members.has_extras()) {
        state.members.set_extras(index, extras);
    }
}

void Crowd::set_z(SpriteId id, float z) {
    State& state = live(state_);
    const std::uint32_t index = state.index_of(id);
    if (z != 0) {
        state.allow_z();
    }
    state.members.set_z(index, z);
}

void Crowd::remove(SpriteId id) {
    State& state = live(state_);
    if (contains(id)) {
        state.members.remove(state.index_of(id));
    }
}

void Crowd::clear() {
    live(state_).members.clear();
}

void Crowd::set_positions(std::span<const Vec2> positions, std::size_t first) {
    set_positions(reinterpret_cast<const float*>(positions.data()), positions.size(), sizeof(Vec2), first);
}

void Crowd::set_positions(const float* x_and_y, std::size_t count, std::size_t stride, std::size_t first) {
    State& state = live(state_);
    state.check({x_and_y, count, stride}, sizeof(Vec2), first);
    state.drawer().set_positions(state.members, {x_and_y, count, stride}, first);
}

void Crowd::set_z_values(const float* z, std::size_t count, std::size_t stride, std::size_t first) {
    State& state = live(state_);
    state.check({z, count, stride}, sizeof(float), first);
    state.allow_z();
    state.members.set_z_values({z, count, stride}, first);
}

std::size_t Crowd::size() const {
    return live(state_).members.size();
}

bool Crowd::contains(SpriteId id) const {
    return live(state_).members.contains(id);
}

Sprite Crowd::get(SpriteId id) const {
    const State& state = live(state_);
    return state.members.get(state.index_of(id));
}

float Crowd::z(SpriteId id) const {
    const State& state = live(state_);
    return state.members.spots().at(state.index_of(id))[2];
}

SpriteExtras Crowd::extras(SpriteId id) const {
    const State& state = live(state_);
    return state.members.extras(state.index_of(id));
}

Events Crowd::events(SpriteId id, Time from, Time to) const {
    const Sprite sprite = get(id);
    const UploadedSheet* uploaded = live(state_).renderer->sheets.find(sprite.sheet);
    return uploaded != nullptr ? uploaded->sheet.events(sprite.playback, from, to) : Events{};
}

std::optional<SpriteId> Crowd::pick(Vec2 point, Time now, Sort sort) {
    return pick(point, now, PickOptions{.sort = sort});
}

std::optional<SpriteId> Crowd::pick(Vec2 point, Time now, const PickOptions& options) {
    State& state = live(state_);
    refuse_extras(options.extras);
    Members& members = state.members;
    members.refresh();
    const auto nearby = members.find({{point.x, point.y, -WorldBox::endless}, {point.x, point.y, WorldBox::endless}});
    Picker picker(state.renderer->sheets, point, now, options);
    for (auto index = nearby.rbegin(); index != nearby.rend(); ++index) {
        picker.offer(*index, members.get(*index), members.extras(*index));
    }
    const std::optional<std::size_t> topmost = picker.topmost();
    return topmost ? std::optional(members.id_at(static_cast<std::uint32_t>(*topmost))) : std::nullopt;
}

DrawStats Crowd::draw(const Mat4& view, Time now, const DrawOptions& options) {
    State& state = live(state_);
    Renderer::State& renderer = *state.renderer;
    Members& members = state.members;
    DrawJob job = state.job_for(options);
    if (!is_finite(view)) {
        return {.skipped = size()};
    }
    if (size() == 0 || is_empty(job.target.clip)) {
        return {};
    }
    job.now = now;
    renderer.aim(job, view, members.has_z());
    const bool streamed = members.moves().all;
    members.refresh();
    const ListOrder order = job.orders_by_depth() ? ListOrder{} : ListOrder{members.layers().varies(), job.sort_axis()};
    const WorldBox seen = widened(bounds_seen(job), job.margin_reach() * members.largest_scale());
    state.list.update(members, renderer.options.plain ? WorldBox{} : seen, order);
    BindingGuard bindings(renderer.gl, options.restore_state);
    return state.drawer().draw(job, members, state.list, streamed, bindings);
}

void Crowd::warm_up(const DrawOptions& options) {
    State& state = live(state_);
    DrawJob job = state.job_for(options);
    state.renderer->aim(job, {}, state.members.has_z());
    BindingGuard bindings(state.renderer->gl, options.restore_state);
    state.drawer().warm_up(job, state.members, bindings);
}

} // namespace flipbook
