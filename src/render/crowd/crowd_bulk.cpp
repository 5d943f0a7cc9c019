// Changing many of a crowd's sprites at once.

#include "base/message.hpp"
#include "render/crowd/crowd_state.hpp"

namespace flipbook {

using namespace detail;

namespace {

void check_indices(const CrowdStore& store, std::size_t first, std::size_t count) {
    if (first > store.index_count() || count > store.index_count() - first) {
        fail(ErrorCode::invalid_argument, "the crowd has ", store.index_count(), " indices, too few for ", count,
             " values from index ", first);
    }
}

template <class Value> Strided<Value> checked(const CrowdStore& store, const Strided<Value>& values) {
    check_indices(store, values.first, values.count);
    if (values.stride < sizeof(Value)) {
        fail(ErrorCode::invalid_argument, "the stride counts bytes, and must be at least ", sizeof(Value), ", not ",
             values.stride);
    }
    if (values.data == nullptr && values.count > 0) {
        fail(ErrorCode::invalid_argument, "the array of ", counted(values.count, "value"), " is null");
    }
    return values;
}

/// Takes the quickest way to the GPU.
template <class State, class Value>
void stream_values(State& state, CrowdTextures::Array array, void (CrowdStore::*set)(const Strided<Value>&, Value*),
                   const Strided<Value>& values) {
    CrowdStore& store = state.store();
    checked(store, values);
    const auto write = [&](std::byte* staged) { (store.*set)(values, reinterpret_cast<Value*>(staged)); };
    if (values.count >= Staging::least_rows && store.is_wholesale(values.count) && state.renderer->gl.is_current() &&
        state.drawer().sends_all(store)) {
        state.drawer().textures().staging(array).stage(*store.arrays().all()[array], values.indices(), write);
    } else {
        write(nullptr);
    }
}

} // namespace

void Crowd::set_positions(std::span<const Vec2> positions, std::size_t first) {
    set_positions(reinterpret_cast<const float*>(positions.data()), positions.size(), sizeof(Vec2), first);
}

void Crowd::set_positions(const float* x_and_y, std::size_t count, std::size_t stride, std::size_t first) {
    stream_values(live(state_), CrowdTextures::positions, &CrowdStore::set_positions, {x_and_y, count, stride, first});
}

void Crowd::set_scales(std::span<const Vec2> scales, std::size_t first) {
    set_scales(reinterpret_cast<const float*>(scales.data()), scales.size(), sizeof(Vec2), first);
}

void Crowd::set_scales(const float* x_and_y, std::size_t count, std::size_t stride, std::size_t first) {
    stream_values(live(state_), CrowdTextures::scales, &CrowdStore::set_scales, {x_and_y, count, stride, first});
}

void Crowd::set_rotations(std::span<const float> rotations, std::size_t first) {
    set_rotations(rotations.data(), rotations.size(), sizeof(float), first);
}

void Crowd::set_rotations(const float* rotations, std::size_t count, std::size_t stride, std::size_t first) {
    stream_values(live(state_), CrowdTextures::rotations, &CrowdStore::set_rotations,
                  {rotations, count, stride, first});
}

void Crowd::set_tints(std::span<const Color> tints, std::size_t first) {
    set_tints(tints.data(), tints.size(), sizeof(Color), first);
}

void Crowd::set_tints(const Color* tints, std::size_t count, std::size_t stride, std::size_t first) {
    CrowdStore& store = live(state_).store();
    store.set_tints(checked<Color>(store, {tints, count, stride, first}));
}

void Crowd::set_playbacks(std::span<const Playback> playbacks, std::size_t first) {
    set_playbacks(playbacks.data(), playbacks.size(), sizeof(Playback), first);
}

void Crowd::set_playbacks(const Playback* playbacks, std::size_t count, std::size_t stride, std::size_t first) {
    CrowdStore& store = live(state_).store();
    store.set_playbacks(checked<Playback>(store, {playbacks, count, stride, first}));
}

void Crowd::set_z_values(const float* z, std::size_t count, std::size_t stride, std::size_t first) {
    State& state = live(state_);
    const Strided<float> values = checked<float>(state.store(), {z, count, stride, first});
    if (count > 0) {
        state.allow(column_set<ZColumn>());
        state.store().set_z_values(values);
    }
}

void Crowd::set_positions_from(const HostBuffer& buffer, std::size_t count, std::size_t first) {
    State& state = live(state_);
    check_indices(state.store(), first, count);
    state.renderer->gl.require_context();
    if (count > 0) {
        state.drawer().textures().copy_positions(buffer, range_of(first, count));
        state.store().lose_sight_of(range_of(first, count));
    }
}

} // namespace flipbook
