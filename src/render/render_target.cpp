#include "base/message.hpp"
#include "gl/offscreen.hpp"
#include "gl/surface.hpp"
#include "render/renderer_state.hpp"

#include <flipbook/camera.hpp>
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

} // namespace

struct RenderTarget::State {
    /// It is made anew in each context.
    const Offscreen& offscreen() {
        const Device& gl = renderer->gl;
        gl.require_context();
        if (!current || generation != gl.generation) {
            current.emplace(gl, size, has_depth);
            generation = gl.generation;
        }
        return *current;
    }

    std::shared_ptr<Renderer::State> renderer;
    Size size;
    bool has_depth;
    std::optional<Offscreen> current{};
    int generation = 0;
};

RenderTarget::RenderTarget(Renderer& renderer, Size size, bool depth_buffer)
    : state_(std::make_unique<State>(State{renderer.state_, size, depth_buffer})) {
    const int largest = live(renderer.state_).limits.texture_side;
    if (const bool empty = is_empty(whole(size)); empty || std::max(size.width, size.height) > largest) {
        fail(empty ? ErrorCode::invalid_argument : ErrorCode::over_limit, "a render target cannot be ", size,
             "; the sides must be 1 to ", largest);
    }
    state_->offscreen();
}

RenderTarget::RenderTarget(RenderTarget&& other) noexcept = default;
RenderTarget& RenderTarget::operator=(RenderTarget&& other) noexcept = default;
RenderTarget::~RenderTarget() = default;

void RenderTarget::paint(Color background, const std::function<void()>& draws) {
    State& state = live(state_);
    const FramebufferGuard bound(state.renderer->gl, state.offscreen().framebuffer(), state.size);
    clear_surface(state.renderer->gl, background, state.has_depth);
    if (draws) {
        draws();
    }
}

void RenderTarget::show() {
    Renderer::State& renderer = *live(state_).renderer;
    const std::array textures{texture()};
    DrawJob job = renderer.job_for({.textures = textures});
    if (is_empty(job.target.clip)) {
        return;
    }
    renderer.aim(job, ortho(job.target.viewport), false);
    BindingGuard bindings(renderer.gl);
    const Rect place = placement(size(), job.target.viewport);
    Program& program = renderer.quads.use(job, blit_shaders, {}, bindings);
    program.blit_corner.set({place.x, place.y});
    program.blit_size.set({place.width, place.height});
    renderer.quads.draw(job, program, {.count = 1}, bindings);
}

Size RenderTarget::size() const {
    return live(state_).size;
}

Vec2 RenderTarget::to_picture(Vec2 pixel, Size viewport) const {
    const Rect place = placement(size(), viewport);
    const Vec2 offset = pixel - Vec2{place.x, place.y};
    const float scale = static_cast<float>(place.width) / static_cast<float>(size().width);
    return {offset.x / scale, offset.y / scale};
}

Image RenderTarget::read() {
    State& state = live(state_);
    return read_surface(state.renderer->gl, state.offscreen().framebuffer(), whole(state.size));
}

std::uint32_t RenderTarget::texture() {
    return live(state_).offscreen().texture();
}

} // namespace flipbook
