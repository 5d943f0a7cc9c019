# Builds against an installed flipbook. Run the programs in assets/, where their art is.
cmake_minimum_required(VERSION 3.22)
project(flipbook_examples C CXX)
find_package(flipbook 0.2 REQUIRED COMPONENTS window)

foreach(name minimal motion_charts outline platformer text_charts topdown)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE flipbook::window)
endforeach()

find_package(SDL2 REQUIRED)
find_package(GLEW REQUIRED)
find_package(OpenGL REQUIRED)
add_executable(sdl_glew sdl_glew.cpp)
target_link_libraries(sdl_glew PRIVATE flipbook::flipbook SDL2::SDL2 GLEW::GLEW OpenGL::GL)

# The project enables C++ too, for the linker: a static flipbook needs the C++ runtime.
foreach(name c_glfw c_sdl_renderer)
  add_executable(${name} ${name}.c)
  set_target_properties(${name} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
endforeach()
target_link_libraries(c_glfw PRIVATE flipbook::flipbook glfw OpenGL::GL)
target_link_libraries(c_sdl_renderer PRIVATE flipbook::flipbook SDL2::SDL2)

find_program(GLAD glad REQUIRED)
find_path(STB stb_image.h PATH_SUFFIXES stb REQUIRED)
find_package(glm REQUIRED)
execute_process(COMMAND ${GLAD} --reproducible --quiet --api gl:core=3.3 --extensions "" --out-path glad c
                WORKING_DIRECTORY ${PROJECT_BINARY_DIR} COMMAND_ERROR_IS_FATAL ANY)
add_executable(glfw_3d glfw_3d.cpp ${PROJECT_BINARY_DIR}/glad/src/gl.c)
target_include_directories(glfw_3d SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/glad/include ${STB})
target_link_libraries(glfw_3d PRIVATE flipbook::flipbook glfw glm::glm)
