# Compiled as C++, so that a host need not enable C.
configure_file(${FLIPBOOK_GLAD_DIR}/src/gl.c ${PROJECT_BINARY_DIR}/generated/glad.cpp COPYONLY)
set_source_files_properties(${PROJECT_BINARY_DIR}/generated/glad.cpp PROPERTIES COMPILE_OPTIONS -w)

# Our glad and glm get names of their own: a host's copies may be of another version or layout.
function(flipbook_use_private_gl target)
  target_include_directories(${target} SYSTEM PRIVATE ${FLIPBOOK_GLAD_DIR}/include)
  foreach(name GladGLContext gladLoadGLContext gladLoadGLContextUserPtr gladLoadGLES2Context
               gladLoadGLES2ContextUserPtr glm)
    target_compile_definitions(${target} PRIVATE ${name}=flipbook_${name})
  endforeach()
endfunction()

file(STRINGS include/flipbook/c/status.h flipbook_abi REGEX "FLIPBOOK_ABI = ")
string(REGEX MATCH "[0-9]+" flipbook_abi "${flipbook_abi}")
set(flipbook_release ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
configure_file(cmake/exports.map generated/exports.map @ONLY)

function(flipbook_add_library target exported_name)
  add_library(${target} ${ARGN})
  add_library(flipbook::${exported_name} ALIAS ${target})
  flipbook_set_flags(${target})
  flipbook_use_private_gl(${target})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                              $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${exported_name} POSITION_INDEPENDENT_CODE ON
    CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  if(BUILD_SHARED_LIBS)
    target_compile_definitions(${target} PUBLIC FLIPBOOK_SHARED)
    if(UNIX AND NOT APPLE)
      target_link_options(${target} PRIVATE LINKER:--version-script=${PROJECT_BINARY_DIR}/generated/exports.map)
    endif()
  endif()
endfunction()

# A shared flipbook exports none of its internals, so the window and the program link their own copies of these objects.
function(flipbook_add_internals target)
  add_library(${target} OBJECT ${ARGN})
  flipbook_set_flags(${target})
  target_compile_definitions(${target} PRIVATE $<TARGET_PROPERTY:flipbook,COMPILE_DEFINITIONS>
                                               FLIPBOOK_SHARED_BUILDING_LIBRARY)
  target_compile_options(${target} PRIVATE $<TARGET_PROPERTY:flipbook,COMPILE_OPTIONS>)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_BINARY_DIR}/generated)
  target_include_directories(${target} SYSTEM PRIVATE $<TARGET_PROPERTY:flipbook,INCLUDE_DIRECTORIES>)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
                                             VISIBILITY_INLINES_HIDDEN ON)
  target_sources(flipbook PRIVATE $<TARGET_OBJECTS:${target}>)
endfunction()

