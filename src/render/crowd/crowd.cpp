#include "base/message.hpp"
#include "render/crowd/crowd_drawer.hpp"
#include "render/pick.hpp"
#include "render/renderer_state.hpp"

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
    fail(ErrorCode::over_limit, "a crowd of ", count, " sprites is too large: there is no memory for it");
}

void refuse_columns(std::span<const float> z, std::span<const SpriteExtras> extras) {
    if (!z.empty()) {
        fail(ErrorCode::invalid_argument, "a crowd keeps its own z: use set_z, and leave the option empty");
    }
    if (!extras.empty()) {
        fail(ErrorCode::invalid_argument, "a crowd keeps its own extras: use set_extras, and leave the option empty");
    }
}

} // namespace

struct Crowd::State {
    explicit State(std::shared_ptr<Renderer::State> shared)
        : renderer(std::move(shared)), store(live(renderer).sheets, live(renderer).limits.texture_texels()),
          list(renderer->sorter) {}

    /// Its copy on the GPU, which is made anew in each context.
    CrowdDrawer& drawer() {
        if (!current_drawer || drawer_generation != renderer->gl.generation) {
            auto fresh = std::make_unique<CrowdDrawer>(renderer->gl, renderer->limits, renderer->quads,
                                                       renderer->quads_an_instance(), renderer->streaming());
            if (capacity > 0 && !fresh->reserve(capacity, columns())) {
                refuse_for_memory(capacity);
            }
            current_drawer = std::move(fresh);
            drawer_generation = renderer->gl.generation;
        }
        return *current_drawer;
    }

    [[nodiscard]] ColumnSet columns() const { return store.features().columns; }

    bool try_room(std::size_t count, ColumnSet with) {
        try {
            if (drawer().reserve(count, with)) {
                store.reserve(count, with);
                capacity = count;
                return true;
            }
        } catch (const std::bad_alloc&) { // NOLINT(bugprone-empty-catch): it counts as a refusal.
        }
        return false;
    }

    /// Each refusal halves the spare room, so that near the limit, too, a crowd is copied only a few times.
    void make_room(std::size_t needed, std::size_t wished, ColumnSet with) {
        renderer->gl.require_context();
        const std::size_t most = drawer().most_sprites(with);
        if (needed > most) {
            fail(ErrorCode::over_limit, "a crowd of ", needed, " sprites is too large: this device's textures hold ",
                 most);
        }
        for (std::size_t spare = std::clamp(wished, needed, most) - needed; !try_room(needed + spare, with);
             spare /= 2) {
            if (spare == 0) {
                refuse_for_memory(needed);
            }
        }
    }

    /// A z that is 0 for all is none.
    [[nodiscard]] bool has_z_for(const DrawJob& job) {
        if (job.orders_by_depth()) {
            store.drop_z_if_unused();
        }
        return store.has_z();
    }

    void allow(ColumnSet wanted) {
        if ((wanted & ~columns()).any()) {
            make_room(capacity, capacity, columns() | wanted);
        }
    }

    void set_attributes(std::uint32_t index, const Attributes& attributes) {
        allow(columns_used_by(attributes.extras, attributes.z));
        store.set_attributes(index, attributes);
    }

    [[nodiscard]] std::uint32_t index_of(SpriteId id) const {
        if (!store.contains(id)) {
            fail(ErrorCode::invalid_argument, "the sprite id is stale: removed, never added, or from another crowd");
        }
        return static_cast<std::uint32_t>(id.index());
    }

