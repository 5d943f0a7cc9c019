#pragma once

#include "apps/demo/stress/panel.hpp"
#include "apps/shell/stage/stage.hpp"

namespace flipbook::app {

Show stress_show(const Sheet& art, const StressArguments& arguments, const RunArguments& run, SetVsync set_vsync);

} // namespace flipbook::app
