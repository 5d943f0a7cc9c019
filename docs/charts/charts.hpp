#pragma once

#include <flipbook/compose.hpp>
#include <flipbook/flipbook.hpp>
#include <flipbook/window.hpp>

// The manual's pictures that need no window. They use only the public API.
namespace flipbook::charts {

using namespace std::chrono_literals;

constexpr Color dark{36, 40, 52};
constexpr Color gold{255, 204, 92};
constexpr Color grey{160, 168, 184};

/// Draws pictures of one size, and saves them side by side with a caption under each.
class Studio {
public:
    static constexpr Size cell{216, 160};
    static constexpr Vec2 middle{108, 80};

    explicit Studio(std::filesystem::path folder) : folder_(std::move(folder)) {}

    /// Adds what `draw` draws to the row.
    void shoot(std::string_view caption, const std::function<void()>& draw);
    /// The same for `list`, which it then clears.
    void shoot_list(std::string_view caption, const DrawOptions& options = {}, Time now = {});
    /// Saves the row, and starts another.
    void save_row(const char* name);
    /// One picture of any size, with no caption.
    void save(const char* name, Size size, const std::function<void()>& draw);

private:
    Image picture_of(Size size, Color background, const std::function<void()>& draw);

    std::filesystem::path folder_;
    Headless context_{{.size = cell}};
    std::vector<Image> row_;

public:
    Renderer renderer{context_.loader()};
    SpriteList list;
    Font font = Font::built_in();
    Art dog = renderer.load("dog.png", {.grid = {160, 144}, .filter = Filter::smooth});
    Art pup = renderer.load("town/dog.png", {.grid = {22, 18}, .anchor = Vec2{0.5, 1}});
    Art person = renderer.load("town/person.png", {.grid = {18, 26}, .anchor = Vec2{0.5, 1}});
    Art meadow = renderer.load("meadow.png", {.filter = Filter::smooth});
};

void chart_sprites(Studio& studio);
void chart_screens(Studio& studio);
void chart_motion(Studio& studio);
void chart_text(Studio& studio, const std::filesystem::path& font_file);

} // namespace flipbook::charts
