#pragma once

#include "c/values.hpp"

namespace flipbook::c {

/// A draw's options, and the lights that they point to.
class DrawOptionsOf {
public:
    /// `sprite_count` is the length that their `z` has. A crowd has its own z, and so takes none.
    explicit DrawOptionsOf(const flipbook_draw_options* options, std::optional<std::size_t> sprite_count = {});
    DrawOptionsOf(const DrawOptionsOf&) = delete;
    DrawOptionsOf& operator=(const DrawOptionsOf&) = delete;

    const DrawOptions& operator*() const { return options_; }

private:
    std::vector<Light> lights_;
    DrawOptions options_;
};

PickOptions pick_options_of(const flipbook_pick_options* options, std::optional<std::size_t> sprite_count = {});
/// `stats` may be null.
void report(const DrawStats& done, flipbook_draw_stats* stats);

} // namespace flipbook::c
