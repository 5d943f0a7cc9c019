#include "formats/image/moving_picture.hpp"
#include "formats/readers.hpp"

#include <gif_lib.h>

namespace flipbook::detail {
namespace {

/// Walks a GIF record by record. DGifSlurp would allocate whatever the file asks for.
class GifStream {
public:
    explicit GifStream(const File& file) : path_(file.path), rest_(file.chars()) {
        int problem = 0;
        gif_.reset(DGifOpen(this, read, &problem));
        if (!gif_) {
            throw_if_out_of_memory(problem);
            broken(path_, "the GIF's header is damaged or cut short");
        }
    }
    GifStream(const GifStream&) = delete;
    GifStream& operator=(const GifStream&) = delete;
    ~GifStream() = default;

    /// Reads up to the next picture's pixels. False at the end.
    bool next_picture() {
        control = {DISPOSAL_UNSPECIFIED, false, 0, NO_TRANSPARENT_COLOR};
        GifRecordType record = UNDEFINED_RECORD_TYPE;
        while (skip_to_a_record()) {
            check(DGifGetRecordType(gif_.get(), &record));
            if (record == IMAGE_DESC_RECORD_TYPE) {
                check(DGifGetImageDesc(gif_.get()));
                return true;
            }
            if (record == TERMINATE_RECORD_TYPE) {
                has_trailer = true;
                return false;
            }
            read_extension();
        }
        return false;
    }

    void skip_pixels() {
        int code_size = 0;
        GifByteType* block = nullptr;
        for (check(DGifGetCode(gif_.get(), &code_size, &block)); block != nullptr;) {
            check(DGifGetCodeNext(gif_.get(), &block));
        }
    }

    void draw_onto(Image& canvas) {
        const Rect area = rect();
        const ColorMapObject* palette = gif_->Image.ColorMap != nullptr ? gif_->Image.ColorMap : gif_->SColorMap;
        if (is_empty(area)) {
            skip_pixels();
            return;
        }
        if (palette == nullptr) {
            broken(path_, "a picture of the GIF has no palette");
        }
        using Passes = std::vector<std::pair<int, int>>;
        std::vector<GifPixelType> line(area.width);
        for (const auto& [first, stride] :
             gif_->Image.Interlace ? Passes{{0, 8}, {4, 8}, {2, 4}, {1, 2}} : Passes{{0, 1}}) {
            for (int y = first; y < area.height; y += stride) {
                check(DGifGetLine(gif_.get(), line.data(), area.width));
                const Rect shown = intersection({area.x, area.y + y, area.width, 1}, whole(canvas.size));
                for (int x = 0; x < shown.width; ++x) {
                    if (line[x] != control.TransparentColor) {
                        const GifColorType colour =
                            line[x] < palette->ColorCount ? palette->Colors[line[x]] : GifColorType{};
                        canvas.at(shown.x + x, shown.y) = {colour.Red, colour.Green, colour.Blue};
                    }
                }
            }
        }
    }

    [[nodiscard]] Size screen() const { return {gif_->SWidth, gif_->SHeight}; }
    [[nodiscard]] Rect rect() const {
        return {gif_->Image.Left, gif_->Image.Top, gif_->Image.Width, gif_->Image.Height};
    }

    GraphicsControlBlock control{};
    /// As in browsers, a GIF with no loop count plays once.
    int passes = 1;
    bool has_trailer = false;
    std::size_t stray_bytes = 0;

private:
    static int read(GifFileType* gif, GifByteType* out, int wanted) {
        std::string_view& rest = static_cast<GifStream*>(gif->UserData)->rest_;
        const std::size_t count = rest.copy(reinterpret_cast<char*>(out), static_cast<std::size_t>(wanted));
        rest.remove_prefix(count);
        return static_cast<int>(count);
    }

