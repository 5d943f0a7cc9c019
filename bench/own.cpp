#include "own.hpp"

#include "gl/renderer_state.hpp"

#include <flipbook/flipbook.hpp>
#include <flipbook/window.hpp>

#include <fmt/core.h>
#include <unistd.h>

#include <numeric>
#include <thread>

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

double resident_bytes() {
    double pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    return pages * static_cast<double>(sysconf(_SC_PAGESIZE));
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
        stats_ = renderer_.draw(sprites_, ortho(screen), tick_time(tick),
                                {.sort = workload_.header.sorted != 0 ? Sort::y : Sort::layer});
        gl_.Finish();
    }

    Image picture() override { return target_.read(); }
    std::string device() override { return reinterpret_cast<const char*>(gl_.GetString(GL_RENDERER)); }

    /// The stages are timed in frames of their own, since reading the clock takes time.
    std::string facts() override {
        constexpr int frames = 9;
        const auto& state = detail::Access::internals(renderer_);
        detail::StageClock& clock = detail::Access::internals(renderer_).batcher.clock();
        clock = {};
        clock.enabled = true;
        std::chrono::duration<double, std::milli> total{};
        for (int tick = 0; tick < frames; ++tick) {
            workload_.move(tick);
            moved();
            const auto start = std::chrono::steady_clock::now();
            draw(tick);
            total += std::chrono::steady_clock::now() - start;
        }
        clock.enabled = false;
        const auto& ms = clock.milliseconds;
        std::string text;
        const std::array names{"cull", "sort", "pose", "place", "occlude", "write", "submit"};
        for (std::size_t i = 0; i < names.size(); ++i) {
            text += fmt::format("{} {} ", names[i], ms[i] / frames);
        }
        const double resident =
            resident_bytes() - static_cast<double>(sprites_.size() * (sizeof(Actor) + sizeof(Motion)));
        const DrawStats stats = stats_;
        const double pixels = state.batcher.pixels();
        return text + fmt::format("finish {} drawn {} draw_calls {} pixels {} resident {} occlusion_ratio {}",
                                  (total.count() - std::accumulate(ms.begin(), ms.end(), 0.0)) / frames, stats.drawn,
                                  stats.draw_calls, pixels, resident, occlusion_ratio());
    }

private:
    /// The time with occlusion over the time without. The two take turns frame by frame, as they may differ by less
    /// than the noise.
    double occlusion_ratio() {
        using Clock = std::chrono::steady_clock;
        bool& occlusion = detail::Access::internals(renderer_).options.occlusion;
        std::vector<double> ratios;
        for (const auto end = Clock::now() + std::chrono::seconds(3); Clock::now() < end;) {
            std::array<std::chrono::duration<double>, 2> times{};
            for (std::size_t turn = 0; turn < 2; ++turn) {
                occlusion = (ratios.size() + turn) % 2 == 0;
                const auto start = Clock::now();
                draw(0);
                times[occlusion ? 1 : 0] = Clock::now() - start;
            }
            ratios.push_back(times[1] / times[0]);
        }
        occlusion = true;
        std::sort(ratios.begin(), ratios.end());
        return ratios[ratios.size() / 2];
    }

    Workload& workload_;
    Headless target_;
    detail::Device gl_;
    Renderer renderer_;
    Sheet sheet_;
    std::vector<Sprite> sprites_;
    DrawStats stats_;
};

} // namespace

void work(std::string_view mode, const std::string& path) {
    Workload workload;
    workload.load(path);
    if (mode == "per-sprite") {
        serve(workload, path, *per_sprite_contender(workload));
        return;
    }
    const int cores = static_cast<int>(std::clamp(std::thread::hardware_concurrency(), 1U, 8U));
    Flipbook contender(workload, {.plain = mode == "plain", .threads = mode == "threads" ? cores : 1});
    serve(workload, path, contender);
}

} // namespace flipbook::bench
