#pragma once

#include "apps/demo/stress/panel.hpp"
#include "apps/shell/stage/stage.hpp"

namespace flipbook::app {

/// What the user has chosen. It outlasts the scene, which another sheet replaces.
struct StressSettings {
    /// It holds for any window and any herd.
    struct View {
        /// As fractions of the herd's extent, from its middle.
        Vec2 offset;
        /// Pixels for the height of a dog's frame. Nothing while all of the herd just fits.
        std::optional<float> dog_height;
    };

    StressArguments arguments;
    /// Nothing while the scene chooses.
    std::optional<View> view{};
};

Show stress_show(const Sheet& art, const std::shared_ptr<StressSettings>& settings, const RunArguments& run,
                 SetVsync set_vsync);

} // namespace flipbook::app
