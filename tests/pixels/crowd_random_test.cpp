// A resident crowd against Renderer::draw and the Canvas model, in seeded random scenes.

#include "support/gl.hpp"
#include "support/random_clips.hpp"

namespace flipbook::test {
namespace {

struct Body {
    int hit_points = 0;
    Vec2 position;
    double mass = 0;
    Vec2 scale;
    float rotation = 0;
    Color tint;
    Playback playback;
};

auto fields_of(const Sprite& s) {
    return std::tuple(s.sheet, s.playback, std::bit_cast<std::uint64_t>(s.position),
                      std::bit_cast<std::uint64_t>(s.scale), s.rotation, s.tint, s.flash, s.layer, s.blend, s.visible);
}

/// Makes the same random edits to a crowd and to a plain array.
class Twins {
public:
    Twins(Rig& rig, unsigned seed, float world_size)
        : crowd(rig.renderer), dice(seed), rig_(rig), world_size_(world_size) {
        for (unsigned i = 0; i < 3; ++i) {
            sheets_.push_back(with_random_clips(RandomScene::random_sheet(seed + i), dice));
            sheet_ids_.push_back(rig.renderer.upload(sheets_.back()));
        }
    }
    Twins(const Twins&) = delete;
    Twins& operator=(const Twins&) = delete;
    ~Twins() {
        for (const SheetId id : sheet_ids_) {
            rig_.renderer.release(id);
        }
    }

    void add() {
        const Sprite sprite = random_sprite();
        const SpriteId id = crowd.add(sprite);
        members_[id.index()] = {id, sprite};
        index_count_ = std::max(index_count_, id.index() + 1);
    }

    void edit_one() {
        const auto member = members_.lower_bound(dice.whole(0, static_cast<int>(index_count_)));
        if (member == members_.end() || dice.one_in(4)) {
            add();
        } else if (dice.one_in(4)) {
            crowd.remove(member->second.first);
            members_.erase(member);
        } else if (dice.one_in(2)) {
            set_one_field(member->second.first, member->second.second);
        } else {
            Sprite& sprite = member->second.second;
            const Sprite other = random_sprite();
            sprite = dice.one_in(2) ? other : sprite;
            sprite.position = dice.one_in(2) ? sprite.position + Vec2{1, dice.whole(-3, 3)} : sprite.position;
            sprite.flash = other.flash;
            crowd.set(member->second.first, sprite);
        }
    }

    /// Gives a range of sprites a new value of one field, by one of the ways that there are.
    void stream() {
        enum Field { positions, hosts_positions, scales, rotations, tints, playbacks };
        const int field = dice.one_in(3) ? positions : dice.whole(positions, playbacks);
        const std::size_t first = dice.one_in(2) ? 0 : dice.whole(0, static_cast<int>(index_count_));
        const std::size_t count = std::min<std::size_t>(index_count_ - first, dice.one_in(3) ? 5 : index_count_);
        std::vector<Body> bodies(count + 1);
        for (std::size_t i = 0; i < count; ++i) {
            const auto member = members_.find(first + i);
            Sprite unused = random_sprite();
            Sprite& sprite = member != members_.end() ? member->second.second : unused;
            const Sprite other = random_sprite();
            sprite.position = field <= hosts_positions ? other.position : sprite.position;
            sprite.scale = field == scales ? other.scale : sprite.scale;
            sprite.rotation = field == rotations ? other.rotation : sprite.rotation;
            sprite.tint = field == tints ? other.tint : sprite.tint;
            sprite.playback = field == playbacks ? playback_for(sprite) : sprite.playback;
            bodies[i] = {0, sprite.position, 0, sprite.scale, sprite.rotation, sprite.tint, sprite.playback};
        }
        const auto packed = [&]<class Value>(Value Body::*member) {
            std::vector<Value> values(count);
            std::transform(bodies.begin(), bodies.end() - 1, values.begin(), std::mem_fn(member));
            return values;
        };
        const bool packs = dice.one_in(2);
        const Body& body = bodies[0];
        if (field == positions) {
            packs ? crowd.set_positions(packed(&Body::position), first)
                  : crowd.set_positions(&body.position.x, count, sizeof body, first);
        } else if (field == hosts_positions) {
            const GlBuffer buffer = packs ? GlBuffer(rig_.gl, packed(&Body::position)) : GlBuffer(rig_.gl, bodies);
            crowd.set_positions_from(packs ? HostBuffer{buffer.name}
                                           : HostBuffer{buffer.name, offsetof(Body, position), sizeof body},
                                     count, first);
            has_unread_positions = true;
        } else if (field == scales) {
            packs ? crowd.set_scales(packed(&Body::scale), first)
                  : crowd.set_scales(&body.scale.x, count, sizeof body, first);
        } else if (field == rotations) {
            packs ? crowd.set_rotations(packed(&Body::rotation), first)
                  : crowd.set_rotations(&body.rotation, count, sizeof body, first);
        } else if (field == tints) {
            packs ? crowd.set_tints(packed(&Body::tint), first)
                  : crowd.set_tints(&body.tint, count, sizeof body, first);
        } else {
            packs ? crowd.set_playbacks(packed(&Body::playback), first)
                  : crowd.set_playbacks(&body.playback, count, sizeof body, first);
        }
    }

