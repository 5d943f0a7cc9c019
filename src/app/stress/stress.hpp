#pragma once

#include "app/stage/stage.hpp"
#include "app/stress/panel.hpp"

namespace flipbook::app {

Show stress_show(const Sheet& art, const StressArguments& arguments, const RunArguments& run, SetVsync set_vsync);

} // namespace flipbook::app
