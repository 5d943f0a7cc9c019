#pragma once

#include <flipbook/clip.hpp>
#include <flipbook/image.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace flipbook {

/// Give the cell's size, `{160, 144}`, or the counts, `{.columns = 6}`. All zero means no grid.
struct Grid {
    /// With `cell_height`, in pixels.
    int cell_width = 0;
    int cell_height = 0;
    /// The number of cells across.
    int columns = 0;
    /// The number of cells down: 1 if only `columns` is given.
    int rows = 0;
    /// Pixels before the first cell; `spacing` is those between cells.
    int margin = 0;
    int spacing = 0;
    /// With `spacing_y`, the same down the image, where they differ from those across it.
    std::optional<int> margin_y{};
    std::optional<int> spacing_y{};
    bool operator==(const Grid&) const = default;
};

/// How a sprite is sampled when it is not drawn pixel for pixel.
enum class Filter : std::uint8_t {
    /// Hard pixels.
    nearest,
    /// Soft pixels.
    linear,
    /// Crisp, even texels at any zoom; below scale 1 it averages, as `smooth` does.
    pixel_art,
    /// `linear` above scale 1; below, each pixel is the average of all it covers, so nothing shimmers.
    smooth,
};

/// Input past a limit is refused before its pixels are allocated.
struct Limits {
    /// The width or height of an image or a frame.
    int image_side = 32'768;
    /// Of all images together, and again of all untrimmed frames together, at 4 bytes a pixel.
    std::int64_t decoded_bytes = std::int64_t{1} << 30;
    /// Of all files together, and of what is unpacked from a ZIP.
    std::int64_t file_bytes = std::int64_t{256} << 20;
    /// Of all text files together.
    std::int64_t text_bytes = std::int64_t{32} << 20;
    /// Of the whole sheet.
    int frames = 100'000;
    /// The depth of values in a text file, folders and layer groups.
    int nesting = 64;
    /// Pages and data files that a data file names.
    int linked_files = 1024;
};

/// Gives a file's bytes, or nothing if there is no such file. The path is normalised: it has `..` only at its start.
using FileReader = std::function<std::optional<std::vector<std::byte>>(const std::filesystem::path&)>;

/// What is set here wins over what the art says, but not over a description's edit to one frame or clip.
struct SheetOptions {
    /// How to cut a plain image: by this grid, by a guessed one with `guess_grid`, or by `rects`. Else it is one frame.
    Grid grid{};
    bool guess_grid = false;
    std::vector<Rect> rects{};
    /// This colour becomes transparent.
    std::optional<Color> color_key{};
    /// The image's colours are already multiplied by its alpha.
    bool premultiplied = false;
    /// The rate of all clips, as this or as `frame_time`. Clips that nothing times run at 10 fps.
    std::optional<double> fps{};
    std::optional<FrameTime> frame_time{};
    /// Every frame's pivot as a fraction of its size: {0, 0} is the top left, {0.5, 1} the feet.
    /// Frames with no pivot turn about their centre.
    std::optional<Vec2> anchor{};
    /// In place of the clips that the file or the grid gives. Their own durations are kept.
    std::vector<Clip> clips{};
    /// The Aseprite layers or groups to draw, hidden or not. Empty means the visible ones.
    std::vector<std::string> layers{};
    /// What is refused as too large.
    Limits limits{};
    /// Reads from an archive or from memory in place of the disk.
    FileReader read_file{};
    /// The JSON text of a description, in place of the file beside the art.
    std::string description{};
    /// Data files may name any file under this folder. Without it, they reach only their own project.
    std::filesystem::path root{};
    /// For this sheet's sprites, in place of `DrawOptions::filter`.
    std::optional<Filter> filter{};
};

} // namespace flipbook
