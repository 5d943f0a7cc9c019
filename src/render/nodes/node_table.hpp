#pragma once

#include "gl/stream.hpp"
#include "render/nodes/arranged_list.hpp"
#include "render/nodes/node_records.hpp"

namespace flipbook::detail {

/// The groups, clips and figures of one draw, as a table that its shaders read. So none of them breaks the batch.
class NodeTable {
public:
    /// The table lies in its texture for as long as this lives.
    class Sent {
    public:
        explicit Sent(Stream* stream) : stream_(stream) {}
        Sent(const Sent&) = delete;
        Sent& operator=(const Sent&) = delete;
        ~Sent() {
            if (stream_ != nullptr) {
                stream_->finish();
            }
        }

    private:
        Stream* stream_;
    };

    NodeTable(const Device& gl, const DeviceLimits& limits) : gl_(gl), limits_(limits) {}

    /// For the first context or a new one.
    void restart(Streaming way);
    /// Gives the job, which has its view, the list's nodes, and sends them. With `for_crowd`, the table starts with a
    /// `GuestRecord` for each sprite. Throws if the device cannot hold it.
    [[nodiscard]] Sent send(const ArrangedList& list, DrawJob& job, bool for_crowd, BindingGuard& bindings);
    /// Of the last one.
    [[nodiscard]] std::size_t bytes() const { return texel_count_ * texel_bytes; }

private:
    /// A group as one draw sees it.
    struct SeenGroup {
        NodeRun::Fate fate = NodeRun::boxed;
        /// What can be seen of the world through it and those round it; and the same in its sprites' coordinates.
        Extent in_world{};
        Extent for_sprites{};
        std::uint32_t record = 0;
        std::uint32_t clip = 0;
    };

    template <class Record, class... Fields> std::uint32_t append(const Fields&... fields);
    void add_clip(const Affine& unit_to_world, std::uint32_t flags, SeenGroup& group);
    void add_mask(const DrawJob& job, const GroupNode& node, SeenGroup& group);
    void add_group(const ArrangedList& list, const DrawJob& job, std::uint32_t index);
    void add_figures(const ArrangedList& list, const SpriteRun& run, std::uint32_t group, NodeRun& seen);
    void add_run(const ArrangedList& list, const DrawJob& job, std::size_t index);
    void write_guests(const ArrangedList& list) const;

    const Device& gl_;
    const DeviceLimits& limits_;
    Streaming way_ = Streaming::texture;
    /// Made when a draw first needs it.
    std::unique_ptr<Stream> stream_;

    Affine world_to_point_;
    Affine point_to_world_;
    Extent view_;
    bool has_cover_ = false;
    SheetTraits masks_;
    std::vector<SeenGroup> groups_;
    std::vector<NodeRun> runs_;
    Scratch<std::uint32_t> link_room_;
    std::uint32_t* links_ = nullptr;
    /// The stream's memory, while it is open.
    std::byte* texels_ = nullptr;
    std::size_t texel_count_ = 0;
    std::size_t first_segment_ = 0;
};

} // namespace flipbook::detail
