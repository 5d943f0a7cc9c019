#include "apps/shell/stage/stage.hpp"

#include "apps/shell/stage/imgui_versions.hpp"
#include "apps/shell/stage/raw_gl.hpp"
#include "apps/shell/text.hpp"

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
    ImGui::SetNextWindowPos({12, 12});
    ImGui::Begin("panel", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove);
    ImGui::TextColored(ImGui::GetStyle().Colors[ImGuiCol_CheckMark], "flipbook: %s", name().c_str());
    // Tab changes the scene. ImGui would also take it to a slider, which would then swallow every key.
    push_no_tab_stop();
    scene_->panel(moment_);
    pop_no_tab_stop();
    if (shows_.size() > 1) {
        list_controls({{"Tab", "next scene"}});
    }
    list_controls(last);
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
