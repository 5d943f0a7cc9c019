#include "texture_meter.hpp"

#include <cstring>
#include <map>
#include <numeric>

namespace flipbook::bench {
namespace {

struct Meter {
    std::optional<detail::Device> gl;
    std::vector<std::byte> driver_memory;
    std::map<GLuint, std::size_t> bytes_of;
    std::map<GLuint, std::size_t> bytes_of_buffer;
};

Meter meter;

std::size_t bytes_in(GLsizei width, GLsizei height, GLenum format) {
    const std::size_t each = format == GL_RGBA_INTEGER  ? 16
                             : format == GL_RG_INTEGER  ? 8
                             : format == GL_RED_INTEGER ? 4
                                                        : 0;
    return each * width * height;
}

void counted_image(GLenum target, GLint level, GLint stored, GLsizei width, GLsizei height, GLint border, GLenum format,
                   GLenum type, const void* data) {
    meter.bytes_of[meter.gl->binding(GL_TEXTURE_BINDING_2D)] = bytes_in(width, height, format);
    meter.gl->TexImage2D(target, level, stored, width, height, border, format, type, data);
}

void counted_storage(GLenum target, GLsizei levels, GLenum stored, GLsizei width, GLsizei height) {
    meter.bytes_of[meter.gl->binding(GL_TEXTURE_BINDING_2D)] = bytes_in(width, height, GL_RGBA_INTEGER);
    meter.gl->TexStorage2D(target, levels, stored, width, height);
}

/// The others are mapped, and so show in the process's own memory.
void counted_buffer(GLenum target, GLsizeiptr size, const void* data, GLenum usage) {
    if (usage == GL_STATIC_COPY) {
        meter.bytes_of_buffer[meter.gl->binding(GL_ARRAY_BUFFER_BINDING)] = static_cast<std::size_t>(size);
    }
    meter.gl->BufferData(target, size, data, usage);
}

void counted_buffer_delete(GLsizei count, const GLuint* names) {
    std::for_each(names, names + count, [](GLuint name) { meter.bytes_of_buffer.erase(name); });
    meter.gl->DeleteBuffers(count, names);
}

void counted_delete(GLsizei count, const GLuint* names) {
    std::for_each(names, names + count, [](GLuint name) { meter.bytes_of.erase(name); });
    meter.gl->DeleteTextures(count, names);
}

void copying_sub_image(GLenum target, GLint level, GLint x, GLint y, GLsizei width, GLsizei height, GLenum format,
                       GLenum type, const void* data) {
    const std::size_t bytes = bytes_in(width, height, format);
    const bool is_offset = meter.gl->binding(GL_PIXEL_UNPACK_BUFFER_BINDING) != 0;
    for (std::size_t done = 0; done < bytes && !meter.driver_memory.empty() && !is_offset;
         done += meter.driver_memory.size()) {
        std::memcpy(meter.driver_memory.data(), static_cast<const std::byte*>(data) + done,
                    std::min(bytes - done, meter.driver_memory.size()));
    }
    meter.gl->TexSubImage2D(target, level, x, y, width, height, format, type, data);
}

} // namespace

Loader TextureMeter::loader(const Loader& real) {
    meter.gl.emplace(real);
    meter.driver_memory.assign(std::getenv("GALLIUM_NOOP") != nullptr ? std::size_t{128} << 20 : 0, std::byte{1});
    const std::map<std::string_view, Loader::Function> hooks{
        {"glTexImage2D", reinterpret_cast<Loader::Function>(counted_image)},
        {"glTexStorage2D", reinterpret_cast<Loader::Function>(counted_storage)},
        {"glDeleteTextures", reinterpret_cast<Loader::Function>(counted_delete)},
        {"glBufferData", reinterpret_cast<Loader::Function>(counted_buffer)},
        {"glDeleteBuffers", reinterpret_cast<Loader::Function>(counted_buffer_delete)},
        {"glTexSubImage2D", reinterpret_cast<Loader::Function>(copying_sub_image)}};
    return [=](const char* name) { return hooks.contains(name) ? hooks.at(name) : real(name); };
}

std::size_t TextureMeter::live_bytes() {
    const auto add = [](std::size_t sum, const auto& object) { return sum + object.second; };
    return std::accumulate(meter.bytes_of.begin(), meter.bytes_of.end(), std::size_t{0}, add) +
           std::accumulate(meter.bytes_of_buffer.begin(), meter.bytes_of_buffer.end(), std::size_t{0}, add);
}

} // namespace flipbook::bench
