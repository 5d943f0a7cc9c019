#include "render/art_uploads.hpp"

#include "base/message.hpp"

namespace flipbook::detail {
namespace {

std::vector<FileStamp> files_as_they_are(const Sheet& sheet) {
    std::vector<FileStamp> stamps = *Access::data(sheet).stamps;
    for (FileStamp& stamp : stamps) {
        stamp = stamp_of(stamp.path);
    }
    return stamps;
}

} // namespace

void ArtUploads::send(const std::shared_ptr<ArtCell>& cell) {
    // Art that is gone may still hold its slot.
    catch_up();
    set_sheet_(cell->id(), &cell->sheet());
    uploads_.insert_or_assign(Access::slot(cell->id()), Upload{cell, cell->id()});
}

void ArtUploads::send_or_warn(const std::shared_ptr<ArtCell>& cell) {
    try {
        send(cell);
    } catch (const Error& error) {
        set_sheet_(cell->id(), nullptr);
        uploads_.insert_or_assign(Access::slot(cell->id()), Upload{cell, cell->id(), true});
        ++refusals_;
        log_warning(message(error.what(), "; its sprites are skipped"));
    }
}

void ArtUploads::forget_refusals() {
    if (std::exchange(refusals_, 0) > 0) {
        std::erase_if(uploads_, [](const auto& entry) { return entry.second.was_refused; });
    }
}

void ArtUploads::follow_changes() {
    revision_ = ArtCell::revision();
    std::vector<std::shared_ptr<ArtCell>> reloaded;
    const std::size_t freed = std::erase_if(uploads_, [&](const auto& entry) {
        const Upload& upload = entry.second;
        const std::shared_ptr<ArtCell> cell = upload.cell.lock();
        if (!cell) {
            set_sheet_(upload.id, nullptr);
        } else if (!upload.was_refused &&
                   &Access::data(cell->sheet()) != &Access::data(sheets_.require(upload.id).sheet)) {
            reloaded.push_back(cell);
        }
        return !cell;
    });
    for (const std::shared_ptr<ArtCell>& cell : reloaded) {
        send_or_warn(cell);
    }
    if (freed > 0) {
        forget_refusals();
    }
}

bool ArtUploads::is_unmet(SheetId id) const {
    if (!is_art(id) || sheets_.find(id) != nullptr) {
        return false;
    }
    const auto known = uploads_.find(Access::slot(id));
    return (known == uploads_.end() || known->second.id != id) && ArtCell::find(id) != nullptr;
}

bool ArtUploads::meet(SheetId id) {
    const std::shared_ptr<ArtCell> cell = is_unmet(id) ? ArtCell::find(id) : nullptr;
    if (cell) {
        send_or_warn(cell);
        meet(cell->origin());
    }
    return cell != nullptr;
}

bool ArtUploads::meet_all(std::span<const Sprite> sprites) {
    bool met = false;
    SheetId last;
    for (const Sprite& sprite : may_meet() ? sprites : std::span<const Sprite>()) {
        met = (std::exchange(last, sprite.sheet) != sprite.sheet && meet(sprite.sheet)) || met;
    }
    return met;
}

bool ArtUploads::would_meet(std::span<const Sprite> sprites) const {
    SheetId last;
    return may_meet() && std::any_of(sprites.begin(), sprites.end(), [&](const Sprite& sprite) {
               return std::exchange(last, sprite.sheet) != sprite.sheet && is_unmet(sprite.sheet);
           });
}

bool ArtUploads::reload(Upload& upload, ArtCell& cell, Clock::time_point now) {
    // A fault may lie in a file that the old art never named, so it is tried again now and then.
    constexpr std::chrono::seconds patience{2};
    std::vector<FileStamp> files = files_as_they_are(cell.sheet());
    if (files == *Access::data(cell.sheet()).stamps || (files == upload.faulty_files && now < upload.retry_at)) {
        return false;
    }
    try {
        cell.reload([&](const Sheet& fresh) { set_sheet_(upload.id, &fresh); });
        upload = {upload.cell, upload.id};
        return true;
    } catch (const Error& error) {
        upload.faulty_files = std::move(files);
        upload.retry_at = now + patience;
        if (std::exchange(upload.fault, error.what()) != error.what()) {
            log_warning(message(error.what(), "; the art stays as it was"));
        }
        return false;
    }
}

int ArtUploads::reload_changed(Clock::time_point now) {
    constexpr std::chrono::milliseconds between_rounds{200};
    constexpr std::size_t files_a_call = 64;
    catch_up();
    if (!next_to_check_ && now >= next_round_) {
        next_to_check_ = 0;
        next_round_ = now + between_rounds;
    }
    int count = 0;
    for (std::size_t files = 0; next_to_check_ && files < files_a_call;) {
        const auto entry = uploads_.lower_bound(*next_to_check_);
        if (entry == uploads_.end()) {
            next_to_check_.reset();
            break;
        }
        next_to_check_ = entry->first + 1;
        if (const std::shared_ptr<ArtCell> cell = entry->second.cell.lock();
            cell && Access::data(cell->sheet()).stamps) {
            files += Access::data(cell->sheet()).stamps->size();
            count += reload(entry->second, *cell, now) ? 1 : 0;
        }
    }
    return count;
}

} // namespace flipbook::detail
