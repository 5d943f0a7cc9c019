#include "apps/cli/poster.hpp"
#include "apps/shell/output/animation.hpp"
#include "apps/shell/output/outputs.hpp"
#include "apps/shell/output/png.hpp"
#include "apps/shell/unicode.hpp"

#include <flipbook/text_layout.hpp>

namespace flipbook::app {
namespace {

void warn_of_missing_letters(const Path& file, const Font& font, std::string_view text) {
    std::u32string missing;
    for (const char32_t character : code_points_of(text)) {
        if (!font.has(character) && missing.find(character) == std::u32string::npos) {
            missing += character;
        }
    }
    if (!missing.empty()) {
        warn(file, fmt::format(": the font lacks U+{:04X}", std::uint32_t{missing[0]}),
             missing.size() > 1 ? message(" and ", missing.size() - 1, " more") : "");
    }
}

} // namespace

void render_text(const SheetArguments& file, const RenderArguments& arguments) {
    const SheetOptions& given = file.options;
    if (is_animation(arguments.output) || file.paths.size() != 1 || file.cuts() || given.color_key || given.fps ||
        given.premultiplied || !given.layers.empty() || !file.level.empty()) {
        fail(ErrorCode::invalid_argument, file.paths.at(0),
             ": a text is drawn from one font to a PNG, and of the sheet options takes only --root");
    }
    const Font font = Font::load(file.paths[0], {.pixel_size = arguments.font_size.value_or(32), .root = given.root});
    std::ranges::for_each(font.sheet().warnings(), warn<std::string>);
    Outputs outputs(OutputKind::picture, font.sheet().files(), arguments.force);
    outputs.check_place(arguments.output);
    const std::string text = arguments.text.value_or("");
    warn_of_missing_letters(file.paths[0], font, text);

    const TextLayout layout(font, text, {.size = arguments.font_size.value_or(0)});
    SpriteList list;
    layout.add(list, {});
    const auto prepare = [&](Renderer& renderer) {
        // Accents and swashes may reach past the lines.
        detail::Extent part{{}, {std::ceil(layout.size().x), std::ceil(layout.size().y)}};
        for (const Sprite& glyph : list.sprites()) {
            for (const Vec2 corner : world_frame(renderer.sheet(glyph.sheet), glyph, {}).corners) {
                part.include({std::floor(corner.x), std::floor(corner.y)});
                part.include({std::ceil(corner.x), std::ceil(corner.y)});
            }
        }
        return part;
    };
    const Image picture = draw_poster(file.paths[0], arguments, prepare,
                                      [&](SpriteList& piece, FloatRect /*seen*/) { piece.add_all(list); });
    outputs.add(arguments.output, encode_png(picture));
    outputs.commit();
}

} // namespace flipbook::app
