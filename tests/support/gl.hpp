#pragma once

#include "render/renderer_state.hpp"
#include "support/batch.hpp"

#include <flipbook/window.hpp>

#include <cmath>
#include <numeric>

namespace flipbook::test {

inline bool wants_gles() {
    return std::getenv("FLIPBOOK_TEST_GLES") != nullptr;
}

/// CTest runs every pixel test on both paths. On the GPU's, crowds use compute shaders if there are any. A test that
/// names a path or a way keeps it.
inline RendererOptions on_tested_path(RendererOptions options = {}) {
    const char* name = std::getenv("FLIPBOOK_TEST_PATH");
    if (options.path == RenderPath::automatic && name != nullptr) {
        EXPECT_THAT(name, testing::AnyOf(testing::StrEq("gpu"), testing::StrEq("software")));
        options.path = std::string_view(name) == "gpu" ? RenderPath::gpu : RenderPath::software;
    }
    if (options.compute == Compute::automatic && name != nullptr && std::string_view(name) == "gpu") {
        options.compute = Compute::always;
    }
    return options;
}

/// A context and a renderer. With no context it throws, and the test fails.
struct Rig {
    enum DepthBuffer { no_depth, with_depth };

    explicit Rig(Size size, const RendererOptions& options = {}, DepthBuffer depth = no_depth)
        : target({size, wants_gles(), depth == with_depth}), gl(target.loader()),
          renderer(target.loader(), on_tested_path(options)) {
        corner_step = std::ldexp(1.0, -std::min(gl.integer(GL_SUBPIXEL_BITS), 8));
        // A driver that fails to load would otherwise be replaced by another without a word.
        if (const char* driver = std::getenv("FLIPBOOK_TEST_DRIVER")) {
            EXPECT_THAT(std::string(gl.names.renderer), HasSubstr(driver));
        }
    }
    Rig(const Rig&) = delete;
    Rig& operator=(const Rig&) = delete;
    ~Rig() {
        target.make_current();
        EXPECT_EQ(gl.GetError(), GL_NO_ERROR);
    }

    Image draw(std::span<const Sprite> sprites, const DrawOptions& options = {}, Color background = black,
               Time now = {}) {
        target.clear(background);
        stats = renderer.draw(sprites, view, now, options);
        return target.read();
    }
    Image draw(const Sprite& sprite, const DrawOptions& options = {}, Color background = black, Time now = {}) {
        return draw({&sprite, 1}, options, background, now);
    }
    Image draw(const std::same_as<SpriteList> auto& list, const DrawOptions& options = {}, Color background = black,
               Time now = {}) {
        target.clear(background);
        stats = renderer.draw(list, view, now, options);
        return target.read();
    }
    Image draw(Crowd& crowd, const DrawOptions& options = {}, Color background = black, Time now = {}) {
        target.clear(background);
        stats = crowd.draw(view, now, options);
        return target.read();
    }
    /// A sprite of the image, with its pivot at the top left.
    Sprite sprite(const Image& image, Vec2 position = {}) {
        return {.sheet = renderer.upload(Sheet::from_image(image, {.anchor = Vec2{0, 0}})), .position = position};
    }

    Headless target;
    detail::Device gl;
    Renderer renderer;
    Mat4 view = ortho(target.size());
    DrawStats stats;
};

inline std::vector<detail::Streaming> ways_of_streaming(const detail::Device& gl) {
    std::vector ways{detail::Streaming::texture};
    if (!gl.es) {
        ways.push_back(detail::Streaming::mapped_range);
    }
    if (!gl.es && gl.buffer_storage != nullptr) {
        ways.push_back(detail::Streaming::persistent);
    }
    return ways;
}

/// In scenes as small as the tests', occlusion would rightly give up at once.
inline void insist_on_occlusion(Renderer& renderer) {
    detail::Access::internals(renderer)->arrays.occluder().costs() = insistent_costs;
}

/// A host's own framebuffer, with depth and stencil, bound from the start.
class HostTarget {
public:
    HostTarget(Rig& rig, int samples, GLenum format = GL_RGBA8)
        : rig_(rig), drawn_(make(samples, format)), resolved_(make(0, format)) {
        rig.gl.BindFramebuffer(GL_FRAMEBUFFER, drawn_);
    }

