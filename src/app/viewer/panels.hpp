#pragma once

#include "app/viewer/document.hpp"
#include "app/viewer/pictures.hpp"

namespace flipbook::app {

// Each adds its widgets to the current ImGui window.
void file_panel(Document& document);
void clips_panel(Player& player);
void grid_panel(Document& document);
void clip_editor(Document& document, const Player& player);
void look_panel(Look& look);
void code_panel(const Document& document, const Player& player);
void keys_panel();
void transport_bar(Player& player);
void error_banner(const std::string& error);

/// The lines of C++ that play the clip.
std::string code_for(const Document& document, std::string_view clip);

} // namespace flipbook::app
