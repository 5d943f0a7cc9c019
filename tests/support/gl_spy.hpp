#pragma once

#include "gl/device.hpp"

#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>
#include <tuple>

namespace flipbook::test {

/// Counts the GL calls of a renderer that is made with `loader()`. The tests and the benchmark share it.
class GlSpy {
public:
    struct Log {
        std::map<std::string_view, int> calls;
        /// Of the buffers that were made or orphaned.
        std::size_t allocated_bytes = 0;

        /// Of the functions whose names start so.
        [[nodiscard]] int count(std::string_view prefix = "") const {
            int sum = 0;
            for (const auto& [name, times] : calls) {
                sum += name.starts_with(prefix) ? times : 0;
            }
            return sum;
        }
        [[nodiscard]] int queries() const { return count("glGet") + count("glIs"); }
        /// Those that ask more than whether the renderer's context is current.
        [[nodiscard]] int queries_of_state() const {
            return queries() - count("glIsVertexArray") - count("glGetVertexAttribiv");
        }
    };

    template <class Action> static Log watch(Action action) {
        log() = {};
        action();
        return log();
    }

    /// A function that is not listed here aborts, so that no call goes uncounted.
    static Loader loader(const Loader& real) {
        std::map<std::string, Loader::Function> spies;
        // clang-format off
#define FLIPBOOK_SPY(name) spy_on<&GladGLContext::name>(spies, "gl" #name, real);
        FLIPBOOK_SPY(ActiveTexture) FLIPBOOK_SPY(AttachShader) FLIPBOOK_SPY(BindBuffer) FLIPBOOK_SPY(BindSampler)
        FLIPBOOK_SPY(BindTexture) FLIPBOOK_SPY(BindVertexArray) FLIPBOOK_SPY(BlendEquation)
        FLIPBOOK_SPY(BlendEquationSeparate) FLIPBOOK_SPY(BlendFuncSeparate)
        FLIPBOOK_SPY(BufferData) FLIPBOOK_SPY(CopyBufferSubData) FLIPBOOK_SPY(ClientWaitSync) FLIPBOOK_SPY(ColorMask)
        FLIPBOOK_SPY(ColorMaski) FLIPBOOK_SPY(CompileShader) FLIPBOOK_SPY(CreateProgram) FLIPBOOK_SPY(CreateShader)
        FLIPBOOK_SPY(DeleteBuffers) FLIPBOOK_SPY(DeleteProgram) FLIPBOOK_SPY(DeleteShader) FLIPBOOK_SPY(DeleteSync)
        FLIPBOOK_SPY(DeleteTextures) FLIPBOOK_SPY(DeleteVertexArrays) FLIPBOOK_SPY(DepthMask) FLIPBOOK_SPY(Disable)
        FLIPBOOK_SPY(Disablei) FLIPBOOK_SPY(DrawElementsInstanced) FLIPBOOK_SPY(Enable)
        FLIPBOOK_SPY(EnableVertexAttribArray) FLIPBOOK_SPY(Enablei) FLIPBOOK_SPY(FenceSync)
        FLIPBOOK_SPY(FlushMappedBufferRange) FLIPBOOK_SPY(GenBuffers) FLIPBOOK_SPY(GenTextures)
        FLIPBOOK_SPY(GenVertexArrays) FLIPBOOK_SPY(GetFramebufferAttachmentParameteriv)
        FLIPBOOK_SPY(GetIntegerv) FLIPBOOK_SPY(GetProgramInfoLog) FLIPBOOK_SPY(GetProgramiv)
        FLIPBOOK_SPY(GetShaderInfoLog) FLIPBOOK_SPY(GetShaderiv) FLIPBOOK_SPY(GetString) FLIPBOOK_SPY(GetStringi)
        FLIPBOOK_SPY(GetUniformLocation) FLIPBOOK_SPY(IsEnabled) FLIPBOOK_SPY(IsProgram) FLIPBOOK_SPY(LinkProgram)
        FLIPBOOK_SPY(MapBufferRange) FLIPBOOK_SPY(PixelStorei) FLIPBOOK_SPY(PolygonMode) FLIPBOOK_SPY(ShaderSource)
        FLIPBOOK_SPY(StencilMask) FLIPBOOK_SPY(StencilMaskSeparate) FLIPBOOK_SPY(TexBuffer) FLIPBOOK_SPY(TexImage2D)
        FLIPBOOK_SPY(TexImage3D) FLIPBOOK_SPY(TexParameteri) FLIPBOOK_SPY(TexSubImage2D) FLIPBOOK_SPY(TexSubImage3D)
        FLIPBOOK_SPY(Uniform1f) FLIPBOOK_SPY(Uniform1i) FLIPBOOK_SPY(Uniform1iv) FLIPBOOK_SPY(Uniform2f)
        FLIPBOOK_SPY(Uniform4fv) FLIPBOOK_SPY(UniformMatrix2fv) FLIPBOOK_SPY(UniformMatrix4fv)
        FLIPBOOK_SPY(UnmapBuffer) FLIPBOOK_SPY(UseProgram)
        FLIPBOOK_SPY(VertexAttribPointer) FLIPBOOK_SPY(DepthFunc) FLIPBOOK_SPY(GetError) FLIPBOOK_SPY(Uniform3fv)
        FLIPBOOK_SPY(Uniform2ui) FLIPBOOK_SPY(GenFramebuffers) FLIPBOOK_SPY(BindFramebuffer)
        FLIPBOOK_SPY(DeleteFramebuffers) FLIPBOOK_SPY(FramebufferTexture2D) FLIPBOOK_SPY(FramebufferTextureLayer)
        FLIPBOOK_SPY(CopyTexSubImage2D) FLIPBOOK_SPY(CopyTexSubImage3D) FLIPBOOK_SPY(DrawBuffers)
        FLIPBOOK_SPY(IsVertexArray) FLIPBOOK_SPY(VertexAttribDivisor) FLIPBOOK_SPY(GetVertexAttribiv)
        FLIPBOOK_SPY(DrawArraysInstanced) FLIPBOOK_SPY(Viewport) FLIPBOOK_SPY(BindBufferBase) FLIPBOOK_SPY(Finish)
        FLIPBOOK_SPY(BindBufferRange) FLIPBOOK_SPY(GetIntegeri_v) FLIPBOOK_SPY(GetInteger64i_v) FLIPBOOK_SPY(IsBuffer)
        FLIPBOOK_SPY(GetInteger64v) FLIPBOOK_SPY(TexStorage2D) FLIPBOOK_SPY(Uniform3uiv) FLIPBOOK_SPY(ReadPixels)
        FLIPBOOK_SPY(GetBufferParameteri64v) FLIPBOOK_SPY(GetBufferParameteriv) FLIPBOOK_SPY(ClearBufferfv)
        FLIPBOOK_SPY(GenerateMipmap)
#undef FLIPBOOK_SPY
            // clang-format on
            const char* const storage = detail::Device(real).es ? "glBufferStorageEXT" : "glBufferStorage";
        spy_on<&detail::Device::buffer_storage>(spies, storage, real);
        spy_on<&detail::Device::blend_func_separate_i>(spies, "glBlendFuncSeparatei", real);
        spy_on<&detail::Device::blend_equation_i>(spies, "glBlendEquationi", real);
        spy_on<&detail::Device::blend_equation_separate_i>(spies, "glBlendEquationSeparatei", real);
        spy_on<&detail::Device::dispatch_compute>(spies, "glDispatchCompute", real);
        spy_on<&detail::Device::memory_barrier>(spies, "glMemoryBarrier", real);
        spy_on<&detail::Device::bind_image_texture>(spies, "glBindImageTexture", real);
        spy_on<&detail::Device::draw_elements_indirect>(spies, "glDrawElementsIndirect", real);
        return [spies](const char* name) -> Loader::Function {
            const auto found = spies.find(name);
            return found != spies.end() ? found->second : unlisted;
        };
    }

private:
    static Log& log() {
        static Log all;
        return all;
    }

    template <auto member>
    static void spy_on(std::map<std::string, Loader::Function>& spies, const char* name, const Loader& real) {
        spies[name] = Hook<member>::install(name, real);
    }

    static void unlisted() {
        std::fputs("the renderer called a GL function that GlSpy does not list\n", stderr);
        std::abort();
    }

    template <auto member, class Member = decltype(member)> struct Hook;

    template <auto member, class Owner, class Result, class... Arguments>
    struct Hook<member, Result (*Owner::*)(Arguments...)> {
        static Loader::Function install(const char* own_name, const Loader& loader) {
            name = own_name;
            real = reinterpret_cast<decltype(real)>(loader(own_name));
            return reinterpret_cast<Loader::Function>(call);
        }
        static Result call(Arguments... arguments) {
            ++log().calls[name];
            // Only glBufferData and glBufferStorage take these.
            if constexpr (std::is_same_v<void(Arguments...), void(GLenum, GLsizeiptr, const void*, GLenum)>) {
                log().allocated_bytes += static_cast<std::size_t>(std::get<1>(std::tuple(arguments...)));
            }
            return real(arguments...);
        }
        static inline const char* name = nullptr;
        static inline Result (*real)(Arguments...) = nullptr;
    };
};

} // namespace flipbook::test
