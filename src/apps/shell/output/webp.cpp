#include "apps/shell/output/animation.hpp"

#include <webp/encode.h>
#include <webp/mux.h>

namespace flipbook::app {
namespace {

class WebpWriter final : public AnimationWriter {
public:
    explicit WebpWriter(const AnimationFormat& format) {
        WebPAnimEncoderOptions options{};
        WebPAnimEncoderOptionsInit(&options);
        options.anim_params = {0, format.plays};
        encoder_.reset(WebPAnimEncoderNew(format.size.width, format.size.height, &options));
        require(encoder_ != nullptr && WebPConfigInit(&config_) != 0 && WebPConfigLosslessPreset(&config_, 3) != 0);
    }

    void add(const Image& image, Time end) override {
        WebPPicture picture{};
        WebPPictureInit(&picture);
        picture.use_argb = 1;
        picture.width = image.size.width;
        picture.height = image.size.height;
        const bool added = WebPPictureImportRGBA(&picture, &image.pixels[0].r, image.size.width * 4) != 0 &&
                           WebPAnimEncoderAdd(encoder_.get(), &picture, end_ms_, &config_) != 0;
        WebPPictureFree(&picture);
        require(added);
        const std::int64_t rounded = (end.count() + 500) / 1000;
        require(rounded < std::numeric_limits<int>::max());
        end_ms_ = std::max(end_ms_ + 1, static_cast<int>(rounded));
    }

    std::string finish() override {
        WebPData data{};
        require(WebPAnimEncoderAdd(encoder_.get(), nullptr, end_ms_, nullptr) != 0 &&
                WebPAnimEncoderAssemble(encoder_.get(), &data) != 0);
        std::string bytes(data.bytes, data.bytes + data.size);
        WebPDataClear(&data);
        return bytes;
    }

private:
    void require(bool succeeded) const {
        if (!succeeded) {
            fail(ErrorCode::over_limit,
                 "cannot encode the WebP: ", encoder_ ? WebPAnimEncoderGetError(encoder_.get()) : "out of memory");
        }
    }

    std::unique_ptr<WebPAnimEncoder, void (*)(WebPAnimEncoder*)> encoder_{nullptr, WebPAnimEncoderDelete};
    WebPConfig config_{};
    int end_ms_ = 0;
};

} // namespace

std::unique_ptr<AnimationWriter> webp_writer(const AnimationFormat& format) {
    return std::make_unique<WebpWriter>(format);
}

} // namespace flipbook::app
