#include "support/c_api.hpp"
#include "support/level_samples.hpp"

namespace flipbook::test {
namespace {

class CLevel : public testing::Test {
protected:
    void open(const char* name, const flipbook_level_options* options = nullptr) {
        for (const auto& [path, bytes] : level_samples()) {
            folder.write(path, bytes);
        }
        EXPECT_OK(flipbook_level_load((folder.path / name).string().c_str(), options, level.place()));
    }
    std::int32_t layer_named(const char* name) {
        std::int32_t index = -1;
        EXPECT_OK(flipbook_level_find_layer(level, name, &index));
        return index;
    }
    flipbook_property property(flipbook_owner owner, const char* path) {
        flipbook_property found{};
        EXPECT_OK(flipbook_level_property(level, owner, path, &found));
        return found;
    }

    Folder folder;
    Owned<flipbook_level> level{flipbook_level_destroy};
};

TEST_F(CLevel, DescribesAndChangesItsLayers) {
    const flipbook_level_options options{.size = sizeof options, .position = {100, 0}, .scale = 2};
    open("map.tmx", &options);
    flipbook_level_info info{};
    ASSERT_OK(flipbook_level_describe(level, &info));
    EXPECT_EQ(std::tuple(std::string(info.name), info.layers, info.objects, info.tilesets, info.background.a),
              std::tuple("map", 6, 4, 2, 0));
    EXPECT_EQ(std::bit_cast<FloatRect>(info.bounds), FloatRect(100, 0, 32, 32));
    const std::int32_t ground = layer_named("land/ground");
    EXPECT_OK(flipbook_level_set_layer_visible(level, ground, 0));
    EXPECT_OK(flipbook_level_set_layer_opacity(level, ground, 0.25));
    EXPECT_OK(flipbook_level_set_layer_tint(level, ground, {1, 2, 3, 4}));
    flipbook_level_layer layer{};
    ASSERT_OK(flipbook_level_get_layer(level, ground, &layer));
    EXPECT_EQ(std::tuple(std::string(layer.name), layer.kind, layer.parent, layer.visible, layer.opacity, layer.tint.b,
                         layer.cells.width, layer.cell_height),
              std::tuple("ground", FLIPBOOK_LAYER_OF_TILES, layer_named("land"), 0, 0.25, 3, 2, 2));
    std::int32_t index = 0;
    EXPECT_TRUE(says(flipbook_level_find_layer(level, "sea", &index), FLIPBOOK_NOT_FOUND, "things"));
    EXPECT_EQ(flipbook_level_get_layer(level, -1, &layer), FLIPBOOK_NOT_FOUND);
}

TEST_F(CLevel, GivesAndChangesCellsAndTheirShapes) {
    open("map.tmx");
    const std::int32_t ground = layer_named("ground");
    flipbook_cell cell{};
    flipbook_vec2 center{};
    flipbook_level_tile tile{};
    ASSERT_OK(flipbook_level_cell_at(level, ground, {4.5, 1.5}, &cell));
    ASSERT_OK(flipbook_level_cell_center(level, ground, cell, &center));
    ASSERT_OK(flipbook_level_get_tile(level, ground, cell, &tile));
    EXPECT_EQ(std::tuple(cell.x, Vec2(center), tile.id, tile.flips),
              std::tuple(0, Vec2(5, 1), 0, FLIPBOOK_FLIP_X | FLIPBOOK_FLIP_DIAGONAL));
    const char* class_name = nullptr;
    ASSERT_OK(flipbook_level_tile_class(level, tile, &class_name));
    EXPECT_STREQ(class_name, "chest");

    const flipbook_level_object* shapes = nullptr;
    std::size_t count = 0;
    ASSERT_OK(flipbook_level_set_tile(level, ground, cell, {0, 0, FLIPBOOK_FLIP_Y}));
    ASSERT_OK(flipbook_level_cell_shapes(level, ground, cell, &shapes, &count));
    ASSERT_EQ(count, 1);
    EXPECT_EQ(
        std::tuple(std::string(shapes->class_name), shapes->point_count, std::bit_cast<FloatRect>(shapes->bounds)),
        std::tuple("wall", 4, FloatRect(5, 1.5, 1, 0.5)));
    EXPECT_EQ(property({FLIPBOOK_OF_SHAPE, 0}, "").members, 0);
    ASSERT_OK(flipbook_level_set_tile(level, ground, cell, {0, -1}));
    EXPECT_TRUE(flipbook_level_get_tile(level, ground, cell, &tile) == FLIPBOOK_OK && tile.id == -1);
    EXPECT_NE(flipbook_level_set_tile(level, ground, cell, {7, 0}), FLIPBOOK_OK);
    std::int32_t trees = 0;
    EXPECT_TRUE(flipbook_level_find_tileset(level, "trees", &trees) == FLIPBOOK_OK && trees == 1);
}

TEST_F(CLevel, GivesObjectsAndProperties) {
    open("map.tmx");
    std::int32_t door = 0;
    std::int32_t chest = 0;
    flipbook_level_object object{};
    EXPECT_TRUE(flipbook_level_find_object(level, "nobody", &door) == FLIPBOOK_OK && door == -1);
    EXPECT_EQ(flipbook_level_get_object(level, door, &object), FLIPBOOK_NOT_FOUND);
    ASSERT_OK(flipbook_level_find_object(level, "door", &door));
    ASSERT_OK(flipbook_level_find_object_by_id(level, property({FLIPBOOK_OF_OBJECT, door}, "key").text, &chest));
    ASSERT_OK(flipbook_level_set_object_visible(level, chest, 0));
    ASSERT_OK(flipbook_level_get_object(level, chest, &object));
    EXPECT_EQ(std::tuple(std::string(object.name), object.shape, Vec2(object.position), Vec2(object.points[0]),
                         object.visible, object.tile.id),
              std::tuple("chest", FLIPBOOK_OBJECT_TILE, Vec2(2, 16), Vec2(2, 12), 0, 0));
    const flipbook_level_object* shapes = nullptr;
    std::size_t count = 0;
    ASSERT_OK(flipbook_level_object_shapes(level, chest, &shapes, &count));
    EXPECT_TRUE(count == 1 && std::bit_cast<FloatRect>(shapes->bounds) == FloatRect(4, 12, 2, 1));

    const flipbook_property gold = property({FLIPBOOK_OF_OBJECT, chest}, "gold");
    EXPECT_EQ(std::tuple(gold.type, gold.integer, gold.number), std::tuple(FLIPBOOK_PROPERTY_INTEGER, 9, 9));
    EXPECT_EQ(property({FLIPBOOK_OF_TILE, 0, 0}, "gold").integer, 5);
    EXPECT_EQ(property({FLIPBOOK_OF_TILE, 0, 0}, "locked").type, FLIPBOOK_PROPERTY_FLAG);
    EXPECT_THAT(property({FLIPBOOK_OF_OBJECT, chest}, "sound").text, testing::EndsWith("creak.ogg"));
    EXPECT_EQ(property({}, "stats/speed").number, 1.5);
    EXPECT_EQ(property({}, "steps").members, 2);
    EXPECT_STREQ(property({}, "steps/1").text, "x");
    EXPECT_STREQ(property({}, "0").name, "story");
    EXPECT_EQ(property({}, "sky").color.a, 0x80);
    for (const char* missing : {"steps/2", "nothing", "nothing/speed", "stats/speed/more", "-1"}) {
        EXPECT_EQ(property({}, missing).type, FLIPBOOK_PROPERTY_NONE) << missing;
    }
    flipbook_property found{};
    EXPECT_EQ(flipbook_level_property(level, {FLIPBOOK_OF_TILESET, 2}, "", &found), FLIPBOOK_NOT_FOUND);
}

TEST_F(CLevel, ReadsAndChangesAnIntGrid) {
    open("world.ldtk");
    std::int32_t value = 0;
    ASSERT_OK(flipbook_level_set_value(level, layer_named("Walls"), {0, 0}, 7));
    EXPECT_TRUE(flipbook_level_get_value(level, layer_named("Walls"), {0, 0}, &value) == FLIPBOOK_OK && value == 7);
}

TEST(CTiles, ABadBlockChangesNoCell) {
    Owned layer(flipbook_tile_layer_destroy);
    ASSERT_OK(flipbook_tile_layer_create(3, 2, layer.place()));
    std::array<flipbook_tile, 2> tiles{{{4, FLIPBOOK_FLIP_Y}, {65'535}}};
    const auto at = [&](int x, int y) {
        flipbook_tile tile{};
        EXPECT_OK(flipbook_tile_layer_get(layer, x, y, &tile));
        return std::pair(tile.frame, tile.flips);
    };
    EXPECT_EQ(flipbook_tile_layer_set(layer, {2, 0, 1, 2}, tiles.data()), FLIPBOOK_INVALID_ARGUMENT);
    tiles[1].frame = 5;
    for (const flipbook_cells outside : {flipbook_cells{2, 0, 2, 1}, {-1, 0, 2, 1}, {INT32_MAX, 0, INT32_MAX, 1}}) {
        EXPECT_TRUE(says(flipbook_tile_layer_set(layer, outside, tiles.data()), FLIPBOOK_INVALID_ARGUMENT, "3x2"));
    }
    EXPECT_EQ(at(2, 0), std::pair(-1, 0));
    ASSERT_OK(flipbook_tile_layer_set(layer, {2, 0, 1, 2}, tiles.data()));
    EXPECT_THAT((std::array{at(2, 0), at(2, 1), at(3, 0)}),
                ElementsAre(std::pair(4, 2), std::pair(5, 0), std::pair(-1, 0)));
}

} // namespace
} // namespace flipbook::test
