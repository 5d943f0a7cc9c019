# The examples of release 0.2 that differ both from 0.1's and from today's.
cmake_minimum_required(VERSION 3.22)
project(flipbook_0_2 C CXX)
find_package(flipbook 0.2 REQUIRED COMPONENTS window)
find_package(OpenGL REQUIRED)

add_executable(platformer platformer.cpp)
target_link_libraries(platformer PRIVATE flipbook::window)

add_executable(c_glfw c_glfw.c)
set_target_properties(c_glfw PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_link_libraries(c_glfw PRIVATE flipbook::flipbook glfw OpenGL::GL)

find_program(GLAD glad REQUIRED)
find_path(STB stb_image.h PATH_SUFFIXES stb REQUIRED)
find_package(glm REQUIRED)
execute_process(COMMAND ${GLAD} --reproducible --quiet --api gl:core=3.3 --extensions "" --out-path glad c
                WORKING_DIRECTORY ${PROJECT_BINARY_DIR} COMMAND_ERROR_IS_FATAL ANY)
add_executable(glfw_3d_0_2 glfw_3d.cpp ${PROJECT_BINARY_DIR}/glad/src/gl.c)
target_include_directories(glfw_3d_0_2 SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/glad/include ${STB})
target_link_libraries(glfw_3d_0_2 PRIVATE flipbook::flipbook glfw glm::glm)
