#include "render/crowd/camera_lists.hpp"
#include "render/crowd/edit_queue.hpp"
#include "render/crowd/kernels.hpp"
#include "support/batch.hpp"

namespace flipbook::test {
namespace {

using namespace detail;

/// A crowd with no GL, beside a plain array of the same sprites.
struct World {
    World(unsigned seed, int count, bool has_z) : dice(seed), is_3d(has_z) {
        store().reserve(2 * count + 10'000, has_z ? column_set<ZColumn>() : ColumnSet{});
        for (int i = 0; i < count; ++i) {
            add();
        }
    }

    CrowdStore& store() { return edits.store(); }
    float coordinate() { return dice.one_in(500) ? dice.real(-1e6F, 1e6F) : std::round(dice.real(0, 1000) * 2) / 2; }
    Sprite random_sprite() {
        const float scale = dice.one_in(300) ? 100 : 1;
        return {.sheet = sheet,
                .position = {dice.one_in(1000) ? NAN : coordinate(), coordinate()},
                .scale = {scale, -scale},
                .layer = static_cast<std::int16_t>(dice.whole(-1, 1)),
                .visible = !dice.one_in(30)};
    }
    void add() {
        const Sprite sprite = random_sprite();
        const float height = is_3d ? coordinate() : 0;
        const SpriteId id = height != 0 ? store().add(sprite, {height}) : edits.add(sprite);
        const std::size_t index = id.index();
        ids.resize(std::max(ids.size(), index + 1));
        ids[index] = id;
        sprites.resize(std::max(sprites.size(), index + 1));
        z.resize(sprites.size());
        sprites[index] = sprite;
        z[index] = height;
    }
    void edit() {
        const auto index = static_cast<std::uint32_t>(dice.whole(0, static_cast<int>(sprites.size()) - 1));
        if (!sprites[index] || dice.one_in(4)) {
            add();
        } else if (dice.one_in(4)) {
            edits.remove(ids[index]);
            sprites[index].reset();
        } else if (dice.one_in(2)) {
            edits.set_position(ids[index], sprites[index]->position += {dice.whole(-2, 2), dice.whole(-2, 2)});
        } else {
            sprites[index] = random_sprite();
            edits.set(ids[index], *sprites[index]);
        }
    }
    void move_many() {
        const std::size_t first = dice.one_in(2) ? 0 : sprites.size() / 3;
        std::vector<Vec2> positions(sprites.size() - first);
        for (std::size_t i = first; i < sprites.size(); ++i) {
            positions[i - first] = sprites[i] ? sprites[i]->position = {coordinate(), coordinate()} : Vec2{NAN, -NAN};
        }
        store().set_positions({positions.data(), positions.size(), sizeof(Vec2), first});
    }

    void resize_many() {
        const bool only_mirrors = dice.one_in(2);
        std::vector<Vec2> scales(sprites.size(), {1, 1});
        for (std::size_t i = 0; i < sprites.size(); ++i) {
            if (sprites[i]) {
                scales[i] = sprites[i]->scale =
                    only_mirrors ? Vec2{sprites[i]->scale.x, -sprites[i]->scale.y} : random_sprite().scale;
            }
        }
        store().set_scales({scales.data(), scales.size()});
    }

    /// The sheet's corners are 5 from its pivot.
    [[nodiscard]] bool is_seen(std::size_t i, const WorldBox& view, float margin = 0) const {
        if (!sprites[i] || !sprites[i]->visible) {
            return false;
        }
        const Vec3 at{sprites[i]->position.x, sprites[i]->position.y, z[i]};
        const float reach = (5 + margin) * sprites[i]->scale.x;
        const auto overlaps = [&](int axis) {
            return at[axis] + reach >= view.low[axis] && at[axis] - reach <= view.high[axis];
        };
        return overlaps(0) && overlaps(1) && overlaps(2);
    }

    Dice dice;
    bool is_3d;
    SheetStore sheets = roomy_store();
    SheetId sheet = sheets.add(Sheet::from_image(Image({6, 8}, red)));
    EditQueue edits{sheets, 1 << 20};
    std::vector<std::optional<Sprite>> sprites;
    std::vector<SpriteId> ids;
    std::vector<float> z;
    Workers workers{1};
    Sorter sorter{workers};
    CameraLists lists{sorter};
    /// The GPU's copy of each list.
    std::array<std::vector<std::uint32_t>, CameraLists::most> copies;
    std::size_t bytes_sent = 0;

    /// Returns the GPU's copy, or null if it needs none.
    const std::vector<std::uint32_t>* draw(const Sight& sight, int frame) {
        store().refresh();
        const std::size_t slot = lists.choose(store(), sight, tick_time(frame));
        DrawList& list = *lists.at(slot);
        list.update(store());
        bytes_sent = list.is_needed() ? send(list, copies.at(slot)) : 0;
        return list.is_needed() ? &copies.at(slot) : nullptr;
    }

    static std::size_t send(DrawList& list, std::vector<std::uint32_t>& copy) {
        MirroredArray<std::uint32_t>& indices = list.indices();
        std::size_t bytes = indices.unsent.size() * sizeof copy[0];
        if (const Splice* splice = list.unsent_splice()) {
            const std::vector<std::uint32_t> old = std::exchange(copy, {});
            for (auto piece = splice->pieces().begin(); copy.size() < splice->size();) {
                piece += piece + 1 != splice->pieces().end() && piece[1].start == copy.size() ? 1 : 0;
                copy.push_back(piece->source >= SplicePiece::arrives
                                   ? piece->source - SplicePiece::arrives
                                   : old.at(piece->source + copy.size() - piece->start));
            }
            bytes += splice->pieces().size_bytes();
            list.note_splice_sent();
        }
        copy.resize(indices.rows.size());
        indices.unsent.for_each([&](std::uint32_t row) { copy.at(row) = indices.rows.at(row); });
        indices.unsent.clear();
        return bytes;
    }
};

TEST(DrawList, HoldsAllThatIsSeenInOrderThroughAnyEdits) {
    for (unsigned seed = 0; seed < 12; ++seed) {
        World world(seed, seed % 3 == 0 ? 20'000 : 900, seed % 2 == 1);
        Dice& dice = world.dice;
        ListOrder order;
        Vec2 corner;
        float side = 100;
        for (int frame = 0; frame < 60; ++frame) {
            for (int edits = dice.one_in(10) ? 1500 : dice.whole(0, 20); edits > 0; --edits) {
                world.edit();
            }
            if (dice.one_in(15)) {
                world.resize_many();
            }
            if (dice.one_in(40)) {
                world.move_many();
            }
            if (dice.one_in(8)) {
                order = {dice.one_in(2), std::array<Vec3, 3>{{{}, {0, 1, 0}, {0.5F, -1, 2}}}.at(dice.whole(0, 2))};
            }
            corner = dice.one_in(8) ? Vec2{dice.real(-200, 900), dice.real(-200, 900)} : corner + Vec2{2, -1};
            side = dice.one_in(8) ? std::array{30.0F, 200.0F, 3000.0F}.at(dice.whole(0, 2)) : side;
            const float left = side > 1000 ? -1000 : corner.x;
            const float top = side > 1000 ? -1000 : corner.y;
            // Two cameras take turns.
            const float shift = frame % 2 == 0 || side > 1000 ? 0 : 300;
            const WorldBox view{{left + shift, top, -1}, {left + shift + side, top + side, 3 * side}};
            const std::vector<std::uint32_t>* const sent = world.draw({{view}, order}, frame / 2);

            std::vector<std::uint32_t> expected;
            for (std::uint32_t i = 0; i < world.sprites.size(); ++i) {
                if (world.is_seen(i, view)) {
                    expected.push_back(i);
                }
            }
            const auto key = [&](std::uint32_t i) {
                const Sprite& sprite = *world.sprites[i];
                return std::pair(order.by_layer ? sprite.layer : 0,
                                 dot(order.axis, {sprite.position.x, sprite.position.y, world.z[i]}));
            };
            std::stable_sort(expected.begin(), expected.end(), [&](auto a, auto b) { return key(a) < key(b); });
            if (sent == nullptr) {
                ASSERT_FALSE(order.sorts());
                ASSERT_GT(expected.size(), world.sprites.size() / 3) << "seed " << seed << ", frame " << frame;
                continue;
            }
            std::vector<std::uint32_t> seen;
            std::copy_if(sent->begin(), sent->end(), std::back_inserter(seen),
                         [&](std::uint32_t i) { return world.is_seen(i, view); });
            ASSERT_EQ(seen, expected) << "seed " << seed << ", frame " << frame;
            ASSERT_LE(sent->size(), 2 * expected.size() + 100) << "seed " << seed << ", frame " << frame;
        }
    }
}

TEST(DrawList, WhatIsSentFollowsWhatMoved) {
    World world(1, 20'000, false);
    int frame = 0;
    const auto bytes_sent = [&] {
        world.draw({.order = {.axis = {0, 1, 0}}}, ++frame);
        return world.bytes_sent;
    };
    world.edits.set(world.ids[7], {.sheet = world.sheet, .position = {0, 500}});
    EXPECT_EQ(bytes_sent(), 4 * 20'000);
    EXPECT_EQ(bytes_sent(), 0);
    for (const float y : {502.0F, 3.0F}) {
        world.edits.set_position(world.ids[7], {0, y});
        EXPECT_THAT(bytes_sent(), AllOf(testing::Gt(0), testing::Le(200))) << y;
    }
    for (std::uint32_t index = 0; index < 300; ++index) {
        world.edits.set_position(world.ids[index * 61], {0, world.coordinate()});
    }
    EXPECT_THAT(bytes_sent(), AllOf(testing::Gt(0), testing::Le(300 * 25)));
}

TEST(DrawList, EachCameraKeepsItsOwn) {
    World world(3, 20'000, false);
    const ListOrder by_y{.axis = {0, 1, 0}};
    // A minimap, and a split screen whose halves all but coincide.
    const std::array<WorldBox, 3> views{
        {{{-9, -9, 0}, {1009, 1009, 0}}, {{0, 0, 0}, {99, 99, 0}}, {{20, 0, 0}, {119, 99, 0}}}};
    for (int frame = 0; frame < 4; ++frame) {
        for (const WorldBox& view : views) {
            world.draw({{view}, by_y}, frame);
            EXPECT_EQ(world.bytes_sent > 0, frame == 0);
        }
    }
    // One that never stops moving and turning still has only one.
    for (int frame = 4; frame < 300; ++frame) {
        const auto left = static_cast<float>(frame % 9 * 100);
        world.draw({{{{left, 0, 0}, {left + 99, 99, 0}}}, {.axis = {left, 1, 0}}}, frame);
        EXPECT_EQ(world.lists.at(3), nullptr);
    }
    EXPECT_EQ(world.lists.at(0), nullptr) << "the minimap is long gone";
}

TEST(Locator, FindsExactlyWhatTouchesOverSeveralPages) {
    for (unsigned seed = 0; seed < 2; ++seed) {
        World world(seed, 70'000 * (2 - static_cast<int>(seed)), seed == 1);
        Dice& dice = world.dice;
        for (int search = 0; search < 45; ++search) {
            for (int edits = search == 30 ? 20'000 : dice.whole(0, 200); edits > 0; --edits) {
                world.edit();
            }
            if (search == 2 || search == 40) {
                world.resize_many();
            }
            if (search == 4) {
                world.move_many();
            }
            // Whole numbers and halves, so that no sum rounds.
            const Vec3 low{std::round(dice.real(-100, 900)), std::round(dice.real(-100, 900)), 0};
            const auto side = static_cast<float>(dice.one_in(3) ? 0 : dice.whole(1, 400));
            const WorldRegion region{{low, {low[0] + side, low[1] + side, 600}}, static_cast<float>(dice.whole(0, 2))};
            std::vector<std::uint32_t> expected;
            for (std::uint32_t i = 0; i < world.sprites.size(); ++i) {
                if (world.is_seen(i, region.box, region.margin)) {
                    expected.push_back(i);
                }
            }
            const std::span<const std::uint32_t> found = world.store().find(region);
            ASSERT_EQ(std::vector(found.begin(), found.end()), expected) << "seed " << seed << ", search " << search;
        }
    }
}

TEST(SphereTree, LooksAtLittleButTheAnswerHoweverTheSpritesLie) {
    constexpr std::uint32_t count = 40'000;
    enum Layout { even, far_towns, parked, one_giant, one_row };
    for (const Layout layout : {even, far_towns, parked, one_giant, one_row}) {
        Dice dice(1);
        std::vector<Vec2> positions(count);
        std::vector<Vec2> scales(count, {1, 1});
        std::vector<float> reaches(count, 1);
        for (Vec2& position : positions) {
            position = layout == one_row ? Vec2{dice.real(0, 2e4F), 500} : Vec2{dice.real(0, 1000), dice.real(0, 1000)};
            position += Vec2{1e6F, 1e6F} * static_cast<float>(layout == far_towns ? dice.whole(0, 3) : 0);
            position = layout == parked && dice.one_in(50) ? Vec2{-1e6F, -1e6F} : position;
        }
        reaches[9] = scales[9].x = layout == one_giant ? 1e5F : 1;
        Scratch<SphereTree::Point> room;
        std::size_t looked_at = 0;
        SphereTree({0, count, positions.data(), nullptr, scales.data(), reaches.data()}, room)
            .find({{{450, 450, 0}, {550, 550, 0}}, 2},
                  [&](const SphereTree::Group& group) { looked_at += group.rows.size(); });
        EXPECT_THAT(looked_at, AllOf(testing::Gt(count / 500), testing::Lt(count / 30))) << layout;
    }
}

TEST(Threads, MayReadOneCrowdWhoseChangesAreStillQueued) {
    World world(1, 100, false);
    world.edits.remove(world.ids[1]);
    world.edits.set_position(world.ids[0], {7, 8});
    Workers readers(2);
    readers.run(readers.count(), [&](std::size_t /*part*/) {
        EXPECT_FALSE(world.edits.contains(world.ids[1]));
        EXPECT_EQ(world.store().get(0).position, (Vec2{7, 8}));
    });
}

TEST(CrowdKernels, AgreeWithTheirScalarDefinitions) {
    on_every_instruction_set([] {
        for (const bool has_z : {false, true}) {
            World world(2, 1003, has_z);
            const SpherePage spheres = world.store().spheres_from(0);
            const WorldRegion region{{{100, 200, -1}, {700, 600, 500}}, 1.5F};
            const Vec3 axis{0.3F, -0.7F, 0.1F};
            std::vector<std::uint32_t> found(spheres.count);
            found.resize(scan_spheres(spheres, region, found.data()));
            std::vector<DepthKey> keys(spheres.count);
            const KeyRange range = write_depth_keys(spheres, axis, keys.data());
            std::vector<std::uint32_t> touching;
            for (std::uint32_t i = 0; i < spheres.count; ++i) {
                ASSERT_EQ(keys[i], depth_key_along(axis, spheres.at(i)));
                if (spheres[i].touches(region)) {
                    touching.push_back(i);
                }
            }
            EXPECT_EQ(found, touching);
            EXPECT_GT(found.size(), 50);
            EXPECT_EQ(range, (KeyRange{*std::min_element(keys.begin(), keys.end()),
                                       *std::max_element(keys.begin(), keys.end())}));
        }
        constexpr std::size_t count = 50;
        for (std::size_t bad = 0; bad <= count; ++bad) {
            std::vector<float> from(count + 1, 3e38F);
            from[bad] = -HUGE_VALF;
            alignas(cache_line_bytes) std::array<std::array<float, 80>, 5> to{};
            const std::size_t start = bad % 16;
            const auto copy = [&](std::size_t row, float* also_to, Compare compare) {
                return copy_floats(from.data(), count, &to.at(row)[start], also_to, compare);
            };
            EXPECT_EQ(copy(0, nullptr, Compare::nothing), (CopiedFloats{bad == count}));
            EXPECT_EQ(copy(1, &to[2][start], Compare::nothing), (CopiedFloats{bad == count}));
            std::fill_n(&to[3][start], count, -3e38F);
            EXPECT_EQ(copy(3, &to[4][start], Compare::magnitudes), (CopiedFloats{bad == count, bad != count}));
            std::array<float, 80> expected{};
            std::copy_n(from.begin(), count, &expected[start]);
            EXPECT_THAT(to, testing::Each(expected));
        }
    });
}

} // namespace

} // namespace flipbook::test
