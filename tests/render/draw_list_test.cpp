#include "render/crowd/draw_list.hpp"
#include "render/crowd/kernels.hpp"
#include "support/batch.hpp"

namespace flipbook::test {
namespace {

using namespace detail;

/// A crowd with no GL, beside a plain array of the same sprites.
struct World {
    World(unsigned seed, int count, bool has_z) : dice(seed) {
        store.reserve(2 * count + 10'000, has_z ? column_set<ZColumn>() : ColumnSet{});
        for (int i = 0; i < count; ++i) {
            add();
        }
    }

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
        const float height = store.has_z() ? coordinate() : 0;
        const std::size_t index = store.add(sprite, {height}).index();
        sprites.resize(store.index_count());
        z.resize(sprites.size());
        sprites[index] = sprite;
        z[index] = height;
    }
    void edit() {
        const auto index = static_cast<std::uint32_t>(dice.whole(0, static_cast<int>(sprites.size()) - 1));
        if (!sprites[index] || dice.one_in(4)) {
            add();
        } else if (dice.one_in(4)) {
            store.remove(index);
            sprites[index].reset();
        } else {
            sprites[index] = random_sprite();
            store.set(index, *sprites[index]);
        }
    }
    void move_all() {
        std::vector<Vec2> positions(sprites.size());
        for (std::size_t i = 0; i < sprites.size(); ++i) {
            positions[i] = sprites[i] ? sprites[i]->position = {coordinate(), coordinate()} : Vec2{};
        }
        store.set_positions({&positions[0].x, positions.size(), sizeof(Vec2)}, 0);
    }

    /// The sheet's corners are 5 from its pivot.
    [[nodiscard]] bool is_seen(std::size_t i, const WorldBox& view) const {
        if (!sprites[i] || !sprites[i]->visible) {
            return false;
        }
        const Vec3 at{sprites[i]->position.x, sprites[i]->position.y, z[i]};
        const float reach = 5 * sprites[i]->scale.x;
        const auto overlaps = [&](int axis) {
            return at[axis] + reach > view.low[axis] && at[axis] - reach < view.high[axis];
        };
        return overlaps(0) && overlaps(1) && overlaps(2);
    }

    Dice dice;
    SheetStore sheets = roomy_store();
    SheetId sheet = sheets.add(Sheet::from_image(Image({6, 8}, red)));
    CrowdStore store{sheets, 1 << 20};
    std::vector<std::optional<Sprite>> sprites;
    std::vector<float> z;
    Workers workers{1};
    Sorter sorter{workers};
    DrawList list{sorter};
};

/// Brings the copy up to date as the GPU's is, and returns how many rows that took.
std::size_t send(MirroredArray<std::uint32_t>& column, std::vector<std::uint32_t>& copy) {
    std::size_t sent = 0;
    copy.resize(column.rows.size());
    column.unsent.for_each([&](std::uint32_t row) {
        copy.at(row) = column.rows.at(row);
        ++sent;
    });
    column.unsent.clear();
    return sent;
}

TEST(DrawList, HoldsAllThatIsSeenInOrderThroughAnyEdits) {
    for (unsigned seed = 0; seed < 12; ++seed) {
        World world(seed, seed % 3 == 0 ? 20'000 : 900, seed % 2 == 1);
        Dice& dice = world.dice;
        std::vector<std::uint32_t> sent;
        ListOrder order;
        Vec2 corner;
        float side = 100;
        for (int frame = 0; frame < 60; ++frame) {
            for (int edits = dice.one_in(10) ? 1500 : dice.whole(0, 20); edits > 0; --edits) {
                world.edit();
            }
            if (dice.one_in(40)) {
                world.move_all();
            }
            if (dice.one_in(8)) {
                order = {dice.one_in(2), std::array<Vec3, 3>{{{}, {0, 1, 0}, {0.5F, -1, 2}}}.at(dice.whole(0, 2))};
            }
            corner = dice.one_in(8) ? Vec2{dice.real(-200, 900), dice.real(-200, 900)} : corner + Vec2{2, -1};
            side = dice.one_in(8) ? std::array{30.0F, 200.0F, 3000.0F}.at(dice.whole(0, 2)) : side;
            const float left = side > 1000 ? -1000 : corner.x;
            const float top = side > 1000 ? -1000 : corner.y;
            const WorldBox view{{left, top, -1}, {left + side, top + side, 3 * side}};
            world.store.refresh();
            world.list.update(world.store, view, order);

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
            if (!world.list.is_needed()) {
                ASSERT_FALSE(order.sorts());
                ASSERT_GT(expected.size(), world.sprites.size() / 3) << "seed " << seed << ", frame " << frame;
                continue;
            }
            send(world.list.indices(), sent);
            std::vector<std::uint32_t> seen;
            std::copy_if(sent.begin(), sent.end(), std::back_inserter(seen),
                         [&](std::uint32_t i) { return world.is_seen(i, view); });
            ASSERT_EQ(seen, expected) << "seed " << seed << ", frame " << frame;
            ASSERT_LE(sent.size(), 2 * expected.size() + 100) << "seed " << seed << ", frame " << frame;
        }
    }
}

TEST(DrawList, OneSpriteThatMovesALittleChangesLittleOfIt) {
    World world(1, 20'000, false);
    const ListOrder by_y{.axis = {0, 1, 0}};
    std::vector<std::uint32_t> sent;
    const auto frame = [&] {
        world.list.update(world.store, {}, by_y);
        return send(world.list.indices(), sent);
    };
    world.store.set(7, {.sheet = world.sheet, .position = {0, 500}});
    EXPECT_EQ(frame(), 20'000);
    EXPECT_EQ(frame(), 0);
    world.store.set(7, {.sheet = world.sheet, .position = {0, 502}});
    EXPECT_THAT(frame(), AllOf(testing::Gt(0), testing::Le(192)));
}

TEST(CrowdKernels, AgreeWithTheirScalarDefinitions) {
    on_every_instruction_set([] {
        for (const bool has_z : {false, true}) {
            World world(2, 1003, has_z);
            const BoundingSpheres spheres = world.store.spheres();
            const WorldBox box{{100, 200, -1}, {700, 600, 500}};
            const Vec3 axis{0.3F, -0.7F, 0.1F};
            std::vector<std::uint32_t> found(spheres.size());
            found.resize(scan_spheres(spheres, box, found.data()));
            std::vector<DepthKey> keys(spheres.size());
            const KeyRange range = write_depth_keys(spheres, axis, keys.data());
            std::vector<std::uint32_t> touching;
            for (std::uint32_t i = 0; i < spheres.size(); ++i) {
                ASSERT_TRUE(!spheres[i].is_placed() || keys[i] == depth_key(dot(axis, spheres.at(i))));
                if (spheres[i].touches(box)) {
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
            alignas(cache_line_bytes) std::array<std::array<float, 80>, 3> to{};
            const std::size_t start = bad % 16;
            EXPECT_EQ(copy_floats(from.data(), count, &to[0][start]), bad == count);
            EXPECT_EQ(copy_floats(from.data(), count, &to[1][start], &to[2][start]), bad == count);
            std::array<float, 80> expected{};
            std::copy_n(from.begin(), count, &expected[start]);
            EXPECT_THAT(to, testing::Each(expected));
        }
    });
}

} // namespace

} // namespace flipbook::test
