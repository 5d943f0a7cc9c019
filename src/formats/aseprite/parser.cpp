#include "formats/aseprite/document.hpp"

#include <numeric>

namespace flipbook::detail::aseprite {
namespace {

/// Little-endian fields. Reading past the end throws.
class Bytes {
public:
    Bytes(const Path& file, std::string_view data) : file_(&file), rest_(data) {}

    std::string_view take(std::size_t count) {
        if (count > rest_.size()) {
            broken(*file_, "the Aseprite file is cut short or damaged: a part needs ", counted(count, "byte"), ", and ",
                   rest_.size(), " are left");
        }
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(count);
        return taken;
    }
    std::string_view rest() { return take(rest_.size()); }
    std::uint8_t byte() { return static_cast<std::uint8_t>(take(1)[0]); }
    int word() {
        const int low = byte();
        return low | byte() << 8;
    }
    int signed_word() { return static_cast<std::int16_t>(word()); }
    std::uint32_t dword() {
        const auto low = static_cast<std::uint32_t>(word());
        return low | static_cast<std::uint32_t>(word()) << 16;
    }
    int signed_dword() { return static_cast<std::int32_t>(dword()); }
    std::string text() { return std::string(take(static_cast<std::size_t>(word()))); }
    /// A part that starts with its own length, those four bytes included.
    Bytes part() { return {*file_, take(dword() - 4)}; }

private:
    const Path* file_;
    std::string_view rest_;
};

class Parser {
public:
    Parser(Load& load, const Path& file) : load_(load), file_(file) { palette_.fill({0, 0, 0, 255}); }

    Document parse(Bytes bytes) {
        Bytes header(file_, bytes.take(128));
        header.take(6);
        const int frame_count = header.word();
        document_.size = {header.word(), header.word()};
        const int depth = header.word();
        flags_ = header.dword();
        const int usual_duration = header.word();
        header.take(8);
        document_.transparent_index = header.byte();
        header.take(5);
        const Size pixel{header.byte(), header.byte()};
        if (const int divisor = std::gcd(pixel.width, pixel.height);
            area(pixel) > 0 && !load_.wants_pixels_as_stored()) {
            document_.pixel = {pixel.width / divisor, pixel.height / divisor};
        }
        document_.bytes_per_pixel = depth / 8;
        document_.isolates_groups = (flags_ & 2) != 0;
        if ((depth != 8 && depth != 16 && depth != 32) || frame_count == 0) {
            broken(file_, "an Aseprite file cannot have ", frame_count, " frames of ", depth, " bits a pixel");
        }
        load_.count_frames(
            file_, frame_count,
            {document_.size.width * document_.pixel.width, document_.size.height * document_.pixel.height});
        for (int i = 0; i < frame_count; ++i) {
            read_frame(bytes.part(), usual_duration);
        }
        return std::move(document_);
    }

private:
    void read_frame(Bytes bytes, int usual_duration) {
        if (bytes.word() != 0xF1FA) {
            broken(file_, "frame ", document_.frames.size(), " is damaged: it lacks its signature");
        }
        const auto old_count = static_cast<std::uint32_t>(bytes.word());
        const int own_duration = bytes.word();
        const int duration = own_duration > 0 ? own_duration : usual_duration;
        bytes.take(2);
        const std::uint32_t new_count = bytes.dword();
        document_.timeline.durations.push_back(duration > 0 ? FrameTime::ms(duration) : FrameTime{});
        document_.frames.emplace_back();
        for (std::uint32_t left = new_count != 0 ? new_count : old_count; left > 0; --left) {
            read_chunk(bytes.part());
        }
        if (!shared_palette_ || *shared_palette_ != palette_) {
            shared_palette_ = std::make_shared<const Palette>(palette_);
        }
        document_.frames.back().palette = shared_palette_;
    }

    void read_chunk(Bytes bytes) {
        switch (bytes.word()) {
        case 0x0004:
            return read_old_palette(bytes, 255);
        case 0x0011:
            return read_old_palette(bytes, 63);
        case 0x2004:
            return read_layer(bytes);
        case 0x2005:
            return read_cel(bytes);
        case 0x2018:
            return read_tags(bytes);
        case 0x2019:
            return read_palette(bytes);
        case 0x2022:
            return read_slice(bytes);
        case 0x2023:
            return read_tileset(bytes);
        default:
            return;
        }
    }

    void read_old_palette(Bytes bytes, int brightest) {
        const auto channel = [&] {
            return static_cast<std::uint8_t>((std::min<int>(bytes.byte(), brightest) * 255 + brightest / 2) /
                                             brightest);
        };
        std::size_t index = 0;
        for (int packets = has_new_palette_ ? 0 : bytes.word(); packets > 0; --packets) {
            index += bytes.byte();
            const int count = bytes.byte();
            for (int left = count == 0 ? 256 : count; left > 0; --left) {
                set_colour(index++, {channel(), channel(), channel()});
            }
        }
    }

    void read_palette(Bytes bytes) {
        has_new_palette_ = true;
        bytes.take(4);
        const std::uint64_t first = bytes.dword();
        const std::uint64_t last = bytes.dword();
        bytes.take(8);
        for (std::uint64_t index = first; index <= last; ++index) {
            const bool named = (bytes.word() & 1) != 0;
            set_colour(index, {bytes.byte(), bytes.byte(), bytes.byte(), bytes.byte()});
            if (named) {
                bytes.text();
            }
        }
    }

