#include "level/level_drawing.hpp"

#include "base/message.hpp"
#include "compose/lattice.hpp"
#include "level/level_tiles.hpp"
#include "sheet/access.hpp"

namespace flipbook::detail {
namespace {

bool holds(const Extent& outer, const Extent& inner) {
    return inner.low.x >= outer.low.x && inner.low.y >= outer.low.y && inner.high.x <= outer.high.x &&
           inner.high.y <= outer.high.y;
}

/// Boxes that only touch do not.
bool overlap(const Extent& a, const Extent& b) {
    return a.low.x < b.high.x && a.low.y < b.high.y && b.low.x < a.high.x && b.low.y < a.high.y;
}

/// Adds one layer.
class LayerPainter {
public:
    LayerPainter(SpriteList& list, const LevelData& level, std::size_t index, const Sprite& like, const Extent& area,
                 std::optional<Point> eye)
        : list_(list), level_(level), layer_(level.layer_records[index]), like_(like), area_(area) {
        const Point parallax = level.layers[index].parallax;
        const double shrink = eye ? layer_.parallax_scale : 1;
        if (eye) {
            const Point center = level.to_world.inverse()(*eye);
            const Point shift = Point{center.x * (1 - parallax.x), center.y * (1 - parallax.y)} + layer_.parallax_shift;
            parallax_shift_ = level.to_world.step(shift);
        }
        to_world_ = Affine::shift(parallax_shift_) * level.to_world * Affine::of({}, {shrink, shrink}, 0) *
                    Affine::shift(layer_.offset);
        constexpr double usual_tile = 16;
        to_world_.origin = with_few_bits(to_world_.origin.rounded(), (to_world_.x_axis * usual_tile).rounded());
        scale_ = static_cast<float>(to_world_.x_axis.x);
        needs_fitting_ = !is_round_scale(to_world_.x_axis.x);
        clip_ = layer_.clip ? Affine::shift(layer_.offset * -1)(*layer_.clip) : Extent::endless();
        seen_ = to_world_.inverse()(area).within(clip_);
    }

    void add_tiles() {
        const Tiling& tiling = layer_.tiling;
        if (layer_.reach.is_empty() || seen_.is_empty()) {
            return;
        }
        const Rect cells = tiling.cells_anchored_in({seen_.low - layer_.reach.high, seen_.high - layer_.reach.low});
        const bool keeps_to_cells = tiling.orientation == LevelOrientation::orthogonal && !layer_.is_ranked &&
                                    holds({Point(0, -tiling.cell.height), Point(tiling.cell.width, 0)}, layer_.reach);
        if (keeps_to_cells && layer_.stacks.empty() && !layer_.is_standing && !needs_fitting_ &&
            holds(clip_, tiling.extent_of(cells))) {
            layer_.tiles.for_each_run(cells,
                                      [&](LevelCell first, std::span<const TileCode> run) { add_run(first, run); });
        } else {
            add_in_order(cells, !keeps_to_cells);
        }
    }

    void add_objects() {
        for (const std::size_t rank : layer_.object_index.touching(Affine::shift(parallax_shift_ * -1)(area_))) {
            const LevelObject& object = level_.objects[layer_.drawn_objects[rank]];
            if (!object.visible || !object.sprite) {
                continue;
            }
            Sprite sprite = *object.sprite;
            sprite.position += parallax_shift_.rounded();
            sprite.tint = multiply(like_.tint, sprite.tint);
            const float feet = object.bounds.y + (level_.y_axis() == YAxis::down ? object.bounds.height : 0);
            list_.add(sprite, {.sort_y = layer_.is_standing ? feet + static_cast<float>(parallax_shift_.y) : 0});
        }
    }

