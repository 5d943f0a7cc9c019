#include "base/live_state.hpp"
#include "renderer/pick.hpp"
#include "renderer/renderer_state.hpp"

namespace flipbook {

using namespace detail;

Renderer::Renderer(const Loader& loader, const RendererOptions& options) : state_(State::make(loader, options, {})) {}

Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

SheetId Renderer::upload(const Sheet& sheet) {
    State& state = live(state_);
    state.gl.require_context();
    const SheetId id = state.sheets.add(sheet);
    state.send_sheets();
    state.path().sheet_added(state.sheets.require(id));
    return id;
}

void Renderer::replace(SheetId id, const Sheet& sheet) {
    State& state = live(state_);
    state.gl.require_context();
    const TableRange old_rows = state.sheets.require(id).frame_rows;
    state.sheets.replace(id, sheet);
    state.send_sheets();
    state.path().sheet_removed(old_rows);
    state.path().sheet_added(state.sheets.require(id));
}

void Renderer::release(SheetId id) {
    State& state = live(state_);
    if (const UploadedSheet* uploaded = state.sheets.find(id)) {
        state.gl.require_context();
        state.path().sheet_removed(uploaded->frame_rows);
        state.sheets.remove(id);
        state.send_sheets();
    }
}

Sheet Renderer::sheet(SheetId id) const {
    return live(state_).sheets.require(id).sheet;
}

DrawStats Renderer::draw(std::span<const Sprite> sprites, const Mat4& view, Time now, const DrawOptions& options) {
    State& state = live(state_);
    constexpr std::size_t most_sprites = std::size_t{1} << 30;
    DrawJob job = state.job_for(options);
    if (sprites.size() > most_sprites) {
        fail(ErrorCode::over_limit, "a draw takes at most ", most_sprites, " sprites");
    }
    if (!options.z.empty() && options.z.size() != sprites.size()) {
        fail(ErrorCode::invalid_argument, "there are ", sprites.size(), " sprites but ", options.z.size(),
             " values of z");
    }
    if (!is_finite(view)) {
        return {.skipped = sprites.size()};
    }
    if (sprites.empty() || is_empty(job.target.clip)) {
        return {};
    }
    job.sprites = sprites;
    job.now = now;
    state.aim(job, view, !options.z.empty());
    BindingGuard bindings(state.gl, options.restore_state);
    return state.path().draw(job, bindings);
}

void Renderer::warm_up(const DrawOptions& options) {
    State& state = live(state_);
    DrawJob job = state.job_for(options);
    state.aim(job, {}, !options.z.empty());
    BindingGuard bindings(state.gl, options.restore_state);
    state.path().warm_up(job, bindings);
}

void Renderer::restore(const Loader& loader) {
    live(state_).restore(loader);
}

RenderPath Renderer::path() const {
    return live(state_).options.path;
}

std::optional<std::size_t> Renderer::pick(std::span<const Sprite> sprites, Vec2 point, Time now, Sort sort) const {
    Picker picker(live(state_).sheets, point, now, sort);
    for (std::size_t index = sprites.size(); index-- > 0;) {
        picker.offer(index, sprites[index]);
    }
    return picker.topmost();
}

ShaderId Renderer::compile(std::string_view source) {
    State& state = live(state_);
    state.gl.require_context();
    const ShaderId id = Access::shader_id(next_serial());
    BindingGuard bindings(state.gl);
    state.programs.add_custom_shader(
        variant_for({.options = {.shader = id}}, sprite_shaders, state.gpu_path.usual_source()), source, bindings);
    return id;
}

void Renderer::release(ShaderId id) {
    State& state = live(state_);
    if (state.programs.has_custom_shader(Access::serial(id))) {
        state.gl.require_context();
        state.programs.remove_custom_shader(Access::serial(id));
    }
}

} // namespace flipbook
