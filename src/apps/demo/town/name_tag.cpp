#include "apps/demo/town/name_tag.hpp"

#include "apps/demo/town/hud.hpp"

namespace flipbook::app::town {

bool NameTag::handle(const Input& input, const Font& font) {
    if (input.kind == Input::character && std::exchange(awaits_opening_letter_, false)) {
        return true;
    }
    const bool is_key = input.kind == Input::key_down || input.kind == Input::key_repeat;
    awaits_opening_letter_ = awaits_opening_letter_ && !is_key && input.kind != Input::key_up;
    if (!is_open_) {
        is_open_ = awaits_opening_letter_ = input.pressed(GLFW_KEY_T);
        caret_ = name_.size();
        return is_open_;
    }
    is_open_ = !input.pressed(GLFW_KEY_ENTER) && !input.pressed(GLFW_KEY_ESCAPE) && input.kind != Input::click;
    if (is_key || input.kind == Input::character) {
        edit(input, font);
    }
    return is_key;
}

void NameTag::edit(const Input& input, const Font& font) {
    constexpr std::size_t most_bytes = 120;
    const TextLayout layout(font, name_);
    if (input.kind == Input::character && name_.size() < most_bytes) {
        const std::string typed = to_utf8(static_cast<char32_t>(input.key));
        name_.insert(caret_, typed);
        caret_ += typed.size();
    } else if (input.typed(GLFW_KEY_BACKSPACE)) {
        const std::size_t end = std::exchange(caret_, layout.previous(caret_));
        name_.erase(caret_, end - caret_);
    } else if (input.typed(GLFW_KEY_DELETE)) {
        name_.erase(caret_, layout.next(caret_) - caret_);
    } else if (input.typed(GLFW_KEY_LEFT) || input.typed(GLFW_KEY_RIGHT)) {
        const bool runs_right = layout.caret(0).x <= layout.caret(name_.size()).x;
        caret_ = input.typed(GLFW_KEY_RIGHT) == runs_right ? layout.next(caret_) : layout.previous(caret_);
    }
}

void NameTag::add(SpriteList& list, const Shot& shot) const {
    using namespace std::chrono_literals;
    const TextStyle style{.anchor = {0.5, 1}, .outline = darkest};
    if (!is_open_) {
        shot.art.font.add(list, {.tint = gold}, name_, style);
        return;
    }
    const TextLayout layout(shot.art.font, name_, style);
    const Vec2 half{std::ceil(std::max(layout.size().x / 2, 20.0F)) + 6, 8};
    add_rectangle(list, {.position = Vec2{0, -6} - half, .tint = darkest.with_opacity(0.85F)}, half * 2);
    layout.add(list, {.tint = gold});
    shot.art.font.add(list, {.position = {0, -15}, .tint = paper}, "Your name, then Enter", style);
    if (const FloatRect caret = layout.caret(caret_); shot.now % 1s < 700ms) {
        add_rectangle(list, {.position = {caret.x, caret.y}, .tint = paper}, {1, caret.height});
    }
}

} // namespace flipbook::app::town
