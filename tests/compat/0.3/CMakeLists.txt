# What release 0.3 added to the C ABI.
cmake_minimum_required(VERSION 3.22)
project(flipbook_0_3 C CXX)
find_package(flipbook 0.2 REQUIRED)

add_executable(abi_0_3 abi.c)
set_target_properties(abi_0_3 PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF NO_SYSTEM_FROM_IMPORTED ON)
target_compile_options(abi_0_3 PRIVATE -pedantic-errors)
target_link_libraries(abi_0_3 PRIVATE flipbook::flipbook)
