#include "gl_peer.hpp"

#include <SDL.h>

namespace flipbook::bench {
namespace {

template <class T> T* made(T* object) {
    if (object == nullptr) {
        throw std::runtime_error(SDL_GetError());
    }
    return object;
}

SDL_Surface* surface_of(Image& image) {
    return made(SDL_CreateRGBSurfaceWithFormatFrom(image.pixels.data(), image.size.width, image.size.height, 32,
                                                   image.size.width * 4, SDL_PIXELFORMAT_RGBA32));
}

/// One call of SDL_RenderGeometry, on the OpenGL back end.
class SdlGeometry final : public GlPeer {
public:
    explicit SdlGeometry(Workload& workload) : workload_(workload), vertices_(workload.actors.size() * 4) {
        SDL_Init(SDL_INIT_VIDEO);
        SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
        SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
        SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
        renderer_ = made(SDL_CreateRenderer(
            made(SDL_CreateWindow("SDL2", 0, 0, screen.width, screen.height, SDL_WINDOW_OPENGL)), -1, 0));
        texture_ = made(SDL_CreateTextureFromSurface(renderer_, surface_of(workload.atlas)));
        SDL_SetTextureBlendMode(texture_, SDL_BLENDMODE_BLEND);
        indices_ = quad_indices(workload.actors.size());
    }

    void draw(int tick) override {
        SDL_SetRenderDrawColor(renderer_, backdrop.r, backdrop.g, backdrop.b, 255);
        SDL_RenderClear(renderer_);
        const Vec2 texel{1.0 / workload_.atlas.size.width, 1.0 / workload_.atlas.size.height};
        SDL_Vertex* vertex = vertices_.data();
        workload_.for_each_sprite(tick, [&](const Actor& actor, const Cell& cell) {
            const auto corners = corners_of(actor, cell);
            const auto texels = texels_of(cell);
            for (std::size_t i = 0; i < 4; ++i) {
                *vertex++ = {corners[i],
                             {actor.tint.r, actor.tint.g, actor.tint.b, actor.tint.a},
                             {texels[i].x * texel.x, texels[i].y * texel.y}};
            }
        });
        const int count = static_cast<int>(vertex - vertices_.data());
        SDL_RenderGeometry(renderer_, texture_, vertices_.data(), count, indices_.data(), count / 4 * 6);
        SDL_RenderFlush(renderer_);
        glFinish();
    }

private:
    Workload& workload_;
    SDL_Renderer* renderer_ = nullptr;
    SDL_Texture* texture_ = nullptr;
    std::vector<SDL_Vertex> vertices_;
    std::vector<int> indices_;
};

/// No OpenGL: run-length encoded blits, which cannot scale, turn or tint.
class SdlBlitter final : public Contender {
public:
    explicit SdlBlitter(Workload& workload)
        : workload_(workload),
          target_(made(SDL_CreateRGBSurfaceWithFormat(0, screen.width, screen.height, 32, SDL_PIXELFORMAT_XRGB8888))) {
        // A surface for each frame: in one long sheet, a blit would first skip every run above and beside its own.
        SDL_Surface* sheet = surface_of(workload.atlas);
        SDL_SetSurfaceBlendMode(sheet, SDL_BLENDMODE_NONE);
        for (const Cell& cell : workload.cells) {
            const SDL_Rect part{static_cast<int>(cell.u), static_cast<int>(cell.v), static_cast<int>(cell.width),
                                static_cast<int>(cell.height)};
            frames_.push_back(made(SDL_CreateRGBSurfaceWithFormat(0, part.w, part.h, 32, SDL_PIXELFORMAT_ARGB8888)));
            SDL_BlitSurface(sheet, &part, frames_.back(), nullptr);
            SDL_SetSurfaceRLE(frames_.back(), 1);
        }
    }

    void draw(int tick) override {
        SDL_FillRect(target_, nullptr, SDL_MapRGB(target_->format, backdrop.r, backdrop.g, backdrop.b));
        workload_.for_each_sprite(tick, [&](const Actor& actor, const Cell& cell) {
            SDL_Rect place{static_cast<int>(std::ceil(actor.x + cell.left - 0.5F)),
                           static_cast<int>(std::ceil(actor.y + cell.top - 0.5F)), 0, 0};
            SDL_BlitSurface(frames_[&cell - workload_.cells.data()], nullptr, target_, &place);
        });
    }

    Image picture() override {
        Image image(screen);
        SDL_BlitSurface(target_, nullptr, surface_of(image), nullptr);
        return image;
    }
    std::string device() override { return "no OpenGL"; }

private:
    Workload& workload_;
    SDL_Surface* target_;
    std::vector<SDL_Surface*> frames_;
};

} // namespace
} // namespace flipbook::bench

int main(int count, char** words) {
    using namespace flipbook::bench;
    return count > 2 ? run_peer<SdlBlitter>(words[2]) : run_peer<SdlGeometry>(words[1]);
}
