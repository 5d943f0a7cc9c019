#pragma once

#include <string>
#include <string_view>

// Dear ImGui's text fields hold 16 bits a character, and would turn an emoji into U+FFFD. So inside a field, each
// character past U+FFFF is replaced by a stand-in below it.
namespace flipbook::app {

char32_t stand_in_for(char32_t character);
std::string with_stand_ins(std::string_view text);
std::string from_stand_ins(std::string_view text);

/// After ImGui's back end has started.
void use_stand_ins_with_clipboard();

} // namespace flipbook::app
