// Seeded games that use everything at once: a level, a crowd with motions, particles and text, groups, light, a minimap
// and a shaking camera, through reloads, lost contexts and rewinds. A plain renderer draws the same from plain copies.

#include "support/level_samples.hpp"
#include "support/painter.hpp"
#include "support/random_motions.hpp"
#include "support/reloading.hpp"

#include <flipbook/compose.hpp>

namespace flipbook::test {
namespace {

class RandomGame {
public:
    static constexpr Size screen{96, 64};

    explicit RandomGame(unsigned seed)
        : dice_(seed), y_axis_(seed % 2 == 0 ? YAxis::up : YAxis::down), now_(seed % 3 == 0 ? thirty_days : Time(0)),
          latest_(now_), font_(Font::built_in({.distance_field = seed % 4 == 1})) {
        for (int count = 0; count < 40; ++count) {
            add_to_crowd();
        }
    }

    void step() {
        latest_ += random_time(dice_, 0.02F, 0.2F);
        now_ = latest_;
        for (int count = dice_.whole(1, 4); count > 0; --count) {
            add_to_crowd();
            change_something();
        }
        // A crowd remembers a second.
        now_ -= dice_.one_in(5) ? random_time(dice_, 0, 0.5F) : Time(0);
    }

    void compare() {
        const Camera camera{screen,
                            somewhere(),
                            dice_.one_in(2) ? 2 : dice_.real(1, 3),
                            dice_.one_in(4) ? dice_.real(-1, 1) : 0,
                            level_.bounds(),
                            y_axis_,
                            random_vector(dice_, 2)};
        const std::array lights{Light{.position = somewhere(), .radius = 40},
                                Light{somewhere(), 60, {255, 200, 90}, 1, dice_.real(-3, 3), 1}};
        DrawOptions options{.sort = Sort::y, .snap = dice_.one_in(3)};
        if (dice_.one_in(2)) {
            options.lighting = Lighting{{70, 70, 120}, lights, INT16_MIN, 1};
        }
        const Vec2 hero = somewhere();
        const unsigned interface_seed = dice_.byte();
        const auto picture =
            [&](RenderTarget& minimap,
                const std::function<DrawStats(const SpriteList&, const Camera&, const DrawOptions&)>& draw) {
                const Camera above{.viewport = minimap.size(), .center = hero, .zoom = 0.5, .y_axis = y_axis_};
                SpriteList list(y_axis_);
                level_.add(list, above);
                minimap.paint(black, [&] { draw(list, above, {.sort = Sort::y}); });
                list.clear();
                level_.add(list, camera);
                add_interface(list, hero, minimap, Dice(interface_seed));
                rig_.target.clear(black);
                EXPECT_EQ(draw(list, camera, options).skipped, 0);
                return rig_.target.read();
            };
        const Image actual =
            picture(minimap_, [&](const SpriteList& guests, const Camera& view, const DrawOptions& how) {
                return crowd_.draw_with(guests, view, now_, how);
            });
        const Image expected =
            picture(plain_minimap_, [&](const SpriteList& guests, const Camera& view, const DrawOptions& how) {
                SpriteList all(y_axis_);
                for (const auto& [index, thing] : things_) {
                    thing.emitter ? add_particles(all, *thing.emitter, now_)
                                  : all.add(moved(thing.sprite, thing.motion, now_), thing.extras);
                }
                all.add_all(guests);
                return plain_.draw(all, view, now_, how);
            });
        ASSERT_LT(count_of(expected, black), screen.width * screen.height / 2);
        // Rounding may put an edge on the other side of a pixel's centre, and the minimap enlarges its own such pixels.
        ASSERT_LE(pixels_off_by(8, actual, expected), has_coarse_corners() ? 250 : 30);
    }

private:
    struct Thing {
        SpriteId id;
        Sprite sprite;
        Motion motion{};
        SpriteExtras extras{};
        std::optional<Emitter> emitter{};
    };

    Vec2 somewhere() {
        const float x = dice_.real(0, 96);
        return {x, dice_.real(0, 96) * (y_axis_ == YAxis::up ? -1.0F : 1.0F)};
    }

    std::filesystem::path save_art() {
        Image strip({6 * dice_.whole(1, 4), 6});
        for (Color& pixel : strip.pixels) {
            pixel = dice_.one_in(5) ? clear : Color{dice_.byte(), 200, dice_.byte()};
        }
        return save(folder_, "enemy.png", encoded(strip));
    }

    std::filesystem::path save_level() {
        for (const auto& [path, bytes] : level_samples()) {
            folder_.write(path, bytes);
        }
        const auto cells = [&](const std::function<unsigned()>& one) {
            std::string text = std::to_string(one());
            for (int count = 1; count < 144; ++count) {
                text += "," + std::to_string(one());
            }
            return text;
        };
        const std::string ground =
            cells([&] { return dice_.whole(1, 4) | static_cast<unsigned>(dice_.whole(0, 7)) << 29; });
        const std::string trees = cells([&] { return dice_.one_in(9) ? 10U : 0U; });
        return save(
            folder_, "game.tmx",
            tmx(R"(<tileset firstgid="10" name="trees" tilewidth="2" tileheight="8"><tile id="0"><image source="tree.png"/></tile></tileset>)" +
                    tmx_layer("ground", {12, 12}, ground) + tmx_layer("trees", {12, 12}, trees),
                R"(width="12" height="12")"));
    }