file(GLOB_RECURSE flipbook_sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} src/base/*.cpp src/sheet/*.cpp
     src/animation/*.cpp src/motion/*.cpp src/gl/*.cpp src/render/*.cpp)
list(REMOVE_ITEM flipbook_sources src/gl/device.cpp src/gl/system.cpp src/gl/webgl.cpp)
flipbook_add_library(flipbook flipbook ${flipbook_sources}
  src/formats/any_file.cpp src/formats/described.cpp src/formats/sheet_loading.cpp
  src/formats/joining/file_list.cpp src/formats/joining/folder.cpp src/formats/joining/joiner.cpp
  src/formats/image/apng.cpp src/formats/image/run_length_bmp.cpp src/formats/image/strip_names.cpp
  src/formats/image/cut.cpp src/formats/image/stb_decoder.cpp src/formats/image/png_saving.cpp
  src/formats/image/orientation.cpp src/formats/image/still.cpp
  src/compose/backdrop.cpp src/compose/doll.cpp src/compose/lattice.cpp src/compose/nine_slice.cpp
  src/compose/paths.cpp src/compose/round_shapes.cpp src/compose/shapes.cpp src/compose/tiles.cpp
  src/compose/triangles.cpp)
flipbook_add_internals(flipbook_gl_loader src/gl/device.cpp src/gl/system.cpp ${PROJECT_BINARY_DIR}/generated/glad.cpp)
# The editor reads edits and guesses grids with the library's own code.
flipbook_add_internals(flipbook_loading src/formats/frame_names.cpp src/formats/name_counters.cpp
  src/formats/image/grid_fits.cpp src/formats/image/grid_guess.cpp src/formats/image/grid_gutters.cpp src/formats/image/grid_periods.cpp
  src/formats/io/folder_listing.cpp src/formats/io/load.cpp src/formats/io/reach.cpp src/formats/io/sniff.cpp)
if(FLIPBOOK_READERS)
  target_sources(flipbook_loading PRIVATE src/formats/io/text.cpp src/formats/io/value.cpp)
endif()
if(FLIPBOOK_READ_JSON)
  target_sources(flipbook_loading PRIVATE src/formats/io/json.cpp src/formats/native/art_index.cpp
                                          src/formats/native/edits.cpp src/formats/native/fields.cpp
                                          src/formats/native/upgrade.cpp)
endif()
set_target_properties(flipbook PROPERTIES DEFINE_SYMBOL FLIPBOOK_SHARED_BUILDING_LIBRARY SOVERSION ${flipbook_abi})
flipbook_embed(flipbook flipbook::detail embedded_shaders ${PROJECT_SOURCE_DIR}/shaders shaders/*.glsl shaders/*.vert
               shaders/*.frag shaders/*.comp)
flipbook_use(flipbook PRIVATE glm stb highway threads)
target_link_libraries(flipbook PRIVATE ${CMAKE_DL_LIBS})
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/release.hpp
     CONTENT "#pragma once\nnamespace flipbook::detail {\nconstexpr const char* release = \"${PROJECT_VERSION}\";\n}\n")
if(NOT MSVC)
  # A damaged JPEG overflows stb's sums.
  set_source_files_properties(src/formats/image/stb_decoder.cpp PROPERTIES COMPILE_OPTIONS -fwrapv)
endif()
# The kernels need vectors of 128 or 256 bits whose size is known when compiling. Highway shuns its own portable
# vectors on older GCCs over a fault in 16-bit products, which no kernel uses.
set(flipbook_simd_definitions HWY_BROKEN_EMU128=0
    "HWY_DISABLED_TARGETS=(((HWY_AVX3<<1)-1)|HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
target_compile_definitions(flipbook PRIVATE ${flipbook_simd_definitions})

if(EMSCRIPTEN)
  target_sources(flipbook PRIVATE src/gl/webgl.cpp)
  target_compile_options(flipbook PRIVATE -msimd128)
  set(flipbook_web_link_options -sMAX_WEBGL_VERSION=2 -sGL_ENABLE_GET_PROC_ADDRESS)
  # Emscripten catches nothing unless it is asked to, and its two ways of doing so cannot be mixed.
  if(NOT CMAKE_CXX_FLAGS MATCHES "-f(wasm-)?exceptions")
    target_compile_options(flipbook PUBLIC -fwasm-exceptions)
    list(APPEND flipbook_web_link_options -fwasm-exceptions)
  endif()
  target_link_options(flipbook INTERFACE ${flipbook_web_link_options})
endif()

# If the option is on, this compiles the further arguments, uses the `libraries`, and defines the option's name.
set(flipbook_linked highway)
function(flipbook_add_part option libraries)
  if(${option})
    flipbook_use(flipbook PRIVATE ${libraries})
    target_sources(flipbook PRIVATE ${ARGN})
    target_compile_definitions(flipbook PRIVATE ${option})
    set(flipbook_linked ${flipbook_linked} ${libraries} PARENT_SCOPE)
  endif()
endfunction()

file(GLOB_RECURSE flipbook_level_sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} src/level/*.cpp)
list(REMOVE_ITEM flipbook_level_sources src/level/level_json.cpp)
file(GLOB_RECURSE flipbook_text_sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} src/compose/text/*.cpp)
if(FLIPBOOK_FREETYPE)
  list(REMOVE_ITEM flipbook_text_sources src/compose/text/plain_unicode.cpp)
else()
  list(FILTER flipbook_text_sources EXCLUDE REGEX /truetype/)
endif()
flipbook_add_part(FLIPBOOK_READERS utf8proc
  src/formats/aseprite/blend_modes.cpp src/formats/aseprite/parser.cpp src/formats/aseprite/reader.cpp
  src/formats/aseprite/timeline.cpp src/formats/atlas/gdx_atlas.cpp src/formats/atlas/polygon.cpp
  src/formats/atlas/regions.cpp src/formats/editors/godot.cpp src/formats/editors/godot_parser.cpp
  src/formats/editors/godot_project.cpp
  src/formats/editors/tiled.cpp src/formats/io/data_uri.cpp src/formats/io/linked_file.cpp
  src/formats/fonts/bmfont.cpp ${flipbook_text_sources} ${flipbook_level_sources})
flipbook_add_part(FLIPBOOK_READ_JSON json
  src/formats/any_json.cpp src/formats/aseprite/split_exports.cpp src/formats/atlas/easel_atlas.cpp
  src/formats/atlas/json_atlas.cpp src/formats/editors/piskel.cpp src/formats/native/description.cpp
  src/formats/native/packed_atlas.cpp src/level/level_json.cpp)
flipbook_add_part(FLIPBOOK_READ_XML pugixml
  src/formats/any_xml.cpp src/formats/atlas/plist_atlas.cpp src/formats/atlas/xml_atlas.cpp
  src/formats/editors/tiled_xml.cpp src/formats/io/xml.cpp)
flipbook_add_part(FLIPBOOK_READ_GIF giflib src/formats/image/gif.cpp)
flipbook_add_part(FLIPBOOK_READ_WEBP webp src/formats/image/webp_decoder.cpp)
flipbook_add_part(FLIPBOOK_READ_QOI qoi src/formats/image/qoi_decoder.cpp)
flipbook_add_part(FLIPBOOK_READ_ZIP "minizip;zlib" src/formats/joining/zip.cpp)
flipbook_add_part(FLIPBOOK_READ_ZLIB zlib)
flipbook_add_part(FLIPBOOK_READ_ZSTD zstd)
flipbook_add_part(FLIPBOOK_READ_UNITY yaml src/formats/editors/unity.cpp src/formats/io/yaml.cpp)
flipbook_add_part(FLIPBOOK_FREETYPE "freetype;harfbuzz;icu")

file(GLOB flipbook_c_sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} src/c/*.cpp)
target_sources(flipbook PRIVATE ${flipbook_c_sources})

flipbook_unite(flipbook_loading loading .)
# Each kernel file includes itself once for every instruction set. The headers of stb and minizip define everyday names.
flipbook_unite(flipbook alone "kernels|stb_decoder|png_saving|zip.cpp|webgl" render "^src/(gl|render)/" readers ^src/formats/
               c ^src/c/ level_readers "^src/level/(tiled/|ldtk/|level_(json|loading|reading))" levels ^src/level/
               truetype /text/truetype/ text ^src/compose/text/ sheets ^src/)

if(EMSCRIPTEN)
  # A page must be downloaded, and the readers are a third of the code but little of the time.
  set(flipbook_small $<$<CONFIG:Release>:-Oz>)
  target_compile_options(flipbook_loading PRIVATE ${flipbook_small})
  foreach(group readers level_readers)
    set_source_files_properties(${PROJECT_BINARY_DIR}/CMakeFiles/flipbook.dir/Unity/unity_${group}_cxx.cxx
                                PROPERTIES COMPILE_OPTIONS ${flipbook_small})
  endforeach()
endif()

if(FLIPBOOK_WINDOW)
  flipbook_add_library(flipbook_window window
    src/platform/glfw_window.cpp src/platform/headless.cpp src/platform/window.cpp)
  if(BUILD_SHARED_LIBS)
    target_sources(flipbook_window PRIVATE $<TARGET_OBJECTS:flipbook_gl_loader>)
  endif()
  # It has only C++ in it.
  set_target_properties(flipbook_window PROPERTIES DEFINE_SYMBOL FLIPBOOK_SHARED_BUILDING_WINDOW
                                                   SOVERSION ${flipbook_release})
  target_link_libraries(flipbook_window PUBLIC flipbook ${flipbook_glfw_library})
  if(flipbook_has_egl)
    target_sources(flipbook_window PRIVATE src/platform/egl_context.cpp)
    flipbook_use(flipbook_window PRIVATE egl)
    target_link_libraries(flipbook_window PRIVATE ${CMAKE_DL_LIBS})
  else()
    target_sources(flipbook_window PRIVATE src/platform/hidden_window_context.cpp)
  endif()
  # A host with no window must be able to link `Headless` without GLFW.
  flipbook_unite(flipbook_window headless "headless|_context" window ^src/)
endif()
