#pragma once

#include <flipbook/sprite.hpp>
#include <flipbook/sprite_extras.hpp>

#include <cstddef>
#include <span>
#include <vector>

namespace flipbook {

/// Sprites and their extras, kept in step. Clear it and fill it each frame: it keeps its memory.
class FLIPBOOK_API SpriteList {
public:
    /// Appends a copy.
    void add(const Sprite& sprite) {
        sprites_.push_back(sprite);
        if (!extras_.empty()) {
            extras_.emplace_back();
        }
    }
    void add(const Sprite& sprite, const SpriteExtras& extras);
    /// Appends a copy of each.
    void add_all(std::span<const Sprite> sprites);
    /// Gives every sprite from index `first` on the same `sort_y`, so that nothing is sorted in between them.
    void sort_as_one(std::size_t first, float y);
    /// Removes every sprite, and keeps the memory.
    void clear();

    /// How many sprites it has.
    [[nodiscard]] std::size_t size() const { return sprites_.size(); }
    /// They stay where they are until the next one is added.
    [[nodiscard]] std::span<Sprite> sprites() { return sprites_; }
    [[nodiscard]] std::span<const Sprite> sprites() const { return sprites_; }
    /// One for each sprite, or empty while none has any.
    [[nodiscard]] std::span<const SpriteExtras> extras() const { return extras_; }

private:
    friend struct detail::Access;
    /// Returns the copies, to be changed before anything else is added.
    std::span<Sprite> add_copies(const Sprite& sprite, std::size_t count);
    /// Those of the last sprites, likewise.
    std::span<SpriteExtras> last_extras(std::size_t count);

    std::vector<Sprite> sprites_;
    std::vector<SpriteExtras> extras_;
};

} // namespace flipbook
