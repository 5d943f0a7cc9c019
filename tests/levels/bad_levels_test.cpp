#include "support/common.hpp"
#include "support/containers.hpp"
#include "support/level_samples.hpp"

#include <zlib.h>

namespace flipbook::test {
namespace {

std::string packed_layer(Size size, const std::string& data, const std::string& method) {
    return tmx(tmx_layer("floor", size, data, R"(encoding="base64" compression=")" + method + '"'));
}

testing::AssertionResult map_is_refused(ErrorCode code, std::initializer_list<std::string_view> words,
                                        const std::string& text) {
    return refuses(code, words, [&] { return load_level("a.tmx", text); });
}

std::string replaced_in(const std::string& sample, const std::string& from, const std::string& to) {
    std::string text = level_samples().at(sample);
    return text.replace(text.find(from), from.size(), to);
}

TEST(BadLevels, CompressedCellsMustBeWholeAndNoMore) {
    for (const auto& [method, data] : Files{{"zlib", zlib_cells}, {"gzip", gzip_cells}, {"zstd", zstd_cells}}) {
        SCOPED_TRACE(method);
        const Level level = load_level("a.tmx", packed_layer({8, 8}, data, method));
        EXPECT_EQ(level.tile(0, {7, 7}), LevelTile{});
        EXPECT_EQ(level.tile(0, {6, 7}), (LevelTile{0, 2}));
        constexpr ErrorCode code = ErrorCode::broken_file;
        EXPECT_TRUE(map_is_refused(code, {"a.tmx", "\"floor\"", "cut short"}, packed_layer({8, 9}, data, method)));
        EXPECT_TRUE(map_is_refused(code, {"a.tmx", "\"floor\"", "more than"}, packed_layer({8, 7}, data, method)));
        EXPECT_TRUE(map_is_refused(code, {"\"floor\"", "cut short"},
                                   packed_layer({8, 8}, data.substr(0, data.size() - 8), method)));
        EXPECT_TRUE(map_is_refused(code, {"\"floor\"", "damaged"}, packed_layer({8, 8}, "AAAA" + data, method)));
    }
}

TEST(BadLevels, ABombIsNotUnpacked) {
    const std::vector<Bytef> zeros(8 << 20);
    std::string packed(20'000, '\0');
    uLongf size = packed.size();
    ASSERT_EQ(compress(reinterpret_cast<Bytef*>(packed.data()), &size, zeros.data(), zeros.size()), Z_OK);
    const std::string uri = data_uri(packed.substr(0, size));
    const std::string bomb = uri.substr(uri.find(',') + 1);
    refuse_allocations_over(1 << 20);
    EXPECT_TRUE(
        map_is_refused(ErrorCode::broken_file, {"\"floor\"", "more than its 64"}, packed_layer({8, 8}, bomb, "zlib")));
    EXPECT_TRUE(map_is_refused(ErrorCode::over_limit, {"\"floor\"", "most_cells"},
                               packed_layer({99'999, 99'999}, bomb, "zlib")));
    refuse_allocations_over(SIZE_MAX);
}

TEST(BadLevels, ScatteredCellsCountForTheMemoryThatTheyTake) {
    std::string chunks;
    for (int i = 0; i < 100; ++i) {
        chunks += R"(<chunk y="0" width="1" height="1" x=")" + std::to_string(i * 64) + R"(">1</chunk>)";
    }
    EXPECT_TRUE(refuses(ErrorCode::over_limit, {"most_cells"}, [&] {
        return load_level("a.tmx", tmx(tmx_layer("floor", {}, chunks), R"(infinite="1")"), {.most_cells = 10'000});
    }));
}

TEST(BadLevels, NameTheFileTheLayerAndTheCause) {
    constexpr ErrorCode broken = ErrorCode::broken_file;
    const auto floor_of = [](const std::string& data) { return tmx(tmx_layer("floor", {2, 1}, data)); };
    EXPECT_TRUE(map_is_refused(broken, {"a.tmx", "\"floor\"", "tile 5", "\"tiles\""}, floor_of("1,5")));
    EXPECT_TRUE(map_is_refused(broken, {"\"floor\"", "1 of 2"}, floor_of("1,")));
    EXPECT_TRUE(map_is_refused(broken, {"\"floor\"", "cell 1"}, floor_of("1,-1")));
    EXPECT_TRUE(map_is_refused(broken, {"\"floor\"", "base64"}, packed_layer({1, 1}, "?", "")));
    EXPECT_TRUE(map_is_refused(ErrorCode::unsupported, {"\"floor\"", "lzma"}, packed_layer({1, 1}, "", "lzma")));
    EXPECT_TRUE(map_is_refused(broken, {"\"ground\"", "no id 1"}, replaced_in("map.tmx", ",12", ",11")));
    EXPECT_TRUE(map_is_refused(broken, {"\"far\""}, replaced_in("map.tmj", "[3]", "[\"x\"]")));
    EXPECT_TRUE(
        map_is_refused(broken, {"\"things\"", "tile 99"}, replaced_in("map.tmj", R"("gid": 1)", R"("gid": 99)")));
    EXPECT_TRUE(map_is_refused(broken, {"\"things\"", "points"}, replaced_in("map.tmx", "3,1.5", "3")));
    EXPECT_TRUE(map_is_refused(ErrorCode::unreadable_file, {"a.tmx", "gone.tsx"},
                               replaced_in("map.tmx", "tiles.tsx", "gone.tsx")));
    EXPECT_TRUE(map_is_refused(ErrorCode::unreadable_file, {"\"things\"", "gone.tx"},
                               replaced_in("map.tmx", "chest.tx", "gone.tx")));
    EXPECT_TRUE(map_is_refused(broken, {"not a tileset"}, replaced_in("map.tmx", "sets/tiles.tsx", "a.tmx")));
    EXPECT_TRUE(map_is_refused(broken, {"cells cannot be 0x2"}, tmx("", R"(tilewidth="0")")));
    EXPECT_TRUE(map_is_refused(ErrorCode::unsupported, {"oblique"}, tmx("", R"(orientation="oblique")")));
    EXPECT_TRUE(map_is_refused(ErrorCode::unsupported, {"Sheet::load"}, level_samples().at("sets/tiles.tsx")));
    EXPECT_TRUE(map_is_refused(ErrorCode::unsupported, {"open the project"}, level_samples().at("cave.ldtkl")));
    EXPECT_TRUE(map_is_refused(broken, {"\"Walls\"", "cut short"}, replaced_in("world.ldtk", "0, 0, 1]", "1]")));
    EXPECT_TRUE(
        map_is_refused(broken, {"\"Walls\"", "outside tileset"}, replaced_in("world.ldtk", "[6, 0]", "[8, 0]")));
    EXPECT_TRUE(refuses(ErrorCode::not_found, {"\"End\"", "Start, Cave"},
                        [] { return sample_level("world.ldtk", {.level = "End"}); }));
    EXPECT_TRUE(refuses(ErrorCode::invalid_argument, {"scale"}, [] { return sample_level("map.tmx", {.scale = 0}); }));
}

TEST(BadLevels, WhatIsNotDrawnGetsAWarning) {
    EXPECT_THAT(load_level("a.tmx", tmx(R"(<imagelayer name="haze" mode="overlay"/>)")).sheet().warnings(),
                ElementsAre(AllOf(HasSubstr("\"haze\""), HasSubstr("overlay"))));
    EXPECT_THAT(load_level("a.ldtk", replaced_in("world.ldtk", R"("tiles.png")", "null")).sheet().warnings(),
                ElementsAre(AllOf(HasSubstr("\"Walls\""), HasSubstr("not drawn"))));
}

TEST(BadLevels, AnyDamageIsAnErrorOrALevelThatDraws) {
    Dice dice(5);
    int loaded = 0;
    for (const std::string name : {"map.tmx", "map.tmj", "world.ldtk"}) {
        for (int round = 0; round < 150; ++round) {
            std::string text = level_samples().at(name);
            const std::size_t at = text.find_first_of("0123456789", dice.whole(0, static_cast<int>(text.size()) - 60));
            constexpr std::array numbers{"0", "-1", "99999999", "1e30", "0.001", "4294967295", "-99999999"};
            text.replace(std::min(at, text.size() - 1), 1, numbers.at(dice.whole(0, 6)));
            try {
                SpriteList list;
                load_level(name, text).add(list, {{64, 64}});
                ++loaded;
            } catch (const Error& error) {
                EXPECT_THAT(error.what(), HasSubstr(name));
            }
        }
    }
    EXPECT_GT(loaded, 100);
}

} // namespace
} // namespace flipbook::test
