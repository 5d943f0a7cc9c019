#pragma once

#include "../worker.hpp"

#include <GL/gl.h>

namespace flipbook::bench {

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
