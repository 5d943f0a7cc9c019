# The readers' libraries. The build and the installed package both find them through this file.
find_package(pugixml QUIET)
find_package(GIF QUIET)
find_library(FLIPBOOK_UTF8PROC NAMES utf8proc)
mark_as_advanced(FLIPBOOK_UTF8PROC)
if(FLIPBOOK_UTF8PROC AND NOT TARGET flipbook::utf8proc)
  add_library(flipbook::utf8proc UNKNOWN IMPORTED GLOBAL)
  set_target_properties(flipbook::utf8proc PROPERTIES IMPORTED_LOCATION ${FLIPBOOK_UTF8PROC})
endif()
