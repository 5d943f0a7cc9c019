#include "animation/hit.hpp"
#include "base/message.hpp"
#include "gl/renderer_state.hpp"
#include "gl/state_guard.hpp"

#include <cmath>

namespace flipbook {

using namespace detail;

namespace {

constexpr std::size_t parameter_count = 64;
constexpr std::size_t most_sprites = std::size_t{1} << 30;

RendererOptions checked(RendererOptions options) {
    if (options.threads < 1 || options.max_texture_size < 0) {
        fail(ErrorCode::invalid_argument, "threads must be at least 1 and max_texture_size at least 0, not ",
             options.threads, " and ", options.max_texture_size);
    }
    options.occlusion &= !options.plain;
    return options;
}

int largest_side(const Device& gl, int cap) {
    // Instances hold atlas positions in 16 bits.
    return std::min({gl.integer(GL_MAX_TEXTURE_SIZE), 16'384, cap > 0 ? cap : 16'384});
}

} // namespace

Renderer::State::State(const Device& device, const RendererOptions& wanted)
    : gl(device), options(checked(wanted)), for_llvmpipe(gl.llvmpipe && !gl.es && !options.plain),
      catalog(largest_side(gl, options.max_texture_size), !options.plain, options.occlusion), pages(gl, for_llvmpipe),
      programs(gl), instances(gl), meter(gl, gl.software || !options.occlusion),
      batcher(options.plain ? portable_kernels() : best_kernels(), std::min(options.threads, 64)) {}

Variant Renderer::State::variant_for(const Job& job) const {
    const Layout layout = batcher.layout();
    const std::vector<Run>& runs = batcher.runs();
    const bool in_blocks =
        for_llvmpipe && !layout.has_trimmings() && runs.size() == 1 && runs[0].count >= Instances::worth_blocks &&
        batcher.survey().kept <= static_cast<std::size_t>(gl.integer(GL_MAX_TEXTURE_BUFFER_SIZE)) / 2;
    return {.hook = Access::serial(job.options.shader),
            .colouring = layout.colouring,
            .filter = job.clamps() ? static_cast<int>(job.options.filter) : 0,
            .block = in_blocks ? Instances::block : 0,
            .trimmings = layout.has_trimmings(),
            .free = layout.free,
            .in_viewport = for_llvmpipe && job.on_pixels(),
            .clamps = job.clamps(),
            .srgb = job.target.srgb,
            // Newer Mesa takes its rectangle path only if the coordinates are read swapped.
            .swapped_uv = for_llvmpipe && !job.clamps()};
}

void Renderer::State::submit(const Job& job, DrawStats& stats) {
    const Layout layout = batcher.layout();
    const std::size_t bytes = batcher.survey().kept * layout.stride();
    std::byte* room = instances.map(bytes);
    if (room == nullptr) {
        fail(ErrorCode::over_limit, "the driver has no memory for ", batcher.survey().kept, " sprites");
    }
    batcher.write(room, options.occlusion ? std::optional(meter.costs()) : std::nullopt,
                  catalog.atlas().pages().size() > 1);
    const std::vector<Run>& runs = batcher.runs();
    instances.unmap(runs.empty() ? bytes : runs[0].first * layout.stride(), bytes);
    if (runs.empty()) {
        return;
    }
    const Variant variant = variant_for(job);
    const Program& program = programs.get(variant);
    const PipelineGuard pipeline(gl);
    gl.UseProgram(program.object);
    gl.UniformMatrix4fv(program.to_clip, 1, GL_FALSE, job.view.to_clip.values.data());
    gl.Uniform2f(program.texel_size, 1.0F / static_cast<float>(pages.size().width),
                 1.0F / static_cast<float>(pages.size().height));
    if (program.parameters >= 0) {
        std::array<float, parameter_count> values{};
        std::copy(job.options.parameters.begin(), job.options.parameters.end(), values.begin());
        gl.Uniform4fv(program.parameters, parameter_count / 4, values.data());
    }
    meter.before_draw(job.view.flat ? batcher.pixels() : 0);
    for (const Run& run : runs) {
        pages.bind(run.page, job.options.filter != Filter::nearest);
        if (variant.block != 0) {
            instances.draw_blocks(run, program);
        } else {
            instances.draw(run, layout, job.clamps());
        }
        stats.drawn += run.count;
        ++stats.draw_calls;
    }
    stats.drawn -= batcher.blanks();
    meter.after_draw();
}

Renderer::Renderer(const Loader& loader, const RendererOptions& options) {
    const Device gl(loader);
    const BindingGuard bindings(gl);
    state_ = std::make_unique<State>(gl, options);
}

Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

SheetId Renderer::upload(const Sheet& sheet) {
    const SheetId id = state_->catalog.add(sheet);
    const BindingGuard bindings(state_->gl);
    state_->pages.send(state_->catalog.atlas());
    return id;
}

void Renderer::replace(SheetId id, const Sheet& sheet) {
    state_->catalog.replace(id, sheet);
    const BindingGuard bindings(state_->gl);
    state_->pages.send(state_->catalog.atlas());
}

void Renderer::release(SheetId id) {
    state_->catalog.remove(id);
    const BindingGuard bindings(state_->gl);
    state_->pages.send(state_->catalog.atlas());
}

Sheet Renderer::sheet(SheetId id) const {
    return state_->catalog.require(id).sheet;
}

DrawStats Renderer::draw(std::span<const Sprite> sprites, const Mat4& view, Time now, const DrawOptions& options) {
    State& state = *state_;
    Job job{&state.catalog, sprites, now, options, current_target(state.gl), {}, !state.options.plain};
    if (job.has_shader() && !state.programs.has_hook(Access::serial(options.shader))) {
        fail(ErrorCode::invalid_argument, "the shader id is stale: released, or from another renderer");
    }
    if (options.parameters.size() > parameter_count || sprites.size() > most_sprites) {
        fail(ErrorCode::over_limit, "a draw takes at most ", parameter_count, " parameters and ", most_sprites,
             " sprites");
    }
    if (!std::all_of(view.values.begin(), view.values.end(), [](float value) { return std::isfinite(value); })) {
        return {.skipped = sprites.size()};
    }
    if (sprites.empty() || is_empty(job.target.clip)) {
        return {};
    }
    job.view = view_of(view, job.target, options.snap);
    state.batcher.plan(job);
    DrawStats stats{.skipped = state.batcher.survey().skipped};
    if (state.batcher.survey().kept > 0) {
        const BindingGuard bindings(state.gl);
        if (job.averages()) {
            state.catalog.add_halvings();
            state.pages.send(state.catalog.atlas());
        }
        state.submit(job, stats);
    }
    state.batcher.clock().finished(StageClock::submitting);
    return stats;
}

std::optional<std::size_t> Renderer::pick(std::span<const Sprite> sprites, Vec2 point, Time now, Sort sort) const {
    std::optional<std::size_t> top;
    const auto depth = [&](const Sprite& sprite) { return std::pair{sprite.layer, depth_key(sprite, sort)}; };
    for (std::size_t i = sprites.size(); i-- > 0;) {
        const Sprite& sprite = sprites[i];
        const Catalog::Slot* slot = state_->catalog.find(sprite.sheet);
        if (slot == nullptr || (top && depth(sprite) <= depth(sprites[*top]))) {
            continue;
        }
        const Vec2 offset = point - sprite.position;
        const float reach = slot->reach * std::max(std::abs(sprite.scale.x), std::abs(sprite.scale.y));
        if (std::abs(offset.x) <= reach && std::abs(offset.y) <= reach &&
            covers(Access::data(slot->resident->sheet), sprite, point, now)) {
            top = i;
        }
    }
    return top;
}

ShaderId Renderer::compile(std::string_view source) {
    const std::uint32_t serial = next_serial();
    state_->programs.add_hook(serial, source);
    return Access::shader_id(serial);
}

void Renderer::release(ShaderId id) {
    state_->programs.remove_hook(Access::serial(id));
}

} // namespace flipbook
