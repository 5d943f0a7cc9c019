#include "base/message.hpp"
#include "gl/readback.hpp"
#include "render/pick.hpp"
#include "render/renderer_state.hpp"

namespace flipbook {

using namespace detail;

namespace {

template <class State> void require_own_upload(const State& state, SheetId id) {
    if (is_art(id) || Access::data(state.sheets.require(id).sheet).pictures[0].is_on_gpu) {
        fail(ErrorCode::invalid_argument,
             "the sheet id is not from `upload`: art, fonts and render targets look after their own");
    }
}

/// The sprites as they are at that time. If there are motions, they lie in `room`.
std::span<const Sprite> after_motions(std::span<const Sprite> sprites, std::span<const Motion> motions, Time now,
                                      Workers& workers, std::vector<Sprite>& room) {
    require_one_each(sprites.size(), motions.size(), "motions");
    if (motions.empty()) {
        return sprites;
    }
    room.resize(sprites.size());
    const std::size_t parts = workers.parts_for(sprites.size());
    workers.run(parts, [&](std::size_t part) {
        const std::size_t each = sprites.size() / parts + 1;
        for (std::size_t i = part * each; i < std::min((part + 1) * each, sprites.size()); ++i) {
            room[i] = moved(sprites[i], motions[i], now);
        }
    });
    return room;
}

/// `list` is the one that the sprites are of, if it has groups or figures.
template <class State>
DrawStats draw_array(State& state, std::span<const Sprite> sprites, const ArrangedList* list, const Mat4& view,
                     Time now, const DrawOptions& options) {
    constexpr std::size_t most_sprites = std::size_t{1} << 30;
    DrawJob job = state.job_for(options);
    if (sprites.size() > most_sprites) {
        fail(ErrorCode::over_limit, "a draw takes at most ", most_sprites, " sprites");
    }
    require_one_each(sprites.size(), options.z.size(), "values of z");
    require_one_each(sprites.size(), options.extras.size(), "extras");
    if (!is_finite(view)) {
        return {.skipped = sprites.size()};
    }
    if (sprites.empty() || is_empty(job.target.clip)) {
        return {};
    }
    job.sprites = sprites;
    job.now = now;
    state.aim(job, view, !options.z.empty());
    // Art that was not sent yet shows up as skipped sprites, so a draw with none never looks for any.
    do {
        BindingGuard bindings(state.gl, options.restore_state);
        const std::size_t unsound_lights = options.lighting ? state.lights.prepare(job, bindings) : 0;
        const NodeTable::Sent nodes =
            list != nullptr ? state.nodes.send(*list, job, false, bindings) : NodeTable::Sent(nullptr);
        if (std::optional<DrawStats> stats = state.arrays.draw(job, bindings)) {
            stats->skipped += unsound_lights;
            stats->upload_bytes += list != nullptr ? state.nodes.bytes() : 0;
            return *stats;
        }
    } while (state.art.meet_all(sprites));
    const bool is_lost = state.gl.is_lost();
    fail(is_lost ? ErrorCode::no_context : ErrorCode::over_limit,
         is_lost ? "the OpenGL context is lost" : "the driver has no memory left, even for a few sprites");
}

template <class State> void warm_up_arrays(State& state, const DrawOptions& options, bool for_lists) {
    DrawJob job = state.job_for(options);
    state.aim(job, {}, !options.z.empty());
    BindingGuard bindings(state.gl, options.restore_state);
    if (options.lighting) {
        state.lights.prepare(job, bindings);
    }
    state.targets.copy_changed(options.filter, bindings);
    state.arranged.arrange(list_with_nodes(), {}, options.y_axis);
    const NodeTable::Sent nodes =
        for_lists ? state.nodes.send(state.arranged, job, false, bindings) : NodeTable::Sent(nullptr);
    state.arrays.warm_up(job, for_lists || !options.extras.empty(), bindings);
}

/// Picking needs no context. With one, it sees art that no draw has shown yet.
template <class State> bool may_send_art(State& state) {
    return state.art.may_meet() && state.gl.is_current();
}

} // namespace

Renderer::Renderer(const Loader& loader, const RendererOptions& options) : state_(State::make(loader, options, {})) {}

Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

Art Renderer::load(const std::filesystem::path& path, const SheetOptions& options) {
    live(state_).gl.require_context();
    return load(Sheet::load(path, options));
}

Art Renderer::load(const Sheet& sheet) {
    State& state = live(state_);
    state.gl.require_context();
    state.catch_up();
    const std::shared_ptr<ArtCell> cell = cell_of(sheet);
    state.art.send(cell);
    return Access::art(cell);
}

int Renderer::reload_changed() {
    State& state = live(state_);
    state.gl.require_context();
    return state.art.reload_changed(ArtUploads::Clock::now());
}

SheetId Renderer::upload(const Sheet& sheet) {
    State& state = live(state_);
    state.gl.require_context();
    state.catch_up();
    return state.add_sheet(sheet);
}

void Renderer::replace(SheetId id, const Sheet& sheet) {
    State& state = live(state_);
    state.gl.require_context();
    require_own_upload(state, id);
    state.set_sheet(id, sheet);
}

void Renderer::release(SheetId id) {
    State& state = live(state_);
    if (state.sheets.find(id) != nullptr) {
        state.gl.require_context();
        require_own_upload(state, id);
        state.remove_sheet(id);
        state.art.forget_refusals();
    }
}

Sheet Renderer::sheet(SheetId id) const {
    const std::shared_ptr<ArtCell> cell = ArtCell::find(id);
    return cell ? cell->sheet() : live(state_).sheets.require(id).sheet;
}

Sheet Renderer::sheet_from_texture(const HostTexture& texture, const SheetOptions& options) {
    return Sheet::from_image(read_texture(live(state_).gl, texture), options);
}

Image Renderer::read() {
    return read_viewport(live(state_).gl);
}

PaletteId Renderer::add_palette(std::span<const ColorSwap> swaps) {
    return live(state_).palettes.add(swaps);
}

void Renderer::remove_palette(PaletteId id) {
    live(state_).palettes.remove(id);
}

DrawStats Renderer::draw(std::span<const Sprite> sprites, const ViewRef& view, Time now, const DrawOptions& options) {
    DrawOptions upright = options;
    upright.y_axis = view.y_axis().value_or(options.y_axis);
    State& state = live(state_);
    return draw_array(state, after_motions(sprites, options.motions, now, state.workers, state.moved_sprites), nullptr,
                      view.matrix(), now, upright);
}

DrawStats Renderer::draw_list(const SpriteList& list, const ViewRef& view, Time now, DrawOptions options) {
    State& state = live(state_);
    refuse_motions(options.motions);
    options.y_axis = y_axis_for(list, view.y_axis(), options.y_axis);
    require_one_each(list.size(), options.z.size(), "values of z");
    if (may_send_art(state)) {
        meet_art_of(list, state.art);
    }
    ArrangedList& arranged = state.arranged;
    arranged.arrange(list, options.z, options.y_axis);
    options.extras = arranged.extras;
    options.z = arranged.z;
    return draw_array(state, arranged.sprites, arranged.runs.empty() ? nullptr : &arranged, view.matrix(), now,
                      options);
}

void Renderer::warm_up(const DrawOptions& options) {
    warm_up_arrays(live(state_), options, false);
}

void Renderer::warm_up_list(const SpriteList& list, const DrawOptions& options) {
    State& state = live(state_);
    state.gl.require_context();
    meet_art_of(list, state.art);
    state.art.meet_all(list.sprites());
    DrawOptions upright = options;
    upright.y_axis = y_axis_for(list, std::nullopt, options.y_axis);
    warm_up_arrays(state, upright, true);
}

void Renderer::restore(const Loader& loader) {
    live(state_).restore(loader);
}

RenderPath Renderer::path() const {
    return live(state_).options.path;
}

std::optional<std::size_t> Renderer::pick(std::span<const Sprite> sprites, Vec2 point, Time now, Sort sort) const {
    return pick(sprites, point, now, PickOptions{.sort = sort});
}

std::optional<std::size_t> Renderer::pick(std::span<const Sprite> sprites, Vec2 point, Time now,
                                          const PickOptions& options) const {
    require_one_each(sprites.size(), options.extras.size(), "extras");
    require_one_each(sprites.size(), options.z.size(), "values of z");
    State& state = live(state_);
    if (may_send_art(state)) {
        state.art.catch_up();
        state.art.meet_all(sprites);
    }
    // Its own, since several threads may pick at once.
    Workers none(1);
    std::vector<Sprite> moved_sprites;
    ArrangedList plain;
    plain.sprites = after_motions(sprites, options.motions, now, none, moved_sprites);
    plain.extras = options.extras;
    plain.z = options.z;
    Picker picker(state.sheets, state.palettes, point, now, options);
    picker.offer_all(plain);
    return picker.topmost();
}

std::optional<std::size_t> Renderer::pick_in_list(const SpriteList& list, Vec2 point, Time now,
                                                  PickOptions options) const {
    State& state = live(state_);
    require_one_each(list.size(), options.z.size(), "values of z");
    refuse_motions(options.motions);
    options.y_axis = y_axis_for(list, std::nullopt, options.y_axis);
    if (may_send_art(state)) {
        state.art.catch_up();
        meet_art_of(list, state.art);
        state.art.meet_all(list.sprites());
    }
    ArrangedList arranged;
    arranged.arrange(list, options.z, options.y_axis);
    Picker picker(state.sheets, state.palettes, point, now, options);
    picker.offer_all(arranged);
    return picker.topmost();
}

ShaderId Renderer::compile(std::string_view source, const ShaderOptions& options) {
    constexpr float widest_margin = 1024;
    State& state = live(state_);
    if (!(options.margin >= 0 && options.margin <= widest_margin)) {
        fail(ErrorCode::invalid_argument, "a shader's margin must be 0 to ", widest_margin, ", not ", options.margin);
    }
    state.gl.require_context();
    const ShaderId id = Access::shader_id(next_serial());
    BindingGuard bindings(state.gl);
    state.programs.add_custom_shader(
        variant_for({.options = {.shader = id}, .view = {.upright = true}}, array_shaders, {}, false),
        {std::string(source), options}, bindings);
    return id;
}

void Renderer::release(ShaderId id) {
    State& state = live(state_);
    if (state.programs.custom_shader(Access::serial(id)) != nullptr) {
        state.gl.require_context();
        state.programs.remove_custom_shader(Access::serial(id));
    }
}

} // namespace flipbook
