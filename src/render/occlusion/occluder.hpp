#pragma once

#include "render/occlusion/coverage.hpp"
#include "render/occlusion/fill_estimate.hpp"

namespace flipbook::detail {

/// The stage that drops hidden sprites and crops partly hidden ones. It goes through them from front to back, against
/// a bitmap of the pixels that are still open, and keeps nothing from draw to draw.
class Occluder {
public:
    struct Result {
        /// Of the sprites that are left, back to front.
        std::span<const std::uint32_t> indices{};
        /// The part of each that may be seen; empty if none was cropped.
        std::span<const Crop> crops{};
        /// How many of the others were dropped because their sheet lacks their clip.
        std::size_t missing = 0;
    };

    Occluder(bool is_on, const FillCosts& costs) : is_on_(is_on), costs_(costs) {}

    void sheet_added(const UploadedSheet& sheet);
    void sheet_removed(TableRange frame_rows);

    /// Whether the job's options allow it.
    [[nodiscard]] bool may_run(const DrawJob& job) const;
    [[nodiscard]] bool would_pay(const DrawJob& job, const FillEstimate& estimate) const;
    /// Takes the sprites' indices in the order of drawing, and overwrites them. The result lasts until the next call.
    Result occlude(DrawJob job, std::span<std::uint32_t> indices);

    [[nodiscard]] const MaskTable& masks() const { return masks_; }
    [[nodiscard]] FillCosts& costs() { return costs_; }
    /// An estimate of the last `occlude`'s time, from the steps that it took.
    [[nodiscard]] double spent_ns() const;

private:
    /// Poses and places the last of these sprites.
    void fill_block(const DrawJob& job, const CellGrid& grid, std::span<const std::uint32_t> indices);
    /// What may be seen of a sprite in the block; nothing if it is hidden.
    std::optional<Crop> occlude_one(const DrawJob& job, const CellGrid& grid, std::size_t place, bool hides);
    /// The cells of `box` where the sprite shows. Closes those that it hides.
    Bounds stamp(const DrawJob& job, const CellGrid& grid, std::size_t place, Bounds box, bool hides);

    bool is_on_;
    FillCosts costs_;
    MaskTable masks_;
    Coverage coverage_;
    std::unique_ptr<Block> block_ = std::make_unique<Block>();
    Scratch<Crop> crop_room_;

    /// These are of one draw: the sprites that it has met, what they would cost whole, and how much of that is saved.
    std::size_t met_ = 0;
    double met_ns_ = 0;
    double saved_ns_ = 0;
    std::size_t missing_ = 0;
};

} // namespace flipbook::detail
