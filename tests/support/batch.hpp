#pragma once

#include "render/occlusion/fill_estimate.hpp"
#include "support/canvas.hpp"

#include <hwy/targets.h>

namespace flipbook::test {

/// With these, occlusion always starts and never gives up.
constexpr detail::FillCosts insistent_costs{1e9, 1e9, -HUGE_VAL, 1, HUGE_VAL};

inline detail::SheetStore roomy_store() {
    const auto granted = [](auto /*size*/) { return true; };
    return {{4096, 16}, 1 << 20, true, {granted, granted}};
}

inline detail::DrawJob job_of(const detail::SheetStore& sheets, std::span<const Sprite> sprites, const Camera& camera) {
    const detail::Target target{{camera.viewport}, detail::whole(camera.viewport)};
    return {&sheets, sprites, {}, {}, target, detail::view_of(camera.matrix(), target, false)};
}

/// Runs `check` once for each instruction set that the kernels were built for and this CPU has.
template <class Check> void on_every_instruction_set(Check check) {
    const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
    EXPECT_GE(targets.size(), 1);
    for (const std::int64_t target : targets) {
        SCOPED_TRACE(hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        check();
    }
    hwy::SetSupportedTargetsForTest(0);
}

} // namespace flipbook::test
