# Builds against an installed flipbook. Run the programs in assets/, where their art is.
# An example whose host library is missing is left out, and CMake says so.
cmake_minimum_required(VERSION 3.22)
project(flipbook_examples C CXX)
find_package(flipbook 0.3 REQUIRED COMPONENTS window)

# The further arguments are the targets that it links.
function(add_example source)
  foreach(library IN LISTS ARGN)
    if(NOT TARGET ${library})
      message(STATUS "${source} is left out, since ${library} was not found")
      return()
    endif()
  endforeach()
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  set_target_properties(${name} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
  target_link_libraries(${name} PRIVATE flipbook::flipbook ${ARGN})
endfunction()

add_example(minimal.cpp flipbook::window)
add_example(outline.cpp flipbook::window)
add_example(platformer.cpp flipbook::window)

# These open their own windows, and take only GLFW from flipbook::window.
find_package(OpenGL QUIET)
add_example(topdown.cpp flipbook::window OpenGL::GL)
# The project enables C++ too, for the linker: a static flipbook needs the C++ runtime.
add_example(c_glfw.c flipbook::window OpenGL::GL)

find_package(raylib 6.0 QUIET)
add_example(raylib_crowd.cpp raylib)

find_package(SDL3 QUIET)
add_example(sdl3_crowd.cpp SDL3::SDL3)

find_package(SDL2 QUIET)
find_package(GLEW QUIET)
add_example(sdl_glew.cpp SDL2::SDL2 GLEW::GLEW OpenGL::GL)
add_example(c_sdl_renderer.c SDL2::SDL2)

find_package(SFML 3 QUIET COMPONENTS Graphics)
if(SFML_FOUND)
  add_example(sfml_crowd.cpp SFML::Graphics)
else()
  find_package(SFML 2.5 QUIET COMPONENTS graphics)
  add_example(sfml_crowd.cpp sfml-graphics)
endif()

find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
  pkg_check_modules(imgui QUIET IMPORTED_TARGET imgui)
endif()
add_example(imgui_widget.cpp PkgConfig::imgui flipbook::window)
if(TARGET imgui_widget)
  target_include_directories(imgui_widget SYSTEM PRIVATE ${imgui_INCLUDEDIR}/backends)
endif()

find_program(GLAD glad)
find_path(STB stb_image.h PATH_SUFFIXES stb)
find_package(glm QUIET)
if(GLAD AND STB)
  execute_process(COMMAND ${GLAD} --reproducible --quiet --api gl:core=3.3 --extensions "" --out-path glad c
                  WORKING_DIRECTORY ${PROJECT_BINARY_DIR} COMMAND_ERROR_IS_FATAL ANY)
  add_library(glad_and_stb STATIC ${PROJECT_BINARY_DIR}/glad/src/gl.c)
  target_include_directories(glad_and_stb SYSTEM PUBLIC ${PROJECT_BINARY_DIR}/glad/include ${STB})
endif()
add_example(glfw_3d.cpp flipbook::window glad_and_stb glm::glm)
