#pragma once

#include "app/open_sheet.hpp"
#include "formats/native/description_writer.hpp"

namespace flipbook::app {

using detail::ClipEdits;
using detail::Description;
using detail::Edits;
using detail::Rate;

/// An open sheet: the last good load, the unsaved edits, and a watch on its files.
class Document {
public:
    /// Throws if the first load fails.
    explicit Document(SheetArguments source);

    [[nodiscard]] const Sheet& sheet() const { return sheet_; }
    [[nodiscard]] const SheetArguments& source() const { return source_; }
    /// Counts the good loads.
    [[nodiscard]] int revision() const { return revision_; }
    /// Why the last load or save failed; empty if it did not.
    [[nodiscard]] const std::string& error() const { return error_; }
    /// Only plain images have one, and only they can be edited.
    [[nodiscard]] const std::optional<Description>& description() const { return description_; }
    [[nodiscard]] bool grid_is_a_guess() const { return guessed_; }
    /// Whether the description on disk, if any, lacks something that is shown.
    [[nodiscard]] bool unsaved() const { return edits_.has_value(); }
    /// Whether closing would lose the user's own work.
    [[nodiscard]] bool touched() const { return touched_; }

    /// Reloads if a file has changed, and says whether one had.
    bool poll();
    /// An edit that would not load is undone, and its error shown.
    void set_grid(const Grid& grid);
    void edit_clip(int index, const std::function<void(ClipEdits&)>& change);
    void save();

private:
    using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

    [[nodiscard]] std::optional<Edits> first_edits();
    [[nodiscard]] Sheet load(const std::optional<Edits>& edits) const;
    bool reload(const std::optional<Edits>& edits);
    [[nodiscard]] std::map<Path, Stamp> stamps() const;

    SheetArguments source_;
    std::optional<Description> description_;
    bool guessed_ = false;
    bool touched_ = false;
    std::optional<Edits> edits_;
    Sheet sheet_;
    std::map<Path, Stamp> stamps_;
    std::string error_;
    int revision_ = 0;
};

} // namespace flipbook::app
