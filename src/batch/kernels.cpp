#include "batch/kernels.hpp"

#include "batch/place.hpp"
#include "batch/pose.hpp"
#include "batch/write.hpp"

namespace flipbook::detail {

const Kernels& portable_kernels() {
    static constexpr Kernels kernels{cull, pose, place, find_open, close_pixels, write_shapes};
    return kernels;
}

const Kernels& best_kernels() {
    const Kernels* fast = avx2_kernels();
    return fast != nullptr ? *fast : portable_kernels();
}

} // namespace flipbook::detail
