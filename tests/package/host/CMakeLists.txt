# A host that takes flipbook as a subproject, on a machine that might have none of the program's libraries.
cmake_minimum_required(VERSION 3.22)
project(host CXX)
foreach(package glfw3 GTest imgui fmt PkgConfig)
  set(CMAKE_DISABLE_FIND_PACKAGE_${package} ON)
endforeach()
set(before "${CMAKE_BUILD_TYPE};${CMAKE_CXX_FLAGS};${CMAKE_CXX_STANDARD};${BUILD_SHARED_LIBS}")

include(FetchContent)
FetchContent_Declare(flipbook GIT_REPOSITORY ${FLIPBOOK_URL} GIT_TAG main)
FetchContent_MakeAvailable(flipbook)

get_directory_property(targets DIRECTORY ${flipbook_SOURCE_DIR} BUILDSYSTEM_TARGETS)
if(NOT targets STREQUAL "flipbook;flipbook_gl_loader;flipbook_loading")
  message(FATAL_ERROR "flipbook added the targets ${targets}")
endif()
if(NOT before STREQUAL "${CMAKE_BUILD_TYPE};${CMAKE_CXX_FLAGS};${CMAKE_CXX_STANDARD};${BUILD_SHARED_LIBS}")
  message(FATAL_ERROR "flipbook changed the host's settings")
endif()

add_executable(host host.cpp)
target_link_libraries(host PRIVATE flipbook::flipbook)
