// A crowd of sprites, motions and emitters under random changes, against a list that the CPU fills from plain copies.

#include "support/gl.hpp"
#include "support/random_motions.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include <numeric>

namespace flipbook::test {
namespace {

class MovingWorld {
public:
    static constexpr int side = 96;

    MovingWorld(unsigned seed, const RendererOptions& options, const detail::Tuning& tuning)
        : dice_(seed), rig_({side, side}, options, Rig::with_depth), now_(seed % 2 == 0 ? thirty_days : Time(0)) {
        rig_.renderer = detail::tuned_renderer(rig_.target.loader(), on_tested_path(options), tuning);
        crowd_ = Crowd(rig_.renderer);
        Image strip({20, 5});
        for (int x = 0; x < 20; ++x) {
            for (int y = 0; y < 5; ++y) {
                strip.at(x, y) = std::array{red, green, blue, white}.at(x / 5);
            }
        }
        art_.emplace(rig_.renderer.load(Sheet::from_image(strip, {.grid = {5, 5}, .frame_time = FrameTime::ms(130)})));
        spread_ = seed % 3 == 0 ? 600 : 60;
        layers_ = seed % 4 == 1 ? 0 : 1;
        for (int count = seed % 3 == 0 ? 400 : 40; count > 0; --count) {
            add();
        }
    }

    void step() {
        now_ += random_time(dice_, 0.01F, 0.09F);
        for (int count = dice_.whole(0, 6); count > 0; --count) {
            change(std::next(things_.begin(), dice_.whole(0, static_cast<int>(things_.size()) - 1))->second);
            std::erase_if(things_, [&](const auto& entry) { return !crowd_.contains(entry.second.id); });
        }
        if (dice_.one_in(6)) {
            stream_positions();
        }
        if (dice_.one_in(25)) {
            rig_.renderer.restore(rig_.target.loader());
        }
        for (auto& [index, thing] : things_) {
            if (thing.emitter) {
                bring_up_to_date(thing);
            }
            thing.is_new = false;
        }
    }

    /// Rounding may put an edge on the other side of a pixel's centre, or swap two that all but tie.
    void compare(int kind) {
        DrawOptions options{.sort = std::array{Sort::layer, Sort::y, Sort::y, Sort::depth, Sort::y}.at(kind)};
        options.depth = kind == 4 ? Depth::order : Depth::test;
        options.cutout = 0.01F;
        options.y_axis = kind == 2 ? YAxis::up : YAxis::down;
        const glm::mat4 flat = glm::ortho(-48.0F, 48.0F, 48.0F, -48.0F);
        rig_.view = kind == 3 ? glm::perspective(1.0F, 1.0F, 1.0F, 400.0F) *
                                    glm::lookAt(glm::vec3(30, -20, 80), glm::vec3(0), glm::vec3(0, 1, 0))
                              : glm::translate(flat, glm::vec3(kind * 7, 0, 0));
        SpriteList guests;
        guests.add(art_->sprite({.position = {3, 1}, .scale = {3, 3}}));
        SpriteList list;
        for (const auto& [index, thing] : things_) {
            thing.emitter ? add_particles(list, *thing.emitter, now_, thing.extras)
                          : list.add(moved(thing.sprite, thing.motion, now_), thing.extras);
        }
        list.add_all(guests);
        const Image expected = rig_.draw(list, options, black, now_);
        rig_.target.clear(black);
        crowd_.draw_with(guests, rig_.view, now_, options);
        const Image actual = rig_.target.read();
        int wrong = 0;
        for (std::size_t i = 0; i < actual.pixels.size(); ++i) {
            wrong += distance(actual.pixels[i], expected.pixels[i]) > 3 ? 1 : 0;
        }
        ASSERT_LE(wrong, has_coarse_corners() ? 60 : 12) << "kind " << kind;
        lit += side * side - count_of(expected, black);
    }

    int lit = 0;

private:
    struct Thing {
        SpriteId id;
        Sprite sprite;
        Motion motion{};
        std::optional<Emitter> emitter{};
        SpriteExtras extras{};
        bool is_new = true;
    };

    Sprite random_sprite() {
        Sprite sprite = art_->sprite({.position = random_vector(dice_, spread_), .tint = random_color(dice_)});
        sprite.playback =
            art_->sheet().play(0, now_, {.repeat = dice_.whole(0, 1), .speed = dice_.one_in(3) ? -1.5 : 1});
        sprite.scale = dice_.one_in(3) ? Vec2{-1.3F, 1.1F} : Vec2{1, 1};
        sprite.rotation = dice_.one_in(4) ? dice_.real(-3, 3) : 0;
        sprite.layer = static_cast<std::int16_t>(dice_.whole(0, layers_));
        sprite.blend = static_cast<Blend>(dice_.one_in(3) ? dice_.whole(0, 3) : 0);
        return sprite;
    }

