#include "apps/demo/scenes/dog_rows.hpp"
#include "apps/demo/scenes/scenes.hpp"
#include "apps/demo/scenes/set.hpp"
#include "apps/shell/open_sheet.hpp"
#include "apps/shell/stage/panel_parts.hpp"

#include <imgui.h>

#include <cmath>

namespace flipbook::app {
namespace {

constexpr float horizon = 330;
constexpr std::array<const char*, 3> row_names{"idle", "barking", "walking"};

/// A row may hold the same bark several times over. Returns the length of one.
int period_of(const Sheet& sheet, int clip) {
    const std::vector<int>& frames = sheet.clips()[clip].frames;
    const int count = static_cast<int>(frames.size());
    for (int period = 2; period <= std::min(count / 2, 64); ++period) {
        const auto alike = [&](int a, int b) {
            return sheet.frames()[a].trim == sheet.frames()[b].trim && sheet.image(a) == sheet.image(b);
        };
        if (std::equal(frames.begin() + period, frames.end(), frames.begin(), alike)) {
            return period;
        }
    }
    return count;
}

class Dog final : public Scene {
public:
    Dog(const Loader& loader, const Sheet& sheet)
        : set_(loader, "meadow.png", horizon), art_(set_.renderer().load(sheet)), rows_(sheet),
          animator_(art_, rows_.clips[DogRows::idle], {}),
          bark_frames_(period_of(sheet, rows_.clips[DogRows::barking])), facing_(rows_.faces) {
        const Size size = sheet.frames()[sheet.clips()[rows_.clips[DogRows::idle]].frames[0]].size;
        scale_ = scale_to_fit(sheet, rows_.clips[DogRows::idle], 220, 2);
        reach_ = static_cast<float>(size.width) * scale_ / 2;
        feet_ = feet_of(sheet, rows_.clips[DogRows::idle]) * scale_;
        dog_ = art_.sprite({.position = Set::middle});
    }

    void handle(const Input& input, const Moment& moment) override {
        if (input.kind == Input::key_down && input.key >= GLFW_KEY_1 && input.key <= GLFW_KEY_3) {
            choose(input.key - GLFW_KEY_1, moment.now);
        } else if (input.pressed(GLFW_KEY_F)) {
            is_flipped_ = !is_flipped_;
        } else if (input.turn() != 0) {
            facing_ = static_cast<float>(input.turn());
        } else if (input.kind == Input::click) {
            const Vec2 point = Set::camera(moment.size).to_world(input.at);
            if (set_.renderer().pick({&dog_, 1}, point, moment.now)) {
                goal_.reset();
                ++barks_;
                barking_once_ = true;
                shown_ = DogRows::barking;
                animator_.restart(rows_.clips[shown_], moment.now, {.repeat = 1, .max_frame = bark_frames_ - 1});
            } else {
                goal_ = on_the_grass({point.x, point.y - feet_});
            }
        }
    }

    void update(const Moment& moment) override {
        const bool walks = walk(moment);
        const bool bark_over = barking_once_ && (walks || !animator_.busy(moment.now));
        barking_once_ &= !bark_over;
        const int row = walks ? DogRows::walking : barking_once_ ? DogRows::barking : chosen_;
        if (std::exchange(shown_, row) != row || bark_over) {
            animator_.restart(rows_.clips[row], moment.now, {.repeat = 0});
        }
        dog_.playback = animator_.playback(moment.now);
        dog_.scale = {scale_ * facing_ * (is_flipped_ ? -rows_.faces : rows_.faces), scale_};
    }

    DrawStats draw(const Moment& moment) override {
        return set_.draw(std::array{set_.shadow(dog_.position + Vec2{0, feet_ - 4}, reach_ * 1.2F), dog_}, moment);
    }

    void panel(const Moment& moment) override {
        for (int row = 0; row < 3; ++row) {
            if (row > 0) {
                ImGui::SameLine();
            }
            if (ImGui::RadioButton(row_names[row], chosen_ == row)) {
                choose(row, moment.now);
            }
        }
        offer_flip(is_flipped_);
        ImGui::Separator();
        list_controls({{"1  2  3", "choose the row"},
                       {"Arrows, WASD", "walk"},
                       {"Click the grass", "walk there"},
                       {"Click the dog", "bark"}});
    }

    [[nodiscard]] Report report(const Moment& moment) const override {
        return {{"row", row_names[shown_]}, {"frame_x", figure(sheet().pose(dog_.playback, moment.now).frame_x)},
                {"x", dog_.position.x},     {"y", dog_.position.y},
                {"facing", facing_},        {"scale_x", dog_.scale.x},
                {"barks", figure(barks_)}};
    }

    [[nodiscard]] Renderer& renderer() override { return set_.renderer(); }
    [[nodiscard]] const Sheet& sheet() const override { return animator_.sheet(); }

private:
    void choose(int row, Time now) {
        chosen_ = row;
        goal_.reset();
        if (std::exchange(barking_once_, false)) {
            animator_.restart(rows_.clips[shown_], now, {.repeat = 0});
        }
    }

    [[nodiscard]] Vec2 on_the_grass(Vec2 point) const {
        return {point.x, std::clamp(point.y, std::min(horizon + 24 - feet_, Set::middle.y),
                                    std::max(712 - feet_, Set::middle.y))};
    }

    /// Keys win over a goal, and a goal over the chosen row. Returns whether the dog is on its way.
    bool walk(const Moment& moment) {
        Vec2 way = moment.keys.direction();
        float stride = 2 * dog_pace * moment.seconds;
        if (way != Vec2{}) {
            goal_.reset();
        } else if (goal_) {
            way = *goal_ - dog_.position;
            if (std::hypot(way.x, way.y) <= stride) {
                stride = std::hypot(way.x, way.y);
                goal_.reset();
            }
        } else if (chosen_ == DogRows::walking && !barking_once_) {
            way = {facing_, 0};
        }
        if (way == Vec2{}) {
            return false;
        }
        facing_ = way.x != 0 ? std::copysign(1.0F, way.x) : facing_;
        dog_.position = on_the_grass(dog_.position + way * (stride / std::hypot(way.x, way.y)));
        dog_.position.x = goal_ ? dog_.position.x : Set::wrapped(dog_.position.x, reach_, moment.size);
        return true;
    }

    Set set_;
    Art art_;
    DogRows rows_;
    Animator animator_;
    int bark_frames_;
    float facing_;
    float scale_ = 0;
    float reach_ = 0;
    float feet_ = 0;
    Sprite dog_;
    int chosen_ = DogRows::idle;
    int shown_ = DogRows::idle;
    bool barking_once_ = false;
    bool is_flipped_ = false;
    int barks_ = 0;
    std::optional<Vec2> goal_;
};

} // namespace

Sheet dog_sheet(const SheetArguments& arguments) {
    return open_sheet_or(arguments, "dog.png", dog_layout);
}

std::unique_ptr<Scene> dog_scene(const Loader& loader, const Sheet& sheet) {
    return std::make_unique<Dog>(loader, sheet);
}

} // namespace flipbook::app
