#include "../dogs.hpp"
#include "../measures.hpp"
#include "../texture_meter.hpp"
#include "loads.hpp"

#include <flipbook/window.hpp>
#include <fmt/format.h>

namespace flipbook::bench {
namespace {

struct Contender {
    LoadMaker make;
    Compute compute = Compute::automatic;
};

/// Means for a frame.
struct Account {
    double ms = 0;
    double slowest_ms = 0;
    double bytes = 0;
    double drawn = 0;
    double changes = 0;
};

/// The contenders play each frame in turn, so that the machine's moods fall on all alike.
std::vector<Account> play(const Loader& loader, const std::vector<Contender>& contenders, int frames = 30) {
    // They compile, allocate and index.
    constexpr int uncounted_frames = 3;
    std::vector<std::unique_ptr<Game>> games;
    std::vector<Load> loads;
    loads.reserve(contenders.size());
    for (const Contender& contender : contenders) {
        loads.push_back(contender.make(*games.emplace_back(std::make_unique<Game>(loader, contender.compute))));
    }
    const detail::Device gl(loader);
    std::vector<Account> accounts(contenders.size());
    for (int frame = 0; frame < uncounted_frames + frames; ++frame) {
        for (std::size_t i = 0; i < games.size(); ++i) {
            Game& game = *games[i];
            game.now += tick_time(1);
            game.frame = {};
            loads[i](frame);
            gl.Finish();
            if (Account& account = accounts[i]; frame >= uncounted_frames) {
                account.ms += game.frame.ms / frames;
                account.slowest_ms = std::max(account.slowest_ms, game.frame.ms);
                account.bytes += static_cast<double>(game.frame.bytes) / frames;
                account.drawn += static_cast<double>(game.frame.drawn) / frames;
                account.changes += static_cast<double>(game.frame.changes) / frames;
            }
        }
    }
    return accounts;
}

std::string titled(const char* title, const Loader& loader) {
    return fmt::format("{} ({})", title, detail::Device(loader).names.renderer);
}

} // namespace

Table measure_battles(const Sheet& /*sheet*/) {
    const Headless target;
    const Loader loader = TextureMeter::loader(target.loader());
    Table table{titled("A sorted crowd of a million, beside an array that draws the same picture", loader),
                {{"Load", "Array, ms", "Crowd, ms", "Share", "Bytes a change", "With no compute shaders, ms", "Share",
                  "Bytes a change"}}};
    const auto add_row = [&](const char* name, const LoadMaker& crowd, const LoadMaker& array) {
        const std::vector<Account> accounts = play(loader, {{array}, {crowd}, {crowd, Compute::never}});
        std::vector<std::string>& row = table.rows.emplace_back(std::vector<std::string>{name, number(accounts[0].ms)});
        for (const Account& way : {accounts[1], accounts[2]}) {
            row.insert(row.end(), {number(way.ms), number(way.ms / accounts[0].ms), number(way.bytes / way.changes)});
        }
    };
    add_row("`battle`", battle(Keeper::crowd, million, 1), battle(Keeper::array, million, 1));
    add_row("`skirmish`", battle(Keeper::crowd, million, 1, 0.1), battle(Keeper::array, million, 1, 0.1));
    add_row("`hero`", hero(million), battle(Keeper::array, million, 1, 0));
    add_row("`battle-zoomed`", battle(Keeper::crowd, million, 0.01), battle(Keeper::array, million, 0.01));
    return table;
}

Table measure_game_loads(const Sheet& /*sheet*/) {
    const Headless target;
    const Loader loader = TextureMeter::loader(target.loader());
    Table table{titled("Loads of real games, each beside a plainer twin", loader),
                {{"Load", "ms", "Slowest", "KB a frame", "Drawn", "Its twin", "Time over the twin's",
                  "Slowest over the twin's", "The twin's KB", "Drawn"}}};
    struct Named {
        const char* name;
        LoadMaker make;
    };
    const auto add_rows = [&](const Named& twin, const std::vector<Named>& loads, int frames = 30) {
        for (const Named& load : loads) {
            const std::vector<Account> both = play(loader, {{load.make}, {twin.make}}, frames);
            table.rows.push_back({load.name, number(both[0].ms), number(both[0].slowest_ms),
                                  number(both[0].bytes / 1000), number(both[0].drawn), twin.name,
                                  number(both[0].ms / both[1].ms), number(both[0].slowest_ms / both[1].slowest_ms),
                                  number(both[1].bytes / 1000), number(both[1].drawn)});
        }
    };
    constexpr std::size_t ten_million = 10 * million;
    add_rows({"`migration`", march(ten_million, {million})},
             {{"`migration-in-2-calls`", march(ten_million, {.walkers = million, .calls = 2})},
              {"`migration-at-2-hz`", march(ten_million, {.walkers = million, .period = 30})},
              {"`migration-apart`", march(ten_million, {.walkers = million, .apart = true})}});
    add_rows({"`march`", march(million, {million})},
             {{"`march-at-30-hz`", march(million, {.walkers = million, .period = 2})},
              {"`march-split-screen`", march(million, {.walkers = million, .cameras = 2})}});
    add_rows({"No minimap", still_world(million, false)}, {{"`minimap`", still_world(million, true)}});
    add_rows({"One town", tour(million)}, {{"Four towns, far apart", tour(million, Oddity::far_towns)},
                                           {"2% parked far away", tour(million, Oddity::parked)},
                                           {"One very long sprite", tour(million, Oddity::long_sprite)},
                                           {"The same, removed", tour(million, Oddity::long_sprite_removed)}});
    add_rows({"No backdrop", scenery(million, false)},
             {{"An array whose sheet has a backdrop", scenery(million, true)}});
    add_rows({"A jump of the camera", tour(ten_million)}, {{"`unloading`", unloading(ten_million)}});
    add_rows({"With `reserve`", growing(million, true)}, {{"`growing`", growing(million, false)}}, 97);
    add_rows({"`small-draws`", small_draws(Keeper::array, 2000)},
             {{"`small-crowds`", small_draws(Keeper::crowd, 2000)}});
    add_rows({"A tenth as many", labels(200)}, {{"`labels`", labels(2000)}});
    add_rows({"A tenth as many", swapping_art(50)}, {{"`streaming`", swapping_art(500)}}, 600);
    return table;
}

} // namespace flipbook::bench
