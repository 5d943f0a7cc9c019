// A renderer whose context is destroyed, and which moves to another.

#include "support/gl.hpp"

namespace flipbook::test {
namespace {

void replace_context(Rig& rig) {
    rig.target = Headless({rig.target.size(), wants_gles(), true});
    rig.target.make_current();
    rig.gl = detail::Device(rig.target.loader());
}

TEST(GlRestore, KeepsSheetsShadersAndCrowds) {
    Rig rig({4, 1}, {}, Rig::with_depth);
    const Sprite left = rig.sprite(drawing({"rg"}));
    const ShaderId swapped = rig.renderer.compile("vec4 shade(vec2 texel) { return vec4(0, 0, 1, 1); }");
    Crowd crowd(rig.renderer);
    const SpriteId member = crowd.add(rig.sprite(drawing({"wb"}), {2, 0}), 0.5F);
    for (int losses = 0; losses < 3; ++losses) {
        EXPECT_EQ(rig.draw(left), drawing({"rgkk"}));
        EXPECT_EQ(rig.draw(left, {.filter = Filter::linear, .sort = Sort::y}), drawing({"rgkk"}));
        EXPECT_EQ(rig.draw(left, {.shader = swapped}), drawing({"bbkk"}));
        EXPECT_EQ(rig.draw(crowd, {.sort = Sort::y}), drawing({"kkwb"}));
        replace_context(rig);
        rig.renderer.restore(rig.target.loader());
    }
    crowd.set_positions(std::array{Vec2{1, 0}});
    crowd.add(rig.sprite(drawing({"g"})));
    EXPECT_EQ(rig.draw(crowd), drawing({"gwbk"}));
    EXPECT_EQ(crowd.z(member), 0.5F);
}

TEST(GlRestore, KeepsPositionsThatWereOnTheirWayToTheOldContext) {
    constexpr int side = 150;
    Rig rig({side, side});
    Crowd crowd(rig.renderer);
    const Sprite dot = rig.sprite(drawing({"r"}));
    std::vector<Vec2> positions;
    for (int i = 0; i < side * side; ++i) {
        crowd.add(dot);
        positions.emplace_back(i % side, i / side);
    }
    EXPECT_EQ(count_of(rig.draw(crowd), red), 1);
    crowd.set_positions(positions);
    replace_context(rig);
    rig.renderer.restore(rig.target.loader());
    EXPECT_EQ(count_of(rig.draw(crowd), red), side * side);
}

TEST(GlRestore, KeepsEveryPage) {
    Rig rig({3, 1}, {.max_texture_size = 64});
    const std::array sprites{rig.sprite(Image({50, 50}, red)), rig.sprite(Image({50, 50}, green), {1, 0}),
                             rig.sprite(Image({50, 50}, blue), {2, 0})};
    replace_context(rig);
    rig.renderer.restore(rig.target.loader());
    EXPECT_EQ(rig.draw(sprites), drawing({"rgb"}));
}

TEST(GlRestore, DeletesNothingOfTheHostsThatHasAnOldName) {
    Rig rig({1, 1});
    std::optional<Crowd> undrawn(rig.renderer);
    const Sprite dot = rig.sprite(drawing({"r"}));
    undrawn->add(dot);
    rig.draw(dot);
    replace_context(rig);
    std::array<GLuint, 20> textures{};
    std::array<GLuint, 20> buffers{};
    std::array<GLuint, 20> programs{};
    for (std::size_t i = 0; i < textures.size(); ++i) {
        rig.gl.GenTextures(1, &textures[i]);
        rig.gl.BindTexture(GL_TEXTURE_2D, textures[i]);
        rig.gl.GenBuffers(1, &buffers[i]);
        rig.gl.BindBuffer(GL_ARRAY_BUFFER, buffers[i]);
        programs[i] = rig.gl.CreateProgram();
    }
    rig.renderer.restore(rig.target.loader());
    undrawn.reset();
    EXPECT_THAT(textures, testing::Each(testing::Truly(rig.gl.IsTexture)));
    EXPECT_THAT(buffers, testing::Each(testing::Truly(rig.gl.IsBuffer)));
    EXPECT_THAT(programs, testing::Each(testing::Truly(rig.gl.IsProgram)));
}

/// The real context, but for the largest texture.
template <GLint Side> Loader with_largest_texture(const Rig& rig) {
    static PFNGLGETINTEGERVPROC real = nullptr;
    real = rig.gl.GetIntegerv;
    const PFNGLGETINTEGERVPROC lesser = [](GLenum name, GLint* value) {
        real(name, value);
        *value = name == GL_MAX_TEXTURE_SIZE ? Side : *value;
    };
    return [=, loader = rig.target.loader()](const char* name) {
        return std::string_view(name) == "glGetIntegerv" ? reinterpret_cast<Loader::Function>(lesser) : loader(name);
    };
}

TEST(GlRestore, RefusesAContextThatIsLostOrTooSmallAndTakesALesserOne) {
    Rig rig({1, 1});
    const Sprite wide = rig.sprite(Image({3000, 1}, red));
    replace_context(rig);
    const auto refusal = [&](const Loader& loader) { return [&rig, loader] { rig.renderer.restore(loader); }; };
    EXPECT_THAT(refusal(with_largest_texture<0>(rig)), testing::ThrowsMessage<Error>(HasSubstr("context is lost")));
    EXPECT_THAT(refusal(with_largest_texture<2048>(rig)), testing::ThrowsMessage<Error>(HasSubstr("at most 2048")));
    rig.renderer.restore(with_largest_texture<4096>(rig));
    EXPECT_EQ(rig.draw(wide), drawing({"r"}));
    EXPECT_THROW(rig.sprite(Image({5000, 1}, red)), Error);
}

} // namespace
} // namespace flipbook::test
