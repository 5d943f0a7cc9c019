#include "apps/demo/scenes/scenes.hpp"
#include "support/gl.hpp"

#include <set>
#include <thread>

namespace flipbook::test {
namespace {

using namespace app;

/// Plays a scene on a fixed step.
class Session {
public:
    template <class Open> Session(Open open, const Sheet& sheet, int rate = 60) : rate_(rate) {
        scene_ = open(target_.loader(), sheet);
        scene_->update(moment_);
    }

    Session& send(const Input& input) {
        moment_.keys.note(input);
        scene_->handle(input, moment_);
        return *this;
    }
    Session& hold(int key) { return send({Input::key_down, key}); }
    Session& let_go(int key) { return send({Input::key_up, key}); }
    Session& tap(int key) { return hold(key).let_go(key); }
    Session& click(Vec2 at) { return send({.kind = Input::click, .at = at}); }
    Session& run(int frames) {
        for (; frames > 0; --frames) {
            moment_.now = tick_time(++frame_, rate_);
            moment_.seconds = 1.0F / static_cast<float>(rate_);
            scene_->update(moment_);
        }
        return *this;
    }
    [[nodiscard]] double number(std::string_view key) const { return std::get<double>(value(key)); }
    [[nodiscard]] std::string text(std::string_view key) const { return std::get<std::string>(value(key)); }
    Image picture() {
        target_.clear(black);
        EXPECT_EQ(scene_->draw(moment_).draw_calls, 1);
        return target_.read();
    }

private:
    [[nodiscard]] app::Report::value_type::second_type value(std::string_view key) const {
        const Report report = scene_->report(moment_);
        return std::map(report.begin(), report.end()).at(std::string(key));
    }