    void add() {
        Thing thing{{}, random_sprite()};
        const Time start = now_ + random_time(dice_, -1, 0.2F);
        if (dice_.one_in(3)) {
            thing.id = crowd_.add(thing.emitter.emplace(random_emitter(dice_, thing.sprite, start, 30)));
        } else if (dice_.one_in(4)) {
            thing.id = crowd_.add(thing.sprite);
        } else {
            thing.motion = random_motion(dice_, start, thing.sprite.position, 30);
            thing.id = crowd_.add(thing.sprite, thing.motion);
        }
        things_.insert_or_assign(thing.id.index(), thing);
    }

    void bring_up_to_date(Thing& thing) const {
        Emitter& emitter = *thing.emitter;
        if (thing.is_new && emitter.motion.center) {
            *emitter.motion.center += thing.sprite.position - emitter.sprite.position;
        }
        emitter.sprite = thing.is_new ? thing.sprite : emitter.sprite;
        emitter.follow(thing.sprite, now_);
        emitter.sprite = thing.sprite;
    }

    static void put_at(Thing& thing, Vec2 position) {
        if (thing.motion.center) {
            *thing.motion.center += position - thing.sprite.position;
        }
        thing.sprite.position = position;
    }

    void stream_positions() {
        std::vector<Vec2> positions(things_.rbegin()->first + 1);
        for (auto& [index, thing] : things_) {
            put_at(thing, positions[index] = thing.sprite.position + random_vector(dice_, 4));
        }
        crowd_.set_positions(positions);
    }

    void change_motion_of(Thing& thing) {
        const Motion next = random_motion(dice_, now_, thing.sprite.position, 30);
        crowd_.change_motion(thing.id, next);
        if (thing.emitter) {
            bring_up_to_date(thing);
            thing.emitter->change_motion(next);
            thing.sprite = thing.emitter->sprite;
        } else {
            change_motion(thing.sprite, thing.motion, next);
        }
    }

    void change(Thing& thing) {
        switch (dice_.whole(0, 8)) {
        case 0:
            crowd_.remove(thing.id);
            add();
            break;
        case 1:
            add();
            break;
        case 2:
            change_motion_of(thing);
            break;
        case 3:
            thing.extras.sort_y = dice_.one_in(2) ? std::optional(dice_.real(-40, 40)) : std::nullopt;
            thing.extras.crop.left = dice_.one_in(2) ? 2 : 0;
            crowd_.set_extras(thing.id, thing.extras);
            break;
        case 4:
            if (thing.emitter) {
                crowd_.stop(thing.id, now_);
                bring_up_to_date(thing);
                thing.emitter->stop(now_);
            }
            break;
        case 5: {
            const Sprite other = random_sprite();
            put_at(thing, other.position);
            crowd_.set(thing.id, thing.sprite = other);
            break;
        }
        default:
            put_at(thing, thing.sprite.position + random_vector(dice_, 9));
            crowd_.set_position(thing.id, thing.sprite.position);
        }
    }

    Dice dice_;
    Rig rig_;
    Crowd crowd_{rig_.renderer};
    std::optional<Art> art_;
    Time now_;
    float spread_ = 0;
    int layers_ = 0;
    /// By index.
    std::map<std::size_t, Thing> things_;
};

TEST(GlMotion, ACrowdShowsWhatTheCpuWorksOutThroughRandomChanges) {
    const char* const wanted = std::getenv("FLIPBOOK_TEST_SEEDS");
    std::vector<unsigned> seeds(wanted != nullptr ? std::stoul(wanted) : 4);
    std::iota(seeds.begin(), seeds.end(), 1U);
    // These move an emitter whose new motion starts from another scale, and stop and move one that no draw has seen.
    seeds.insert(seeds.end(), {29, 37});
    for (const unsigned seed : seeds) {
        MovingWorld world(seed, {.plain = seed % 8 == 7}, {.dual_source = seed % 4 != 2});
        for (int step = 0; step < 30; ++step) {
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", step " << step);
            world.step();
            // Two cameras, of which the second changes now and then.
            ASSERT_NO_FATAL_FAILURE(world.compare(1));
            ASSERT_NO_FATAL_FAILURE(world.compare(step < 15 ? 0 : 2 + static_cast<int>(seed % 3)));
        }
        EXPECT_GT(world.lit, 6000);
    }
}

} // namespace
} // namespace flipbook::test
