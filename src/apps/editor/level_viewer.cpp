// `flipbook view` for a level. It changes no file: levels are edited in Tiled or LDtk, and it follows their saves.

#include "apps/shell/open_level.hpp"
#include "apps/shell/stage/play.hpp"

#include <flipbook/shapes.hpp>
#include <imgui.h>

#include <cmath>
#include <numbers>

namespace flipbook::app {
namespace {

void add_object_outline(SpriteList& list, const LevelObject& object, Color color, float thickness) {
    std::vector<Vec2> points = object.points;
    if (object.shape == LevelObject::Shape::ellipse) {
        constexpr int steps = 32;
        const std::vector<Vec2>& box = object.points;
        points.resize(steps);
        for (int step = 0; step < steps; ++step) {
            const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(step) / steps;
            points[step] =
                (box[0] + box[2] + (box[1] - box[0]) * std::cos(angle) + (box[3] - box[0]) * std::sin(angle)) / 2;
        }
    }
    if (object.bounds.width + object.bounds.height == 0) {
        add_ring(list, {.position = object.position, .tint = color}, 5 * thickness, thickness);
        return;
    }
    const std::size_t edges = points.size() - (object.shape == LevelObject::Shape::polyline ? 1 : 0);
    for (std::size_t edge = 0; edge < edges; ++edge) {
        add_line(list, {.position = points[edge], .tint = color}, points[(edge + 1) % points.size()], thickness);
    }
}

class LevelViewer final : public Scene {
public:
    LevelViewer(const Loader& loader, SheetArguments arguments, const Level& level)
        : renderer_(loader), arguments_(std::move(arguments)), level_(level),
          log_before_(set_log_callback([this](std::string_view warning) { last_warning_ = warning; })) {}
    LevelViewer(const LevelViewer&) = delete;
    LevelViewer& operator=(const LevelViewer&) = delete;
    ~LevelViewer() override { set_log_callback(log_before_); }

    void handle(const Input& input, const Moment& /*moment*/) override {
        if (input.kind == Input::drag) {
            camera_.center -= input.by / camera_.zoom;
        } else if (input.kind == Input::wheel) {
            const Vec2 under_cursor = camera_.to_world(input.at);
            camera_.zoom = std::clamp(camera_.zoom * std::pow(1.25F, input.by.y), least_zoom(), 64.0F);
            camera_.center += under_cursor - camera_.to_world(input.at);
        } else if (input.kind == Input::click) {
            clicked_ = camera_.to_world(input.at);
        } else if (input.pressed(GLFW_KEY_F)) {
            is_fitted_ = false;
        } else if (input.pressed(GLFW_KEY_O)) {
            shows_objects_ = !shows_objects_;
        }
    }

    void update(const Moment& moment) override {
        constexpr float pixels_a_second = 700;
        if (renderer_.reload_changed() > 0) {
            last_warning_.clear();
        }
        camera_.viewport = moment.size;
        if (!std::exchange(is_fitted_, true)) {
            const FloatRect all = level_.bounds();
            const float zoom = std::min(static_cast<float>(moment.size.width) / all.width,
                                        static_cast<float>(moment.size.height) / all.height);
            camera_.center = {all.x + all.width / 2, all.y + all.height / 2};
            camera_.zoom = std::clamp(zoom >= 1 ? std::floor(zoom) : zoom, least_zoom(), 64.0F);
        }
        camera_.center += moment.keys.direction() * (pixels_a_second * moment.seconds / camera_.zoom);
    }

    DrawStats draw(const Moment& moment) override {
        const FloatRect seen = camera_.visible();
        const FloatRect all = level_.bounds();
        list_.clear();
        add_rectangle(list_, {.position = {seen.x, seen.y}, .tint = {34, 36, 42}, .layer = INT16_MIN},
                      {seen.width, seen.height});
        add_rectangle(
            list_,
            {.position = {all.x, all.y}, .tint = level_.background().value_or(Color{64, 68, 78}), .layer = INT16_MIN},
            {all.width, all.height});
        level_.add(list_, camera_);
        for (const LevelObject& object : shows_objects_ ? level_.objects() : std::span<const LevelObject>()) {
            if (object.visible && !object.tile && is_shown(object.layer)) {
                add_object_outline(list_, object, {255, 214, 92}, 1.5F / camera_.zoom);
            }
        }
        return renderer_.draw(list_, camera_, moment.now, {.filter = Filter::pixel_art});
    }

