# All of the program but its command line, for the tests too.
file(GLOB_RECURSE flipbook_app_sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} src/apps/*.cpp)
list(FILTER flipbook_app_sources EXCLUDE REGEX "/web/|/main.cpp")
add_library(flipbook_app STATIC ${flipbook_app_sources}
  # Only the program writes files, so the library need not carry these, or fmt.
  src/formats/native/description_cutting.cpp src/formats/native/description_merge.cpp
  src/formats/native/description_text.cpp
  src/formats/native/description_writer.cpp src/formats/native/frame_references.cpp
  src/formats/native/packed_atlas_writer.cpp)
if(BUILD_SHARED_LIBS)
  target_sources(flipbook_app PRIVATE $<TARGET_OBJECTS:flipbook_loading>)
endif()
# FLTK brings the system's headers, and their everyday names.
flipbook_unite(flipbook_app alone file_dialog demo /demo/ editor /editor/ writers /native/ commands ^src/)
flipbook_set_flags(flipbook_app)
flipbook_embed(flipbook_app flipbook::app embedded_art ${PROJECT_SOURCE_DIR}/assets assets/*.png assets/*.tmx)
flipbook_use(flipbook_app PUBLIC fmt imgui)
flipbook_use(flipbook_app PRIVATE stb json utf8proc giflib webp sharpyuv zlib)
if(flipbook_fltk_library)
  flipbook_use(flipbook_app PRIVATE fltk)
  target_compile_definitions(flipbook_app PRIVATE FLIPBOOK_FILE_DIALOG)
endif()
target_compile_definitions(flipbook_app PUBLIC GLFW_INCLUDE_NONE FLIPBOOK_VERSION="${PROJECT_VERSION}")
target_link_libraries(flipbook_app PUBLIC flipbook::window PRIVATE ${CMAKE_DL_LIBS})

add_executable(flipbook_program src/apps/cli/main.cpp)
flipbook_set_flags(flipbook_program)
flipbook_use(flipbook_program PRIVATE cli11)
target_link_libraries(flipbook_program PRIVATE flipbook_app)
# On Windows a program gets an import library too, which must not replace that of the DLL.
set_target_properties(flipbook_program PROPERTIES OUTPUT_NAME flipbook ARCHIVE_OUTPUT_NAME flipbook_program
                                                  PDB_NAME flipbook_program)
if(MINGW)
  # For wmain.
  target_link_options(flipbook_program PRIVATE -municode)
endif()
if(NOT MSVC)
  # Parsing the arguments takes no time, and optimising CLI11 takes half a minute.
  target_compile_options(flipbook_program PRIVATE -O0)
endif()
