find_package(fmt QUIET)
flipbook_require(fmt_FOUND fmt libfmt-dev)
find_package(ZLIB QUIET)
flipbook_require(ZLIB_FOUND zlib zlib1g-dev)
find_package(PkgConfig QUIET)
flipbook_require(PkgConfig_FOUND pkg-config pkg-config)
pkg_check_modules(flipbook_webp QUIET IMPORTED_TARGET libwebp libwebpmux)
flipbook_require(flipbook_webp_FOUND libwebp libwebp-dev)
find_package(imgui CONFIG QUIET)
if(TARGET imgui::imgui)
  set(flipbook_imgui imgui::imgui)
else()
  pkg_check_modules(flipbook_imgui QUIET IMPORTED_TARGET imgui)
  flipbook_require(flipbook_imgui_FOUND "Dear ImGui" libimgui-dev)
  set(flipbook_imgui PkgConfig::flipbook_imgui)
endif()

# All of the program but its command line, for the tests and the benchmark too.
add_library(flipbook_app STATIC
  src/app/art.cpp src/app/clip_steps.cpp src/app/demo.cpp src/app/info.cpp src/app/open_sheet.cpp
  src/app/render.cpp src/app/unpack.cpp src/app/view.cpp
  src/app/output/animation.cpp src/app/output/gif.cpp src/app/output/outputs.cpp src/app/output/palette.cpp
  src/app/output/png.cpp src/app/output/webp.cpp src/app/pack/layout.cpp src/app/pack/pack.cpp
  src/app/scenes/dog.cpp src/app/scenes/effect.cpp src/app/scenes/ninja.cpp src/app/scenes/ninja_body.cpp
  src/app/scenes/ninja_skin.cpp src/app/scenes/set.cpp src/app/scenes/strip.cpp src/app/scenes/walker.cpp
  src/app/stage/capture.cpp src/app/stage/frame_timer.cpp src/app/stage/gui.cpp src/app/stage/play.cpp
  src/app/stress/count_search.cpp src/app/stress/field.cpp src/app/stress/finder.cpp src/app/stress/herd.cpp
  src/app/stress/herd_painter.cpp src/app/stress/panel.cpp src/app/stress/stress.cpp
  src/app/viewer/code.cpp src/app/viewer/document.cpp src/app/viewer/panels.cpp src/app/viewer/pictures.cpp
  src/app/viewer/player.cpp src/app/viewer/viewer.cpp
  # Only the program writes files, so the library need not carry these, or fmt.
  src/formats/native/description_writer.cpp src/formats/native/packed_atlas_writer.cpp)
flipbook_set_flags(flipbook_app)
flipbook_embed(flipbook_app flipbook::app embedded_art ${PROJECT_SOURCE_DIR}/assets assets/*.png)
flipbook_use_headers(flipbook_app stb_image_write.h libstb-dev stb)
flipbook_use_headers(flipbook_app imgui_impl_glfw.h libimgui-dev imgui/backends)
flipbook_use_headers(flipbook_app nlohmann/json.hpp nlohmann-json3-dev)
flipbook_use_headers(flipbook_app utf8proc.h libutf8proc-dev)
target_compile_definitions(flipbook_app PUBLIC GLFW_INCLUDE_NONE FLIPBOOK_VERSION="${PROJECT_VERSION}")
target_link_libraries(flipbook_app PUBLIC fmt::fmt ${flipbook_imgui} flipbook::window
                      PRIVATE GIF::GIF PkgConfig::flipbook_webp ZLIB::ZLIB flipbook::utf8proc ${CMAKE_DL_LIBS})

add_executable(flipbook_program src/app/main.cpp)
flipbook_set_flags(flipbook_program)
flipbook_use_headers(flipbook_program CLI/CLI.hpp libcli11-dev)
target_link_libraries(flipbook_program PRIVATE flipbook_app)
set_target_properties(flipbook_program PROPERTIES OUTPUT_NAME flipbook)
if(NOT MSVC)
  # Parsing the arguments takes no time, and optimising CLI11 takes half a minute.
  target_compile_options(flipbook_program PRIVATE -O0)
endif()
