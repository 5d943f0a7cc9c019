#pragma once

#include "gl/gpu_path.hpp"
#include "raster/planner.hpp"

namespace flipbook::detail {

/// The strategy for a software rasteriser, where pixels are dear: it finds what is hidden, and draws the rest as
/// rectangles of whole pixels where it can. A draw that it cannot help goes to the main path.
class SoftwarePath final : public DrawPath {
public:
    SoftwarePath(Planner planner, QuadDrawer& drawer, StreamRing& ring, GpuPath& main_path)
        : planner_(std::move(planner)), drawer_(drawer), ring_(ring), main_path_(main_path) {}

    void sheet_added(const UploadedSheet& sheet) override { planner_.sheet_added(sheet); }
    void sheet_removed(TableRange frame_rows) override { planner_.sheet_removed(frame_rows); }
    DrawStats draw(const DrawJob& given, BindingGuard& bindings) override;
    void warm_up(const DrawJob& job, BindingGuard& bindings) override;

    [[nodiscard]] Planner& planner() { return planner_; }

private:
    [[nodiscard]] Records route(std::size_t bytes) const;

    Planner planner_;
    QuadDrawer& drawer_;
    StreamRing& ring_;
    GpuPath& main_path_;
};

} // namespace flipbook::detail
