#include "base/message.hpp"
#include "compose/pieces.hpp"
#include "compose/placer.hpp"

#include <flipbook/nine_slice.hpp>

namespace flipbook {

using namespace detail;

struct detail::PanelData {
    Sheet source;
    Sheet pieces;
    Borders borders;
    bool is_tiled;

    [[nodiscard]] const Sheet& sheet() const { return pieces; }
};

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
    pieces.take_origin_of(source);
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

PanelData panel_of(const Sheet& source, const NineSliceOptions& options) {
    const Box panel = panel_in(Access::data(source), options);
    return {source, pieces_of(Access::data(source), options.frame, panel), *panel.borders, options.tiled};
}

/// One copy of a piece, along one axis. Lengths are in the world's units, from the panel's position.
struct Stretch {
    /// Which of the three columns or rows it shows.
    int piece = 0;
    double start = 0;
    double end = 0;
    float scale = 1;
    float crop = Crop::beyond;
};

/// One axis of a panel.
struct Side {
    /// Where the panel is in the world, and its scale.
    float position;
    float scale;
    /// These are in its own pixels.
    float start;
    float length;
    std::array<int, 2> borders;
    int middle;
    bool is_tiled;

    /// Each starts exactly where the last one ends, even after a GPU's rounding: every joint and every scale is a
    /// multiple of a power of two, which is so coarse that their sums and products are exact in a float.
    template <class Visit> void for_each_stretch(Visit visit) const {
        const double farthest = std::abs(position) + (std::abs(start) + double{length}) * std::abs(scale);
        const double grain = std::ldexp(1.0, std::ilogb(std::max(farthest, 1e-20)) - 22);
        const auto coarse = [&](double value) { return std::round(value / grain) * grain; };
        const double first = coarse(position + double{start} * scale) - position;
        const double squeeze = std::min(double{length} / std::max(borders[0] + borders[1], 1), 1.0);
        const double between = length - squeeze * (borders[0] + borders[1]);
        double at = first;
        const auto add = [&](int piece, int texels, double own_scale, double shown) {
            // Far from the origin the grain is too coarse for a scale, and only the joint is rounded.
            const double exact = own_scale * scale;
            const double kept = grain * texels < std::abs(scale) / 16 ? coarse(exact) : exact;
            const double end = at + coarse(shown * kept);
            visit(Stretch{piece, at, end, static_cast<float>(kept),
                          shown < texels ? static_cast<float>((end - at) / kept) : Crop::beyond});
            at = end;
        };
        if (borders[0] > 0) {
            add(0, borders[0], squeeze, borders[0]);
        }
        const auto copies = static_cast<int>(squeeze < 1 || between <= 0 ? 0
                                             : is_tiled                  ? std::ceil(between / middle)
                                                                         : 1);
        for (int copy = 0; copy < copies; ++copy) {
            // A sprite of whole scale is moved onto whole pixels, which would take a cut edge off its joint.
            constexpr double not_whole = 1 + 1.0 / 2048;
            const double shown = std::min<double>(between - static_cast<double>(copy) * middle, middle);
            is_tiled ? add(1, middle, shown == std::floor(shown) ? 1 : not_whole, shown)
                     : add(1, middle, between / middle, middle);
        }
        if (borders[1] > 0) {
            add(2, borders[1], squeeze, borders[1]);
        }
    }
};

void add_panel(SpriteList& list, const Sprite& like, const PanelData& panel, Vec2 size, Vec2 anchor) {
    if (!(size.x > 0 && size.y > 0 && std::isfinite(size.x + size.y))) {
        return;
    }
    const Size middle = panel.pieces.frames()[4].size;
    if (panel.is_tiled && (double{size.x} / middle.width + 3) * (double{size.y} / middle.height + 3) > most_pieces) {
        fail(ErrorCode::over_limit, "a tiled panel of ", size.x, "x", size.y, " would take over ", most_pieces,
             " sprites");
    }
    const Side across{
        like.position.x, like.scale.x,  -size.x * anchor.x, size.x, {panel.borders.left, panel.borders.right},
        middle.width,    panel.is_tiled};
    const Side down{
        like.position.y, like.scale.y,  -size.y * anchor.y, size.y, {panel.borders.top, panel.borders.bottom},
        middle.height,   panel.is_tiled};
    const Sprite unscaled{.position = like.position, .rotation = like.rotation};
    const Placer place(unscaled);
    const JointPlacer joints(unscaled);
    down.for_each_stretch([&](const Stretch& row) {
        across.for_each_stretch([&](const Stretch& column) {
            Sprite sprite = like;
            sprite.playback = panel.pieces.hold(3 * row.piece + column.piece);
            sprite.scale = {column.scale, row.scale};
            sprite.position = like.rotation == 0 ? Vec2{like.position.x + column.start, like.position.y + row.start}
                                                 : place({column.start, row.start});
            list.add(sprite, {.crop = {.right = column.crop, .bottom = row.crop},
                              .joints = joints(column.start, row.start, column.end, row.end)});
        });
    });
}

} // namespace

NineSlice::NineSlice(const Sheet& source, const NineSliceOptions& options)
    : cell_(Reloadable<PanelData>::make(panel_of(source, options), [options](const PanelData& old) {
          return panel_of(reloaded(old.source), options);
      })) {}

const Sheet& NineSlice::sheet() const {
    return cell_->sheet();
}

Borders NineSlice::borders() const {
    return cell_->data().borders;
}

void NineSlice::add(SpriteList& list, const Sprite& like, Vec2 size, Vec2 anchor) const {
    add_panel(list, Pieces(list, like, cell_).like, cell_->data(), size, anchor);
}

} // namespace flipbook
