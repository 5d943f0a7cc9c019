#pragma once

#include "worker.hpp"

#include <memory>

namespace flipbook::bench {

/// Serves as a contender: "tuned", "threads", "gpu", "software", "plain", "instancing" or "per-sprite".
void work(std::string_view mode, const std::string& path);

/// A draw call a sprite, in bare OpenGL. It shares no code with the renderer, and gives the reference picture.
std::unique_ptr<Contender> per_sprite_contender(Workload& workload);
/// What a C++ user would write in flipbook's place, in bare OpenGL.
std::unique_ptr<Contender> instancing_contender(Workload& workload);

} // namespace flipbook::bench
