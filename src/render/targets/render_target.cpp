#include "base/message.hpp"
#include "gl/surface.hpp"
#include "render/renderer_state.hpp"

#include <flipbook/render_target.hpp>

namespace flipbook {

using namespace detail;

namespace {

Rect placement(Size picture, Size viewport) {
    const auto [width, height] = picture;
    const int scale = std::max(std::min(viewport.width / width, viewport.height / height), 1);
    return {(viewport.width - width * scale) / 2, (viewport.height - height * scale) / 2, width * scale,
            height * scale};
}

void check_target_size(Size size, int largest) {
    if (const bool empty = is_empty(whole(size)); empty || std::max(size.width, size.height) > largest) {
        fail(empty ? ErrorCode::invalid_argument : ErrorCode::over_limit, "a render target cannot be ", size,
             "; the sides must be 1 to ", largest);
    }
}

void check_blur_radius(float radius) {
    constexpr float widest = 256;
    if (!(radius >= 0 && radius <= widest)) {
        fail(radius > widest ? ErrorCode::over_limit : ErrorCode::invalid_argument,
             "the radius of a blur or a glow must be 0 to ", widest, ", not ", radius);
    }
}

} // namespace

struct RenderTarget::State {
    const Offscreen& offscreen() const {
        renderer->gl.require_context();
        return picture->offscreen(renderer->gl);
    }
    /// Throws, and changes nothing, if the device cannot hold that.
    void reshape(Size size, int border) const {
        if (picture->is_being_painted) {
            fail(ErrorCode::invalid_argument,
                 "call a render target's `resize` and `follow` before its `paint`, and not inside it");
        }
        check_target_size(size, renderer->limits.texture_side - 2 * border);
        renderer->gl.require_context();
        TargetPicture fresh{size, picture->has_depth, border, picture->version};
        fresh.offscreen(renderer->gl);
        if (id && size != picture->size) {
            renderer->set_sheet(*id, TargetSheets::sheet_for(size, filter));
        }
        *picture = std::move(fresh);
    }
    void blur(float radius, const GlowOptions* glow) const {
        check_blur_radius(radius);
        const Offscreen& pixels = offscreen();
        BindingGuard bindings(renderer->gl);
        renderer->targets.passes().blur(pixels, radius, glow, bindings);
        ++picture->version;
    }
    /// Of the point that is shown at the top left, in the pixels that were painted.
    [[nodiscard]] Vec2 first_shown() const { return Vec2{picture->border, picture->border} + remainder; }

