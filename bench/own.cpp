#include "own.hpp"

#include "gl/device.hpp"
#include "memory.hpp"
#include "timing.hpp"

#include <flipbook/flipbook.hpp>
#include <flipbook/window.hpp>

#include <fmt/format.h>

#include <numeric>

namespace flipbook::bench {
namespace {

Sheet sheet_of(const Workload& workload) {
    SheetOptions options{.fps = 60 / ticks_a_frame};
    for (const Cell& cell : workload.cells) {
        options.rects.push_back({static_cast<int>(cell.u), static_cast<int>(cell.v), static_cast<int>(cell.width),
                                 static_cast<int>(cell.height)});
    }
    for (const Row& row : workload.rows) {
        Clip& clip = options.clips.emplace_back(Clip{std::to_string(row.first), std::vector<int>(row.count)});
        std::iota(clip.frames.begin(), clip.frames.end(), row.first);
    }
    const Sheet sheet = Sheet::from_image(workload.atlas, options);
    std::vector<Frame> frames = sheet.frames();
    for (std::size_t i = 0; i < frames.size(); ++i) {
        frames[i].pivot = {-workload.cells[i].left, -workload.cells[i].top};
    }
    return sheet.with_frames(frames);
}

class Flipbook final : public Contender {
public:
    Flipbook(Workload& workload, const RendererOptions& options)
        : workload_(workload), target_({.size = screen}), gl_(target_.loader()), renderer_(target_.loader(), options),
          sheet_(sheet_of(workload)) {
        const SheetId id = renderer_.upload(sheet_);
        sprites_.reserve(workload.actors.size());
        for (const Actor& actor : workload.actors) {
            sprites_.push_back({.sheet = id,
                                .playback = sheet_.play(actor.row, -tick_time(actor.phase)),
                                .scale = {actor.scale_x, actor.scale_y},
                                .tint = actor.tint});
        }
    }

    void moved() override {
        for (std::size_t i = 0; i < sprites_.size(); ++i) {
            const Actor& actor = workload_.actors[i];
            sprites_[i].position = {actor.x, actor.y};
            sprites_[i].rotation = actor.rotation;
        }
    }

    void draw(int tick) override {
        target_.clear(backdrop);
        draw_ms_.push_back(time_of([&] {
            stats_ = renderer_.draw(sprites_, ortho(screen), tick_time(tick),
                                    {.sort = workload_.header.sorted != 0 ? Sort::y : Sort::layer});
        }));
        gl_.Finish();
    }

    Image picture() override { return target_.read(); }
    std::string device() override { return reinterpret_cast<const char*>(gl_.GetString(GL_RENDERER)); }

    std::string facts() override {
        const double resident =
            resident_bytes() - static_cast<double>(sprites_.size() * (sizeof(Actor) + sizeof(Pace)));
        return fmt::format("draw_ms {} drawn {} draw_calls {} upload_bytes {} resident {}", median_of(draw_ms_),
                           stats_.drawn, stats_.draw_calls, stats_.upload_bytes, resident);
    }

private:
    Workload& workload_;
    Headless target_;
    detail::Device gl_;
    Renderer renderer_;
    Sheet sheet_;
    std::vector<Sprite> sprites_;
    DrawStats stats_;
    std::vector<double> draw_ms_;
};

} // namespace

void work(std::string_view mode, const std::string& path) {
    Workload workload;
    workload.load(path);
    if (mode == "per-sprite" || mode == "instancing") {
        serve(workload, path, *(mode == "instancing" ? instancing_contender : per_sprite_contender)(workload));
        return;
    }
    Flipbook contender(workload, {.plain = mode == "plain",
                                  .threads = mode == "threads" ? usable_cores() : 1,
                                  .path = mode == "software" ? RenderPath::software
                                          : mode == "gpu"    ? RenderPath::gpu
                                                             : RenderPath::automatic});
    serve(workload, path, contender);
}

} // namespace flipbook::bench
