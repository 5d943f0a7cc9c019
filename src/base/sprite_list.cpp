#include <flipbook/sprite_list.hpp>

#include <algorithm>
#include <iterator>

namespace flipbook {

void SpriteList::add(const Sprite& sprite, const SpriteExtras& extras) {
    // The argument may be one of ours, which growing would move.
    const SpriteExtras kept = extras;
    add(sprite);
    if (!extras_.empty() || kept != SpriteExtras{}) {
        extras_.resize(size());
        extras_.back() = kept;
    }
}

std::span<Sprite> SpriteList::add_copies(const Sprite& sprite, std::size_t count) {
    // GCC 12 compiles `insert` into a loop that stalls at every copy, and takes five times as long.
    std::fill_n(std::back_inserter(sprites_), count, Sprite(sprite));
    extras_.resize(extras_.empty() ? 0 : size());
    return std::span(sprites_).last(count);
}

std::span<SpriteExtras> SpriteList::last_extras(std::size_t count) {
    extras_.resize(size());
    return std::span(extras_).last(count);
}

void SpriteList::add_all(std::span<const Sprite> sprites) {
    sprites_.insert(sprites_.end(), sprites.begin(), sprites.end());
    extras_.resize(extras_.empty() ? 0 : size());
}

void SpriteList::sort_as_one(std::size_t first, float y) {
    if (first < size()) {
        extras_.resize(size());
        for (SpriteExtras& extras : std::span(extras_).subspan(first)) {
            extras.sort_y = y;
        }
    }
}

void SpriteList::clear() {
    sprites_.clear();
    extras_.clear();
}

} // namespace flipbook
