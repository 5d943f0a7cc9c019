#include "gl_peer.hpp"

#include <SFML/Graphics.hpp>

namespace flipbook::bench {
namespace {

/// One array of quads.
class Sfml final : public GlPeer {
public:
    explicit Sfml(Workload& workload)
        : workload_(workload), window_(sf::VideoMode(screen.width, screen.height), "SFML", sf::Style::None),
          vertices_(workload.actors.size() * 4) {
        if (!texture_.create(workload.atlas.size.width, workload.atlas.size.height)) {
            throw std::runtime_error("SFML cannot make the texture");
        }
        texture_.update(&workload.atlas.pixels[0].r);
        window_.setActive();
    }

    void draw(int tick) override {
        window_.clear({backdrop.r, backdrop.g, backdrop.b});
        sf::Vertex* vertex = vertices_.data();
        workload_.for_each_sprite(tick, [&](const Actor& actor, const Cell& cell) {
            const auto corners = corners_of(actor, cell);
            const auto texels = texels_of(cell);
            // Field by field, since SFML's constructors are calls into its library.
            for (std::size_t i = 0; i < 4; ++i, ++vertex) {
                vertex->position = {corners[i].x, corners[i].y};
                vertex->texCoords = {texels[i].x, texels[i].y};
                vertex->color.r = actor.tint.r;
                vertex->color.g = actor.tint.g;
                vertex->color.b = actor.tint.b;
                vertex->color.a = actor.tint.a;
            }
        });
        window_.draw(vertices_.data(), vertex - vertices_.data(), sf::Quads, &texture_);
        glFinish();
    }

private:
    Workload& workload_;
    sf::RenderWindow window_;
    sf::Texture texture_;
    std::vector<sf::Vertex> vertices_;
};

} // namespace
} // namespace flipbook::bench

int main(int /*count*/, char** words) {
    return flipbook::bench::run_peer<flipbook::bench::Sfml>(words[1]);
}
