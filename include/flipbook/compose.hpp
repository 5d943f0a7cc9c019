#pragma once

// Things that add sprites to a list: text, panels, shapes, tiles and paper dolls. None of them touches OpenGL.
//
// Each has a sheet to upload once, and takes a sprite called `like` that has the id of that upload. What it adds are
// copies of `like`, so its position, scale, rotation, tint, layer and blend apply to the whole. Lengths are in pixels
// before that scale.

#include <flipbook/doll.hpp>
#include <flipbook/nine_slice.hpp>
#include <flipbook/shapes.hpp>
#include <flipbook/text.hpp>
#include <flipbook/tiles.hpp>
