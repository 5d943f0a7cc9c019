#pragma once

#include "sheet/access.hpp"

#include <functional>

namespace flipbook::detail {

/// Never 0, and never the same twice in a process, so that one renderer's id is stale in another.
std::uint32_t next_serial();

/// Art has the odd slots, which are the same in every renderer. The even ones are for each renderer's own uploads.
inline bool is_art(SheetId id) {
    return Access::slot(id) % 2 == 1;
}

/// What the copies of an `Art`, a font, a panel or a tileset share. It has an id from the start, and no renderer: each
/// renderer looks it up by that id when it first meets it, and frees its copy once the cell is gone.
class ArtCell {
public:
    /// Throws if it cannot take the sheet.
    using Accept = std::function<void(const Sheet&)>;

    ArtCell() = default;
    ArtCell(const ArtCell&) = delete;
    ArtCell& operator=(const ArtCell&) = delete;
    virtual ~ArtCell();

    /// Gives a new cell its id.
    static void enrol(const std::shared_ptr<ArtCell>& cell);
    /// Null if there is none.
    static std::shared_ptr<ArtCell> find(SheetId id);
    /// How many there are in the process.
    static std::size_t count();
    /// Grows whenever one is reloaded or gone.
    static std::uint64_t revision();

    [[nodiscard]] SheetId id() const { return id_; }
    [[nodiscard]] virtual const Sheet& sheet() const = 0;
    /// The art whose files this was drawn from, as a page of glyphs is from its font. A renderer watches that too.
    [[nodiscard]] virtual SheetId origin() const { return {}; }
    /// Reads its files again. If that throws, or `accept` does, nothing has changed.
    void reload(const Accept& accept);

protected:
    /// Has every renderer send the sheets that have changed.
    static void note_new_sheet();

private:
    virtual void remake(const Accept& accept) = 0;

    SheetId id_;
};

/// `Data` is a sheet, or has a `sheet()`.
template <class Data> class Reloadable final : public ArtCell {
public:
    using Make = std::function<Data(const Data& old)>;

    Reloadable(Data data, Make make_again) : data_(std::move(data)), make_again_(std::move(make_again)) {}

    static std::shared_ptr<Reloadable> make(Data data, Make make_again) {
        auto cell = std::make_shared<Reloadable>(std::move(data), std::move(make_again));
        enrol(cell);
        return cell;
    }

    [[nodiscard]] const Data& data() const { return data_; }
    [[nodiscard]] const Sheet& sheet() const override { return sheet_of(data_); }

private:
    static const Sheet& sheet_of(const Data& data) {
        if constexpr (std::is_same_v<Data, Sheet>) {
            return data;
        } else {
            return data.sheet();
        }
    }
    void remake(const Accept& accept) override {
        Data fresh = make_again_(data_);
        accept(sheet_of(fresh));
        data_ = std::move(fresh);
    }

    Data data_;
    Make make_again_;
};

inline std::shared_ptr<ArtCell> cell_of(const Sheet& sheet) {
    return Reloadable<Sheet>::make(sheet, reloaded);
}

} // namespace flipbook::detail