    /// Sprites near the point, some with extras.
    SpriteList random_guests(Vec2 center) {
        SpriteList guests;
        for (int left = dice.whole(1, 12); left > 0; --left) {
            Sprite guest = random_sprite();
            guest.position = center + Vec2{dice.whole(-90, 90), dice.whole(-40, 40)};
            guests.add(guest, !dice.one_in(20) ? SpriteExtras{} : SpriteExtras{center.y, {.right = 5}});
        }
        return guests;
    }

    /// The clips come in another order, and the art is of another size.
    void change_a_sheet() {
        const int which = dice.whole(0, 2);
        std::vector<Clip> clips = with_random_clips(sheets_[which], dice).clips();
        for (std::size_t i = 0; i < 4; ++i) {
            clips[i].name = sheets_[which].clips()[i + 1].name;
        }
        sheets_[which] = RandomScene::random_sheet(dice.whole(0, 99)).with_clips(clips);
        if (dice.one_in(4)) {
            rig_.renderer.release(std::exchange(sheet_ids_[which], rig_.renderer.upload(sheets_[which])));
        } else {
            rig_.renderer.replace(sheet_ids_[which], sheets_[which]);
        }
    }

    void clear() {
        crowd.clear();
        members_.clear();
        index_count_ = 0;
    }

    [[nodiscard]] std::size_t undrawable(std::span<const Sprite> sprites) const {
        return std::count_if(sprites.begin(), sprites.end(), [&](const Sprite& sprite) {
            const auto sheet = std::find(sheet_ids_.begin(), sheet_ids_.end(), sprite.sheet);
            return (sheet == sheet_ids_.end() || !std::isfinite(sprite.position.x + sprite.rotation + sprite.scale.y) ||
                    sheets_[sheet - sheet_ids_.begin()].pose(sprite.playback, now).missing);
        });
    }

    /// In the order of their indices.
    [[nodiscard]] std::pair<std::vector<SpriteId>, std::vector<Sprite>> listed() const {
        std::pair<std::vector<SpriteId>, std::vector<Sprite>> both;
        for (const auto& [index, member] : members_) {
            both.first.push_back(member.first);
            both.second.push_back(member.second);
        }
        return both;
    }

    Crowd crowd;
    Dice dice;
    Time now{};
    /// The crowd cannot then tell which of them are not finite.
    bool has_unread_positions = false;

private:
    Playback playback_for(const Sprite& sprite) {
        const auto which = std::find(sheet_ids_.begin(), sheet_ids_.end(), sprite.sheet) - sheet_ids_.begin();
        return random_playback(sheets_[which % 3], dice, now);
    }

    void set_one_field(SpriteId id, Sprite& sprite) {
        const Sprite other = random_sprite();
        const std::array<std::function<void()>, 8> setters{
            [&] { crowd.set_playback(id, sprite.playback = playback_for(sprite)); },
            [&] { crowd.set_position(id, sprite.position = other.position); },
            [&] { crowd.set_scale(id, sprite.scale = other.scale); },
            [&] { crowd.set_rotation(id, sprite.rotation = other.rotation); },
            [&] { crowd.set_tint(id, sprite.tint = other.tint); },
            [&] { crowd.set_flash(id, sprite.flash = other.flash); },
            [&] { crowd.set_layer(id, sprite.layer = other.layer); },
            [&] { crowd.set_visible(id, sprite.visible = !sprite.visible); }};
        setters.at(dice.whole(0, 7))();
    }

