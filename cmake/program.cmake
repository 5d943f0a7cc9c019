include(${CMAKE_CURRENT_LIST_DIR}/scenes.cmake)

# All of the program but its command line, for the tests and the benchmark too.
add_library(flipbook_app STATIC ${flipbook_scene_sources}
  src/app/clip_steps.cpp src/app/demo.cpp src/app/info.cpp
  src/app/render.cpp src/app/unpack.cpp src/app/view.cpp
  src/app/output/animation.cpp src/app/output/gif.cpp src/app/output/mark.cpp src/app/output/outputs.cpp
  src/app/output/palette.cpp src/app/output/png.cpp src/app/output/transaction.cpp src/app/output/webp.cpp
  src/app/output/whole_file.cpp
  src/app/pack/layout.cpp src/app/pack/pack.cpp
  src/app/stage/capture.cpp src/app/stage/frame_timer.cpp src/app/stage/gui.cpp src/app/stage/play.cpp
  src/app/viewer/code.cpp src/app/viewer/document.cpp src/app/viewer/panels.cpp src/app/viewer/pictures.cpp
  src/app/viewer/player.cpp src/app/viewer/viewer.cpp
  # Only the program writes files, so the library need not carry these, or fmt.
  src/formats/native/description_writer.cpp src/formats/native/packed_atlas_writer.cpp)
flipbook_set_flags(flipbook_app)
flipbook_embed(flipbook_app flipbook::app embedded_art ${PROJECT_SOURCE_DIR}/assets assets/*.png)
flipbook_use(flipbook_app PUBLIC fmt imgui)
flipbook_use(flipbook_app PRIVATE stb json utf8proc giflib webp sharpyuv zlib)
target_compile_definitions(flipbook_app PUBLIC GLFW_INCLUDE_NONE FLIPBOOK_VERSION="${PROJECT_VERSION}")
target_link_libraries(flipbook_app PUBLIC flipbook::window PRIVATE ${CMAKE_DL_LIBS})

add_executable(flipbook_program src/app/main.cpp)
flipbook_set_flags(flipbook_program)
flipbook_use(flipbook_program PRIVATE cli11)
target_link_libraries(flipbook_program PRIVATE flipbook_app)
set_target_properties(flipbook_program PROPERTIES OUTPUT_NAME flipbook)
if(MINGW)
  # For wmain.
  target_link_options(flipbook_program PRIVATE -municode)
endif()
if(NOT MSVC)
  # Parsing the arguments takes no time, and optimising CLI11 takes half a minute.
  target_compile_options(flipbook_program PRIVATE -O0)
endif()
