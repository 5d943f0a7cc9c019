#include "app/scenes/dog_rows.hpp"
#include "app/scenes/scenes.hpp"
#include "app/stage/gui.hpp"
#include "app/stage/play.hpp"

#include <imgui.h>

#include <cmath>
#include <numbers>
#include <random>
#include <thread>

namespace flipbook::app {
namespace {

class Stress final : public Scene {
public:
    Stress(const Loader& loader, const Sheet& sheet, const StressArguments& arguments)
        : arguments_(arguments), sheet_(sheet), rows_(sheet),
          renderer_(loader, {.plain = arguments.plain,
                             .threads = static_cast<int>(std::clamp(std::thread::hardware_concurrency(), 1U, 8U))}),
          id_(renderer_.upload(sheet)), random_(arguments.seed) {}

    void handle(const Input& input, const Moment& /*moment*/) override {
        int& count = arguments_.count;
        if (input.typed(GLFW_KEY_UP) || input.typed(GLFW_KEY_EQUAL) || input.typed(GLFW_KEY_KP_ADD)) {
            count = std::max(count, std::min(count * 2, most_dogs));
        } else if (input.typed(GLFW_KEY_DOWN) || input.typed(GLFW_KEY_MINUS) || input.typed(GLFW_KEY_KP_SUBTRACT)) {
            count = std::max(count / 2, 1);
        } else if (input.pressed(GLFW_KEY_S)) {
            arguments_.sort = !arguments_.sort;
        } else if (input.pressed(GLFW_KEY_0)) {
            camera_ = {camera_.viewport, field_ * 0.5F};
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
            fit(moment.size);
        }
        const auto count = static_cast<std::size_t>(arguments_.count);
        dogs_.resize(std::min(dogs_.size(), count));
        velocities_.resize(dogs_.size());
        dogs_.reserve(count);
        velocities_.reserve(count);
        while (dogs_.size() < count) {
            add_dog(moment.now);
        }
        for (std::size_t i = 0; i < count; ++i) {
            Vec2& at = dogs_[i].position;
            Vec2& velocity = velocities_[i];
            at += velocity * moment.seconds;
            if (bounces(at.x, velocity.x, field_.x)) {
                dogs_[i].scale.x *= -1;
            }
            bounces(at.y, velocity.y, field_.y);
        }
    }

    DrawStats draw(const Moment& moment) override {
        stats_ = renderer_.draw(dogs_, camera_.matrix(), moment.now, {.sort = arguments_.sort ? Sort::y : Sort::layer});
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
        return {{"sprites", figure(dogs_.size())},
                {"zoom", camera_.zoom},
                {"x", camera_.center.x},
                {"y", camera_.center.y}};
    }

    [[nodiscard]] const Sheet& sheet() const override { return sheet_; }

private:
    static constexpr int most_dogs = 1'000'000;

    static bool bounces(float& at, float& speed, float length) {
        const bool turns = (at < 0 && speed < 0) || (at > length && speed > 0);
        speed = turns ? -speed : speed;
        return turns;
    }

    /// Keeps the crowd spread over the window when that changes size.
    void fit(Size window) {
        const Vec2 field{window.width, window.height};
        for (Sprite& dog : dogs_) {
            dog.position = {dog.position.x * field.x / field_.x, dog.position.y * field.y / field_.y};
        }
        field_ = field;
        camera_ = {window, field * 0.5F};
    }

    /// Not a standard distribution: those differ between libraries, and a seed must give one crowd.
    float fraction() { return static_cast<float>(random_() >> 8) / (1 << 24); }

    void add_dog(Time now) {
        const int clip = static_cast<int>(random_() % sheet_.clips().size());
        Playback playback =
            sheet_.play(clip, now, sheet_.clips()[clip].repeat == 0 ? PlayOptions{} : PlayOptions{.repeat = 0});
        playback.seek(std::chrono::duration_cast<Time>(sheet_.duration(playback) * fraction()), now);
        const float heading = fraction() * 2 * std::numbers::pi_v<float>;
        const float speed = (clip == rows_.clips[DogRows::walking] ? dog_pace : 8) * arguments_.scale;
        const Vec2 velocity = Vec2{std::cos(heading), 0.4F * std::sin(heading)} * speed;
        velocities_.push_back(velocity);
        dogs_.push_back({.sheet = id_,
                         .playback = playback,
                         .position = {fraction() * field_.x, fraction() * field_.y},
                         .scale = {std::copysign(arguments_.scale, velocity.x * rows_.faces), arguments_.scale}});
    }

    StressArguments arguments_;
    Sheet sheet_;
    DogRows rows_;
    Renderer renderer_;
    SheetId id_;
    std::mt19937 random_;
    std::vector<Sprite> dogs_;
    std::vector<Vec2> velocities_;
    Vec2 field_;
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
