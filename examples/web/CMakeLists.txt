# Builds with emcmake, against a flipbook that was built with emcmake and installed. Serve the build folder.
cmake_minimum_required(VERSION 3.22)
project(flipbook_web_example CXX)
find_package(flipbook 0.1 REQUIRED)

add_executable(dog dog.cpp)
target_link_libraries(dog PRIVATE flipbook::flipbook)
target_link_options(dog PRIVATE -sALLOW_MEMORY_GROWTH
                    --embed-file=${PROJECT_SOURCE_DIR}/../../assets/dog.png@dog.png)
configure_file(index.html index.html COPYONLY)
