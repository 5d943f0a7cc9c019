#pragma once

#include "gl/device.hpp"

#include <map>
#include <numeric>

namespace flipbook::test {

/// Keeps account of the textures of a renderer that is made with `loader()`, and can have the driver refuse them.
/// The tests and the benchmark share it.
class TextureLedger {
public:
    static Loader loader(const Loader& real) {
        driver().emplace(real);
        sizes().clear();
        sent_bytes = 0;
        grants_left = -1;
        const std::map<std::string_view, Loader::Function> hooks{
            {"glTexImage2D", reinterpret_cast<Loader::Function>(image_2d)},
            {"glTexImage3D", reinterpret_cast<Loader::Function>(image_3d)},
            {"glTexSubImage2D", reinterpret_cast<Loader::Function>(part_2d)},
            {"glTexSubImage3D", reinterpret_cast<Loader::Function>(part_3d)},
            {"glDeleteTextures", reinterpret_cast<Loader::Function>(drop)}};
        return [=](const char* name) { return hooks.contains(name) ? hooks.at(name) : real(name); };
    }

    static std::int64_t held_bytes() {
        return std::accumulate(sizes().begin(), sizes().end(), std::int64_t{0},
                               [](std::int64_t sum, const auto& entry) { return sum + entry.second; });
    }

    static inline std::int64_t sent_bytes = 0;
    /// How many more textures the driver gives; any number if negative.
    static inline int grants_left = -1;

private:
    static std::optional<detail::Device>& driver() {
        static std::optional<detail::Device> device;
        return device;
    }
    static std::map<GLuint, std::int64_t>& sizes() {
        static std::map<GLuint, std::int64_t> all;
        return all;
    }
    static std::int64_t bytes_of(GLenum format, GLsizei width, GLsizei height, GLsizei depth) {
        return std::int64_t{format == GL_RGBA_INTEGER ? 16 : format == GL_RG_INTEGER ? 8 : 4} * width * height * depth;
    }

    /// Returns the width to pass on. A negative one makes the real driver refuse.
    static GLsizei enter(GLenum binding, GLenum format, GLsizei width, GLsizei height, GLsizei depth) {
        if (grants_left == 0) {
            return -1;
        }
        grants_left -= grants_left > 0 ? 1 : 0;
        sizes()[driver()->binding(binding)] = bytes_of(format, width, height, depth);
        return width;
    }

    static void GLAD_API_PTR image_2d(GLenum target, GLint level, GLint stored, GLsizei width, GLsizei height,
                                      GLint border, GLenum format, GLenum type, const void* data) {
        driver()->TexImage2D(target, level, stored, enter(GL_TEXTURE_BINDING_2D, format, width, height, 1), height,
                             border, format, type, data);
    }
    static void GLAD_API_PTR image_3d(GLenum target, GLint level, GLint stored, GLsizei width, GLsizei height,
                                      GLsizei depth, GLint border, GLenum format, GLenum type, const void* data) {
        driver()->TexImage3D(target, level, stored, enter(GL_TEXTURE_BINDING_2D_ARRAY, format, width, height, depth),
                             height, depth, border, format, type, data);
    }
    static void GLAD_API_PTR part_2d(GLenum target, GLint level, GLint x, GLint y, GLsizei width, GLsizei height,
                                     GLenum format, GLenum type, const void* data) {
        sent_bytes += bytes_of(format, width, height, 1);
        driver()->TexSubImage2D(target, level, x, y, width, height, format, type, data);
    }
    static void GLAD_API_PTR part_3d(GLenum target, GLint level, GLint x, GLint y, GLint z, GLsizei width,
                                     GLsizei height, GLsizei depth, GLenum format, GLenum type, const void* data) {
        sent_bytes += bytes_of(format, width, height, depth);
        driver()->TexSubImage3D(target, level, x, y, z, width, height, depth, format, type, data);
    }
    static void GLAD_API_PTR drop(GLsizei count, const GLuint* names) {
        for (const GLuint name : std::span(names, static_cast<std::size_t>(count))) {
            sizes().erase(name);
        }
        driver()->DeleteTextures(count, names);
    }
};

} // namespace flipbook::test
