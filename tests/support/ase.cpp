#include "support/samples.hpp"

#include <zlib.h>

namespace flipbook::test {
namespace {

/// Little-endian numbers of one width.
template <class... Numbers> std::string fields(int width, Numbers... numbers) {
    std::string bytes;
    for (const std::int64_t number : {static_cast<std::int64_t>(numbers)...}) {
        for (int i = 0; i < width; ++i) {
            bytes += static_cast<char>(number >> (8 * i));
        }
    }
    return bytes;
}

std::string zeros(std::size_t count) {
    std::string bytes(count, '\0');
    return bytes;
}

std::string counted(const std::string& text) {
    return fields(2, text.size()) + text;
}

std::string deflated(const std::string& bytes) {
    uLongf size = compressBound(bytes.size());
    std::string out = zeros(size);
    compress(reinterpret_cast<Bytef*>(out.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
    return out.substr(0, size);
}

std::string bytes_of(const Image& image) {
    return {reinterpret_cast<const char*>(image.pixels.data()), image.pixels.size() * 4};
}

std::string cel_head(int layer, int type, const Ase::Cel& cel) {
    return fields(2, layer, cel.x, cel.y) + fields(1, cel.opacity) + fields(2, type, cel.z) + zeros(5);
}

} // namespace

Ase& Ase::chunk(int type, const std::string& body) {
    ++frames_.back().count;
    frames_.back().bytes += fields(4, body.size() + 6) + fields(2, type) + body;
    return *this;
}

Ase& Ase::frame(int milliseconds) {
    frames_.push_back({milliseconds});
    return *this;
}

Ase& Ase::layer(const std::string& name, Layer layer) {
    return chunk(0x2004, fields(2, layer.flags, layer.type, layer.depth, 0, 0, layer.blend) +
                             fields(1, layer.opacity, 0, 0, 0) + counted(name) + zeros(layer.type == 2 ? 4 : 0));
}

Ase& Ase::cel(int layer, Size size, const std::string& pixels, Cel cel) {
    return chunk(0x2005, cel_head(layer, cel.raw ? 0 : 2, cel) + fields(2, size.width, size.height) +
                             (cel.raw ? pixels : deflated(pixels)));
}

Ase& Ase::cel(int layer, const Image& image, Cel cel) {
    return this->cel(layer, image.size, bytes_of(image), cel);
}

Ase& Ase::link(int layer, int frame) {
    return chunk(0x2005, cel_head(layer, 1, {}) + fields(2, frame));
}

Ase& Ase::tileset(Size tile, const Image& tiles) {
    const std::string data = deflated(bytes_of(tiles));
    return chunk(0x2023, fields(4, 0, 6, tiles.size.height / tile.height) + fields(2, tile.width, tile.height, 1) +
                             zeros(14) + counted("") + fields(4, data.size()) + data);
}

Ase& Ase::tiles(int layer, Size size, const std::vector<std::uint32_t>& entries) {
    std::string map;
    for (const std::uint32_t entry : entries) {
        map += fields(4, entry);
    }
    return chunk(0x2005, cel_head(layer, 3, {}) + fields(2, size.width, size.height, 32) +
                             fields(4, 0x1FFFFFFF, 0x80000000, 0x40000000, 0x20000000) + zeros(10) + deflated(map));
}

Ase& Ase::palette(const std::vector<Color>& colors, bool old) {
    std::string body =
        old ? fields(2, 1) + fields(1, 0, colors.size()) : fields(4, colors.size(), 0, colors.size() - 1, 0, 0);
    for (const Color color : colors) {
        body += old ? fields(1, color.r, color.g, color.b) : fields(1, 0, 0, color.r, color.g, color.b, color.a);
    }
    return chunk(old ? 0x0004 : 0x2019, body);
}

Ase& Ase::tag(const std::string& name, int from, int to, int direction, int repeat) {
    return chunk(0x2018, fields(2, 1) + zeros(8) + fields(2, from, to) + fields(1, direction) + fields(2, repeat) +
                             zeros(10) + counted(name));
}

Ase& Ase::slice(const std::string& name, int frame, Rect bounds, int pivot_x, int pivot_y) {
    return chunk(0x2022, fields(4, 1, 2, 0) + counted(name) +
                             fields(4, frame, bounds.x, bounds.y, bounds.width, bounds.height, pivot_x, pivot_y));
}

Ase& Ase::nine_slice(const std::string& name, Rect bounds, Rect middle) {
    return chunk(0x2022, fields(4, 1, 3, 0) + counted(name) +
                             fields(4, 0, bounds.x, bounds.y, bounds.width, bounds.height) +
                             fields(4, middle.x, middle.y, middle.width, middle.height, 1, 1));
}

std::string Ase::bytes() const {
    std::string body;
    for (const Chunks& frame : frames_) {
        body += fields(4, frame.bytes.size() + 16) + fields(2, 0xF1FA, frame.count, frame.milliseconds, 0) +
                fields(4, frame.count) + frame.bytes;
    }
    std::string header = fields(4, body.size() + 128) +
                         fields(2, 0xA5E0, frames_.size(), size_.width, size_.height, depth_) + fields(4, flags_) +
                         fields(2, 100) + zeros(8) + fields(1, clear_index_);
    header.resize(128);
    return header + body;
}

} // namespace flipbook::test
