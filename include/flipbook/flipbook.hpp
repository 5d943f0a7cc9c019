#pragma once

// Everything but <flipbook/compose.hpp> and <flipbook/window.hpp>.

#include <flipbook/animator.hpp>
#include <flipbook/art.hpp>
#include <flipbook/camera.hpp>
#include <flipbook/crowd.hpp>
#include <flipbook/emitter.hpp>
#include <flipbook/error.hpp>
#include <flipbook/motion.hpp>
#include <flipbook/render_target.hpp>
#include <flipbook/renderer.hpp>
#include <flipbook/sheet.hpp>
#include <flipbook/sprite.hpp>
#include <flipbook/sprite_list.hpp>