    Headless target_{HeadlessOptions{}};
    std::unique_ptr<Scene> scene_;
    Moment moment_{.size = {1280, 720}};
    int rate_;
    int frame_ = 0;
};

TEST(GlScene, SmallArtIsFittedAndFacesTheWayItWalks) {
    const Folder folder;
    Image strip({64, 16});
    for (int i = 0; i < 64 * 16; ++i) {
        // Its nose is red, and on its right.
        strip.pixels[i] = i % 16 < 2 || i % 16 > 13 ? clear : i % 16 > 10 ? red : blue;
    }
    const SheetArguments small{{folder.write("a.png", encoded(strip))}, {.grid = {16, 16}}};
    const auto nose_side = [](const Image& picture) {
        const auto first_x = [&](Color color) {
            return (std::ranges::find(picture.pixels, color) - picture.pixels.begin()) % picture.size.width;
        };
        EXPECT_GT(count_of(picture, blue), 80 * 120) << "a speck";
        return first_x(red) > first_x(blue) ? GLFW_KEY_RIGHT : GLFW_KEY_LEFT;
    };
    for (const bool is_dog : {true, false}) {
        Session scene(is_dog ? dog_scene : walker_scene, is_dog ? dog_sheet(small) : walker_sheet(small));
        for (const int key : {GLFW_KEY_LEFT, GLFW_KEY_RIGHT}) {
            EXPECT_EQ(nose_side(scene.hold(key).run(3).let_go(key).picture()), key) << is_dog;
        }
        EXPECT_EQ(nose_side(scene.tap(GLFW_KEY_F).run(1).picture()), GLFW_KEY_LEFT) << is_dog;
    }
    EXPECT_GT(count_of(Session(effect_scene, effect_sheet(small)).click({640, 360}).run(1).picture(), blue), 80 * 120);
}

TEST(GlScene, TheTownFollowsItsMap) {
    const Folder folder;
    std::filesystem::copy(FLIPBOOK_SOURCE_DIR "/assets/town", folder.path);
    std::ostringstream text;
    text << std::ifstream(folder.path / "town.tmx").rdbuf();
    Session town(
        [&](const Loader& loader, const Sheet& dogs) { return town_scene_in(loader, dogs, folder.path / "town.tmx"); },
        town_sheet({}));
    const Image before = town.run(1).picture();
    std::string edited = text.str();
    edited.insert(edited.find("</map>"),
                  R"(<objectgroup name="New"><object gid="43" x="640" y="470" width="68" height="72"/>
        <object type="wall" x="700" y="0" width="9" height="900"/></objectgroup>)");
    folder.write("town.tmx", edited);
    for (int tries = 0; tries < 2000 && town.run(1).number("map_reloads") == 0; ++tries) {
        std::this_thread::sleep_for(10ms);
    }
    EXPECT_GT(distance(town.picture().at(580, 260), before.at(580, 260)), 20) << "the new house's roof";
    EXPECT_NEAR(town.hold(GLFW_KEY_RIGHT).run(90).number("x"), 699, 2) << "out of the house, and up to the new wall";
}

TEST(GlScene, ParticlesCanBePausedAndWoundBackToTheSamePicture) {
    Session show(particles_scene, particles_sheet({}), 50);
    const Image early = show.run(20).picture();
    const Image late = show.click({640, 200}).run(30).picture();
    EXPECT_GT(pixels_that_differ(early, late), 20'000);
    EXPECT_EQ(show.tap(GLFW_KEY_SPACE).run(9).picture(), late);
    EXPECT_EQ(show.hold(GLFW_KEY_LEFT).run(400).let_go(GLFW_KEY_LEFT).number("seconds"), 0);
    EXPECT_EQ(show.hold(GLFW_KEY_RIGHT).run(25).picture(), late);
    // What was thrown longer ago than the slider reaches is cleared away.
    const double sprites = show.number("sprites");
    show.run(700).picture();
    EXPECT_EQ(show.click({9, 9}).number("sprites"), sprites);
}

TEST(GlScene, InTheTownThePlayerFetchesBonesJumpsAndFeedsADog) {
    Session town(town_scene, town_sheet({}));
    EXPECT_EQ(town.number("bones"), 2);
    town.hold(GLFW_KEY_LEFT).run(36).let_go(GLFW_KEY_LEFT);
    EXPECT_EQ(town.number("bones"), 3) << "from the stall";
    EXPECT_GT(town.tap(GLFW_KEY_SPACE).run(17).number("height"), 20);
    EXPECT_EQ(town.run(20).number("height"), 0);
    const double y = town.hold(GLFW_KEY_UP).run(30).number("y");
    EXPECT_EQ(town.run(30).let_go(GLFW_KEY_UP).number("y"), y) << "the stall is in the way";
    EXPECT_NEAR(town.click({640, 360 + 3 * 30}).run(40).number("y"), y + 30, 1);
    for (int step = 0; step < 200 && town.number("fed") == 0; ++step) {
        town.hold(GLFW_KEY_RIGHT).run(3).tap(GLFW_KEY_E);
    }
    EXPECT_EQ(town.number("fed"), 1);
    const Color by_day = town.tap(GLFW_KEY_N).run(1).picture().at(20, 400);
    EXPECT_EQ(town.number("dusk"), 0);
    EXPECT_LT(town.tap(GLFW_KEY_N).run(1).picture().at(20, 400).g, by_day.g * 0.7);
}

TEST(GlScene, TheTownsLampsLightTheStreetAndItsBagAndMinimapAreLive) {
    Session town(town_scene, town_sheet({}));
    const Image by_day = town.tap(GLFW_KEY_N).run(1).picture();
    const Image night = town.tap(GLFW_KEY_N).run(1).picture();
    EXPECT_GT(night.at(345, 300).r, by_day.at(345, 300).r * 0.8) << "under a lamp";
    EXPECT_LT(night.at(930, 60).b, by_day.at(930, 60).b * 0.5) << "the river";
    EXPECT_EQ(night.at(1200, 205), by_day.at(1200, 205)) << "the bag is not lit";

    const auto differs_in = [](const Image& a, const Image& b, Rect part) {
        int count = 0;
        for (int y = part.y; y < part.y + part.height; ++y) {
            for (int x = part.x; x < part.x + part.width; ++x) {
                count += a.at(x, y) != b.at(x, y) ? 1 : 0;
            }
        }
        return count;
    };
    const double x = town.click({1150, 300}).run(3).number("x");
    const Image scrolled = town.send({.kind = Input::wheel, .at = {1150, 300}, .by = {0, -99}}).run(60).picture();
    EXPECT_NEAR(town.number("bag_scroll"), 103, 0.1);
    EXPECT_EQ(town.number("x"), x) << "a click on the bag is no click on the street";
    EXPECT_GT(differs_in(scrolled, night, {1092, 228, 160, 126}), 1000);
    EXPECT_EQ(differs_in(scrolled, night, {1084, 196, 176, 30}), 0) << "the rows are clipped";
    EXPECT_GT(differs_in(town.hold(GLFW_KEY_LEFT).run(30).picture(), scrolled, {1130, 50, 80, 80}), 3000);
}

TEST(GlScene, TheDogWalksWhileAKeyIsHeldAndGoesBackToItsRow) {
    Session dog(dog_scene, dog_sheet({}));
    EXPECT_EQ(dog.text("row"), "idle");
    EXPECT_EQ(dog.run(60).number("frame_x"), 15);
    EXPECT_EQ(dog.tap(GLFW_KEY_2).run(1).text("row"), "barking");
    EXPECT_NEAR(dog.hold(GLFW_KEY_D).run(60).number("x"), 802, 0.1);
    EXPECT_EQ(dog.text("row"), "walking");
    EXPECT_EQ(dog.number("facing"), 1);
    EXPECT_EQ(dog.let_go(GLFW_KEY_D).run(1).text("row"), "barking");
    EXPECT_LT(dog.tap(GLFW_KEY_3).run(300).number("x"), 100) << "it wraps";
}

TEST(GlScene, KeysDoNotStickWhenTheFocusIsLost) {
    Session dog(dog_scene, dog_sheet({}));
    const double x = dog.hold(GLFW_KEY_RIGHT).run(10).send({Input::focus_lost}).number("x");
    EXPECT_EQ(dog.run(30).number("x"), x);
    EXPECT_EQ(dog.text("row"), "idle");
}

TEST(GlScene, TheDogBarksOnceWhenClickedAndComesWhenCalled) {
    Session dog(dog_scene, dog_sheet({}));
    EXPECT_EQ(dog.click({660, 390}).run(47).text("row"), "barking");
    EXPECT_EQ(dog.run(1).text("row"), "idle");
    EXPECT_EQ(dog.click({300, 600}).run(10).text("row"), "walking");
    EXPECT_NEAR(dog.run(200).number("x"), 300, 0.01);
    EXPECT_EQ(dog.text("row"), "idle");
    EXPECT_EQ(dog.number("barks"), 1);
}

TEST(GlScene, TheStripKeepsItsTicksOnAnyMonitor) {
    for (const int rate : {30, 60, 144}) {
        Session strip(strip_scene, strip_sheet({}), rate);
        EXPECT_EQ(strip.number("frame_width"), 160);
        EXPECT_EQ(strip.run(rate * 4 / 3).number("frame_x"), 16 % 6) << rate;
    }
    Session strip(strip_scene, strip_sheet({}));
    EXPECT_EQ(strip.run(10).tap(GLFW_KEY_RIGHT).tap(GLFW_KEY_RIGHT).run(6).number("frame_x"), 2);
    EXPECT_EQ(strip.run(2).number("frame_x"), 3);
    EXPECT_EQ(strip.picture().at(704, 522), (Color{255, 184, 77})) << "the outline is over the fourth frame";
}

TEST(GlScene, EffectsLoopHoldAndAreRemoved) {
    Session effect(effect_scene, effect_sheet({}));
    EXPECT_EQ(effect.run(40).number("looping_frame"), 1);
    EXPECT_EQ(effect.number("held_frame"), 5);
    EXPECT_EQ(effect.click({100, 100}).run(5).click({200, 100}).run(27).number("spawned"), 2);
    EXPECT_EQ(effect.run(1).number("spawned"), 1);
    EXPECT_EQ(effect.run(5).number("removed"), 2);
}

TEST(GlScene, TheWalkerStartsFromFrame0AndStandsFacingItsWay) {
    Session walker(walker_scene, walker_sheet({}));
    EXPECT_EQ(walker.run(37).hold(GLFW_KEY_LEFT).run(15).number("frame_x"), 0);
    EXPECT_EQ(walker.run(2).number("frame_x"), 1);
    EXPECT_EQ(walker.text("clip"), "walk-left");
    EXPECT_NEAR(walker.run(43).number("x"), 580, 0.01);
    EXPECT_EQ(walker.let_go(GLFW_KEY_LEFT).run(1).text("clip"), "stand-left");
    EXPECT_EQ(walker.hold(GLFW_KEY_LEFT).run(1).number("frame_x"), 0);
    EXPECT_GT(walker.run(700).number("x"), 1200) << "it wraps";
}

TEST(GlScene, KeysReachAllElevenNinjaClips) {
    Session ninja(ninja_scene, ninja_sheet({}));
    for (const auto& [key, clip] : std::map<int, std::string>{
             {GLFW_KEY_Z, "attack"}, {GLFW_KEY_X, "throw"}, {GLFW_KEY_Q, "dead"}, {GLFW_KEY_DOWN, "slide"}}) {
        EXPECT_EQ(ninja.tap(key).run(39).text("clip"), clip);
        EXPECT_EQ(ninja.run(3).text("clip"), "idle");
    }
    for (const auto& [key, clip] :
         std::map<int, std::string>{{GLFW_KEY_Z, "jump-attack"}, {GLFW_KEY_X, "jump-throw"}}) {
        EXPECT_EQ(ninja.tap(GLFW_KEY_SPACE).run(3).text("clip"), "jump");
        EXPECT_EQ(ninja.tap(key).run(3).text("clip"), clip);
        EXPECT_EQ(ninja.run(60).text("clip"), "idle");
    }
    EXPECT_EQ(ninja.hold(GLFW_KEY_SPACE).run(40).text("clip"), "glide");
    EXPECT_EQ(ninja.let_go(GLFW_KEY_SPACE).hold(GLFW_KEY_LEFT).run(145).text("clip"), "run");
    EXPECT_EQ(ninja.let_go(GLFW_KEY_LEFT).hold(GLFW_KEY_UP).run(20).text("clip"), "climb");
    EXPECT_EQ(ninja.run(120).number("y"), 372);
    EXPECT_EQ(ninja.text("clip"), "idle");
}

TEST(GlScene, TheKunaiLeavesOnItsFrameAndSkinsKeepThePhase) {
    Session ninja(ninja_scene, ninja_sheet({}));
    EXPECT_EQ(ninja.tap(GLFW_KEY_X).run(16).number("kunai"), 0);
    const Image indigo = ninja.picture();
    EXPECT_EQ(ninja.tap(GLFW_KEY_C).number("frame_x"), 3);
    EXPECT_FALSE(within(20, ninja.picture(), indigo));
    EXPECT_EQ(ninja.run(2).number("kunai"), 1);
    EXPECT_EQ(ninja.number("frame_x"), 4);
    EXPECT_EQ(ninja.run(60).number("hits"), 1);
    EXPECT_EQ(ninja.hold(GLFW_KEY_RIGHT).run(85).let_go(GLFW_KEY_RIGHT).tap(GLFW_KEY_Z).run(45).number("hits"), 2);
}

TEST(GlScene, IdleStandsInForTheClipsThatAFolderLacks) {
    const Folder folder;
    folder.write("Idle__000.png", encoded(drawing({"r.", "r."})));
    folder.write("Glide_000.png", encoded(drawing({"..g.", "...."})));
    const Sheet sheet = ninja_sheet({{folder.path}});
    EXPECT_EQ(sheet.clips().size(), 11);
    EXPECT_EQ(sheet.image(sheet.pose(sheet.play("climb", {}), {}).frame), drawing({"r.", "r."}));
    EXPECT_EQ(sheet.pose(sheet.play("glide", {}), {}).pivot, Vec2(2.5, 1));
    EXPECT_EQ(Session(ninja_scene, sheet).tap(GLFW_KEY_X).run(60).number("hits"), 1);
}

} // namespace
} // namespace flipbook::test
