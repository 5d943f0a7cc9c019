# A program as it was released, built against the installed DLLs.
cmake_minimum_required(VERSION 3.22)
project(host CXX)
find_package(flipbook 0.1 REQUIRED COMPONENTS window)
add_executable(minimal ../../compat/0.1/minimal.cpp)
target_link_libraries(minimal PRIVATE flipbook::window)

add_executable(wgl_host ../wgl_host.cpp)
target_link_libraries(wgl_host PRIVATE flipbook::flipbook opengl32 gdi32)
