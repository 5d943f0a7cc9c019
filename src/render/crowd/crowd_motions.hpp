#pragma once

#include "motion/emitter_record.hpp"
#include "motion/motion_record.hpp"
#include "motion/motion_traits.hpp"
#include "render/crowd/motion_table.hpp"

#include <memory>
#include <vector>

namespace flipbook::detail {

/// An emitter in a crowd.
struct LiveEmitter {
    /// Throws as `EmitterPlan` does.
    explicit LiveEmitter(const Emitter& given) : value(given), plan(given) {}

    /// Its sprite has the place that the last draw saw. The crowd's own arrays have the rest of that sprite.
    Emitter value;
    EmitterPlan plan;
    TableRange record{};
    TableRange trail{};
    /// Round the waypoints, and the largest scale among them.
    Extent trail_box{};
    float trail_scale = 0;
    /// Its position came from a host's buffer, so nothing is known of its way.
    bool was_unseen = false;
    /// No draw has seen it yet, so it has left nothing behind.
    bool is_new = true;
};

/// The motions and the emitters of a crowd's sprites, by their indices. It makes no GL call.
class CrowdMotions {
public:
    /// A motion that has its place in the table, and no sprite yet. Giving it one cannot fail.
    class Prepared {
    public:
        Prepared(Prepared&& other) noexcept;
        Prepared& operator=(Prepared&&) = delete;
        ~Prepared();

        [[nodiscard]] bool moves() const { return record_.count > 0; }
        [[nodiscard]] bool emits() const { return emitter_ != nullptr; }
        [[nodiscard]] std::uint32_t first_texel() const { return record_.first; }

    private:
        friend class CrowdMotions;
        explicit Prepared(CrowdMotions& owner) : owner_(owner) {}

        CrowdMotions& owner_;
        TableRange record_{};
        MotionTraits traits_{};
        std::unique_ptr<LiveEmitter> emitter_;
    };

    explicit CrowdMotions(std::size_t most_texels) : table_(most_texels), most_slots_(most_texels) {}

    /// These two are for the sprite at that index. They throw if the motion or the emitter is not sound, or there is no
    /// room for it.
    Prepared prepare(std::size_t index, const Motion& motion, Vec2 position);
    Prepared prepare(std::size_t index, const Emitter& emitter);
    /// The index must have no motion.
    void attach(std::uint32_t index, Prepared prepared, Vec2 position);
    /// `texel` is where its record is.
    void detach(std::uint32_t index, std::uint32_t texel);
    void clear();

    /// Moves the emitter to where its sprite now is, and adds that step to its trail.
    void steer(std::uint32_t index, const Sprite& sprite, Time now, std::optional<Time> seen_before, Time history);

    [[nodiscard]] MotionRecord record(std::uint32_t texel) const { return MotionRecord(table_.at(texel)); }
    [[nodiscard]] LiveEmitter& emitter(std::size_t index) const { return *emitters_[movers_[index].emitter]; }
    /// How far from its own position a sprite that moves can ever reach, if its frames reach `radius` at a scale of 1.
    [[nodiscard]] float reach_of(std::size_t index, Vec2 position, float scale, float radius) const;
    /// Where it was when it was last sorted; null if it stays at its own position.
    [[nodiscard]] const Vec2* sorted_at(std::size_t index) const {
        return index < movers_.size() && movers_[index].travels ? &movers_[index].sorted_at : nullptr;
    }
    void set_sorted_at(std::size_t index, Vec2 point) { movers_[index].sorted_at = point; }

    [[nodiscard]] bool empty() const { return count_ == 0; }
    [[nodiscard]] std::size_t size() const { return count_; }
    /// Of all its emitters.
    [[nodiscard]] std::size_t slot_count() const { return slots_; }
    [[nodiscard]] bool any_turns() const { return turning_ > 0; }
    /// Since the crowd was made, so that the shaders do not change with each puff.
    [[nodiscard]] bool has_had_emitters() const { return has_had_emitters_; }
    /// No motion or emitter has multiplied a scale by more.
    [[nodiscard]] float most_growth() const { return most_growth_; }
    /// The sprites whose position changes with the time.
    [[nodiscard]] const RowSet& travellers() const { return travellers_; }
    [[nodiscard]] const RowSet& emitter_indices() const { return emitter_indices_; }
    /// The emitters whose sprite may have been put elsewhere since the last draw.
    [[nodiscard]] RowSet& displaced() { return displaced_; }
    [[nodiscard]] MotionTable& table() { return table_; }

private:
    struct Mover {
        static constexpr std::uint32_t no_emitter = (1U << 30) - 1;

        Vec2 sorted_at{};
        /// As `MotionTraits` has them.
        float range = 0;
        float growth = 1;
        /// Its place in `emitters_`.
        std::uint32_t emitter : 30 = no_emitter;
        std::uint32_t travels : 1 = 0;
        std::uint32_t turns : 1 = 0;
    };

    void prepare_motion(Prepared& prepared, std::size_t index, const Motion& motion, Vec2 position);
    /// The first `kept` waypoints are in the table already.
    void write_emitter(LiveEmitter& emitter, std::size_t kept);
    void release(TableRange record, const LiveEmitter* emitter);

    MotionTable table_;
    /// So that an insertion for each fits in a texture.
    std::size_t most_slots_;
    std::size_t slots_ = 0;
    /// It ends after the highest index that has had a motion.
    PagedArray<Mover> movers_;
    std::vector<std::unique_ptr<LiveEmitter>> emitters_;
    /// The places in that which are null. It has room for them all.
    std::vector<std::uint32_t> free_emitters_;
    RowSet travellers_;
    RowSet emitter_indices_;
    RowSet displaced_;
    std::size_t count_ = 0;
    std::size_t turning_ = 0;
    float most_growth_ = 1;
    bool has_had_emitters_ = false;
};

} // namespace flipbook::detail
