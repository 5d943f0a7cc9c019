#pragma once

// Writers of the formats that hold other files or pixels, from their specifications.

#include "support/samples.hpp"

namespace flipbook::test {

struct PngFrame {
    Image image;
    int x = 0;
    int y = 0;
    /// A fraction of a second.
    int ticks = 1;
    int ticks_per_second = 10;
    /// 0 keeps the frame, 1 clears it, and 2 goes back to what was there before.
    int disposal = 0;
    bool blends = false;
};

/// The first frame fills the canvas. If `poster`, it is only the picture for readers that do not animate.
std::string animated_png(const std::vector<PngFrame>& frames, int passes = 0, bool poster = false);
std::string qoi_image(const Image& image);
/// `runs` is the compressed data. The palette is black, red, green, blue.
std::string run_length_bmp(Size size, int depth, std::initializer_list<int> runs);
std::string zip_of(const Files& files, bool deflated = true);
std::string data_uri(const std::string& bytes);
std::string from_hex(std::string_view digits);

} // namespace flipbook::test
