#include "render/workers.hpp"

#include <system_error>

namespace flipbook::detail {

Workers::Workers(std::size_t count) {
    threads_.reserve(count);
    try {
        for (std::size_t part = 1; part < count; ++part) {
            threads_.emplace_back([this, part] { serve(part); });
        }
    } catch (const std::system_error&) {
        // The system allows no more threads; those that started will do.
    }
}

Workers::~Workers() {
    {
        const std::lock_guard lock(mutex_);
        closing_ = true;
    }
    changed_.notify_all();
    for (std::thread& thread : threads_) {
        thread.join();
    }
}

void Workers::run(void* task, Call call) {
    std::unique_lock lock(mutex_);
    task_ = task;
    call_ = call;
    running_ = threads_.size();
    ++round_;
    lock.unlock();
    changed_.notify_all();
    call(task, 0);
    lock.lock();
    changed_.wait(lock, [&] { return running_ == 0; });
}

void Workers::serve(std::size_t part) {
    std::unique_lock lock(mutex_);
    for (std::size_t served = 0;; served = round_) {
        changed_.wait(lock, [&] { return closing_ || round_ != served; });
        if (closing_) {
            return;
        }
        lock.unlock();
        call_(task_, part);
        lock.lock();
        --running_;
        changed_.notify_all();
    }
}

} // namespace flipbook::detail
