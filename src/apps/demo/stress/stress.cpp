#include "apps/demo/stress/stress.hpp"

#include "apps/demo/stress/finder.hpp"
#include "apps/demo/stress/herd_painter.hpp"

#include <cmath>
#include <imgui.h>

namespace flipbook::app {
namespace {

class Stress final : public Scene {
public:
    Stress(const Loader& loader, const Sheet& art, const StressArguments& arguments, const RunArguments& run,
           SetVsync set_vsync)
        : loader_(loader), run_(run), art_(art), sheet_(Herd::sheet_for(art_)), arguments_(arguments),
          painter_(std::make_unique<HerdPainter>(loader, sheet_, arguments)), panel_(!run.no_vsync, set_vsync) {
        if (arguments.find) {
            finder_.emplace(*arguments.find);
        }
    }

    void handle(const Input& input, const Moment& moment) override {
        int& count = arguments_.count;
        if (finder_ || !herd_) {
            return;
        }
        if (input.typed(GLFW_KEY_UP) || input.typed(GLFW_KEY_EQUAL) || input.typed(GLFW_KEY_KP_ADD)) {
            count = std::min(count * 2, StressArguments::most_dogs);
        } else if (input.typed(GLFW_KEY_DOWN) || input.typed(GLFW_KEY_MINUS) || input.typed(GLFW_KEY_KP_SUBTRACT)) {
            count = std::max(count / 2, 1);
        } else if (input.pressed(GLFW_KEY_S)) {
            arguments_.sort = !arguments_.sort;
        } else if (input.pressed(GLFW_KEY_0)) {
            camera_ = whole_view(camera_.viewport);
        } else if (input.kind == Input::click) {
            make_bark(camera_.to_world(input.at), moment.now);
        } else if (input.kind == Input::drag) {
            camera_.center -= input.by * (1 / camera_.zoom);
        } else if (input.kind == Input::wheel) {
            zoom_about(input.at, input.by.y);
        }
    }

    void update(const Moment& moment) override {
        const auto start = Clock::now();
        if (finder_) {
            while (!try_next_count(moment)) {
                finder_->rule_out();
            }
        } else {
            step(moment);
        }
        moving_ms_ = milliseconds_since(start);
    }

    DrawStats draw(const Moment& moment) override {
        return stats_ = painter_->draw(*herd_, std::exchange(moved_, false), camera_.matrix(), moment);
    }

    void timed(const FrameTimes& times) override {
        panel_.add_frame(times);
        if (finder_) {
            finder_->add_frame(times, moving_ms_, stats_.drawn);
        }
        if (is_done() && !run_.json) {
            fmt::print("{}", finder_->summary(RawGl(loader_), painter_->path_name(), arguments_, camera_.viewport));
        }
    }

    [[nodiscard]] bool is_done() const override { return finder_ && finder_->is_done(); }

    void panel(const Moment& /*moment*/) override {
        panel_.show_figures(stats_, painter_->path_name());
        if (finder_) {
            ImGui::Text("Searching: %s", finder_->progress().c_str());
        } else {
            panel_.show_switches(arguments_, run_.depth_buffer);
        }
    }

    [[nodiscard]] Report report(const Moment& /*moment*/) const override {
        Report report{{"sprites", figure(herd_ ? herd_->size() : 0)},
                      {"path", painter_->path_name()},
                      {"zoom", camera_.zoom},
                      {"x", camera_.center.x},
                      {"y", camera_.center.y},
                      {"barks", figure(barks_)},
                      {"sorted_on", std::monostate{}}};
        if (stats_.sorted_on) {
            report.back().second = stats_.sorted_on == Processor::gpu ? "gpu" : "cpu";
        }
        if (finder_) {
            finder_->add_to(report);
        }
        return report;
    }

    [[nodiscard]] Renderer& renderer() override { return painter_->renderer(); }
    [[nodiscard]] const Sheet& sheet() const override { return art_; }

private:
    [[nodiscard]] Camera whole_view(Size window) const {
        const Vec2 screen{window.width, window.height};
        return {window, herd_->middle(), std::min(screen.x / herd_->extent().x, screen.y / herd_->extent().y)};
    }

    void zoom_about(Vec2 cursor, float notches) {
        const Vec2 held = camera_.to_world(cursor);
        const float least = std::min(whole_view(camera_.viewport).zoom / 2, 1.0F / 32);
        // A field is hundreds of times the size of a dog.
        const float notches_a_doubling = arguments_.field ? 2 : 4;
        camera_.zoom = std::clamp(camera_.zoom * std::exp2(notches / notches_a_doubling), least, 32.0F);
        camera_.center += held - camera_.to_world(cursor);
    }

    void make_bark(Vec2 point, Time now) {
        if (const std::optional<std::size_t> dog = painter_->pick(*herd_, point, now)) {
            herd_->bark(*dog, now);
            ++barks_;
        }
    }

    /// Follows the switches and the window's size, and moves the dogs on.
    void step(const Moment& moment) {
        const auto count = static_cast<std::size_t>(arguments_.count);
        const auto kind = std::array{arguments_.field, arguments_.mixed, arguments_.is_on_paths()};
        if (!painter_->suits(arguments_)) {
            painter_ = std::make_unique<HerdPainter>(loader_, sheet_, arguments_);
            herd_.reset();
        }
        if (!herd_ || kind != herd_kind_ || (arguments_.field && count != herd_->size())) {
            painter_->forget_herd();
            herd_.emplace(art_, sheet_, painter_->sheet_id(), arguments_, moment.size, moment.now);
            herd_kind_ = kind;
            camera_ = whole_view(moment.size);
        }
        if (camera_.viewport != moment.size) {
            if (!arguments_.field) {
                herd_->set_window(moment.size);
            }
            if (!arguments_.field && arguments_.is_on_paths()) {
                painter_->forget_herd();
            }
            camera_ = whole_view(moment.size);
            moved_ = !arguments_.is_on_paths();
        }
        herd_->resize(count, moment.now);
        herd_->end_barks(moment.now);
        if (arguments_.battle) {
            herd_->fight(moment.now);
        }
        if (!arguments_.still && !arguments_.paths) {
            herd_->move(moment.seconds);
            moved_ = true;
        }
        painter_->prepare(*herd_, arguments_);
    }

    /// Returns false if there is no memory for it.
    bool try_next_count(const Moment& moment) {
        arguments_.count = finder_->count();
        try {
            step(moment);
            return true;
        } catch (const Error& error) {
            if (error.code() != ErrorCode::over_limit || !finder_->is_searching()) {
                throw;
            }
            return false;
        }
    }

    Loader loader_;
    RunArguments run_;
    Sheet art_;
    Sheet sheet_;
    StressArguments arguments_;
    std::unique_ptr<HerdPainter> painter_;
    std::optional<Herd> herd_;
    /// Whether it is a field, whether it is mixed, and whether it is on paths.
    std::array<bool, 3> herd_kind_{};
    std::optional<Finder> finder_;
    StressPanel panel_;
    Camera camera_;
    bool moved_ = false;
    double moving_ms_ = 0;
    int barks_ = 0;
    DrawStats stats_;
};

} // namespace

Show stress_show(const Sheet& art, const StressArguments& arguments, const RunArguments& run, SetVsync set_vsync) {
    return {"stress",
            [=](const Loader& loader) { return std::make_unique<Stress>(loader, art, arguments, run, set_vsync); }};
}

} // namespace flipbook::app
