#pragma once

#include <optional>
#include <string>
#include <vector>

namespace flipbook::app {

/// A text, and every earlier state of it. A step holds only the part that changed, so none is ever dropped.
class History {
public:
    enum class Way { back, forward };

    explicit History(std::string text = {}) : text_(std::move(text)) {}

    [[nodiscard]] const std::string& text() const { return text_; }
    /// Changes of one name are one step until `end_gesture`.
    void record(const std::string& name, std::string text);
    void end_gesture() { gesture_is_open_ = false; }

    /// Of the next step that way, if there is one.
    [[nodiscard]] std::optional<std::string> name_of(Way way) const;
    /// These two need such a step.
    [[nodiscard]] std::string text_after(Way way) const;
    void go(Way way);

private:
    struct Splice {
        std::string name;
        std::size_t at = 0;
        std::string before;
        std::string after;
    };

    std::string text_;
    std::vector<Splice> steps_;
    std::size_t done_ = 0;
    bool gesture_is_open_ = false;
};

} // namespace flipbook::app
