// Clips from the names of files and of an atlas's frames.

#include "support/common.hpp"

namespace flipbook::test {
namespace {

using Names = std::vector<std::string>;

Sheet atlas_of_names(const Names& names) {
    std::string text = R"(<TextureAtlas imagePath="page.png">)";
    for (const std::string& name : names) {
        text.append(R"(<SubTexture x="0" y="0" width="1" height="1" name=")").append(name).append("\"/>");
    }
    return load_bytes("a", text + "</TextureAtlas>");
}

Sheet files_of_names(const Names& names) {
    const auto read = [](const std::filesystem::path& path) {
        const auto bytes = std::as_bytes(std::span(samples().at("still.png")));
        return path.extension() == ".png" ? std::optional(std::vector(bytes.begin(), bytes.end())) : std::nullopt;
    };
    return Sheet::load_all({names.begin(), names.end()}, {.read_file = read});
}

TEST(FrameNames, AnimatesCounterIsItsLastFourDigits) {
    EXPECT_THAT(clip_lists(atlas_of_names(
                    {"hit0000", "hit0001", "hit20000", "hit20001", "hit100000", "Symbol 1 instance 10000"})),
                ElementsAre("hit: 0 1", "hit2: 2 3", "hit10: 4", "Symbol 1 instance 1: 5"));
    EXPECT_THAT(clip_lists(files_of_names({"hit10001.png", "hit10002.png", "hit20001.png"})),
                ElementsAre("hit1: 0 1", "hit2: 2"));
}

TEST(FrameNames, LongCountersStayWhole) {
    EXPECT_THAT(clip_lists(atlas_of_names({"fx_00000", "fx_00001"})), ElementsAre("fx: 0 1"));
    EXPECT_THAT(clip_lists(atlas_of_names({"fx_00001", "fx_09999", "fx_10000"})), ElementsAre("fx: 0 1 2"));
    EXPECT_THAT(clip_lists(atlas_of_names({"fx_12345", "fx_12346"})), ElementsAre("fx: 0 1"));
    EXPECT_THAT(clip_lists(files_of_names({"IMG_10001.png", "IMG_10002.png"})), ElementsAre("IMG: 0 1"));
}

TEST(FrameNames, TextMayFollowTheNumber) {
    EXPECT_THAT(
        clip_lists(files_of_names({"dig_2_left.png", "dig_1_left.png", "dig_1_up.png", "dig_2_up.png", "nap9@2x.png",
                                   "nap10@2x.png", "hop_01_v2.png", "hop_02_v2.png", "01 wave.png", "02 wave.png"})),
        ElementsAre("dig_left: 1 0", "dig_up: 2 3", "nap@2x: 4 5", "hop_v2: 6 7", "wave: 8 9"));
    EXPECT_THAT(clip_lists(atlas_of_names({"nap_1@2x.png", "nap_2@2x.png"})), ElementsAre("nap@2x: 0 1"));
}

TEST(FrameNames, ADelayInTheNameIsTheFramesTime) {
    EXPECT_THAT(files_of_names({"run_01_delay-0.1s.png", "run_00_delay-0.04s.png", "run_02_delay-2s.png"}).clips(),
                ElementsAre(Clip{"run", {1, 0, 2}, {FrameTime::ms(40), FrameTime::ms(100), FrameTime::ms(2000)}}));
}

TEST(FrameNames, PicturesThatMayBeNoAnimationKeepTheirClips) {
    EXPECT_THAT(clip_lists(files_of_names({"ship1_blue.png", "ship2_blue.png"})),
                ElementsAre("ship1_blue: 0", "ship2_blue: 1", "ship_blue: 0 1"));
    EXPECT_THAT(clip_lists(atlas_of_names({"card_2_red", "card_3_red"})),
                ElementsAre("card_2_red: 0", "card_3_red: 1", "card_red: 0 1"));
    EXPECT_THAT(clip_lists(files_of_names({"logo@2x.png", "logo@3x.png", "a_16_px.png", "a_32_px.png"})),
                ElementsAre("logo@2x: 0", "logo@3x: 1", "a_16_px: 2", "a_32_px: 3"));
}

} // namespace
} // namespace flipbook::test
