#include "formats/image/decoders.hpp"
#include "formats/image/moving_picture.hpp"
#include "formats/readers.hpp"

#include <webp/demux.h>

namespace flipbook::detail {
namespace {

WebPData webp_data(std::string_view file) {
    return {reinterpret_cast<const std::uint8_t*>(file.data()), file.size()};
}

struct WebpFrame {
    Rect rect;
    std::string_view bitstream;
    FrameTime duration;
    bool blends;
    bool is_erased_after;
};

} // namespace

std::optional<Size> webp_size(std::string_view file) {
    const WebPData data = webp_data(file);
    Size size;
    return WebPGetInfo(data.bytes, data.size, &size.width, &size.height) != 0 ? std::optional(size) : std::nullopt;
}

Image decode_webp(std::string_view file, Size size, std::string& problem) {
    Image image(size);
    WebPDecoderConfig config;
    if (WebPInitDecoderConfig(&config) == 0) {
        problem = "cannot be read with this version of libwebp";
        return {};
    }
    config.output.colorspace = MODE_RGBA;
    config.output.is_external_memory = 1;
    config.output.u.RGBA = {reinterpret_cast<std::uint8_t*>(image.pixels.data()),
                            size.width * static_cast<int>(sizeof(Color)), image.pixels.size() * sizeof(Color)};
    const WebPData data = webp_data(file);
    const VP8StatusCode status = WebPDecode(data.bytes, data.size, &config);
    if (status == VP8_STATUS_OUT_OF_MEMORY) {
        throw std::bad_alloc();
    }
    if (status != VP8_STATUS_OK) {
        problem = status == VP8_STATUS_NOT_ENOUGH_DATA ? "is cut short" : "is damaged";
        return {};
    }
    return image;
}

// libwebp's own player allocates its canvases before their size can be counted, and rounds down when it blends.
SheetData read_animated_webp(Load& load, const File& file) {
    const WebPData data = webp_data(file.chars());
    const std::unique_ptr<WebPDemuxer, void (*)(WebPDemuxer*)> webp(WebPDemux(&data), WebPDemuxDelete);
    WebPIterator next{};
    if (!webp || WebPDemuxGetFrame(webp.get(), 1, &next) == 0) {
        broken(file.path, "the animated WebP is damaged or cut short");
    }
    const auto feature = [&](WebPFormatFeature name) { return static_cast<int>(WebPDemuxGetI(webp.get(), name)); };
    const Size size{feature(WEBP_FF_CANVAS_WIDTH), feature(WEBP_FF_CANVAS_HEIGHT)};
    load.count_frames(file.path, feature(WEBP_FF_FRAME_COUNT), size);
    // libwebp looks for each frame from the first one on, so that is limited more closely.
    constexpr int most_frames = 10'000;
    if (feature(WEBP_FF_FRAME_COUNT) > most_frames) {
        fail(ErrorCode::over_limit, file.path, ": ", feature(WEBP_FF_FRAME_COUNT),
             " frames, and the limit for a WebP is ", most_frames);
    }
    std::vector<WebpFrame> frames;
    do {
        load.count_image(file.path, {next.width, next.height});
        frames.push_back({{next.x_offset, next.y_offset, next.width, next.height},
                          {reinterpret_cast<const char*>(next.fragment.bytes), next.fragment.size},
                          next.duration > 0 ? FrameTime::ms(next.duration) : FrameTime{},
                          next.blend_method == WEBP_MUX_BLEND,
                          next.dispose_method == WEBP_MUX_DISPOSE_BACKGROUND});
    } while (WebPDemuxNextFrame(&next) != 0);
    WebPDemuxReleaseIterator(&next);

    MovingPicture picture(load.options());
    Image canvas(size);
    for (const WebpFrame& frame : frames) {
        std::string problem;
        const Image part = decode_webp(frame.bitstream, size_of(frame.rect), problem);
        if (part.pixels.empty()) {
            broken(file.path, "frame ", &frame - frames.data(), " of the WebP ", problem);
        }
        paste(canvas, part, frame.rect, frame.blends);
        picture.add(canvas, frame.duration);
        erase(canvas, frame.is_erased_after ? frame.rect : Rect{});
    }
    return picture.finish(feature(WEBP_FF_LOOP_COUNT));
}

} // namespace flipbook::detail
