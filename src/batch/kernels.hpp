#pragma once

#include "batch/cull.hpp"
#include "batch/strips.hpp"

namespace flipbook::detail {

/// The hot loops, for one instruction set. Every set gives the same bytes.
struct Kernels {
    Survey (*cull)(const Job&, std::size_t begin, std::size_t end, std::uint32_t* kept);
    void (*pose)(const Job&, Block&);
    void (*place)(const Job&, Block&);
    StripHit (*find_open)(const StripMask&, const Word* open);
    void (*close_pixels)(const StripMask&, Word* open);
    std::byte* (*write_shapes)(const Block&, std::byte* end);
};

const Kernels& portable_kernels();
/// Null unless this processor has AVX2.
const Kernels* avx2_kernels();
const Kernels& best_kernels();

} // namespace flipbook::detail
