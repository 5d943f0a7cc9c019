# The demo as static files for a browser.
include(${CMAKE_CURRENT_LIST_DIR}/scenes.cmake)
set(FLIPBOOK_SITE ${PROJECT_BINARY_DIR}/web CACHE PATH "Where the web page is put")

add_executable(flipbook_page ${flipbook_scene_sources} src/apps/demo/web/canvas_gui.cpp src/apps/demo/web/page.cpp)
flipbook_set_flags(flipbook_page)
flipbook_unite(flipbook_page page .)
flipbook_use(flipbook_page PRIVATE fmt imgui json utf8proc)
target_link_libraries(flipbook_page PRIVATE flipbook embind)
target_compile_definitions(flipbook_page PRIVATE GLFW_INCLUDE_NONE FLIPBOOK_VERSION="${PROJECT_VERSION}")

foreach(library page fmt imgui pugixml yaml zstd)
  if(TARGET flipbook_${library})
    target_compile_options(flipbook_${library} PRIVATE $<$<CONFIG:Release>:-Os>)
  endif()
endforeach()

file(GLOB_RECURSE art CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/assets assets/*.png assets/*.tmx)
foreach(file IN LISTS art)
  configure_file(assets/${file} web-art/${file} COPYONLY)
endforeach()
list(TRANSFORM art PREPEND ${PROJECT_BINARY_DIR}/web-art/)
target_link_options(flipbook_page PRIVATE --no-entry --preload-file=${PROJECT_BINARY_DIR}/web-art@/ -sEXPORT_ES6
  -sMODULARIZE -sENVIRONMENT=web -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -sEXPORTED_RUNTIME_METHODS=FS
  -sMIN_WEBGL_VERSION=2 -sDYNAMIC_EXECUTION=0)
set_target_properties(flipbook_page PROPERTIES OUTPUT_NAME flipbook RUNTIME_OUTPUT_DIRECTORY ${FLIPBOOK_SITE}
                                               LINK_DEPENDS "${art}")

file(GLOB page_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/src/apps/demo/web/site src/apps/demo/web/site/*)
foreach(file IN LISTS page_files)
  configure_file(src/apps/demo/web/site/${file} ${FLIPBOOK_SITE}/${file} COPYONLY)
endforeach()

add_executable(flipbook_bench EXCLUDE_FROM_ALL bench/web/contenders/flipbook.cpp)
flipbook_set_flags(flipbook_bench)
target_link_libraries(flipbook_bench PRIVATE flipbook embind)
target_link_options(flipbook_bench PRIVATE --no-entry -sEXPORT_ES6 -sMODULARIZE -sENVIRONMENT=web
  -sALLOW_MEMORY_GROWTH -sEXPORTED_RUNTIME_METHODS=FS)
