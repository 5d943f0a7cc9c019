#pragma once

#include "render/crowd/gpu_list.hpp"

namespace flipbook::detail {

/// What a renderer's crowds share in one context.
class CrowdTools {
public:
    CrowdTools(const Device& gl, const Programs& programs, const QuadDrawer& quads, Stream& stream, Workers& workers)
        : gl_(gl), programs_(programs), workers_(workers), patcher_(gl, programs, quads, stream) {}

    [[nodiscard]] Patcher& patcher() { return patcher_; }
    /// These two compile the first time, and throw as `GpuSorter` does. The device must have compute shaders.
    GpuSorter& gpu_sorter(BindingGuard& bindings);
    ListPrograms& list_programs(ComputeVariant kind, BindingGuard& bindings);
    /// Whether the GPU sorts more quickly than the CPU. The first call races them, and so waits for the GPU.
    bool compute_wins(BindingGuard& bindings);

private:
    const Device& gl_;
    const Programs& programs_;
    Workers& workers_;
    Patcher patcher_;
    std::optional<GpuSorter> gpu_sorter_;
    /// For each `ComputeVariant`.
    std::array<std::optional<ListPrograms>, 2> list_programs_;
    std::optional<bool> compute_wins_;
};

} // namespace flipbook::detail
