#include "sheet/art_cell.hpp"

#include "base/serial_counter.hpp"

#include <mutex>

namespace flipbook {

using namespace detail;

namespace {

struct ArtRegistry {
    std::mutex mutex;
    /// At half their slots.
    std::vector<std::weak_ptr<ArtCell>> cells;
    /// It has room for them all, so that a destructor never allocates.
    std::vector<std::uint32_t> free_slots;
    std::atomic<std::size_t> count = 0;
    std::atomic<std::uint64_t> revision = 0;
};

/// Never destroyed, since art may be static too.
ArtRegistry& art_registry() {
    static auto* const registry = new ArtRegistry;
    return *registry;
}

} // namespace

std::uint32_t detail::next_serial() {
    static SerialCounter counter;
    return counter.next();
}

void ArtCell::enrol(const std::shared_ptr<ArtCell>& cell) {
    ArtRegistry& registry = art_registry();
    const std::lock_guard lock(registry.mutex);
    if (registry.free_slots.empty()) {
        registry.cells.emplace_back();
        registry.free_slots.reserve(registry.cells.capacity());
        registry.free_slots.push_back(static_cast<std::uint32_t>(2 * registry.cells.size() - 1));
    }
    cell->id_ = Access::sheet_id(registry.free_slots.back(), next_serial());
    registry.cells[registry.free_slots.back() / 2] = cell;
    registry.free_slots.pop_back();
    ++registry.count;
}

ArtCell::~ArtCell() {
    if (is_art(id_)) {
        ArtRegistry& registry = art_registry();
        const std::lock_guard lock(registry.mutex);
        registry.cells[Access::slot(id_) / 2].reset();
        registry.free_slots.push_back(Access::slot(id_));
        --registry.count;
        ++registry.revision;
    }
}

std::shared_ptr<ArtCell> ArtCell::find(SheetId id) {
    ArtRegistry& registry = art_registry();
    // It outlives the lock, which its destructor takes.
    std::shared_ptr<ArtCell> cell;
    if (is_art(id)) {
        const std::lock_guard lock(registry.mutex);
        cell = Access::slot(id) / 2 < registry.cells.size() ? registry.cells[Access::slot(id) / 2].lock() : nullptr;
    }
    return cell && cell->id_ == id ? cell : nullptr;
}

std::size_t ArtCell::count() {
    return art_registry().count;
}

std::uint64_t ArtCell::revision() {
    return art_registry().revision;
}

void ArtCell::reload(const Accept& accept) {
    remake(accept);
    note_new_sheet();
}

void ArtCell::note_new_sheet() {
    ++art_registry().revision;
}

const Sheet& Art::sheet() const {
    return state_->sheet();
}

SheetId Art::id() const& {
    return state_->id();
}

Sprite Art::sprite(const Sprite& like) const& {
    Sprite own = like;
    own.sheet = id();
    return own;
}

Sprite Art::sprite(ClipRef clip, Time start, const Sprite& like) const& {
    Sprite own = sprite(like);
    own.playback = sheet().play(clip, start);
    return own;
}

} // namespace flipbook
