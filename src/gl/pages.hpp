#pragma once

#include "atlas/atlas.hpp"
#include "gl/device.hpp"

namespace flipbook::detail {

/// The atlas's pages as textures. Call it inside a `BindingGuard`.
class Pages {
public:
    Pages(const Device& gl, bool bgra);

    /// Brings the textures up to date.
    void send(Atlas& atlas);
    void bind(int page, bool linear) const;
    /// Of every page.
    [[nodiscard]] Size size() const { return size_; }

private:
    const Device& gl_;
    bool bgra_;
    Size size_{};
    std::vector<Object> textures_;
    Object nearest_;
    Object linear_;
};

} // namespace flipbook::detail
