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
target_compile_definitions(flipbook_tests PRIVATE FLIPBOOK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(flipbook_tests PRIVATE -O1 -Wno-conversion)
target_link_libraries(flipbook_tests PRIVATE flipbook_app GTest::gmock GTest::gtest ZLIB::ZLIB GIF::GIF)

add_test(NAME cpu COMMAND flipbook_tests --gtest_filter=-Gl*)
add_test(NAME gl COMMAND flipbook_tests --gtest_filter=Gl*)
add_test(NAME gl33 COMMAND flipbook_tests --gtest_filter=Gl*:-GlScene*)
add_test(NAME gles30 COMMAND flipbook_tests --gtest_filter=Gl*:-GlScene*)
# Under another name, llvmpipe is treated as a GPU: no special paths, and costs from timer queries.
add_test(NAME gl_generic COMMAND flipbook_tests --gtest_filter=Gl*:-GlScene*)
set_tests_properties(gl_generic PROPERTIES ENVIRONMENT force_gl_renderer=generic)
set_tests_properties(gl33 PROPERTIES ENVIRONMENT "MESA_GL_VERSION_OVERRIDE=3.3;MESA_GLSL_VERSION_OVERRIDE=330")
set_tests_properties(gles30 PROPERTIES ENVIRONMENT "MESA_GLES_VERSION_OVERRIDE=3.0;FLIPBOOK_TEST_GLES=1")

foreach(name commands export pack window viewer)
  add_test(NAME ${name} COMMAND ${FLIPBOOK_PYTHON} -B -m unittest test_${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/program)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT FLIPBOOK=$<TARGET_FILE:flipbook_program>)
endforeach()
