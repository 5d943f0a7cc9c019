#include "formats/atlas/regions.hpp"

#include "formats/image/still.hpp"
#include "formats/io/linked_file.hpp"

namespace flipbook::detail {
namespace {

Rect as_stored(const Region& region) {
    const Rect rect = region.rect;
    return region.quarter_turns % 2 == 0 ? rect : Rect{rect.x, rect.y, rect.height, rect.width};
}

void check(Load& load, const Page& page, const Still& image, const Region& region) {
    const Rect stored = as_stored(region);
    if (std::min({stored.width, stored.height, region.size.width, region.size.height}) < 0) {
        broken(page.data_file, "frame \"", region.name, "\" has a negative size");
    }
    if (!is_empty(stored) && intersection(stored, whole(image.size())) != stored) {
        broken(page.data_file, "frame \"", region.name, "\", ", stored, ", is not inside ", image.path(), ", which is ",
               image.size());
    }
    load.count_frames(page.data_file, 1, {std::max(region.size.width, 1), std::max(region.size.height, 1)});
}

Picture picture_in(Load& load, const Page& page, const std::shared_ptr<const Image>& image, const Region& region) {
    const Size size{std::max(region.size.width, 1), std::max(region.size.height, 1)};
    const Rect placed{region.x, region.y, region.rect.width, region.rect.height};
    const Rect kept = intersection(placed, whole(size));
    if (kept != placed && !is_empty(placed)) {
        load.warn(page.data_file, "frame \"", region.name, "\" sticks out of its own size, ", size,
                  ", and was cropped");
    }
    const int left = kept.x - placed.x;
    const int top = kept.y - placed.y;
    if (region.quarter_turns == 0 || is_empty(kept)) {
        return {size, kept, image, region.rect.x + left, region.rect.y + top};
    }
    Image upright(size_of(kept));
    for (int y = 0; y < kept.height; ++y) {
        for (int x = 0; x < kept.width; ++x) {
            Size bounds = size_of(placed);
            int across = x + left;
            int down = y + top;
            for (int turn = 0; turn < region.quarter_turns; ++turn) {
                across = bounds.height - 1 - std::exchange(down, across);
                std::swap(bounds.width, bounds.height);
            }
            upright.at(x, y) = image->at(region.rect.x + across, region.rect.y + down);
        }
    }
    return {size, kept, std::make_shared<const Image>(std::move(upright))};
}

} // namespace

SheetData frames_of(Load& load, const std::vector<Page>& pages) {
    std::vector<Still> images;
    for (const Page& page : pages) {
        const Still& image = images.emplace_back(load, read_linked(load, page.data_file, page.image, page.first));
        if (area(page.declared_size) > 0 && page.declared_size != image.size()) {
            load.warn(page.data_file, "it expects an image of ", page.declared_size, ", but ", image.path(), " is ",
                      image.size());
        }
        for (const Region& region : page.regions) {
            check(load, page, image, region);
        }
    }
    SheetData sheet;
    for (std::size_t i = 0; i < pages.size(); ++i) {
        const auto image = prepared(images[i].decode(), load.options().color_key,
                                    pages[i].premultiplied || load.options().premultiplied);
        for (const Region& region : pages[i].regions) {
            Frame& frame = sheet.add_frame(region.name, picture_in(load, pages[i], image, region));
            frame.pivot = region.pivot.value_or(frame.pivot);
            frame.borders = region.borders;
        }
    }
    return sheet;
}

std::vector<Clip> clips_from_names(Load& load, const std::vector<Page>& pages) {
    std::vector<NamedFrame> names;
    for (const Page& page : pages) {
        for (const Region& region : page.regions) {
            names.push_back({region.name, static_cast<int>(names.size()), region.number});
        }
    }
    return names.empty() ? std::vector<Clip>{} : clips_from_names(load, pages[0].data_file, names);
}

} // namespace flipbook::detail
