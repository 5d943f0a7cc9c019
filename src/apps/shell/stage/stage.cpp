#include "apps/shell/stage/stage.hpp"

#include "apps/shell/stage/imgui_versions.hpp"
#include "apps/shell/stage/raw_gl.hpp"
#include "apps/shell/text.hpp"

#include <cmath>

namespace flipbook::app {

std::size_t index_of(const std::vector<Show>& shows, std::string_view name) {
    const auto found = std::find_if(shows.begin(), shows.end(), [&](const Show& show) { return show.name == name; });
    if (found == shows.end()) {
        fail(ErrorCode::invalid_argument, "there is no scene called ", name);
    }
    return static_cast<std::size_t>(found - shows.begin());
}

Stage::Stage(std::vector<Show> shows, std::size_t first, Loader loader)
    : shows_(std::move(shows)), current_(first), loader_(std::move(loader)), scene_(shows_[first].open(loader_)) {}

void Stage::open(const Show& show) {
    const std::size_t index = index_of(shows_, show.name);
    scene_ = show.open(loader_);
    shows_[index] = show;
    current_ = index;
    opened_at_ = clock_;
    moment_.now = {};
    moment_.seconds = 0;
}

void Stage::begin_frame(Time clock, Size size) {
    clock_ = clock;
    const Time before = std::exchange(moment_.now, clock - opened_at_);
    // After a stall, characters lose time rather than leap.
    moment_.seconds = std::min(to_seconds(moment_.now - before), 0.25F);
    moment_.size = size;
}

void Stage::handle(const Input& input) {
    moment_.keys.note(input);
    if (!input.pressed(GLFW_KEY_TAB) || shows_.size() == 1 || (input.modifiers & GLFW_MOD_ALT) != 0) {
        scene_->handle(input, moment_);
        return;
    }
    open(shows_[(current_ + ((input.modifiers & GLFW_MOD_SHIFT) != 0 ? shows_.size() - 1 : 1)) % shows_.size()]);
}

std::optional<FrameTimes> Stage::draw(const std::function<FrameTimes(const std::function<void()>&)>& time) {
    if (moment_.size.width <= 0 || moment_.size.height <= 0) {
        return std::nullopt;
    }
    scene_->update(moment_);
    const FrameTimes times = time([&] { stats_ = scene_->draw(moment_); });
    scene_->timed(times);
    return times;
}

void Stage::panel(Controls last) {
    constexpr float inset = 12;
    const Vec2 room = Vec2(ImGui::GetIO().DisplaySize) - Vec2{inset, inset} * 2;
    const Vec2 room_in_ems = room / ImGui::GetFontSize();
    const bool is_folded =
        is_folded_.value_or(std::min(room_in_ems.x, room_in_ems.y) < (has_keyboard_ ? 26.0F : 36.0F));
    const bool is_roomy = room_in_ems.x > 64 && room_in_ems.y > 40;
    const bool lists_keys = has_keyboard_ && lists_keys_.value_or(is_roomy);
    ImGui::SetNextWindowPos({inset, inset});
    ImGui::SetNextWindowSizeConstraints({}, {std::max(room.x, 1.0F), std::max(room.y, 1.0F)});
    ImGui::Begin("panel", nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove);
    // Tab changes the scene. ImGui would also take it to a slider, which would then swallow every key.
    push_no_tab_stop();
    ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetStyle().Colors[ImGuiCol_CheckMark]);
    ImGui::SetNextItemOpen(!is_folded);
    const bool is_open =
        ImGui::TreeNodeEx("title", ImGuiTreeNodeFlags_NoTreePushOnOpen, "flipbook: %s", name().c_str());
    ImGui::PopStyleColor();
    is_folded_ = is_open == is_folded ? !is_open : is_folded_;
    scene_->headline();
    if (is_open) {
        show_controls(lists_keys);
        scene_->panel(moment_);
        if (shows_.size() > 1) {
            list_controls({{"Tab", "next scene"}});
        }
        list_controls(last);
        if (has_keyboard_ && (!is_roomy || lists_keys_) &&
            ImGui::SmallButton(lists_keys ? "Hide the keys" : "Show the keys")) {
            lists_keys_ = !lists_keys;
        }
        // A finger has no wheel.
        if (ImGui::IsMouseDragging(ImGuiMouseButton_Left) &&
            ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
            std::abs(ImGui::GetMouseDragDelta().y) > std::abs(ImGui::GetMouseDragDelta().x) &&
            ImGui::GetIO().MouseClickedPos[0].x <
                ImGui::GetWindowPos().x + ImGui::GetWindowWidth() - ImGui::GetStyle().ScrollbarSize) {
            ImGui::SetScrollY(ImGui::GetScrollY() - ImGui::GetIO().MouseDelta.y);
        }
    }
    pop_no_tab_stop();
    ImGui::End();
}

Report Stage::report() const {
    Report report{{"renderer", RawGl(loader_).renderer()}, {"scene", name()}};
    const Report own = scene_->report(moment_);
    report.insert(report.end(), own.begin(), own.end());
    report.emplace_back("drawn", figure(stats_.drawn));
    report.emplace_back("draw_calls", figure(stats_.draw_calls));
    report.emplace_back("upload_bytes", figure(stats_.upload_bytes));
    return report;
}

} // namespace flipbook::app
