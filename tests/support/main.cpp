#include "support/common.hpp"

#include <cstdlib>

namespace {
thread_local long allocation_count = 0;
} // namespace

long flipbook::test::allocations() {
    return allocation_count;
}

#if defined(__clang__)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define FLIPBOOK_HOOKS_MALLOC
#endif
#endif

#ifdef FLIPBOOK_HOOKS_MALLOC
#include <sanitizer/allocator_interface.h>

std::size_t flipbook::test::bytes_in_use() {
    return __sanitizer_get_current_allocated_bytes();
}
#else
#include <atomic>
#include <malloc.h>

namespace {
std::atomic<std::size_t> live_bytes = 0;
} // namespace

std::size_t flipbook::test::bytes_in_use() {
    return live_bytes;
}

void* operator new(std::size_t size, std::align_val_t alignment) {
    ++allocation_count;
    if (void* block = memalign(static_cast<std::size_t>(alignment), std::max<std::size_t>(size, 1))) {
        live_bytes += malloc_usable_size(block);
        return block;
    }
    throw std::bad_alloc();
}
void* operator new(std::size_t size) {
    return operator new (size, std::align_val_t{alignof(std::max_align_t)});
}
[[gnu::noinline]] void operator delete(void* block) noexcept {
    live_bytes -= malloc_usable_size(block);
    std::free(block);
}
void operator delete(void* block, std::size_t /*size*/) noexcept {
    operator delete(block);
}
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept {
    operator delete(block);
}
void operator delete(void* block, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
    operator delete(block);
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
