find_package(GTest QUIET)
flipbook_require(GTest_FOUND GoogleTest "libgtest-dev libgmock-dev")
# The system's Python comes first: it is the one that has the distribution's Pillow.
find_program(FLIPBOOK_PYTHON python3 HINTS /usr/bin)
flipbook_require(FLIPBOOK_PYTHON "Python and Pillow" python3-pil)

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp animation/*.cpp atlas/*.cpp batch/*.cpp raster/*.cpp formats/*.cpp pixels/*.cpp app/*.cpp)
add_executable(flipbook_tests ${sources})
flipbook_set_flags(flipbook_tests)
flipbook_use_private_gl(flipbook_tests)
target_include_directories(flipbook_tests PRIVATE .)
target_compile_definitions(flipbook_tests PRIVATE FLIPBOOK_SOURCE_DIR="${PROJECT_SOURCE_DIR}" ${flipbook_simd_definitions})
target_compile_options(flipbook_tests PRIVATE -O1 -Wno-conversion)
target_link_libraries(flipbook_tests PRIVATE flipbook_app GTest::gmock GTest::gtest ZLIB::ZLIB GIF::GIF hwy::hwy)

add_test(NAME cpu COMMAND flipbook_tests --gtest_filter=-Gl*)
add_test(NAME scenes COMMAND flipbook_tests --gtest_filter=GlScene*:GlViewer*)

# Every pixel test runs on both paths in each kind of context. The further arguments are its environment.
function(flipbook_add_pixel_tests context)
  foreach(path gpu software)
    add_test(NAME ${context}_${path} COMMAND flipbook_tests --gtest_filter=Gl*:-GlScene*:GlViewer*)
    set_tests_properties(${context}_${path} PROPERTIES ENVIRONMENT "FLIPBOOK_TEST_PATH=${path};${ARGN}")
  endforeach()
endfunction()
flipbook_add_pixel_tests(gl)
flipbook_add_pixel_tests(gl33 MESA_GL_VERSION_OVERRIDE=3.3 MESA_GLSL_VERSION_OVERRIDE=330
                         MESA_EXTENSION_OVERRIDE=-GL_ARB_buffer_storage)
flipbook_add_pixel_tests(gles30 MESA_GLES_VERSION_OVERRIDE=3.0 FLIPBOOK_TEST_GLES=1)
# A second driver, which queues its work as a GPU's does: OpenGL on Vulkan.
flipbook_add_pixel_tests(zink LIBGL_ALWAYS_SOFTWARE=1 GALLIUM_DRIVER=zink FLIPBOOK_TEST_DRIVER=zink)

foreach(name commands export pack window viewer)
  add_test(NAME ${name} COMMAND ${FLIPBOOK_PYTHON} -B -m unittest test_${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/program)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT FLIPBOOK=$<TARGET_FILE:flipbook_program>)
endforeach()