    void add_image(const LayerImage& image) {
        constexpr double most_copies = 1 << 22;
        const Size picture = level_.images[image.picture].size;
        const Point size{picture.width * image.scale.x, picture.height * image.scale.y};
        const auto copies = [](double low, double high, double length, bool repeats) {
            const CellRange all{std::floor(low / length), std::ceil(high / length)};
            return repeats ? all : CellRange{std::max(all.first, 0.0), std::min(all.end, 1.0)};
        };
        const Extent seen{seen_.low - image.corner, seen_.high - image.corner};
        const CellRange across = copies(seen.low.x, seen.high.x, size.x, image.repeats_x);
        const CellRange down = copies(seen.low.y, seen.high.y, size.y, image.repeats_y);
        const Point count{across.end - across.first, down.end - down.first};
        if (seen_.is_empty() || !(count.x > 0 && count.y > 0)) {
            return;
        }
        if (count.x * count.y > most_copies) {
            fail(ErrorCode::over_limit, level_.origin.source, ": layer \"", layer_.path, "\" would repeat ",
                 count.x * count.y, " times, and the limit is ", most_copies);
        }
        Sprite sprite = like_;
        sprite.playback = level_.image_playbacks[image.picture];
        for (int y = 0; y < count.y; ++y) {
            for (int x = 0; x < count.x; ++x) {
                const Point middle =
                    image.corner + Point{(across.first + x + 0.5) * size.x, (down.first + y + 0.5) * size.y};
                add_clipped(sprite, middle, size * 0.5, image.scale.rounded(),
                            layer_.is_standing ? sort_y_at(middle.y + size.y / 2) : std::nullopt);
            }
        }
    }

private:
    struct SeenTile {
        std::int64_t rank = 0;
        LevelCell cell{};
        Point anchor{};
        TileCode code = 0;
        float opacity = 1;
    };

    [[nodiscard]] std::optional<float> sort_y_at(double y) const { return to_world_({0, y}).rounded().y; }

    /// For tiles that overlap nothing, and so need no order.
    void add_run(LevelCell first, std::span<const TileCode> run) {
        const std::size_t count = run.size() - static_cast<std::size_t>(std::count(run.begin(), run.end(), 0U));
        Sprite* sprite = Access::add_copies(list_, like_, count).data();
        const Point scale{to_world_.x_axis.x, to_world_.y_axis.y};
        const Point step{scale.x * layer_.tiling.cell.width, 0};
        const TileLook* const looks = level_.looks.data();
        const std::array signs{scale_, -scale_};
        Point anchor = to_world_(layer_.tiling.anchor(first));
        for (const TileCode code : run) {
            if (code != 0) {
                const TileLook& look =
                    looks[2 * std::size_t{code & number_bits} + ((code & diagonal_bit) != 0 ? 1 : 0)];
                sprite->playback = look.playback;
                sprite->position = {anchor.x + look.middle.x * scale.x, anchor.y + look.middle.y * scale.y};
                sprite->scale = {look.scale.x * signs[(code & flip_x_bit) != 0 ? 1 : 0],
                                 look.scale.y * signs[(code & flip_y_bit) != 0 ? 1 : 0]};
                ++sprite;
            }
            anchor = anchor + step;
        }
    }

