// Draws the layers of a parsed Aseprite file into frames.

#include "formats/aseprite/document.hpp"
#include "formats/image/decoders.hpp"
#include "formats/image/still.hpp"
#include "formats/readers.hpp"

#include <bit>

namespace flipbook::detail::aseprite {
namespace {

using Data = std::vector<std::uint8_t>;

/// A layer is drawn if it and all its groups are visible, or if it or one of its groups was asked for.
std::vector<bool> drawn_layers(const Path& file, const std::vector<Layer>& layers,
                               const std::vector<std::string>& wanted) {
    for (const std::string& name : wanted) {
        if (std::none_of(layers.begin(), layers.end(), [&](const Layer& layer) { return layer.name == name; })) {
            std::string names;
            for (const Layer& layer : layers) {
                names += (names.empty() ? "" : ", ") + layer.name;
            }
            fail(ErrorCode::not_found, file, ": there is no layer \"", name, "\"; the layers are ", names);
        }
    }
    std::vector<bool> drawn;
    for (const Layer& layer : layers) {
        const bool inherits = layer.parent >= 0 ? drawn[layer.parent] : wanted.empty();
        drawn.push_back((inherits && layer.visible && !layer.reference) ||
                        std::find(wanted.begin(), wanted.end(), layer.name) != wanted.end());
    }
    return drawn;
}

class Painter {
public:
    Painter(Load& load, const Path& file, const Document& document)
        : load_(load), file_(file), document_(document),
          drawn_(drawn_layers(file, document.layers, load.options().layers)) {
        for (const auto& entry : document.tilesets) {
            load.count_pixels(file, std::min<std::int64_t>(entry.second.count, 1 << 30) * area(entry.second.tile));
        }
        for (const Frame& frame : document.frames) {
            count_work(drawn_cels(frame), -1);
        }
    }

    Image paint(std::size_t frame) {
        frame_ = frame;
        return paint_group(drawn_cels(document_.frames[frame]), -1);
    }

private:
    using Cels = std::vector<const Cel*>;

    /// A cel, or a group that is blended as one, at its place in the stack.
    struct Item {
        std::pair<int, int> order;
        int layer;
        Cels cels;
        bool is_group;
    };

    [[nodiscard]] Cels drawn_cels(const Frame& frame) const {
        Cels cels;
        for (const auto& entry : frame.cels) {
            if (drawn_[entry.first]) {
                cels.push_back(&entry.second);
            }
        }
        return cels;
    }

    [[nodiscard]] std::vector<Item> items_of(const Cels& cels, int group) const {
        std::vector<Item> items;
        for (const Cel* cel : cels) {
            int layer = cel->layer;
            while (document_.isolates_groups && layer != group && document_.layers[layer].parent != group) {
                layer = document_.layers[layer].parent;
            }
            if (layer == cel->layer) {
                items.push_back({{layer + cel->z_index, cel->z_index}, layer, {cel}, false});
            } else if (!items.empty() && items.back().layer == layer && items.back().is_group) {
                items.back().cels.push_back(cel);
            } else {
                items.push_back({{layer, 0}, layer, {cel}, true});
            }
        }
        std::stable_sort(items.begin(), items.end(), [](const Item& a, const Item& b) { return a.order < b.order; });
        return items;
    }

    void count_work(const Cels& cels, int group) {
        for (const Item& item : items_of(cels, group)) {
            if (item.is_group) {
                load_.count_pixels(file_, area(document_.size));
                count_work(item.cels, item.layer);
            } else {
                const Cel& cel = *item.cels[0];
                load_.count_pixels(file_, area(cel.size) + (cel.tiles ? area(document_.size) : 0));
            }
        }
    }

    Image paint_group(const Cels& cels, int group) {
        Image canvas(document_.size);
        for (const Item& item : items_of(cels, group)) {
            const Layer& layer = document_.layers[item.layer];
            if (item.is_group) {
                const Image inside = paint_group(item.cels, item.layer);
                lay(canvas, whole(inside.size), layer, 255, [&](int x, int y) { return inside.at(x, y); });
            } else if (item.cels[0]->tiles) {
                paint_tiles(canvas, *item.cels[0], *item.cels[0]->tiles, layer);
            } else {
                const Cel& cel = *item.cels[0];
                const Data data = unpacked(cel.data, cel.compressed, area(cel.size) * document_.bytes_per_pixel);
                lay(canvas, {cel.x, cel.y, cel.size.width, cel.size.height}, layer, cel.opacity,
                    [&](int x, int y) { return colour(data, std::int64_t{y} * cel.size.width + x, layer); });
            }
        }
        return canvas;
    }

    template <class Source>
    static void lay(Image& canvas, Rect place, const Layer& layer, std::uint8_t opacity, Source source) {
        const Rect shown = intersection(place, whole(canvas.size));
        const std::uint8_t both = multiply(opacity, layer.opacity);
        for (int y = shown.y; y < shown.y + shown.height; ++y) {
            for (int x = shown.x; x < shown.x + shown.width; ++x) {
                canvas.at(x, y) = blend(layer.blend_mode, canvas.at(x, y), source(x - place.x, y - place.y), both);
            }
        }
    }

