#include "scenes.hpp"

#include <random>

namespace flipbook::bench {
namespace {

/// The part of `image` that is `window` times its size and centred on `middle`, averaged down to `size`.
Image shrunk(const Image& image, Vec2 middle, float window, Size size) {
    Image small(size);
    const auto edge = [&](int step, int steps, float centre, int length) {
        const float offset =
            (static_cast<float>(step) / static_cast<float>(steps) - 0.5F) * window * static_cast<float>(length);
        return std::clamp(static_cast<int>(centre + offset), 0, length);
    };
    for (int i = 0; i < size.width * size.height; ++i) {
        const int column = i % size.width;
        const int row = i / size.width;
        std::array<double, 4> sum{};
        double count = 0;
        for (int y = edge(row, size.height, middle.y, image.size.height);
             y < edge(row + 1, size.height, middle.y, image.size.height); ++y) {
            for (int x = edge(column, size.width, middle.x, image.size.width);
                 x < edge(column + 1, size.width, middle.x, image.size.width); ++x, ++count) {
                const Color c = image.at(x, y);
                sum = {sum[0] + c.r * c.a, sum[1] + c.g * c.a, sum[2] + c.b * c.a, sum[3] + c.a};
            }
        }
        const auto byte = [](double value) { return static_cast<std::uint8_t>(std::lround(value)); };
        if (sum[3] > 0) {
            small.pixels[i] = {byte(sum[0] / sum[3]), byte(sum[1] / sum[3]), byte(sum[2] / sum[3]),
                               byte(sum[3] / count)};
        }
    }
    return small;
}

double opaque_pixels(const Image& image) {
    return static_cast<double>(
        std::count_if(image.pixels.begin(), image.pixels.end(), [](Color pixel) { return pixel.a == 255; }));
}

/// The frames of all clips in turn. The small arts are the sheet shrunk, framed so as to be 28% and 9% opaque.
std::vector<Image> frames_of(const Sheet& sheet, Scene::Art art) {
    std::vector<Image> frames;
    for (const Clip& clip : sheet.clips()) {
        std::transform(clip.frames.begin(), clip.frames.end(), std::back_inserter(frames),
                       [&](int index) { return sheet.image(index); });
    }
    if (art == Scene::dog) {
        return frames;
    }
    const Size size = art == Scene::bunny ? Size{32, 29} : Size{8, 7};
    const double wanted =
        (art == Scene::bunny ? 0.28 : 0.09) * size.width * size.height * static_cast<double>(frames.size());
    const Rect ink = sheet.frames()[sheet.clips()[0].frames[0]].trim;
    std::vector<Image> best;
    double best_miss = HUGE_VAL;
    for (int percent = 100; percent >= 50; --percent) {
        std::vector<Image> small;
        double opaque = 0;
        for (const Image& frame : frames) {
            opaque += opaque_pixels(small.emplace_back(shrunk(frame, {ink.x + ink.width / 2, ink.y + ink.height / 2},
                                                              static_cast<float>(percent) / 100, size)));
        }
        if (std::abs(opaque - wanted) < best_miss) {
            best_miss = std::abs(opaque - wanted);
            best = std::move(small);
        }
    }
    return best;
}

void lay_out(const std::vector<Image>& frames, bool trimmed, Workload& workload) {
    constexpr int widest = 8192;
    std::vector<Rect> parts;
    Rect shelf{1, 1, 0, 0};
    for (std::size_t i = 0; i < frames.size(); ++i) {
        const Size size = frames[i].size;
        const Rect part = parts.emplace_back(trimmed ? Sheet::from_image(frames[i]).frames()[0].trim
                                                     : Rect{0, 0, size.width, size.height});
        if (const auto twin = std::find(frames.begin(), frames.end(), frames[i]); trimmed && &*twin != &frames[i]) {
            workload.cells.push_back(workload.cells[twin - frames.begin()]);
            continue;
        }
        if (shelf.x + part.width >= widest) {
            shelf = {1, shelf.y + shelf.height + 1, shelf.width, 0};
        }
        const Vec2 place{shelf.x, shelf.y};
        const Vec2 extent{part.width, part.height};
        const Vec2 corner = Vec2{part.x, part.y} - Vec2{size.width, size.height} * 0.5F;
        workload.cells.push_back({place.x, place.y, extent.x, extent.y, corner.x, corner.y});
        workload.header.reach =
            std::max(workload.header.reach, static_cast<float>(std::max(size.width, size.height)) / 2);
        shelf.x += part.width + 1;
        shelf.width = std::max(shelf.width, shelf.x);
        shelf.height = std::max(shelf.height, part.height);
    }
    workload.atlas = Image({shelf.width, shelf.y + shelf.height + 1});
    for (std::size_t i = 0; i < frames.size(); ++i) {
        const Cell& cell = workload.cells[i];
        for (int y = 0; y < parts[i].height; ++y) {
            std::copy_n(&frames[i].at(parts[i].x, parts[i].y + y), parts[i].width,
                        &workload.atlas.at(static_cast<int>(cell.u), static_cast<int>(cell.v) + y));
        }
    }
}

} // namespace

Workload workload_of(const Scene& scene, const Sheet& sheet, bool trimmed) {
    Workload workload;
    workload.header.span = scene.trait == Scene::wide ? 10 : 1;
    workload.header.sorted = scene.trait == Scene::sorted ? 1 : 0;
    lay_out(frames_of(sheet, scene.art), trimmed, workload);
    std::uint32_t first = 0;
    for (const Clip& clip : sheet.clips()) {
        first += workload.rows.emplace_back(Row{first, static_cast<std::uint32_t>(clip.frames.size())}).count;
    }
    std::mt19937 random(1);
    const auto below = [&](std::size_t limit) { return static_cast<int>(random() % limit); };
    const auto pace = [&] { return (1 + below(16)) * (below(2) * 2 - 1); };
    const auto channel = [&](int least, int range) { return static_cast<std::uint8_t>(least + below(range)); };
    for (int i = 0; i < scene.count; ++i) {
        Actor actor{0, 0, 1, 1, 0, {255, 255, 255, 255}, static_cast<std::uint32_t>(below(workload.rows.size())), 0};
        actor.phase = below(std::size_t{workload.rows[actor.row].count} * ticks_a_frame);
        const std::size_t eighths = std::size_t{8} * workload.header.span;
        Pace motion{below(screen.width * eighths), below(screen.height * eighths), pace(), pace(), 0};
        if (scene.trait == Scene::scaled) {
            actor.scale_y = 0.5F + static_cast<float>(below(1'000'001)) * 1.5e-6F;
            actor.scale_x = i % 2 == 0 ? actor.scale_y : -actor.scale_y;
        } else if (scene.trait == Scene::ghostly) {
            actor.tint = {channel(128, 128), channel(128, 128), channel(128, 128), channel(96, 96)};
        } else if (scene.trait == Scene::spinning) {
            motion.turn = static_cast<float>(pace()) * 0.0071F;
        }
        workload.actors.push_back(actor);
        workload.motions.push_back(motion);
    }
    return workload;
}

double opaque_share(const Workload& workload) {
    double pixels = 0;
    for (const Cell& cell : workload.cells) {
        pixels += cell.width * cell.height;
    }
    return opaque_pixels(workload.atlas) / pixels;
}

} // namespace flipbook::bench
