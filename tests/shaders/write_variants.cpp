// Writes each distinct stage of every shader variant that a draw can need into a folder, for test_variants.py.

#include "render/llvmpipe/rectangles.hpp"

#include <filesystem>
#include <fstream>
#include <set>

namespace {

using namespace flipbook;
using namespace flipbook::detail;

class VariantWriter {
public:
    explicit VariantWriter(std::filesystem::path folder) : folder_(std::move(folder)) {}

    void write_all_for(const DrawJob& job, SheetTraits sheets = {}, bool particles = false) {
        for_each_variant(job, {true, true, ~ColumnSet{}, sheets, particles},
                         [&](const DrawJob& kind, const SpriteFeatures& features) {
                             for (const bool dual_source : {false, true}) {
                                 if (!job.has_motions) {
                                     add(variant_for(kind, array_shaders, features, dual_source));
                                 }
                                 add(variant_for(kind, crowd_shaders, features, dual_source));
                                 add(variant_for(kind, posed_crowd_shaders, features, dual_source));
                             }
                             // Only a 3D draw has a z.
                             SpriteFeatures flat = features;
                             flat.columns &= columns_shaded_by(kind);
                             for (const ShaderFiles& files : rectangle_shaders) {
                                 if (!job.has_motions && suits_rectangles(kind, flat)) {
                                     add(variant_for(kind, files, flat, false));
                                 }
                             }
                         });
        if (!job.has_custom_shader() && !job.has_motions) {
            add(variant_for(job, blit_shaders, {}, false));
        }
    }

    void write_passes() {
        for (const ShaderFiles* files : {&scatter_shaders, &splice_shaders, &unstride_shaders, &light_shaders,
                                         &resample_shaders, &blur_shaders, &straighten_shaders}) {
            add({.files = files});
        }
        for (const auto& file : std::filesystem::directory_iterator(FLIPBOOK_SOURCE_DIR "/shaders/compute")) {
            for (const ShaderPlatform& platform : {ShaderPlatform{.es = false}, {.es = true}}) {
                if (file.path().extension() == ".comp") {
                    for (const ComputeVariant kind : {ComputeVariant::still, ComputeVariant::moving}) {
                        write(compute_source_of(file.path().filename().string(), kind, platform), platform, ".comp");
                    }
                }
            }
        }
    }

private:
    void add(const Variant& variant) {
        if (std::find(seen_.begin(), seen_.end(), variant) != seen_.end()) {
            return;
        }
        seen_.push_back(variant);
        // Only the vertex shader knows of the stream, and only the fragment shader of the atlas.
        for (const ShaderPlatform& platform : {ShaderPlatform{false, true, 12, 0},
                                               {false, false, 12, 1},
                                               {false, true, 12, 8},
                                               {true, false, 12, 0, 1, true},
                                               {true, false, 12, 1, 1, true},
                                               {true, false, 12, 8, 1, true}}) {
            const ProgramSource source =
                source_of(variant, platform, "vec4 shade(vec2 at) { return sprite_color(at) * flipbook_data; }");
            write(source.vertex, platform, ".vert");
            write(source.fragment, platform, ".frag");
        }
    }

    void write(const std::string& text, const ShaderPlatform& platform, const char* extension) {
        if (written_.insert(text).second) {
            std::ofstream(folder_ / ((platform.es ? "es" : "core") + std::to_string(written_.size()) + extension))
                << text;
        }
    }

    std::filesystem::path folder_;
    std::vector<Variant> seen_;
    std::set<std::string> written_;
};

} // namespace

int main(int count, char** words) {
    if (count != 2) {
        return 2;
    }
    VariantWriter writer(words[1]);
    writer.write_passes();
    const Space space;
    const auto granted = [](auto /*size*/) { return true; };
    const SheetStore sheets({64, 1}, 1, true, {granted, granted});
    for (const Filter filter : {Filter::nearest, Filter::linear, Filter::pixel_art, Filter::smooth}) {
        for (const Depth depth : {Depth::test, Depth::write, Depth::order}) {
            for (unsigned switches = 0; switches < 16; ++switches) {
                const auto is_on = [&](int bit) { return (switches >> bit & 1) != 0; };
                writer.write_all_for(
                    {.sheets = &sheets,
                     .options = {.filter = filter, .shader = Access::shader_id(is_on(0) ? 1 : 0), .depth = depth},
                     .target = {{{}, is_on(1), is_on(2)}},
                     .space = is_on(3) && depth != Depth::order ? &space : nullptr});
            }
        }
    }
    const std::array<NodeRun, 1> runs{};
    // Motions and particles change only where a sprite is, so they are tried with what else does.
    for (const Depth depth : {Depth::test, Depth::write, Depth::order}) {
        for (const bool in_3d : {false, depth != Depth::order}) {
            for (const bool particles : {false, true}) {
                writer.write_all_for({.sheets = &sheets,
                                      .options = {.depth = depth},
                                      .space = in_3d ? &space : nullptr,
                                      .nodes = {std::span(runs).first(in_3d ? 0 : 1)},
                                      .has_motions = true},
                                     {}, particles);
            }
        }
    }
    // Groups, mixed filters and light are tried with each of the other switches, and not with every set of them.
    for (const Depth depth : {Depth::test, Depth::write, Depth::order}) {
        for (int only = 0; only < 6; ++only) {
            writer.write_all_for({.sheets = &sheets,
                                  .options = {.shader = Access::shader_id(only == 0 ? 1 : 0),
                                              .depth = depth,
                                              .lighting = only % 2 == 1 ? std::optional(Lighting{}) : std::nullopt,
                                              .y_axis = only >= 3 ? YAxis::up : YAxis::down},
                                  .target = {{{}, only == 1, only == 2}},
                                  .space = only == 3 && depth != Depth::order ? &space : nullptr,
                                  .nodes = {runs}},
                                 SheetTraits(only % 3 == 1 ? Filter::linear : Filter::smooth, false, only != 4));
        }
    }
}
