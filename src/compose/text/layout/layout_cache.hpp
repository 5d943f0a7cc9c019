#pragma once

#include "compose/text/layout/set_text.hpp"

namespace flipbook::detail {

/// The texts that were lately set in one font, so that one that has not changed is not shaped again.
class LayoutCache {
public:
    static constexpr std::size_t most_bytes = 16 << 20;

    [[nodiscard]] std::shared_ptr<const SetText> set(FontChain& fonts, std::string_view text, const TextStyle& style);

private:
    using Generation = std::unordered_map<std::string, std::shared_ptr<const SetText>>;

    std::mutex mutex_;
    /// When the young hold half the bytes they become the old, and the old that were not used again go.
    Generation young_;
    Generation old_;
    std::size_t young_bytes_ = 0;
};

} // namespace flipbook::detail
