# What the program and the web page share.
set(flipbook_scene_sources src/app/art.cpp src/app/open_sheet.cpp
  src/app/scenes/dog.cpp src/app/scenes/effect.cpp src/app/scenes/ninja.cpp src/app/scenes/ninja_body.cpp
  src/app/scenes/ninja_skin.cpp src/app/scenes/set.cpp src/app/scenes/strip.cpp src/app/scenes/walker.cpp
  src/app/scenes/town.cpp src/app/town/art.cpp src/app/town/game.cpp src/app/town/hud.cpp src/app/town/map.cpp
  src/app/town/world.cpp
  src/app/scenes/shows.cpp src/app/stage/panel_parts.cpp src/app/stage/report.cpp src/app/stage/stage.cpp
  src/app/stress/count_search.cpp src/app/stress/field.cpp src/app/stress/finder.cpp src/app/stress/herd.cpp
  src/app/stress/herd_painter.cpp src/app/stress/panel.cpp src/app/stress/stress.cpp)
