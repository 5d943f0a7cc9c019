#pragma once

#include "app/stage/input.hpp"

#include <flipbook/flipbook.hpp>

#include <variant>

namespace flipbook::app {

/// One frame of a scene.
struct Moment {
    /// Since the scene began.
    Time now{};
    /// Since the frame before.
    float seconds = 0;
    Size size{};
    Keys keys{};
};

/// What --json prints. `monostate` is null.
using Report = std::vector<std::pair<std::string, std::variant<double, std::string, std::monostate>>>;

inline double figure(detail::Number auto value) {
    return static_cast<double>(value);
}

class Scene {
public:
    virtual ~Scene() = default;
    virtual void handle(const Input& /*input*/, const Moment& /*moment*/) {}
    virtual void update(const Moment& moment) = 0;
    virtual DrawStats draw(const Moment& moment) = 0;
    /// Fills the panel at the top left.
    virtual void panel(const Moment& moment) = 0;
    [[nodiscard]] virtual Report report(const Moment& moment) const = 0;
    /// No output may overwrite its files.
    [[nodiscard]] virtual const Sheet& sheet() const = 0;
};

} // namespace flipbook::app
