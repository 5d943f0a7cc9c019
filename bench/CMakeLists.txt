function(flipbook_add_bench target)
  add_executable(${target} ${ARGN})
  flipbook_set_flags(${target})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/include)
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
  add_dependencies(bench ${target})
endfunction()

add_custom_target(bench)
flipbook_add_bench(flipbook_bench
  art_streaming.cpp bare_quads.cpp billboards.cpp c_api.cpp choices.cpp cliffs.cpp costs.cpp crowd_costs.cpp
  crowd_world.cpp dogs.cpp effects.cpp gpu_work.cpp groups.cpp hitches.cpp instancing.cpp motions.cpp
  levels.cpp loading.cpp main.cpp own.cpp per_sprite.cpp process.cpp race.cpp report.cpp scenes.cpp
  small_draws.cpp table.cpp texture_meter.cpp
  games/crowd_loads.cpp games/game.cpp games/other_loads.cpp games/tables.cpp)
target_include_directories(flipbook_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
flipbook_use_private_gl(flipbook_bench)
flipbook_unite(flipbook_bench alone "^main|^loading" games ^games/ measures "^[a-z_]+.cpp")
flipbook_use(flipbook_bench PRIVATE stb cli11 json)
target_compile_definitions(flipbook_bench PRIVATE FLIPBOOK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_dependencies(flipbook_bench flipbook_program)
flipbook_embed(flipbook_bench flipbook::bench embedded_dog ${PROJECT_SOURCE_DIR}/assets ../assets/dog.png)
target_link_libraries(flipbook_bench PRIVATE flipbook::window)
if(TARGET fmt::fmt-header-only)
  target_link_libraries(flipbook_bench PRIVATE fmt::fmt-header-only)
else()
  flipbook_use(flipbook_bench PRIVATE fmt)
endif()
# It opens no window, so a server need not have GLFW.
target_link_options(flipbook_bench PRIVATE LINKER:--as-needed)
# Nothing that is timed runs here, and optimising CLI11 takes half a minute.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)

# Each peer is a program of its own, and is left out if its library is missing.
find_package(PkgConfig QUIET)
function(flipbook_add_peer name)
  if(PkgConfig_FOUND)
    pkg_check_modules(peer_${name} QUIET IMPORTED_TARGET gl ${ARGN})
  endif()
  if(peer_${name}_FOUND)
    flipbook_add_bench(peer_${name} peers/${name}.cpp)
    target_link_libraries(peer_${name} PRIVATE PkgConfig::peer_${name})
  endif()
endfunction()

flipbook_add_peer(sdl sdl2)
find_package(SDL3 CONFIG QUIET HINTS ${PROJECT_BINARY_DIR}/sdl3)
if(SDL3_FOUND AND peer_sdl_FOUND)
  flipbook_add_bench(peer_sdl3 peers/sdl3.cpp)
  target_link_libraries(peer_sdl3 PRIVATE SDL3::SDL3 GL)
endif()
flipbook_add_peer(sfml sfml-graphics)
if(peer_sfml_FOUND AND FLIPBOOK_FREETYPE)
  flipbook_add_bench(peer_screens screens/glyphs.cpp screens/languages.cpp screens/main.cpp screens/tiles.cpp)
  flipbook_unite(peer_screens screens .)
  target_link_libraries(peer_screens PRIVATE flipbook PkgConfig::peer_sfml)
  flipbook_use(peer_screens PRIVATE fmt)
endif()
flipbook_add_peer(allegro allegro-5 allegro_primitives-5)
configure_file(peers/love/main.lua ${PROJECT_BINARY_DIR}/bench/love/main.lua COPYONLY)
configure_file(peers/love/conf.lua ${PROJECT_BINARY_DIR}/bench/love/conf.lua COPYONLY)

# A folder that can be carried to a GPU server which has libEGL and nothing else.
if(TARGET flipbook_pixel_tests)
  add_custom_target(gpu_kit
    COMMAND ${CMAKE_COMMAND} -DKIT=${PROJECT_BINARY_DIR}/gpu-kit -DSCRIPT=${CMAKE_CURRENT_SOURCE_DIR}/gpu-report
            "-DPROGRAMS=$<TARGET_FILE:flipbook_bench>;$<TARGET_FILE:flipbook_pixel_tests>;$<TARGET_FILE:flipbook_program>"
            -P ${CMAKE_CURRENT_SOURCE_DIR}/gpu_kit.cmake
    DEPENDS flipbook_bench flipbook_pixel_tests flipbook_program VERBATIM)
endif()
