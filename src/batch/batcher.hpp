#pragma once

#include "batch/occlude.hpp"
#include "batch/sort.hpp"
#include "batch/stage_clock.hpp"
#include "batch/workers.hpp"

#include <optional>

namespace flipbook::detail {

/// The least that a draw's shaders and instances must do.
struct Layout {
    enum Colouring : std::uint8_t { none, tint, tint_and_flash };
    Colouring colouring = none;
    /// Whether some shapes are not rectangles of whole pixels.
    bool free = false;

    [[nodiscard]] bool has_trimmings() const { return free || colouring != none; }
    [[nodiscard]] std::size_t stride() const { return sizeof(Shape) + (has_trimmings() ? sizeof(Trimmings) : 0); }
};

/// Instances that follow one another and share an atlas page.
struct Run {
    std::size_t first = 0;
    std::size_t count = 0;
    int page = 0;
};

/// Takes sprites through the stages to instance bytes, with no GL.
class Batcher {
public:
    Batcher(const Kernels& kernels, std::size_t threads)
        : kernels_(&kernels), workers_(threads), surveys_(workers_.count()), parts_(workers_.count()),
          blocks_(workers_.count()), occluder_(kernels) {}

    /// Culls and sorts.
    void plan(const Job& job);
    [[nodiscard]] const Survey& survey() const { return survey_; }
    [[nodiscard]] Layout layout() const { return layout_; }

    /// Fills the end of `room`, which holds `survey().kept` instances. No costs means no occlusion.
    void write(std::byte* room, std::optional<DrawCosts> costs, bool several_pages);
    /// Back to front.
    [[nodiscard]] const std::vector<Run>& runs() const { return runs_; }
    /// How many instances of the runs are padding.
    [[nodiscard]] std::size_t blanks() const { return blanks_; }
    /// Roughly how many pixels the instances cover.
    [[nodiscard]] double pixels() const { return pixels_; }
    [[nodiscard]] StageClock& clock() { return clock_; }

private:
    struct Part {
        std::size_t blanks = 0;
        double pixels = 0;
    };

    void cull(std::uint32_t* kept);
    /// Takes the last sprites of [begin, end) in the order of drawing.
    void fill(Block& block, std::size_t begin, std::size_t end, const std::byte* room_end) const;
    std::byte* write_block(const Block& block, std::byte* end) const;
    /// Shares the first `count` sprites among the threads.
    std::byte* write_in_parts(std::size_t count, std::byte* room_end);
    void note_pages();

    const Kernels* kernels_;
    Workers workers_;
    std::vector<Survey> surveys_;
    std::vector<Part> parts_;
    std::vector<Block> blocks_;
    Occluder occluder_;
    Sorter sorter_;
    Scratch<std::uint32_t> kept_;
    Job job_;
    Survey survey_;
    Layout layout_;
    const std::uint32_t* order_ = nullptr;
    std::vector<Run> runs_;
    bool sorted_ = false;
    std::size_t blanks_ = 0;
    double pixels_ = 0;
    StageClock clock_;
};

} // namespace flipbook::detail
