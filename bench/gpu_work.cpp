// What a draw asks of the GPU: instructions, pixels, and on a real card, time.

#include "dogs.hpp"
#include "gl/device.hpp"
#include "measures.hpp"
#include "timing.hpp"
#include "workload.hpp"

#include <flipbook/window.hpp>

#include <fmt/format.h>

#include <charconv>

namespace flipbook::bench {
namespace {

/// Waits for the answer.
template <class Work> double query_of(const detail::Device& gl, GLenum target, Work work) {
    GLuint query = 0;
    gl.GenQueries(1, &query);
    gl.BeginQuery(target, query);
    work();
    gl.EndQuery(target);
    GLuint64 result = 0;
    gl.GetQueryObjectui64v(query, GL_QUERY_RESULT, &result);
    gl.DeleteQueries(1, &query);
    return static_cast<double>(result);
}

struct ShaderSizes {
    int vertex = 0;
    int fragment = 0;
    /// Of the last compute shader to run, which poses.
    int compute = 0;
};

/// Mesa's NVIDIA compiler reports each shader as "type: STAGE, ..., inst: COUNT, ...".
void GLAD_API_PTR note_size(GLenum /*source*/, GLenum /*type*/, GLuint /*id*/, GLenum /*severity*/, GLsizei length,
                            const GLchar* text, const void* sizes) {
    constexpr std::string_view label = "inst: ";
    const std::string_view report(text, static_cast<std::size_t>(length));
    if (const std::size_t at = report.find(label); at != std::string_view::npos) {
        auto& found = *static_cast<ShaderSizes*>(const_cast<void*>(sizes));
        std::from_chars(text + at + label.size(), text + length,
                        report.starts_with("type: 0")   ? found.vertex
                        : report.starts_with("type: 5") ? found.compute
                                                        : found.fragment);
    }
}

enum class Moved { never, by_motion, among_particles };

/// With no `crowd_way`, the dogs are an array, which the CPU would move.
ShaderSizes sizes_for(Dogs dogs, std::optional<Compute> crowd_way, const SpriteExtras& extras, Moved how) {
    // From KHR_debug.
    constexpr GLenum debug_output = 0x92E0;
    constexpr GLenum synchronous_output = 0x8242;
    using Callback = void(GLAD_API_PTR*)(GLDEBUGPROC, const void*);
    using Control = void(GLAD_API_PTR*)(GLenum, GLenum, GLenum, GLsizei, const GLuint*, GLboolean);
    ShaderSizes sizes;
    const Headless target;
    const detail::Device gl(target.loader());
    Renderer renderer(target.loader(), {.occlusion = false, .compute = crowd_way.value_or(Compute::never)});
    dogs.join(renderer);
    SpriteList list;
    for (const Sprite& dog : dogs.sprites) {
        list.add(dog, extras);
    }
    Crowd crowd(renderer);
    crowd.add_all(list, {.velocity = {how == Moved::by_motion ? 1 : 0, 0}});
    if (how == Moved::among_particles) {
        crowd.add(Emitter{.sprite = dogs.sprites[0], .rate = 1});
    }
    gl.Enable(debug_output);
    gl.Enable(synchronous_output);
    reinterpret_cast<Control>(target.loader()("glDebugMessageControl"))(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0,
                                                                        nullptr, GL_TRUE);
    reinterpret_cast<Callback>(target.loader()("glDebugMessageCallback"))(note_size, &sizes);
    if (crowd_way) {
        crowd.draw(dogs.camera.matrix(), {}, dogs.options);
    } else {
        renderer.draw(list, dogs.camera.matrix(), {}, dogs.options);
    }
    gl.Finish();
    if (sizes.vertex == 0 || sizes.fragment == 0) {
        throw std::runtime_error(fmt::format("{} does not report its shaders' sizes", gl.names.renderer));
    }
    return sizes;
}

} // namespace

Table measure_instructions(const Sheet& sheet) {
    struct Kind {
        const char* name;
        Feature feature;
        SpriteExtras extras{};
        Moved how = Moved::never;
    };
    Table table{"Instructions, by Mesa's compiler for NVIDIA Turing. A sprite takes four times its vertex shader.",
                {{"Sprites", "A sprite, from an array", "In a crowd", "Posed by a compute shader", "A pixel"}}};
    for (const Kind& kind : {Kind{"Animated, scaled, tinted", Feature::tinted},
                             {"Sorted by y", Feature::sorted},
                             {"Cropped, or occluded", Feature::looping, {.crop = {.right = 1}}},
                             {"Rotated", Feature::rotated},
                             {"Smooth filter", Feature::smooth},
                             {"On a motion", Feature::looping, {}, Moved::by_motion},
                             {"Among particles", Feature::looping, {}, Moved::among_particles}}) {
        const Dogs dogs(sheet, 10, 1, kind.feature);
        const ShaderSizes array = sizes_for(dogs, std::nullopt, kind.extras, kind.how);
        const ShaderSizes posed = sizes_for(dogs, Compute::always, kind.extras, kind.how);
        // One run of the compute shader poses two sprites.
        table.rows.push_back({kind.name, std::to_string(4 * array.vertex),
                              std::to_string(4 * sizes_for(dogs, Compute::never, kind.extras, kind.how).vertex),
                              std::to_string(4 * posed.vertex + posed.compute / 2), std::to_string(array.fragment)});
    }
    return table;
}

Table measure_fill(const Sheet& sheet) {
    const Headless target({.size = screen});
    const detail::Device gl(target.loader());
    Table table{"Screens of pixels shaded by a pile of dogs",
                {{"Dogs", "With no occlusion", "GPU path", "Software path"}}};
    for (const std::size_t count : {100, 2'000, 20'000}) {
        std::vector<std::string>& row = table.rows.emplace_back(1, std::to_string(count));
        Dogs dogs(sheet, count, 1);
        for (const RendererOptions& options : {RendererOptions{.occlusion = false, .path = RenderPath::gpu},
                                               {.path = RenderPath::gpu},
                                               {.path = RenderPath::software}}) {
            Renderer renderer(target.loader(), options);
            dogs.join(renderer);
            const double samples =
                query_of(gl, GL_SAMPLES_PASSED, [&] { renderer.draw(dogs.sprites, dogs.camera.matrix(), {}); });
            row.push_back(number(samples / screen.width / screen.height));
        }
    }
    return table;
}

Table measure_headline(const Sheet& sheet) {
    Headless target({.size = screen});
    const detail::Device gl(target.loader());
    // Fewer where a million would take minutes.
    const std::size_t least = gl.has(detail::Quirk::software_rasteriser) ? million / 100 : million;
    Table table{
        fmt::format("Resident dogs, all in view and about 4 pixels long, on {}. The GPU's time is by timer query.",
                    gl.names.renderer),
        {{"Dogs", "Order", "Compute shaders", "Only animating: GPU, ms", "CPU, ms", "All moving: GPU, ms", "CPU, ms"}}};
    for (const auto& [count, compute] : {std::pair(least, Compute::automatic),
                                         {least, Compute::never},
                                         {10 * least, Compute::automatic},
                                         {10 * least, Compute::never}}) {
        Renderer renderer(target.loader(), {.compute = compute});
        Dogs dogs(sheet, count, 0.03F);
        dogs.join(renderer);
        Crowd crowd(renderer);
        crowd.reserve(count);
        std::vector<Vec2> positions;
        positions.reserve(count);
        for (const Sprite& dog : dogs.sprites) {
            crowd.add(dog);
            positions.push_back(dog.position);
        }
        for (const Sort sort : {Sort::layer, Sort::y}) {
            std::vector<std::string>& row = table.rows.emplace_back();
            row = {std::to_string(count), sort == Sort::y ? "Sorted by y" : "Unsorted",
                   compute == Compute::never ? "Never" : "By default"};
            for (const bool moving : {false, true}) {
                std::vector<double> gpu_ms;
                std::vector<double> cpu_ms;
                // The median passes over the first frame, which compiles and sends.
                for (int frame = 0; frame < 9; ++frame) {
                    for (std::size_t i = 0; moving && i < count; ++i) {
                        positions[i].y += (i + frame) % 2 == 0 ? 0.5F : -0.5F;
                    }
                    target.clear();
                    const auto draw = [&] {
                        if (moving) {
                            crowd.set_positions(positions);
                        }
                        crowd.draw(dogs.camera.matrix(), tick_time(frame), {.sort = sort});
                    };
                    gpu_ms.push_back(query_of(gl, GL_TIME_ELAPSED, [&] { cpu_ms.push_back(time_of(draw)); }) / 1e6);
                }
                row.insert(row.end(), {number(median_of(gpu_ms)), number(median_of(cpu_ms))});
            }
        }
    }
    return table;
}

} // namespace flipbook::bench
