# Compiles the pinned GLFW. Each of its files is empty on the platforms that it is not for.
enable_language(C)
flipbook_fetch(glfw)
file(GLOB flipbook_glfw_files ${source}/src/*.c)
if(APPLE)
  enable_language(OBJC)
  file(GLOB flipbook_glfw_cocoa_files ${source}/src/*.m)
  list(APPEND flipbook_glfw_files ${flipbook_glfw_cocoa_files})
endif()
# Shared when flipbook::window is: a host sets callbacks on its window, so there must be only one GLFW.
add_library(flipbook_glfw ${flipbook_glfw_files})
set(flipbook_glfw_library flipbook_glfw)
set(flipbook_glfw_source ${source})
set_target_properties(flipbook_glfw PROPERTIES EXPORT_NAME fetched_glfw DEFINE_SYMBOL _GLFW_BUILD_DLL
                      POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF C_STANDARD 99 C_VISIBILITY_PRESET hidden
                      OBJC_VISIBILITY_PRESET hidden)
target_include_directories(flipbook_glfw SYSTEM PUBLIC $<BUILD_INTERFACE:${source}/include>
                           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/flipbook-glfw>)
target_compile_options(flipbook_glfw PRIVATE $<IF:$<BOOL:${MSVC}>,/w,-w>)

if(WIN32)
  target_compile_definitions(flipbook_glfw PRIVATE _GLFW_WIN32 UNICODE _UNICODE
                             INTERFACE $<$<BOOL:${BUILD_SHARED_LIBS}>:GLFW_DLL>)
  target_link_libraries(flipbook_glfw PRIVATE gdi32)
elseif(APPLE)
  target_compile_definitions(flipbook_glfw PRIVATE _GLFW_COCOA)
  target_link_libraries(flipbook_glfw PRIVATE "-framework Cocoa" "-framework IOKit" "-framework CoreFoundation")
else()
  target_compile_definitions(flipbook_glfw PRIVATE _DEFAULT_SOURCE)
  target_link_libraries(flipbook_glfw PRIVATE Threads::Threads ${CMAKE_DL_LIBS} m)
  # It loads X11's libraries as it runs, so only their headers are needed.
  set(flipbook_x11_folders "")
  foreach(header Xlib.h Xcursor/Xcursor.h extensions/Xrandr.h extensions/Xinerama.h extensions/XInput2.h)
    string(MAKE_C_IDENTIFIER "FLIPBOOK_INCLUDE_X11_${header}" variable)
    find_path(${variable} X11/${header})
    mark_as_advanced(${variable})
    list(APPEND flipbook_x11_folders ${${variable}})
  endforeach()
  if(flipbook_x11_folders MATCHES NOTFOUND)
    message(WARNING "The headers of X11, Xcursor, Xrandr, Xinerama and Xi are not all installed, so this build cannot "
                    "open a window. Drawing with no display and the file commands will work. Install those headers, or "
                    "GLFW's development package, and run CMake again.")
  else()
    target_compile_definitions(flipbook_glfw PRIVATE _GLFW_X11)
    target_include_directories(flipbook_glfw SYSTEM PRIVATE ${flipbook_x11_folders})
  endif()
endif()
