#pragma once

#include "../worker.hpp"

#include <GL/gl.h>

namespace flipbook::bench {

/// Two triangles for each four vertices.
inline std::vector<int> quad_indices(std::size_t quads) {
    std::vector<int> indices;
    for (int first = 0; first < static_cast<int>(4 * quads); first += 4) {
        indices.insert(indices.end(), {first, first + 1, first + 3, first + 3, first + 1, first + 2});
    }
    return indices;
}

/// A peer that draws into its window's back buffer, which is never swapped.
class GlPeer : public Contender {
public:
    Image picture() override {
        Image image(screen);
        for (int y = 0; y < screen.height; ++y) {
            glReadPixels(0, screen.height - 1 - y, screen.width, 1, GL_RGBA, GL_UNSIGNED_BYTE, &image.at(0, y));
        }
        return image;
    }
    std::string device() override { return reinterpret_cast<const char*>(glGetString(GL_RENDERER)); }
};

} // namespace flipbook::bench
