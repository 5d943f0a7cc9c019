#pragma once

// Everything but <flipbook/window.hpp>.

#include <flipbook/animator.hpp>
#include <flipbook/camera.hpp>
#include <flipbook/crowd.hpp>
#include <flipbook/error.hpp>
#include <flipbook/renderer.hpp>
#include <flipbook/sheet.hpp>
#include <flipbook/sprite.hpp>
