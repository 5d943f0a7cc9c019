#include "apps/demo/stress/count_search.hpp"

#include <algorithm>

namespace flipbook::app {

CountSearch::CountSearch(double budget_ms, int most)
    : budget_ms_(budget_ms), most_(most), count_(std::min(1000, most)) {}

double CountSearch::next_guess() const {
    if (!too_slow_) {
        return count_ * std::clamp(1.1 * budget_ms_ / fits_->frame_ms, 1.25, 8.0);
    }
    if (!fits_) {
        return count_ * std::clamp(0.9 * budget_ms_ / too_slow_->frame_ms, 0.125, 0.5);
    }
    // Between the two, but never so near either that the gap would close slowly.
    const double share = (budget_ms_ - fits_->frame_ms) / (too_slow_->frame_ms - fits_->frame_ms);
    return fits_->count + (too_slow_->count - fits_->count) * std::clamp(share, 0.25, 0.75);
}

bool CountSearch::record(double frame_ms) {
    const bool fitted = frame_ms <= budget_ms_;
    (fitted ? fits_ : too_slow_) = Trial{count_, frame_ms};
    count_ = std::min(std::max(static_cast<int>(next_guess()), best() + 1), most_);
    return fitted;
}

bool CountSearch::is_settled() const {
    return best() == most_ || (too_slow_ && too_slow_->count - best() <= std::max(best() / 50, 1));
}

} // namespace flipbook::app
