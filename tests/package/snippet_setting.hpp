#pragma once

// What the manual's snippets take for granted.

#include <flipbook/compose.hpp>
#include <flipbook/flipbook.hpp>
#include <flipbook/level.hpp>
#include <flipbook/window.hpp>

#include <GLFW/glfw3.h>
#include <glm/gtc/matrix_transform.hpp>

#include <future>
#include <iostream>

#define ART ""

using namespace flipbook;
using namespace std::chrono_literals;

extern Renderer renderer;
extern Crowd crowd;
extern Sheet sheet;
extern Art art;
extern RenderTarget target;
extern Sprite sprite;
extern std::vector<Sprite> sprites;
extern SpriteList list;
extern Font font;
extern Tileset tileset;
extern TileLayer ground;
extern Level level;
extern Camera camera;
extern Mat4 view;
extern Time now;
extern Time before;