    void panel(const Moment& /*moment*/) override {
        const float em = ImGui::GetFontSize();
        list_levels();
        const auto rows = static_cast<float>(std::clamp<std::size_t>(level_.layers().size(), 1, 12));
        ImGui::BeginChild("layers", {em * 22, ImGui::GetFrameHeightWithSpacing() * rows});
        for (std::size_t index = level_.layers().size(); index-- > 0;) {
            list_layer(index);
        }
        ImGui::EndChild();
        ImGui::Separator();
        ImGui::PushTextWrapPos(em * 24);
        describe_click();
        const std::vector<std::string>& warnings = level_.sheet().warnings();
        if (!warnings.empty() || !last_warning_.empty()) {
            ImGui::TextColored({1, 0.75F, 0.3F, 1}, "%s",
                               (last_warning_.empty() ? warnings.back() : last_warning_).c_str());
        }
        ImGui::PopTextWrapPos();
        list_controls({{"Drag, arrows", "move"},
                       {"Wheel", "zoom"},
                       {"Click", "what is there"},
                       {"F", "fit"},
                       {"O", "outlines of objects"}});
    }

    [[nodiscard]] Report report(const Moment& /*moment*/) const override { return {{"sprites", figure(list_.size())}}; }
    [[nodiscard]] Renderer& renderer() override { return renderer_; }
    [[nodiscard]] const Sheet& sheet() const override { return level_.sheet(); }

private:
    /// A cell stays at least a pixel wide, so that a huge level does not become millions of sprites.
    [[nodiscard]] float least_zoom() const {
        int least_side = 256;
        for (const LevelLayer& layer : level_.layers()) {
            least_side =
                layer.kind == LevelLayer::Kind::tiles ? std::min(least_side, layer.cell_size.width) : least_side;
        }
        return 1 / static_cast<float>(least_side);
    }

    [[nodiscard]] bool is_shown(std::size_t index) const {
        const LevelLayer& layer = level_.layer(index);
        return layer.visible && (!layer.parent || is_shown(*layer.parent));
    }

    void list_levels() {
        if (level_.project_levels().size() < 2 || !ImGui::BeginCombo("##level", printable(level_.name()).c_str())) {
            return;
        }
        std::string chosen;
        for (const ProjectLevel& other : level_.project_levels()) {
            const std::string name = other.world + "/" + other.name;
            chosen = ImGui::Selectable(printable(name).c_str()) ? name : chosen;
        }
        ImGui::EndCombo();
        try {
            if (!chosen.empty()) {
                arguments_.level = chosen;
                level_ = open_level(arguments_);
                is_fitted_ = false;
                clicked_.reset();
            }
        } catch (const Error& error) {
            last_warning_ = error.what();
        }
    }

    void list_layer(std::size_t index) {
        const LevelLayer& layer = level_.layer(index);
        ImGui::PushID(static_cast<int>(index));
        if (bool visible = layer.visible; ImGui::Checkbox("##shown", &visible)) {
            level_.set_visible(index, visible);
        }
        ImGui::SameLine();
        ImGui::TextUnformatted(message(layer.parent ? level_.layer(*layer.parent).name + "/" : "", layer.name).c_str());
        ImGui::PopID();
    }

    void describe_click() const {
        if (!clicked_) {
            return;
        }
        for (std::size_t index = level_.layers().size(); index-- > 0;) {
            const LevelCell cell = level_.cell_at(index, *clicked_);
            const std::optional<LevelTile> tile = level_.tile(index, cell);
            if (const int value = level_.value(index, cell); tile || value != 0) {
                ImGui::TextUnformatted(
                    message(level_.layer(index).name, " ", cell.x, ",", cell.y, ":",
                            tile ? message(" ", level_.tilesets()[tile->tileset].name, " ", tile->id) : "",
                            value != 0 ? message(" value ", value) : "")
                        .c_str());
            }
        }
        for (const LevelObject& object : level_.objects()) {
            if (object.bounds.contains(*clicked_)) {
                ImGui::TextUnformatted(
                    message(level_.layer(object.layer).name, ": \"", object.name, "\" ", object.class_name).c_str());
            }
        }
    }

    Renderer renderer_;
    SheetArguments arguments_;
    Level level_;
    std::string last_warning_;
    LogCallback log_before_;
    Camera camera_;
    SpriteList list_;
    std::optional<Vec2> clicked_;
    bool is_fitted_ = false;
    bool shows_objects_ = true;
};

} // namespace

void view_level(const SheetArguments& level, const RunArguments& run) {
    const Level opened = open_level(level);
    play({{"view", [&](const Loader& loader) { return std::make_unique<LevelViewer>(loader, level, opened); }}}, 0,
         run);
}

} // namespace flipbook::app
