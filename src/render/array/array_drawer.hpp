#pragma once

#include "gl/stream.hpp"
#include "render/array/batcher.hpp"
#include "render/llvmpipe/rectangles.hpp"
#include "render/occlusion/occluder.hpp"
#include "render/quad_drawer.hpp"

namespace flipbook::detail {

/// The rows of a draw's columns.
struct ColumnRows {
    /// The index of each row's sprite.
    std::span<const std::uint32_t> sources{};
    /// What occlusion has left of each row's frame; empty if it did not run.
    std::span<const Crop> unoccluded{};
};

struct ArraySettings {
    bool plain = false;
    bool occlusion = true;
    /// `RenderPath::software`.
    bool software_rasteriser = false;
    int quads_an_instance = 1;
    /// Caps what one draw call is sent.
    std::size_t most_stream_bytes = 0;
};

/// `Renderer::draw`: cull, pose, occlude, sort, send the columns, draw.
class ArrayDrawer {
public:
    ArrayDrawer(Workers& workers, Sorter& sorter, QuadDrawer& quads, const ArraySettings& settings);

    /// For the first context or a new one.
    void restart(Stream& stream) { stream_ = &stream; }

    /// The job has sprites, and its target has pixels. It draws nothing, and gives nothing, if it meets art
    /// that has yet to be sent, or the driver has no memory for even a few sprites.
    std::optional<DrawStats> draw(const DrawJob& job, BindingGuard& bindings);
    /// Compiles every program that `draw` could need for the job's options and target, whatever the view.
    void warm_up(const DrawJob& job, bool with_extras, BindingGuard& bindings);

    [[nodiscard]] Occluder& occluder() { return occluder_; }

private:
    /// What one draw call is sent: its instances, and then its columns. Places are in texels.
    struct Batch {
        std::byte* memory = nullptr;
        std::size_t count = 0;
        std::size_t end = 0;
        SpriteFeatures features{};
        std::optional<std::size_t> sort_indices{};
        std::optional<std::size_t> layers{};
        std::optional<std::size_t> links{};
        ColumnStarts columns{};
        std::span<const BlendRun> runs{};

        /// Adds a column of four bytes a row, and returns its start.
        std::size_t append_column() { return std::exchange(end, end + texels_for(count * sizeof(std::uint32_t))); }
        template <class Row> [[nodiscard]] Row* at(std::size_t texel) const {
            return reinterpret_cast<Row*>(memory + texel * texel_bytes);
        }
    };

    [[nodiscard]] std::size_t most_bytes() const {
        return std::min(stream_->most_bytes(), settings_.most_stream_bytes);
    }
    /// Nothing if the stream cannot hold every sprite.
    std::optional<DrawStats> draw_in_one_pass(DrawJob job, BindingGuard& bindings);
    std::optional<DrawStats> draw_in_steps(DrawJob job, bool occludes, BindingGuard& bindings);
    void add_sort_indices(const DrawJob& job, const PassSummary& summary, Batch& batch);
    static void add_columns(const DrawJob& job, const ColumnRows& rows, Batch& batch);
    void submit(const DrawJob& job, const Batch& batch, const ShaderFiles& files, DrawStats& stats,
                BindingGuard& bindings);

    ArraySettings settings_;
    Batcher batcher_;
    Occluder occluder_;
    QuadDrawer& quads_;
    Stream* stream_ = nullptr;
};

} // namespace flipbook::detail
