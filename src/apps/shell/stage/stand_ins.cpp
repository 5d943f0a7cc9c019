#include "apps/shell/stage/stand_ins.hpp"

#include "apps/shell/stage/imgui_versions.hpp"
#include "apps/shell/unicode.hpp"

#include <flipbook/text.hpp>

#include <algorithm>

namespace flipbook::app {
namespace {

// Rare ideographs, which the interface's font lacks. Dear ImGui lets no private character be typed.
constexpr char32_t first_stand_in = 0x3400;
constexpr char32_t past_stand_ins = 0x4DC0;

/// What each stands for, from the first on.
std::u32string& originals() {
    static std::u32string all;
    return all;
}

char32_t original_of(char32_t character) {
    const std::size_t index = character - first_stand_in;
    return index < originals().size() ? originals()[index] : character;
}

std::string with_each_character(std::string_view text, char32_t (*change)(char32_t)) {
    std::string changed;
    for (const char32_t character : code_points_of(text)) {
        changed += to_utf8(change(character));
    }
    return changed;
}

} // namespace

char32_t stand_in_for(char32_t character) {
    // Such an ideograph of the user's own needs one too, or it would be taken for a stand-in.
    if (character <= 0xFFFF && (character < first_stand_in || character >= past_stand_ins)) {
        return character;
    }
    const std::size_t index = std::min(originals().find(character), originals().size());
    if (index >= past_stand_ins - first_stand_in) {
        return character;
    }
    originals().resize(std::max(originals().size(), index + 1), character);
    return first_stand_in + static_cast<char32_t>(index);
}

std::string with_stand_ins(std::string_view text) {
    return with_each_character(text, stand_in_for);
}

std::string from_stand_ins(std::string_view text) {
    return with_each_character(text, original_of);
}

void use_stand_ins_with_clipboard() {
    static auto get = clipboard_getter();
    static auto set = clipboard_setter();
    clipboard_getter() = [](auto* context) {
        static std::string pasted;
        const char* const text = get(context);
        pasted = with_stand_ins(text != nullptr ? text : "");
        return pasted.c_str();
    };
    clipboard_setter() = [](auto* context, const char* text) { set(context, from_stand_ins(text).c_str()); };
}

} // namespace flipbook::app
