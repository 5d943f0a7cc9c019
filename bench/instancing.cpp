// What a C++ user would write in flipbook's place: one instanced draw from a trimmed atlas, through a mapped buffer.
// It culls, sorts, turns, scales, tints and flashes, and plays each sprite's looping clip from its own start and at its
// own speed. It shares no code with the renderer, and leaves the GL state as it likes.

#include "bare_quads.hpp"
#include "own.hpp"

#include <flipbook/window.hpp>

namespace flipbook::bench {
namespace {

constexpr const char* instanced_vertex_source = R"(#version 330 core
layout(location = 0) in vec4 position_and_scale;
layout(location = 1) in float rotation;
layout(location = 2) in vec4 own_tint;
layout(location = 3) in vec4 own_flash;
layout(location = 4) in int cell;
uniform sampler2D atlas;
uniform samplerBuffer cells;
out vec2 uv;
out vec4 tint;
out vec4 flash;
void main() {
    vec2 corner = texelFetch(cells, 3 * cell + 1).xy * vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 offset = (texelFetch(cells, 3 * cell + 2).xy + corner) * position_and_scale.zw;
    vec2 at = position_and_scale.xy + mat2(cos(rotation), sin(rotation), -sin(rotation), cos(rotation)) * offset;
    gl_Position = vec4(at / vec2(640, -360) + vec2(-1, 1), 0, 1);
    uv = (texelFetch(cells, 3 * cell).xy + corner) / vec2(textureSize(atlas, 0));
    tint = own_tint;
    flash = own_flash;
})";

constexpr const char* instanced_fragment_source = R"(#version 330 core
uniform sampler2D atlas;
in vec2 uv;
in vec4 tint;
in vec4 flash;
out vec4 color;
void main() {
    color = texture(atlas, uv) * tint;
    color.rgb = mix(color.rgb, flash.rgb, flash.a);
})";

class Instancing final : public Contender {
public:
    explicit Instancing(Workload& workload) : workload_(workload) {
        const GLuint program = bare_program(gl_, instanced_vertex_source, instanced_fragment_source);
        gl_.UseProgram(program);
        gl_.Uniform1i(gl_.GetUniformLocation(program, "cells"), 1);
        std::array<GLuint, 3> names{};
        gl_.GenBuffers(2, names.data());
        gl_.GenTextures(1, &names[2]);
        gl_.BindBuffer(GL_TEXTURE_BUFFER, names[0]);
        gl_.BufferData(GL_TEXTURE_BUFFER, std::ssize(workload.cells) * sizeof(Cell), workload.cells.data(),
                       GL_STATIC_DRAW);
        gl_.ActiveTexture(GL_TEXTURE1);
        gl_.BindTexture(GL_TEXTURE_BUFFER, names[2]);
        gl_.TexBuffer(GL_TEXTURE_BUFFER, GL_RG32F, names[0]);
        gl_.BindBuffer(GL_ARRAY_BUFFER, names[1]);
        gl_.BufferData(GL_ARRAY_BUFFER, std::ssize(workload.actors) * sizeof(QuadRecord), nullptr, GL_STREAM_DRAW);
        gl_.VertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, sizeof(QuadRecord), nullptr);
        gl_.VertexAttribPointer(1, 1, GL_FLOAT, GL_FALSE, sizeof(QuadRecord),
                                detail::at_offset(offsetof(QuadRecord, rotation)));
        gl_.VertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(QuadRecord),
                                detail::at_offset(offsetof(QuadRecord, tint)));
        gl_.VertexAttribPointer(3, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(QuadRecord),
                                detail::at_offset(offsetof(QuadRecord, flash)));
        gl_.VertexAttribIPointer(4, 1, GL_INT, sizeof(QuadRecord), detail::at_offset(offsetof(QuadRecord, cell)));
        for (GLuint attribute = 0; attribute <= 4; ++attribute) {
            gl_.EnableVertexAttribArray(attribute);
            gl_.VertexAttribDivisor(attribute, 1);
        }
        for (const Actor& actor : workload.actors) {
            things_.push_back({{{}, {actor.scale_x, actor.scale_y}, 0, actor.tint, {0, 0, 0, 0}, 0},
                               -static_cast<double>(actor.phase),
                               1.0F / ticks_a_frame,
                               actor.row});
        }
    }

    void moved() override {
        for (std::size_t i = 0; i < things_.size(); ++i) {
            things_[i].quad.position = {workload_.actors[i].x, workload_.actors[i].y};
            things_[i].quad.rotation = workload_.actors[i].rotation;
        }
    }

    void draw(int tick) override {
        target_.clear(backdrop);
        // The last frame has finished, so one buffer does the work of a ring.
        auto* const first =
            static_cast<QuadRecord*>(gl_.MapBufferRange(GL_ARRAY_BUFFER, 0, std::ssize(things_) * sizeof(QuadRecord),
                                                        GL_MAP_WRITE_BIT | GL_MAP_UNSYNCHRONIZED_BIT));
        QuadRecord* next = first;
        const Row* const rows = workload_.rows.data();
        const auto write = [&](const Thing& thing) {
            const Row row = rows[thing.row];
            QuadRecord quad = thing.quad;
            quad.cell =
                row.first + static_cast<std::uint32_t>((tick - thing.start_tick) * thing.frames_a_tick) % row.count;
            *next++ = quad;
        };
        const Vec2 middle{screen.width / 2, screen.height / 2};
        const float reach = workload_.header.reach;
        const bool sorts = workload_.header.sorted != 0;
        order_.clear();
        for (const Thing& thing : things_) {
            const Vec2 at = thing.quad.position - middle;
            if (std::max(std::abs(at.x) - middle.x, std::abs(at.y) - middle.y) < reach) {
                if (sorts) {
                    order_.emplace_back(thing.quad.position.y, &thing);
                } else {
                    write(thing);
                }
            }
        }
        std::sort(order_.begin(), order_.end());
        std::for_each(order_.begin(), order_.end(), [&](const auto& entry) { write(*entry.second); });
        gl_.UnmapBuffer(GL_ARRAY_BUFFER);
        gl_.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(next - first));
        gl_.Finish();
    }

    Image picture() override { return target_.read(); }
    std::string device() override { return std::string(gl_.names.renderer); }

private:
    struct QuadRecord {
        Vec2 position, scale;
        float rotation;
        Color tint, flash;
        std::uint32_t cell;
    };
    struct Thing {
        QuadRecord quad;
        double start_tick;
        float frames_a_tick;
        std::uint32_t row;
    };

    Workload& workload_;
    Headless target_{{.size = screen}};
    detail::Device gl_{target_.loader()};
    /// For its atlas, its vertex array and its blending.
    BareQuads setting_{gl_, workload_.atlas};
    std::vector<Thing> things_;
    std::vector<std::pair<float, const Thing*>> order_;
};

} // namespace

std::unique_ptr<Contender> instancing_contender(Workload& workload) {
    return std::make_unique<Instancing>(workload);
}

} // namespace flipbook::bench
