// The order that compute shaders give a crowd, and when they are chosen. With none, each test checks the CPU's way.

#include "gl/compute.hpp"
#include "gl/offscreen.hpp"
#include "support/gl.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include <thread>

namespace flipbook::test {
namespace {

using Hooks = std::map<std::string_view, Loader::Function>;

Loader hooked(const Loader& real, const Hooks& hooks) {
    return [=](const char* name) { return hooks.contains(name) ? hooks.at(name) : real(name); };
}

/// In place of a crowd's draw call, it notes which sprites that would draw.
struct ListReader {
    static Loader loader(const Rig& rig) {
        gl = &rig.gl;
        return hooked(rig.target.loader(), {{"glDrawElementsIndirect", reinterpret_cast<Loader::Function>(indirect)}});
    }
    static void GLAD_API_PTR indirect(GLenum /*mode*/, GLenum /*type*/, const void* /*offset*/) {
        gl->memory_barrier(~GLbitfield{0});
        std::array<std::uint32_t, 2> command{};
        std::memcpy(command.data(),
                    gl->MapBufferRange(detail::gl43::indirect_buffer, 0, sizeof command, GL_MAP_READ_BIT),
                    sizeof command);
        gl->UnmapBuffer(detail::gl43::indirect_buffer);
        const std::size_t quads = command[0] / 6 * command[1];
        constexpr GLsizei width = 4096;
        const auto lines = static_cast<GLsizei>((quads / 2 + width - 1) / width);
        std::vector<std::array<std::uint32_t, 2>> entries(2 * width * lines);
        gl->ActiveTexture(GL_TEXTURE0 + detail::stream_unit);
        const detail::CopySource source(*gl, gl->binding(GL_TEXTURE_BINDING_2D));
        gl->ReadPixels(0, 0, width, lines, GL_RGBA_INTEGER, GL_UNSIGNED_INT, entries.data());
        indices.clear();
        for (const auto [index, frame] : std::span(entries).first(quads)) {
            if (frame != ~0U) {
                indices.push_back(index);
            }
        }
    }
    static inline const detail::Device* gl = nullptr;
    static inline std::vector<std::uint32_t> indices;
};

/// Ties, both zeros, numbers too small to be normal, and numbers whose sums overflow.
float awkward_number(Dice& dice) {
    const float sign = dice.one_in(2) ? 1 : -1;
    const std::array kinds{0.0F,
                           static_cast<float>(dice.whole(0, 3)),
                           dice.real(0, 1000),
                           std::bit_cast<float>(dice.whole(0, 40)),
                           std::bit_cast<float>(dice.whole(0x400000, 0x1800000)),
                           std::ldexp(dice.real(1, 2), dice.whole(-126, 126)),
                           std::ldexp(dice.real(1, 1.99F), 127)};
    return sign * kinds.at(dice.whole(0, kinds.size() - 1));
}

TEST(GlResident, ComputeShadersGiveExactlyTheCpusOrder) {
    Rig rig({8, 8});
    rig.renderer = Renderer(ListReader::loader(rig), {.compute = Compute::always});
    const Sprite dot = rig.sprite(drawing({"ww"}));
    unsigned seed = 0;
    for (const int count : {1, 127, 128, 129, 2500, 2500, 2500, 9000, 140'000}) {
        Dice dice(++seed);
        const glm::vec3 eye{dice.real(-9, 9), dice.real(-9, 9), dice.real(1, 9)};
        rig.view = glm::perspective(1.0F, 1.0F, 1.0F, 99.0F) * glm::lookAt(eye, glm::vec3(0), glm::vec3(0, 1, 0));
        const detail::Vec3 toward = detail::space_of(rig.view, {{{8, 8}}, {0, 0, 8, 8}}, {}).toward_camera;
        const int layers = std::array{0, 1, 32'767}.at(seed % 3);
        Crowd crowd(rig.renderer);
        std::vector<std::uint32_t> shown;
        std::vector<std::pair<int, detail::Vec3>> places;
        for (int index = 0; index < count; ++index) {
            Sprite sprite = dot;
            sprite.position = {awkward_number(dice), awkward_number(dice)};
            float z = awkward_number(dice);
            if (dice.one_in(2)) {
                // All but in one plane, where only the rounding tells them apart.
                sprite.position = {dice.real(-50, 50), dice.real(-50, 50)};
                z = (7 - toward[0] * sprite.position.x - toward[1] * sprite.position.y) / toward[2];
            }
            // So that each reaches into the view. With no compute shaders it is really drawn, so then none does.
            sprite.scale = rig.gl.has_compute() ? Vec2{3e38F, 0} : Vec2{};
            sprite.layer = static_cast<std::int16_t>(dice.one_in(2) ? dice.whole(-layers, layers) : 0);
            sprite.visible = index == 0 || !dice.one_in(9);
            const SpriteExtras extras{dice.one_in(20) ? std::optional(awkward_number(dice)) : std::nullopt};
            crowd.add(sprite, extras, z);
            places.push_back({sprite.layer, {sprite.position.x, extras.sort_y.value_or(sprite.position.y), z}});
            if (sprite.visible) {
                shown.push_back(index);
            }
        }
        for (const Sort sort : {Sort::depth, Sort::y, Sort::y_up, Sort::layer}) {
            const DrawStats stats = crowd.draw(rig.view, {}, {.sort = sort});
            if (!rig.gl.has_compute()) {
                ASSERT_NE(stats.sorted_on, Processor::gpu);
                continue;
            }
            const auto key = [&](std::uint32_t index) {
                const auto [layer, at] = places[index];
                const float height = sort == Sort::y ? at[1] : sort == Sort::y_up ? -at[1] : 0;
                return std::pair(layer, sort == Sort::depth ? detail::dot(toward, at) : height);
            };
            std::vector<std::uint32_t> expected = shown;
            std::stable_sort(expected.begin(), expected.end(), [&](auto a, auto b) { return key(a) < key(b); });
            ASSERT_TRUE(ListReader::indices == expected) << "seed " << seed << ", sort " << static_cast<int>(sort);
        }
    }
}

TEST(GlResident, ComputeShadersDropWhatIsOutOfView) {
    Rig rig({40, 25});
    rig.renderer = Renderer(ListReader::loader(rig), {.compute = Compute::always});
    Crowd crowd(rig.renderer);
    Sprite dot = rig.sprite(drawing({"r"}));
    for (int i = 0; i < 10'000; ++i) {
        dot.position = {i % 100, i / 100};
        crowd.add(dot);
    }
    for (const Vec2 center : {Vec2{50, 50}, {900, 0}}) {
        const DrawStats stats = crowd.draw(Camera{rig.target.size(), center}.matrix(), {});
        const std::size_t drawn = rig.gl.has_compute() ? ListReader::indices.size() : stats.drawn;
        EXPECT_TRUE(center.x < 100 ? drawn >= 1000 && drawn < 2000 : drawn == 0) << drawn;
    }
}

/// A GPU that draws nothing. It takes no time, or longer than all that the CPU has done since its last shader.
struct PretendedCard {
    enum Kind { quick, slow, software, cannot_compile, no_memory };

    static Loader loader(const Rig& rig, Kind given) {
        gl = &rig.gl;
        kind = given;
        return hooked(rig.target.loader(), {{"glGetString", reinterpret_cast<Loader::Function>(get_string)},
                                            {"glDispatchCompute", reinterpret_cast<Loader::Function>(dispatch)},
                                            {"glDrawElementsIndirect", reinterpret_cast<Loader::Function>(indirect)},
                                            {"glDrawElementsInstanced", reinterpret_cast<Loader::Function>(instanced)},
                                            {"glShaderSource", reinterpret_cast<Loader::Function>(shader_source)},
                                            {"glTexStorage2D", reinterpret_cast<Loader::Function>(storage)},
                                            {"glFinish", reinterpret_cast<Loader::Function>(finish)}});
    }
    static const GLubyte* GLAD_API_PTR get_string(GLenum name) {
        return name != GL_RENDERER ? gl->GetString(name)
                                   : reinterpret_cast<const GLubyte*>(kind == software ? "llvmpipe" : "A card");
    }
    static void GLAD_API_PTR dispatch(GLuint /*x*/, GLuint /*y*/, GLuint /*z*/) { ++dispatches; }
    static void GLAD_API_PTR indirect(GLenum /*mode*/, GLenum /*type*/, const void* /*offset*/) {}
    static void GLAD_API_PTR instanced(GLenum /*mode*/, GLsizei /*count*/, GLenum /*type*/, const void* /*offset*/,
                                       GLsizei /*instances*/) {}
    static void GLAD_API_PTR shader_source(GLuint shader, GLsizei count, const GLchar* const* texts,
                                           const GLint* lengths) {
        const GLchar* const nonsense = "?";
        const bool spoils = kind == cannot_compile && std::strstr(texts[0], "local_size_x") != nullptr;
        gl->ShaderSource(shader, count, spoils ? &nonsense : texts, lengths);
        compiled = std::chrono::steady_clock::now();
        delay.reset();
    }
    static void GLAD_API_PTR storage(GLenum target, GLsizei levels, GLenum format, GLsizei width, GLsizei height) {
        gl->TexStorage2D(target, levels, format, kind == no_memory ? -1 : width, height);
    }
    static void GLAD_API_PTR finish() {
        delay = delay.value_or(std::chrono::steady_clock::now() - compiled);
        if (kind == slow) {
            std::this_thread::sleep_for(*delay);
        }
    }
    static inline const detail::Device* gl = nullptr;
    static inline Kind kind = quick;
    static inline int dispatches = 0;
    static inline std::chrono::steady_clock::time_point compiled;
    static inline std::optional<std::chrono::steady_clock::duration> delay;
};

TEST(GlResident, ComputeShadersAreChosenOnlyWhereTheyShouldWin) {
    using Card = PretendedCard;
    Rig rig({100, 100});
    for (const Card::Kind kind : {Card::quick, Card::slow, Card::software, Card::cannot_compile, Card::no_memory}) {
        rig.renderer = Renderer(Card::loader(rig, kind));
        Crowd crowd(rig.renderer);
        Sprite dot = rig.sprite(drawing({"r"}));
        const auto sorter_of = [&](std::size_t count, float zoom) {
            for (std::size_t i = crowd.size(); i < count; ++i) {
                dot.position = {i % 100, i / 100 % 100};
                crowd.add(dot);
            }
            return crowd.draw(Camera{{100, 100}, {50, 50}, zoom}.matrix(), {}, {.sort = Sort::y}).sorted_on;
        };
        EXPECT_EQ(sorter_of(10'000, 1), Processor::cpu);
        EXPECT_EQ(sorter_of(80'000, 1), kind == Card::quick && rig.gl.has_compute() ? Processor::gpu : Processor::cpu)
            << kind;
        EXPECT_EQ(sorter_of(80'000, 8), Processor::cpu);
    }
}

TEST(GlResident, MotionsAndParticlesTakeComputeShadersOnlyForWorkThatTheySave) {
    Rig rig({100, 100});
    rig.renderer = Renderer(PretendedCard::loader(rig, PretendedCard::quick));
    const Sprite dot = rig.sprite(drawing({"r"}), {50, 50});
    const auto computes = [&](Crowd& crowd, Time now, Sort sort) {
        for (int draw = 0; draw < 40; ++draw) {
            PretendedCard::dispatches = 0;
            crowd.draw(rig.view, now + draw * 1us, {.sort = sort});
        }
        return PretendedCard::dispatches > 0;
    };
    const bool can = rig.gl.has_compute();
    Crowd flock(rig.renderer);
    for (int count = 0; count < 70'000; ++count) {
        flock.add(dot, {.velocity = {9, 0}});
    }
    EXPECT_FALSE(computes(flock, 1s, Sort::layer));
    EXPECT_EQ(computes(flock, 1s, Sort::y), can);
    EXPECT_EQ(computes(flock, 60s, Sort::layer), can) << "they have all flown out of view";
    for (const bool as_one : {false, true}) {
        Crowd fountain(rig.renderer);
        fountain.add(Emitter{.sprite = dot, .rate = 70'000, .sorts_as_one = as_one});
        EXPECT_EQ(computes(fountain, 0s, Sort::y), can && !as_one);
    }
}

} // namespace

} // namespace flipbook::test
