#pragma once

#include "apps/demo/town/shot.hpp"
#include "apps/shell/stage/input.hpp"

namespace flipbook::app::town {

/// The player's name, which is typed where it stands.
class NameTag {
public:
    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] bool is_open() const { return is_open_; }

    /// Returns whether the input was for it.
    bool handle(const Input& input, const Font& font);
    /// Above the origin of the open group.
    void add(SpriteList& list, const Shot& shot) const;

private:
    void edit(const Input& input, const Font& font);

    std::string name_;
    std::size_t caret_ = 0;
    bool is_open_ = false;
    /// The key that opens it also types a letter.
    bool awaits_opening_letter_ = false;
};

} // namespace flipbook::app::town
