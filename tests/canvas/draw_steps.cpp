// Draws the steps on standard input, one a line, into a PNG. test_canvas.py gives the same steps to Chromium's canvas.

#include <flipbook/compose.hpp>
#include <flipbook/flipbook.hpp>
#include <flipbook/window.hpp>

#include <iostream>
#include <sstream>

namespace {

using namespace flipbook;

class StepReader {
public:
    explicit StepReader(const std::string& line) : words_(line) { words_ >> name; }

    float number() {
        float value = 0;
        words_ >> value;
        return value;
    }
    Vec2 pair() { return Vec2{number(), number()}; }
    Color color() { return {byte(), byte(), byte(), byte()}; }
    Sprite like() { return {.position = pair(), .scale = pair(), .rotation = number(), .tint = color()}; }
    std::vector<Vec2> points() {
        std::vector<Vec2> all(static_cast<std::size_t>(number()));
        std::generate(all.begin(), all.end(), [&] { return pair(); });
        return all;
    }

    std::string name;

private:
    std::uint8_t byte() { return static_cast<std::uint8_t>(number()); }

    std::istringstream words_;
};

void add_shape(SpriteList& list, StepReader& step) {
    const Sprite like = step.like();
    const Vec2 size = step.pair();
    const Vec2 more = step.pair();
    if (step.name == "circle") {
        add_circle(list, like, size.x);
    } else if (step.name == "ring") {
        add_ring(list, like, size.x, size.y);
    } else if (step.name == "arc") {
        add_arc(list, like, size.x, size.y, more.x, more.y);
    } else if (step.name == "rounded") {
        add_rounded_rectangle(list, like, size, more.x);
    } else if (step.name == "outline") {
        add_rounded_outline(list, like, size, more.x, more.y);
    } else if (step.name == "polygon") {
        add_polygon(list, like, step.points());
    } else {
        add_polyline(list, like, step.points(), size.x);
    }
}

/// Up to the end of the open group.
void add_steps(SpriteList& list, const Art& art) {
    for (std::string line; std::getline(std::cin, line) && line != "end";) {
        if (StepReader step(line); step.name == "group") {
            Group group{.position = step.pair(),
                        .scale = step.pair(),
                        .rotation = step.number(),
                        .skew = step.pair(),
                        .opacity = step.number()};
            const FloatRect clip{step.pair(), step.pair()};
            group.clip = clip.width > 0 ? std::optional(clip) : std::nullopt;
            const GroupScope scope = list.group(group);
            add_steps(list, art);
        } else if (step.name == "image") {
            list.add(art.sprite(step.like()));
        } else {
            add_shape(list, step);
        }
    }
}

} // namespace

/// Takes the picture that `image` draws, the side of the square, and then a file for each scene.
int main(int count, char** words) {
    const int side = std::atoi(words[2]);
    Headless target({.size = {side, side}});
    Renderer renderer(target.loader());
    const Art art = renderer.load(words[1], {.filter = Filter::linear});
    for (const char* output : std::span(words, static_cast<std::size_t>(count)).subspan(3)) {
        SpriteList list;
        add_steps(list, art);
        target.clear({0, 0, 0, 255});
        if (renderer.draw(list, ortho(target.size()), {}).draw_calls != 1) {
            return 1;
        }
        save_png(target.read(), output);
    }
}
