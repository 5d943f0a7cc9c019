# ICU's common library, with only the data that breaks lines. The suffix keeps its names apart from a host's own ICU.
flipbook_fetch_if_missing(icu CXX HEADERS source/common FILES source/common/*.cpp
  DEFINITIONS U_STATIC_IMPLEMENTATION U_HAVE_LIB_SUFFIX=1 U_LIB_SUFFIX_C_NAME=_flipbook U_CHARSET_IS_UTF8=1
              UCONFIG_NO_CONVERSION=1 UCONFIG_NO_FILE_IO=1 UCONFIG_NO_FORMATTING=1 UCONFIG_NO_IDNA=1
              UCONFIG_NO_SERVICE=1 UCONFIG_NO_FILTERED_BREAK_ITERATION=1)
find_package(Python3 3.7 REQUIRED COMPONENTS Interpreter)
set(flipbook_icu_data ${PROJECT_BINARY_DIR}/generated/icu_data.cpp)
add_custom_command(OUTPUT ${flipbook_icu_data}
  COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_LIST_DIR}/cut_icu_data.py ${source}/source/data/in/icudt76l.dat
          ${flipbook_icu_data}
  DEPENDS ${CMAKE_CURRENT_LIST_DIR}/cut_icu_data.py VERBATIM)
target_sources(flipbook_icu PRIVATE ${flipbook_icu_data})
target_compile_definitions(flipbook_icu PRIVATE U_COMMON_IMPLEMENTATION U_ENABLE_DYLOAD=0)
target_compile_options(flipbook_icu PRIVATE $<$<BOOL:${MSVC}>:/utf-8>)
