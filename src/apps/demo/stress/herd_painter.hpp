#pragma once

#include "apps/demo/stress/herd.hpp"
#include "apps/shell/stage/scene.hpp"

#include <flipbook/crowd.hpp>

namespace flipbook::app {

/// Draws a herd, from its array or as a resident crowd.
class HerdPainter {
public:
    HerdPainter(const Loader& loader, const Sheet& sheet, const StressArguments& arguments);

    /// Whether it was made with the same path and the like.
    [[nodiscard]] bool suits(const StressArguments& arguments) const;
    [[nodiscard]] Renderer& renderer() { return renderer_; }
    [[nodiscard]] SheetId sheet_id() const { return art_.id(); }
    [[nodiscard]] const char* path_name() const {
        return crowd_ || renderer_.path() == RenderPath::gpu ? "gpu" : "software";
    }

    /// For when the herd is another one.
    void forget_herd();
    /// Does all that is not part of a frame's drawing: takes in new dogs, and those that have changed.
    void prepare(Herd& herd, const StressArguments& arguments);
    /// `moved` says that the positions are new.
    DrawStats draw(Herd& herd, bool moved, const Mat4& view, Filter filter, const Moment& moment);
    [[nodiscard]] std::optional<std::size_t> pick(Herd& herd, Vec2 point, Time now);

private:
    StressArguments made_with_;
    Renderer renderer_;
    Art art_;
    DrawOptions options_;
    std::optional<Crowd> crowd_;
    /// A dog has the same index in the herd and in the crowd.
    std::vector<SpriteId> members_;
    /// For an array whose dogs are on paths.
    std::vector<Motion> paths_;
};

} // namespace flipbook::app
