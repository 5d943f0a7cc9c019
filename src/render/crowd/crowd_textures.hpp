#pragma once

#include "render/crowd/crowd_store.hpp"
#include "render/crowd/patcher.hpp"
#include "render/crowd/staging.hpp"

namespace flipbook::detail {

/// The GPU's copy of a crowd's arrays, columns, motions and tracks.
class CrowdTextures {
public:
    /// In the order of `CrowdStore::Arrays::all`, and of their texture units.
    enum Array { sprites, positions, scales, rotations, array_count };

    CrowdTextures(const Device& gl, const DeviceLimits& limits, Patcher& patcher, Streaming way);

    /// The most sprites that the device's textures can hold.
    [[nodiscard]] std::size_t most_sprites(ColumnSet columns) const;
    /// Makes room for `count` sprites, which must not be over that. The GPU copies what it has. Returns false, and
    /// changes nothing, if the driver refuses.
    [[nodiscard]] bool reserve(std::size_t count, ColumnSet columns);

    /// The same for the texels of the `MotionTable`, with some to spare. It throws instead, and returns the room.
    std::size_t reserve_motions(std::size_t texels);
    /// For any array but `sprites`.
    [[nodiscard]] Staging& staging(Array array) { return staging_.at(array - 1); }
    /// These three return the bytes sent.
    std::size_t send_staged(BindingGuard& bindings);
    /// Of the columns, it sends only those that will be `read`. If `seen` is given, the unsent rows of a streamed array
    /// stay unsent unless they are in it.
    std::size_t send(CrowdStore& store, ColumnSet read, std::optional<std::span<const std::uint32_t>> seen,
                     BindingGuard& bindings);
    /// Sends the tracks, and binds them and the arrays, but for the rotations.
    std::size_t bind(CrowdStore& store, BindingGuard& bindings);
    /// For a sampler that a draw will not read: WebGL refuses it if a texture of another kind is there. After `bind`.
    void bind_stand_in(GLuint unit, BindingGuard& bindings) const {
        bindings.texture(unit, GL_TEXTURE_2D, tracks_.name());
    }
    /// These three come after `bind`, for the shaders that read them.
    void bind_array(Array array, BindingGuard& bindings) const {
        arrays_[array] ? arrays_[array]->bind(bindings) : bind_stand_in(crowd_sprites_unit + array, bindings);
    }
    void bind_columns(BindingGuard& bindings) const {
        columns_ ? columns_->bind(bindings) : bind_stand_in(crowd_columns_unit, bindings);
    }
    void bind_motions(BindingGuard& bindings) const {
        motions_ ? motions_->bind(bindings) : bind_stand_in(crowd_motions_unit, bindings);
    }
    [[nodiscard]] ColumnStarts column_starts(ColumnSet in_use) const;

    /// These two are in host_positions.cpp. The first throws if the buffer cannot give so many.
    void copy_positions(const HostBuffer& buffer, TableRange indices);
    /// Waits for the GPU, and tells the store where its unseen sprites among these are.
    void read_positions(CrowdStore& store, TableRange indices) const;

private:
    /// An array or a column, and where the GPU keeps it.
    struct Mirror {
        ResidentRows& rows;
        const DataTexture& texture;
        std::size_t first_texel;
    };
    template <class Visit> void for_each_mirror(CrowdStore& store, ColumnSet columns, Visit visit);
    /// Sends the long runs of unsent rows, and lists the other rows. `may_join` lets it send rows that have not
    /// changed.
    std::size_t send_runs(const Mirror& mirror, bool may_join, BindingGuard& bindings);
    std::size_t write(const Mirror& mirror, TableRange rows) const;
    [[nodiscard]] std::size_t column_texels(ColumnSet columns, std::size_t count, ColumnStarts& starts) const;
    void move_columns_to(const DataTexture& fresh, const ColumnStarts& starts, BindingGuard& bindings) const;
    void check(const HostBuffer& buffer, std::size_t count) const;

    const Device& gl_;
    const DeviceLimits& limits_;
    Patcher& patcher_;
    std::size_t capacity_ = 0;
    /// Until then, growing need copy nothing.
    bool has_content_ = false;
    std::array<std::optional<DataTexture>, array_count> arrays_;
    /// They share one texture, so that a new kind takes no sampler. Each starts a line of it.
    std::optional<DataTexture> columns_;
    ColumnStarts starts_{};
    std::optional<DataTexture> motions_;
    MirrorTexture tracks_;
    MirrorTexture steps_;
    std::array<Staging, array_count - 1> staging_;
    std::vector<std::uint32_t> scattered_;
    /// A part of a host's buffer, as it lies there.
    std::optional<DataTexture> host_words_;
};

} // namespace flipbook::detail
