// Turned views, multisampling, depth, sRGB and the averaging filters: tuned against plain.

#include "support/gl.hpp"

#include <numeric>

namespace flipbook::test {
namespace {

struct Setting {
    const char* name;
    Filter filter = Filter::nearest;
    bool turned = false;
    int samples = 0;
    bool srgb = false;
    bool depth_tested = false;
};

class GlSetting : public testing::TestWithParam<Setting> {};

/// Scenes for the masks, the stretched masks and the mipmaps in turn.
RandomScene scene_for(const Setting& setting, unsigned seed, const Sheet& sheet) {
    RandomScene scene(seed, static_cast<RandomScene::Transforms>(seed % 4 % 3), sheet, {});
    scene.camera.rotation = setting.turned ? Dice(seed).real(-3, 3) : 0;
    scene.camera.zoom = seed % 4 == 3 ? 1 : scene.camera.zoom;
    for (Sprite& sprite : scene.sprites) {
        sprite.scale =
            seed % 4 == 3 ? Vec2{std::copysign(1, sprite.scale.x), 1} : sprite.scale * (seed % 8 == 1 ? 0.4F : 1);
    }
    return scene;
}

TEST_P(GlSetting, TrimmingAndOcclusionKeepThePlainPixels) {
    const Setting& setting = GetParam();
    Rig rig(RandomScene::size);
    const HostTarget target(rig, setting.samples, setting.srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8);
    if (setting.srgb && !rig.gl.es) {
        rig.gl.Enable(GL_FRAMEBUFFER_SRGB);
    }
    (setting.depth_tested ? rig.gl.Enable : rig.gl.Disable)(GL_DEPTH_TEST);
    Renderer plain(rig.target.loader(), {.plain = true});
    Renderer unoccluded(rig.target.loader(), on_tested_path({.occlusion = false}));
    insist_on_occlusion(rig.renderer);
    const Sheet sheet = RandomScene::random_sheet(7);
    const std::array renderers{&rig.renderer, &unoccluded, &plain};
    const std::array ids{rig.renderer.upload(sheet), unoccluded.upload(sheet), plain.upload(sheet)};
    std::array<std::size_t, 3> drawn{};
    int sample_ties = 0;
    for (unsigned seed = 0; seed < 48; ++seed) {
        RandomScene scene = scene_for(setting, seed, sheet);
        std::vector<Image> pictures;
        for (std::size_t i = 0; i < renderers.size(); ++i) {
            std::for_each(scene.sprites.begin(), scene.sprites.end(),
                          [&](Sprite& sprite) { sprite.sheet = ids.at(i); });
            rig.target.clear(scene.background);
            rig.gl.Clear(GL_DEPTH_BUFFER_BIT);
            drawn.at(i) +=
                renderers.at(i)->draw(scene.sprites, scene.camera.matrix(), {}, {setting.filter, scene.sort}).drawn;
            pictures.push_back(target.read());
        }
        const Canvas model = scene.model(sheet, setting.filter != Filter::nearest);
        // Near black, one level of linear light is several of sRGB.
        const int levels = setting.filter != Filter::nearest ? 8 : setting.srgb ? 3 : 0;
        for (const Image& picture : {pictures[0], pictures[1]}) {
            const auto allowed = [&](std::size_t i) {
                const int usual = model.spread(i) > 0 ? 255 : levels + model.blends(i) + 1;
                // The model knows the ties of pixel centres, but not those of a slanted edge with one sample of four.
                const bool may_tie = setting.samples > 0 && distance(picture.pixels[i], pictures[2].pixels[i]) > usual;
                sample_ties += may_tie ? 1 : 0;
                return may_tie ? (has_coarse_corners() ? 2 : 1) * 255 / setting.samples + usual : usual;
            };
            ASSERT_TRUE(matches(picture, pictures[2], allowed)) << "seed " << seed;
        }
    }
    EXPECT_LT(sample_ties, 100 * 256 * corner_step) << "of a million pixels";
    EXPECT_LT(drawn[0], drawn[1]) << "nothing was occluded";
}

INSTANTIATE_TEST_SUITE_P(
    Gl, GlSetting,
    testing::Values(Setting{.name = "depth_test", .depth_tested = true}, Setting{.name = "srgb", .srgb = true},
                    Setting{.name = "multisampled", .samples = 4}, Setting{.name = "turned", .turned = true},
                    Setting{"pixel_art", Filter::pixel_art}, Setting{"smooth", Filter::smooth},
                    Setting{"turned_linear", Filter::linear, true}, Setting{"turned_smooth", Filter::smooth, true},
                    Setting{"turned_multisampled", Filter::nearest, true, 4},
                    Setting{"multisampled_pixel_art", Filter::pixel_art, false, 4}),
    [](const testing::TestParamInfo<Setting>& setting) { return setting.param.name; });

TEST(GlSheared, AnIsometricViewKeepsThePlainPixels) {
    Rig rig(RandomScene::size);
    Renderer plain(rig.target.loader(), {.plain = true});
    insist_on_occlusion(rig.renderer);
    const Sheet sheet = Sheet::from_image(Image({24, 24}, white));
    const std::array ids{rig.renderer.upload(sheet), plain.upload(sheet)};
    rig.view = std::array<float, 16>{0.0131F, -0.0143F, 0, 0, -0.0131F, -0.0143F, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    Dice dice(1);
    std::vector<Sprite> pile(600, {.sheet = ids[0]});
    for (Sprite& sprite : pile) {
        sprite.position = {dice.real(-50, 50), dice.real(-50, 50)};
        sprite.tint = {dice.byte(), dice.byte(), dice.byte()};
    }
    const Image tuned = rig.draw(pile);
    EXPECT_LT(rig.stats.drawn, 300);
    std::for_each(pile.begin(), pile.end(), [&](Sprite& sprite) { sprite.sheet = ids[1]; });
    rig.target.clear(black);
    plain.draw(pile, rig.view, {});
    const Image expected = rig.target.read();
    const auto differs = [](Color a, Color b) { return distance(a, b) > 1 ? 1 : 0; };
    EXPECT_LT(
        std::inner_product(tuned.pixels.begin(), tuned.pixels.end(), expected.pixels.begin(), 0, std::plus{}, differs),
        10)
        << "only centres on an edge may differ";
}

} // namespace
} // namespace flipbook::test