    void paint_tiles(Image& canvas, const Cel& cel, const TileBits& bits, const Layer& layer) {
        const auto found = document_.tilesets.find(layer.tileset);
        if (found == document_.tilesets.end() || found->second.data.empty() || bits.bytes < 1 || bits.bytes > 4 ||
            bits.id == 0) {
            broken(file_, "the tiles of layer \"", layer.name, "\" are missing, damaged or in another file");
        }
        const Tileset& tileset = found->second;
        const Size tile = tileset.tile;
        Data& texels = tile_data_[layer.tileset];
        if (texels.empty()) {
            texels = unpacked(tileset.data, true, tileset.count * area(tile) * document_.bytes_per_pixel);
        }
        const Data map = unpacked(cel.data, true, area(cel.size) * bits.bytes);
        const auto span = [](int tiles, int length) {
            return static_cast<int>(std::min<std::int64_t>(std::int64_t{tiles} * length, 1 << 30));
        };
        lay(canvas, {cel.x, cel.y, span(cel.size.width, tile.width), span(cel.size.height, tile.height)}, layer,
            cel.opacity, [&](int x, int y) {
                const std::int64_t at = (std::int64_t{y / tile.height} * cel.size.width + x / tile.width) * bits.bytes;
                std::uint32_t entry = 0;
                for (int i = 0; i < bits.bytes; ++i) {
                    entry |= std::uint32_t{map[static_cast<std::size_t>(at + i)]} << (8 * i);
                }
                const std::int64_t id = (entry & bits.id) >> std::countr_zero(bits.id);
                x = (entry & bits.flip_x) != 0 ? tile.width - 1 - x % tile.width : x % tile.width;
                y = (entry & bits.flip_y) != 0 ? tile.height - 1 - y % tile.height : y % tile.height;
                if ((entry & bits.flip_diagonal) != 0) {
                    std::swap(x, y);
                }
                const bool empty =
                    id >= tileset.count || (id == 0 && tileset.zero_is_empty) || x >= tile.width || y >= tile.height;
                return empty ? transparent : colour(texels, (id * tile.height + y) * tile.width + x, layer);
            });
    }

    [[nodiscard]] Data unpacked(std::string_view stored, bool compressed, std::int64_t size) const {
        // No zlib stream grows more than this, so a false size is refused before it is allocated.
        constexpr std::int64_t greatest_ratio = 1100;
        const bool possible = size <= std::ssize(stored) * (compressed ? greatest_ratio : 1);
        Data data(possible ? static_cast<std::size_t>(size) : 0);
        if (!possible || (compressed && size > 0 && !stb_inflate(stored, data))) {
            broken(file_, "the pixels of frame ", frame_, " are damaged or cut short");
        }
        if (!compressed) {
            std::copy_n(stored.begin(), size, data.begin());
        }
        return data;
    }

    [[nodiscard]] Color colour(const Data& data, std::int64_t index, const Layer& layer) const {
        const std::uint8_t* p = &data[static_cast<std::size_t>(index * document_.bytes_per_pixel)];
        if (document_.bytes_per_pixel == 1) {
            return p[0] == document_.transparent_index && !layer.background ? transparent
                                                                            : (*document_.frames[frame_].palette)[p[0]];
        }
        return document_.bytes_per_pixel == 2 ? Color{p[0], p[0], p[0], p[1]} : Color{p[0], p[1], p[2], p[3]};
    }

    Load& load_;
    const Path& file_;
    const Document& document_;
    std::vector<bool> drawn_;
    std::map<std::uint32_t, Data> tile_data_;
    std::size_t frame_ = 0;
};

Image with_square_pixels(Image image, Size pixel) {
    if (pixel == Size{1, 1}) {
        return image;
    }
    Image square({image.size.width * pixel.width, image.size.height * pixel.height});
    for (int y = 0; y < square.size.height; ++y) {
        for (int x = 0; x < square.size.width; ++x) {
            square.at(x, y) = image.at(x / pixel.width, y / pixel.height);
        }
    }
    return square;
}

void stretch_slices(std::vector<Slice>& slices, Size pixel) {
    const auto times = [](int value, int factor) {
        return static_cast<int>(std::clamp<std::int64_t>(std::int64_t{value} * factor, INT32_MIN, INT32_MAX));
    };
    const auto stretched = [&](Rect rect) {
        return Rect{times(rect.x, pixel.width), times(rect.y, pixel.height), times(rect.width, pixel.width),
                    times(rect.height, pixel.height)};
    };
    const Vec2 factors{pixel.width, pixel.height};
    for (Slice& slice : slices) {
        for (Slice::Key& key : slice.keys) {
            key.bounds = stretched(key.bounds);
            key.middle = key.middle ? std::optional(stretched(*key.middle)) : std::nullopt;
            key.pivot =
                key.pivot ? std::optional(Vec2{key.pivot->x * factors.x, key.pivot->y * factors.y}) : std::nullopt;
        }
    }
}

} // namespace
} // namespace flipbook::detail::aseprite

namespace flipbook::detail {

SheetData read_aseprite(Load& load, const File& file) {
    aseprite::Document document = aseprite::parse(load, file);
    aseprite::Painter painter(load, file.path, document);
    SheetData sheet;
    for (std::size_t i = 0; i < document.frames.size(); ++i) {
        const std::shared_ptr<const Image> image = to_straight_alpha(
            aseprite::with_square_pixels(painter.paint(i), document.pixel), load.options().color_key, false);
        sheet.add_frame(std::to_string(i), picture_of(image, whole(image->size)));
    }
    const std::vector<bool> drawn = aseprite::drawn_layers(file.path, document.layers, load.options().layers);
    for (std::size_t i = 0; i < drawn.size(); ++i) {
        const bool is_group = i + 1 < drawn.size() && document.layers[i + 1].parent == static_cast<int>(i);
        if (!is_group && (drawn[i] || !document.layers[i].reference)) {
            sheet.layers.push_back({document.layers[i].name, drawn[i]});
        }
    }
    aseprite::stretch_slices(document.timeline.slices, document.pixel);
    apply(load, file.path, std::move(document.timeline), sheet);
    return sheet;
}

} // namespace flipbook::detail
