#include "gl/cost_meter.hpp"

namespace flipbook::detail {
namespace {

/// Measured on llvmpipe's rectangle path, its cheapest.
constexpr DrawCosts software_costs{350, 0.8};
/// A guess at a mid-range GPU, until it has been timed.
constexpr DrawCosts gpu_costs{0.5, 0.02};
/// In a smaller draw the fixed costs would pass for the cost of pixels.
constexpr double worth_timing = 1e6;

} // namespace

CostMeter::CostMeter(const Device& gl, bool software) : gl_(gl), costs_(software ? software_costs : gpu_costs) {
    if (!software && !gl.es) {
        stamps_.emplace(Object(gl, Object::query), Object(gl, Object::query));
    }
}

void CostMeter::before_draw(double pixels) {
    // With a query buffer bound (OpenGL 4.4), results would be written into the host's buffer.
    constexpr GLenum query_buffer_binding = 0x9193;
    if (!stamps_ || (gl_.version >= 44 && gl_.integer(query_buffer_binding) != 0)) {
        return;
    }
    if (timed_pixels_ > 0) {
        GLint ready = GL_FALSE;
        gl_.GetQueryObjectiv(stamps_->second, GL_QUERY_RESULT_AVAILABLE, &ready);
        if (ready == GL_FALSE) {
            return;
        }
        GLuint64 start = 0;
        GLuint64 end = 0;
        gl_.GetQueryObjectui64v(stamps_->first, GL_QUERY_RESULT, &start);
        gl_.GetQueryObjectui64v(stamps_->second, GL_QUERY_RESULT, &end);
        const double measured = end > start ? static_cast<double>(end - start) / timed_pixels_ : 0;
        costs_.pixel = (costs_.pixel + measured) / 2;
        timed_pixels_ = 0;
    }
    timing_ = pixels >= worth_timing;
    if (timing_) {
        timed_pixels_ = pixels;
        gl_.QueryCounter(stamps_->first, GL_TIMESTAMP);
    }
}

void CostMeter::after_draw() {
    if (stamps_ && std::exchange(timing_, false)) {
        gl_.QueryCounter(stamps_->second, GL_TIMESTAMP);
    }
}

} // namespace flipbook::detail
