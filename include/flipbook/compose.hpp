#pragma once

// Things that add sprites to a list: text, panels, shapes, triangles, tiles and paper dolls. None of them touches
// OpenGL.
//
// Each takes a sprite called `like`. What it adds are copies of that, so its position, scale, rotation, tint, layer and
// blend apply to the whole. Lengths are in pixels before that scale. Text, panels, shapes and tiles bring their own
// art, which the first draw that meets it sends to the GPU.

#include <flipbook/doll.hpp>
#include <flipbook/nine_slice.hpp>
#include <flipbook/shapes.hpp>
#include <flipbook/text.hpp>
#include <flipbook/text_layout.hpp>
#include <flipbook/tiles.hpp>
#include <flipbook/triangles.hpp>