    /// The stored bytes.
    [[nodiscard]] Image read() const {
        const detail::Device& gl = rig_.gl;
        const auto [width, height] = rig_.target.size();
        Image image({width, height});
        gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved_);
        gl.BlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        gl.BindFramebuffer(GL_FRAMEBUFFER, resolved_);
        for (int y = 0; y < height; ++y) {
            gl.ReadPixels(0, height - 1 - y, width, 1, GL_RGBA, GL_UNSIGNED_BYTE, &image.at(0, y));
        }
        gl.BindFramebuffer(GL_FRAMEBUFFER, drawn_);
        return image;
    }

private:
    [[nodiscard]] GLuint make(int samples, GLenum format) const {
        const detail::Device& gl = rig_.gl;
        GLuint framebuffer = 0;
        gl.GenFramebuffers(1, &framebuffer);
        gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        for (const bool color : {true, false}) {
            GLuint buffer = 0;
            gl.GenRenderbuffers(1, &buffer);
            gl.BindRenderbuffer(GL_RENDERBUFFER, buffer);
            gl.RenderbufferStorageMultisample(GL_RENDERBUFFER, samples, color ? format : GL_DEPTH24_STENCIL8,
                                              rig_.target.size().width, rig_.target.size().height);
            gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, color ? GL_COLOR_ATTACHMENT0 : GL_DEPTH_STENCIL_ATTACHMENT,
                                       GL_RENDERBUFFER, buffer);
        }
        EXPECT_EQ(gl.CheckFramebufferStatus(GL_FRAMEBUFFER), GL_FRAMEBUFFER_COMPLETE);
        return framebuffer;
    }

    Rig& rig_;
    GLuint drawn_;
    GLuint resolved_;
};

/// A host's own buffer.
struct GlBuffer {
    template <class Value> GlBuffer(const detail::Device& device, const std::vector<Value>& values) : gl(device) {
        gl.GenBuffers(1, &name);
        gl.BindBuffer(GL_ARRAY_BUFFER, name);
        gl.BufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(values.size() * sizeof(Value)), values.data(),
                      GL_STATIC_DRAW);
        gl.BindBuffer(GL_ARRAY_BUFFER, 0);
    }
    GlBuffer(const GlBuffer&) = delete;
    GlBuffer& operator=(const GlBuffer&) = delete;
    ~GlBuffer() { gl.DeleteBuffers(1, &name); }

    const detail::Device& gl;
    GLuint name = 0;
};

inline int count_of(const Image& image, Color color) {
    return static_cast<int>(std::count(image.pixels.begin(), image.pixels.end(), color));
}

/// Two programs may round a turned sprite's samples to different sides of a texel's edge.
inline int pixels_that_differ(const Image& a, const Image& b) {
    return std::inner_product(a.pixels.begin(), a.pixels.end(), b.pixels.begin(), 0, std::plus(),
                              [](Color x, Color y) { return distance(x, y) > 1; });
}

/// `allowed(i)` is how far pixel i may be off.
template <class Allowed> testing::AssertionResult matches(const Image& actual, const Image& expected, Allowed allowed) {
    for (std::size_t i = 0; i < expected.pixels.size(); ++i) {
        if (distance(actual.pixels.at(i), expected.pixels[i]) > allowed(i)) {
            return testing::AssertionFailure() << "pixel " << i % expected.size.width << ',' << i / expected.size.width
                                               << " is " << testing::PrintToString(actual.pixels[i]) << ", not "
                                               << testing::PrintToString(expected.pixels[i]) << " ± " << allowed(i);
        }
    }
    return testing::AssertionSuccess();
}

inline testing::AssertionResult within(int levels, const Image& actual, const Image& expected) {
    return matches(actual, expected, [&](std::size_t /*pixel*/) { return levels; });
}

} // namespace flipbook::test
