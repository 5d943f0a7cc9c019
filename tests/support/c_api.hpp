#pragma once

#include "support/common.hpp"

#include <flipbook/flipbook.h>

#include <bit>

#define ASSERT_OK(call) ASSERT_EQ(call, FLIPBOOK_OK) << flipbook_last_error()
#define EXPECT_OK(call) EXPECT_EQ(call, FLIPBOOK_OK) << flipbook_last_error()

namespace flipbook::test {

/// A handle that is destroyed at the end of its scope.
template <class Handle> class Owned {
public:
    explicit Owned(flipbook_status (*destroy)(Handle*)) : destroy_(destroy) {}
    Owned(const Owned&) = delete;
    Owned& operator=(const Owned&) = delete;
    ~Owned() { EXPECT_OK(destroy_(handle_)); }

    Handle** place() { return &handle_; }
    operator Handle*() const { return handle_; }

private:
    flipbook_status (*destroy_)(Handle*);
    Handle* handle_ = nullptr;
};

inline testing::AssertionResult says(flipbook_status status, flipbook_status wanted, const char* words) {
    return testing::AssertionResult(status == wanted &&
                                    std::string(flipbook_last_error()).find(words) != std::string::npos)
           << status << ": " << flipbook_last_error();
}

inline flipbook_color for_c(Color color) {
    return std::bit_cast<flipbook_color>(color);
}

inline flipbook_sprite for_c(const Sprite& sprite) {
    return std::bit_cast<flipbook_sprite>(sprite);
}

} // namespace flipbook::test
