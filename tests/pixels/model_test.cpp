// Seeded random scenes: against a model of Canvas, and tuned against plain.

#include "support/gl.hpp"

namespace flipbook::test {
namespace {

struct Case {
    RandomScene::Transforms transforms;
    Filter filter;
};

class GlRandom : public testing::TestWithParam<Case> {
protected:
    /// Hardware filters with weights of 8 bits, and llvmpipe's rectangle path also sums in 8 bits.
    static int filter_error(const Renderer& renderer) {
        return GetParam().filter != Filter::linear ? 0 : renderer.path() == RenderPath::software ? 8 : 3;
    }

    static Image picture(Rig& rig, Renderer& renderer, RandomScene scene, SheetId id, std::size_t& drawn) {
        for (Sprite& sprite : scene.sprites) {
            sprite.sheet = id;
        }
        rig.target.clear(scene.background);
        drawn += renderer.draw(scene.sprites, scene.camera.matrix(), {}, {GetParam().filter, scene.sort}).drawn;
        return rig.target.read();
    }
};

TEST_P(GlRandom, ScenesMatchTheCanvasModel) {
    Rig rig(RandomScene::size);
    std::size_t drawn = 0;
    std::size_t ties = 0;
    for (unsigned seed = 0; seed < 60; ++seed) {
        insist_on_occlusion(rig.renderer);
        const Sheet sheet = RandomScene::random_sheet(seed);
        const SheetId id = rig.renderer.upload(sheet);
        const RandomScene scene(seed, GetParam().transforms, sheet, id);
        const Canvas model = scene.model(sheet, GetParam().filter == Filter::linear);
        ASSERT_TRUE(model.admits(picture(rig, rig.renderer, scene, id, drawn), filter_error(rig.renderer)))
            << "seed " << seed;
        ties += model.ties();
        rig.renderer.release(id);
    }
    EXPECT_GT(drawn, 600);
    // With coarse corners, every smoothed pixel on a slope has a range.
    if (GetParam().filter == Filter::nearest || !has_coarse_corners()) {
        EXPECT_LT(ties, 60 * 150 * 70 / 100.0 * 256 * corner_step);
    }
}

TEST_P(GlRandom, TheTunedPathGivesThePlainOnesPixels) {
    Rig rig(RandomScene::size);
    Renderer plain(rig.target.loader(), {.plain = true});
    Renderer unoccluded(rig.target.loader(), on_tested_path({.occlusion = false}));
    const bool exact = GetParam().transforms == RandomScene::whole_scales && GetParam().filter == Filter::nearest;
    std::array<std::size_t, 3> drawn{};
    for (unsigned batch = 0; batch < (exact ? 80U : 12U); ++batch) {
        const Sheet sheet = RandomScene::random_sheet(batch + 100);
        const std::array ids{rig.renderer.upload(sheet), plain.upload(sheet), unoccluded.upload(sheet)};
        for (unsigned seed = batch * 25; seed < batch * 25 + 25; ++seed) {
            insist_on_occlusion(rig.renderer);
            const RandomScene scene(seed + 1000, GetParam().transforms, sheet, {});
            const Image expected = picture(rig, plain, scene, ids[1], drawn[1]);
            std::optional<Canvas> model;
            const auto allowed = [&](std::size_t i) {
                if (!model) {
                    model = scene.model(sheet, GetParam().filter == Filter::linear);
                }
                return model->spread(i) + model->blends(i) + filter_error(rig.renderer);
            };
            for (const Image& actual : {picture(rig, rig.renderer, scene, ids[0], drawn[0]),
                                        picture(rig, unoccluded, scene, ids[2], drawn[2])}) {
                ASSERT_TRUE(exact || within(1, actual, expected) ? within(1, actual, expected)
                                                                 : matches(actual, expected, allowed))
                    << "seed " << seed;
            }
        }
        rig.renderer.release(ids[0]);
    }
    EXPECT_LT(drawn[0], drawn[2]) << "nothing was occluded";
    EXPECT_LT(drawn[2], drawn[1]) << "nothing was culled";
}

INSTANTIATE_TEST_SUITE_P(
    Gl, GlRandom,
    testing::Values(Case{RandomScene::whole_scales, Filter::nearest}, Case{RandomScene::any_scales, Filter::nearest},
                    Case{RandomScene::rotations, Filter::nearest}, Case{RandomScene::whole_scales, Filter::linear},
                    Case{RandomScene::any_scales, Filter::linear}, Case{RandomScene::rotations, Filter::linear}));

TEST(GlCrowd, AWorldAtTenMillionKeepsEveryPixel) {
    // With sides that are powers of two, a float matrix holds the camera exactly, even out here.
    constexpr Size size{128, 64};
    Rig rig(size);
    const Sheet sheet = RandomScene::random_sheet(3);
    const SheetId id = rig.renderer.upload(sheet);
    for (unsigned seed = 0; seed < 24; ++seed) {
        Dice dice(seed);
        const Vec2 far{seed % 2 == 0 ? 1e7 : -1e7, 1e7 + dice.whole(0, 9999)};
        const Camera camera{size, far, std::array{1.0F, 2.0F, 0.5F}.at(seed % 3)};
        const bool smoothing = seed % 4 >= 2;
        std::vector<Sprite> sprites(40, {.sheet = id});
        Canvas model(size, black);
        for (Sprite& sprite : sprites) {
            const int frame = dice.whole(0, 11);
            sprite.playback = sheet.hold(frame);
            sprite.position = far + Vec2{dice.whole(-70, 70), dice.whole(-40, 40)};
            sprite.scale = dice.one_in(2) ? Vec2{1, 1} : Vec2{dice.real(-2.5F, -1.2F), dice.real(1.2F, 2.5F)};
            sprite.rotation = dice.one_in(3) ? dice.real(-3, 3) : 0;
            model.draw(sheet.image(frame), sheet.frames()[frame].pivot, sprite, camera, smoothing);
        }
        rig.view = camera.matrix();
        insist_on_occlusion(rig.renderer);
        const Image image = rig.draw(sprites, {smoothing ? Filter::linear : Filter::nearest});
        ASSERT_TRUE(model.admits(image, smoothing ? 8 : 0)) << seed;
        ASSERT_LT(count_of(image, black), size.width * size.height - 100);
    }
}

TEST(GlCrowd, ASinglePinholeStillShowsTheLastSprite) {
    Rig rig({70, 9});
    Image wall({70, 9}, red);
    for (const bool pierced : {false, true}) {
        wall.at(69, 8) = pierced ? clear : red;
        std::vector<Sprite> sprites(1000, rig.sprite(wall));
        sprites[0] = rig.sprite(Image({70, 9}, green));
        insist_on_occlusion(rig.renderer);
        EXPECT_EQ(rig.draw(sprites).at(69, 8), pierced ? green : red);
        EXPECT_EQ(rig.stats.drawn, pierced ? 2 : 1);
    }
}

TEST(GlCrowd, ThreadsGiveThePlainPixels) {
    Rig rig({640, 400}, {.plain = true});
    Dice dice(5);
    const Sheet sheet = Sheet::from_image(drawing({"r..g.w", ".b..k."}), {.grid = {2, 2}});
    std::vector<Sprite> crowd(100'003, {.sheet = rig.renderer.upload(sheet)});
    for (Sprite& sprite : crowd) {
        sprite.playback = sheet.play(0, -1ms * dice.whole(0, 999));
        sprite.position = {dice.real(-20, 660), dice.real(-20, 420)};
    }
    const Image expected = rig.draw(crowd, {.sort = Sort::y});
    std::vector<std::size_t> drawn;
    for (const int threads : {1, 3}) {
        rig.renderer = Renderer(rig.target.loader(), on_tested_path({.occlusion = false, .threads = threads}));
        const SheetId id = rig.renderer.upload(sheet);
        for (Sprite& sprite : crowd) {
            sprite.sheet = id;
        }
        EXPECT_TRUE(within(0, rig.draw(crowd, {.sort = Sort::y}), expected));
        EXPECT_EQ(rig.stats.draw_calls, 1);
        drawn.push_back(rig.stats.drawn);
    }
    EXPECT_EQ(drawn[0], drawn[1]);
}

} // namespace
} // namespace flipbook::test
