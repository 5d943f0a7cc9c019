#pragma once

#include "gl/device.hpp"

#include <array>
#include <optional>

namespace flipbook::detail {

/// The texture units that flipbook's shaders read. OpenGL ES 3.0 promises each stage 16: a fragment shader takes at
/// most 14 of them, and a vertex shader 13.
constexpr GLuint frame_table_unit = 0;
/// An array's stream, or a crowd's draw list.
constexpr GLuint stream_unit = 1;
constexpr GLuint first_atlas_unit = 2;
/// shaders/lib/atlas.glsl has a line for each bank.
constexpr GLuint most_atlas_banks = 8;
constexpr GLuint crowd_sprites_unit = first_atlas_unit + most_atlas_banks;
constexpr GLuint crowd_positions_unit = crowd_sprites_unit + 1;
constexpr GLuint crowd_scales_unit = crowd_sprites_unit + 2;
constexpr GLuint crowd_rotations_unit = crowd_sprites_unit + 3;
constexpr GLuint crowd_tracks_unit = crowd_sprites_unit + 4;
constexpr GLuint crowd_steps_unit = crowd_sprites_unit + 5;
/// All of a crowd's optional columns.
constexpr GLuint crowd_columns_unit = crowd_sprites_unit + 6;
/// What a pass before a crowd's draw reads besides the stream. The draw binds its own texture there afterwards.
constexpr GLuint pass_source_unit = crowd_steps_unit;
constexpr GLuint palette_unit = crowd_columns_unit + 1;
constexpr GLuint first_host_unit = palette_unit + 1;
constexpr GLuint host_units = 3;
/// The groups, clips and figures of a list.
constexpr GLuint node_unit = first_host_unit + host_units;
constexpr GLuint light_unit = node_unit + 1;
/// What a pass reads of a render target. No draw of sprites comes between.
constexpr GLuint picture_unit = first_host_unit;
/// A crowd's motions and emitters, and where its particles go among its sprites.
constexpr GLuint crowd_motions_unit = light_unit + 1;
constexpr GLuint crowd_insertions_unit = light_unit + 2;
constexpr GLuint unit_count = crowd_insertions_unit + 1;

/// Every binding is made through this. It notes what the host had bound there, and puts that back at its end.
class BindingGuard {
public:
    /// If it need not restore, it asks GL nothing. It then leaves unit 0 active, and no vertex array or buffer of
    /// ours bound, which the host's next calls could change.
    explicit BindingGuard(const Device& gl, bool restores = true) : gl_(gl), restores_(restores) {}
    BindingGuard(const BindingGuard&) = delete;
    BindingGuard& operator=(const BindingGuard&) = delete;
    ~BindingGuard();

    /// Leaves the unit active, and with no sampler object to override the texture's own filter.
    void texture(GLuint unit, GLenum target, GLuint name);
    void program(GLuint name);
    void vertex_array(GLuint name);
    void array_buffer(GLuint name);
    void copy_read_buffer(GLuint name);
    [[nodiscard]] bool restores() const { return restores_; }

private:
    struct SavedTexture {
        GLuint unit;
        GLenum target;
        GLuint texture;
        GLuint sampler;
    };

    void note(std::optional<GLuint>& saved, GLenum name, GLuint otherwise = 0) const;

    const Device& gl_;
    bool restores_;
    std::optional<GLuint> active_unit_;
    std::optional<GLuint> program_;
    std::optional<GLuint> vertex_array_;
    std::optional<GLuint> array_buffer_;
    std::optional<GLuint> copy_read_buffer_;
    /// No unit is used with more than two targets.
    std::array<SavedTexture, crowd_sprites_unit + unit_count> textures_;
    std::size_t texture_count_ = 0;
};

} // namespace flipbook::detail
