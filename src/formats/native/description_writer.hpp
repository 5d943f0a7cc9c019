#pragma once

#include "formats/native/edits.hpp"

#include <memory>

namespace flipbook::detail {

/// New frames for a plain image, and what becomes of the old ones.
struct Recut {
    std::vector<Rect> before{};
    std::vector<Rect> after{};
    /// For each old frame, the new ones that take its place.
    std::vector<std::vector<int>> successors{};
    /// If `after` are the cells of a grid.
    std::optional<Grid> grid{};
    /// New clips, which replace those that are only a number and a list of frames.
    std::vector<std::vector<int>> rows{};
};

/// Writes changes to a sheet into its description, and touches no field that they do not concern. Every number that
/// it is given counts in `shown`, the sheet before any of the changes. Change each frame and each clip at most once.
class DescriptionWriter {
public:
    DescriptionWriter(const std::string& text, const Sheet& art, const EditedSheet& shown);
    DescriptionWriter(const DescriptionWriter&) = delete;
    DescriptionWriter& operator=(const DescriptionWriter&) = delete;
    ~DescriptionWriter();

    /// Throws if that would drop edits that no longer fit.
    void set_clip(int index, const Clip& clip);
    void add_clip(const Clip& clip);
    void remove_clip(int index);
    /// Its pivot, boxes and borders.
    void set_frame(int index, const Frame& frame);
    /// Drops what does not fit of the same entry.
    void discard(const Misfit& misfit);

    void set_grid(const Grid& grid);
    void recut(const Recut& recut);
    void set_color_key(std::optional<Color> key);
    /// There must be at least one.
    void set_layers(const std::vector<std::string>& drawn);

    /// The writer is spent after this.
    [[nodiscard]] std::string finish();

    struct State;

private:
    std::unique_ptr<State> state_;
};

/// Writes into a description what `options` say of the grid, the colours, the rate and the layers.
std::string description_with(const std::string& text, const SheetOptions& options);

} // namespace flipbook::detail
