#include "own.hpp"

#include "bare_quads.hpp"

#include <flipbook/window.hpp>

namespace flipbook::bench {
namespace {

class PerSprite final : public Contender {
public:
    explicit PerSprite(Workload& workload)
        : workload_(workload), target_({.size = screen}), gl_(target_.loader()), quads_(gl_, workload.atlas) {}

    void draw(int tick) override {
        target_.clear(backdrop);
        workload_.for_each_sprite(tick, [&](const Actor& actor, const Cell& cell) {
            quads_.draw({corners_of(actor, cell), texels_of(cell)}, actor.tint);
        });
        gl_.Finish();
    }

    Image picture() override { return target_.read(); }
    std::string device() override { return reinterpret_cast<const char*>(gl_.GetString(GL_RENDERER)); }

private:
    Workload& workload_;
    Headless target_;
    detail::Device gl_;
    BareQuads quads_;
};

} // namespace

std::unique_ptr<Contender> per_sprite_contender(Workload& workload) {
    return std::make_unique<PerSprite>(workload);
}

} // namespace flipbook::bench
