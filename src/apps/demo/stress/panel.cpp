#include "apps/demo/stress/panel.hpp"
#include "apps/shell/stage/panel_parts.hpp"

#include <imgui.h>

namespace flipbook::app {
namespace {

float panel_width() {
    return ImGui::GetFontSize() * 19;
}

/// `names` ends each with a 0, in the order of the enumeration.
template <class Choice> void choose(const char* label, Choice& choice, const char* names) {
    int index = static_cast<int>(choice);
    ImGui::SetNextItemWidth(panel_width() / 2);
    ImGui::Combo(label, &index, names);
    choice = static_cast<Choice>(index);
}

void next_column() {
    ImGui::SameLine(ImGui::GetStyle().WindowPadding.x + panel_width() / 2);
}

void type_count(int& count) {
    std::array<char, 16> typed{};
    ImGui::SetNextItemWidth(panel_width() * 0.38F - ImGui::GetStyle().ItemSpacing.x);
    if (ImGui::InputTextWithHint("##typed", "or type it", typed.data(), typed.size(),
                                 ImGuiInputTextFlags_EnterReturnsTrue)) {
        count = count_in(typed.data()).value_or(count);
    }
}

} // namespace

std::optional<int> count_in(std::string_view text) {
    constexpr std::string_view separators = ",._' ";
    std::int64_t count = 0;
    int digits = 0;
    bool is_grouped = false;
    for (const char letter : text) {
        if (letter >= '0' && letter <= '9') {
            count = std::min<std::int64_t>(10 * count + (letter - '0'), StressArguments::most_dogs);
            ++digits;
        } else if (separators.find(letter) == std::string_view::npos || digits == 0 || (is_grouped && digits != 3)) {
            return std::nullopt;
        } else {
            is_grouped = true;
            digits = 0;
        }
    }
    // 1.5 is no count.
    return count > 0 && (!is_grouped || digits == 3) ? std::optional(static_cast<int>(count)) : std::nullopt;
}

void StressPanel::add_frame(const FrameTimes& times) {
    frames_.push_back(times);
    if (frames_.size() > frames_plotted) {
        frames_.erase(frames_.begin());
    }
}

FrameTimes StressPanel::recent() const {
    std::size_t count = 0;
    for (double ms = 0; count < frames_.size() && ms < 500; ++count) {
        ms += frames_[frames_.size() - 1 - count].frame_ms;
    }
    return median_of(std::span(frames_).last(count));
}

template <class Member> void StressPanel::plot(const char* name, Member member, std::optional<double> recent_ms) const {
    if (!recent_ms) {
        ImGui::AlignTextToFramePadding();
        ImGui::TextDisabled("%s: not timed here", name);
        return;
    }
    std::array<float, frames_plotted> values{};
    std::transform(frames_.rbegin(), frames_.rend(), values.rbegin(), [&](const FrameTimes& frame) {
        return static_cast<float>(std::optional<double>(frame.*member).value_or(0));
    });
    ImGui::PushID(name);
    ImGui::AlignTextToFramePadding();
    ImGui::Text("%s %.2f ms", name, *recent_ms);
    next_column();
    ImGui::PlotLines("", values.data(), frames_plotted, 0, nullptr, 0, static_cast<float>(3 * *recent_ms),
                     {panel_width() / 2, ImGui::GetFrameHeight()});
    ImGui::PopID();
}

void StressPanel::show_rate() {
    // From one frame to the next, with any wait for the monitor. It follows a change within half a second.
    const double latest_ms = 1000.0 * ImGui::GetIO().DeltaTime;
    interval_ms_ += (latest_ms - interval_ms_) * (interval_ms_ > 0 ? std::min(latest_ms / 200, 1.0) : 1);
    ImGui::Text("%.0f fps, %.1f ms a frame%s", 1000 / interval_ms_, interval_ms_, vsync_ ? ", with vsync" : "");
}

void StressPanel::show_figures(const DrawStats& stats, const char* path) const {
    const FrameTimes times = recent();
    plot("CPU", &FrameTimes::cpu_ms, times.cpu_ms);
    plot("GPU", &FrameTimes::gpu_ms, times.gpu_ms);
    ImGui::Text("%zu drawn in %d draw call%s", stats.drawn, stats.draw_calls, stats.draw_calls == 1 ? "" : "s");
    ImGui::Text("%.2f MB sent, on the %s path", static_cast<double>(stats.upload_bytes) / 1e6, path);
    ImGui::TextUnformatted(!stats.sorted_on                    ? "Not sorted"
                           : stats.sorted_on == Processor::gpu ? "Sorted on the GPU"
                                                               : "Sorted on the CPU");
}

bool StressPanel::show_switches(StressArguments& arguments, bool has_depth_buffer, bool takes_text) {
    ImGui::SetNextItemWidth(takes_text ? panel_width() * 0.62F : panel_width());
    ImGui::SliderInt("##count", &arguments.count, 1, StressArguments::most_dogs,
                     arguments.count == 1 ? "%d dog" : "%d dogs",
                     ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
    if (takes_text) {
        ImGui::SameLine();
        type_count(arguments.count);
    }
    ImGui::Checkbox("Resident", &arguments.resident);
    next_column();
    ImGui::Checkbox("Field", &arguments.field);
    ImGui::Checkbox("Still", &arguments.still);
    next_column();
    ImGui::Checkbox("Mixed", &arguments.mixed);
    ImGui::Checkbox("Sort by y", &arguments.sort);
    next_column();
    ImGui::BeginDisabled(!has_depth_buffer);
    ImGui::Checkbox("Depth buffer", &arguments.depth);
    ImGui::EndDisabled();
    ImGui::Checkbox("Battle", &arguments.battle);
    next_column();
    ImGui::Checkbox("Paths", &arguments.paths);
    bool occlusion = !arguments.no_occlusion;
    ImGui::Checkbox("Occlusion", &occlusion);
    arguments.no_occlusion = !occlusion;
    if (set_vsync_ != nullptr) {
        next_column();
        if (ImGui::Checkbox("Vsync", &vsync_)) {
            set_vsync_(vsync_);
        }
    }
    int filter = arguments.filter ? static_cast<int>(*arguments.filter) + 1 : 0;
    choose("Filter", filter, "auto\0nearest\0linear\0pixel art\0smooth\0");
    arguments.filter = filter > 0 ? std::optional(static_cast<Filter>(filter - 1)) : std::nullopt;
    choose("Path", arguments.path, "auto\0gpu\0software\0");
    choose("Compute", arguments.compute, "auto\0never\0always\0");
    const bool shows_all = ImGui::Button("Show all the dogs", {panel_width(), 0});
    list_controls({{"Up, Down", "double, halve"},
                   {"S", "sort by y"},
                   {"Wheel, drag", "zoom, pan"},
                   {"Click", "make a dog bark"},
                   {"0", "show all"}});
    return shows_all;
}

} // namespace flipbook::app
