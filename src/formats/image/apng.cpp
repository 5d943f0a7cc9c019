#include "formats/image/decoders.hpp"
#include "formats/image/moving_picture.hpp"
#include "formats/io/png_chunks.hpp"
#include "formats/readers.hpp"

namespace flipbook::detail {
namespace {

struct ApngFrame {
    enum Disposal : std::uint32_t { keep, to_transparent, to_previous };
    Rect rect;
    FrameTime duration;
    std::uint32_t disposal = keep;
    bool blends = false;
    std::string compressed{};
};

struct Apng {
    Size size;
    /// The rest of IHDR, after the size.
    std::string_view pixel_format;
    std::string_view palette;
    std::string_view transparency;
    std::uint32_t promised_frames = 0;
    std::uint32_t passes = 0;
    std::vector<ApngFrame> frames;
};

ApngFrame apng_frame(const Path& file, std::string_view control, Size canvas) {
    const auto field = [&](std::size_t at) { return clamped_to_int(big_endian_at(control, at)); };
    const Rect rect{field(12), field(16), field(4), field(8)};
    if (control.size() < 26 || is_empty(rect) || intersection(rect, whole(canvas)) != rect) {
        broken(file, "a frame of the animated PNG, ", rect, ", is not inside its picture of ", canvas);
    }
    const std::uint32_t ticks = big_endian_at(control, 20, 2);
    const std::uint32_t ticks_per_second = big_endian_at(control, 22, 2);
    return {rect, ticks == 0 ? FrameTime{} : FrameTime::ticks(ticks, ticks_per_second == 0 ? 100 : ticks_per_second),
            byte_at(control, 24), byte_at(control, 25) != 0};
}

/// Counts all the frames against the limits without decoding any.
Apng parse_apng(Load& load, const File& file) {
    Apng png;
    PngChunks chunks(file.chars());
    while (const auto chunk = chunks.next()) {
        const auto [type, data] = *chunk;
        if (type == "IHDR" && data.size() == 13 && png.frames.empty()) {
            png.size = {clamped_to_int(big_endian_at(data, 0)), clamped_to_int(big_endian_at(data, 4))};
            png.pixel_format = data.substr(8);
        } else if ((type == "PLTE" || type == "tRNS") && data.size() <= 768) {
            (type == "PLTE" ? png.palette : png.transparency) = data;
        } else if (type == "acTL") {
            png.promised_frames = big_endian_at(data, 0);
            png.passes = big_endian_at(data, 4);
        } else if (type == "fcTL") {
            load.count_frames(file.path, 1, png.size);
            png.frames.push_back(apng_frame(file.path, data, png.size));
            load.count_image(file.path, size_of(png.frames.back().rect));
        } else if ((type == "IDAT" || (type == "fdAT" && data.size() >= 4)) && !png.frames.empty()) {
            png.frames.back().compressed += data.substr(type == "fdAT" ? 4 : 0);
        } else if (type == "IEND") {
            if (png.frames.size() != png.promised_frames) {
                load.warn(file.path, "the animated PNG should have ", counted(png.promised_frames, "frame"),
                          ", but has ", png.frames.size());
            }
            return png;
        }
    }
    broken(file.path, "the animated PNG is cut short");
}

/// A frame as a plain PNG. stb checks no chunk's CRC.
std::string as_plain_png(const Apng& png, const ApngFrame& frame) {
    const auto number = [](std::size_t value) {
        return std::string{static_cast<char>(value >> 24), static_cast<char>(value >> 16),
                           static_cast<char>(value >> 8), static_cast<char>(value)};
    };
    std::string file = "\x89PNG\r\n\x1A\n";
    const auto add = [&](std::string_view type, std::string_view data) {
        if (!data.empty() || type == "IEND") {
            file.append(number(data.size())).append(type).append(data).append(number(0));
        }
    };
    add("IHDR", number(frame.rect.width).append(number(frame.rect.height)).append(png.pixel_format));
    add("PLTE", png.palette);
    add("tRNS", png.transparency);
    add("IDAT", frame.compressed);
    add("IEND", "");
    return file;
}

} // namespace

SheetData read_animated_png(Load& load, const File& file) {
    const Apng png = parse_apng(load, file);
    if (png.frames.empty()) {
        broken(file.path, "the animated PNG has no frames");
    }
    MovingPicture picture(load.options());
    Image canvas(png.size);
    for (const ApngFrame& frame : png.frames) {
        std::string problem;
        const Image part = stb_decode(as_plain_png(png, frame), size_of(frame.rect), problem);
        if (part.pixels.empty()) {
            broken(file.path, "frame ", &frame - png.frames.data(), " of the animated PNG ", problem);
        }
        Image shown = canvas;
        paste(shown, part, frame.rect, frame.blends);
        if (frame.disposal != ApngFrame::to_previous) {
            canvas = shown;
        }
        erase(canvas, frame.disposal == ApngFrame::to_transparent ? frame.rect : Rect{});
        picture.add(std::move(shown), frame.duration);
    }
    return picture.finish(png.passes);
}

} // namespace flipbook::detail
