#include "gl_peer.hpp"

#include <SFML/Graphics.hpp>

namespace flipbook::bench {
namespace {

enum class Vertices { array, buffer };

/// One batch of quads, from an array or through an `sf::VertexBuffer`.
template <Vertices kind> class Sfml final : public GlPeer {
public:
    explicit Sfml(Workload& workload)
        : workload_(workload), window_(sf::VideoMode(screen.width, screen.height), "SFML", sf::Style::None),
          vertices_(workload.actors.size() * 4) {
        if (!texture_.create(workload.atlas.size.width, workload.atlas.size.height)) {
            throw std::runtime_error("SFML cannot make the texture");
        }
        texture_.update(&workload.atlas.pixels[0].r);
        window_.setActive();
        if (kind == Vertices::buffer && !buffer_.create(vertices_.size())) {
            throw std::runtime_error("SFML cannot make the vertex buffer");
        }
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
        const auto count = static_cast<std::size_t>(vertex - vertices_.data());
        if constexpr (kind == Vertices::buffer) {
            std::copy_n(vertices_.data(), drivers_copy_.empty() ? 0 : count, drivers_copy_.data());
            buffer_.update(vertices_.data(), count, 0);
            window_.draw(buffer_, 0, count, &texture_);
        } else {
            window_.draw(vertices_.data(), count, sf::Quads, &texture_);
        }
        glFinish();
    }

private:
    Workload& workload_;
    sf::RenderWindow window_;
    sf::Texture texture_;
    std::vector<sf::Vertex> vertices_;
    sf::VertexBuffer buffer_{sf::Quads, sf::VertexBuffer::Stream};
    /// The null driver skips the copy that a real one makes, so it is made here.
    std::vector<sf::Vertex> drivers_copy_{std::getenv("GALLIUM_NOOP") != nullptr ? vertices_.size() : 0};
};

} // namespace
} // namespace flipbook::bench

int main(int count, char** words) {
    using namespace flipbook::bench;
    return count > 2 ? run_peer<Sfml<Vertices::buffer>>(words[2]) : run_peer<Sfml<Vertices::array>>(words[1]);
}
