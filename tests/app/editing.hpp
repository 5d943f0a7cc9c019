#pragma once

#include "apps/editor/model/clip_actions.hpp"
#include "apps/editor/model/cut_actions.hpp"
#include "apps/editor/model/geometry_actions.hpp"
#include "support/common.hpp"

namespace flipbook::test {

inline std::string text_of(const std::filesystem::path& path) {
    std::ifstream file(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

inline app::Editor editor_of(const std::filesystem::path& path, const SheetOptions& options = {}) {
    return app::Editor(app::Document({{path}, options}));
}

inline void show_clip(app::Editor& editor, ClipRef clip, int place = 0) {
    editor.player.select(editor.sheet().clip_index(clip));
    editor.player.scrub(place);
    editor.catch_up();
}

inline void paint(Image& image, Rect rect, Color color) {
    for (int y = rect.y; y < rect.y + rect.height; ++y) {
        std::fill_n(&image.at(rect.x, y), rect.width, color);
    }
}

/// An Aseprite file with a frame of each colour, of 100 ms unless told, and these tags.
inline std::string tagged_frames(const std::vector<Color>& colors,
                                 const std::vector<std::tuple<const char*, int, int>>& tags, int milliseconds = 100) {
    Ase file({4, 4});
    file.layer("paint");
    for (const auto& [name, from, to] : tags) {
        file.tag(name, from, to, 0, 0);
    }
    for (std::size_t i = 0; i < colors.size(); ++i) {
        (i > 0 ? file.frame(milliseconds) : file).cel(0, Image({4, 4}, colors[i]));
    }
    return file.bytes();
}

} // namespace flipbook::test
