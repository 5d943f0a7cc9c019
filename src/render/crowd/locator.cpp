#include "render/crowd/locator.hpp"
#include "render/crowd/kernels.hpp"

namespace flipbook::detail {
namespace {

/// Fewer are scanned in microseconds.
constexpr std::size_t worth_indexing = 16'384;
/// Building an index costs about this many scans, so waiting as long never costs over twice the best choice.
constexpr int scans_an_index = 16;

} // namespace

void Locator::moved(std::uint32_t index, const BoundingSphere& before, const BoundingSphere& after) {
    if (index_) {
        try {
            index_->move(index, before, after);
        } catch (const std::bad_alloc&) {
            all_moved();
        }
    }
}

void Locator::all_moved() {
    index_.reset();
    scans_before_indexing_ = scans_an_index;
}

std::span<const std::uint32_t> Locator::find(const BoundingSpheres& spheres, const WorldBox& bounds) {
    std::uint32_t* const found = found_.room_for(spheres.size());
    if (spheres.size() < worth_indexing || scans_before_indexing_ > 0) {
        scans_before_indexing_ = std::max(scans_before_indexing_ - 1, 0);
        return {found, scan_spheres(spheres, bounds, found)};
    }
    if (!index_ || index_->is_outgrown()) {
        index_.emplace(spheres);
    }
    marks_.clear();
    index_->find(spheres, bounds, marks_);
    std::size_t count = 0;
    marks_.for_each([&](std::uint32_t index) { found[count++] = index; });
    return {found, count};
}

} // namespace flipbook::detail
