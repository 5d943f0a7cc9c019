#include "apps/shell/output/animation.hpp"

#include <gif_lib.h>

#include <algorithm>

namespace flipbook::app {
namespace {

constexpr int clear_index = 255;

class GifWriter final : public AnimationWriter {
public:
    explicit GifWriter(const AnimationFormat& format) : opaque_(format.opaque), last_(format.size) {
        const auto append = [](GifFileType* file, const GifByteType* data, int size) {
            static_cast<std::string*>(file->UserData)->append(data, data + size);
            return size;
        };
        file_.reset(EGifOpen(&bytes_, append, nullptr));
        if (!file_) {
            throw std::bad_alloc();
        }
        EGifSetGifVersion(file_.get(), true);
        require(EGifPutScreenDesc(file_.get(), format.size.width, format.size.height, 8, 0, nullptr));
        if (format.plays != 1) {
            const int repeats = std::max(format.plays - 1, 0);
            const std::array<GifByteType, 3> count{1, static_cast<GifByteType>(repeats),
                                                   static_cast<GifByteType>(repeats >> 8)};
            require(EGifPutExtensionLeader(file_.get(), APPLICATION_EXT_FUNC_CODE));
            require(EGifPutExtensionBlock(file_.get(), 11, "NETSCAPE2.0"));
            require(EGifPutExtensionBlock(file_.get(), count.size(), count.data()));
            require(EGifPutExtensionTrailer(file_.get()));
        }
    }

    void add(const Image& image, Time end) override {
        // Browsers stretch a delay of under 2 hundredths to 10.
        const std::int64_t delay = (end.count() + 5000) / 10'000 - written_hundredths_;
        if (delay < 2 && written_hundredths_ > 0) {
            ++dropped_;
            return;
        }
        constexpr std::int64_t longest_delay = 65'535;
        for (std::int64_t left = std::max<std::int64_t>(delay, 2); left > 0; left -= longest_delay) {
            put_frame(image, static_cast<int>(std::min(left, longest_delay)));
        }
    }

    std::string finish() override {
        if (dropped_ > 0) {
            warn("a GIF cannot show frames shorter than 20 ms, so ", dropped_, " were left out; WebP can");
        }
        file_.reset();
        return std::move(bytes_);
    }

private:
    void put_frame(const Image& image, int delay) {
        // An opaque frame is drawn over the last one, and so leaves out the pixels that stay.
        const auto is_drawn = [&](std::size_t i) {
            return image.pixels[i].a >= 128 && image.pixels[i] != last_.pixels[i];
        };
        std::vector<Color> colors;
        for (std::size_t i = 0; i < image.pixels.size(); ++i) {
            if (is_drawn(i)) {
                colors.push_back({image.pixels[i].r, image.pixels[i].g, image.pixels[i].b});
            }
        }
        const Indexed drawn = indexed(colors, clear_index);
        std::array<GifColorType, 256> entries{};
        std::transform(drawn.palette.begin(), drawn.palette.end(), entries.begin(), [](Color color) {
            return GifColorType{color.r, color.g, color.b};
        });
        std::vector<GifByteType> pixels(image.pixels.size());
        for (std::size_t i = 0, next = 0; i < pixels.size(); ++i) {
            pixels[i] = is_drawn(i) ? drawn.indices[next++] : clear_index;
        }
        const GraphicsControlBlock control{opaque_ ? DISPOSE_DO_NOT : DISPOSE_BACKGROUND, false, delay, clear_index};
        std::array<GifByteType, 4> extension{};
        EGifGCBToExtension(&control, extension.data());
        const ColorMapObject palette{256, 8, false, entries.data()};
        require(EGifPutExtension(file_.get(), GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()));
        require(EGifPutImageDesc(file_.get(), 0, 0, image.size.width, image.size.height, false, &palette));
        require(EGifPutLine(file_.get(), pixels.data(), static_cast<int>(pixels.size())));
        written_hundredths_ += delay;
        if (opaque_) {
            last_ = image;
        }
    }

    void require(int result) const {
        if (result == GIF_ERROR) {
            fail(ErrorCode::over_limit, "cannot encode the GIF: giflib's error ", file_->Error);
        }
    }

    bool opaque_;
    Image last_;
    std::string bytes_;
    std::unique_ptr<GifFileType, void (*)(GifFileType*)> file_{nullptr,
                                                               [](GifFileType* file) { EGifCloseFile(file, nullptr); }};
    std::int64_t written_hundredths_ = 0;
    int dropped_ = 0;
};

} // namespace

std::unique_ptr<AnimationWriter> gif_writer(const AnimationFormat& format) {
    return std::make_unique<GifWriter>(format);
}

} // namespace flipbook::app
