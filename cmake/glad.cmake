# Generates the GL loader, with the installed glad 2 or a fetched one.
set(FLIPBOOK_GLAD_DIR ${PROJECT_BINARY_DIR}/glad CACHE PATH "glad 2's output for flipbook; generated if it is empty")

function(flipbook_run_glad)
  execute_process(COMMAND ${ARGN} --reproducible --quiet --merge --api gl:core=3.3,gles2=3.0
                          --extensions GL_ARB_timer_query --out-path ${FLIPBOOK_GLAD_DIR} c --mx
                  OUTPUT_VARIABLE output ERROR_VARIABLE output)
  set(glad_output ${output} PARENT_SCOPE)
endfunction()

function(flipbook_generate_glad)
  find_program(FLIPBOOK_GLAD glad)
  # This fails if it is glad 1.
  if(FLIPBOOK_GLAD AND NOT FLIPBOOK_FETCH STREQUAL all)
    flipbook_run_glad(${FLIPBOOK_GLAD})
  endif()
  if(EXISTS ${FLIPBOOK_GLAD_DIR}/src/gl.c)
    return()
  endif()
  flipbook_fetch(glad)
  set(modules ${source})
  foreach(name jinja markupsafe)
    flipbook_fetch(${name})
    list(APPEND modules ${source}/src)
  endforeach()
  find_package(Python3 3.7 QUIET COMPONENTS Interpreter)
  if(NOT Python3_FOUND)
    message(FATAL_ERROR "flipbook needs Python 3.7 or later to generate its OpenGL loader.")
  endif()
  flipbook_run_glad(${Python3_EXECUTABLE} -B ${PROJECT_SOURCE_DIR}/cmake/run_glad.py ${modules})
  if(NOT EXISTS ${FLIPBOOK_GLAD_DIR}/src/gl.c)
    message(FATAL_ERROR "glad could not generate the OpenGL loader:\n${glad_output}")
  endif()
endfunction()

if(NOT EXISTS ${FLIPBOOK_GLAD_DIR}/src/gl.c)
  flipbook_generate_glad()
endif()
