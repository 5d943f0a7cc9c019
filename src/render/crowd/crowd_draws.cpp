// Drawing a crowd, alone or with a list's sprites among its own.

#include "base/message.hpp"
#include "render/crowd/crowd_state.hpp"
#include "render/nodes/guests.hpp"

namespace flipbook {

using namespace detail;

namespace {

/// While it lives, the crowd's highest indices hold sprites that are not its own. So they are culled, sorted and drawn
/// by the same code, and cost what any other change does.
class GuestStay {
public:
    explicit GuestStay(CrowdStore& store) : store_(store), first_(store.index_count()) {}
    GuestStay(const GuestStay&) = delete;
    GuestStay& operator=(const GuestStay&) = delete;
    ~GuestStay() { store_.remove_guests(first_); }

private:
    CrowdStore& store_;
    std::size_t first_;
};

template <class State> void add_guests(State& state, const ArrangedList& guests, const DrawJob& job) {
    constexpr std::size_t least_spare_room = 2048;
    const std::size_t needed = state.store().index_count() + guests.sprites.size();
    if (needed > state.capacity) {
        state.make_room(needed, needed + std::max(guests.sprites.size(), least_spare_room), state.columns());
    }
    for (std::size_t i = 0, run = 0; i < guests.sprites.size(); ++i) {
        Sprite sprite = guests.sprites[i];
        Attributes attributes{guests.z.empty() ? 0 : guests.z[i],
                              guests.extras.empty() ? SpriteExtras{} : guests.extras[i]};
        while (guests.end_of(run) <= i) {
            ++run;
        }
        if (!guests.runs.empty() && (guests.runs[run].group != no_node || guests.runs[run].first_figure != no_node)) {
            make_stand_in(guests, guests.runs[run], job, sprite, attributes.extras);
        }
        if (attributes.z != 0 || attributes.extras != SpriteExtras{}) {
            state.allow(columns_used_by(attributes.extras, attributes.z));
        }
        state.store().add_guest(sprite, attributes);
    }
}

/// A z that is 0 for all is none.
bool has_z_for(const DrawJob& job, CrowdStore& store) {
    if (job.orders_by_depth()) {
        store.drop_z_if_unused();
    }
    return store.has_z();
}

/// Any guests have their places already, from index `first_guest` on.
template <class State>
DrawStats draw_crowd(State& state, DrawJob job, const Mat4& view, const ArrangedList* guests, std::size_t first_guest) {
    auto& renderer = *state.renderer;
    if (!is_finite(view)) {
        return {.skipped = state.edits.size()};
    }
    if (state.store().size() == 0 || is_empty(job.target.clip)) {
        return {};
    }
    state.meet_art();
    renderer.aim(job, view, has_z_for(job, state.store()));
    CrowdDrawer& drawer = state.drawer();
    BindingGuard bindings(renderer.gl, job.options.restore_state);
    const std::size_t unsound_lights = job.options.lighting ? renderer.lights.prepare(job, bindings) : 0;
    const NodeTable::Sent nodes =
        guests != nullptr ? renderer.nodes.send(*guests, job, true, bindings) : NodeTable::Sent(nullptr);
    job.nodes.first_guest = static_cast<int>(first_guest);
    DrawStats stats = drawer.draw(job, state.store(), bindings);
    stats.skipped += unsound_lights;
    stats.upload_bytes += guests != nullptr ? renderer.nodes.bytes() : 0;
    return stats;
}

template <class State> void warm_up_crowd(State& state, const DrawOptions& options, bool for_lists) {
    auto& renderer = *state.renderer;
    refuse_columns(options.z, options.extras, options.motions);
    DrawJob job = renderer.job_for(options);
    state.meet_art();
    renderer.aim(job, {}, has_z_for(job, state.store()));
    CrowdDrawer& drawer = state.drawer();
    BindingGuard bindings(renderer.gl, options.restore_state);
    if (options.lighting) {
        renderer.lights.prepare(job, bindings);
    }
    renderer.arranged.arrange(list_with_nodes(), {}, options.y_axis);
    const NodeTable::Sent nodes =
        for_lists ? renderer.nodes.send(renderer.arranged, job, true, bindings) : NodeTable::Sent(nullptr);
    job.nodes.first_guest = INT32_MAX;
    drawer.warm_up(job, state.store(), state.capacity, bindings);
}

} // namespace

DrawStats Crowd::draw(const ViewRef& view, Time now, const DrawOptions& options) {
    State& state = live(state_);
    refuse_columns(options.z, options.extras, options.motions);
    DrawOptions upright = options;
    upright.y_axis = view.y_axis().value_or(options.y_axis);
    DrawJob job = state.renderer->job_for(upright);
    job.now = now;
    return draw_crowd(state, job, view.matrix(), nullptr, 0);
}

DrawStats Crowd::draw_with(const SpriteList& guests, const ViewRef& view, Time now, const DrawOptions& options) {
    State& state = live(state_);
    Renderer::State& renderer = *state.renderer;
    refuse_columns({}, options.extras, options.motions);
    require_one_each(guests.size(), options.z.size(), "values of z");
    DrawOptions own = options;
    own.z = {};
    own.y_axis = y_axis_for(guests, view.y_axis(), options.y_axis);
    DrawJob job = renderer.job_for(own);
    job.now = now;
    meet_art_of(guests, renderer.art);
    renderer.art.meet_all(guests.sprites());
    renderer.arranged.arrange(guests, options.z, own.y_axis);
    const std::size_t first_guest = state.store().index_count();
    const GuestStay stay(state.store());
    add_guests(state, renderer.arranged, job);
    return draw_crowd(state, job, view.matrix(), renderer.arranged.runs.empty() ? nullptr : &renderer.arranged,
                      first_guest);
}

void Crowd::warm_up(const DrawOptions& options) {
    warm_up_crowd(live(state_), options, false);
}

void Crowd::warm_up_with(const SpriteList& guests, const DrawOptions& options) {
    State& state = live(state_);
    state.renderer->gl.require_context();
    meet_art_of(guests, state.renderer->art);
    state.renderer->art.meet_all(guests.sprites());
    DrawOptions upright = options;
    upright.y_axis = y_axis_for(guests, std::nullopt, options.y_axis);
    warm_up_crowd(state, upright, true);
}

} // namespace flipbook
