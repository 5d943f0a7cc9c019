cmake_minimum_required(VERSION 3.22)
project(endings CXX)
find_package(flipbook REQUIRED)
find_package(glfw3 REQUIRED)
find_package(SDL2 REQUIRED)
add_executable(endings endings.cpp)
# It is not linked to OpenGL, so ending GLFW or SDL unloads that.
target_link_libraries(endings PRIVATE flipbook::flipbook glfw SDL2::SDL2)
