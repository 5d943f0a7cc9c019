#include "render/renderer_state.hpp"

#include "base/message.hpp"
#include "gl/target.hpp"

#include <cmath>

namespace flipbook {

using namespace detail;

namespace {

RendererOptions check_and_choose_path(RendererOptions options, const Device& gl) {
    if (options.threads < 1 || options.max_texture_size < 0) {
        fail(ErrorCode::invalid_argument, "threads must be at least 1 and max_texture_size at least 0, not ",
             options.threads, " and ", options.max_texture_size);
    }
    const bool software = options.path == RenderPath::automatic ? gl.has(Quirk::software_rasteriser)
                                                                : options.path == RenderPath::software;
    options.path = software && !options.plain ? RenderPath::software : RenderPath::gpu;
    return options;
}

Device tuned_device(const Loader& loader, const Tuning& tuning) {
    Device gl(loader);
    gl.dual_source = gl.dual_source && tuning.dual_source;
    gl.maps_system_memory = tuning.maps_system_memory.value_or(gl.maps_system_memory);
    return gl;
}

AtlasLimits atlas_limits(const DeviceLimits& limits) {
    return {limits.page_side, static_cast<std::size_t>(limits.pages_a_bank) * most_atlas_banks};
}

DeviceLimits tuned_limits(const Device& gl, int page_side, const Tuning& tuning) {
    DeviceLimits limits(gl, page_side);
    limits.pages_a_bank = tuning.pages_a_bank > 0 ? tuning.pages_a_bank : limits.pages_a_bank;
    return limits;
}

} // namespace

void detail::require_one_each(std::size_t sprites, std::size_t given, const char* what) {
    if (given != 0 && given != sprites) {
        fail(ErrorCode::invalid_argument, sprites == 1 ? "there is " : "there are ", counted(sprites, "sprite"),
             " but ", given, " ", what);
    }
}

void detail::refuse_motions(std::span<const Motion> motions) {
    if (!motions.empty()) {
        fail(ErrorCode::invalid_argument,
             "the option `motions` is only for arrays: add `moved(sprite, motion, now)` to "
             "a list, and give a crowd each motion with its sprite");
    }
}

const SpriteList& detail::list_with_nodes() {
    static const SpriteList list = [] {
        SpriteList made;
        {
            const GroupScope scope = made.group({});
            made.add({});
        }
        return made;
    }();
    return list;
}

Renderer::State::State(const Device& device, const RendererOptions& wanted, const Tuning& chosen)
    : gl(device), options(check_and_choose_path(wanted, gl)), tuning(chosen),
      limits(tuned_limits(gl, options.max_texture_size, tuning)),
      sheets(atlas_limits(limits), limits.texture_texels() * texel_bytes / sizeof(FrameEntry), !options.plain,
             {[this](PageShape pages) { return textures.resize_pages(pages); },
              [this](std::size_t rows) { return textures.resize_frame_table(rows); }}),
      textures(gl, limits), palettes(gl, limits), programs(gl),
      quads(gl, textures, palettes, programs,
            [this](Filter filter, BindingGuard& bindings) { targets.copy_changed(filter, bindings); }),
      workers(std::min(options.threads, 64)), sorter(workers),
      arrays(workers, sorter, quads,
             {options.plain, options.occlusion, options.path == RenderPath::software, quads_an_instance(),
              tuning.most_stream_bytes}),
      art(sheets,
          [this](SheetId id, const Sheet* sheet) { sheet != nullptr ? set_sheet(id, *sheet) : remove_sheet(id); }) {
    start();
}

std::shared_ptr<Renderer::State> Renderer::State::make(const Loader& loader, const RendererOptions& options,
                                                       const Tuning& tuning) {
    return std::make_shared<State>(tuned_device(loader, tuning), options, tuning);
}

void Renderer::State::start() {
    palettes.restart();
    programs.restart({.es = gl.es,
                      .stream_in_buffer_texture = streaming() != Streaming::texture,
                      .row_bits = limits.row_bits,
                      .pages_a_bank = limits.pages_a_bank,
                      .quick_half_floats = gl.es && !gl.has(Quirk::software_rasteriser)});
    crowd_tools.reset();
    stream = Stream::make(gl, limits, streaming());
    arrays.restart(*stream);
    lights.restart(*stream);
    nodes.restart(streaming());
    targets.restart();
    textures.restart(sheets, options.path == RenderPath::software && gl.prefers_bgra());
    {
        BindingGuard bindings(gl);
        quads.restart(bindings);
    }
    send_sheets();
}

void Renderer::State::restore(const Loader& loader) {
    Device fresh = tuned_device(loader, tuning);
    fresh.generation = gl.generation + 1;
    // After its GPU has crashed, a browser may fall back to a lesser one.
    const DeviceLimits fresh_limits = tuned_limits(fresh, limits.page_side, tuning);
    if (!sheets.atlas().lower_limits(atlas_limits(fresh_limits))) {
        fail(ErrorCode::over_limit, "the art does not fit the new context, whose textures are at most ",
             fresh_limits.texture_side, " wide");
    }
    gl.remove_mark();
    gl = fresh;
    gl.mark_context();
    limits = fresh_limits;
    start();
}

void Renderer::State::send_sheets() {
    BindingGuard bindings(gl);
    textures.send(sheets, bindings);
    programs.set_atlas_banks(textures.banks(), bindings);
}

SheetId Renderer::State::add_sheet(const Sheet& sheet) {
    const SheetId id = sheets.add(sheet);
    send_sheets();
    arrays.occluder().sheet_added(sheets.require(id));
    return id;
}

void Renderer::State::set_sheet(SheetId id, const Sheet& sheet) {
    const UploadedSheet* const old = sheets.find(id);
    const TableRange old_rows = old != nullptr ? old->frame_rows : TableRange{};
    sheets.put(id, sheet);
    send_sheets();
    arrays.occluder().sheet_removed(old_rows);
    arrays.occluder().sheet_added(sheets.require(id));
}

void Renderer::State::remove_sheet(SheetId id) {
    if (const UploadedSheet* const uploaded = sheets.find(id)) {
        arrays.occluder().sheet_removed(uploaded->frame_rows);
        sheets.remove(id);
        send_sheets();
    }
}

void Renderer::State::catch_up() {
    targets.drop_unused([&](SheetId id) {
        remove_sheet(id);
        art.forget_refusals();
    });
    art.catch_up();
}

DrawJob Renderer::State::job_for(const DrawOptions& draw_options) {
    gl.require_context(draw_options.restore_state);
    catch_up();
    DrawJob job{.sheets = &sheets, .options = draw_options, .art = &art};
    job.options.sort = sort_in(draw_options.y_axis, draw_options.sort);
    if (job.has_custom_shader()) {
        const CustomShader* shader = programs.custom_shader(Access::serial(draw_options.shader));
        if (shader == nullptr) {
            fail(ErrorCode::invalid_argument, "the shader id is stale: released, or from another renderer");
        }
        job.margin = shader->options.margin;
    }
    if (draw_options.textures.size() > host_units) {
        fail(ErrorCode::over_limit, "a draw takes at most ", host_units, " textures");
    }
    if (draw_options.parameters.size() > shader_parameter_count) {
        fail(ErrorCode::over_limit, "a draw takes at most ", shader_parameter_count, " parameters");
    }
    const std::optional<DrawTarget>& given = draw_options.target;
    job.target = given ? Target{*given, whole(given->viewport)} : current_target(gl);
    job.target.srgb = draw_options.srgb.value_or(job.target.srgb);
    if (draw_options.facing != Facing::plane && !std::isnormal(dot(draw_options.vertical, draw_options.vertical))) {
        fail(ErrorCode::invalid_argument, "`vertical` must be a direction: finite, and not all zeros");
    }
    if (job.cuts_out() && !(draw_options.cutout > 0 && draw_options.cutout <= 1)) {
        fail(ErrorCode::invalid_argument, "`cutout` must be above 0 and at most 1, not ", draw_options.cutout);
    }
    if (job.cuts_out() && !given && !is_empty(job.target.clip) && !has_depth_buffer(gl) && !gl.is_lost()) {
        fail(ErrorCode::invalid_argument,
             "Depth::write and Depth::order need a depth buffer, and the framebuffer has none");
    }
    return job;
}

void Renderer::State::aim(DrawJob& job, const Mat4& view, bool has_z) {
    job.view = views.get(view, job.target, job.options.snap);
    if (has_z || job.options.facing != Facing::plane || job.options.sort == Sort::depth) {
        space = space_of(view, job.target, job.options);
        job.space = &space;
        job.view = space.only_changes_depth ? job.view : View{.to_clip = view};
    }
    if (job.orders_by_depth() && (job.space != nullptr || !job.view.flat)) {
        fail(ErrorCode::invalid_argument, "Depth::order is for sprites with no z in a 2D view; in 3D use Depth::write");
    }
}

} // namespace flipbook
