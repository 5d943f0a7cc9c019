#include "apps/shell/stage/capture.hpp"

#include "apps/shell/output/png.hpp"

namespace flipbook::app {

Capture::Capture(const RunArguments& run, const std::vector<Path>& inputs)
    : run_(run), outputs_(OutputKind::picture, inputs, run.force) {
    for (const Path& path : {run.record, run.screenshot}) {
        if (!path.empty()) {
            outputs_.check(path);
        }
    }
}

void Capture::add_frame(const Image& image, Time now) {
    if (!writer_) {
        recorded_size_ = image.size;
        writer_ = animation_writer(run_.record, {.size = image.size, .opaque = true});
    }
    // The window may have been resized since.
    Image fitted(recorded_size_, {0, 0, 0, 255});
    for (int y = 0; image.size.width > 0 && y < std::min(image.size.height, fitted.size.height); ++y) {
        std::copy_n(&image.at(0, y), std::min(image.size.width, fitted.size.width), &fitted.at(0, y));
    }
    next_tick_ = now.count() * run_.record_fps / 1'000'000 + 1;
    writer_->add(fitted, tick_time(next_tick_, run_.record_fps));
}

void Capture::finish(const Image& last_frame, Report report) {
    if (writer_) {
        outputs_.add(run_.record, writer_->finish());
    }
    if (!run_.screenshot.empty()) {
        outputs_.add(run_.screenshot, encode_png(last_frame));
    }
    outputs_.commit();
    if (!run_.json) {
        return;
    }
    if (!run_.until_done) {
        add_to_report(median_of(times_), report);
    }
    fmt::print("{}\n", to_json(report));
}

} // namespace flipbook::app