    void add_in_order(Rect cells, bool may_overlap) {
        std::vector<SeenTile> seen;
        // The view may be far larger than the tiles that there are.
        seen.reserve(static_cast<std::size_t>(std::clamp<std::int64_t>(area(size_of(cells)) / 2, 0, 1 << 14)));
        layer_.tiles.for_each_run(cells, [&](LevelCell cell, std::span<const TileCode> run) {
            for (const TileCode code : run) {
                for_each_stacked(layer_, code, [&](const StackedTile& tile) {
                    const Point anchor = layer_.tiling.anchor(cell) + tile.shift;
                    const Extent reach = reach_of(level_, tile.code);
                    if (overlap({anchor + reach.low, anchor + reach.high}, seen_)) {
                        seen.push_back({layer_.is_ranked ? tile.rank : layer_.tiling.draw_rank(cell), cell, anchor,
                                        tile.code, tile.opacity});
                    }
                });
                ++cell.x;
            }
        });
        const auto by_rank = [](const SeenTile& a, const SeenTile& b) { return a.rank < b.rank; };
        if (!std::is_sorted(seen.begin(), seen.end(), by_rank)) {
            std::stable_sort(seen.begin(), seen.end(), by_rank);
        }
        const double turn = std::numbers::pi / 3 * y_sign(level_.y_axis());
        for (const SeenTile& tile : seen) {
            const TileLook& look = level_.look_of(tile.code);
            Sprite sprite = like_;
            sprite.playback = look.playback;
            sprite.rotation = static_cast<float>(turn * turns_of(level_, tile.code)) + 0.0F;
            if (tile.opacity != 1) {
                sprite.tint = like_.tint.with_opacity(static_cast<float>(like_.tint.a) / 255 * tile.opacity);
            }
            // With one `sort_y` for all, a draw that sorts by y keeps the editor's order.
            add_clipped(sprite, tile.anchor + look.middle, look.half_size, flipped(look.scale, tile.code),
                        layer_.is_standing ? sort_y_at(layer_.tiling.feet(tile.cell))
                        : may_overlap      ? std::optional(0.0F)
                                           : std::nullopt);
        }
    }

    void add_clipped(Sprite sprite, Point middle, Point half_size, Vec2 scale, std::optional<float> sort_y) {
        sprite.position = to_world_(middle).rounded();
        sprite.scale = scale * scale_;
        if (sprite.rotation == 0 && needs_fitting_) {
            fit_edges(sprite, to_world_(middle - half_size), to_world_(middle + half_size), {scale_, scale_});
        }
        const bool is_whole = holds(clip_, {middle - half_size, middle + half_size});
        if (is_whole && !sort_y) {
            list_.add(sprite);
            return;
        }
        SpriteExtras extras{.sort_y = sort_y};
        if (!is_whole) {
            const Point frame_middle{std::abs(half_size.x / scale.x), std::abs(half_size.y / scale.y)};
            const Extent kept = (Affine::shift(frame_middle) * Affine::of(middle, scale, 0).inverse())(clip_);
            extras.crop = {kept.low.rounded().x, kept.low.rounded().y, kept.high.rounded().x, kept.high.rounded().y};
        }
        list_.add(sprite, extras);
    }

    SpriteList& list_;
    const LevelData& level_;
    const LayerRecord& layer_;
    Sprite like_;
    /// These two are in the world.
    Extent area_;
    Point parallax_shift_;
    /// From the layer's own pixels, which the two extents below are in.
    Affine to_world_;
    float scale_ = 1;
    bool needs_fitting_ = false;
    Extent clip_;
    Extent seen_;
};

/// With the layer's groups. It is clear if any is hidden.
Color whole_tint(const LevelData& level, std::size_t index) {
    Color tint{255, 255, 255, 255};
    float opacity = 1;
    for (std::optional at = index; at; at = level.layers[*at].parent) {
        const LevelLayer& layer = level.layers[*at];
        tint = multiply(tint, layer.tint);
        opacity *= layer.visible ? layer.opacity * static_cast<float>(layer.tint.a) / 255 : 0;
    }
    return tint.with_opacity(opacity);
}

} // namespace

void add_level(SpriteList& list, const LevelData& level, SheetId sheet, const Extent& area, std::optional<Point> eye) {
    const bool is_sound = std::isfinite(area.low.x + area.low.y + area.high.x + area.high.y) && !area.is_empty() &&
                          (!eye || is_finite(eye->rounded()));
    for (std::size_t index = 0; is_sound && index < level.layers.size(); ++index) {
        const LayerRecord& layer = level.layer_records[index];
        const Sprite like{.sheet = sheet,
                          .tint = whole_tint(level, index),
                          .layer = level.layers[index].sprite_layer,
                          .blend = layer.blend};
        if (like.tint.a == 0) {
            continue;
        }
        LayerPainter painter(list, level, index, like, area, eye);
        painter.add_tiles();
        painter.add_objects();
        if (layer.image) {
            painter.add_image(*layer.image);
        }
    }
}

} // namespace flipbook::detail
