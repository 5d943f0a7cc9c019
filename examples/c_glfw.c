// C with GLFW: a dog that barks when you click it, and a line of text.

#include <flipbook/flipbook.h>

#include <GLFW/glfw3.h>

#include <stdio.h>
#include <stdlib.h>

static void check(flipbook_status status) {
    if (status != FLIPBOOK_OK) {
        fprintf(stderr, "%s\n", flipbook_last_error());
        exit(1);
    }
}

static GLFWwindow* open_window(void) {
    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    GLFWwindow* window = glfwCreateWindow(320, 240, "C and GLFW", NULL, NULL);
    if (window == NULL) {
        fputs("no window with OpenGL 3.3\n", stderr);
        exit(1);
    }
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    glfwSetInputMode(window, GLFW_STICKY_MOUSE_BUTTONS, GLFW_TRUE);
    return window;
}

int main(void) {
    GLFWwindow* window = open_window();
    flipbook_renderer* renderer = NULL;
    check(flipbook_renderer_create(glfwGetProcAddress, NULL, &renderer));

    const flipbook_sheet_options grid = {.size = sizeof grid, .cell_width = 160, .cell_height = 144, .fps = 15};
    flipbook_sheet* sheet = NULL;
    flipbook_animator* animator = NULL;
    flipbook_art art;
    check(flipbook_sheet_load("dog.png", &grid, &sheet));
    check(flipbook_animator_create(sheet, "2", 0, &animator));
    check(flipbook_upload(renderer, sheet, &art));
    flipbook_sprite dog = flipbook_make_sprite(art);
    dog.position = (flipbook_vec2){160, 120};

    flipbook_font* font = NULL;
    flipbook_list* list = NULL;
    check(flipbook_font_load(NULL, NULL, &font));
    check(flipbook_list_create(&list));
    flipbook_sprite label = flipbook_make_sprite(art);
    label.position = (flipbook_vec2){8, 8};
    label.scale = (flipbook_vec2){2, 2};

    while (!glfwWindowShouldClose(window)) {
        glfwPollEvents();
        const int64_t now = (int64_t)(glfwGetTime() * 1e6);
        if (glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS) {
            double x = 0;
            double y = 0;
            int64_t clicked = -1;
            glfwGetCursorPos(window, &x, &y);
            check(flipbook_pick(renderer, &dog, 1, (flipbook_vec2){(float)x, (float)y}, now, FLIPBOOK_SORT_LAYER,
                                &clicked));
            if (clicked == 0) {
                check(flipbook_animator_play_once(animator, "1", "2", now));
            }
        }
        flipbook_animator_state state;
        check(flipbook_animator_state_at(animator, now, &state));
        dog.playback = state.playback;
        check(flipbook_list_clear(list));
        check(flipbook_list_add(list, &dog, 1));
        check(flipbook_list_add_text(list, font, &label, state.busy ? "Woof!" : "Click the dog", NULL));

        int width = 0;
        int height = 0;
        glfwGetFramebufferSize(window, &width, &height);
        glViewport(0, 0, width, height);
        glClearColor(0.2F, 0.4F, 0.6F, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        // The world is in the window's units, as the cursor is.
        flipbook_mat4 view;
        glfwGetWindowSize(window, &width, &height);
        if (flipbook_ortho(width, height, &view) == FLIPBOOK_OK) {
            check(flipbook_draw_list(renderer, list, &view, now, NULL, NULL));
        }
        glfwSwapBuffers(window);
    }

    flipbook_list_destroy(list);
    flipbook_font_destroy(font);
    flipbook_animator_destroy(animator);
    flipbook_sheet_destroy(sheet);
    flipbook_renderer_destroy(renderer); // Before its context goes.
    glfwTerminate();
    return 0;
}
