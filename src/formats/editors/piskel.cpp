#include "formats/format_table.hpp"
#include "formats/image/moving_picture.hpp"
#include "formats/io/linked_file.hpp"
#include "formats/io/value.hpp"

#include <cmath>
#include <set>

namespace flipbook::detail {
namespace {

/// One image of a layer. `columns[x][y]` is the frame that the cell at x, y belongs to.
struct PiskelChunk {
    Still image;
    std::vector<std::vector<int>> columns;
    double opacity = 1;
};

PiskelChunk piskel_chunk(Load& load, const Path& file, const Value& layer, const Value& chunk, Size frame) {
    PiskelChunk found{Still(load, read_data_uri(file, chunk["base64PNG"].text())),
                      {},
                      std::clamp(layer["opacity"].number_or(1), 0.0, 1.0)};
    const int count = layer["frameCount"].integer();
    const Size cells{found.image.size().width / frame.width, found.image.size().height / frame.height};
    for (const Value& column : chunk["layout"].items()) {
        std::vector<int>& frames = found.columns.emplace_back();
        for (const Value& cell : column.items()) {
            frames.push_back(cell.index(static_cast<std::size_t>(count), "frame"));
        }
    }
    // Older files have one image a layer, with the frames in a row.
    for (int index = 0; !chunk["layout"] && index < std::min(count, cells.width + 1); ++index) {
        found.columns.push_back({index});
    }
    if (std::ssize(found.columns) > cells.width ||
        std::any_of(found.columns.begin(), found.columns.end(),
                    [&](const auto& column) { return std::ssize(column) > cells.height; })) {
        broken(file, "a layer's image is ", found.image.size(), ", too small for its frames of ", frame);
    }
    return found;
}

void draw_chunk(const PiskelChunk& chunk, std::vector<Image>& frames) {
    const Image image = chunk.image.decode();
    const auto opacity = static_cast<unsigned>(std::lround(chunk.opacity * 255));
    for (int column = 0; column < std::ssize(chunk.columns); ++column) {
        for (int row = 0; row < std::ssize(chunk.columns[column]); ++row) {
            Image& frame = frames[chunk.columns[column][row]];
            for (int y = 0; y < frame.size.height; ++y) {
                for (int x = 0; x < frame.size.width; ++x) {
                    Color pixel = image.at(column * frame.size.width + x, row * frame.size.height + y);
                    pixel.a = multiply(pixel.a, opacity);
                    frame.at(x, y) = laid_over(pixel, frame.at(x, y));
                }
            }
        }
    }
}

} // namespace

SheetData read_piskel(Load& load, const Path& file, Json& json) {
    const Value root(load, file, json);
    constexpr int model_version = 2;
    if (const int version = root["modelVersion"].integer_or(0); version != model_version) {
        fail(ErrorCode::unsupported, file, ": it has Piskel's model version ", version, ", and flipbook reads version ",
             model_version, "; save it again in Piskel");
    }
    const Value piskel = root["piskel"];
    const Size size{piskel["width"].integer(), piskel["height"].integer()};
    std::vector<PiskelChunk> chunks;
    int count = 0;
    for (const Value& text : piskel["layers"].items()) {
        // Each layer is JSON again, inside a string.
        const Json inner = parse_json(load, file, text.text());
        const Value layer(load, file, inner);
        const int frames = layer["frameCount"].integer();
        if (frames < 1) {
            layer["frameCount"].refuse("is ", frames);
        }
        load.count_frames(file, std::max(frames - count, 0), size);
        count = std::max(count, frames);
        for (const Value& chunk : layer["chunks"] ? layer["chunks"].items() : std::vector{layer}) {
            chunks.push_back(piskel_chunk(load, file, layer, chunk, size));
        }
    }
    if (count == 0) {
        broken(file, "the Piskel file has no layers");
    }
    std::vector<Image> frames(static_cast<std::size_t>(count), Image(size));
    for (const PiskelChunk& chunk : chunks) {
        draw_chunk(chunk, frames);
    }
    const double rate = piskel["fps"].number_or(0);
    const FrameTime each = rate > 0 ? piskel["fps"].time([&] { return FrameTime::fps(rate); }) : FrameTime{};
    MovingPicture picture(load.options());
    for (Image& frame : frames) {
        picture.add(std::move(frame), each);
    }
    SheetData sheet = picture.finish(0);
    std::set<std::string> hidden;
    for (const Value& frame :
         piskel["hiddenFrames"].kind() == Json::Kind::array ? piskel["hiddenFrames"].items() : std::vector<Value>()) {
        hidden.insert(frame.text());
    }
    Clip& clip = sheet.clips[0];
    std::erase_if(clip.frames, [&](int frame) { return hidden.contains(std::to_string(frame)); });
    clip.durations = {each};
    return sheet;
}

} // namespace flipbook::detail
