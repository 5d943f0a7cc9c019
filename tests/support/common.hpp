#pragma once

#include "support/samples.hpp"

#include <gmock/gmock.h>

#include <fstream>
#include <random>

namespace flipbook {
inline void PrintTo(Color c, std::ostream* out) {
    *out << '(' << +c.r << ',' << +c.g << ',' << +c.b << ',' << +c.a << ')';
}
inline void PrintTo(Vec2 v, std::ostream* out) {
    *out << '(' << v.x << ',' << v.y << ')';
}
inline void PrintTo(Rect r, std::ostream* out) {
    *out << r.width << 'x' << r.height << " at " << r.x << ',' << r.y;
}
inline void PrintTo(const Image& image, std::ostream* out) {
    *out << image.size.width << " wide: " << testing::PrintToString(image.pixels);
}
} // namespace flipbook

namespace flipbook::test {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// How often this thread has asked for memory.
long allocations();
/// Under a sanitizer that count takes in `malloc`, and so the driver's own requests.
bool counts_the_drivers_allocations();
/// What the process holds through `new`, which leaves out most of a driver's pools. Under a sanitizer, the whole heap.
std::size_t bytes_in_use();
/// Makes `new` throw for more. False under a sanitizer, which has its own `new`.
bool refuse_allocations_over(std::size_t bytes);

class Dice {
public:
    explicit Dice(unsigned seed) : engine_(seed) {}
    /// Both ends included.
    int whole(int low, int high) { return low + static_cast<int>(engine_() % static_cast<unsigned>(high - low + 1)); }
    float real(float low, float high) { return low + (high - low) * static_cast<float>(engine_() >> 8) / (1 << 24); }
    bool one_in(int count) { return whole(1, count) == 1; }
    std::uint8_t byte() { return static_cast<std::uint8_t>(whole(0, 255)); }

private:
    std::mt19937 engine_;
};

/// One clip of one-pixel frames.
inline Sheet strip_of(int frames, FrameTime each) {
    return Sheet::from_image(Image({frames, 1}, white), {.grid = {1, 1}, .frame_time = each});
}

template <class Action>
testing::AssertionResult refuses(ErrorCode code, std::initializer_list<std::string_view> words, Action action) {
    try {
        static_cast<void>(action());
    } catch (const Error& error) {
        const std::string_view text = error.what();
        const bool says_all = std::all_of(words.begin(), words.end(), [&](std::string_view word) {
            return text.find(word) != std::string_view::npos;
        });
        return testing::AssertionResult(says_all && error.code() == code)
               << "code " << static_cast<int>(error.code()) << ": " << text;
    }
    return testing::AssertionFailure() << "nothing was thrown";
}

/// A temporary folder.
class Folder {
public:
    Folder() { std::filesystem::create_directories(path); }
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder() {
        std::error_code ignored;
        std::filesystem::remove_all(path, ignored);
    }
    std::filesystem::path write(const std::string& name,
                                const std::string& bytes) const { // NOLINT(modernize-use-nodiscard)
        std::filesystem::path file = path / std::u8string(name.begin(), name.end());
        std::filesystem::create_directories(file.parent_path());
        std::ofstream(file, std::ios::binary) << bytes;
        return file;
    }

    const std::filesystem::path path =
        std::filesystem::temp_directory_path() / ("flipbook-test-" + std::to_string(std::random_device()()));
};

/// The library's own. The first call silences it.
inline LogCallback first_log_callback() {
    static const LogCallback first = set_log_callback({});
    return first;
}

/// Gathers the warnings of the process while it lives.
class WarningLog {
public:
    WarningLog() : before_(set_log_callback([this](std::string_view warning) { lines.emplace_back(warning); })) {}
    WarningLog(const WarningLog&) = delete;
    WarningLog& operator=(const WarningLog&) = delete;
    ~WarningLog() { set_log_callback(before_); }

    std::vector<std::string> lines;

private:
    LogCallback before_;
};

inline std::vector<std::string> clip_names(const Sheet& sheet) {
    std::vector<std::string> names;
    for (const Clip& clip : sheet.clips()) {
        names.push_back(clip.name);
    }
    return names;
}

/// Each clip as "name: 0 1 2".
inline std::vector<std::string> clip_lists(const Sheet& sheet) {
    std::vector<std::string> lists;
    for (const Clip& clip : sheet.clips()) {
        std::string& list = lists.emplace_back(clip.name + ":");
        for (const int frame : clip.frames) {
            list.append(" ").append(std::to_string(frame));
        }
    }
    return lists;
}

inline std::vector<Image> all_images(const Sheet& sheet) {
    std::vector<Image> images(sheet.frames().size());
    for (std::size_t frame = 0; frame < images.size(); ++frame) {
        images[frame] = sheet.image(static_cast<int>(frame));
    }
    return images;
}

} // namespace flipbook::test
