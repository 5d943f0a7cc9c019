#include "base/message.hpp"
#include "gl/readback.hpp"
#include "render/pick.hpp"
#include "render/renderer_state.hpp"

namespace flipbook {

using namespace detail;

namespace {

void require_one_each(std::size_t sprites, std::size_t given, const char* what) {
    if (given != 0 && given != sprites) {
        fail(ErrorCode::invalid_argument, "there are ", sprites, " sprites but ", given, " ", what);
    }
}

} // namespace

Renderer::Renderer(const Loader& loader, const RendererOptions& options) : state_(State::make(loader, options, {})) {}

Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

SheetId Renderer::upload(const Sheet& sheet) {
    State& state = live(state_);
    state.gl.require_context();
    const SheetId id = state.sheets.add(sheet);
    state.send_sheets();
    state.arrays.occluder().sheet_added(state.sheets.require(id));
    return id;
}

void Renderer::replace(SheetId id, const Sheet& sheet) {
    State& state = live(state_);
    state.gl.require_context();
    const TableRange old_rows = state.sheets.require(id).frame_rows;
    state.sheets.replace(id, sheet);
    state.send_sheets();
    state.arrays.occluder().sheet_removed(old_rows);
    state.arrays.occluder().sheet_added(state.sheets.require(id));
}

void Renderer::release(SheetId id) {
    State& state = live(state_);
    if (const UploadedSheet* uploaded = state.sheets.find(id)) {
        state.gl.require_context();
        state.arrays.occluder().sheet_removed(uploaded->frame_rows);
        state.sheets.remove(id);
        state.send_sheets();
    }
}

Sheet Renderer::sheet(SheetId id) const {
    return live(state_).sheets.require(id).sheet;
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

DrawStats Renderer::draw(std::span<const Sprite> sprites, const Mat4& view, Time now, const DrawOptions& options) {
    State& state = live(state_);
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
    BindingGuard bindings(state.gl, options.restore_state);
    const std::optional<DrawStats> stats = state.arrays.draw(job, bindings);
    if (!stats) {
        const bool is_lost = state.gl.is_lost();
        fail(is_lost ? ErrorCode::no_context : ErrorCode::over_limit,
             is_lost ? "the OpenGL context is lost" : "the driver has no memory left, even for a few sprites");
    }
    return *stats;
}

void Renderer::warm_up(const DrawOptions& options) {
    State& state = live(state_);
    DrawJob job = state.job_for(options);
    state.aim(job, {}, !options.z.empty());
    BindingGuard bindings(state.gl, options.restore_state);
    state.arrays.warm_up(job, bindings);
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
    Picker picker(live(state_).sheets, live(state_).palettes, point, now, options);
    const SpriteExtras none;
    for (std::size_t index = sprites.size(); index-- > 0;) {
        picker.offer(index, sprites[index], options.extras.empty() ? none : options.extras[index],
                     options.z.empty() ? 0 : options.z[index]);
    }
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