    std::shared_ptr<Renderer::State> renderer;
    std::shared_ptr<TargetPicture> picture;
    std::optional<Filter> filter{};
    /// Once it has been a sprite.
    std::optional<SheetId> id{};
    /// What `follow` has rounded away, in the picture's pixels.
    Vec2 remainder{};
    /// Once an interface has shown it.
    TargetPicture straightened{};
    std::pair<std::uint64_t, std::uint64_t> versions_straightened{};
};

RenderTarget::RenderTarget(Renderer& renderer, Size size, bool depth_buffer)
    : state_(std::make_unique<State>(
          State{renderer.state_, std::make_shared<TargetPicture>(TargetPicture{.has_depth = depth_buffer})})) {
    static_cast<void>(live(renderer.state_));
    state_->reshape(size, 0);
}

RenderTarget::RenderTarget(RenderTarget&& other) noexcept = default;
RenderTarget& RenderTarget::operator=(RenderTarget&& other) noexcept = default;
RenderTarget::~RenderTarget() = default;

void RenderTarget::paint(Color background, const std::function<void()>& draws) {
    const State& state = live(state_);
    const Offscreen& pixels = state.offscreen();
    // It may be destroyed or moved by what it runs.
    const std::shared_ptr<Renderer::State> renderer = state.renderer;
    const std::shared_ptr<TargetPicture> picture = state.picture;
    if (state.id) {
        renderer->targets.copy_before_paint(*state.id, *picture);
    }
    const FramebufferGuard bound(renderer->gl, pixels.framebuffer(), pixels.size());
    clear_surface(renderer->gl, background, picture->has_depth);
    const bool was_being_painted = std::exchange(picture->is_being_painted, true);
    const auto finish = [&] {
        picture->is_being_painted = was_being_painted;
        ++picture->version;
    };
    try {
        if (draws) {
            draws();
        }
    } catch (...) {
        finish();
        throw;
    }
    finish();
}

void RenderTarget::blur(float radius) {
    live(state_).blur(radius, nullptr);
}

void RenderTarget::glow(const GlowOptions& options) {
    if (!(options.threshold >= 0 && options.threshold < 1 && options.strength >= 0 &&
          std::isfinite(options.strength))) {
        fail(ErrorCode::invalid_argument,
             "a glow's threshold must be from 0 up to 1, and its strength at least 0; they are ", options.threshold,
             " and ", options.strength);
    }
    live(state_).blur(options.radius, &options);
}

void RenderTarget::resize(Size size) {
    if (const State& state = live(state_); size != state.picture->size) {
        state.reshape(size, state.picture->border);
    }
}

Sprite RenderTarget::sprite(const Sprite& like) & {
    State& state = live(state_);
    if (!state.id) {
        Renderer::State& renderer = *state.renderer;
        renderer.gl.require_context();
        renderer.catch_up();
        state.id = renderer.add_sheet(TargetSheets::sheet_for(size(), state.filter));
        renderer.targets.add(state.picture, *state.id);
    }
    Sprite own = like;
    own.sheet = *state.id;
    own.playback = {};
    return own;
}

void RenderTarget::set_filter(std::optional<Filter> filter) {
    State& state = live(state_);
    if (filter == state.filter) {
        return;
    }
    const Sheet sheet = TargetSheets::sheet_for(size(), filter);
    if (state.id) {
        state.renderer->gl.require_context();
        state.renderer->set_sheet(*state.id, sheet);
    }
    state.filter = filter;
    state.versions_straightened = {};
}

Camera RenderTarget::follow(const Camera& camera) {
    State& state = live(state_);
    if (state.picture->border == 0) {
        state.reshape(size(), 1);
    }
    Camera exact = camera;
    exact.viewport = size();
    // The world's origin goes onto a whole pixel, and so does all that lies on that grid.
    const Affine to_world = Affine::of({}, Point{1, y_sign(camera.y_axis)} * (1.0 / camera.zoom), camera.rotation);
    const Point half = Point(Vec2{size().width, size().height}) * 0.5;
    const Point corner = to_world.inverse()(exact.bounded_center()) - half;
    const Point whole_corner{std::floor(corner.x + 0.5), std::floor(corner.y + 0.5)};
    const Vec2 remainder = (corner - whole_corner).rounded();
    state.remainder = is_finite(remainder) ? remainder : Vec2{};
    return {{size().width + 2, size().height + 2},
            to_world(whole_corner + half).rounded(),
            camera.zoom,
            camera.rotation,
            std::nullopt,
            camera.y_axis};
}

void RenderTarget::show() {
    const State& state = live(state_);
    Renderer::State& renderer = *state.renderer;
    const std::array textures{texture()};
    DrawJob job = renderer.job_for({.textures = textures});
    if (is_empty(job.target.clip)) {
        return;
    }
    renderer.aim(job, ortho(job.target.viewport), false);
    BindingGuard bindings(renderer.gl);
    const Rect place = placement(size(), job.target.viewport);
    const Vec2 shown{size().width, size().height};
    const Vec2 painted = shown + Vec2{2, 2} * static_cast<float>(state.picture->border);
    // It moves by whole pixels of the viewport, so that no pixel's centre falls between two of the picture's.
    const float scale = static_cast<float>(place.width) / shown.x;
    const Vec2 first =
        Vec2{std::round(state.first_shown().x * scale), std::round(state.first_shown().y * scale)} / scale;
    Program& program = renderer.quads.use(job, blit_shaders, {}, bindings);
    program.blit_corner.set({place.x, place.y});
    program.blit_size.set({place.width, place.height});
    program.blit_part.set({first.x / painted.x, first.y / painted.y, shown.x / painted.x, shown.y / painted.y});
    renderer.quads.draw(job, program, {.count = 1}, bindings);
}

Size RenderTarget::size() const {
    return live(state_).picture->size;
}

Vec2 RenderTarget::to_picture(Vec2 pixel, Size viewport) const {
    const Rect place = placement(size(), viewport);
    const float scale = static_cast<float>(place.width) / static_cast<float>(size().width);
    return (pixel - Vec2{place.x, place.y}) / scale + state_->first_shown();
}

Image RenderTarget::read() {
    const State& state = live(state_);
    const int border = state.picture->border;
    return read_surface(state.renderer->gl, state.offscreen().framebuffer(),
                        {border, border, size().width, size().height});
}

std::uint32_t RenderTarget::texture() {
    return live(state_).offscreen().texture();
}

std::uint32_t RenderTarget::ui_texture() {
    State& state = live(state_);
    const Device& gl = state.renderer->gl;
    const Offscreen& pixels = state.offscreen();
    state.straightened.size = size();
    const Offscreen& copy = state.straightened.offscreen(gl);
    if (const std::pair versions{state.picture->version, state.straightened.version};
        versions != state.versions_straightened) {
        BindingGuard bindings(gl);
        state.renderer->targets.passes().straighten(pixels, state.picture->border, copy, bindings);
        const Filter filter = state.filter.value_or(Filter::nearest);
        bind_picture(gl, copy, picture_unit,
                     filter == Filter::linear || filter == Filter::smooth ? GL_LINEAR : GL_NEAREST, bindings);
        state.versions_straightened = versions;
    }
    return copy.texture();
}

} // namespace flipbook
