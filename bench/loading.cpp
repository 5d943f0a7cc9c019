#include "loading.hpp"

#include "embedded_dog.hpp"
#include "gl/device.hpp"
#include "timing.hpp"

#include <flipbook/window.hpp>

#include <fmt/format.h>

#ifndef __clang_analyzer__
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#endif
#define STBI_ONLY_PNG
#include <stb_image.h>

#include <algorithm>

namespace flipbook::bench {
namespace {

std::span<const std::byte> dog_bytes() {
    return std::as_bytes(std::span(embedded_dog("dog.png")));
}

/// A TexturePacker atlas of 32×32 parts of the dog's sheet, less the time that a one-frame atlas takes.
double time_atlas(int frames) {
    const auto time = [](int count) {
        std::string text = R"({"meta": {"image": "dog.png"}, "frames": [)";
        for (int i = 0; i < count; ++i) {
            text += fmt::format(R"({}{{"filename": "clip{}_{}", "frame": {{"x": {}, "y": {}, "w": 32, "h": 32}}}})",
                                i > 0 ? "," : "", i / 10, i % 10, i * 37 % 7600, i * 13 % 400);
        }
        text += "]}";
        const auto read = [](const std::filesystem::path& /*path*/) {
            return std::vector(dog_bytes().begin(), dog_bytes().end());
        };
        return time_of([&] { Sheet::from_memory(std::as_bytes(std::span(text)), {.read_file = read}); });
    };
    return time(frames) - time(1);
}

} // namespace

Sheet embedded_sheet() {
    return Sheet::from_memory(dog_bytes(), {.grid = {160, 144}});
}

Loading measure_loading() {
    const Headless target;
    const detail::Device gl(target.loader());
    std::array<std::array<double, 21>, 5> times{};
    for (std::size_t round = 0; round < times[0].size(); ++round) {
        times[0][round] = time_of([] {
            Size size;
            stbi_image_free(stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(dog_bytes().data()),
                                                  static_cast<int>(dog_bytes().size()), &size.width, &size.height,
                                                  nullptr, 4));
        });
        std::vector<Sheet> loaded;
        times[1][round] = time_of([&] { loaded.push_back(embedded_sheet()); });
        Renderer renderer(target.loader());
        times[2][round] = time_of([&] {
            static_cast<void>(renderer.upload(loaded[0]));
            gl.Finish();
        });
        times[3][round] = time_atlas(1'000);
        times[4][round] = time_atlas(10'000);
    }
    const auto median = [&](std::size_t row) {
        std::sort(times[row].begin(), times[row].end());
        return times[row][times[row].size() / 2];
    };
    return {median(0), median(1), median(2), median(3), median(4)};
}

} // namespace flipbook::bench
