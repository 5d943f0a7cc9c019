#include "render/crowd/crowd_tools.hpp"

#include <chrono>
#include <random>

namespace flipbook::detail {
namespace {

/// Enough that waiting for the GPU is a small part of the time, and few enough that a slow one takes milliseconds.
constexpr std::size_t raced_sprites = 262'144;

/// The first turn may compile, wake the GPU, or wait for the host's own work.
template <class Work> std::chrono::steady_clock::duration best_of_three(Work work) {
    auto best = std::chrono::steady_clock::duration::max();
    for (int turn = 0; turn < 3; ++turn) {
        const auto start = std::chrono::steady_clock::now();
        work();
        best = std::min(best, std::chrono::steady_clock::now() - start);
    }
    return best;
}

bool gpu_sorts_quicker(const Device& gl, GpuSorter& gpu_sorter, Workers& workers, BindingGuard& bindings) {
    std::vector<KeyedSprite> pairs(raced_sprites);
    std::minstd_rand random;
    for (std::uint32_t index = 0; index < pairs.size(); ++index) {
        pairs[index] = {static_cast<std::uint32_t>(depth_key(static_cast<float>(random()))), index};
    }
    Sorter sorter(workers);
    sorter.reserve(pairs.size());
    const auto cpu_time = best_of_three([&] {
        SortRanges ranges;
        for (const KeyedSprite pair : pairs) {
            ranges.depth_keys.include(sorter.keys().depth_keys[pair.index] = static_cast<DepthKey>(pair.key));
        }
        sorter.sort(pairs.size(), ranges);
    });

    const std::size_t bytes = pairs.size() * sizeof(KeyedSprite);
    const std::array storage{make_storage(gl, bytes, pairs.data(), bindings),
                             make_storage(gl, bytes, nullptr, bindings),
                             make_storage(gl, GpuSorter::command_bytes, nullptr, bindings)};
    ComputeGuard buffers(gl, bindings.restores());
    const auto gpu_time = best_of_three([&] {
        GpuSorter::Run run{storage[0], storage[1], storage[2], pairs.size()};
        gpu_sorter.sort(run, 32, bindings, buffers);
        gl.Finish();
    });
    return gpu_time < cpu_time;
}

} // namespace

GpuSorter& CrowdTools::gpu_sorter(BindingGuard& bindings) {
    return gpu_sorter_ ? *gpu_sorter_ : gpu_sorter_.emplace(gl_, programs_, bindings);
}

ListPrograms& CrowdTools::list_programs(ComputeVariant kind, BindingGuard& bindings) {
    std::optional<ListPrograms>& made = list_programs_.at(static_cast<std::size_t>(kind));
    return made ? *made : made.emplace(gl_, programs_, kind, bindings);
}

bool CrowdTools::compute_wins(BindingGuard& bindings) {
    if (!compute_wins_) {
        compute_wins_ = gpu_sorts_quicker(gl_, gpu_sorter(bindings), workers_, bindings);
    }
    return *compute_wins_;
}

} // namespace flipbook::detail
