#pragma once

#include "base/memory.hpp"
#include "render/occlusion/kernels.hpp"

namespace flipbook::detail {

/// For values above -4. Quicker than std::floor where the CPU has no instruction for that.
inline int floor_of(float value) {
    return static_cast<int>(value + 4) - 4;
}

/// How a tile lies on the screen: pixel p shows the texel at `start + p × step`.
struct Stretch {
    Vec2 start;
    Vec2 step;
    /// How far from that spot, in texels, a sample may reach.
    float margin;
};

/// One bit for each cell, which is a pixel under an upright view: set while no opaque sprite in front covers it.
class Coverage {
public:
    void reset(Size viewport, Rect clip);

    /// Cuts off covered bands at the top and the bottom. Quick, and not tight.
    [[nodiscard]] Bounds narrowed(Bounds box);
    [[nodiscard]] bool any_open(Bounds box);
    [[nodiscard]] bool all_closed();

    /// These return the bounds of the tile's visible texels on open pixels within `box`, and then, if the sprite
    /// `hides` what is behind it, close the pixels that it makes opaque.
    Bounds stamp(const Masks& masks, bool mirrored, int left, int top, Bounds box, bool hides);
    Bounds stamp_stretched(const Masks& masks, const Stretch& stretch, Bounds box, bool hides);

    /// An estimate of the time spent since `reset`, from the steps taken.
    [[nodiscard]] double spent_ns() const { return static_cast<double>(word_steps_) * 0.3; }
    [[nodiscard]] static double reset_ns(Size viewport) {
        return static_cast<double>(area(viewport)) / word_bits * 0.3;
    }

private:
    static constexpr int band_rows = 8;

    [[nodiscard]] Word* strip(int index) { return open_ + static_cast<std::ptrdiff_t>(index) * stride_; }
    [[nodiscard]] Word* bands(int index) { return bands_ + static_cast<std::ptrdiff_t>(index) * (stride_ / band_rows); }
    [[nodiscard]] bool row_is_open(Bounds box, int y);
    void refresh_bands(Bounds box);

    Scratch<Word> room_;
    /// Strips 64 pixels wide, each with its rows adjacent in memory.
    Word* open_ = nullptr;
    /// For each eight rows of a strip, the columns that may be open in any.
    Word* bands_ = nullptr;
    /// The words before this one are closed, and stay so.
    const Word* first_open_ = nullptr;
    int stride_ = 0;
    std::int64_t word_steps_ = 0;
};

} // namespace flipbook::detail
