#include "level/tiled/cell_data.hpp"

#include "formats/io/base64.hpp"
#include "formats/io/bytes.hpp"

#ifdef FLIPBOOK_READ_ZLIB
#include <zlib.h>
#endif
#ifdef FLIPBOOK_READ_ZSTD
#include <zstd.h>
#include <zstd_errors.h>
#endif

#include <bit>
#include <charconv>

namespace flipbook::detail {
namespace {

/// Each decoder fills its room, and returns how many bytes the data holds, or this if they do not fit.
constexpr std::size_t too_many = SIZE_MAX;

#ifdef FLIPBOOK_READ_ZLIB
std::size_t inflated(const Path& file, std::span<std::byte> packed, std::span<std::byte> room) {
    constexpr int zlib_or_gzip = MAX_WBITS + 32;
    z_stream stream{};
    if (std::max(packed.size(), room.size()) > UINT32_MAX || inflateInit2(&stream, zlib_or_gzip) != Z_OK) {
        throw std::bad_alloc();
    }
    stream.next_in = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    stream.next_out = reinterpret_cast<Bytef*>(room.data());
    stream.avail_out = static_cast<uInt>(room.size());
    const int status = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    if (status != Z_STREAM_END && stream.avail_out > 0) {
        broken(file, "the compressed cells are ", status == Z_BUF_ERROR ? "cut short" : "damaged");
    }
    return status == Z_STREAM_END ? room.size() - stream.avail_out : too_many;
}
#endif

#ifdef FLIPBOOK_READ_ZSTD
std::size_t from_zstd(const Path& file, std::span<const std::byte> packed, std::span<std::byte> room) {
    const std::size_t result = ZSTD_decompress(room.data(), room.size(), packed.data(), packed.size());
    const ZSTD_ErrorCode problem = ZSTD_getErrorCode(result);
    if (problem != ZSTD_error_no_error && problem != ZSTD_error_dstSize_tooSmall) {
        broken(file, "the compressed cells are ", problem == ZSTD_error_srcSize_wrong ? "cut short" : "damaged");
    }
    return problem == ZSTD_error_no_error ? result : too_many;
}
#endif

std::size_t decompressed(const Path& file, const std::string& method, [[maybe_unused]] std::span<std::byte> packed,
                         [[maybe_unused]] std::span<std::byte> room) {
    const bool is_zlib = method == "zlib" || method == "gzip";
#ifdef FLIPBOOK_READ_ZLIB
    if (is_zlib) {
        return inflated(file, packed, room);
    }
#endif
#ifdef FLIPBOOK_READ_ZSTD
    if (method == "zstd") {
        return from_zstd(file, packed, room);
    }
#endif
    fail(ErrorCode::unsupported, file, ": the cells are compressed with \"", method, "\", which ",
         is_zlib            ? "this build cannot read; configure with -DFLIPBOOK_READ_ZLIB=ON"
         : method == "zstd" ? "this build cannot read; configure with -DFLIPBOOK_READ_ZSTD=ON"
                            : "flipbook does not know");
}

std::vector<std::uint32_t> gids_in_base64(const Path& file, std::string_view text, const std::string& method,
                                          std::size_t count) {
    std::optional<std::vector<std::byte>> bytes = from_base64(text);
    if (!bytes) {
        broken(file, "the cells are not valid base64");
    }
    std::vector<std::uint32_t> gids;
    if (method.empty()) {
        gids = unpacked<std::uint32_t>({reinterpret_cast<const char*>(bytes->data()), bytes->size()});
    } else {
        // One more than are wanted, so that a bomb is told by filling the room, and goes no farther.
        gids.resize(count + 1);
        const std::size_t size = decompressed(file, method, *bytes, std::as_writable_bytes(std::span(gids)));
        gids.resize(std::min(size / sizeof gids[0], gids.size()));
    }
    if constexpr (std::endian::native != std::endian::little) {
        for (std::uint32_t& gid : gids) {
            gid = little_endian_at({reinterpret_cast<const char*>(&gid), sizeof gid}, 0);
        }
    }
    return gids;
}

std::vector<std::uint32_t> gids_in_csv(const Path& file, std::string_view text, std::size_t count) {
    std::vector<std::uint32_t> gids;
    gids.reserve(std::min(count + 1, text.size()));
    const char* const end = text.data() + text.size();
    for (const char* next = text.data(); next != end && gids.size() <= count;) {
        if (*next == ',' || *next == ' ' || *next == '\n' || *next == '\r' || *next == '\t') {
            ++next;
            continue;
        }
        const auto [after, problem] = std::from_chars(next, end, gids.emplace_back());
        if (problem != std::errc{}) {
            broken(file, "cell ", gids.size() - 1, " is not a tile's number");
        }
        next = after;
    }
    return gids;
}

} // namespace

std::vector<std::uint32_t> tiled_gids(const Path& file, const Value& layer, const Value& data, std::size_t count) {
    const std::string encoding = layer["encoding"].text();
    if (!encoding.empty() && encoding != "csv" && encoding != "base64") {
        fail(ErrorCode::unsupported, file, ": the cells' encoding is \"", encoding, "\", which flipbook does not know");
    }
    std::vector<std::uint32_t> gids = data.kind() == Json::Kind::array ? unpacked<std::uint32_t>(data.bytes())
                                      : encoding == "base64"
                                          ? gids_in_base64(file, data.bytes(), layer["compression"].text(), count)
                                          : gids_in_csv(file, data.bytes(), count);
    if (gids.size() < count) {
        broken(file, "the data is cut short: it has ", gids.size(), " of ", counted(count, "cell"));
    }
    if (gids.size() > count) {
        broken(file, "the data holds more than its ", counted(count, "cell"));
    }
    return gids;
}

} // namespace flipbook::detail
