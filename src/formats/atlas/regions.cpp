#include "formats/atlas/regions.hpp"

#include "formats/io/linked_file.hpp"

namespace flipbook::detail {
namespace {

Rect as_stored(const Region& region) {
    const Rect rect = region.rect;
    return region.quarter_turns % 2 == 0 ? rect : Rect{rect.x, rect.y, rect.height, rect.width};
}

Rect declared_frame(const Region& region) {
    return {0, 0, std::max(region.size.width, 1), std::max(region.size.height, 1)};
}

Rect placed_in_frame(const Region& region) {
    return {region.x, region.y, region.rect.width, region.rect.height};
}

/// The declared frame, grown to hold all of the region.
Rect full_frame(const Region& region) {
    const Rect frame = declared_frame(region);
    const Rect placed = is_empty(region.rect) ? frame : placed_in_frame(region);
    const int left = std::min(placed.x, 0);
    const int top = std::min(placed.y, 0);
    return {left, top, std::max(placed.x + placed.width, frame.width) - left,
            std::max(placed.y + placed.height, frame.height) - top};
}

/// Exporters that crop a page to its opaque bounds leave rectangles that reach a little past it. More means the wrong
/// image.
bool overhangs_a_little(Rect stored, Size page) {
    constexpr int most_pixels = 16;
    const Rect kept = intersection(stored, whole(page));
    return stored.width - kept.width <= std::min(most_pixels, (stored.width - 1) / 2) &&
           stored.height - kept.height <= std::min(most_pixels, (stored.height - 1) / 2);
}

/// The region's pixels alone, upright. What lies off the page or outside the outline is transparent.
Picture upright_picture(const std::shared_ptr<const Image>& page, const Region& region) {
    const Rect stored = as_stored(region);
    if (is_empty(stored) || (region.quarter_turns == 0 && region.outline.empty())) {
        return part_of(picture_of(page, whole(page->size)), stored);
    }
    const std::vector<bool> inside =
        region.outline.empty() ? std::vector<bool>() : pixels_inside(region.outline, stored);
    Image upright(size_of(region.rect));
    for (int y = 0; y < upright.size.height; ++y) {
        for (int x = 0; x < upright.size.width; ++x) {
            Size bounds = upright.size;
            int across = x;
            int down = y;
            for (int turn = 0; turn < region.quarter_turns; ++turn) {
                across = bounds.height - 1 - std::exchange(down, across);
                std::swap(bounds.width, bounds.height);
            }
            const Rect source{stored.x + across, stored.y + down, 1, 1};
            if (intersection(source, whole(page->size)) == source &&
                (inside.empty() || inside[static_cast<std::size_t>(down) * stored.width + across])) {
                upright.at(x, y) = page->at(source.x, source.y);
            }
        }
    }
    return picture_of(std::move(upright));
}

/// Engines draw all of a region, whatever size its frame claims, so the frame grows where it would lose pixels.
Rect frame_around(const Picture& visible, const Region& region) {
    const Rect placed{region.x + visible.stored.x, region.y + visible.stored.y, visible.stored.width,
                      visible.stored.height};
    return is_empty(placed) || intersection(placed, declared_frame(region)) == placed ? declared_frame(region)
                                                                                      : full_frame(region);
}

} // namespace

int RegionCutter::open(const Page& page) {
    return open(page, read_linked(load_, page.data_file, page.image, page.first));
}

int RegionCutter::open(const Page& page, File image) {
    pages_.push_back({page.data_file, Still(load_, std::move(image)), page.premultiplied, page.color_key});
    const Still& still = pages_.back().image;
    if (area(page.declared_size) > 0 && page.declared_size != still.size()) {
        load_.warn(page.data_file, "it expects an image of ", page.declared_size, ", but ", still.path(), " is ",
                   still.size());
    }
    return static_cast<int>(pages_.size()) - 1;
}

int RegionCutter::add(int page, Region region) {
    const Path& data_file = pages_[page].data_file;
    const Still& image = pages_[page].image;
    const Rect stored = as_stored(region);
    if (std::min({stored.width, stored.height, region.size.width, region.size.height}) < 0) {
        broken(data_file, "frame \"", region.name, "\" has a negative size");
    }
    if (!is_empty(stored) && intersection(stored, whole(image.size())) != stored) {
        const std::string fault = message("frame \"", region.name, "\", ", stored, ", is not inside ", image.path(),
                                          ", which is ", image.size());
        if (!overhangs_a_little(stored, image.size())) {
            broken(data_file, fault);
        }
        load_.warn(data_file, fault, "; the rest of it is transparent");
    }
    load_.count_frames(data_file, 1, size_of(full_frame(region)));
    // Each triangle is tried on each row, which costs about what a pixel does.
    load_.count_pixels(data_file, std::ssize(region.outline) * stored.height);
    regions_.emplace_back(page, std::move(region));
    return static_cast<int>(regions_.size()) - 1;
}

int RegionCutter::add_empty(const Path& data_file, std::string name, Size size) {
    load_.count_frames(data_file, 1, size);
    regions_.emplace_back(std::nullopt, Region{.name = std::move(name), .size = size});
    return static_cast<int>(regions_.size()) - 1;
}

SheetData RegionCutter::cut() {
    const SheetOptions& options = load_.options();
    std::vector<std::shared_ptr<const Image>> images(pages_.size());
    std::transform(pages_.begin(), pages_.end(), images.begin(), [&](const OpenPage& page) {
        return to_straight_alpha(page.image.decode(), options.color_key ? options.color_key : page.color_key,
                                 page.premultiplied || options.premultiplied);
    });
    SheetData sheet;
    for (const auto& [page, region] : regions_) {
        const Picture visible = page ? trimmed(upright_picture(images[*page], region)) : Picture{};
        const Rect bounds = frame_around(visible, region);
        if (page && bounds != declared_frame(region)) {
            load_.warn(pages_[*page].data_file, "frame \"", region.name, "\" sticks out of its own size, ", region.size,
                       ", and was enlarged to ", size_of(bounds));
        }
        const Picture framed =
            part_of(visible, {bounds.x - region.x, bounds.y - region.y, bounds.width, bounds.height});
        Frame& frame = sheet.add_frame(
            region.name, region.flip_x || region.flip_y
                             ? picture_of(oriented(expanded(framed), {false, region.flip_x, region.flip_y}))
                             : framed);
        frame.pivot =
            region.pivot.value_or(pivot_at({0.5, 0.5}, size_of(declared_frame(region)))) - Vec2{bounds.x, bounds.y};
        frame.borders = region.borders;
    }
    return sheet;
}

Region plain_region(std::string name, Rect rect) {
    return {.name = std::move(name), .rect = rect, .size = size_of(rect)};
}

SheetData frames_of(Load& load, const std::vector<Page>& pages) {
    RegionCutter cutter(load);
    for (const Page& page : pages) {
        const int index = cutter.open(page);
        for (const Region& region : page.regions) {
            cutter.add(index, region);
        }
    }
    return cutter.cut();
}

std::vector<Clip> clips_from_names(Load& load, const std::vector<Page>& pages) {
    std::vector<NamedFrame> names;
    for (const Page& page : pages) {
        for (const Region& region : page.regions) {
            names.push_back({region.name, static_cast<int>(names.size()), region.number});
        }
    }
    return names.empty() ? std::vector<Clip>{}
                         : clips_from_names(load, pages[0].data_file, names, NamesOf::atlas_frames);
}

} // namespace flipbook::detail
