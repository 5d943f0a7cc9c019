#include "support/common.hpp"

#include <cstdlib>

namespace {
thread_local long allocation_count = 0;
} // namespace

long flipbook::test::allocations() {
    return allocation_count;
}

#if defined(__clang__)
#if __has_feature(address_sanitizer)
#define FLIPBOOK_HOOKS_MALLOC
#endif
#endif

#ifdef FLIPBOOK_HOOKS_MALLOC
#include <sanitizer/allocator_interface.h>

std::size_t flipbook::test::bytes_in_use() {
    return __sanitizer_get_current_allocated_bytes();
}
#else
#include <malloc.h>

std::size_t flipbook::test::bytes_in_use() {
    return mallinfo2().uordblks + mallinfo2().hblkhd;
}

void* operator new(std::size_t size) {
    ++allocation_count;
    if (void* block = std::malloc(std::max<std::size_t>(size, 1))) {
        return block;
    }
    throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* block) noexcept {
    std::free(block);
}
[[gnu::noinline]] void operator delete(void* block, std::size_t /*size*/) noexcept {
    std::free(block);
}
#endif

bool flipbook::test::counts_the_drivers_allocations() {
#ifdef FLIPBOOK_HOOKS_MALLOC
    return true;
#else
    return false;
#endif
}

int main(int count, char** words) {
#ifdef FLIPBOOK_HOOKS_MALLOC
    __sanitizer_install_malloc_and_free_hooks([](const volatile void*, std::size_t) { ++allocation_count; },
                                              [](const volatile void*) {});
#endif
    testing::InitGoogleMock(&count, words);
    return RUN_ALL_TESTS();
}
