#include "apps/editor/model/history.hpp"

#include <algorithm>

namespace flipbook::app {

void History::record(const std::string& name, std::string text) {
    if (text == text_) {
        return;
    }
    if (gesture_is_open_ && name_of(Way::back) == name) {
        go(Way::back);
    }
    steps_.resize(done_);
    gesture_is_open_ = text != text_;
    if (!gesture_is_open_) {
        return;
    }
    const auto [old_start, new_start] = std::mismatch(text_.begin(), text_.end(), text.begin(), text.end());
    const auto [old_end, new_end] = std::mismatch(text_.rbegin(), std::reverse_iterator(old_start), text.rbegin(),
                                                  std::reverse_iterator(new_start));
    steps_.push_back({name,
                      static_cast<std::size_t>(old_start - text_.begin()),
                      {old_start, old_end.base()},
                      {new_start, new_end.base()}});
    ++done_;
    text_ = std::move(text);
}

std::optional<std::string> History::name_of(Way way) const {
    if (way == Way::back ? done_ == 0 : done_ == steps_.size()) {
        return std::nullopt;
    }
    return steps_[way == Way::back ? done_ - 1 : done_].name;
}

std::string History::text_after(Way way) const {
    const Splice& step = steps_[way == Way::back ? done_ - 1 : done_];
    return way == Way::back ? std::string(text_).replace(step.at, step.after.size(), step.before)
                            : std::string(text_).replace(step.at, step.before.size(), step.after);
}

void History::go(Way way) {
    text_ = text_after(way);
    done_ = way == Way::back ? done_ - 1 : done_ + 1;
    end_gesture();
}

} // namespace flipbook::app
