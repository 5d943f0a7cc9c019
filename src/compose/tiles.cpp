#include "base/message.hpp"
#include "compose/lattice.hpp"
#include "compose/pieces.hpp"

#include <flipbook/tiles.hpp>

namespace flipbook {

using namespace detail;

struct detail::TilesetData {
    struct Look {
        Playback playback;
        /// From its cell's top left to its own middle, in cells.
        Vec2 middle;
    };

    Sheet source;
    /// The source's frames, and then each with x and y swapped. A quarter turn in floats would leave seams.
    Sheet tiles;
    Size cell;
    /// Two for each of the source's frames: as it is, and swapped.
    std::vector<Look> looks{};
    /// How many cells the longest side of a frame takes, along x and y.
    Size most_cells{1, 1};
    /// Of every tile, in cells.
    Vec2 offset{};
    /// Whether any frame is taller than a cell, or than it is wide. Its middle is then far from its feet.
    bool is_tall = false;

    [[nodiscard]] const Sheet& sheet() const { return tiles; }
};

namespace {

/// A clip, and the tile that plays it.
struct TileAnimation {
    int tile = 0;
    Clip clip;
};

/// Without the clips that came with a Tiled tileset. Those play on the right tiles unasked, or are only its rows.
TilesetOptions without_own_clips(const Sheet& source, TilesetOptions options) {
    if (const std::optional<TilesetNotes>& notes = Access::data(source).tileset) {
        std::erase_if(options.animations, [&](const Clip& given) {
            const auto is_alike = [&](const Clip& own) { return own.name == given.name && own.frames == given.frames; };
            return std::any_of(notes->clips.begin(), notes->clips.end(), is_alike) &&
                   std::find(source.clips().begin(), source.clips().end(), given) != source.clips().end();
        });
    }
    return options;
}

/// Those of the file, and then the given ones, which win.
std::vector<TileAnimation> animations_of(const Sheet& source, const TilesetOptions& options) {
    const std::optional<TilesetNotes>& notes = Access::data(source).tileset;
    std::vector<TileAnimation> animations;
    const auto add = [&](const Clip& clip, int otherwise) {
        const int tile = notes && notes->owners.contains(clip.name) ? notes->owners.at(clip.name) : otherwise;
        if (tile != INT32_MIN) {
            animations.push_back({tile, clip});
        }
    };
    for (const Clip& clip : source.clips()) {
        add(clip, INT32_MIN);
    }
    for (const Clip& clip : options.animations) {
        add(clip, clip.frames.empty() ? 0 : std::max(clip.frames[0], 0));
    }
    return animations;
}

/// Clip 0 is there because a sheet needs one. Then come two for each animation.
Sheet with_swapped_twins(const Sheet& source, std::span<const TileAnimation> animations) {
    const SheetData& given = Access::data(source);
    if (given.frames.size() > MapTile::none) {
        fail(ErrorCode::over_limit, given.source, ": a tileset has at most ", MapTile::none, " frames, not ",
             given.frames.size());
    }
    SheetData data;
    data.take_origin_of(given);
    for (const bool swapped : {false, true}) {
        for (const Picture& picture : given.pictures) {
            data.add_frame("", swapped ? transposed(picture) : picture);
        }
    }
    std::vector<Clip> clips{{"tiles", {0}}};
    std::transform(animations.begin(), animations.end(), std::back_inserter(clips), std::mem_fn(&TileAnimation::clip));
    const Sheet checked = source.with_clips(std::move(clips));
    data.clips = {checked.clips()[0]};
    for (Clip clip : std::span(checked.clips()).subspan(1)) {
        clip.pivot.reset();
        clip.name = message(data.clips.size());
        data.clips.push_back(clip);
        for (int& frame : clip.frames) {
            frame += static_cast<int>(given.frames.size());
        }
        clip.name = message(data.clips.size());
        data.clips.push_back(std::move(clip));
    }
    return validated(std::move(data), ErrorCode::invalid_argument);
}

TilesetData tileset_of(const Sheet& source, const TilesetOptions& options) {
    const TilesetNotes none;
    const std::optional<TilesetNotes>& given = Access::data(source).tileset;
    const TilesetNotes& notes = given ? *given : none;
    const Size cell = options.cell != Size{}         ? options.cell
                      : !is_empty(whole(notes.cell)) ? notes.cell
                                                     : source.frames()[0].size;
    if (is_empty(whole(cell))) {
        fail(ErrorCode::invalid_argument, Access::data(source).source, ": a tileset's cell cannot be ", cell);
    }
    const std::vector<TileAnimation> animations = animations_of(source, options);
    TilesetData set{source, with_swapped_twins(source, animations), cell};
    set.offset = {notes.offset.x / static_cast<float>(cell.width), notes.offset.y / static_cast<float>(cell.height)};
    const int count = static_cast<int>(source.frames().size());
    for (int look = 0; look < 2 * count; ++look) {
        const int frame = look / 2 + look % 2 * count;
        const Size size = set.tiles.frames()[frame].size;
        set.looks.push_back(
            {set.tiles.hold(frame), {0.5 * size.width / cell.width, 1 - 0.5 * size.height / cell.height}});
        set.is_tall = set.is_tall || (frame < count && size.height > std::min(cell.height, size.width));
        set.most_cells = {std::max(set.most_cells.width, (size.width - 1) / cell.width + 1),
                          std::max(set.most_cells.height, (size.height - 1) / cell.height + 1)};
    }
    for (std::size_t i = 0; i < 2 * animations.size(); ++i) {
        if (const auto tile = static_cast<std::size_t>(animations[i / 2].tile); tile < source.frames().size()) {
            set.looks[2 * tile + i % 2].playback = set.tiles.play(1 + i, {});
        }
    }
    return set;
}

std::shared_ptr<Reloadable<TilesetData>> reloadable_tileset(const Sheet& source, const TilesetOptions& options) {
    return Reloadable<TilesetData>::make(tileset_of(source, options), [options](const TilesetData& old) {
        return tileset_of(reloaded(old.source), options);
    });
}

} // namespace

TileLayer::TileLayer(Size size, MapTile fill) : size_(size) {
    constexpr int longest_side = 32'768;
    if (std::min(size.width, size.height) < 0 || std::max(size.width, size.height) > longest_side) {
        fail(std::min(size.width, size.height) < 0 ? ErrorCode::invalid_argument : ErrorCode::over_limit,
             "a tile layer cannot be ", size, "; the sides must be 0 to ", longest_side);
    }
    tiles_.assign(static_cast<std::size_t>(area(size)), fill);
}

std::size_t TileLayer::index(int x, int y) const {
    if (x < 0 || y < 0 || x >= size().width || y >= size().height) {
        fail(ErrorCode::not_found, "there is no cell ", x, ",", y, " in a tile layer of ", size());
    }
    return static_cast<std::size_t>(y) * size_.width + x;
}

Tileset::Tileset(const Sheet& source, const TilesetOptions& options)
    : cell_(reloadable_tileset(source, without_own_clips(source, options))) {}

const Sheet& Tileset::sheet() const {
    return cell_->sheet();
}

void Tileset::add(SpriteList& list, const Sprite& like, const TileLayer& layer, const Camera& camera) const {
    const TilesetData& set = cell_->data();
    auto [across, down] =
        Lattice(upright_in(list.y_axis(), like), set.cell).seen_by(camera, detail::Access::nodes(list).open_to_world());
    across = {std::floor(across.first - set.offset.x), std::ceil(across.end - set.offset.x)};
    down = {std::floor(down.first - set.offset.y), std::ceil(down.end - set.offset.y)};
    const auto within = [](double cell, int count) { return static_cast<int>(std::clamp<double>(cell, 0, count)); };
    // A large frame reaches up and to the right of its cell.
    const int left = within(across.first - (set.most_cells.width - 1), layer.size().width);
    const int top = within(down.first, layer.size().height);
    const int bottom = within(down.end + (set.most_cells.height - 1), layer.size().height);
    add_cells(list, like, layer, {left, top, within(across.end, layer.size().width) - left, bottom - top});
}

void Tileset::add_cells(SpriteList& list, const Sprite& like, const TileLayer& layer, Rect cells) const {
    cells = intersection(cells, whole(layer.size()));
    const Pieces pieces(list, like, cell_);
    const Lattice lattice(pieces.like, cell_->data().cell);
    const std::span<const TilesetData::Look> looks = cell_->data().looks;
    const Vec2 offset = cell_->data().offset;
    const bool is_tall = cell_->data().is_tall;
    const bool has_extras = is_tall || lattice.is_rotated();
    const auto shows = [&](MapTile tile) { return 2 * std::size_t{tile.frame} < looks.size(); };
    const std::array scales_x{pieces.like.scale.x, -pieces.like.scale.x};
    const std::array scales_y{pieces.like.scale.y, -pieces.like.scale.y};
    for (int y = cells.y; y < cells.y + cells.height; ++y) {
        const std::span row(&layer.at(cells.x, y), static_cast<std::size_t>(cells.width));
        const auto count = static_cast<std::size_t>(std::count_if(row.begin(), row.end(), shows));
        Sprite* sprite = detail::Access::add_copies(list, pieces.like, count).data();
        SpriteExtras* extras = has_extras ? detail::Access::last_extras(list, count).data() : nullptr;
        double x = cells.x + double{offset.x};
        const double top = y + double{offset.y};
        for (const MapTile tile : row) {
            if (shows(tile)) {
                const TilesetData::Look& look = looks[2 * tile.frame + (tile.flip_diagonal ? 1 : 0)];
                sprite->playback = look.playback;
                sprite->position = lattice.corner(x + look.middle.x, top + look.middle.y);
                sprite->scale = {scales_x[tile.flip_x ? 1 : 0], scales_y[tile.flip_y ? 1 : 0]};
                if (lattice.needs_fitting()) {
                    lattice.fit(*sprite, x, top + 2.0 * look.middle.y - 1, x + 2.0 * look.middle.x, top + 1);
                }
                ++sprite;
                if (extras != nullptr) {
                    extras->sort_y = is_tall ? std::optional(lattice.corner(x + look.middle.x, y + 1).y) : std::nullopt;
                    extras++->joints =
                        lattice.joints(x, top + 2.0 * look.middle.y - 1, x + 2.0 * look.middle.x, top + 1);
                }
            }
            ++x;
        }
    }
}

} // namespace flipbook
