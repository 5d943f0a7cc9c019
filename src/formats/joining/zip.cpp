#include "formats/io/bytes.hpp"
#include "formats/io/folder_listing.hpp"
#include "formats/io/linked_file.hpp"
#include "formats/io/text.hpp"
#include "formats/native/description.hpp"
#include "formats/readers.hpp"

#include <unzip.h>

#include <map>

namespace flipbook::detail {
namespace {

/// Shows minizip bytes in memory as its file.
struct MemoryStream {
    std::string_view bytes;
    std::size_t at = 0;

    static MemoryStream& of(void* stream) { return *static_cast<MemoryStream*>(stream); }

    zlib_filefunc64_def functions() {
        zlib_filefunc64_def calls{};
        calls.opaque = this;
        calls.zopen64_file = [](void* self, const void* /*name*/, int /*mode*/) { return self; };
        calls.zread_file = [](void* /*self*/, void* stream, void* out, unsigned long wanted) {
            const std::size_t count = of(stream).bytes.copy(static_cast<char*>(out), wanted, of(stream).at);
            of(stream).at += count;
            return static_cast<unsigned long>(count);
        };
        calls.ztell64_file = [](void* /*self*/, void* stream) -> ZPOS64_T { return of(stream).at; };
        calls.zseek64_file = [](void* /*self*/, void* stream, ZPOS64_T offset, int origin) -> long {
            const std::size_t size = of(stream).bytes.size();
            const ZPOS64_T target = offset + (origin == ZLIB_FILEFUNC_SEEK_CUR   ? of(stream).at
                                              : origin == ZLIB_FILEFUNC_SEEK_END ? size
                                                                                 : 0);
            of(stream).at = static_cast<std::size_t>(std::min<ZPOS64_T>(target, size));
            return target <= size ? 0 : -1;
        };
        calls.zclose_file = [](void* /*self*/, void* /*stream*/) { return 0; };
        calls.zerror_file = calls.zclose_file;
        return calls;
    }
};

/// minizip-ng opens what is left of an archive that was cut short, and does not say so. The end record has the count.
bool ends_after(std::string_view bytes, std::uint64_t entries) {
    constexpr std::size_t record_size = 22;
    const std::size_t at = bytes.rfind("PK\5\6");
    if (at == std::string_view::npos || bytes.size() - at < record_size) {
        return false;
    }
    const std::uint32_t count = little_endian_at(bytes, at + 10, 2);
    return count == 0xFFFF || count == (entries & 0xFFFF); // 0xFFFF leaves it to ZIP64's record.
}

class Zip {
public:
    Zip(Load& load, const File& file) : path_(file.path), stream_{file.chars()} {
        zlib_filefunc64_def calls = stream_.functions();
        zip_.reset(unzOpen2_64("", &calls));
        unz_global_info64 whole{};
        if (!zip_ || unzGetGlobalInfo64(zip_.get(), &whole) != UNZ_OK ||
            !ends_after(file.chars(), whole.number_entry)) {
            broken(path_, "the ZIP is damaged, cut short, or one part of several");
        }
        // An archive made on a Mac has a hidden entry for each file.
        const auto most = 2 * static_cast<std::uint64_t>(std::max(load.limits().frames, Limits{}.frames));
        if (whole.number_entry > most) {
            fail(ErrorCode::over_limit, path_, ": ", whole.number_entry, " entries, and the limit (2 x frames) is ",
                 most);
        }
        Load counter = load.fresh();
        for (std::uint64_t i = 0; i < whole.number_entry; ++i) {
            check(i == 0 ? unzGoToFirstFile(zip_.get()) : unzGoToNextFile(zip_.get()), path_);
            list_entry(counter);
        }
    }
    Zip(const Zip&) = delete;
    Zip& operator=(const Zip&) = delete;
    ~Zip() = default;

    /// The paths of the files that have a role, from the top of the archive.
    [[nodiscard]] const std::vector<Path>& art_files() const { return art_files_; }

    /// `path` goes through the archive as if that were a folder. Letter case counts only where it has to.
    std::optional<File> read(Load& load, const Path& path) {
        const Path inner = path.lexically_normal().lexically_relative(path_.lexically_normal());
        auto found = entries_.find(inner);
        if (const auto alike = spellings_.find(fold_case(inner));
            found == entries_.end() && alike != spellings_.end()) {
            found = entries_.find(alike->second);
        }
        if (found == entries_.end()) {
            return std::nullopt;
        }
        File file{found->first == inner ? path : path_ / found->first, {}};
        unpack(load, found->second, file);
        return file;
    }

private:
    struct Entry {
        unz64_file_pos place{};
        std::int64_t size = 0;
        bool is_encrypted = false;
        bool is_deflated_or_stored = true;
    };

