#pragma once

#include <optional>

namespace flipbook::app {

/// Homes in on the largest count whose frames fit a budget.
class CountSearch {
public:
    CountSearch(double budget_ms, int most);

    /// The one to try next.
    [[nodiscard]] int count() const { return count_; }
    /// What a frame of `count()` took. Returns whether that fits.
    bool record(double frame_ms);
    /// Whether the answer is known to within 2%.
    [[nodiscard]] bool is_settled() const;
    /// The largest count that has fitted, or 0.
    [[nodiscard]] int best() const { return fits_ ? fits_->count : 0; }

private:
    struct Trial {
        int count;
        double frame_ms;
    };

    [[nodiscard]] double next_guess() const;

    double budget_ms_;
    int most_;
    int count_;
    std::optional<Trial> fits_;
    std::optional<Trial> too_slow_;
};

} // namespace flipbook::app
