find_package(GTest QUIET)
flipbook_require(GTest_FOUND GoogleTest "libgtest-dev libgmock-dev")
find_package(ZLIB QUIET)
flipbook_require(ZLIB_FOUND zlib zlib1g-dev)

function(flipbook_set_test_flags target)
  flipbook_set_flags(${target})
  flipbook_use_private_gl(${target})
  flipbook_use_headers(${target} stb_image_write.h libstb-dev stb)
  flipbook_use_headers(${target} glm/glm.hpp libglm-dev)
  target_include_directories(${target} PRIVATE .)
  target_compile_definitions(${target} PRIVATE FLIPBOOK_SOURCE_DIR="${PROJECT_SOURCE_DIR}" ${flipbook_simd_definitions})
  target_compile_options(${target} PRIVATE -O1 -Wno-conversion)
  target_link_libraries(${target} PRIVATE flipbook GTest::gmock GTest::gtest ZLIB::ZLIB GIF::GIF hwy::hwy)
endfunction()

function(flipbook_add_tests target)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  add_executable(${target} ${sources} $<TARGET_OBJECTS:flipbook_test_support>)
  flipbook_set_test_flags(${target})
endfunction()

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(flipbook_test_support OBJECT ${support})
flipbook_set_test_flags(flipbook_test_support)

# These two need no GL.
flipbook_add_tests(flipbook_tests animation/*.cpp formats/*.cpp)
add_test(NAME units COMMAND flipbook_tests)
flipbook_add_tests(flipbook_frame_tests atlas/*.cpp batch/*.cpp crowd/*.cpp raster/*.cpp)
add_test(NAME frame COMMAND flipbook_frame_tests)
if(NOT FLIPBOOK_PROGRAM)
  return()
endif()

flipbook_add_tests(flipbook_app_tests app/*.cpp)
target_link_libraries(flipbook_app_tests PRIVATE flipbook_app)
add_test(NAME app COMMAND flipbook_app_tests)

flipbook_add_tests(flipbook_pixel_tests pixels/*.cpp)
target_link_libraries(flipbook_pixel_tests PRIVATE flipbook::window)
# It opens no window, so a server need not have GLFW.
target_link_options(flipbook_pixel_tests PRIVATE LINKER:--as-needed)

# Every pixel test runs on both paths in each kind of context. The further arguments are its environment.
function(flipbook_add_pixel_tests context)
  foreach(path gpu software)
    add_test(NAME ${context}_${path} COMMAND flipbook_pixel_tests)
    set_tests_properties(${context}_${path} PROPERTIES ENVIRONMENT "FLIPBOOK_TEST_PATH=${path};${ARGN}")
  endforeach()
endfunction()
flipbook_add_pixel_tests(gl)
flipbook_add_pixel_tests(gl33 MESA_GL_VERSION_OVERRIDE=3.3 MESA_GLSL_VERSION_OVERRIDE=330
                         MESA_EXTENSION_OVERRIDE=-GL_ARB_buffer_storage)
flipbook_add_pixel_tests(gles30 MESA_GLES_VERSION_OVERRIDE=3.0 FLIPBOOK_TEST_GLES=1)
# A second driver, which queues its work as a GPU's does: OpenGL on Vulkan.
# As on a GPU, it is told not to compile a shader for each value of a uniform.
flipbook_add_pixel_tests(zink LIBGL_ALWAYS_SOFTWARE=1 GALLIUM_DRIVER=zink ZINK_INLINE_UNIFORMS=0
                         FLIPBOOK_TEST_DRIVER=zink)

# The system's Python comes first: it is the one that has the distribution's Pillow.
find_program(FLIPBOOK_PYTHON python3 HINTS /usr/bin)
flipbook_require(FLIPBOOK_PYTHON "Python and Pillow" python3-pil)
foreach(name commands export pack stress window viewer)
  add_test(NAME ${name} COMMAND ${FLIPBOOK_PYTHON} -B -m unittest test_${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/program)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT FLIPBOOK=$<TARGET_FILE:flipbook_program>)
endforeach()
