#include <flipbook/flipbook.hpp>

#include <iostream>

int main(int count, char** paths) {
    for (int i = 1; i < count; ++i) {
        try {
            std::cout << flipbook::Sheet::load(paths[i]).frames().size() << " frames\n";
        } catch (const flipbook::Error& error) {
            std::cout << error.what() << '\n';
        }
    }
}