    /// Some encoders leave bytes between records. False at the end of the file.
    bool skip_to_a_record() {
        const std::size_t stray = std::min(rest_.find_first_of("!,;"), rest_.size());
        stray_bytes += stray;
        rest_.remove_prefix(stray);
        return !rest_.empty();
    }

    static void throw_if_out_of_memory(int problem) {
        if (problem == D_GIF_ERR_NOT_ENOUGH_MEM) {
            throw std::bad_alloc();
        }
    }

    void check(int result) const {
        if (result == GIF_ERROR) {
            throw_if_out_of_memory(gif_->Error);
            const char* cause = GifErrorString(gif_->Error);
            broken(path_, rest_.empty() ? "the GIF is cut short"
                                        : message("the GIF is damaged: ", cause != nullptr ? cause : "bad data"));
        }
    }

    void read_extension() {
        int code = 0;
        GifByteType* block = nullptr;
        bool counts_loops = false;
        // A block's first byte is its length.
        for (check(DGifGetExtension(gif_.get(), &code, &block)); block != nullptr;
             check(DGifGetExtensionNext(gif_.get(), &block))) {
            const std::string_view data(reinterpret_cast<const char*>(block + 1), block[0]);
            if (code == GRAPHICS_EXT_FUNC_CODE) {
                DGifExtensionToGCB(block[0], block + 1, &control);
                // Some encoders number the bits, not the values. Browsers follow them.
                control.DisposalMode = control.DisposalMode == 4 ? DISPOSE_PREVIOUS : control.DisposalMode;
            } else if (counts_loops && data.size() == 3 && data[0] == 1) {
                const int repeats = block[2] | block[3] << 8;
                passes = repeats == 0 ? 0 : std::min(repeats + 1, playback_limit);
            }
            counts_loops = code == APPLICATION_EXT_FUNC_CODE && (data == "NETSCAPE2.0" || data == "ANIMEXTS1.0");
        }
    }

    struct Close {
        void operator()(GifFileType* gif) const { DGifCloseFile(gif, nullptr); }
    };

    Path path_;
    std::string_view rest_;
    std::unique_ptr<GifFileType, Close> gif_;
};

/// Counts all the pictures against the limits without decoding any. Returns the canvas's size.
Size survey(Load& load, const File& file) {
    GifStream gif(file);
    Size size = gif.screen();
    for (bool first = true; gif.next_picture(); first = false) {
        const Rect rect = gif.rect();
        if (first) {
            // As in browsers, the first picture may enlarge the canvas.
            size = {std::max(size.width, rect.x + rect.width), std::max(size.height, rect.y + rect.height)};
        }
        load.count_frames(file.path, 1, size);
        load.count_pixels(file.path, area(size_of(rect)));
        gif.skip_pixels();
    }
    if (gif.stray_bytes > 0) {
        load.warn(file.path, "stray bytes between the GIF's blocks were passed over: ", gif.stray_bytes);
    }
    if (!gif.has_trailer) {
        load.warn(file.path, "the GIF has no end mark, so its last frames may be missing");
    }
    return size;
}

} // namespace

SheetData read_gif(Load& load, const File& file) {
    const Size size = survey(load, file);
    GifStream gif(file);
    MovingPicture picture(load.options());
    Image canvas;
    while (gif.next_picture()) {
        if (canvas.pixels.empty()) {
            canvas = Image(size);
        }
        Image shown = canvas;
        gif.draw_onto(shown);
        if (gif.control.DisposalMode != DISPOSE_PREVIOUS) {
            canvas = shown;
        }
        erase(canvas, gif.control.DisposalMode == DISPOSE_BACKGROUND ? gif.rect() : Rect{});
        // Browsers show a delay of 0 or 1 hundredths for 10.
        picture.add(std::move(shown), FrameTime::ticks(gif.control.DelayTime <= 1 ? 10 : gif.control.DelayTime, 100));
    }
    if (canvas.pixels.empty()) {
        broken(file.path, "the GIF has no pictures");
    }
    return picture.finish(gif.passes);
}

} // namespace flipbook::detail
