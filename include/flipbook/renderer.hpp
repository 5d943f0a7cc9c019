#pragma once

#include <flipbook/art.hpp>
#include <flipbook/camera.hpp>
#include <flipbook/draw_options.hpp>
#include <flipbook/sprite_list.hpp>

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>

namespace flipbook {

/// Finds OpenGL functions by name: `glfwGetProcAddress`, `SDL_GL_GetProcAddress`, `Window::loader()`.
class Loader {
public:
    /// Any function of OpenGL's.
    using Function = void (*)();
    /// From anything that takes a name and gives a pointer.
    template <std::invocable<const char*> Find>
    Loader(Find find) : find_([find](const char* name) { return reinterpret_cast<Function>(find(name)); }) {}
    /// Null if there is no such function.
    Function operator()(const char* name) const { return find_(name); }

private:
    std::function<Function(const char*)> find_;
};

/// What kind of device a draw is tuned for. Both give the same picture.
enum class RenderPath : std::uint8_t {
    /// `software` on a known software rasteriser, and `gpu` elsewhere.
    automatic,
    /// Pixels are cheap, so the CPU looks for hidden sprites only in a deep pile.
    gpu,
    /// Pixels are expensive, so it looks for them sooner, and uses the shaders that llvmpipe fills quickest.
    software,
};

/// When compute shaders cull, sort and pose a crowd, on a device that has them. Both ways give the same picture.
enum class Compute : std::uint8_t {
    /// When many sprites are in view, and the GPU has proved to be the quicker.
    automatic,
    /// The CPU keeps the order, as it does on OpenGL 3.3 and WebGL 2.
    never,
    /// For any crowd. A draw throws if they do not compile, or have no memory.
    always,
};

/// How a renderer works.
struct RendererOptions {
    /// Turns off trimming, culling, occlusion and driver-specific paths: the baseline to compare with.
    bool plain = false;
    /// Lets `Renderer::draw` skip hidden pixels wherever that is safe and should save time.
    bool occlusion = true;
    /// How many threads a draw may use, the caller's included. With 1, none is started.
    int threads = 1;
    /// Caps the side of an atlas page; 0 means the device's limit.
    int max_texture_size = 0;
    /// `plain` always takes the GPU path.
    RenderPath path = RenderPath::automatic;
    /// For its crowds. `plain` never uses compute shaders.
    Compute compute = Compute::automatic;
};

/// A 2D texture of the host's.
struct HostTexture {
    /// Its OpenGL name.
    std::uint32_t name = 0;
    /// Of its first level, in pixels.
    Size size{};
    /// Whether its first row is the picture's bottom, as in a texture that was drawn into.
    bool bottom_up = false;
};

/// Draws sprites into the current framebuffer, viewport and scissor, through the host's depth and
/// stencil tests, and leaves all GL state as it found it. A call that needs OpenGL throws `no_context`
/// unless the renderer's own context is current. It may be destroyed at any time, even after that context.
class FLIPBOOK_API Renderer {
public:
    /// Throws unless OpenGL 3.3 or OpenGL ES 3.0 is current.
    explicit Renderer(const Loader& loader, const RendererOptions& options = {});
    Renderer(Renderer&& other) noexcept;
    Renderer& operator=(Renderer&& other) noexcept;
    ~Renderer();

    /// Opens a file as `Sheet::load` does, and sends its frames and their mipmaps. Throws, and changes nothing, if a
    /// frame is larger than the largest texture, the atlas is full, or the driver has no memory for it.
    [[nodiscard]] Art load(const std::filesystem::path& path, const SheetOptions& options = {});
    /// The same for a sheet that you have, such as one that another thread loaded.
    [[nodiscard]] Art load(const Sheet& sheet);
    /// Loads again the art, fonts, panels and tilesets that it has drawn or loaded, if their files have changed. Call
    /// it once a frame: it looks at each file five times a second, and at only a few in one call. If a file is broken,
    /// the old art stays and a warning says why. No other thread may use that art meanwhile. Returns how many it
    /// loaded.
    int reload_changed();

