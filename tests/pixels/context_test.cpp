// A renderer that is used, or destroyed, while its own context is not the current one.

#include "support/gl.hpp"

namespace flipbook::test {
namespace {

/// Everything that holds GL objects or mapped memory, all in use.
struct Objects {
    explicit Objects(const Headless& target) : renderer(target.loader(), on_tested_path()) {
        for (std::size_t i = 0; i < positions.size(); ++i) {
            crowd.add(dot);
        }
        crowd.set_positions(positions);
        crowd.draw(view, {});
        renderer.draw({&dot, 1}, view, {});
    }

    /// Each call must be refused, or be harmless.
    void use_everything() {
        const DrawOptions quick{.restore_state = false, .target = DrawTarget{.viewport = {1, 1}}};
        crowd.set_positions(positions);
        const std::initializer_list<std::function<void()>> calls{
            [&] {
                renderer.draw({&dot, 1}, view, {});
            },
            [&] {
                renderer.draw({&dot, 1}, view, {}, quick);
            },
            [&] { crowd.draw(view, {}, quick); },
            [&] { crowd.reserve(100'000); },
            [&] { renderer.warm_up(quick); },
            [&] {
                static_cast<void>(renderer.upload(Sheet::from_image(Image({300, 300}, blue))));
            },
            [&] {
                renderer.replace(dot.sheet, Sheet::from_image(Image({1, 1}, blue)));
            },
            [&] { renderer.release(dot.sheet); },
            [&] { static_cast<void>(renderer.read()); },
            [&] { picture.paint(blue, {}); },
            [&] { picture.show(); }};
        for (const std::function<void()>& call : calls) {
            EXPECT_TRUE(refuses(ErrorCode::no_context, {"context"}, call)) << &call - calls.begin();
        }
    }

    Mat4 view = ortho({1, 1});
    Renderer renderer;
    Sprite dot{.sheet = renderer.upload(Sheet::from_image(Image({1, 1}, red), {.anchor = Vec2{}}))};
    Crowd crowd{renderer};
    RenderTarget picture{renderer, {1, 1}};
    std::vector<Vec2> positions = std::vector<Vec2>(20'000);
};

TEST(GlContext, AnotherOneIsLeftAlone) {
    Headless first({{1, 1}, wants_gles()});
    Objects used(first);
    auto destroyed = std::make_unique<Objects>(first);
    Rig second({1, 1});
    const Sprite own = second.sprite(Image({1, 1}, green));
    EXPECT_EQ(second.draw(own), drawing({"g"}));
    used.use_everything();
    destroyed.reset();
    EXPECT_TRUE(refuses(ErrorCode::no_context, {"make_current"}, [&] { first.clear(); }));
    EXPECT_EQ(second.draw(own), drawing({"g"}));
    first.make_current();
    first.clear();
    used.crowd.draw(used.view, {});
    EXPECT_EQ(first.read(), drawing({"r"}));
}

TEST(GlContext, OneThatIsGoneIsNotTouched) {
    std::optional<Headless> target(HeadlessOptions{{1, 1}, wants_gles()});
    Objects objects(*target);
    auto outliving = std::make_unique<Objects>(*target);
    target.reset();
    objects.use_everything();
    outliving.reset();
    // It may well have the old one's address, and its renderer the old one's names.
    target.emplace(HeadlessOptions{{1, 1}, wants_gles()});
    const Objects successors(*target);
    objects.use_everything();
    objects.renderer.restore(target->loader());
    target->clear();
    objects.crowd.draw(objects.view, {});
    EXPECT_EQ(target->read(), drawing({"r"}));
}

} // namespace
} // namespace flipbook::test
