// Text and tiles beside SFML, in one window and taking turns. It prints a table's title and its rows.
//   peer_screens cpu      the time to build the frame and hand it to the driver
//   peer_screens frames   the time until the pixels are there

#include "../timing.hpp"
#include "contest.hpp"

#include <GL/gl.h>
#include <fmt/format.h>

#include <cmath>
#include <numeric>

namespace flipbook::bench {
namespace {

void begin_turn(sf::RenderWindow& window, const Way& way) {
    if (!way.is_ours) {
        window.resetGLStates();
    }
}

double ink_in(const Image& image) {
    return std::accumulate(image.pixels.begin(), image.pixels.end(), 0.0,
                           [](double sum, Color pixel) { return sum + pixel.g; });
}

void check_pictures(sf::RenderWindow& window, Renderer& renderer, const Contest& contest) {
    constexpr int tick = 29;
    std::optional<Image> first;
    for (const Way& way : contest.ways) {
        begin_turn(window, way);
        glClear(GL_COLOR_BUFFER_BIT);
        way.draw(tick);
        const Image image = renderer.read();
        first = first.value_or(image);
        // The two libraries hint their glyphs differently.
        const bool is_right =
            contest.has_exact_pixels ? image == *first : std::abs(ink_in(image) / ink_in(*first) - 1) < 0.15;
        if (!is_right || ink_in(image) == 0) {
            throw std::runtime_error(fmt::format("{} drew another picture of {}", way.name, contest.name));
        }
    }
}

/// The mean, so that the frames which build a chunk count.
double time_turn(sf::RenderWindow& window, const Way& way, int first_tick, int ticks, bool whole_frames) {
    begin_turn(window, way);
    way.draw(first_tick);
    double sum = 0;
    for (int tick = first_tick + 1; tick <= first_tick + ticks; ++tick) {
        glFinish();
        sum += time_of([&] {
            if (whole_frames) {
                glClear(GL_COLOR_BUFFER_BIT);
            }
            way.draw(tick);
            if (whole_frames) {
                glFinish();
            }
        });
    }
    return sum / ticks;
}

void run_contest(sf::RenderWindow& window, const Contest& contest, bool whole_frames) {
    std::vector<std::vector<double>> times(contest.ways.size());
    for (int turn = 0; turn < turns; ++turn) {
        for (std::size_t i = 0; i < times.size(); ++i) {
            times[i].push_back(
                time_turn(window, contest.ways[i], turn * contest.ticks_a_turn, contest.ticks_a_turn, whole_frames));
        }
    }
    double our_best = HUGE_VAL;
    for (std::size_t i = 0; i < times.size(); ++i) {
        our_best = contest.ways[i].is_ours ? std::min(our_best, median_of(times[i])) : our_best;
    }
    for (std::size_t i = 0; i < times.size(); ++i) {
        fmt::print("{}\t{}\t{:.3g}\t{:.2f}x\n", contest.name, contest.ways[i].name, median_of(times[i]),
                   median_of(times[i]) / our_best);
    }
}

void run(bool whole_frames) {
    sf::RenderWindow window(sf::VideoMode(screen_size.width, screen_size.height), "screens", sf::Style::None);
    window.clear();
    Renderer renderer(sf::Context::getFunction, {.path = whole_frames ? RenderPath::automatic : RenderPath::gpu});
    fmt::print("Text and tiles beside SFML: {} ({})\nScene\tWay\tms\tOver flipbook's best\n",
               whole_frames ? "whole frames" : "the CPU's share",
               reinterpret_cast<const char*>(glGetString(GL_RENDERER)));
    for (const Contest& contest :
         {glyph_contest(window, renderer), built_in_glyph_contest(renderer), shaping_contest(renderer),
          new_glyph_contest(window, renderer), tile_contest(window, renderer)}) {
        if (whole_frames) {
            check_pictures(window, renderer, contest);
        }
        run_contest(window, contest, whole_frames);
    }
    fmt::print("\n");
}

} // namespace
} // namespace flipbook::bench

int main(int count, char** words) {
    try {
        flipbook::bench::run(count > 1 && std::string_view(words[1]) == "frames");
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "peer_screens: %s\n", error.what());
        return 1;
    }
}
