# GCC for Windows assumes that an inline function keeps the registers that its own copy keeps, though the linker may
# choose a copy from the host or from another file.
function(flipbook_avoid_compiler_faults target)
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    target_compile_options(${target} PRIVATE -fno-ipa-ra)
  endif()
endfunction()

function(flipbook_set_flags target)
  flipbook_avoid_compiler_faults(${target})
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_BINARY_DIR}/generated)
  if(MSVC)
    target_compile_options(${target} PRIVATE /utf-8 /bigobj /W3 /wd4251 /wd4275)
    target_compile_definitions(${target} PRIVATE NOMINMAX)
  else()
    # With no fused multiply-adds, every instruction set rounds alike.
    target_compile_options(${target} PRIVATE -ffp-contract=off -fno-fast-math -Wall -Wextra -Wpedantic -Wshadow
      -Wconversion -Wno-sign-conversion -Wold-style-cast -Wnon-virtual-dtor $<$<BOOL:${FLIPBOOK_WERROR}>:-Werror>)
  endif()
  if(MINGW)
    # As /bigobj: unoptimised templates make too many sections.
    target_compile_options(${target} PRIVATE $<$<NOT:$<CONFIG:Release>>:-Wa,-mbig-obj>)
  endif()
  get_target_property(type ${target} TYPE)
  if(MINGW AND type STREQUAL EXECUTABLE AND NOT BUILD_SHARED_LIBS)
    # Windows has none of the compiler's DLLs.
    target_link_options(${target} PRIVATE -static)
  endif()
endfunction()

# Compiles the target's files in groups, since most of the time for each would go on the headers that they share. The
# further arguments are pairs of a group and a pattern. A file joins the first that it matches, and those of the group
# `alone` are compiled singly. So are all, with -DCMAKE_UNITY_BUILD=OFF.
function(flipbook_unite target)
  if(DEFINED CMAKE_UNITY_BUILD AND NOT CMAKE_UNITY_BUILD)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(left ${target} SOURCES)
  list(FILTER left INCLUDE REGEX "\\.cpp$")
  while(ARGN)
    list(POP_FRONT ARGN group pattern)
    set(files ${left})
    list(FILTER files INCLUDE REGEX ${pattern})
    list(FILTER left EXCLUDE REGEX ${pattern})
    if(files AND NOT group STREQUAL alone)
      set_source_files_properties(${files} PROPERTIES UNITY_GROUP ${group})
    endif()
  endwhile()
endfunction()

# Gives `target` the function `namespace::name(path)`, which returns the bytes of a file under `folder`.
function(flipbook_embed target namespace name folder)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${folder} ${ARGN})
  list(TRANSFORM files PREPEND ${folder}/ OUTPUT_VARIABLE paths)
  set(base ${PROJECT_BINARY_DIR}/generated/${name})
  file(CONFIGURE OUTPUT ${base}.hpp CONTENT "#pragma once\n#include <string_view>\n\
namespace ${namespace} {\n/// Empty if there is no such file.\nstd::string_view ${name}(std::string_view path);\n}\n")
  add_custom_command(OUTPUT ${base}.cpp
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${folder} "-DFILES=${files}" -DFUNCTION=${namespace}::${name} -DBASE=${base}
            -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    DEPENDS ${paths} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake COMMENT "Embedding ${folder}" VERBATIM)
  target_sources(${target} PRIVATE ${base}.cpp)
  set_source_files_properties(${base}.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
