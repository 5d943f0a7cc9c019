#pragma once

#include "batch/coverage.hpp"

namespace flipbook::detail {

/// What the device takes to draw, in nanoseconds.
struct DrawCosts {
    double sprite = 0;
    double pixel = 0;
};

/// Drops hidden sprites and shrinks partly hidden ones. It keeps nothing from draw to draw.
class Occluder {
public:
    explicit Occluder(const Kernels& kernels) : coverage_(kernels) {}

    void begin(const Job& job, std::size_t sprite_count, DrawCosts costs);
    /// Give it the blocks front to back. It stops for the rest of the draw once it has cost more
    /// than it saved by 3% of what the draw would take without it.
    void occlude(const Job& job, Block& block);

    [[nodiscard]] bool active() const { return active_; }
    /// Whether the sprites so far leave no pixel for those behind.
    [[nodiscard]] bool hides_the_rest() { return active_ && met_ > 0 && coverage_.all_closed(); }

private:
    void occlude_on_pixels(const Job& job, Block& block, std::size_t index);
    void occlude_free(const Job& job, Block& block, std::size_t index);

    Coverage coverage_;
    DrawCosts costs_{};
    bool active_ = false;
    std::size_t total_ = 0;
    std::size_t met_ = 0;
    double met_ns_ = 0;
    double saved_ns_ = 0;
};

/// The pixels that the block's shapes cover, estimated from a sample of them.
double sampled_area(const Block& block);

} // namespace flipbook::detail
