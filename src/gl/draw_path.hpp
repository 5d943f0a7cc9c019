#pragma once

#include "batch/draw_job.hpp"
#include "gl/binding_guard.hpp"

namespace flipbook::detail {

/// A way from sprites to one draw call.
class DrawPath {
public:
    virtual ~DrawPath() = default;

    virtual void sheet_added(const UploadedSheet& /*sheet*/) {}
    virtual void sheet_removed(TableRange /*frame_rows*/) {}

    /// The job has sprites, and its target has pixels.
    virtual DrawStats draw(const DrawJob& job, BindingGuard& bindings) = 0;
    /// Compiles every program that `draw` could need for the job's options and target, whatever the view.
    virtual void warm_up(const DrawJob& job, BindingGuard& bindings) = 0;
};

} // namespace flipbook::detail
