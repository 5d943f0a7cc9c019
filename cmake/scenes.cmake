# What the program and the web page share.
file(GLOB flipbook_scene_sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} src/apps/demo/scenes/*.cpp
     src/apps/demo/town/*.cpp src/apps/demo/stress/*.cpp)
list(APPEND flipbook_scene_sources src/apps/shell/art.cpp src/apps/shell/open_sheet.cpp
     src/apps/shell/stage/panel_parts.cpp src/apps/shell/stage/report.cpp src/apps/shell/stage/stage.cpp)
