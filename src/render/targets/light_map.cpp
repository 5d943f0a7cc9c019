#include "render/targets/light_map.hpp"

#include "base/message.hpp"
#include "gl/surface.hpp"

#include <cstring>
#include <numbers>

namespace flipbook::detail {

void LightMap::restart(Stream& stream) {
    stream_ = &stream;
    map_.reset();
    painted_setting_.reset();
}

std::size_t LightMap::gather(const DrawJob& job) {
    const Extent seen = job.view.flat ? Extent{job.view.world_min, job.view.world_max} : Extent::endless();
    std::size_t unsound = 0;
    wanted_.clear();
    for (const Light& light : job.options.lighting->lights) {
        if (!std::isfinite(double{light.position.x} + light.position.y + light.radius + light.intensity +
                           light.direction + light.spread + light.softness)) {
            ++unsound;
        } else if (light.radius > 0 && light.spread > 0 &&
                   !seen.within(Extent{light.position, light.position}.grown(light.radius)).is_empty()) {
            const float gain = std::max(light.intensity, 0.0F) * static_cast<float>(light.color.a) / (255 * 255);
            const auto channel = [&](std::uint8_t value) { return static_cast<float>(value) * gain; };
            const bool is_cone = light.spread < 2 * std::numbers::pi_v<float>;
            wanted_.push_back({light.position,
                               light.radius,
                               is_cone ? light.spread / 2 : 0,
                               {channel(light.color.r), channel(light.color.g), channel(light.color.b)},
                               light.spread / 2 * std::clamp(light.softness, 0.0F, 1.0F),
                               is_cone ? Vec2{std::cos(light.direction), std::sin(light.direction)} : Vec2{},
                               {}});
        }
    }
    return unsound;
}

void LightMap::paint(const DrawJob& job, const Setting& setting, BindingGuard& bindings) {
    const FramebufferGuard bound(gl_, map_->framebuffer(), setting.size);
    clear_surface(gl_, setting.ambient, false);
    const DrawJob pass{
        .options = {.target = DrawTarget{setting.size}}, .target = {{job.target.viewport}}, .view = job.view};
    const std::size_t most = stream_->most_bytes() / sizeof(LightRecord);
    // With no lights, it still compiles.
    for (std::size_t first = 0; first < std::max<std::size_t>(wanted_.size(), 1); first += most) {
        const std::span<const LightRecord> lights =
            std::span(wanted_).subspan(first, std::min(most, wanted_.size() - first));
        const std::size_t bytes = std::max(lights.size_bytes(), sizeof(LightRecord));
        auto* const memory = reinterpret_cast<LightRecord*>(stream_->open(bytes, bindings));
        if (memory == nullptr) {
            fail(gl_.is_lost() ? ErrorCode::no_context : ErrorCode::over_limit, "the driver has no memory for ",
                 counted(lights.size(), "light"), ", or its context is lost");
        }
        std::copy(lights.begin(), lights.end(), memory);
        const std::size_t first_texel = stream_->bind(bytes, Stream::Reading::in_order, bindings);
        Program& program = quads_.use(pass, light_shaders, {.rotation = true}, bindings);
        program.first_instance_texel.set(static_cast<int>(first_texel));
        quads_.draw(pass, program, {lights.size(), most_quads_an_instance / 4}, bindings);
        stream_->finish();
    }
}

std::size_t LightMap::prepare(DrawJob& job, BindingGuard& bindings) {
    // Light changes slowly, so a large viewport shares each pixel of the map among several of its own.
    constexpr int most_rows = 540;
    const auto [width, height] = job.target.viewport;
    const int shrinking = std::max((std::min(width, height) + most_rows - 1) / most_rows, 1);
    const View& view = job.view;
    const Setting setting{
        view.to_clip.values,
        {view.origin, view.x_axis, view.y_axis, view.fraction, view.whole},
        {std::max((width + shrinking - 1) / shrinking, 1), std::max((height + shrinking - 1) / shrinking, 1)},
        job.options.lighting->ambient.with_opacity(1)};
    const std::size_t unsound = gather(job);
    const Size had = map_ ? map_->size() : Size{};
    if (setting.size.width > had.width || setting.size.height > had.height) {
        painted_setting_.reset();
        map_.emplace(gl_, Size{std::max(setting.size.width, had.width), std::max(setting.size.height, had.height)},
                     false);
    }
    if (setting != painted_setting_ ||
        !std::equal(wanted_.begin(), wanted_.end(), painted_.begin(), painted_.end(), same_bits<LightRecord>)) {
        painted_setting_.reset();
        paint(job, setting, bindings);
        painted_setting_ = setting;
        painted_ = wanted_;
    }
    bind_picture(gl_, *map_, light_unit, GL_LINEAR, bindings);
    const Vec2 texel{1.0 / map_->size().width, 1.0 / map_->size().height};
    const Vec2 filled{static_cast<float>(setting.size.width) * texel.x,
                      static_cast<float>(setting.size.height) * texel.y};
    job.light_map_extent = {filled.x, filled.y, filled.x - texel.x / 2, filled.y - texel.y / 2};
    return unsound;
}

} // namespace flipbook::detail