    Vec2 random_position() {
        return {dice.one_in(200) ? NAN : dice.real(0, world_size_), std::round(dice.real(0, world_size_ / 2))};
    }

    Sprite random_sprite() {
        const int which = dice.whole(0, 2);
        Sprite sprite{sheet_ids_[which], random_playback(sheets_[which], dice, now), random_position()};
        sprite.scale = dice.one_in(2) ? Vec2{dice.one_in(2) ? 1 : -1, 1} : Vec2{dice.real(-2, 2), dice.real(-2, 2)};
        sprite.scale.y = dice.one_in(300) ? NAN : sprite.scale.y;
        sprite.rotation = dice.one_in(100) ? HUGE_VALF : dice.one_in(3) ? dice.real(-7, 7) : 0;
        if (dice.one_in(3)) {
            sprite.tint = {dice.byte(), dice.byte(), dice.byte(), dice.byte()};
            sprite.flash = {dice.byte(), dice.byte(), dice.byte(), dice.byte()};
        }
        sprite.tint.a = dice.one_in(30) ? 0 : sprite.tint.a;
        sprite.layer = static_cast<std::int16_t>(layered_ && dice.one_in(4) ? dice.whole(-300, 300) : 0);
        sprite.blend = dice.one_in(8) ? Blend::additive : Blend::normal;
        sprite.visible = !dice.one_in(20);
        return sprite;
    }

