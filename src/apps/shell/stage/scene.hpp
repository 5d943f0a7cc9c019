#pragma once

#include "apps/shell/stage/input.hpp"
#include "apps/shell/stage/report.hpp"

#include <flipbook/flipbook.hpp>

namespace flipbook::app {

/// One frame of a scene.
struct Moment {
    /// Since the scene began.
    Time now{};
    /// Since the frame before.
    float seconds = 0;
    Size size{};
    Keys keys{};
    /// In a browser a query waits for the GPU's process, so the page describes its canvas instead.
    bool avoids_queries = false;
    /// A page types into its own fields.
    bool panel_takes_text = true;

    [[nodiscard]] DrawOptions suited(DrawOptions options) const {
        if (avoids_queries) {
            options.restore_state = false;
            options.target = DrawTarget{.viewport = size};
        }
        return options;
    }
};

class Scene {
public:
    virtual ~Scene() = default;
    virtual void handle(const Input& /*input*/, const Moment& /*moment*/) {}
    virtual void update(const Moment& moment) = 0;
    virtual DrawStats draw(const Moment& moment) = 0;
    /// Follows each draw.
    virtual void timed(const FrameTimes& /*times*/) {}
    /// While it does, Escape is its own.
    [[nodiscard]] virtual bool takes_text() const { return false; }
    /// Ends the run.
    [[nodiscard]] virtual bool is_done() const { return false; }
    /// Heads the panel, and shows even while that is folded.
    virtual void headline() {}
    /// Fills the panel at the top left.
    virtual void panel(const Moment& moment) = 0;
    /// A scene that runs until it is done gives its own times.
    [[nodiscard]] virtual Report report(const Moment& moment) const = 0;
    [[nodiscard]] virtual Renderer& renderer() = 0;
    [[nodiscard]] virtual const Sheet& sheet() const = 0;
    /// No output may overwrite these.
    [[nodiscard]] virtual std::vector<std::filesystem::path> files() const { return sheet().files(); }
};

} // namespace flipbook::app
