# Makes the target flipbook::NAME for a library that few packages describe to CMake, if it is installed. The build and
# the installed package both use this.
function(flipbook_import name)
  string(TOUPPER FLIPBOOK_${name} file)
  find_library(${file} NAMES ${name} lib${name} ${name}_static)
  mark_as_advanced(${file})
  if(${file} AND NOT TARGET flipbook::${name})
    add_library(flipbook::${name} UNKNOWN IMPORTED GLOBAL)
    # Without these, their headers ask Windows for a DLL. With them, either kind of library links.
    set(utf8proc_definition UTF8PROC_STATIC)
    set(yaml_definition YAML_DECLARE_STATIC)
    set_target_properties(flipbook::${name} PROPERTIES IMPORTED_LOCATION ${${file}}
                          INTERFACE_COMPILE_DEFINITIONS "${${name}_definition}")
  endif()
endfunction()
