// The renderer as a guest in someone else's context.

#include "gl/compute.hpp"
#include "support/gl.hpp"

#include <flipbook/shapes.hpp>

#include <glm/gtc/matrix_transform.hpp>

#include <future>

#ifdef __EMSCRIPTEN__
#include <emscripten/em_asm.h>
#endif

namespace flipbook::test {
namespace {

// From the compatibility profile.
constexpr GLenum alpha_test = 0x0BC0;
constexpr GLenum polygon_stipple = 0x0B42;

std::map<GLenum, std::array<GLint, 4>> snapshot(const detail::Device& gl) {
    std::vector<GLenum> names{GL_ACTIVE_TEXTURE,
                              GL_CURRENT_PROGRAM,
                              GL_VERTEX_ARRAY_BINDING,
                              GL_ARRAY_BUFFER_BINDING,
                              GL_ELEMENT_ARRAY_BUFFER_BINDING,
                              GL_PIXEL_UNPACK_BUFFER_BINDING,
                              GL_UNPACK_ROW_LENGTH,
                              GL_UNPACK_ALIGNMENT,
                              GL_UNPACK_SKIP_ROWS,
                              GL_UNPACK_SKIP_PIXELS,
                              GL_UNPACK_SKIP_IMAGES,
                              GL_DRAW_FRAMEBUFFER_BINDING,
                              GL_READ_FRAMEBUFFER_BINDING,
                              GL_VIEWPORT,
                              GL_SCISSOR_BOX,
                              GL_SCISSOR_TEST,
                              GL_BLEND,
                              GL_BLEND_SRC_RGB,
                              GL_BLEND_DST_RGB,
                              GL_BLEND_SRC_ALPHA,
                              GL_BLEND_DST_ALPHA,
                              GL_BLEND_EQUATION_RGB,
                              GL_BLEND_EQUATION_ALPHA,
                              GL_CULL_FACE,
                              GL_COLOR_WRITEMASK,
                              GL_DEPTH_WRITEMASK,
                              GL_DEPTH_TEST,
                              GL_DEPTH_FUNC,
                              GL_STENCIL_TEST,
                              GL_STENCIL_WRITEMASK,
                              GL_STENCIL_BACK_WRITEMASK,
                              GL_DITHER,
                              GL_RASTERIZER_DISCARD};
    if (!gl.es) {
        names.insert(names.end(), {GL_POLYGON_MODE, GL_PRIMITIVE_RESTART, GL_COLOR_LOGIC_OP, GL_CLIP_DISTANCE0});
    }
    if (gl.compatibility) {
        names.insert(names.end(), {alpha_test, polygon_stipple});
    }
    std::map<GLenum, std::array<GLint, 4>> state;
    if (gl.has_compute()) {
        using namespace detail::gl43;
        names.insert(names.end(), {indirect_buffer_binding, storage_buffer_binding});
        // Each binding gets a key that is no name.
        for (GLuint binding = 0; binding < 4; ++binding) {
            gl.GetIntegeri_v(storage_buffer_binding, binding, state[binding].data());
            gl.GetIntegeri_v(storage_buffer_start, binding, &state[binding][1]);
            gl.GetIntegeri_v(storage_buffer_size, binding, &state[binding][2]);
        }
        for (const GLenum name : image_binding) {
            gl.GetIntegeri_v(name, 0, state[name].data());
        }
    }
    for (const GLenum name : names) {
        gl.GetIntegerv(name, state[name].data());
    }
    for (GLenum unit = GL_TEXTURE0; unit < GL_TEXTURE25; ++unit) {
        gl.ActiveTexture(unit);
        state[unit] = {gl.integer(GL_TEXTURE_BINDING_2D), gl.integer(GL_SAMPLER_BINDING),
                       gl.es ? 0 : gl.integer(GL_TEXTURE_BINDING_BUFFER), gl.integer(GL_TEXTURE_BINDING_2D_ARRAY)};
    }
    gl.ActiveTexture(state[GL_ACTIVE_TEXTURE][0]);
    return state;
}

void set_unusual_state(const Rig& rig) {
    const detail::Device& gl = rig.gl;
    EXPECT_TRUE(gl.compatibility || std::getenv("FLIPBOOK_TEST_COMPATIBILITY") == nullptr);
    if (gl.compatibility) {
        const Loader find = rig.target.loader();
        reinterpret_cast<void(GLAD_API_PTR*)(GLenum, GLfloat)>(find("glAlphaFunc"))(GL_NEVER, 0);
        gl.Enable(alpha_test);
        const std::array<GLubyte, 128> nothing{};
        reinterpret_cast<void(GLAD_API_PTR*)(const GLubyte*)>(find("glPolygonStipple"))(nothing.data());
        gl.Enable(polygon_stipple);
    }
    const auto made = [](auto generate) {
        GLuint name = 0;
        generate(1, &name);
        return name;
    };
    gl.BindVertexArray(made(gl.GenVertexArrays));
    for (const GLenum target : {GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER, GL_PIXEL_UNPACK_BUFFER}) {
        gl.BindBuffer(target, made(gl.GenBuffers));
    }
    if (gl.has_compute()) {
        using namespace detail::gl43;
        const GLuint storage = made(gl.GenBuffers);
        gl.BindBufferBase(storage_buffer, 0, storage);
        gl.BufferData(storage_buffer, 1024, nullptr, GL_STATIC_DRAW);
        gl.BindBufferRange(storage_buffer, 2, storage, 256, 512);
        gl.BindBuffer(storage_buffer, made(gl.GenBuffers));
        gl.BindBuffer(indirect_buffer, made(gl.GenBuffers));
        const GLuint image = made(gl.GenTextures);
        gl.BindTexture(GL_TEXTURE_2D, image);
        gl.TexStorage2D(GL_TEXTURE_2D, 2, GL_RGBA8, 2, 2);
        gl.bind_image_texture(0, image, 1, GL_FALSE, 0, GL_READ_WRITE, GL_RGBA8UI);
    }
    for (GLuint unit = 0; unit < 25; ++unit) {
        gl.ActiveTexture(GL_TEXTURE0 + unit);
        gl.BindTexture(GL_TEXTURE_2D, made(gl.GenTextures));
        gl.BindTexture(GL_TEXTURE_2D_ARRAY, made(gl.GenTextures));
        gl.BindSampler(unit, made(gl.GenSamplers));
        if (!gl.es) {
            gl.BindTexture(GL_TEXTURE_BUFFER, made(gl.GenTextures));
        }
    }
    gl.PixelStorei(GL_UNPACK_ROW_LENGTH, 7);
    gl.PixelStorei(GL_UNPACK_ALIGNMENT, 8);
    gl.PixelStorei(GL_UNPACK_SKIP_ROWS, 2);
    gl.PixelStorei(GL_UNPACK_SKIP_PIXELS, 1);
    gl.PixelStorei(GL_UNPACK_SKIP_IMAGES, 3);
    for (const GLenum feature : {GL_CULL_FACE, GL_RASTERIZER_DISCARD, GL_STENCIL_TEST}) {
        gl.Enable(feature);
    }
    gl.CullFace(GL_FRONT_AND_BACK);
    gl.StencilMaskSeparate(GL_BACK, 5);
    gl.ColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_TRUE);
    gl.BlendFuncSeparate(GL_DST_COLOR, GL_ONE, GL_ZERO, GL_SRC_ALPHA);
    gl.BlendEquationSeparate(GL_MIN, GL_FUNC_SUBTRACT);
    if (!gl.es) {
        gl.PolygonMode(GL_FRONT_AND_BACK, GL_LINE);
        gl.PrimitiveRestartIndex(1);
        gl.LogicOp(GL_INVERT);
        for (const GLenum feature : {GL_PRIMITIVE_RESTART, GL_COLOR_LOGIC_OP, GL_CLIP_DISTANCE0}) {
            gl.Enable(feature);
        }
    }
}

TEST(GlHost, ItsStateNeitherSpoilsACrowdsChangesNorIsChangedByThem) {
    constexpr int side = 100;
    for (const bool is_upside_down : {false, true}) {
        Rig rig({side, side});
        Crowd crowd(rig.renderer);
        Sprite dot = rig.sprite(drawing({"r"}));
        std::vector<SpriteId> ids;
        std::vector<std::array<Vec2, 2>> bodies;
        for (int i = 0; i < side * side; ++i) {
            dot.position = {i % side, i / side};
            ids.push_back(crowd.add(dot));
            bodies.push_back({dot.position});
        }
        const GlBuffer buffer(rig.gl, bodies);
        rig.draw(crowd, {.sort = Sort::y});
        set_unusual_state(rig);
        rig.gl.Enable(GL_SCISSOR_TEST);
        rig.gl.Scissor(0, 0, side, side);
        if (is_upside_down && !rig.gl.es && rig.gl.version >= 45) {
            constexpr GLenum depth_from_zero = 0x935F;
            reinterpret_cast<void(GLAD_API_PTR*)(GLenum, GLenum)>(rig.target.loader()("glClipControl"))(
                GL_UPPER_LEFT, depth_from_zero);
        }
        const auto before = snapshot(rig.gl);
        // Thirty pairs of dots trade places, and one of each turns green.
        for (std::size_t i = 0; i < 30; ++i) {
            const std::size_t other = ids.size() - 1 - i * 97;
            crowd.set_position(ids[i * 97], bodies[other][0]);
            crowd.set(ids[other], {.sheet = dot.sheet, .position = bodies[i * 97][0], .flash = green});
        }
        for (const bool is_from_buffer : {false, true}) {
            const Image picture = rig.draw(crowd, {.sort = Sort::y});
            EXPECT_EQ(std::pair(count_of(picture, green), count_of(picture, red)), std::pair(30, side * side - 30));
            crowd.set_positions_from({buffer.name, 0, sizeof bodies[0]}, ids.size());
            EXPECT_EQ(snapshot(rig.gl), before) << is_from_buffer;
        }
        EXPECT_EQ(crowd.pick({side - 0.5, side - 0.5}, {}), ids.back());
        crowd.reserve(50'000);
        crowd.warm_up();
        EXPECT_EQ(snapshot(rig.gl), before);
        EXPECT_EQ(count_of(rig.draw(crowd), green), 30);
    }
}

TEST(GlHost, GroupsLightsAndEffectsNeitherSufferFromItsStateNorChangeIt) {
    Rig rig({3, 1});
    rig.target.clear(black);
    set_unusual_state(rig);
    const auto before = snapshot(rig.gl);
    {
        RenderTarget target(rig.renderer, {4, 4});
        target.paint({100, 100, 0}, {});
        target.blur(2);
        target.glow({.threshold = 0});
        EXPECT_NE(target.ui_texture(), 0);
        SpriteList list;
        const GroupScope scope = list.group({.clip = FloatRect{0, 0, 2, 1}});
        list.add(target.sprite());
        add_circle(list, {.position = {9.8, 0.5}, .tint = blue}, 9);
        const std::array lights{Light{.radius = 9999, .color = {255, 0, 255}}};
        rig.renderer.draw(list, rig.view, {}, {.filter = Filter::smooth, .lighting = Lighting{.lights = lights}});
        Image expected = drawing({"kbk"});
        expected.at(0, 0) = {160, 0, 51};
        EXPECT_TRUE(within(has_coarse_corners() ? 8 : 3, rig.renderer.read(), expected));
    }
    EXPECT_EQ(snapshot(rig.gl), before);
}

TEST(GlHost, MotionsAndParticlesNeitherSufferFromItsStateNorChangeIt) {
    Rig rig({3, 1});
    rig.target.clear(black);
    set_unusual_state(rig);
    const auto before = snapshot(rig.gl);
    {
        Crowd crowd(rig.renderer);
        crowd.add(rig.sprite(drawing({"r"})), {.velocity = {4, 0}});
        crowd.add(Emitter{.sprite = rig.sprite(drawing({"g"})), .bursts = {{1}}, .speed = 2, .direction = 0});
        crowd.draw(rig.view, 500ms, {.sort = Sort::y});
        EXPECT_EQ(rig.renderer.read(), drawing({"kgr"}));
    }
    EXPECT_EQ(snapshot(rig.gl), before);
}

TEST(GlHost, ExtrasTargetsAndReadingLeaveItsStateAlone) {
    Rig rig({3, 2});
    rig.target.clear(white);
    set_unusual_state(rig);
    const auto before = snapshot(rig.gl);
    {
        RenderTarget target(rig.renderer, {3, 2}, true);
        const ShaderId shader = rig.renderer.compile(
            "vec4 shade(vec2 at) { return sprite_color(at) * texelFetch(flipbook_textures[2], ivec2(0), 0); }");
        SpriteList list;
        Sprite sprite = rig.sprite(drawing({"rw"}));
        sprite.blend = Blend::multiply;
        list.add(sprite, {.palette = rig.renderer.add_palette(std::array{ColorSwap{red, green}})});
        Crowd crowd(rig.renderer);
        crowd.add_all(list);
        target.paint({0, 255, 255}, [&] { crowd.draw(rig.view, {}); });
        EXPECT_EQ(target.read().at(0, 0), green);
        const std::array textures{0U, 0U, target.texture()};
        rig.renderer.draw(list, rig.view, {}, {.shader = shader, .textures = textures});
        EXPECT_EQ(rig.renderer.read().at(1, 0), (Color{0, 255, 255}));
        target.show();
        EXPECT_EQ(rig.renderer.read(), rig.renderer.sheet_from_texture({target.texture(), {3, 2}, true}).image(0));
        EXPECT_EQ(snapshot(rig.gl), before);
    }
    EXPECT_EQ(snapshot(rig.gl), before);
}

TEST(GlHost, NeitherSidesStateBreaksTheOther) {
    // The cap spreads the frame and its mipmaps over a texture array.
    for (const auto& [count, cap] : {std::pair{1, 0}, {5000, 0}, {5000, 8}}) {
        Rig rig({3, 2}, {}, Rig::with_depth);
        rig.target.clear(clear);
        set_unusual_state(rig);
        const auto before = snapshot(rig.gl);
        const auto check = [&](const char* step) { EXPECT_EQ(snapshot(rig.gl), before) << step; };
        {
            Renderer renderer(rig.target.loader(), on_tested_path({.occlusion = false, .max_texture_size = cap}));
            check("create");
            std::vector<Sprite> sprites(count,
                                        {renderer.upload(Sheet::from_image(sample_frame(0), {.anchor = Vec2{0, 0}}))});
            check("upload");
            static_cast<void>(renderer.compile("vec4 shade(vec2 texel) { return vec4(1); }"));
            check("compile");
            renderer.warm_up();
            check("warm up");
            renderer.draw(sprites, rig.view, {});
            check("draw");
            sprites[0].layer = 1;
            renderer.draw(sprites, rig.view, {});
            check("sorted draw");
            Crowd crowd(renderer);
            for (const Sprite& sprite : sprites) {
                crowd.add(sprite);
            }
            check("add to a crowd");
            crowd.warm_up();
            crowd.draw(rig.view, {}, {.depth = Depth::order});
            crowd.set_z(crowd.add(sprites[0]), 0.5F);
            crowd.draw(rig.view, {});
            check("draw a crowd");
            const SheetId large = renderer.upload(Sheet::from_image(Image({cap == 0 ? 300 : 3, 2}, red)));
            check("grow the atlas");
            renderer.release(large);
            check("shrink the atlas");
            renderer.draw(sprites, rig.view, {});
            renderer.release(sprites[0].sheet);
            check("release");
        }
        check("destroy");
        EXPECT_EQ(rig.target.read(), sample_frame(0));
    }
}

TEST(GlHost, WithoutRestoringTheHostsStateStillCannotBreakUs) {
    Rig rig({3, 2});
    const Sprite sprite = rig.sprite(sample_frame(0));
    rig.target.clear(clear);
    set_unusual_state(rig);
    rig.renderer.draw({&sprite, 1}, rig.view, {}, {.restore_state = false, .target = DrawTarget{{3, 2}}});
    EXPECT_EQ(rig.target.read(), sample_frame(0));
    EXPECT_EQ(rig.gl.integer(GL_DEPTH_WRITEMASK), GL_TRUE);
    EXPECT_EQ(rig.gl.integer(GL_STENCIL_WRITEMASK) & 255, 255);
    EXPECT_EQ(rig.gl.integer(GL_VERTEX_ARRAY_BINDING), 0);
    EXPECT_EQ(rig.gl.integer(GL_ACTIVE_TEXTURE), GL_TEXTURE0);
}

TEST(GlHost, AnAdvancedBlendEquationIsPartOfTheState) {
    constexpr GLenum multiply = 0x9294;
    Rig rig({1, 1});
    const Sprite sprite = rig.sprite(drawing({"g"}));
    rig.gl.BlendEquation(multiply);
    if (rig.gl.GetError() != GL_NO_ERROR) {
        ASSERT_EQ(std::getenv("FLIPBOOK_TEST_COMPATIBILITY"), nullptr);
        GTEST_SKIP() << "this driver lacks KHR_blend_equation_advanced";
    }
    EXPECT_EQ(rig.draw(sprite), drawing({"g"}));
    EXPECT_EQ(rig.gl.binding(GL_BLEND_EQUATION_RGB), multiply);
}

TEST(GlHost, KeepsToTheViewportAndTheScissor) {
    Rig rig({6, 4});
    insist_on_occlusion(rig.renderer);
    const std::array sprites{rig.sprite(Image({9, 9}, red), {-2, -2}), rig.sprite(drawing({"gg"}), {0, 1})};
    rig.gl.Viewport(1, 1, 4, 3);
    rig.gl.Enable(GL_SCISSOR_TEST);
    rig.gl.Scissor(2, 0, 9, 3);
    rig.view = ortho({4, 3});
    EXPECT_EQ(rig.draw(sprites, {}, clear), drawing({"......", "..grr.", "..rrr.", "......"}));
}

TEST(GlHost, YUpAndYDownMatricesGiveOnePicture) {
    Rig rig({3, 3});
    Sprite sprite = rig.sprite(sample_frame(0));
    rig.view = glm::ortho(0.0F, 3.0F, 3.0F, 0.0F);
    EXPECT_EQ(rig.draw(sprite, {}, clear), drawing({"rgb", "wk.", "..."}));
    rig.view = glm::ortho(0.0F, 3.0F, 0.0F, 3.0F);
    sprite.position.y = 3;
    sprite.scale.y = -1;
    EXPECT_EQ(rig.draw(sprite, {}, clear), drawing({"rgb", "wk.", "..."}));
}

TEST(GlHost, PerspectiveCullsOnlyWhatIsOutOfSight) {
    Rig rig(RandomScene::size);
    Renderer plain(rig.target.loader(), {.plain = true});
    const Sheet sheet = Sheet::from_image(drawing({"rgbw", "wkrg", "gbwk"}));
    const std::array ids{rig.renderer.upload(sheet), plain.upload(sheet)};
    // From above, and then with the horizon in view.
    for (const float height : {60.0F, 10.0F}) {
        const Mat4 view = glm::perspective(1.0F, 2.0F, 1.0F, 900.0F) *
                          glm::lookAt(glm::vec3(75, -20, height), {75, 35, 0}, {0, 0, 1});
        std::array<std::size_t, 2> drawn{};
        const auto picture = [&](Renderer& renderer, std::size_t which) {
            std::vector<Sprite> field;
            field.reserve(900);
            for (int i = 0; i < 900; ++i) {
                field.push_back(
                    {.sheet = ids.at(which), .position = {i % 30 * 31 - 390, i / 30 * 31 - 430}, .scale = {7, 7}});
            }
            rig.target.clear(black);
            drawn.at(which) = renderer.draw(field, view, {}).drawn;
            return rig.target.read();
        };
        const Image tuned = picture(rig.renderer, 0);
        EXPECT_TRUE(within(1, tuned, picture(plain, 1))) << height;
        EXPECT_GT(count_of(tuned, red), 20);
        EXPECT_EQ(drawn[0]<drawn[1] / 2, height> 50);
    }
}

TEST(GlHost, DepthAndStencilAreTestedButNotWritten) {
    Rig rig({3, 1});
    const HostTarget target(rig, 0);
    rig.target.clear(black);
    rig.gl.Enable(GL_SCISSOR_TEST);
    for (int x = 0; x < 3; ++x) {
        rig.gl.Scissor(x, 0, 1, 1);
        rig.gl.ClearBufferfi(GL_DEPTH_STENCIL, 0, x == 0 ? 0.1F : 1.0F, x == 1 ? 1 : 0);
    }
    rig.gl.Disable(GL_SCISSOR_TEST);
    rig.gl.Enable(GL_DEPTH_TEST);
    rig.gl.Enable(GL_STENCIL_TEST);
    rig.gl.StencilFunc(GL_EQUAL, 0, 255);
    rig.gl.StencilOp(GL_KEEP, GL_KEEP, GL_INCR);
    rig.renderer.draw(std::array{rig.sprite(drawing({"rrr"})), rig.sprite(drawing({"ggg"}))}, rig.view, {});
    EXPECT_EQ(target.read(), drawing({"kkg"}));
}

TEST(GlHost, AnSrgbTargetKeepsTheArtsColours) {
    Rig rig({2, 1});
    const HostTarget target(rig, 0, GL_SRGB8_ALPHA8);
    if (!rig.gl.es) {
        rig.gl.Enable(GL_FRAMEBUFFER_SRGB);
    }
    rig.target.clear(black);
    rig.renderer.draw(
        std::array{rig.sprite(Image({1, 1}, {200, 100, 30})), rig.sprite(Image({1, 1}, {255, 255, 255, 128}), {1, 0})},
        rig.view, {});
    EXPECT_LE(distance(target.read().at(0, 0), {200, 100, 30}), 1);
    EXPECT_LE(distance(target.read().at(1, 0), {188, 188, 188}), 1) << "half of the light";
}

TEST(GlHost, TheHostMaySayWhetherTheTargetIsSrgb) {
    Rig rig({1, 1});
    const Sprite grey = rig.sprite(Image({1, 1}, {188, 188, 188}));
    EXPECT_LE(distance(rig.draw(grey, {.srgb = true}).at(0, 0), {128, 128, 128}), 1) << "its share of the light";
    EXPECT_EQ(rig.draw(grey, {.target = DrawTarget{{1, 1}, false, true}, .srgb = false}).at(0, 0),
              (Color{188, 188, 188}));
}

TEST(GlHost, ASecondDrawBufferIsLeftAlone) {
    Rig rig({1, 1});
    const detail::Device& gl = rig.gl;
    const Sprite sprite = rig.sprite(drawing({"g"}));
    const HostTarget target(rig, 0);
    GLuint second = 0;
    gl.GenRenderbuffers(1, &second);
    gl.BindRenderbuffer(GL_RENDERBUFFER, second);
    gl.RenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, 1, 1);
    gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT2, GL_RENDERBUFFER, second);
    const std::array<GLenum, 3> buffers{GL_COLOR_ATTACHMENT0, GL_NONE, GL_COLOR_ATTACHMENT2};
    gl.DrawBuffers(3, buffers.data());
    std::vector<DrawOptions> ways{{}, {.restore_state = false}, {.target = DrawTarget{{1, 1}}}};
    if (!gl.es) {
        ways.push_back({.restore_state = false, .target = DrawTarget{{1, 1}}});
    }
    for (const DrawOptions& options : ways) {
        gl.ClearColor(0, 0, 1, 1);
        gl.Clear(GL_COLOR_BUFFER_BIT);
        rig.renderer.draw({&sprite, 1}, rig.view, {}, options);
        EXPECT_EQ(gl.binding(GL_DRAW_BUFFER2), GL_COLOR_ATTACHMENT2);
        std::array<Color, 2> found{};
        for (const std::size_t i : {0, 1}) {
            gl.ReadBuffer(buffers.at(2 * i));
            gl.ReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &found.at(i));
        }
        EXPECT_THAT(found, ElementsAre(green, blue));
    }
}

