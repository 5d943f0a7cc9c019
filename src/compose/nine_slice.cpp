#include "base/message.hpp"
#include "compose/placer.hpp"
#include "sheet/access.hpp"

#include <flipbook/nine_slice.hpp>

namespace flipbook {

using namespace detail;

namespace {

constexpr double most_pieces = 1 << 22;

/// The part of the frame that is the panel. It has borders, and they fit.
Box panel_in(const SheetData& source, const NineSliceOptions& options) {
    require_index(source, "frame", options.frame, std::ssize(source.frames));
    const Frame& frame = source.frames[options.frame];
    const auto refuse = [&](ErrorCode code, const auto&... cause) {
        fail(code, source.source, ": frame ", options.frame, cause...);
    };
    const bool any_box_will_do = options.box.empty() && !options.borders && !frame.borders;
    const auto found = std::find_if(frame.boxes.begin(), frame.boxes.end(), [&](const Box& box) {
        return any_box_will_do ? box.borders.has_value() : !options.box.empty() && box.name == options.box;
    });
    if (found == frame.boxes.end() && !options.box.empty()) {
        refuse(ErrorCode::not_found, " has no box \"", options.box, "\"");
    }
    Box panel = found != frame.boxes.end() ? *found : Box{"", whole(frame.size), frame.borders};
    panel.borders = options.borders ? options.borders : panel.borders;
    if (!panel.borders) {
        refuse(ErrorCode::invalid_argument, " has no nine-slice borders; give them in the options");
    }
    if (intersection(panel.rect, whole(frame.size)) != panel.rect) {
        refuse(ErrorCode::invalid_argument, " is ", frame.size, ", and does not hold its box, ", panel.rect);
    }
    const auto [left, top, right, bottom] = *panel.borders;
    if (std::min({left, top, right, bottom}) < 0 || left >= panel.rect.width - right ||
        top >= panel.rect.height - bottom) {
        refuse(ErrorCode::invalid_argument, ": borders of ", left, ", ", top, ", ", right, " and ", bottom,
               " leave no middle in ", size_of(panel.rect));
    }
    return panel;
}

/// Row by row. A border of no width gives frames that are never drawn.
Sheet pieces_of(const SheetData& source, int frame, const Box& panel) {
    const auto [x, y, width, height] = panel.rect;
    const std::array across{x, x + panel.borders->left, x + width - panel.borders->right, x + width};
    const std::array down{y, y + panel.borders->top, y + height - panel.borders->bottom, y + height};
    SheetData pieces;
    pieces.source = source.source;
    for (std::size_t row = 0; row < 3; ++row) {
        for (std::size_t column = 0; column < 3; ++column) {
            const Rect part{across[column], down[row], std::max(across[column + 1] - across[column], 1),
                            std::max(down[row + 1] - down[row], 1)};
            pieces.add_frame("", part_of(source.pictures[frame], part)).pivot = {};
        }
    }
    pieces.clips = {{"pieces", {0}}};
    return validated(std::move(pieces), ErrorCode::invalid_argument);
}

/// One of the three stretches of a panel's side.
struct Band {
    float start;
    float length;
};

std::array<Band, 3> bands_of(float start, float length, int near_border, int far_border) {
    const Vec2 borders{near_border, far_border};
    const Vec2 kept = borders.x + borders.y > length ? borders * (length / (borders.x + borders.y)) : borders;
    const float middle = kept == borders ? length - kept.x - kept.y : 0;
    return {{{start, kept.x}, {start + kept.x, middle}, {start + length - kept.y, kept.y}}};
}

/// Copies of a piece along a band: one that is stretched, or as many as it takes with the last one cropped.
struct Repeats {
    Repeats(Band band, int piece_length, bool repeats)
        : step(static_cast<float>(piece_length)), scale(repeats ? 1 : band.length / step),
          count(band.length <= 0 ? 0
                : repeats        ? std::ceil(double{band.length} / step)
                                 : 1),
          last_length(repeats ? band.length - static_cast<float>(count - 1) * step : step) {}

    [[nodiscard]] float crop(int copy) const {
        return copy + 1 == count && last_length < step ? last_length : Crop::beyond;
    }

    float step;
    float scale;
    double count;
    float last_length;
};

} // namespace

NineSlice::NineSlice(const Sheet& source, const NineSliceOptions& options)
    : borders_(*panel_in(Access::data(source), options).borders),
      pieces_(pieces_of(Access::data(source), options.frame, panel_in(Access::data(source), options))),
      tiled_(options.tiled) {}

void NineSlice::add(SpriteList& list, const Sprite& like, Vec2 size, Vec2 anchor) const {
    if (!(size.x > 0 && size.y > 0 && std::isfinite(size.x + size.y))) {
        return;
    }
    const std::array columns = bands_of(-size.x * anchor.x, size.x, borders_.left, borders_.right);
    const std::array rows = bands_of(-size.y * anchor.y, size.y, borders_.top, borders_.bottom);
    const Size middle = pieces_.frames()[4].size;
    if (tiled_ && (double{size.x} / middle.width + 3) * (double{size.y} / middle.height + 3) > most_pieces) {
        fail(ErrorCode::over_limit, "a tiled panel of ", size.x, "x", size.y, " would take over ", most_pieces,
             " sprites");
    }
    const Placer place(like);
    for (int piece = 0; piece < 9; ++piece) {
        const Band column = columns[piece % 3];
        const Band row = rows[piece / 3];
        const Repeats across(column, pieces_.frames()[piece].size.width, tiled_ && piece % 3 == 1);
        const Repeats down(row, pieces_.frames()[piece].size.height, tiled_ && piece / 3 == 1);
        Sprite sprite = like;
        sprite.playback = pieces_.hold(piece);
        sprite.scale = product(like.scale, {across.scale, down.scale});
        for (int y = 0; y < down.count; ++y) {
            for (int x = 0; x < across.count; ++x) {
                sprite.position =
                    off_halves(place(Vec2{column.start, row.start} + product({x, y}, {across.step, down.step})));
                list.add(sprite, {.crop = {.right = across.crop(x), .bottom = down.crop(y)}});
            }
        }
    }
}

} // namespace flipbook
