#include "support/common.hpp"

#include <cstdio>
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

bool flipbook::test::refuse_allocations_over(std::size_t /*bytes*/) {
    return false;
}
#else
#include <atomic>
#include <cstring>
#include <memory>

namespace {
std::atomic<std::size_t> live_bytes = 0;
std::atomic<std::size_t> largest_allocation = SIZE_MAX / 2;

/// Lies just before each block.
struct BlockHeader {
    void* allocation;
    std::size_t size;
};
} // namespace

std::size_t flipbook::test::bytes_in_use() {
    return live_bytes;
}

bool flipbook::test::refuse_allocations_over(std::size_t bytes) {
    largest_allocation = std::min(bytes, SIZE_MAX / 2);
    return true;
}

void* operator new(std::size_t size, std::align_val_t alignment) {
    ++allocation_count;
    std::size_t room = size + static_cast<std::size_t>(alignment);
    const BlockHeader header{size > largest_allocation ? nullptr : std::malloc(room + sizeof(BlockHeader)), size};
    if (header.allocation == nullptr) {
        throw std::bad_alloc();
    }
    void* block = static_cast<char*>(header.allocation) + sizeof header;
    std::align(static_cast<std::size_t>(alignment), size, block, room);
    std::memcpy(static_cast<char*>(block) - sizeof header, &header, sizeof header);
    live_bytes += size;
    return block;
}
void* operator new(std::size_t size) {
    return operator new (size, std::align_val_t{alignof(std::max_align_t)});
}
[[gnu::noinline]] void operator delete(void* block) noexcept {
    if (block != nullptr) {
        BlockHeader header{};
        std::memcpy(&header, static_cast<char*>(block) - sizeof header, sizeof header);
        live_bytes -= header.size;
        std::free(header.allocation);
    }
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
    flipbook::test::first_log_callback();
    const int status = RUN_ALL_TESTS();
    // GoogleTest passes when its filter selects nothing, so a test that is renamed would drop out without a word.
    if (testing::UnitTest::GetInstance()->test_to_run_count() == 0) {
        std::fputs("No test matches the filter.\n", stderr);
        return 1;
    }
    return status;
}
