#include "level/level_json.hpp"

#include "formats/io/json_events.hpp"
#include "formats/io/text.hpp"

namespace flipbook::detail {
namespace {

/// Hands all but the cells on to the usual events.
class LevelJsonEvents {
public:
    LevelJsonEvents(Load& load, const Path& file) : usual_{file, TreeBuilder(load, file)} {}

    bool null() { return is_packing() ? add_number(NAN) : usual_.null(); }
    bool boolean(bool value) { return is_packing() ? add_number(NAN) : usual_.boolean(value); }
    bool string(std::string& value) { return is_packing() ? add_number(NAN) : usual_.string(value); }
    bool number_integer(std::int64_t value) {
        return is_packing() ? add_number(static_cast<double>(value)) : usual_.number_integer(value);
    }
    bool number_unsigned(std::uint64_t value) {
        return is_packing() ? add_number(static_cast<double>(value)) : usual_.number_unsigned(value);
    }
    bool number_float(double value, const std::string& spelling) {
        return is_packing() ? add_number(value) : usual_.number_float(value, spelling);
    }
    static bool binary(nlohmann::json::binary_t& /*value*/) { return false; }
    bool parse_error(std::size_t position, const std::string& token, const std::exception& error) {
        return usual_.parse_error(position, token, error);
    }
    bool key(std::string& name) {
        key_ = name;
        place_in_field_ = 0;
        return is_packing() || usual_.key(name);
    }

    bool start_object(std::size_t size) {
        if (!is_packing()) {
            holders_.push_back(std::exchange(key_, {}));
            return usual_.start_object(size);
        }
        tile_ = depth_++ == 1 ? LdtkTile{} : tile_;
        return !packs_numbers_ || add_number(NAN);
    }
    bool end_object() {
        if (is_packing() && --depth_ == 1 && !packs_numbers_) {
            pack_into(packed_, tile_);
        }
        return is_packing() || close();
    }
    bool start_array(std::size_t size) {
        if (is_packing()) {
            ++depth_;
            return true;
        }
        // A user's own property may have any name.
        const std::string_view list = holders_.size() >= 2 ? holders_[holders_.size() - 2] : std::string_view();
        const bool is_in_layer = list == "layers" || list == "chunks" || list == "layerInstances";
        packs_numbers_ = key_ == "data" || key_ == "intGridCsv";
        if (is_in_layer && (packs_numbers_ || key_ == "gridTiles" || key_ == "autoLayerTiles")) {
            depth_ = 1;
            return true;
        }
        holders_.push_back(std::exchange(key_, {}));
        return usual_.start_array(size);
    }
    bool end_array() {
        if (!is_packing()) {
            return close();
        }
        return --depth_ > 0 || usual_.add({Json::Kind::array, 0, std::exchange(packed_, {})});
    }
    Json take() { return usual_.take(); }

private:
    [[nodiscard]] bool is_packing() const { return depth_ > 0; }

    bool close() {
        holders_.pop_back();
        key_.clear();
        return usual_.end_array();
    }

    /// What is no fitting number becomes one that the readers refuse, as they know the layer's name.
    bool add_number(double value) {
        if (packs_numbers_) {
            const bool fits = value >= 0 && value <= UINT32_MAX && value == static_cast<std::uint32_t>(value);
            pack_into(packed_, fits ? static_cast<std::uint32_t>(value) : UINT32_MAX);
            return true;
        }
        const auto whole = std::abs(value) < 1e8 ? static_cast<std::int32_t>(std::lround(value)) : INT32_MIN;
        if ((key_ == "px" || key_ == "src") && place_in_field_ < 2) {
            (key_ == "px" ? tile_.at : tile_.source)[place_in_field_++] = whole;
        } else if (key_ == "f") {
            tile_.flips = whole;
        } else if (key_ == "a") {
            tile_.opacity = static_cast<float>(std::fmax(std::fmin(value, 1), 0));
        }
        return true;
    }

    JsonEvents usual_;
    /// The keys of the open arrays and objects, and of the next value.
    std::vector<std::string> holders_;
    std::string key_;
    /// Within a packed array, which is at 1.
    std::int64_t depth_ = 0;
    bool packs_numbers_ = false;
    std::string packed_;
    LdtkTile tile_;
    std::size_t place_in_field_ = 0;
};

} // namespace

Json parse_level_json(Load& load, const File& file) {
    LevelJsonEvents events(load, file.path);
    return tree_of_json(text_of(load, file), events);
}

} // namespace flipbook::detail
