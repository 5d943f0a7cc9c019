#include "apps/demo/stress/stress.hpp"

#include "apps/demo/stress/finder.hpp"
#include "apps/demo/stress/herd_painter.hpp"

#include <cmath>
#include <imgui.h>

namespace flipbook::app {
namespace {

class Stress final : public Scene {
public:
    Stress(const Loader& loader, const Sheet& art, std::shared_ptr<StressSettings> settings, const RunArguments& run,
           SetVsync set_vsync)
        : loader_(loader), run_(run), art_(art), sheet_(Herd::sheet_for(art_)), settings_(std::move(settings)),
          arguments_(settings_->arguments), painter_(std::make_unique<HerdPainter>(loader, sheet_, arguments_)),
          panel_(!run.no_vsync, set_vsync) {
        if (arguments_.find) {
            finder_.emplace(*arguments_.find);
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
            settings_->view.emplace();
        } else if (input.kind == Input::click) {
            pressed_at_ = input.at;
        } else if (input.kind == Input::release && std::exchange(pressed_at_, std::nullopt)) {
            make_bark(camera_.to_world(input.at), moment.now);
        } else if (input.kind == Input::drag) {
            pan(input);
        } else if (input.kind == Input::wheel) {
            pressed_at_.reset();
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
        return stats_ = painter_->draw(*herd_, std::exchange(moved_, false), camera_.matrix(), filter(), moment);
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

    void headline() override { panel_.show_rate(); }

    void panel(const Moment& moment) override {
        panel_.show_figures(stats_, painter_->path_name());
        if (finder_) {
            ImGui::Text("Searching: %s", finder_->progress().c_str());
        } else if (panel_.show_switches(arguments_, run_.depth_buffer, moment.panel_takes_text)) {
            settings_->view.emplace();
        }
    }

    [[nodiscard]] Report report(const Moment& /*moment*/) const override {
        Report report{{"sprites", figure(herd_ ? herd_->size() : 0)},
                      {"path", painter_->path_name()},
                      {"zoom", camera_.zoom},
                      {"x", camera_.center.x},
                      {"y", camera_.center.y},
                      {"resident", figure(arguments_.resident ? 1 : 0)},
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

    /// A script's figures must not depend on the zoom.
    [[nodiscard]] bool is_measured() const { return run_.headless || run_.frames || finder_; }

    /// Dogs that are drawn small would sparkle with `nearest`.
    [[nodiscard]] Filter filter() const {
        const bool is_far = !is_measured() && camera_.zoom * arguments_.scale < 0.7F;
        return arguments_.filter.value_or(is_far ? Filter::smooth : Filter::nearest);
    }

    [[nodiscard]] float frame_height() const {
        return static_cast<float>(art_.frames()[0].size.height) * arguments_.scale;
    }

    void keep_view() {
        const Vec2 away = camera_.center - herd_->middle();
        settings_->view = {{away.x / herd_->extent().x, away.y / herd_->extent().y}, camera_.zoom * frame_height()};
    }

    void follow_view(Size window) {
        // A whole field of many dogs looks like noise, so a person starts near enough to see them.
        constexpr float least_dog_height = 48;
        camera_ = whole_view(window);
        const bool is_too_far = arguments_.field && !is_measured() && camera_.zoom * frame_height() < least_dog_height;
        if (!settings_->view && is_too_far) {
            settings_->view = {{}, least_dog_height};
        }
        if (const std::optional<StressSettings::View>& view = settings_->view) {
            camera_.center += Vec2{view->offset.x * herd_->extent().x, view->offset.y * herd_->extent().y};
            camera_.zoom = view->dog_height ? *view->dog_height / frame_height() : camera_.zoom;
        }
    }

    void pan(const Input& drag) {
        // A finger or a mouse wobbles a little in a click.
        constexpr float most_wobble = 6;
        if (const Vec2 way = drag.at - pressed_at_.value_or(drag.at); std::hypot(way.x, way.y) > most_wobble) {
            pressed_at_.reset();
        }
        camera_.center -= drag.by / camera_.zoom;
        keep_view();
    }

    void zoom_about(Vec2 cursor, float notches) {
        const Vec2 held = camera_.to_world(cursor);
        const float least = std::min(whole_view(camera_.viewport).zoom / 2, 1.0F / 32);
        // A field is hundreds of times the size of a dog.
        const float notches_a_doubling = arguments_.field ? 2 : 4;
        camera_.zoom = std::clamp(camera_.zoom * std::exp2(notches / notches_a_doubling), least, 32.0F);
        camera_.center += held - camera_.to_world(cursor);
        keep_view();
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
            camera_.viewport = moment.size;
        }
        if (camera_.viewport != moment.size) {
            if (!arguments_.field) {
                herd_->set_window(moment.size);
            }
            if (!arguments_.field && arguments_.is_on_paths()) {
                painter_->forget_herd();
            }
            moved_ = !arguments_.is_on_paths();
        }
        follow_view(moment.size);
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
    std::shared_ptr<StressSettings> settings_;
    StressArguments& arguments_;
    std::unique_ptr<HerdPainter> painter_;
    std::optional<Herd> herd_;
    /// Whether it is a field, whether it is mixed, and whether it is on paths.
    std::array<bool, 3> herd_kind_{};
    std::optional<Finder> finder_;
    StressPanel panel_;
    Camera camera_;
    /// Nothing once the pointer has been dragged from there.
    std::optional<Vec2> pressed_at_;
    bool moved_ = false;
    double moving_ms_ = 0;
    int barks_ = 0;
    DrawStats stats_;
};

} // namespace

Show stress_show(const Sheet& art, const std::shared_ptr<StressSettings>& settings, const RunArguments& run,
                 SetVsync set_vsync) {
    return {"stress",
            [=](const Loader& loader) { return std::make_unique<Stress>(loader, art, settings, run, set_vsync); }};
}

} // namespace flipbook::app