TEST(GlHost, EachDrawBufferKeepsItsOwnBlending) {
    Rig rig({1, 1});
    const detail::Device gl(rig.target.loader());
    if (gl.version < (gl.es ? 32 : 40)) {
        GTEST_SKIP() << "in this version, all draw buffers blend alike";
    }
    Sprite sprite = rig.sprite(drawing({"g"}));
    gl.blend_func_separate_i(1, GL_ZERO, GL_SRC_COLOR, GL_ZERO, GL_ONE);
    gl.blend_equation_i(1, GL_MAX);
    for (const Blend blend : {Blend::normal, Blend::screen}) {
        sprite.blend = blend;
        EXPECT_EQ(rig.draw(sprite, {}, clear), drawing({"g"}));
        const auto second = [&](GLenum name) {
            GLint value = -1;
            gl.GetIntegeri_v(name, 1, &value);
            return value;
        };
        EXPECT_EQ(second(GL_BLEND_DST_RGB), GL_SRC_COLOR);
        EXPECT_EQ(second(GL_BLEND_EQUATION_RGB), GL_MAX);
    }

    gl.ColorMaski(1, GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    RenderTarget(rig.renderer, {1, 1}).paint(red, {});
    rig.renderer.draw(sprite, rig.view, {}, {.lighting = Lighting{}});
    std::array<GLint, 4> mask{-1, -1, -1, -1};
    gl.GetIntegeri_v(GL_COLOR_WRITEMASK, 1, mask.data());
    EXPECT_THAT(mask, testing::Each(0));
}

#ifdef __EMSCRIPTEN__
TEST(GlHost, WhatJavaScriptBoundIsBoundAgain) {
    Rig rig({1, 1});
    // clang-format off
    EM_ASM({
        GLctx.bindTexture(GLctx.TEXTURE_2D, GLctx.itsTexture = GLctx.createTexture());
        GLctx.bindVertexArray(GLctx.itsArray = GLctx.createVertexArray());
    });
    EXPECT_EQ(rig.draw(rig.sprite(drawing({"g"}))), drawing({"g"}));
    const int kept = EM_ASM_INT({
        return GLctx.getParameter(GLctx.TEXTURE_BINDING_2D) == GLctx.itsTexture &&
               GLctx.getParameter(GLctx.VERTEX_ARRAY_BINDING) == GLctx.itsArray;
    });
    // clang-format on
    EXPECT_EQ(kept, 1);
}
#endif

TEST(GlHost, TwoRenderersOnTwoContexts) {
    Rig first({1, 1});
    const Sprite one = first.sprite(drawing({"r"}));
    Rig second({1, 1});
    const Sprite two = second.sprite(drawing({"g"}));
    EXPECT_EQ(second.draw(std::array{two, one}), drawing({"g"}));
    first.target.make_current();
    EXPECT_EQ(first.draw(std::array{one, two}), drawing({"r"}));
    EXPECT_EQ(first.stats.skipped, 1);
}

#ifndef __EMSCRIPTEN__
TEST(GlHost, SheetsLoadOnWorkerThreads) {
    Rig rig({3, 2});
    std::vector<std::future<Sheet>> loads;
    for (const char* name : {"hash.json", "starling.xml", "old.atlas", "phaser.json"}) {
        loads.push_back(std::async(std::launch::async, [name] {
            return load_bytes(name, samples().at(name), {.anchor = Vec2{0, 0}});
        }));
    }
    for (std::future<Sheet>& load : loads) {
        EXPECT_EQ(rig.draw(Sprite{rig.renderer.upload(load.get())}, {}, clear), sample_frame(0));
    }
}
#endif

TEST(GlHost, TenThousandUploadsAndReleasesLeaveNothingBehind) {
    Rig rig({1, 1});
    const Sprite keeper = rig.sprite(drawing({"g"}));
    const auto churn = [&](int rounds) {
        for (int round = 0; round < rounds; ++round) {
            const Sprite sprite = rig.sprite(Image({1 + round % 50, 1 + round % 31}, red));
            if (round % 100 == 0) {
                EXPECT_EQ(rig.draw(sprite), drawing({"r"}));
            }
            rig.renderer.release(sprite.sheet);
        }
        int objects = 0;
        for (GLuint name = 1; name < 30'000; ++name) {
            objects +=
                rig.gl.IsTexture(name) + rig.gl.IsBuffer(name) + rig.gl.IsProgram(name) + rig.gl.IsVertexArray(name);
        }
        return std::pair{objects, detail::Access::internals(rig.renderer)->textures.page_size()};
    };
    const auto settled = churn(2000);
    const std::size_t bytes = bytes_in_use();
    EXPECT_EQ(churn(10'000), settled);
    EXPECT_LT(bytes_in_use(), bytes + 40'000) << "by four bytes a round";
    EXPECT_EQ(rig.draw(keeper), drawing({"g"}));
}

TEST(GlHost, WithNoContextTheErrorSaysSo) {
    EXPECT_TRUE(refuses(ErrorCode::no_context, {"no OpenGL context"},
                        [] { return Renderer([](const char*) -> void* { return nullptr; }); }));
}

} // namespace
} // namespace flipbook::test