    Rig& rig_;
    float world_size_;
    bool layered_ = dice.one_in(2);
    std::vector<Sheet> sheets_;
    std::vector<SheetId> sheet_ids_;
    std::map<std::size_t, std::pair<SpriteId, Sprite>> members_;
    std::size_t index_count_ = 0;
};

/// Leaves the stats of `Renderer::draw`.
void compare_draws(Rig& rig, Twins& twins, std::span<const Sprite> sprites, const SpriteList& guests,
                   const DrawOptions& options) {
    rig.target.clear(blue);
    const DrawStats stats = guests.size() > 0 ? twins.crowd.draw_with(guests, rig.view, twins.now, options)
                                              : twins.crowd.draw(rig.view, twins.now, options);
    const Image resident = rig.target.read();
    SpriteList all;
    all.add_all(sprites);
    for (std::size_t i = 0; i < guests.size(); ++i) {
        all.add(guests.sprites()[i], guests.extras().empty() ? SpriteExtras{} : guests.extras()[i]);
    }
    ASSERT_LE(pixels_that_differ(resident, rig.draw(all, options, blue, twins.now)), 2);
    // A crowd knows of a missing clip out of view too.
    ASSERT_TRUE(twins.has_unread_positions || stats.skipped == twins.undrawable(all.sprites()));
    ASSERT_EQ(stats.draw_calls, stats.drawn > 0 ? 1 : 0);
    ASSERT_TRUE(stats.drawn > 0 || count_of(resident, blue) == detail::area(resident.size));
}

void play_random_frames(Rig& rig, unsigned seed, int count, float world_size, const DrawOptions& first_options) {
    Twins twins(rig, seed, world_size);
    Dice& dice = twins.dice;
    for (int i = 0; i < count; ++i) {
        twins.add();
    }
    Camera camera{RandomScene::size, {world_size / 2, world_size / 4}};
    DrawOptions options = first_options;
    std::size_t drawn = 0;
    for (int frame = 0; frame < 25; ++frame) {
        SCOPED_TRACE(testing::Message() << "seed " << seed << ", frame " << frame);
        twins.now += dice.one_in(10) ? 720h * dice.whole(-1, 1) : tick_time(dice.whole(0, 9));
        if (count < 1000 && dice.one_in(40)) {
            twins.clear();
        }
        for (int edits = dice.one_in(3) ? 0 : dice.whole(1, 8 + count / 50); edits > 0; --edits) {
            twins.edit_one();
        }
        while (dice.one_in(count < 1000 ? 3 : 4)) {
            twins.stream();
            twins.edit_one();
        }
        if (dice.one_in(10)) {
            twins.change_a_sheet();
        }
        options.sort = dice.one_in(6) ? static_cast<Sort>(dice.whole(0, 2)) : options.sort;
        camera.center += dice.one_in(2) ? Vec2{} : Vec2{dice.real(-12, 12), dice.real(-6, 6)};
        camera.zoom = dice.one_in(8) ? std::array{1.0F, 2.0F, 0.3F}.at(dice.whole(0, 2)) : camera.zoom;
        camera.rotation = dice.one_in(12) ? dice.real(-1, 1) : dice.one_in(3) ? 0 : camera.rotation;

        const auto [ids, sprites] = twins.listed();
        for (int cameras = dice.one_in(4) ? 2 : 1; cameras > 0; --cameras) {
            Camera own = camera;
            own.center.x += cameras == 2 ? world_size / 4 : 0;
            rig.view = own.matrix();
            const SpriteList guests = dice.one_in(3) ? twins.random_guests(own.center) : SpriteList{};
            ASSERT_NO_FATAL_FAILURE(compare_draws(rig, twins, sprites, guests, options));
            drawn += rig.stats.drawn;
        }
        if (dice.one_in(2)) {
            continue;
        }

        ASSERT_EQ(twins.crowd.size(), ids.size());
        for (std::size_t i = frame; i < ids.size(); i += 25) {
            ASSERT_TRUE(fields_of(twins.crowd.get(ids[i])) == fields_of(sprites[i])) << i;
        }
        const Vec2 point = camera.to_world({dice.real(0, 150), dice.real(0, 70)});
        const std::optional<std::size_t> picked = rig.renderer.pick(sprites, point, twins.now, options.sort);
        ASSERT_TRUE(twins.crowd.pick(point, twins.now, options.sort) ==
                    (picked ? std::optional(ids[*picked]) : std::nullopt));
        twins.has_unread_positions = false;

        std::vector<SpriteId> within_reach;
        for (std::size_t i = 0; i < ids.size(); ++i) {
            const Sprite& sprite = sprites[i];
            if (std::hypot(double{sprite.position.x} - point.x, double{sprite.position.y} - point.y) <= 60 &&
                sprite.visible && sprite.tint.a > 0 && twins.undrawable({&sprite, 1}) == 0) {
                within_reach.push_back(ids[i]);
            }
        }
        ASSERT_TRUE(twins.crowd.find_in_circle(point, 60, twins.now, {.by_position = true}) == within_reach);
    }
    EXPECT_GT(drawn, 10) << seed;
}

TEST(GlResident, GivesThePixelsOfDrawThroughRandomEdits) {
    Rig rig(RandomScene::size, {.path = RenderPath::gpu}, Rig::with_depth);
    const std::array<float, 4> color{1, 0.5F, 0, 1};
    const ShaderId shader =
        rig.renderer.compile("vec4 shade(vec2 t) { return sprite_color(t + 1.0) * parameters[0]; }");
    const std::array<DrawOptions, 6> kinds{{{},
                                            {Filter::linear},
                                            {.filter = Filter::smooth, .snap = true},
                                            {.shader = shader, .parameters = color},
                                            {.depth = Depth::order},
                                            {.restore_state = false}}};
    for (unsigned seed = 0; seed < 36 && !HasFailure(); ++seed) {
        play_random_frames(rig, seed, 150, seed / kinds.size() % 2 == 0 ? 150 : 600, kinds.at(seed % kinds.size()));
    }
}

TEST(GlResident, SoDoesAWorldThatIsMostlyOutOfView) {
    Rig rig(RandomScene::size, {.max_texture_size = 128, .path = RenderPath::gpu});
    for (unsigned seed = 0; seed < 3 && !HasFailure(); ++seed) {
        play_random_frames(rig, seed, 17'000, 3000, {});
    }
}

TEST(GlResident, MatchesTheCanvasModel) {
    Rig rig(RandomScene::size);
    const Sheet sheet = RandomScene::random_sheet(4);
    const SheetId id = rig.renderer.upload(sheet);
    Crowd crowd(rig.renderer);
    for (unsigned seed = 0; seed < 30; ++seed) {
        const RandomScene scene(seed, static_cast<RandomScene::Transforms>(seed % 3), sheet, id);
        crowd.clear();
        for (const Sprite& sprite : scene.sprites) {
            crowd.add(sprite);
        }
        rig.view = scene.camera.matrix();
        ASSERT_TRUE(scene.model(sheet, false).admits(rig.draw(crowd, {.sort = scene.sort}, scene.background), 0))
            << seed;
    }
}

} // namespace

} // namespace flipbook::test
