// What the manual's C snippets take for granted.

#include <flipbook/flipbook.h>

#include <GLFW/glfw3.h>

#include <stdio.h>

extern flipbook_renderer* renderer;
extern flipbook_sheet* sheet;
extern flipbook_list* list;
extern flipbook_crowd* crowd;
extern flipbook_font* font;
extern flipbook_level* level;
extern flipbook_sprite sprite;
extern flipbook_sprite sprites[1000];
extern flipbook_mat4 view;
extern int64_t now;
