#pragma once

#include "gl/compute.hpp"
#include "render/crowd/records.hpp"
#include "render/programs.hpp"

namespace flipbook::detail {

/// A stable radix sort of `KeyedSprite`s with compute shaders, from the lowest digit up.
class GpuSorter {
public:
    /// One sort. Each round moves the pairs from `sorted` to `spare`, and then swaps those names.
    struct Run {
        GLuint sorted = 0;
        GLuint spare = 0;
        /// The first round drops the pairs with no sprite, and writes here how many are left.
        GLuint command = 0;
        /// How many pairs there are at first.
        std::size_t count = 0;
        bool has_begun = false;

        /// As the uniform of that name.
        [[nodiscard]] int unculled_count() const { return has_begun ? -1 : static_cast<int>(count); }
    };

    /// The size of `Command`, in shaders/compute/buffers.glsl.
    static constexpr std::size_t command_bytes = 6 * sizeof(std::uint32_t);

    /// Throws if a shader does not compile, or the driver has no memory.
    GpuSorter(const Device& gl, const Programs& programs, BindingGuard& bindings);

    static constexpr int rounds_for(int key_bits) {
        return (key_bits + KeyedSprite::digit_bits - 1) / KeyedSprite::digit_bits;
    }
    /// Sorts by the lowest bits of the keys.
    void sort(Run& run, int key_bits, BindingGuard& bindings, ComputeGuard& buffers);

private:
    /// Each uniform is explained in shaders/compute/radix.glsl.
    struct Pass {
        const Device& gl;
        Object object;
        Uniform<int> stretch_count{gl, object, "stretch_count"};
        Uniform<int> digit_shift{gl, object, "digit_shift"};
        Uniform<int> unculled_count{gl, object, "unculled_count"};
    };

    const Device& gl_;
    Pass count_;
    Pass sum_;
    Pass deal_;
    Object tallies_;
};

} // namespace flipbook::detail
