#include "support/containers.hpp"

#include <zlib.h>

namespace flipbook::test {
namespace {

std::string low_first(std::uint64_t value, int count) {
    std::string bytes;
    for (int i = 0; i < count; ++i) {
        bytes += static_cast<char>(value >> 8 * i);
    }
    return bytes;
}

std::string high_first(std::uint64_t value, int count = 4) {
    const std::string bytes = low_first(value, count);
    return {bytes.rbegin(), bytes.rend()};
}

std::uint64_t checksum_of(const std::string& bytes) {
    return crc32(0, reinterpret_cast<const Bytef*>(bytes.data()), static_cast<uInt>(bytes.size()));
}

std::string zlib_stream(const std::string& bytes) {
    uLongf size = compressBound(static_cast<uLong>(bytes.size()));
    std::string stream(size, '\0');
    compress(reinterpret_cast<Bytef*>(stream.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()),
             static_cast<uLong>(bytes.size()));
    return stream.substr(0, size);
}

std::string png_chunk(const std::string& type, const std::string& data) {
    return high_first(data.size()) + type + data + high_first(checksum_of(type + data));
}

std::string png_rows(const Image& image) {
    std::string rows;
    for (int y = 0; y < image.size.height; ++y) {
        rows += '\0';
        rows.append(reinterpret_cast<const char*>(&image.at(0, y)), sizeof(Color) * image.size.width);
    }
    return zlib_stream(rows);
}

std::string sides_of(const Image& image) {
    return high_first(image.size.width) + high_first(image.size.height);
}

} // namespace

std::string animated_png(const std::vector<PngFrame>& frames, int passes, bool poster) {
    std::string file = "\x89PNG\r\n\x1A\n";
    file += png_chunk("IHDR", sides_of(frames[0].image) + from_hex("0806000000"));
    file += png_chunk("acTL", high_first(frames.size() - (poster ? 1 : 0)) + high_first(passes));
    int sequence = 0;
    for (const PngFrame& frame : frames) {
        const bool is_first = &frame == frames.data();
        if (!is_first || !poster) {
            file += png_chunk("fcTL", high_first(sequence++) + sides_of(frame.image) + high_first(frame.x) +
                                          high_first(frame.y) + high_first(frame.ticks, 2) +
                                          high_first(frame.ticks_per_second, 2) + high_first(frame.disposal, 1) +
                                          high_first(frame.blends ? 1 : 0, 1));
        }
        // A frame's data may be parted anywhere.
        const std::string rows = png_rows(frame.image);
        for (const std::string& part : {rows.substr(0, 3), rows.substr(3)}) {
            file += is_first ? png_chunk("IDAT", part) : png_chunk("fdAT", high_first(sequence++) + part);
        }
    }
    return file + png_chunk("IEND", "");
}

std::string qoi_image(const Image& image) {
    std::string file = "qoif";
    file += sides_of(image) + from_hex("0400");
    for (const Color& pixel : image.pixels) {
        file += '\xFF';
        file.append(reinterpret_cast<const char*>(&pixel), sizeof pixel);
    }
    return file + high_first(1, 8);
}

std::string run_length_bmp(Size size, int depth, std::initializer_list<int> runs) {
    constexpr int start = 14 + 40 + 16;
    std::string file = "BM";
    file += low_first(start + runs.size(), 8) + low_first(start, 4) + low_first(40, 4) + low_first(size.width, 4) +
            low_first(size.height, 4) + low_first(1, 2) + low_first(depth, 2) + low_first(depth == 8 ? 1 : 2, 4) +
            low_first(runs.size(), 4) + low_first(0, 8) + low_first(4, 8) +
            from_hex("000000000000ff0000ff0000ff000000");
    return file.append(runs.begin(), runs.end());
}

std::string zip_of(const Files& files, bool deflated) {
    std::string entries;
    std::string directory;
    for (const auto& [name, bytes] : files) {
        const std::string stream = zlib_stream(bytes);
        const std::string data = deflated ? stream.substr(2, stream.size() - 6) : bytes;
        const std::string fields = low_first(20, 4) + low_first(deflated ? 8 : 0, 2) + low_first(0x210000, 4) +
                                   low_first(checksum_of(bytes), 4) + low_first(data.size(), 4) +
                                   low_first(bytes.size(), 4) + low_first(name.size(), 4);
        directory.append("PK\1\2")
            .append(low_first(20, 2))
            .append(fields)
            .append(10, '\0')
            .append(low_first(entries.size(), 4))
            .append(name);
        entries.append("PK\3\4").append(fields).append(name).append(data);
    }
    return entries + directory + "PK\5\6" + low_first(0, 4) + low_first(files.size(), 2) + low_first(files.size(), 2) +
           low_first(directory.size(), 4) + low_first(entries.size(), 6);
}

std::string data_uri(const std::string& bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string uri = "data:image/png;base64,";
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        const std::string group = bytes.substr(at, 3);
        unsigned bits = 0;
        for (std::size_t i = 0; i < 3; ++i) {
            bits = bits << 8 | (i < group.size() ? static_cast<unsigned char>(group[i]) : 0U);
        }
        for (std::size_t i = 0; i < 4; ++i) {
            uri += i <= group.size() ? digits[bits >> (18 - 6 * i) & 63] : '=';
        }
    }
    return uri;
}

std::string from_hex(std::string_view digits) {
    std::string bytes;
    for (std::size_t at = 0; at < digits.size(); at += 2) {
        bytes += static_cast<char>(std::stoi(std::string(digits.substr(at, 2)), nullptr, 16));
    }
    return bytes;
}

} // namespace flipbook::test
