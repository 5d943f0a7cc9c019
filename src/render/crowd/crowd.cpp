// Adding, changing and reading a crowd's sprites, one at a time.

#include "base/message.hpp"
#include "render/crowd/crowd_state.hpp"

namespace flipbook {

using namespace detail;

namespace {

template <class State, class Change> void change_sprite(State& state, SpriteId id, Change change) {
    const std::uint32_t index = state.index_of(id);
    Sprite sprite = state.store().get(index);
    change(sprite);
    state.store().set_all_but_position(index, sprite);
}

template <class State> void set_attributes(State& state, std::uint32_t index, const Attributes& attributes) {
    state.allow(columns_used_by(attributes.extras, attributes.z));
    state.store().set_attributes(index, attributes);
}

} // namespace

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
    if (z != 0) {
        return add(sprite, {}, z);
    }
    State& state = live(state_);
    state.make_room_for_one();
    return state.edits.add(sprite);
}

SpriteId Crowd::add(const Sprite& sprite, const SpriteExtras& extras, float z) {
    State& state = live(state_);
    state.make_room_for_one();
    if (z == 0 && extras == SpriteExtras{}) {
        return state.edits.add(sprite);
    }
    state.allow(columns_used_by(extras, z));
    return state.store().add(sprite, {z, extras});
}

std::vector<SpriteId> Crowd::add_all(const SpriteList& list, const Motion& motion) {
    if (const ListNodes* const nodes = detail::Access::nodes(list); nodes != nullptr && !nodes->runs.empty()) {
        fail(ErrorCode::invalid_argument,
             "a crowd cannot keep groups, triangles or smooth shapes; give the list to draw_with in each frame");
    }
    std::vector<SpriteId> ids;
    ids.reserve(list.size());
    const bool has_motion = motion != Motion{};
    try {
        for (std::size_t i = 0; i < list.size(); ++i) {
            const Sprite& sprite = list.sprites()[i];
            ids.push_back(has_motion ? add(sprite, motion) : add(sprite, extras_at(list.extras(), i)));
            if (has_motion && !list.extras().empty()) {
                set_extras(ids.back(), list.extras()[i]);
            }
        }
    } catch (...) {
        // The caller gets no ids, and so could never remove them.
        std::for_each(ids.begin(), ids.end(), [&](SpriteId id) { remove(id); });
        throw;
    }
    return ids;
}

void Crowd::remove(SpriteId id) {
    if (contains(id)) {
        state_->edits.remove(id);
    }
}

void Crowd::clear() {
    live(state_).store().clear();
    state_->endings.clear();
}

void Crowd::set(SpriteId id, const Sprite& sprite) {
    State& state = live(state_);
    state.edits.set(state.checked(id), sprite);
}

void Crowd::play(SpriteId id, ClipRef clip, Time start, const PlayOptions& options) {
    State& state = live(state_);
    const std::uint32_t index = state.index_of(id);
    state.meet_art();
    const Sheet& sheet = state.renderer->sheets.require(state.store().get(index).sheet).sheet;
    state.store().set_playback(index, sheet.play(clip, start, options));
}

void Crowd::set_playback(SpriteId id, const Playback& playback) {
    State& state = live(state_);
    state.store().set_playback(state.index_of(id), playback);
}

void Crowd::set_position(SpriteId id, Vec2 position) {
    State& state = live(state_);
    state.edits.set_position(state.checked(id), position);
}

void Crowd::set_scale(SpriteId id, Vec2 scale) {
    State& state = live(state_);
    state.store().set_scale(state.index_of(id), scale);
}

void Crowd::set_rotation(SpriteId id, float rotation) {
    State& state = live(state_);
    state.store().set_rotation(state.index_of(id), rotation);
}

void Crowd::set_tint(SpriteId id, Color tint) {
    State& state = live(state_);
    state.store().set_tint(state.index_of(id), tint);
}

void Crowd::set_flash(SpriteId id, Color flash) {
    change_sprite(live(state_), id, [&](Sprite& sprite) { sprite.flash = flash; });
}

void Crowd::set_layer(SpriteId id, std::int16_t layer) {
    change_sprite(live(state_), id, [&](Sprite& sprite) { sprite.layer = layer; });
}

void Crowd::set_visible(SpriteId id, bool visible) {
    change_sprite(live(state_), id, [&](Sprite& sprite) { sprite.visible = visible; });
}

void Crowd::set_extras(SpriteId id, const SpriteExtras& extras) {
    State& state = live(state_);
    const std::uint32_t index = state.index_of(id);
    set_attributes(state, index, {state.store().attributes(index).z, extras});
}

void Crowd::set_z(SpriteId id, float z) {
    State& state = live(state_);
    const std::uint32_t index = state.index_of(id);
    set_attributes(state, index, {z, state.store().attributes(index).extras});
}

std::size_t Crowd::size() const {
    return live(state_).edits.size();
}

bool Crowd::contains(SpriteId id) const {
    return live(state_).edits.contains(id);
}

Sprite Crowd::get(SpriteId id) const {
    State& state = live(state_);
    const std::uint32_t index = state.index_of(id);
    if (state.store().unseen().contains(index)) {
        // A loop over all of them then waits once for every thousand.
        constexpr std::size_t together = 1024;
        const std::size_t first = index / together * together;
        state.regain_sight_of(range_of(first, std::min(together, state.store().index_count() - first)));
    }
    return state.store().get(index);
}

float Crowd::z(SpriteId id) const {
    State& state = live(state_);
    return state.store().attributes(state.index_of(id)).z;
}

SpriteExtras Crowd::extras(SpriteId id) const {
    State& state = live(state_);
    return state.store().attributes(state.index_of(id)).extras;
}

Events Crowd::events(SpriteId id, Time from, Time to) const {
    State& state = live(state_);
    const Sprite sprite = state.store().get(state.index_of(id));
    state.meet_art();
    const UploadedSheet* uploaded = state.renderer->sheets.find(sprite.sheet);
    return uploaded != nullptr ? uploaded->sheet.events(sprite.playback, from, to) : Events{};
}

} // namespace flipbook