    /// As `load`, for art whose life you manage yourself, with `replace` and `release`. It is never reloaded.
    [[nodiscard]] SheetId upload(const Sheet& sheet);
    /// Swaps the sheet under an id from `upload`. Live sprites go on with the clips of the same names. Those whose clip
    /// is gone are skipped.
    void replace(SheetId id, const Sheet& sheet);
    /// Frees the space of a sheet from `upload`. The atlas shrinks once enough of it is free. A stale id is ignored.
    void release(SheetId id);
    /// Throws if the id is stale.
    [[nodiscard]] Sheet sheet(SheetId id) const;
    /// Copies a texture as it is now, and cuts it as `Sheet::from_image` does. Throws if it is compressed.
    [[nodiscard]] Sheet sheet_from_texture(const HostTexture& texture, const SheetOptions& options = {});

    /// Up to 256 swaps, for `SpriteExtras::palette`. Of two that match a texel, the first counts.
    [[nodiscard]] PaletteId add_palette(std::span<const ColorSwap> swaps);
    /// Sprites that still have it then swap nothing.
    void remove_palette(PaletteId id);

    /// One instanced draw, of an array, a list or one sprite. It allocates only when it meets more sprites, a larger
    /// viewport, a new option, or a font, panel or tileset that it has yet to send.
    DrawStats draw(std::span<const Sprite> sprites, const ViewRef& view, Time now, const DrawOptions& options = {});
    template <std::same_as<SpriteList> List>
    DrawStats draw(const List& list, const ViewRef& view, Time now, const DrawOptions& options = {}) {
        return draw_list(list, view, now, options);
    }
    template <std::same_as<Sprite> One>
    DrawStats draw(const One& sprite, const ViewRef& view, Time now, const DrawOptions& options = {}) {
        return draw({&sprite, 1}, view, now, options);
    }
    /// What the current viewport of the current framebuffer holds. It waits for the GPU.
    [[nodiscard]] Image read();

    /// Compiles now what draws with these options into the current framebuffer would compile on first use.
    /// Call it after loading, once for each filter, shader and `depth`, and with `lighting` and without. It changes no
    /// pixel. Give it any `extras` if sprites will have those, or will multiply or screen.
    void warm_up(const DrawOptions& options = {});
    /// The same for lists, with all that they can hold. It also sends the fonts, panels and tilesets of this one.
    template <std::same_as<SpriteList> List> void warm_up(const List& list, const DrawOptions& options = {}) {
        warm_up_list(list, options);
    }
    /// Moves to the current context after the old one was lost or destroyed, and sends the art again. Every id and
    /// crowd stays good. Throws, and changes nothing, if the atlas is too large for the new context.
    void restore(const Loader& loader);
    /// The path that was chosen: never `automatic`.
    [[nodiscard]] RenderPath path() const;

    /// The index of the topmost sprite whose frame is at least half opaque at a point of the world, or with
    /// `PickOptions::view` at a pixel.
    [[nodiscard]] std::optional<std::size_t> pick(std::span<const Sprite> sprites, Vec2 point, Time now,
                                                  Sort sort = Sort::layer) const;
    [[nodiscard]] std::optional<std::size_t> pick(std::span<const Sprite> sprites, Vec2 point, Time now,
                                                  const PickOptions& options) const;
    /// The same among a list's sprites. It follows their extras, groups, clips, masks and shapes.
    template <std::same_as<SpriteList> List>
    [[nodiscard]] std::optional<std::size_t> pick(const List& list, Vec2 point, Time now,
                                                  Sort sort = Sort::layer) const {
        return pick_in_list(list, point, now, {.sort = sort});
    }
    template <std::same_as<SpriteList> List>
    [[nodiscard]] std::optional<std::size_t> pick(const List& list, Vec2 point, Time now,
                                                  const PickOptions& options) const {
        return pick_in_list(list, point, now, options);
    }

    /// Compiles GLSL that defines `vec4 shade(vec2 texel)`; see docs/shaders.md. An error quotes the line.
    [[nodiscard]] ShaderId compile(std::string_view source, const ShaderOptions& options = {});
    /// Frees a shader.
    void release(ShaderId id);

private:
    friend struct detail::Access;
    friend class Crowd;
    friend class RenderTarget;
    // The overloads that lead here are templates only so that `{}` as an argument has one meaning.
    DrawStats draw_list(const SpriteList& list, const ViewRef& view, Time now, DrawOptions options);
    void warm_up_list(const SpriteList& list, const DrawOptions& options);
    [[nodiscard]] std::optional<std::size_t> pick_in_list(const SpriteList& list, Vec2 point, Time now,
                                                          PickOptions options) const;

    struct State;
    /// Its crowds and targets share it.
    std::shared_ptr<State> state_;
};

} // namespace flipbook
