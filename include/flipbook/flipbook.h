#ifndef FLIPBOOK_FLIPBOOK_H
#define FLIPBOOK_FLIPBOOK_H

// flipbook for C99, and for any language that can call C. docs/c.md is the guide.
//
// A function that can fail returns a `flipbook_status`, and then leaves what it would have written alone. Text is
// UTF-8. Times are microseconds on any clock. A handle that is null, destroyed or of the wrong kind is an error.
//
// Start a struct that has a `flipbook_make_` function from that function. Start one whose first field is `size` as
// `{.size = sizeof options}`: zero is the default of its every field, and later releases add fields only at its end.
// A null pointer to options stands for all the defaults.

#include <flipbook/c/camera.h>
#include <flipbook/c/crowds.h>
#include <flipbook/c/drawing.h>
#include <flipbook/c/levels.h>
#include <flipbook/c/lists.h>
#include <flipbook/c/motion.h>
#include <flipbook/c/playing.h>
#include <flipbook/c/shapes.h>
#include <flipbook/c/sheets.h>
#include <flipbook/c/status.h>
#include <flipbook/c/targets.h>
#include <flipbook/c/text.h>
#include <flipbook/c/tiles.h>
#include <flipbook/c/values.h>

#endif
