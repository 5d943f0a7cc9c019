#pragma once

#include "render/atlas/sheet_store.hpp"

#include <chrono>
#include <map>

namespace flipbook::detail {

/// A renderer's copies of the process's art: it sends each when it is first met, follows its reloads, and frees it once
/// it is gone. The context must be current for every call that is not const.
class ArtUploads {
public:
    using Clock = std::chrono::steady_clock;
    /// Adds, replaces or, given null, releases the sheet of an id.
    using SetSheet = std::function<void(SheetId, const Sheet*)>;

    ArtUploads(const SheetStore& sheets, SetSheet set_sheet) : sheets_(sheets), set_sheet_(std::move(set_sheet)) {}

    /// Throws if the device cannot hold it.
    void send(const std::shared_ptr<ArtCell>& cell);
    /// Frees the art that is gone, and sends what another renderer has reloaded.
    void catch_up() {
        if (revision_ != ArtCell::revision()) {
            follow_changes();
        }
    }
    /// Sends the art of that id if it has yet to. A failure is a warning. Returns whether there was any to send.
    bool meet(SheetId id);
    bool meet_all(std::span<const Sprite> sprites);
    /// Whether `meet_all` would find any.
    [[nodiscard]] bool would_meet(std::span<const Sprite> sprites) const;
    /// False if `meet` cannot find any, whatever the id.
    [[nodiscard]] bool may_meet() const {
        return uploads_.size() != ArtCell::count() || revision_ != ArtCell::revision();
    }
    /// After space has been freed, what did not fit may be tried again.
    void forget_refusals();

    /// As `Renderer::reload_changed`.
    int reload_changed(Clock::time_point now);

private:
    struct Upload {
        std::weak_ptr<ArtCell> cell;
        SheetId id;
        bool was_refused = false;
        /// Why its last reload failed, how its files were then, and when it is tried again even if they stay so.
        std::string fault{};
        std::vector<FileStamp> faulty_files{};
        Clock::time_point retry_at{};
    };

    [[nodiscard]] bool is_unmet(SheetId id) const;
    void send_or_warn(const std::shared_ptr<ArtCell>& cell);
    void follow_changes();
    bool reload(Upload& upload, ArtCell& cell, Clock::time_point now);

    const SheetStore& sheets_;
    SetSheet set_sheet_;
    /// By slot.
    std::map<std::uint32_t, Upload> uploads_;
    std::uint64_t revision_ = 0;
    std::size_t refusals_ = 0;
    /// Where the round of looks at the disk has got to, and when the next may start.
    std::optional<std::uint32_t> next_to_check_;
    Clock::time_point next_round_{};
};

} // namespace flipbook::detail