    void keep(const Thing& thing) { things_.insert_or_assign(thing.id.index(), thing); }

    void add_to_crowd() {
        Sprite sprite =
            art_.sprite(0, now_, {.position = somewhere(), .layer = static_cast<std::int16_t>(dice_.whole(0, 5) / 2)});
        sprite.blend = static_cast<Blend>(dice_.one_in(5) ? dice_.whole(1, 3) : 0);
        const Motion motion = random_motion(dice_, now_, sprite.position, 20);
        switch (dice_.whole(0, 4)) {
        case 0:
            keep({crowd_.add(sprite, motion), sprite, motion});
            break;
        case 1: {
            const Emitter emitter = random_emitter(dice_, sprite, now_, 20);
            keep({.id = crowd_.add(emitter), .sprite = sprite, .emitter = emitter});
            break;
        }
        case 2: {
            SpriteList label(y_axis_);
            font_.add(label, sprite, std::to_string(dice_.whole(1, 99)),
                      {.anchor = {0.5, 1}, .outline = dice_.one_in(2) ? black : clear});
            const std::vector<SpriteId> ids = crowd_.add_all(label, motion);
            for (std::size_t i = 0; i < ids.size(); ++i) {
                keep({ids[i], label.sprites()[i], motion, label.extras().empty() ? SpriteExtras{} : label.extras()[i]});
            }
            break;
        }
        default:
            keep({crowd_.add(sprite), sprite});
        }
        std::erase_if(things_, [&](const auto& entry) { return !crowd_.contains(entry.second.id); });
    }

    void change_something() {
        const auto chosen = std::next(things_.begin(), dice_.whole(0, static_cast<int>(things_.size()) - 1));
        switch (dice_.whole(0, 11)) {
        case 0:
            save_art();
            EXPECT_GE(reload_later(rig_.renderer), 1);
            break;
        case 1:
            save_level();
            EXPECT_GE(reload_later(rig_.renderer), 1);
            break;
        case 2:
            rig_.renderer.restore(rig_.target.loader());
            break;
        case 3:
            minimap_.resize({dice_.whole(8, 40), dice_.whole(8, 40)});
            plain_minimap_.resize(minimap_.size());
            break;
        case 4:
            level_.set_opacity("trees", dice_.real(0.3F, 1));
            level_.set_tile("trees", {dice_.whole(0, 11), dice_.whole(0, 11)},
                            LevelTile{.tileset = 1, .flip_diagonal = dice_.one_in(2)});
            break;
        case 5:
        case 6:
            crowd_.remove(chosen->second.id);
            things_.erase(chosen);
            break;
        default:
            if (Thing& thing = chosen->second; !thing.emitter && !thing.motion.center) {
                crowd_.set_position(thing.id, thing.sprite.position = somewhere());
            }
        }
    }

    /// A bag that slides and scrolls, with text, sparks and the minimap in it.
    void add_interface(SpriteList& list, Vec2 at, RenderTarget& minimap, Dice dice) const {
        list.add(minimap.sprite({.position = at + Vec2{12, 0}}));
        const Group bag{.position = at,
                        .scroll = {0, dice.real(-6, 6)},
                        .clip = FloatRect{-12, -9, 24, 18},
                        .layer = static_cast<std::int16_t>(dice.whole(0, 2))};
        const GroupScope scope = list.group(moved(bag, random_motion(dice, now_ - 300ms, at, 8), now_));
        add_rounded_rectangle(list, {.tint = {40, 30, 90}}, {22, 16}, 3, {0.5, 0.5});
        list.add(minimap.sprite({.rotation = dice.real(0, 1), .tint = white.with_opacity(0.6F)}));
        TextLayout(font_, "Bone\nHat").add(list, {.position = {-10, 0}}, dice.whole(0, 8));
        add_particles(list, random_emitter(dice, art_.sprite({.scale = {0.5, 0.5}}), now_ - 1s, 10), now_);
    }

    Dice dice_;
    YAxis y_axis_;
    Time now_;
    Time latest_;
    Font font_;
    Folder folder_;
    Rig rig_{screen};
    Renderer plain_{rig_.target.loader(), {.plain = true}};
    Art art_ = rig_.renderer.load(save_art(), {.grid = {6, 6}, .anchor = Vec2{0.5, 1}});
    Level level_ = Level::load(save_level(), {.standing = {"trees"}, .scale = 4, .y_axis = y_axis_});
    Crowd crowd_{rig_.renderer};
    RenderTarget minimap_{rig_.renderer, {24, 16}};
    RenderTarget plain_minimap_{plain_, {24, 16}};
    /// By index.
    std::map<std::size_t, Thing> things_;
};

TEST(GlRandomGames, ShowWhatAPlainRendererDraws) {
    const char* const wanted = std::getenv("FLIPBOOK_TEST_SEEDS");
    for (unsigned seed = 1; seed <= (wanted != nullptr ? std::stoul(wanted) : 4); ++seed) {
        RandomGame game(seed);
        for (int step = 0; step < 12; ++step) {
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", step " << step);
            ASSERT_NO_FATAL_FAILURE(game.compare());
            game.step();
        }
    }
}

} // namespace
} // namespace flipbook::test
