# FLIPBOOK_FREETYPE, and its three libraries: FreeType draws glyphs, HarfBuzz shapes them, and ICU orders and breaks lines.

if(FLIPBOOK_READERS)
  flipbook_find_package(freetype Freetype::Freetype Freetype 2.10)
  flipbook_find_libraries(harfbuzz hb-ot.h harfbuzz)
  flipbook_find_header(icu unicode/ubrk.h)
  # Apple's SDK has a few of ICU's headers, for a private copy.
  if(flipbook_icu_headers)
    flipbook_find_package(icu ICU::uc ICU 69 COMPONENTS uc data)
  endif()
  if(flipbook_icu_library)
    list(APPEND flipbook_icu_library ICU::data)
  endif()
endif()

set(flipbook_truetype_by_default ON)
if(NOT (flipbook_freetype_library AND flipbook_harfbuzz_library AND flipbook_icu_library)
   AND (EMSCRIPTEN OR ANDROID OR IOS OR FLIPBOOK_FETCH STREQUAL none))
  set(flipbook_truetype_by_default OFF)
endif()
cmake_dependent_option(FLIPBOOK_FREETYPE "Read TrueType and OpenType fonts, and set text in any language"
                       ${flipbook_truetype_by_default} FLIPBOOK_READERS OFF)
if(NOT FLIPBOOK_FREETYPE)
  return()
endif()

if(NOT flipbook_freetype_library)
  include(${CMAKE_CURRENT_LIST_DIR}/fetched_freetype.cmake)
endif()

flipbook_fetch_if_missing(harfbuzz CXX HEADERS src FILES src/harfbuzz.cc
  DEFINITIONS HB_NO_BUFFER_SERIALIZE HB_NO_BUFFER_VERIFY HB_NO_MATH HB_NO_META HB_NO_PRAGMA_GCC_DIAGNOSTIC_ERROR)
if(TARGET flipbook_harfbuzz)
  # It is one large file, and without mmap it would read every installed font whole.
  target_compile_options(flipbook_harfbuzz PRIVATE $<$<BOOL:${MSVC}>:/bigobj> $<$<BOOL:${MINGW}>:-Wa,-mbig-obj>)
  target_compile_definitions(flipbook_harfbuzz PRIVATE $<$<BOOL:${UNIX}>:HAVE_MMAP HAVE_SYS_MMAN_H HAVE_UNISTD_H>)
endif()

if(NOT flipbook_icu_library)
  include(${CMAKE_CURRENT_LIST_DIR}/fetched_icu.cmake)
endif()
