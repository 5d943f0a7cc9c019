# Few packages of utf8proc describe it to CMake. The build and the installed package both find it through this file.
find_library(FLIPBOOK_UTF8PROC NAMES utf8proc utf8proc_static)
mark_as_advanced(FLIPBOOK_UTF8PROC)
if(FLIPBOOK_UTF8PROC AND NOT TARGET flipbook::utf8proc)
  add_library(flipbook::utf8proc UNKNOWN IMPORTED GLOBAL)
  # Without the definition, its header asks Windows for a DLL. With it, either kind of library links.
  set_target_properties(flipbook::utf8proc PROPERTIES IMPORTED_LOCATION ${FLIPBOOK_UTF8PROC}
                        INTERFACE_COMPILE_DEFINITIONS UTF8PROC_STATIC)
endif()