    void check(const StridedFloats& values, std::size_t value_bytes, std::size_t first) const {
        if (first > store.index_count() || values.count > store.index_count() - first) {
            fail(ErrorCode::invalid_argument, "the crowd has ", store.index_count(), " indices, too few for ",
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
        refuse_columns(options.z, options.extras);
        return renderer->job_for(options);
    }

    std::shared_ptr<Renderer::State> renderer;
    CrowdStore store;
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
    return add(sprite, {}, z);
}

void Crowd::set(SpriteId id, const Sprite& sprite) {
    State& state = live(state_);
    state.store.set(state.index_of(id), sprite);
}

SpriteId Crowd::add(const Sprite& sprite, const SpriteExtras& extras, float z) {
    constexpr std::size_t least_room = 2048;
    State& state = live(state_);
    if (const std::size_t count = state.store.next_index() + 1; count > state.capacity) {
        state.make_room(count, std::max(least_room, count + count / 8), state.columns());
    }
    if (z != 0 || extras != SpriteExtras{}) {
        state.allow(columns_used_by(extras, z));
    }
    return state.store.add(sprite, {z, extras});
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
    state.set_attributes(index, {state.store.attributes(index).z, extras});
}

void Crowd::set_z(SpriteId id, float z) {
    State& state = live(state_);
    const std::uint32_t index = state.index_of(id);
    state.set_attributes(index, {z, state.store.attributes(index).extras});
}

void Crowd::remove(SpriteId id) {
    State& state = live(state_);
    if (contains(id)) {
        state.store.remove(state.index_of(id));
    }
}

void Crowd::clear() {
    live(state_).store.clear();
}

void Crowd::set_positions(std::span<const Vec2> positions, std::size_t first) {
    set_positions(reinterpret_cast<const float*>(positions.data()), positions.size(), sizeof(Vec2), first);
}

void Crowd::set_positions(const float* x_and_y, std::size_t count, std::size_t stride, std::size_t first) {
    State& state = live(state_);
    state.check({x_and_y, count, stride}, sizeof(Vec2), first);
    if (state.store.is_wholesale(count) && state.renderer->gl.is_current()) {
        state.drawer().set_positions(state.store, {x_and_y, count, stride}, first);
    } else {
        state.store.set_positions({x_and_y, count, stride}, first, nullptr);
    }
}

void Crowd::set_z_values(const float* z, std::size_t count, std::size_t stride, std::size_t first) {
    State& state = live(state_);
    state.check({z, count, stride}, sizeof(float), first);
    state.allow(column_set<ZColumn>());
    state.store.set_z_values({z, count, stride}, first);
}

std::size_t Crowd::size() const {
    return live(state_).store.size();
}

bool Crowd::contains(SpriteId id) const {
    return live(state_).store.contains(id);
}

Sprite Crowd::get(SpriteId id) const {
    const State& state = live(state_);
    return state.store.get(state.index_of(id));
}

float Crowd::z(SpriteId id) const {
    const State& state = live(state_);
    return state.store.attributes(state.index_of(id)).z;
}

SpriteExtras Crowd::extras(SpriteId id) const {
    const State& state = live(state_);
    return state.store.attributes(state.index_of(id)).extras;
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
    refuse_columns(options.z, options.extras);
    CrowdStore& store = state.store;
    store.refresh();
    Picker picker(state.renderer->sheets, state.renderer->palettes, point, now, options);
    const auto nearby = store.find(picker.bounds());
    for (auto index = nearby.rbegin(); index != nearby.rend(); ++index) {
        const Attributes attributes = store.attributes(*index);
        picker.offer(*index, store.get(*index), attributes.extras, attributes.z);
    }
    const std::optional<std::size_t> topmost = picker.topmost();
    return topmost ? std::optional(store.id_at(static_cast<std::uint32_t>(*topmost))) : std::nullopt;
}

DrawStats Crowd::draw(const Mat4& view, Time now, const DrawOptions& options) {
    State& state = live(state_);
    Renderer::State& renderer = *state.renderer;
    CrowdStore& store = state.store;
    DrawJob job = state.job_for(options);
    if (!is_finite(view)) {
        return {.skipped = size()};
    }
    if (size() == 0 || is_empty(job.target.clip)) {
        return {};
    }
    job.now = now;
    renderer.aim(job, view, state.has_z_for(job));
    const bool streamed = store.moves().all;
    store.refresh();
    const ListOrder order = job.orders_by_depth() ? ListOrder{} : ListOrder{store.layers().varies(), job.sort_axis()};
    const WorldBox seen = widened(bounds_seen(job), job.margin_reach() * store.largest_scale());
    state.list.update(store, renderer.options.plain ? WorldBox{} : seen, order);
    BindingGuard bindings(renderer.gl, options.restore_state);
    return state.drawer().draw(job, store, state.list, streamed, bindings);
}

void Crowd::warm_up(const DrawOptions& options) {
    State& state = live(state_);
    DrawJob job = state.job_for(options);
    state.renderer->aim(job, {}, state.has_z_for(job));
    BindingGuard bindings(state.renderer->gl, options.restore_state);
    state.drawer().warm_up(job, state.store, bindings);
}

} // namespace flipbook
