#include "formats/atlas/regions.hpp"
#include "formats/io/text.hpp"
#include "formats/readers.hpp"

namespace flipbook::detail {
namespace {

/// Line by line: a name opens a page after a blank line and a region otherwise, and "key: values" fills it in.
class AtlasParser {
public:
    AtlasParser(Load& load, const Path& file) : load_(load), counter_(load.options()), file_(file) {}

    std::vector<Page> parse(std::string_view text) {
        while (!text.empty()) {
            const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
            ++line_number_;
            take_line(trimmed(text.substr(0, end)));
            text.remove_prefix(std::min(end + (text.substr(end).starts_with("\r\n") ? 2 : 1), text.size()));
        }
        close_region();
        return std::move(pages_);
    }

private:
    void take_line(std::string_view line) {
        const std::size_t colon = line.find(':');
        if (line.empty()) {
            expects_page_ = true;
        } else if (colon == std::string_view::npos || (expects_page_ && has_image_extension(line))) {
            open(line);
        } else if (region_ != nullptr) {
            set_region_field(lower_ascii(trimmed(line.substr(0, colon))), trimmed(line.substr(colon + 1)));
        } else if (!pages_.empty()) {
            set_page_field(lower_ascii(trimmed(line.substr(0, colon))), trimmed(line.substr(colon + 1)));
        }
    }

    void open(std::string_view name) {
        close_region();
        // A stray blank line before a region does not start a page.
        if (pages_.empty() || (expects_page_ && name.find('.') != std::string_view::npos)) {
            counter_.count_link(file_);
            pages_.push_back({file_, std::string(name), pages_.empty()});
        } else {
            counter_.count_frames(file_, 1, {1, 1});
            region_ = &pages_.back().regions.emplace_back(Region{std::string(name), {0, 0, unset, unset}});
        }
        expects_page_ = false;
    }

    void close_region() {
        if (region_ == nullptr) {
            return;
        }
        Region& region = *std::exchange(region_, nullptr);
        if (region.rect.width == unset) {
            broken(file_, "region \"", region.name, "\" has no size or bounds");
        }
        if (region.size == Size{}) {
            region.size = size_of(region.rect);
        }
        // The offset counts from the bottom.
        region.y = region.size.height - region.rect.height - region.y;
    }

    void read_numbers(std::string_view key, std::string_view values, std::initializer_list<int*> targets) {
        const std::string where = message("line ", line_number_);
        for (int* target : targets) {
            const std::size_t comma = std::min(values.find(','), values.size());
            const std::optional<double> value = number_in(values.substr(0, comma));
            if (!value) {
                broken(file_, where, ": ", key, " needs ", targets.size(),
                       targets.size() == 1 ? " number" : " numbers");
            }
            *target = whole_number(load_, file_, where, key, *value);
            values.remove_prefix(std::min(comma + 1, values.size()));
        }
    }

    void set_page_field(const std::string& key, std::string_view values) {
        Page& page = pages_.back();
        if (key == "size") {
            read_numbers(key, values, {&page.declared_size.width, &page.declared_size.height});
        } else if (key == "pma") {
            page.premultiplied = lower_ascii(values) == "true";
        }
    }

    void set_region_field(const std::string& key, std::string_view values) {
        Region& region = *region_;
        Rect& rect = region.rect;
        int number = 0;
        if (key == "xy") {
            read_numbers(key, values, {&rect.x, &rect.y});
        } else if (key == "size") {
            read_numbers(key, values, {&rect.width, &rect.height});
        } else if (key == "bounds") {
            read_numbers(key, values, {&rect.x, &rect.y, &rect.width, &rect.height});
        } else if (key == "offset") {
            read_numbers(key, values, {&region.x, &region.y});
        } else if (key == "orig") {
            read_numbers(key, values, {&region.size.width, &region.size.height});
        } else if (key == "offsets") {
            read_numbers(key, values, {&region.x, &region.y, &region.size.width, &region.size.height});
        } else if (key == "split") {
            Borders& borders = region.borders.emplace();
            read_numbers(key, values, {&borders.left, &borders.right, &borders.top, &borders.bottom});
        } else if (key == "index") {
            read_numbers(key, values, {&number});
            region.number = number < 0 ? std::nullopt : std::optional<std::int64_t>(number);
        } else if (key == "rotate") {
            const std::string word = lower_ascii(values);
            read_numbers(key, word == "true" ? "90" : word == "false" ? "0" : values, {&number});
            if (number % 90 != 0) {
                fail(ErrorCode::unsupported, file_, ": region \"", region.name, "\" is turned by ", number,
                     " degrees, not by quarter turns");
            }
            // These degrees run counter-clockwise.
            region.quarter_turns = (4 - number / 90 % 4) % 4;
        }
    }

    static constexpr int unset = -1'000'000'000;

    Load& load_;
    Load counter_;
    const Path& file_;
    std::vector<Page> pages_;
    Region* region_ = nullptr;
    bool expects_page_ = true;
    int line_number_ = 0;
};

} // namespace

SheetData read_gdx_atlas(Load& load, const File& file) {
    const std::string text = text_of(load, file);
    const std::vector<Page> pages = AtlasParser(load, file.path).parse(text);
    if (!text.ends_with('\n') && !text.ends_with('\r')) {
        load.warn(file.path, "the last line has no line end, so the file may be cut short");
    }
    if (std::all_of(pages.begin(), pages.end(), [](const Page& page) { return page.regions.empty(); })) {
        broken(file.path, "this looks like a libGDX or Spine atlas, but it has no regions");
    }
    SheetData sheet = frames_of(load, pages);
    sheet.clips = clips_from_names(load, pages);
    return sheet;
}

} // namespace flipbook::detail
