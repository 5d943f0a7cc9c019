#include "charts.hpp"

#include <cstdio>

namespace flipbook::charts {

Image Studio::picture_of(Size size, Color background, const std::function<void()>& draw) {
    RenderTarget target(renderer, size);
    target.paint(background, draw);
    return target.read();
}

void Studio::shoot(std::string_view caption, const std::function<void()>& draw) {
    constexpr Size strip{cell.width, 30};
    SpriteList words;
    font.add(words, {.position = {middle.x, 4}, .scale = {2, 2}}, caption, {.anchor = {0.5, 0}});
    Image both = picture_of(cell, {84, 98, 118}, draw);
    const Image under = picture_of(strip, dark, [&] { renderer.draw(words, ortho(strip), {}); });
    both.pixels.insert(both.pixels.end(), under.pixels.begin(), under.pixels.end());
    both.size.height += strip.height;
    row_.push_back(both);
}

void Studio::shoot_list(std::string_view caption, const DrawOptions& options, Time now) {
    shoot(caption, [&] { renderer.draw(list, ortho(cell), now, options); });
    list.clear();
}

void Studio::save_row(const char* name) {
    constexpr int gap = 4;
    const int count = static_cast<int>(row_.size());
    Image whole({gap + count * (cell.width + gap), gap + row_.at(0).size.height}, dark);
    for (int i = 0; i < count; ++i) {
        for (int y = 0; y < row_[i].size.height; ++y) {
            std::copy_n(&row_[i].at(0, y), cell.width, &whole.at(gap + i * (cell.width + gap), gap + y));
        }
    }
    save_png(whole, folder_ / name);
    row_.clear();
}

void Studio::save(const char* name, Size size, const std::function<void()>& draw) {
    save_png(picture_of(size, dark, draw), folder_ / name);
}

} // namespace flipbook::charts

int main(int count, char** words) {
    if (count != 3) {
        std::fputs("usage, in assets/: flipbook_charts FONT FOLDER\n", stderr);
        return 2;
    }
    flipbook::charts::Studio studio(words[2]);
    chart_sprites(studio);
    chart_screens(studio);
    chart_motion(studio);
    chart_text(studio, words[1]);
}
