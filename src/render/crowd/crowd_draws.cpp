// Drawing a crowd, alone or with a list's sprites among its own.

#include "base/message.hpp"
#include "render/crowd/crowd_state.hpp"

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

template <class State> void add_guests(State& state, const SpriteList& guests, std::span<const float> z) {
    constexpr std::size_t least_spare_room = 2048;
    const std::size_t needed = state.store().index_count() + guests.size();
    if (needed > state.capacity) {
        state.make_room(needed, needed + std::max(guests.size(), least_spare_room), state.columns());
    }
    for (std::size_t i = 0; i < guests.size(); ++i) {
        const Attributes attributes{z.empty() ? 0 : z[i],
                                    guests.extras().empty() ? SpriteExtras{} : guests.extras()[i]};
        if (attributes.z != 0 || attributes.extras != SpriteExtras{}) {
            state.allow(columns_used_by(attributes.extras, attributes.z));
        }
        state.store().add_guest(guests.sprites()[i], attributes);
    }
}

/// A z that is 0 for all is none.
bool has_z_for(const DrawJob& job, CrowdStore& store) {
    if (job.orders_by_depth()) {
        store.drop_z_if_unused();
    }
    return store.has_z();
}

} // namespace

DrawStats Crowd::draw(const Mat4& view, Time now, const DrawOptions& options) {
    State& state = live(state_);
    Renderer::State& renderer = *state.renderer;
    refuse_columns(options.z, options.extras);
    DrawJob job = renderer.job_for(options);
    if (!is_finite(view)) {
        return {.skipped = size()};
    }
    if (size() == 0 || is_empty(job.target.clip)) {
        return {};
    }
    job.now = now;
    renderer.aim(job, view, has_z_for(job, state.store()));
    CrowdDrawer& drawer = state.drawer();
    BindingGuard bindings(renderer.gl, options.restore_state);
    return drawer.draw(job, state.store(), bindings);
}

DrawStats Crowd::draw_with(const SpriteList& guests, const Mat4& view, Time now, const DrawOptions& options) {
    State& state = live(state_);
    refuse_columns({}, options.extras);
    if (!options.z.empty() && options.z.size() != guests.size()) {
        fail(ErrorCode::invalid_argument, "the list has ", guests.size(), " sprites but there are ", options.z.size(),
             " values of z");
    }
    const GuestStay stay(state.store());
    add_guests(state, guests, options.z);
    DrawOptions without_z = options;
    without_z.z = {};
    return draw(view, now, without_z);
}

void Crowd::warm_up(const DrawOptions& options) {
    State& state = live(state_);
    refuse_columns(options.z, options.extras);
    DrawJob job = state.renderer->job_for(options);
    state.renderer->aim(job, {}, has_z_for(job, state.store()));
    CrowdDrawer& drawer = state.drawer();
    BindingGuard bindings(state.renderer->gl, options.restore_state);
    drawer.warm_up(job, state.store(), state.capacity, bindings);
}

} // namespace flipbook