    void list_entry(Load& counter) {
        std::array<char, 1025> spelled{};
        unz_file_info64 info{};
        Entry entry;
        check(unzGetCurrentFileInfo64(zip_.get(), &info, spelled.data(), spelled.size() - 1, nullptr, 0, nullptr, 0),
              path_);
        check(unzGetFilePos64(zip_.get(), &entry.place), path_);
        entry.size = static_cast<std::int64_t>(std::min<std::uint64_t>(info.uncompressed_size, INT64_MAX));
        entry.is_encrypted = (info.flag & 1) != 0;
        entry.is_deflated_or_stored = info.compression_method == 0 || info.compression_method == Z_DEFLATED;
        std::string name = spelled.data();
        // The flag for UTF-8 adds nothing to this test: macOS leaves it out, and no other code page is read.
        if (!is_utf8(name)) {
            if (role_of(name.substr(name.find_last_of("/\\") + 1)) != FileRole::none) {
                not_utf8(path_, "the name of a file in it");
            }
            return;
        }
        std::replace(name.begin(), name.end(), '\\', '/');
        const Path inner = path_from(name).relative_path().lexically_normal();
        if (inner == "mergedimage.png" || inner == "mimetype") {
            fail(ErrorCode::unsupported, path_,
                 ": flipbook does not read a document of Krita, OpenRaster or the like; export it as PNG");
        }
        counter.check_nesting(path_, std::distance(inner.begin(), inner.end()) - 1);
        // ".." counts as hidden too, so no entry lies outside the archive.
        if (!inner.has_filename() ||
            std::any_of(inner.begin(), inner.end(), [](const Path& part) { return is_hidden(utf8(part)); }) ||
            !entries_.emplace(inner, entry).second) {
            return;
        }
        spellings_.emplace(fold_case(inner), inner);
        if (const FileRole role = role_of(utf8(inner.filename())); role != FileRole::none) {
            counter.count_frames(path_, role == FileRole::image ? 1 : 0, {1, 1});
            counter.count_file(path_, role == FileRole::image ? entry.size : 0);
            art_files_.push_back(inner);
        }
    }

    void unpack(Load& load, const Entry& entry, File& file) {
        if (entry.is_encrypted || !entry.is_deflated_or_stored) {
            fail(ErrorCode::unsupported, file.path,
                 entry.is_encrypted ? ": it is encrypted" : ": it is not packed with Deflate",
                 "; unpack the archive first");
        }
        load.count_file(file.path, entry.size);
        file.bytes.resize(static_cast<std::size_t>(entry.size));
        check(unzGoToFilePos64(zip_.get(), &entry.place), file.path);
        check(unzOpenCurrentFile(zip_.get()), file.path);
        std::span<std::byte> rest = file.bytes;
        for (int count = 1; count > 0 && !rest.empty();
             rest = rest.subspan(static_cast<std::size_t>(std::max(count, 0)))) {
            count = unzReadCurrentFile(zip_.get(), rest.data(),
                                       static_cast<unsigned>(std::min<std::size_t>(rest.size(), 1 << 20)));
        }
        // This compares the checksum.
        const int status = unzCloseCurrentFile(zip_.get());
        check(rest.empty() ? status : UNZ_BADZIPFILE, file.path);
    }

    static void check(int status, const Path& blamed) {
        if (status != UNZ_OK) {
            broken(blamed, "the ZIP is damaged or cut short");
        }
    }

    struct Close {
        void operator()(void* zip) const { unzClose(zip); }
    };

    Path path_;
    MemoryStream stream_;
    std::unique_ptr<void, Close> zip_;
    std::map<Path, Entry> entries_;
    std::map<std::string, Path> spellings_;
    std::vector<Path> art_files_;
};

/// The folder that holds all the files: most archives have one.
Path common_folder(const std::vector<Path>& files) {
    Path common = files.empty() ? Path() : files[0].parent_path();
    for (const Path& file : files) {
        while (std::mismatch(common.begin(), common.end(), file.begin(), file.end()).first != common.end()) {
            common = common.parent_path();
        }
    }
    return common;
}

} // namespace

SheetData read_zip(Load& load, const File& file) {
    if (load.is_in_an_archive()) {
        fail(ErrorCode::unsupported, file.path, ": this is a ZIP inside a ZIP; unpack the outer one first");
    }
    Zip zip(load, file);
    std::vector<Path> files = zip.art_files();
    const Path folder = common_folder(files);
    for (Path& inner : files) {
        inner = folder.empty() ? inner : inner.lexically_relative(folder);
    }
    SheetData sheet;
    load.within(
        [&](Load& reading, const Path& path) { return zip.read(reading, path); },
        [&] { sheet = read_folder_as_described(load, folder.empty() ? file.path : file.path / folder, files); });
    return sheet;
}

} // namespace flipbook::detail
