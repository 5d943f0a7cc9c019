set(FLIPBOOK_TEST_FONTS "" CACHE PATH "A copy of Debian's /usr/share/fonts/truetype, for the tests on other systems")

function(flipbook_set_test_flags target)
  flipbook_set_flags(${target})
  flipbook_use_private_gl(${target})
  target_link_libraries(${target} PRIVATE flipbook)
  flipbook_use(${target} PRIVATE stb glm googletest zlib giflib highway)
  target_include_directories(${target} PRIVATE .)
  target_compile_definitions(${target} PRIVATE FLIPBOOK_SOURCE_DIR="${PROJECT_SOURCE_DIR}" ${flipbook_simd_definitions})
  if(FLIPBOOK_TEST_FONTS)
    target_compile_definitions(${target} PRIVATE FLIPBOOK_TEST_FONTS="${FLIPBOOK_TEST_FONTS}")
  endif()
  if(FLIPBOOK_FREETYPE)
    flipbook_use(${target} PRIVATE freetype)
    target_compile_definitions(${target} PRIVATE FLIPBOOK_FREETYPE)
  endif()
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -O1 -Wno-conversion)
    # The options of the C API are meant to be left at zero.
    target_compile_options(${target} PRIVATE -Wno-missing-field-initializers)
  endif()
endfunction()

function(flipbook_add_tests target)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  add_executable(${target} ${sources} $<TARGET_OBJECTS:flipbook_test_support>)
  flipbook_set_test_flags(${target})
  flipbook_unite(${target} tests .)
endfunction()

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(flipbook_test_support OBJECT ${support})
flipbook_set_test_flags(flipbook_test_support)
flipbook_unite(flipbook_test_support support .)
# The pixel tests also run where the sources are not: in a browser, and on a GPU server.
flipbook_embed(flipbook_test_support flipbook::test embedded_test_art ${PROJECT_SOURCE_DIR}/assets ../assets/dog.png)

# These two need no GL.
flipbook_add_tests(flipbook_tests animation/*.cpp c/*.cpp compose/*.cpp formats/*.cpp levels/*.cpp motion/*.cpp)
add_test(NAME units COMMAND flipbook_tests)
flipbook_add_tests(flipbook_frame_tests render/*.cpp)
add_test(NAME frame COMMAND flipbook_frame_tests)
if(EMSCRIPTEN)
  include(web/tests.cmake)
endif()
if(NOT FLIPBOOK_PROGRAM)
  return()
endif()

flipbook_add_tests(flipbook_app_tests app/*.cpp)
target_link_libraries(flipbook_app_tests PRIVATE flipbook_app)
add_test(NAME app COMMAND flipbook_app_tests)

flipbook_add_tests(flipbook_pixel_tests pixels/*.cpp)
target_link_libraries(flipbook_pixel_tests PRIVATE flipbook::window)

# Every pixel test runs on both paths in each kind of context. The further arguments are its environment.
function(flipbook_add_pixel_tests context)
  foreach(path gpu software)
    add_test(NAME ${context}_${path} COMMAND flipbook_pixel_tests)
    set_tests_properties(${context}_${path} PROPERTIES ENVIRONMENT "FLIPBOOK_TEST_PATH=${path};${ARGN}")
  endforeach()
endfunction()
flipbook_add_pixel_tests(gl)
# The rest need Mesa or X11.
if(NOT flipbook_has_egl)
  return()
endif()

# It opens no window, so a server need not have GLFW.
target_link_options(flipbook_pixel_tests PRIVATE LINKER:--as-needed)
flipbook_add_pixel_tests(gl33 MESA_GL_VERSION_OVERRIDE=3.3 MESA_GLSL_VERSION_OVERRIDE=330
                         MESA_EXTENSION_OVERRIDE=-GL_ARB_buffer_storage)
flipbook_add_pixel_tests(gles30 MESA_GLES_VERSION_OVERRIDE=3.0 FLIPBOOK_TEST_GLES=1)
# Under another name, llvmpipe is given a phone's 16-bit colours.
set_property(TEST gles30_gpu APPEND PROPERTY ENVIRONMENT force_gl_renderer=generic FLIPBOOK_TEST_DRIVER=generic)
# The oldest context with compute shaders.
add_test(NAME gles31 COMMAND flipbook_pixel_tests --gtest_filter=GlResident*:GlHost.*State*)
set_tests_properties(gles31 PROPERTIES ENVIRONMENT
                     "FLIPBOOK_TEST_PATH=gpu;MESA_GLES_VERSION_OVERRIDE=3.1;FLIPBOOK_TEST_GLES=1")
add_test(NAME compatibility COMMAND flipbook_pixel_tests --gtest_filter=GlHost.*State*)
set_tests_properties(compatibility PROPERTIES ENVIRONMENT
                     "MESA_GL_VERSION_OVERRIDE=3.3COMPAT;FLIPBOOK_TEST_COMPATIBILITY=1")
# A second driver, which queues its work as a GPU's does: OpenGL on Vulkan.
# As on a GPU, it is told not to compile a shader for each value of a uniform.
flipbook_add_pixel_tests(zink LIBGL_ALWAYS_SOFTWARE=1 GALLIUM_DRIVER=zink ZINK_INLINE_UNIFORMS=0
                         FLIPBOOK_TEST_DRIVER=zink)

# The system's Python comes first: it is the one that has the distribution's Pillow.
find_program(FLIPBOOK_PYTHON python3 HINTS /usr/bin)
# A suite fails if it lacks Pillow, Xvfb, xdotool, Tiled, HarfBuzz's tools, its fonts or glslang.
foreach(name editor window stress commands cut export levels memory other_writers pack text user_files)
  add_test(NAME ${name} COMMAND ${FLIPBOOK_PYTHON} -B -m unittest test_${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/program)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT FLIPBOOK=$<TARGET_FILE:flipbook_program>
                                          FAIL_REGULAR_EXPRESSION "Ran 0 tests")
endforeach()

# .ci/run repeats these under the sanitizers. A name that is no test is an error here.
set_tests_properties(units frame app gl_gpu gl_software commands cut export pack PROPERTIES LABELS sanitized)

add_executable(flipbook_write_variants shaders/write_variants.cpp)
flipbook_set_test_flags(flipbook_write_variants)
add_test(NAME shaders COMMAND ${FLIPBOOK_PYTHON} -B -m unittest test_variants
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/shaders)
set_tests_properties(shaders PROPERTIES ENVIRONMENT WRITE_VARIANTS=$<TARGET_FILE:flipbook_write_variants>
                                        FAIL_REGULAR_EXPRESSION "Ran 0 tests")

# .ci/run compares what it draws with Chromium's canvas.
add_executable(flipbook_draw_steps canvas/draw_steps.cpp)
flipbook_set_flags(flipbook_draw_steps)
target_link_libraries(flipbook_draw_steps PRIVATE flipbook::window)

# `./run pictures` draws the manual with it.
file(GLOB charts CONFIGURE_DEPENDS ../docs/charts/*.cpp)
add_executable(flipbook_charts ${charts})
flipbook_set_flags(flipbook_charts)
flipbook_unite(flipbook_charts charts .)
target_compile_options(flipbook_charts PRIVATE -O0)
target_link_libraries(flipbook_charts PRIVATE flipbook::window)
