#pragma once

#include "c/values.hpp"

namespace flipbook::c {

Motion motion_of(const flipbook_motion* motion);
flipbook_motion motion_for_c(const Motion& motion);
Emitter emitter_of(const flipbook_emitter* emitter);

} // namespace flipbook::c
