#pragma once

#include "formats/frame_names.hpp"

namespace flipbook::detail {

/// A frame's name, parted into the number that counts it and the rest.
struct CountedName {
    const NamedFrame* frame = nullptr;
    std::string folder{};
    /// Less its folder, its ending and any delay.
    std::string plain{};
    /// The same less the number.
    std::string stem{};
    std::optional<std::int64_t> number{};
    /// From a name such as "frame_03_delay-0.1s.png".
    std::optional<FrameTime> delay{};

    /// The same for the frames of one clip.
    [[nodiscard]] std::string clip_key() const;
};

struct CountedNames {
    /// One for each frame.
    std::vector<CountedName> readings;
    /// A second reading of names such as "ship1_blue", which may as well be pictures of their own.
    std::vector<CountedName> doubtful;
};

CountedNames counted_names(std::span<const NamedFrame> frames, NamesOf source);

} // namespace flipbook::detail
