#pragma once

#include <flipbook/sprite.hpp>

#include <memory>

namespace flipbook {

namespace detail {
class ArtCell;
}

/// A sheet that is ready to draw, from `Renderer::load`. It knows how it was loaded, so `Renderer::reload_changed`
/// keeps it up to date. Copies are cheap and share it. It is freed once the last copy is gone, on any thread, and no
/// crowd shows it.
class FLIPBOOK_API Art {
public:
    /// Its frames and clips as they are now.
    [[nodiscard]] const Sheet& sheet() const;
    /// So that art can be given wherever a sheet is wanted.
    operator const Sheet&() const { return sheet(); }

    /// A copy of `like` that shows this art. With a clip, it plays that from the time `start`. A sprite does not keep
    /// its art alive, so these cannot be called on a temporary.
    [[nodiscard]] Sprite sprite(const Sprite& like = {}) const&;
    [[nodiscard]] Sprite sprite(ClipRef clip, Time start, const Sprite& like = {}) const&;
    void sprite(const Sprite& like = {}) && = delete;
    void sprite(ClipRef clip, Time start, const Sprite& like = {}) && = delete;
    /// What its sprites have as their `sheet`. It stays the same through reloads.
    [[nodiscard]] SheetId id() const&;
    void id() && = delete;

    // Declared so that a move copies too, and leaves no empty art behind.
    Art(const Art&) = default;
    Art& operator=(const Art&) = default;

private:
    friend struct detail::Access;
    explicit Art(std::shared_ptr<detail::ArtCell> cell) : state_(std::move(cell)) {}
    std::shared_ptr<detail::ArtCell> state_;
};

} // namespace flipbook
