#pragma once

#include <array>
#include <string_view>

namespace flipbook::detail {

/// What a driver needs done differently. No other file looks at a driver's name.
enum class Quirk {
    /// Pixels are expensive, so the software path is the quicker.
    software_rasteriser,
    /// Its fast path for rectangles reads and writes BGRA only. Mesa picks that for an unsized format given BGRA data.
    prefers_bgra,
    /// A mapped buffer may lie in the CPU's memory, where the GPU's scattered reads each cross the bus.
    maps_system_memory,
    /// The colour encoding that it reports for a window can be trusted. NVIDIA's, for one, reports GL_LINEAR and
    /// encodes all the same.
    reports_window_encoding,
};

struct DriverNames {
    std::string_view renderer;
    std::string_view version;
};

constexpr bool has_quirk(DriverNames driver, Quirk quirk) {
    struct Row {
        Quirk quirk;
        std::string_view DriverNames::*name;
        std::string_view sign;
        bool at_start = false;
    };
    constexpr std::array<Row, 8> table{{
        {Quirk::software_rasteriser, &DriverNames::renderer, "llvmpipe"},
        {Quirk::software_rasteriser, &DriverNames::renderer, "softpipe"},
        {Quirk::software_rasteriser, &DriverNames::renderer, "SwiftShader"},
        {Quirk::software_rasteriser, &DriverNames::renderer, "Software Renderer"},
        {Quirk::software_rasteriser, &DriverNames::renderer, "Basic Render"},
        // Not "zink (llvmpipe ...)", which reaches it through Vulkan.
        {Quirk::prefers_bgra, &DriverNames::renderer, "llvmpipe", true},
        {Quirk::maps_system_memory, &DriverNames::version, "NVIDIA"},
        {Quirk::reports_window_encoding, &DriverNames::version, "Mesa"},
    }};
    for (const Row& row : table) {
        const std::size_t found = (driver.*row.name).find(row.sign);
        if (row.quirk == quirk && (row.at_start ? found == 0 : found != std::string_view::npos)) {
            return true;
        }
    }
    return false;
}

} // namespace flipbook::detail
