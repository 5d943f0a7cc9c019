#include "render/crowd/gpu_sorter.hpp"

namespace flipbook::detail {
namespace {

constexpr std::size_t digits = std::size_t{1} << KeyedSprite::digit_bits;
/// A workgroup takes a stretch of at least so many pairs, which keeps its tallies a small part of the traffic.
constexpr std::size_t shortest_stretch = 1024;
/// Enough to fill the largest GPUs.
constexpr std::size_t most_stretches = 2048;

} // namespace

GpuSorter::GpuSorter(const Device& gl, const Programs& programs, BindingGuard& bindings)
    : gl_(gl), count_{gl, programs.link_compute("count.comp", bindings)},
      sum_{gl, programs.link_compute("sum.comp", bindings)}, deal_{gl, programs.link_compute("deal.comp", bindings)},
      tallies_(make_storage(gl, digits * (1 + most_stretches) * sizeof(std::uint32_t), nullptr, bindings)) {}

void GpuSorter::sort(Run& run, int key_bits, BindingGuard& bindings, ComputeGuard& buffers) {
    const std::size_t stretches = std::clamp<std::size_t>(run.count / shortest_stretch, 1, most_stretches);
    buffers.storage(tally_binding, tallies_);
    buffers.storage(command_binding, run.command);
    for (int round = 0; round < rounds_for(key_bits); ++round) {
        buffers.storage(source_binding, run.sorted);
        buffers.storage(target_binding, run.spare);
        for (Pass* pass : {&count_, &sum_, &deal_}) {
            bindings.program(pass->object);
            pass->stretch_count.set(static_cast<int>(stretches));
            pass->digit_shift.set(round * KeyedSprite::digit_bits);
            pass->unculled_count.set(run.unculled_count());
            dispatch_for(gl_, (pass == &sum_ ? digits : stretches) * workgroup_size);
        }
        std::swap(run.sorted, run.spare);
        run.has_begun = true;
    }
}

} // namespace flipbook::detail
