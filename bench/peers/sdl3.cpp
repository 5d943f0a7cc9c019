#include "gl_peer.hpp"

#include <SDL3/SDL.h>

namespace flipbook::bench {
namespace {

/// One call of SDL_RenderGeometry, on the OpenGL back end.
class Sdl3 final : public GlPeer {
public:
    explicit Sdl3(Workload& workload) : workload_(workload), vertices_(workload.actors.size() * 4) {
        SDL_Init(SDL_INIT_VIDEO);
        SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
        renderer_ =
            SDL_CreateRenderer(SDL_CreateWindow("SDL3", screen.width, screen.height, SDL_WINDOW_OPENGL), "opengl");
        const auto [width, height] = workload.atlas.size;
        texture_ = SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, width, height);
        if (!SDL_UpdateTexture(texture_, nullptr, workload.atlas.pixels.data(), width * 4)) {
            throw std::runtime_error(SDL_GetError());
        }
        SDL_SetTextureBlendMode(texture_, SDL_BLENDMODE_BLEND);
        SDL_SetTextureScaleMode(texture_, SDL_SCALEMODE_NEAREST);
        // Or it would read every vertex to find out whether the texture must wrap.
        SDL_SetRenderTextureAddressMode(renderer_, SDL_TEXTURE_ADDRESS_CLAMP, SDL_TEXTURE_ADDRESS_CLAMP);
        indices_ = quad_indices(workload.actors.size());
    }

    void draw(int tick) override {
        SDL_SetRenderDrawColor(renderer_, backdrop.r, backdrop.g, backdrop.b, 255);
        SDL_RenderClear(renderer_);
        const Vec2 texel{1.0 / workload_.atlas.size.width, 1.0 / workload_.atlas.size.height};
        const auto unit = [](std::uint8_t channel) { return static_cast<float>(channel) * (1.0F / 255); };
        SDL_Vertex* vertex = vertices_.data();
        workload_.for_each_sprite(tick, [&](const Actor& actor, const Cell& cell) {
            const SDL_FColor tint{unit(actor.tint.r), unit(actor.tint.g), unit(actor.tint.b), unit(actor.tint.a)};
            const auto corners = corners_of(actor, cell);
            const auto texels = texels_of(cell);
            for (std::size_t i = 0; i < 4; ++i) {
                *vertex++ = {corners[i], tint, {texels[i].x * texel.x, texels[i].y * texel.y}};
            }
        });
        const int count = static_cast<int>(vertex - vertices_.data());
        SDL_RenderGeometry(renderer_, texture_, vertices_.data(), count, indices_.data(), count / 4 * 6);
        SDL_FlushRenderer(renderer_);
        glFinish();
    }

private:
    Workload& workload_;
    SDL_Renderer* renderer_ = nullptr;
    SDL_Texture* texture_ = nullptr;
    std::vector<SDL_Vertex> vertices_;
    std::vector<int> indices_;
};

} // namespace
} // namespace flipbook::bench

int main(int /*count*/, char** words) {
    return flipbook::bench::run_peer<flipbook::bench::Sdl3>(words[1]);
}
