#include <flipbook/flipbook.h>
#include <flipbook/flipbook.hpp>

#include <iostream>

int main(int count, char** paths) {
    flipbook_font* font = nullptr;
    if (count == 1 && flipbook_font_load(nullptr, nullptr, &font) != FLIPBOOK_OK) {
        std::cout << flipbook_last_error() << '\n';
    }
    for (int i = 1; i < count; ++i) {
        try {
            std::cout << flipbook::Sheet::load(paths[i]).frames().size() << " frames\n";
        } catch (const flipbook::Error& error) {
            std::cout << error.what() << '\n';
        }
    }
}
