#include "app/scenes/scenes.hpp"
#include "app/stage/gui.hpp"
#include "app/stage/play.hpp"
#include "app/stress/herd.hpp"

#include <imgui.h>

#include <cmath>
#include <thread>

namespace flipbook::app {
namespace {

class Stress final : public Scene {
public:
    Stress(const Loader& loader, const Sheet& sheet, const StressArguments& arguments)
        : arguments_(arguments), herd_(sheet, arguments),
          renderer_(loader, {.plain = arguments.plain,
                             .occlusion = !arguments.no_occlusion,
                             .threads = static_cast<int>(std::clamp(std::thread::hardware_concurrency(), 1U, 8U)),
                             .path = arguments.path}),
          id_(renderer_.upload(herd_.sheet())) {
        renderer_.warm_up();
    }

    void handle(const Input& input, const Moment& /*moment*/) override {
        int& count = arguments_.count;
        if (input.typed(GLFW_KEY_UP) || input.typed(GLFW_KEY_EQUAL) || input.typed(GLFW_KEY_KP_ADD)) {
            count = std::max(count, std::min(count * 2, most_dogs));
        } else if (input.typed(GLFW_KEY_DOWN) || input.typed(GLFW_KEY_MINUS) || input.typed(GLFW_KEY_KP_SUBTRACT)) {
            count = std::max(count / 2, 1);
        } else if (input.pressed(GLFW_KEY_S)) {
            arguments_.sort = !arguments_.sort;
        } else if (input.pressed(GLFW_KEY_0)) {
            camera_ = {camera_.viewport, herd_.field() * 0.5F};
        } else if (input.kind == Input::drag) {
            camera_.center -= input.by * (1 / camera_.zoom);
        } else if (input.kind == Input::wheel) {
            const Vec2 held = camera_.to_world(input.at);
            camera_.zoom = std::clamp(camera_.zoom * std::exp2(input.by.y / 4), 1.0F / 32, 32.0F);
            camera_.center += held - camera_.to_world(input.at);
        }
    }

    void update(const Moment& moment) override {
        if (camera_.viewport != moment.size) {
            herd_.set_field({moment.size.width, moment.size.height});
            camera_ = {moment.size, herd_.field() * 0.5F};
        }
        herd_.resize(static_cast<std::size_t>(arguments_.count), id_, moment.now);
        herd_.move(moment.seconds, moment.now);
    }

    DrawStats draw(const Moment& moment) override {
        stats_ = renderer_.draw(herd_.dogs(), camera_.matrix(), moment.now,
                                {.sort = arguments_.sort ? Sort::y : Sort::layer});
        return stats_;
    }

    void panel(const Moment& /*moment*/) override {
        const float width = ImGui::GetFontSize() * 17;
        std::rotate(frame_ms_.begin(), frame_ms_.begin() + 1, frame_ms_.end());
        frame_ms_.back() = ImGui::GetIO().DeltaTime * 1000;
        float recent_ms = 0;
        float recent_frames = 0;
        for (auto ms = frame_ms_.rbegin(); ms != frame_ms_.rend() && *ms > 0 && recent_ms < 500;
             ++ms, ++recent_frames) {
            recent_ms += *ms;
        }
        ImGui::Text("%.0f fps, %.1f ms a frame", 1000 * recent_frames / recent_ms, recent_ms / recent_frames);
        ImGui::PlotLines("##frame time", frame_ms_.data(), static_cast<int>(frame_ms_.size()), 0, nullptr, 0,
                         1.2F * *std::max_element(frame_ms_.begin(), frame_ms_.end()), {width, width / 5});
        ImGui::Text("%zu drawn in %d draw call%s", stats_.drawn, stats_.draw_calls, stats_.draw_calls == 1 ? "" : "s");
        ImGui::SetNextItemWidth(width);
        ImGui::SliderInt("##count", &arguments_.count, 1, most_dogs, "%d dogs",
                         ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
        ImGui::Checkbox("Sort by y", &arguments_.sort);
        ImGui::Separator();
        list_controls(
            {{"Up, Down", "double, halve"}, {"S", "sort by y"}, {"Wheel, drag", "zoom, pan"}, {"0", "reset the view"}});
    }

    [[nodiscard]] Report report(const Moment& /*moment*/) const override {
        return {{"sprites", figure(herd_.dogs().size())},
                {"path", renderer_.path() == RenderPath::gpu ? "gpu" : "software"},
                {"zoom", camera_.zoom},
                {"x", camera_.center.x},
                {"y", camera_.center.y}};
    }

    [[nodiscard]] const Sheet& sheet() const override { return herd_.sheet(); }

private:
    static constexpr int most_dogs = 1'000'000;

    StressArguments arguments_;
    Herd herd_;
    Renderer renderer_;
    SheetId id_;
    Camera camera_;
    DrawStats stats_;
    std::array<float, 120> frame_ms_{};
};

} // namespace

void stress(const StressArguments& arguments, const SheetArguments& sheet, const RunArguments& run) {
    const Sheet dogs = dog_sheet(sheet);
    play({{"stress", [&](const Loader& loader) { return std::make_unique<Stress>(loader, dogs, arguments); }}}, 0, run);
}

} // namespace flipbook::app
