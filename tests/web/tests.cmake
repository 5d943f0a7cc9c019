# The pixel tests as a page, which test_library.py opens. The other two run in Node.
flipbook_add_tests(flipbook_pixel_tests pixels/*.cpp web/canvas_context.cpp ../src/platform/headless.cpp)
target_link_options(flipbook_pixel_tests PRIVATE -sENVIRONMENT=web -sMODULARIZE -sEXPORT_ES6
                    -sEXPORTED_RUNTIME_METHODS=ENV,callMain -sINVOKE_RUN=0)
file(CONFIGURE OUTPUT index.html CONTENT "<!doctype html><link rel=icon href=data:,>")
foreach(target flipbook_tests flipbook_frame_tests)
  target_link_options(${target} PRIVATE -sNODERAWFS -sEXIT_RUNTIME)
endforeach()
foreach(target flipbook_tests flipbook_frame_tests flipbook_pixel_tests)
  # The stack is the default one, as a user's will be.
  target_link_options(${target} PRIVATE -O1 -sALLOW_MEMORY_GROWTH -sSTACK_OVERFLOW_CHECK=1)
endforeach()