    void set_colour(std::uint64_t index, Color colour) {
        if (index < palette_.size()) {
            palette_[static_cast<std::size_t>(index)] = colour;
        }
    }

    void read_layer(Bytes bytes) {
        load_.count_entries(file_, 4);
        Layer layer;
        const int flags = bytes.word();
        const int type = bytes.word();
        layer.depth = bytes.word();
        bytes.take(4);
        layer.blend_mode = bytes.word();
        const std::uint8_t opacity = bytes.byte();
        bytes.take(3);
        layer.name = bytes.text();
        layer.tileset = type == 2 ? bytes.dword() : 0;
        layer.visible = (flags & 1) != 0;
        layer.background = (flags & 8) != 0;
        layer.reference = (flags & 64) != 0;
        layer.opacity = (flags_ & 1) != 0 && !layer.background ? opacity : 255;
        if (layer.blend_mode >= blend_mode_count) {
            load_.warn(file_, "layer \"", layer.name, "\" has the unknown blend mode ", layer.blend_mode,
                       ", and was drawn as normal");
            layer.blend_mode = 0;
        }
        std::vector<Layer>& layers = document_.layers;
        load_.check_nesting(file_, layer.depth);
        layer.parent = static_cast<int>(layers.size()) - 1;
        while (layer.parent >= 0 && layers[layer.parent].depth >= layer.depth) {
            layer.parent = layers[layer.parent].parent;
        }
        layers.push_back(std::move(layer));
    }

    void read_cel(Bytes bytes) {
        load_.count_entries(file_, 1);
        const std::size_t frame = document_.frames.size() - 1;
        Cel cel{bytes.word(), bytes.signed_word(), bytes.signed_word()};
        cel.opacity = bytes.byte();
        const int type = bytes.word();
        cel.z_index = bytes.signed_word();
        bytes.take(5);
        if (cel.layer >= std::ssize(document_.layers) || type > 3) {
            broken(file_, "frame ", frame, " has a cel of type ", type, " on layer ", cel.layer,
                   ", and there is no such type or layer");
        }
        if (type == 1) {
            const auto source = static_cast<std::size_t>(bytes.word());
            if (source >= frame || !document_.frames[source].cels.contains(cel.layer)) {
                broken(file_, "frame ", frame, " links to a cel of frame ", source,
                       ", which has none before it on that layer");
            }
            const Cel& linked = document_.frames[source].cels.at(cel.layer);
            cel = {cel.layer,         cel.x,      cel.y, cel.z_index, cel.opacity, linked.size, linked.tiles,
                   linked.compressed, linked.data};
        } else {
            cel.size = {bytes.word(), bytes.word()};
            if (type == 3) {
                cel.tiles = TileBits{bytes.word() / 8, bytes.dword(), bytes.dword(), bytes.dword(), bytes.dword()};
                bytes.take(10);
            }
            cel.compressed = type != 0;
            cel.data = bytes.rest();
        }
        document_.frames.back().cels.insert_or_assign(cel.layer, cel);
    }

    void read_tags(Bytes bytes) {
        const int count = bytes.word();
        bytes.take(8);
        for (int i = 0; i < count; ++i) {
            load_.count_entries(file_, 1);
            Tag tag{{}, bytes.word(), bytes.word()};
            const int direction = bytes.byte();
            tag.direction = direction < 4 ? static_cast<Direction>(direction) : Direction::forward;
            tag.repeat = bytes.word();
            bytes.take(10);
            tag.name = bytes.text();
            document_.timeline.tags.push_back(std::move(tag));
        }
    }

    void read_slice(Bytes bytes) {
        std::uint32_t keys = bytes.dword();
        const std::uint32_t flags = bytes.dword();
        bytes.take(4);
        Slice slice{bytes.text()};
        for (; keys > 0; --keys) {
            load_.count_entries(file_, 1);
            Slice::Key key{bytes.signed_dword(),
                           {bytes.signed_dword(), bytes.signed_dword(), bytes.signed_dword(), bytes.signed_dword()}};
            if ((flags & 1) != 0) {
                key.middle =
                    Rect{bytes.signed_dword(), bytes.signed_dword(), bytes.signed_dword(), bytes.signed_dword()};
            }
            if ((flags & 2) != 0) {
                key.pivot = Vec2{bytes.signed_dword(), bytes.signed_dword()};
            }
            slice.keys.push_back(key);
        }
        load_.count_entries(file_, 1);
        document_.timeline.slices.push_back(std::move(slice));
    }

    void read_tileset(Bytes bytes) {
        load_.count_entries(file_, 1);
        const std::uint32_t id = bytes.dword();
        const std::uint32_t flags = bytes.dword();
        Tileset tileset;
        tileset.count = bytes.dword();
        tileset.tile = {bytes.word(), bytes.word()};
        tileset.zero_is_empty = (flags & 4) != 0;
        bytes.take(16);
        bytes.text();
        bytes.take((flags & 1) != 0 ? 8 : 0);
        if ((flags & 2) != 0) {
            tileset.data = bytes.take(bytes.dword());
        }
        document_.tilesets[id] = tileset;
    }

    Load& load_;
    const Path& file_;
    Document document_;
    std::uint32_t flags_ = 0;
    Palette palette_;
    std::shared_ptr<const Palette> shared_palette_;
    bool has_new_palette_ = false;
};

} // namespace

Document parse(Load& load, const File& file) {
    return Parser(load, file.path).parse({file.path, file.chars()});
}

} // namespace flipbook::detail::aseprite
