#pragma once

#include "render/crowd/draw_list.hpp"
#include "render/mirror_texture.hpp"

namespace flipbook::detail {

/// Where the particles of a crowd's emitters go among the entries of one draw list. An emitter that sorts as one takes
/// one row however many it has, and a row that is as it was is not sent again.
class Insertions {
public:
    Insertions(const Device& gl, const DeviceLimits& limits, Sorter& sorter)
        : sorter_(sorter), texture_(gl, limits, crowd_insertions_unit, sizeof(Insertion)) {}

    /// A draw calls this with the emitters near its view, in the order of their indices, and then one of the next two.
    void choose(const CrowdStore& store, std::span<const std::uint32_t> emitters, const ListOrder& order, Time now);
    /// For a list of every index in turn, which the GPU then sorts. Returns whether the rows have changed.
    bool place_by_index();
    /// The list must be up to date.
    void place_in(DrawList& list, const CrowdStore& store, Time now);

    /// Of the chosen emitters; and of those among them whose particles are each sorted.
    [[nodiscard]] std::size_t slot_count() const { return slot_count_; }
    [[nodiscard]] std::size_t loose_slot_count() const { return loose_slot_count_; }
    /// How many quads the rows add.
    [[nodiscard]] std::size_t quad_count() const { return quad_count_; }
    [[nodiscard]] std::span<const Insertion> rows() const { return rows_.rows; }
    /// As `entry_of_quad` in shaders/lib/movers.glsl: a place in the list, or else the index of an emitter.
    struct Entry {
        std::uint32_t place = 0;
        bool is_particle = false;
    };
    [[nodiscard]] Entry entry_of_quad(std::uint32_t quad) const;
    /// Leaves the texture bound, and returns the bytes sent.
    std::size_t send(BindingGuard& bindings) { return texture_.send(rows_, bindings); }

private:
    struct Chosen {
        std::uint32_t index = 0;
        std::uint32_t slot_count = 0;
        bool is_loose = false;
    };

    void add_row(std::size_t row, std::uint32_t place, std::uint32_t index, std::uint32_t slots);
    /// Lists all that needs a row in `pieces_`, with its sort keys.
    SortRanges list_pieces(const DrawList& list, const CrowdStore& store, Time now);

    Sorter& sorter_;
    std::vector<Chosen> chosen_;
    std::size_t slot_count_ = 0;
    std::size_t loose_slot_count_ = 0;
    struct Piece {
        std::uint32_t index = 0;
        /// As `Insertion` has it.
        std::uint32_t slots = 0;
        DepthKey key = 0;
    };
    std::vector<Piece> pieces_;
    std::size_t quad_count_ = 0;
    MirroredArray<Insertion> rows_;
    MirrorTexture texture_;
};

} // namespace flipbook::detail
