#pragma once

#include "base/paths.hpp"

#include <flipbook/sheet.hpp>

#include <map>

namespace flipbook::detail {

/// A frame's time, in the unit that the description will hold.
struct Rate {
    enum Unit { fps, ms, ticks };
    Unit unit = fps;
    double value = 10;
};

struct ClipEdits {
    std::optional<std::string> name{};
    std::optional<Rate> rate{};
    std::optional<Direction> direction{};
    std::optional<int> repeat{};
    std::optional<Vec2> pivot{};
};

/// Changes that wait to be saved. They are laid over the file as it is when read, so no other field is lost.
struct Edits {
    std::optional<Grid> grid{};
    std::optional<Color> color_key{};
    bool premultiplied = false;
    std::optional<double> fps{};
    std::map<int, ClipEdits> clips{};
};

/// The JSON description of a plain image, whether or not it exists yet.
class Description {
public:
    /// Nothing unless `opened` is a plain image or a description.
    static std::optional<Description> of(const Path& opened);

    [[nodiscard]] const Path& path() const { return path_; }
    /// The file's text with the edits in it.
    [[nodiscard]] std::string text(const Edits& edits) const;
    /// What `Sheet::load` would give if the file held `text`.
    [[nodiscard]] Sheet load(const std::string& text) const;

private:
    Description(Path opened, Path path) : opened_(std::move(opened)), path_(std::move(path)) {}

    Path opened_;
    Path path_;
};

} // namespace flipbook::detail
