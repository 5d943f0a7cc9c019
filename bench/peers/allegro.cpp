#include "gl_peer.hpp"

#include <allegro5/allegro.h>
#include <allegro5/allegro_primitives.h>

#include <cstring>

namespace flipbook::bench {
namespace {

/// One call of al_draw_indexed_prim, which builds less than held bitmap drawing does.
class Allegro final : public GlPeer {
public:
    explicit Allegro(Workload& workload) : workload_(workload), vertices_(workload.actors.size() * 4) {
        const bool started = al_init() && al_init_primitives_addon();
        al_set_new_display_flags(ALLEGRO_OPENGL);
        al_set_new_display_option(ALLEGRO_DEPTH_SIZE, 0, ALLEGRO_SUGGEST);
        const Size size = workload.atlas.size;
        if (!started || al_create_display(screen.width, screen.height) == nullptr) {
            throw std::runtime_error("Allegro cannot open a display");
        }
        texture_ = al_create_bitmap(size.width, size.height);
        const ALLEGRO_LOCKED_REGION* region =
            al_lock_bitmap(texture_, ALLEGRO_PIXEL_FORMAT_ABGR_8888_LE, ALLEGRO_LOCK_WRITEONLY);
        for (int y = 0; y < size.height; ++y) {
            std::memcpy(static_cast<char*>(region->data) + std::ptrdiff_t{y} * region->pitch, &workload.atlas.at(0, y),
                        sizeof(Color) * size.width);
        }
        al_unlock_bitmap(texture_);
        al_set_blender(ALLEGRO_ADD, ALLEGRO_ALPHA, ALLEGRO_INVERSE_ALPHA);
        for (int first = 0; first < std::ssize(vertices_); first += 4) {
            indices_.insert(indices_.end(), {first, first + 1, first + 3, first + 3, first + 1, first + 2});
        }
    }

    void draw(int tick) override {
        al_clear_to_color(al_map_rgb(backdrop.r, backdrop.g, backdrop.b));
        ALLEGRO_VERTEX* vertex = vertices_.data();
        workload_.for_each_sprite(tick, [&](const Actor& actor, const Cell& cell) {
            const auto corners = corners_of(actor, cell);
            const auto texels = texels_of(cell);
            const ALLEGRO_COLOR tint = al_map_rgba(actor.tint.r, actor.tint.g, actor.tint.b, actor.tint.a);
            for (std::size_t i = 0; i < 4; ++i) {
                *vertex++ = {corners[i].x, corners[i].y, 0, texels[i].x, texels[i].y, tint};
            }
        });
        al_draw_indexed_prim(vertices_.data(), nullptr, texture_, indices_.data(),
                             static_cast<int>(vertex - vertices_.data()) / 4 * 6, ALLEGRO_PRIM_TRIANGLE_LIST);
        glFinish();
    }

private:
    Workload& workload_;
    ALLEGRO_BITMAP* texture_ = nullptr;
    std::vector<ALLEGRO_VERTEX> vertices_;
    std::vector<int> indices_;
};

} // namespace
} // namespace flipbook::bench

int main(int /*count*/, char** words) {
    return flipbook::bench::run_peer<flipbook::bench::Allegro>(words[1]);
}
