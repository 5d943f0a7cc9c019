#pragma once

#include "formats/aseprite/timeline.hpp"

#include <array>
#include <map>

// A .aseprite file taken apart, with its pixels still packed. The views point into the file's bytes.
namespace flipbook::detail::aseprite {

using Palette = std::array<Color, 256>;

struct Layer {
    std::string name;
    /// -1 at the top level.
    int parent = -1;
    int depth = 0;
    bool visible = true;
    bool background = false;
    bool reference = false;
    int blend_mode = 0;
    std::uint8_t opacity = 255;
    std::uint32_t tileset = 0;
};

/// How a tilemap's entries are laid out.
struct TileBits {
    int bytes = 0;
    std::uint32_t id = 0;
    std::uint32_t flip_x = 0;
    std::uint32_t flip_y = 0;
    std::uint32_t flip_diagonal = 0;
};

struct Cel {
    int layer = 0;
    int x = 0;
    int y = 0;
    int z_index = 0;
    std::uint8_t opacity = 255;
    /// In pixels, or in tiles if there are `tiles`.
    Size size{};
    std::optional<TileBits> tiles{};
    bool compressed = false;
    std::string_view data{};
};

struct Tileset {
    Size tile{};
    std::int64_t count = 0;
    bool zero_is_empty = true;
    /// Empty if the tiles are in another file.
    std::string_view data{};
};

struct Frame {
    /// By layer.
    std::map<int, Cel> cels;
    std::shared_ptr<const Palette> palette;
};

struct Document {
    Size size{};
    /// How many square pixels one of its own takes.
    Size pixel{1, 1};
    int bytes_per_pixel = 4;
    int transparent_index = 0;
    /// Whether a group is drawn on its own, and then blended as one layer.
    bool isolates_groups = false;
    std::vector<Layer> layers;
    std::map<std::uint32_t, Tileset> tilesets;
    std::vector<Frame> frames;
    AsepriteTimeline timeline;
};

Document parse(Load& load, const File& file);

constexpr int blend_mode_count = 19;
/// Straight alpha in and out, in Aseprite's 8-bit arithmetic.
Color blend(int mode, Color backdrop, Color source, std::uint8_t opacity);

} // namespace flipbook::detail::aseprite
