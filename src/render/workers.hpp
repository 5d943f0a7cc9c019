#pragma once

#include <condition_variable>
#include <cstddef>
#include <mutex>
#include <thread>
#include <vector>

namespace flipbook::detail {

/// Threads that sleep between draws. With a count of 1 there are none.
class Workers {
public:
    explicit Workers(std::size_t count);
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;
    ~Workers();

    [[nodiscard]] std::size_t count() const { return threads_.size() + 1; }

    /// `count()`, or 1 for so few sprites that waking a thread would cost more than it saves.
    [[nodiscard]] std::size_t parts_for(std::size_t sprites) const { return sprites < 50'000 ? 1 : count(); }

    /// Calls `task(0)` here and `task(1)` and so on on the others, and waits for all. It must not throw.
    /// `parts` comes from `parts_for`.
    template <class Task> void run(std::size_t parts, Task task) {
        if (parts == 1) {
            task(0);
        } else {
            run(&task, [](void* stored, std::size_t part) { (*static_cast<Task*>(stored))(part); });
        }
    }

private:
    using Call = void (*)(void*, std::size_t);
    void run(void* task, Call call);
    void serve(std::size_t part);

    std::mutex mutex_;
    std::condition_variable changed_;
    void* task_ = nullptr;
    Call call_ = nullptr;
    std::size_t round_ = 0;
    std::size_t running_ = 0;
    bool closing_ = false;
    std::vector<std::thread> threads_;
};

} // namespace flipbook::detail
