#pragma once

#include "batch/batcher.hpp"
#include "gl/draw_path.hpp"
#include "gl/quad_drawer.hpp"

namespace flipbook::detail {

constexpr ShaderFiles sprite_shaders{"gl/shaders/sprite.vert", "gl/shaders/sprite.frag"};

/// The main path: one pass writes an instance for each sprite in view, and the vertex shader does the rest.
class GpuPath final : public DrawPath {
public:
    /// With 1 quad an instance, unsorted instances are vertex attributes. With more, the shader pulls them.
    GpuPath(Batcher batcher, QuadDrawer& drawer, StreamRing& buffers, StreamRing& textures, int quads_an_instance)
        : batcher_(std::move(batcher)), drawer_(drawer), buffers_(buffers), textures_(textures),
          quads_an_instance_(quads_an_instance) {}

    DrawStats draw(const DrawJob& job, BindingGuard& bindings) override;
    void warm_up(const DrawJob& job, BindingGuard& bindings) override;
    /// What an unsorted draw uses.
    [[nodiscard]] RecordSource usual_source() const { return route({}, 1, false).source; }
    [[nodiscard]] int quads_an_instance() const { return quads_an_instance_; }

private:
    /// How `count` instances reach the shader. As attributes they can have no order, and no other column.
    [[nodiscard]] Records route(const DrawJob& job, std::size_t count, bool must_pull) const;
    /// Sends at most `room` instances, and counts them all.
    void send_instances(const DrawJob& job, StreamRing& ring, std::size_t room, BindingGuard& bindings);
    /// Runs the pass, and again if a guess falls short. The records lack their other columns.
    Records batch(const DrawJob& job, BindingGuard& bindings);
    /// Returns the order if `keeps_it`, and else null.
    const std::uint32_t* send_order(StreamRing& ring, std::size_t offset, bool keeps_it, BindingGuard& bindings);
    void send_third_column(const DrawJob& job, StreamRing& ring, std::size_t offset, BindingGuard& bindings);
    void send_extras(const DrawJob& job, StreamRing& ring, std::size_t offset, BindingGuard& bindings);

    Batcher batcher_;
    QuadDrawer& drawer_;
    StreamRing& buffers_;
    StreamRing& textures_;
    int quads_an_instance_;
    /// Only the pass can tell how many sprites are in view, and whether their layers differ. These are guesses
    /// from earlier draws. If one falls short, the pass runs again.
    std::size_t recent_count_ = 0;
    bool was_layered_ = false;
    /// Counts down from the last draw in which sprites multiplied or screened.
    int expects_by_channel_ = 0;
    std::vector<BlendRun> runs_;
};

} // namespace flipbook::detail
