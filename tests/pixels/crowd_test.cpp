// A resident crowd's ids, costs and errors.

#include "support/gl.hpp"
#include "support/gl_spy.hpp"

namespace flipbook::test {
namespace {

/// Red dots, each on a pixel of its own, in rows of `width`.
std::vector<SpriteId> add_dots(Rig& rig, Crowd& crowd, int count, int width) {
    Sprite dot = rig.sprite(drawing({"r"}));
    std::vector<SpriteId> ids;
    for (int i = 0; i < count; ++i) {
        dot.position = {i % width, i / width};
        ids.push_back(crowd.add(dot));
    }
    return ids;
}

std::vector<Vec2> positions_of(const Crowd& crowd, const std::vector<SpriteId>& ids) {
    std::vector<Vec2> positions(ids.size());
    std::transform(ids.begin(), ids.end(), positions.begin(), [&](SpriteId id) { return crowd.get(id).position; });
    return positions;
}

TEST(GlResident, SendsOnlyWhatHasChanged) {
    Rig rig({100, 100}, {.compute = Compute::never}, Rig::with_depth);
    Crowd crowd(rig.renderer);
    const std::vector<SpriteId> ids = add_dots(rig, crowd, 10'000, 100);
    const std::vector<Vec2> positions = positions_of(crowd, ids);
    Time now{};
    const auto bytes_sent = [&](const DrawOptions& options = {}) {
        EXPECT_EQ(count_of(rig.draw(crowd, options, black, now += 1s), black), 0);
        EXPECT_EQ(std::pair(rig.stats.drawn, rig.stats.draw_calls), std::pair(std::size_t{10'000}, 1));
        return rig.stats.upload_bytes;
    };
    EXPECT_LT(bytes_sent(), 53 * 10'000);
    EXPECT_EQ(bytes_sent(), 0);
    for (const SpriteId id : {ids[3], ids[9000]}) {
        Sprite sprite = crowd.get(id);
        sprite.tint = white;
        crowd.set(id, sprite);
    }
    EXPECT_EQ(bytes_sent(), 0) << "nothing differs";
    for (const SpriteId id : {ids[3], ids[9000]}) {
        Sprite sprite = crowd.get(id);
        sprite.tint = red;
        crowd.set(id, sprite);
    }
    EXPECT_EQ(bytes_sent(), 2 * 32);
    for (const auto& [options, bytes] :
         {std::pair<DrawOptions, int>{{}, 8}, {{.sort = Sort::y}, 12}, {{.sort = Sort::y, .depth = Depth::order}, 8}}) {
        crowd.set_positions(positions);
        EXPECT_EQ(bytes_sent(options), bytes * 10'000);
        EXPECT_EQ(bytes_sent(options), 0);
    }
    rig.renderer.replace(crowd.get(ids[0]).sheet, Sheet::from_image(drawing({"w"}), {.anchor = Vec2{0, 0}}));
    EXPECT_LT(bytes_sent(), 100);
    EXPECT_EQ(count_of(rig.target.read(), white), 9998);
}

TEST(GlResident, StreamedPositionsArriveInOrderByEveryWay) {
    using detail::Streaming;
    constexpr int count = 20'001;
    constexpr Size size{200, 101};
    Rig rig(size);
    for (const Streaming way : ways_of_streaming(rig.gl)) {
        rig.renderer = detail::tuned_renderer(rig.target.loader(), {}, {.streaming = way});
        Crowd crowd(rig.renderer);
        Dice dice(1);
        std::vector<Sprite> sprites(count, rig.sprite(drawing({"w"})));
        std::vector<SpriteId> ids;
        for (Sprite& sprite : sprites) {
            sprite.tint = {dice.byte(), dice.byte(), dice.byte()};
            ids.push_back(crowd.add(sprite));
        }
        const auto scatter = [&](std::size_t first, std::size_t end) {
            std::vector<Vec2> positions;
            for (std::size_t i = first; i < end; ++i) {
                positions.push_back(
                    sprites[i].position = {dice.whole(0, size.width - 1), dice.whole(0, size.height - 1)});
            }
            if (end == first + 1) {
                crowd.set(ids[first], sprites[first]);
            } else if (dice.one_in(2)) {
                crowd.set_positions(positions, first);
            } else {
                crowd.set_positions(&sprites[first].position.x, end - first, sizeof(Sprite), first);
            }
        };
        rig.target.clear(black);
        Image expected(size, black);
        // No frame is waited for, so that a driver which queues them still reads the buffers of earlier ones.
        for (int frame = 0; frame < 8; ++frame) {
            scatter(7, 8);
            scatter(frame % 3, count - frame);
            scatter(19'000, 19'001);
            if (frame % 4 == 3) {
                scatter(2000, 19'500);
            }
            crowd.draw(rig.view, {});
            for (const Sprite& sprite : sprites) {
                expected.at(static_cast<int>(sprite.position.x), static_cast<int>(sprite.position.y)) = sprite.tint;
            }
        }
        EXPECT_TRUE(within(1, rig.target.read(), expected));
    }
}

TEST(GlResident, AWorldCostsWhatIsInView) {
    Rig rig({40, 25}, {.compute = Compute::never});
    Crowd crowd(rig.renderer);
    const std::vector<SpriteId> ids = add_dots(rig, crowd, 400 * 250, 400);
    const auto look_at = [&](float x) {
        rig.view = Camera{rig.target.size(), {x, 100.5}}.matrix();
        EXPECT_EQ(count_of(rig.draw(crowd), red), 1000);
        EXPECT_LT(rig.stats.drawn, 2000);
        return rig.stats.upload_bytes;
    };
    look_at(200);
    EXPECT_EQ(look_at(201), 0);
    EXPECT_LT(look_at(300), 2000 * 4);
    std::vector<Vec2> positions = positions_of(crowd, ids);
    std::for_each(positions.begin(), positions.end(), [](Vec2& position) { position.x += 500; });
    crowd.set_positions(positions);
    EXPECT_LT(look_at(800), 2000 * 16);
    look_at(700);
}

TEST(GlResident, IdsStayWithTheirSprites) {
    Rig rig({3, 1});
    Crowd crowd(rig.renderer);
    Crowd other(rig.renderer);
    const std::vector<SpriteId> ids = add_dots(rig, crowd, 3, 3);
    const SpriteId foreign = add_dots(rig, other, 1, 1)[0];
    crowd.remove(ids[1]);
    crowd.remove(ids[0]);
    EXPECT_EQ(rig.draw(crowd), drawing({"kkr"}));
    const SpriteId newcomer = crowd.add(rig.sprite(drawing({"gg"}), {1, 0}));
    EXPECT_EQ(newcomer.index(), 0);
    for (const SpriteId stale : {ids[0], ids[1], foreign, SpriteId{}}) {
        EXPECT_FALSE(crowd.contains(stale));
        crowd.remove(stale);
        EXPECT_TRUE(refuses(ErrorCode::invalid_argument, {"stale"}, [&] { return crowd.get(stale); }));
        EXPECT_TRUE(refuses(ErrorCode::invalid_argument, {"stale"}, [&] { crowd.set(stale, {}); }));
        EXPECT_TRUE(refuses(ErrorCode::invalid_argument, {"stale"}, [&] { crowd.set_z(stale, 1); }));
    }
    EXPECT_EQ(crowd.size(), 2);
    EXPECT_EQ(rig.draw(crowd), drawing({"kgr"}));
    crowd.clear();
    EXPECT_FALSE(crowd.contains(ids[2]));
    EXPECT_EQ(rig.draw(crowd), drawing({"kkk"}));
}

TEST(GlResident, IdsStayRightThroughLongChurnAndGrowth) {
    Rig rig({1, 1});
    Crowd crowd(rig.renderer);
    Crowd other(rig.renderer);
    const Sprite dot = rig.sprite(drawing({"r"}));
    std::vector<std::pair<SpriteId, bool>> issued;
    Dice dice(1);
    for (int turn = 0; turn < 60'000; ++turn) {
        issued.emplace_back(crowd.add(dot), true);
        issued.emplace_back(other.add(dot), false);
        if (!dice.one_in(20)) {
            crowd.remove(issued[issued.size() - 2].first);
            issued[issued.size() - 2].second = false;
        }
        const auto [id, is_live] = issued[dice.whole(0, static_cast<int>(issued.size()) - 1)];
        ASSERT_EQ(crowd.contains(id), is_live) << turn;
    }
    crowd.clear();
    add_dots(rig, crowd, 4000, 1);
    EXPECT_TRUE(std::none_of(issued.begin(), issued.end(), [&](auto each) { return crowd.contains(each.first); }));
}

TEST(GlResident, WrongArraysAreRefusedAndChangeNothing) {
    Rig rig({3, 1});
    Crowd crowd(rig.renderer);
    add_dots(rig, crowd, 2, 2);
    const std::vector<Vec2> three(3, {2, 0});
    const auto is_refused = [](const char* word, auto action) {
        return refuses(ErrorCode::invalid_argument, {word}, action);
    };
    EXPECT_TRUE(is_refused("2 indices", [&] { crowd.set_positions(three); }));
    EXPECT_TRUE(is_refused("2 indices", [&] { crowd.set_positions({three.data(), 1}, ~std::size_t{0}); }));
    EXPECT_TRUE(is_refused("bytes", [&] { crowd.set_positions(&three[0].x, 2, 2); }));
    EXPECT_TRUE(is_refused("null", [&] { crowd.set_z_values(nullptr, 2); }));
    EXPECT_TRUE(is_refused("set_z", [&] { crowd.draw(rig.view, {}, {.z = {&three[0].x, 2}}); }));
    EXPECT_EQ(rig.draw(crowd), drawing({"rrk"}));
}

TEST(GlResident, EventsAreThoseOfTheSheetInUse) {
    Rig rig({1, 1});
    const auto with_bark_at = [](int frame) {
        return strip_of(3, FrameTime::ms(100))
            .with_clips({{.name = "a", .frames = {0, 1, 2}, .repeat = 1, .markers = {{"bark", frame}}}});
    };
    const Sheet sheet = with_bark_at(1);
    const SheetId id = rig.renderer.upload(sheet);
    Crowd crowd(rig.renderer);
    const SpriteId dog = crowd.add({id, sheet.play("a", 1s)});
    const auto barks_and_ends = [&] {
        std::vector<Time> times;
        for (const Event& event : crowd.events(dog, 0s, 9s)) {
            if (event.marker == "bark" || event.kind == Event::Kind::finished) {
                times.push_back(event.at);
            }
        }
        return times;
    };
    EXPECT_THAT(barks_and_ends(), ElementsAre(1100ms, 1300ms));
    rig.renderer.replace(id, with_bark_at(2));
    EXPECT_THAT(barks_and_ends(), ElementsAre(1200ms, 1300ms));
    rig.renderer.release(id);
    EXPECT_THAT(barks_and_ends(), IsEmpty());
}

TEST(GlResident, ChurnLeavesNothingBehind) {
    Rig rig({1, 1});
    const Sheet sheet = strip_of(200, FrameTime::ms(10));
    const SheetId id = rig.renderer.upload(sheet);
    Crowd crowd(rig.renderer);
    const auto churn = [&](int repeat) {
        for (int last = 0; last < 2000; ++last) {
            crowd.remove(crowd.add({id, sheet.play(0, {}, {.repeat = repeat + last, .max_frame = last % 20})}));
        }
    };
    churn(0);
    const std::size_t bytes = bytes_in_use();
    churn(2000);
    EXPECT_LT(bytes_in_use(), bytes + 40'000);
}

TEST(GlResident, ItMayOutliveItsRenderer) {
    Rig rig({1, 1});
    Crowd crowd(rig.renderer);
    add_dots(rig, crowd, 1, 1);
    rig.renderer = Renderer(rig.target.loader());
    Crowd moved = std::move(crowd);
    EXPECT_EQ(rig.draw(moved), drawing({"r"}));
}

TEST(GlResident, AfterAWarmUpADrawCompilesNothingAndNeedAskNothing) {
    Rig rig({2, 1});
    rig.renderer = Renderer(GlSpy::loader(rig.target.loader()));
    Crowd crowd(rig.renderer);
    const DrawOptions options{.restore_state = false, .target = DrawTarget{{2, 1}}};
    rig.target.clear(black);
    EXPECT_EQ(GlSpy::watch([&] { crowd.warm_up(options); }).count("glLinkProgram"), 2);
    EXPECT_EQ(rig.target.read(), drawing({"kk"}));
    add_dots(rig, crowd, 2, 2);
    const GlSpy::Log log = GlSpy::watch([&] { EXPECT_EQ(rig.draw(crowd, options), drawing({"rr"})); });
    EXPECT_EQ(log.count("glCompileShader") + log.count("glTexImage") + log.queries_of_state(), 0);
    EXPECT_EQ(log.count("glDraw"), 1);
}

TEST(GlResident, AfterAWarmUpAnEmitterCompilesNothingAndNeedAskNothing) {
    Rig rig({2, 1});
    rig.renderer = Renderer(GlSpy::loader(rig.target.loader()), on_tested_path());
    Crowd crowd(rig.renderer);
    const Emitter puff{.sprite = rig.sprite(drawing({"r"})), .bursts = {{1}}, .speed = 2, .direction = 0};
    const DrawOptions options{.restore_state = false, .target = DrawTarget{{2, 1}}};
    crowd.remove(crowd.add(puff));
    rig.target.clear(black);
    crowd.warm_up(options);
    EXPECT_EQ(rig.target.read(), drawing({"kk"}));
    crowd.add(puff);
    const GlSpy::Log first = GlSpy::watch([&] { EXPECT_EQ(rig.draw(crowd, options, black, 500ms), drawing({"kr"})); });
    EXPECT_EQ(first.count("glCompileShader"), 0);
    const GlSpy::Log next = GlSpy::watch([&] { rig.draw(crowd, options, black, 600ms); });
    EXPECT_EQ(next.count("glTexImage") + next.count("glTexSubImage") + next.queries_of_state(), 0);
}

/// A driver that refuses textures of over so many texels, as it does when memory runs out.
struct StingyDriver {
    static Loader loader(const Loader& real) {
        tex_image = reinterpret_cast<PFNGLTEXIMAGE2DPROC>(real("glTexImage2D"));
        return [real](const char* name) {
            return std::string_view(name) == "glTexImage2D" ? reinterpret_cast<Loader::Function>(refusing) : real(name);
        };
    }
    static void refusing(GLenum target, GLint level, GLint stored, GLsizei width, GLsizei height, GLint border,
                         GLenum format, GLenum type, const void* data) {
        tex_image(target, level, stored, width, width * height > most_texels ? -1 : height, border, format, type, data);
    }
    static inline PFNGLTEXIMAGE2DPROC tex_image = nullptr;
    static constexpr int most_texels = 5 * 4096;
};

TEST(GlResident, AMotionThatTheDriverHasNoRoomForIsRefusedAndLosesNothing) {
    Rig rig({2, 1});
    rig.renderer = Renderer(StingyDriver::loader(rig.target.loader()));
    const Sprite dot = rig.sprite(drawing({"r"}));
    Crowd crowd(rig.renderer);
    std::size_t added = 0;
    EXPECT_TRUE(refuses(ErrorCode::over_limit, {"motions"}, [&] {
        for (; added < 9000; ++added) {
            crowd.add(dot, {.velocity = {1, 0}, .opacity = {.from = 0, .duration = 1s}});
        }
    }));
    EXPECT_EQ(crowd.size(), added);
    EXPECT_EQ(rig.draw(crowd, {}, black, 1s), drawing({"kr"}));
}

TEST(GlResident, NearTheDriversLimitItIsCopiedOnlyAFewTimes) {
    Rig rig({1, 1});
    rig.renderer = Renderer(StingyDriver::loader(rig.target.loader()));
    const Sprite dot = rig.sprite(drawing({"r"}));
    Crowd crowd(rig.renderer);
    crowd.reserve(9500);
    int growths = 0;
    for (int count = 0; count < 10'240; ++count) {
        const std::size_t before = bytes_in_use();
        crowd.add(dot);
        growths += bytes_in_use() > before ? 1 : 0;
    }
    EXPECT_LE(growths, 20);
}

TEST(GlResident, WantOfMemoryIsAnErrorOfOurs) {
    Rig rig({1, 1});
    Crowd crowd(rig.renderer);
    crowd.add(rig.sprite(drawing({"r"})));
    if (refuse_allocations_over(2'000'000)) {
        EXPECT_TRUE(refuses(ErrorCode::over_limit, {"100000", "no memory"}, [&] { crowd.reserve(100'000); }));
        refuse_allocations_over(SIZE_MAX);
    }
    EXPECT_EQ(rig.draw(crowd), drawing({"r"}));
}

TEST(GlResident, ACrowdTooLargeIsRefusedAndStaysWhole) {
    Rig rig({200, 60});
    rig.renderer = Renderer(StingyDriver::loader(rig.target.loader()));
    Crowd crowd(rig.renderer);
    const std::vector<SpriteId> ids = add_dots(rig, crowd, 10'240, 200);
    EXPECT_EQ(count_of(rig.draw(crowd), red), 10'240);
    EXPECT_TRUE(refuses(ErrorCode::over_limit, {"10241", "no memory"}, [&] { return crowd.add(crowd.get(ids[0])); }));
    EXPECT_TRUE(refuses(ErrorCode::over_limit, {"20000", "no memory"}, [&] { crowd.reserve(20'000); }));
    EXPECT_TRUE(refuses(ErrorCode::over_limit, {"2000000000", "hold"}, [&] { crowd.reserve(2'000'000'000); }));
    EXPECT_EQ(crowd.size(), 10'240);
    EXPECT_EQ(count_of(rig.draw(crowd), red), 10'240);
    EXPECT_EQ(rig.stats.upload_bytes, 0);
    crowd.remove(ids[5]);
    crowd.add(rig.sprite(drawing({"g"}), {0, 59}));
    EXPECT_EQ(rig.draw(crowd).at(0, 59), green);
}

} // namespace

} // namespace flipbook::test
