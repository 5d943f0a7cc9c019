// A host with its own glad, stb_image and glm. Dogs stand in its 3D scene as billboards, round a picture of its own.
// They go through its perspective matrix and depth buffer into its multisampled framebuffer.

#include <flipbook/flipbook.hpp>

#include <glad/gl.h>

#include <GLFW/glfw3.h>
#define GLM_FORCE_DEFAULT_ALIGNED_GENTYPES
#include <glm/gtc/matrix_transform.hpp>
#define STB_IMAGE_IMPLEMENTATION
#include <stb_image.h>

#include <utility>

constexpr int width = 640;
constexpr int height = 360;

static GLuint picture_program() {
    const char* vertex = R"(#version 330 core
        uniform mat4 to_clip;
        out vec2 uv;
        void main() {
            uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
            gl_Position = to_clip * vec4(uv, 0, 1);
        })";
    const char* fragment = R"(#version 330 core
        uniform sampler2D picture;
        in vec2 uv;
        out vec4 color;
        void main() { color = texture(picture, uv); })";
    const GLuint program = glCreateProgram();
    for (const char* source : {vertex, fragment}) {
        const GLuint shader = glCreateShader(source == vertex ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
        glShaderSource(shader, 1, &source, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    return program;
}

static void bind_picture(const char* path) {
    stbi_set_flip_vertically_on_load(1);
    glm::ivec2 size{};
    stbi_uc* pixels = stbi_load(path, &size.x, &size.y, nullptr, 4);
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.x, size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    glGenerateMipmap(GL_TEXTURE_2D);
    stbi_image_free(pixels);
}

static GLuint multisampled_framebuffer() {
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    for (const bool color : {true, false}) {
        GLuint buffer = 0;
        glGenRenderbuffers(1, &buffer);
        glBindRenderbuffer(GL_RENDERBUFFER, buffer);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, 4, color ? GL_RGBA8 : GL_DEPTH_COMPONENT24, width, height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, color ? GL_COLOR_ATTACHMENT0 : GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER,
                                  buffer);
    }
    return framebuffer;
}

static void play(GLFWwindow* window) {
    // The host sets its state once; flipbook leaves it as it is.
    const GLuint framebuffer = multisampled_framebuffer();
    const GLuint program = picture_program();
    GLuint vertex_array = 0;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glUseProgram(program);
    bind_picture("dusk.png");
    glViewport(0, 0, width, height);
    glEnable(GL_DEPTH_TEST);
    glClearColor(0.4F, 0.6F, 0.4F, 1);

    flipbook::Renderer renderer(glfwGetProcAddress);
    const auto sheet =
        flipbook::Sheet::load("dog.png", {.grid = {160, 144}, .fps = 15, .anchor = glm::vec2(0.5F, 0.86F)});
    // A texel is 0.02 units, and y points up.
    flipbook::Sprite dog{.sheet = renderer.upload(sheet), .playback = sheet.play(0, {}), .scale = {0.02, -0.02}};
    // Two near the picture, sent each frame.
    std::array near_dogs{dog, dog};
    near_dogs[0].position.x = 1.7F;
    near_dogs[1].position.x = -1.2F;
    const std::array near_z{-1.5F, 1.0F};
    // A spiral of them further out, kept on the GPU. The ground is the plane y = 0.
    flipbook::Crowd far_dogs(renderer);
    for (int i = 0; i < 400; ++i) {
        const float angle = 2.4F * static_cast<float>(i);
        const float distance = std::sqrt(150 + 4 * static_cast<float>(i));
        dog.playback = sheet.play(i % 2, std::chrono::milliseconds(-137 * i));
        dog.position.x = distance * std::cos(angle);
        far_dogs.add(dog, distance * std::sin(angle));
    }

    float heading = 0.165F;
    flipbook::Time before{};
    while (glfwWindowShouldClose(window) == GLFW_FALSE) {
        const auto now = std::chrono::duration_cast<flipbook::Time>(std::chrono::duration<double>(glfwGetTime()));
        const float seconds = std::chrono::duration<float>(now - std::exchange(before, now)).count();
        heading += seconds * static_cast<float>(glfwGetKey(window, GLFW_KEY_RIGHT) - glfwGetKey(window, GLFW_KEY_LEFT));
        const glm::mat4 camera =
            glm::perspective(0.7F, float{width} / height, 0.1F, 50.0F) *
            glm::lookAt(glm::vec3(6.08F * std::sin(heading), 1.5F, 6.08F * std::cos(heading)), {0, 1, 0}, {0, 1, 0});
        const glm::mat4 picture = glm::scale(glm::translate(camera, {-1.6F, 0, 0}), {3.2F, 1.8F, 1});

        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        // Cut out and written to the depth buffer, they need no order, among themselves or with the host's drawing.
        flipbook::DrawOptions options{
            .filter = flipbook::Filter::smooth, .facing = flipbook::Facing::upright, .depth = flipbook::Depth::write};
        far_dogs.draw(camera, now, options);
        options.z = near_z;
        renderer.draw(near_dogs, camera, now, options);
        glUniformMatrix4fv(glGetUniformLocation(program, "to_clip"), 1, GL_FALSE, &picture[0][0]);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
        glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
}

int main() {
    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_COCOA_RETINA_FRAMEBUFFER, GLFW_FALSE);
    glfwWindowHint(GLFW_RESIZABLE, GLFW_FALSE);
    GLFWwindow* window = glfwCreateWindow(width, height, "3D host: Left and Right walk round", nullptr, nullptr);
    if (window == nullptr) {
        std::fputs("no window with OpenGL 3.3\n", stderr);
        return 1;
    }
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    gladLoadGL(glfwGetProcAddress);
    play(window); // The renderer goes before its context does.
    glfwTerminate();
}
