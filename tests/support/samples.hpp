#pragma once

// Small files of every format, written here from the specifications. The fuzzer starts from them too.

#include <flipbook/flipbook.hpp>

#include <map>

namespace flipbook::test {

constexpr Color clear{0, 0, 0, 0};
constexpr Color black{0, 0, 0};
constexpr Color white{255, 255, 255};
constexpr Color red{255, 0, 0};
constexpr Color green{0, 255, 0};
constexpr Color blue{0, 0, 255};

/// A pixel a letter: r, g, b, w, k for black, and a dot for none.
Image drawing(std::initializer_list<std::string_view> rows);
/// The format is "png", "bmp", "tga" or "jpg".
std::string encoded(const Image& image, std::string_view format = "png");

using Files = std::map<std::string, std::string>;
/// What the sample atlases cut their frames from.
Image sample_page();
/// Loads `bytes` under that name. Every other name is in `others`, or is page.png.
Sheet load_bytes(const std::string& name, const std::string& bytes, SheetOptions options = {},
                 const Files& others = {});

/// By file name. Most of the text ones describe the same two frames: `sample_frame(0)` and `sample_frame(1)`.
const Files& samples();
Image sample_frame(int index);

/// Builds an Aseprite file chunk by chunk.
class Ase {
public:
    struct Layer {
        int flags = 1;
        int type = 0;
        int depth = 0;
        int blend = 0;
        int opacity = 255;
    };
    struct Cel {
        int x = 0;
        int y = 0;
        int opacity = 255;
        int z = 0;
        bool raw = false;
    };

    explicit Ase(Size size, int depth = 32, int flags = 1, int clear_index = 0)
        : size_(size), depth_(depth), flags_(flags), clear_index_(clear_index) {
        frame(100);
    }
    Ase& frame(int milliseconds);
    Ase& layer(const std::string& name, Layer layer);
    Ase& layer(const std::string& name) { return layer(name, {}); }
    Ase& cel(int layer, Size size, const std::string& pixels, Cel cel);
    Ase& cel(int layer, const Image& image, Cel cel);
    Ase& cel(int layer, const Image& image) { return cel(layer, image, {}); }
    Ase& link(int layer, int frame);
    Ase& tileset(Size tile, const Image& tiles);
    Ase& tiles(int layer, Size size, const std::vector<std::uint32_t>& entries);
    Ase& palette(const std::vector<Color>& colors, bool old);
    Ase& tag(const std::string& name, int from, int to, int direction, int repeat);
    Ase& slice(const std::string& name, int frame, Rect bounds, int pivot_x, int pivot_y);
    Ase& nine_slice(const std::string& name, Rect bounds, Rect middle);
    [[nodiscard]] std::string bytes() const;

private:
    struct Chunks {
        int milliseconds = 0;
        int count = 0;
        std::string bytes{};
    };
    Ase& chunk(int type, const std::string& body);

    Size size_;
    int depth_;
    int flags_;
    int clear_index_;
    std::vector<Chunks> frames_;
};

} // namespace flipbook::test
