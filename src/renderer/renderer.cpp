#include "base/message.hpp"
#include "renderer/pick.hpp"
#include "renderer/renderer_state.hpp"

namespace flipbook {

using namespace detail;

Renderer::Renderer(const Loader& loader, const RendererOptions& options) : state_(State::make(loader, options, {})) {}

Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

SheetId Renderer::upload(const Sheet& sheet) {
    const SheetId id = state_->sheets.add(sheet);
    state_->path().sheet_added(state_->sheets.require(id));
    state_->send_sheets();
    return id;
}

void Renderer::replace(SheetId id, const Sheet& sheet) {
    const TableRange old_rows = state_->sheets.require(id).frame_rows;
    state_->sheets.replace(id, sheet);
    state_->path().sheet_removed(old_rows);
    state_->path().sheet_added(state_->sheets.require(id));
    state_->send_sheets();
}

void Renderer::release(SheetId id) {
    if (const UploadedSheet* uploaded = state_->sheets.find(id)) {
        state_->path().sheet_removed(uploaded->frame_rows);
        state_->sheets.remove(id);
        state_->send_sheets();
    }
}

Sheet Renderer::sheet(SheetId id) const {
    return state_->sheets.require(id).sheet;
}

DrawStats Renderer::draw(std::span<const Sprite> sprites, const Mat4& view, Time now, const DrawOptions& options) {
    constexpr std::size_t most_sprites = std::size_t{1} << 30;
    DrawJob job = state_->job_for(options);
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
    state_->aim(job, view, !options.z.empty());
    BindingGuard bindings(state_->gl, options.restore_state);
    return state_->path().draw(job, bindings);
}

void Renderer::warm_up(const DrawOptions& options) {
    DrawJob job = state_->job_for(options);
    state_->aim(job, {}, !options.z.empty());
    BindingGuard bindings(state_->gl, options.restore_state);
    state_->path().warm_up(job, bindings);
}

void Renderer::restore(const Loader& loader) {
    state_->restore(loader);
}

RenderPath Renderer::path() const {
    return state_->options.path;
}

std::optional<std::size_t> Renderer::pick(std::span<const Sprite> sprites, Vec2 point, Time now, Sort sort) const {
    Picker picker(state_->sheets, point, now, sort);
    for (std::size_t index = sprites.size(); index-- > 0;) {
        picker.offer(index, sprites[index]);
    }
    return picker.topmost();
}

ShaderId Renderer::compile(std::string_view source) {
    const ShaderId id = Access::shader_id(next_serial());
    BindingGuard bindings(state_->gl);
    state_->programs.add_custom_shader(
        variant_for({.options = {.shader = id}}, sprite_shaders, state_->gpu_path.usual_source()), source, bindings);
    return id;
}

void Renderer::release(ShaderId id) {
    state_->programs.remove_custom_shader(Access::serial(id));
}

} // namespace flipbook
