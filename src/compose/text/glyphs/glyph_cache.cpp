#include "compose/text/glyphs/glyph_cache.hpp"

#include <unordered_set>

namespace flipbook::detail {
namespace {

/// One glyph that is still shown keeps its whole page.
constexpr std::int64_t most_page_bytes = 256 << 10;

class GlyphPage final : public ArtCell {
public:
    GlyphPage(const Sheet& sheet, SheetId font) : sheet_(sheet), font_(font) {}

    [[nodiscard]] const Sheet& sheet() const override { return sheet_; }
    [[nodiscard]] SheetId origin() const override { return font_; }

private:
    void remake(const Accept& /*accept*/) override {}

    Sheet sheet_;
    SheetId font_;
};

std::int64_t bytes_of(const GlyphImage& image) {
    constexpr std::int64_t for_its_records = 256;
    const bool shares_the_letters = image.field == Field::green;
    return for_its_records + (shares_the_letters ? 0 : 4 * area(size_of(image.picture.stored)));
}

} // namespace

std::uint64_t GlyphKey::hash() const {
    const std::uint64_t look = std::uint64_t{size} << 16 | std::uint64_t{phase} << 8 | static_cast<unsigned>(coat);
    return mixed_into(covers, look << 32 | glyph);
}

SheetData frames_for(std::span<const DrawnGlyphImage> glyphs, std::string source, std::optional<Filter> filter) {
    SheetData sheet;
    sheet.source = std::move(source);
    for (const auto& [key, image] : glyphs) {
        if (const Rect ink = image.picture.stored; image.has_ink()) {
            // A frame's edge is drawn hard, so a clear margin lets a filter soften the glyph's.
            sheet.add_frame("", part_of(image.picture, {ink.x - 1, ink.y - 1, ink.width + 2, ink.height + 2})).pivot =
                Vec2{1 - image.ink().x, 1 - image.ink().y};
            sheet.fields.push_back(image.field);
        }
    }
    if (std::ranges::count(sheet.fields, Field::none) == std::ssize(sheet.fields)) {
        sheet.fields.clear();
    }
    sheet.filter = sheet.fields.empty() ? filter : Filter::smooth;
    sheet.clips = {{"glyphs", {0}}};
    return sheet;
}

GlyphCache::GlyphCache(const Sheet& own, std::span<const DrawnGlyphImage> glyphs, std::int64_t most_bytes)
    : own_(own), most_bytes_(most_bytes) {
    enter(glyphs, &own_, nullptr);
}

void GlyphCache::enter(std::span<const DrawnGlyphImage> glyphs, const Sheet* sheet, Page* page) {
    const SheetId id = page != nullptr && page->art ? page->art->id() : SheetId();
    int frame = 0;
    for (const auto& [key, image] : glyphs) {
        const Playback playback = image.has_ink() ? sheet->hold(frame++) : Playback();
        if (entries_.try_emplace(key, Entry{{id, playback, image}, page}).second && page != nullptr) {
            page->keys.push_back(key);
        }
    }
}

void GlyphCache::add_page(std::vector<DrawnGlyphImage>& glyphs, SheetId font) {
    Page page;
    page.keys.reserve(glyphs.size());
    for (const DrawnGlyphImage& glyph : glyphs) {
        page.bytes += bytes_of(glyph.image);
    }
    const SheetData& own = Access::data(own_);
    if (SheetData frames = frames_for(glyphs, own.source, own.filter); !frames.frames.empty()) {
        page.art = std::make_shared<GlyphPage>(validated(std::move(frames), ErrorCode::broken_file), font);
        ArtCell::enrol(page.art);
    }
    Page& kept = pages_.emplace_back(std::move(page));
    bytes_ += kept.bytes;
    enter(glyphs, kept.art ? &kept.art->sheet() : nullptr, &kept);
    glyphs.clear();
}

void GlyphCache::draw_missing(std::span<const GlyphKey> keys, const Draw& draw, SheetId font) {
    std::unordered_set<GlyphKey, Hash> pending;
    std::vector<DrawnGlyphImage> drawn;
    std::int64_t bytes = 0;
    for (std::size_t index = 0; index < keys.size(); ++index) {
        if (entries_.contains(keys[index]) || pending.contains(keys[index])) {
            continue;
        }
        const std::size_t first = drawn.size();
        draw(index, drawn);
        for (const DrawnGlyphImage& glyph : std::span(drawn).subspan(first)) {
            pending.insert(glyph.key);
            bytes += bytes_of(glyph.image);
        }
        if (bytes >= most_page_bytes) {
            add_page(drawn, font);
            bytes = 0;
        }
    }
    if (!drawn.empty()) {
        add_page(drawn, font);
    }
}

void GlyphCache::fetch(std::span<const GlyphKey> keys, const Draw& draw, SheetId font, ListNodes& holder,
                       std::span<const GlyphSprite*> sprites) {
    // An entry with no ink may go at any time, since nothing keeps its page.
    static const GlyphSprite blank;
    const std::lock_guard lock(mutex_);
    const std::int64_t bytes_before = bytes_;
    ++fetches_;
    for (std::size_t index = 0; index < keys.size(); ++index) {
        auto found = entries_.find(keys[index]);
        if (found == entries_.end()) {
            draw_missing(keys, draw, font);
            found = entries_.find(keys[index]);
        }
        auto& [sprite, page] = found->second;
        if (page == nullptr && sprite.sheet != font) {
            sprite.sheet = font;
        } else if (page != nullptr && std::exchange(page->last_fetch, fetches_) != fetches_ && page->art) {
            holder.keep(page->art);
        }
        sprites[index] = sprite.image.has_ink() ? &sprite : &blank;
    }
    if (bytes_ > bytes_before && bytes_ > most_bytes_) {
        drop_unused();
    }
}

void GlyphCache::drop_unused() {
    pages_.sort([](const Page& a, const Page& b) { return a.last_fetch < b.last_fetch; });
    // To well below the bound, so that this is seldom needed.
    for (auto page = pages_.begin(); page != pages_.end() && bytes_ > most_bytes_ - most_bytes_ / 4;) {
        if (page->art.use_count() > 1) {
            ++page;
            continue;
        }
        // First, since `use_count` does not order this thread after the last one to read the entries, and this does.
        page->art.reset();
        for (const GlyphKey& key : page->keys) {
            entries_.erase(key);
        }
        bytes_ -= page->bytes;
        page = pages_.erase(page);
    }
}

std::int64_t GlyphCache::bytes() {
    const std::lock_guard lock(mutex_);
    return bytes_;
}

} // namespace flipbook::detail
