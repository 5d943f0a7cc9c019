#pragma once

#include "worker.hpp"

#include <memory>

namespace flipbook::bench {

/// `mode` is "tuned", "threads", "unoccluded" or "plain".
std::unique_ptr<Contender> flipbook_contender(Workload& workload, std::string_view mode);
/// A draw call a sprite, in bare OpenGL. It shares no code with the renderer, and gives the reference picture.
std::unique_ptr<Contender> per_sprite_contender(Workload& workload);

} // namespace flipbook::bench
