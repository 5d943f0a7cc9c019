#include "apps/demo/scenes/row_clips.hpp"
#include "gl/device.hpp"
#include "measures.hpp"
#include "own.hpp"
#include "process.hpp"
#include "report.hpp"

#include <flipbook/window.hpp>

#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

namespace flipbook::bench {
namespace {

struct Arguments {
    std::vector<std::string> parts;
    std::vector<std::string> only;
    std::string sheet;
    std::pair<int, int> cell{};
    int rounds = 5;
    bool no_peers = false;
    bool strict = false;
    /// Set in the child process that `measure_in_child` starts.
    bool bare_rows = false;
    std::string output = std::filesystem::read_symlink("/proc/self/exe").parent_path();
};

enum class Driver {
    own,
    /// One that draws nothing, if the machine's own is a software rasteriser.
    null,
    /// NVIDIA's compiler, with no card.
    compiler
};

struct Measure {
    const char* name;
    Table (*take)(const Sheet&);
    Driver driver = Driver::own;
};

constexpr std::array<Measure, 21> measures{{{"costs", measure_costs, Driver::null},
                                            {"c-api", measure_c_api, Driver::null},
                                            {"small-draws", measure_small_draws, Driver::null},
                                            {"crowd-costs", measure_crowd_costs, Driver::null},
                                            {"battles", measure_battles, Driver::null},
                                            {"game-loads", measure_game_loads, Driver::null},
                                            {"world-costs", measure_world_costs, Driver::null},
                                            {"billboards", measure_billboards, Driver::null},
                                            {"groups", measure_groups, Driver::null},
                                            {"motions", measure_motions, Driver::null},
                                            {"level-loading", measure_level_loading},
                                            {"level-scrolling", measure_level_scrolling, Driver::null},
                                            {"effects", measure_effects},
                                            {"instructions", measure_instructions, Driver::compiler},
                                            {"fill", measure_fill},
                                            {"headline", measure_headline},
                                            {"world-frames", measure_world_frames},
                                            {"hitches", measure_hitches},
                                            {"streaming", measure_art_streaming},
                                            {"cliffs", measure_cliffs},
                                            {"choices", measure_choices}}};

std::filesystem::path beside_this_program(const char* name) {
    return std::filesystem::read_symlink("/proc/self/exe").replace_filename(name);
}

bool has_software_driver() {
    const Headless target({.size = {1, 1}});
    return detail::Device(target.loader()).has(detail::Quirk::software_rasteriser);
}

Table table_printed_by(const std::vector<std::string>& command) {
    Process child(command);
    Table table{child.read_line(), {}};
    for (std::string line; !(line = child.read_line()).empty();) {
        table.rows.push_back(CLI::detail::split(line, '\t'));
    }
    return table;
}

/// A driver can only be chosen as a process starts. `words` is the command that chooses it.
Table measure_in_child(std::vector<std::string> words, const Measure& measure, const Arguments& given) {
    words.insert(words.end(),
                 {std::filesystem::read_symlink("/proc/self/exe"), "--bare-rows", "--scene", measure.name});
    if (!given.sheet.empty()) {
        words.insert(words.end(), {"--sheet", given.sheet, "--grid",
                                   std::to_string(given.cell.first) + "x" + std::to_string(given.cell.second)});
    }
    return table_printed_by(words);
}

Table take(const Measure& measure, const Sheet& sheet, const Arguments& given) {
    if (measure.driver == Driver::compiler) {
        return measure_in_child({FLIPBOOK_SOURCE_DIR "/bench/nvidia-compiler"}, measure, given);
    }
    // A software rasteriser runs its shaders inside the draw call. Mesa's null driver leaves flipbook's share alone.
    return measure.driver == Driver::null && has_software_driver()
               ? measure_in_child({"env", "GALLIUM_NOOP=1"}, measure, given)
               : measure.take(sheet);
}

/// Returns whether each count that `stress --find 60` names did hold that rate.
bool find_counts(Findings& findings) {
    constexpr double budget_ms = 1000.0 / 60;
    const std::filesystem::path in_kit = beside_this_program("flipbook");
    const std::string program = std::filesystem::exists(in_kit) ? in_kit : beside_this_program("../flipbook");
    Table table{"The most moving dogs at 60 fps, by `stress --find 60`", {{"Options", "Dogs", "Frame, ms", "Limit"}}};
    bool held = true;
    for (const std::vector<std::string>& options :
         {std::vector<std::string>{}, {"--resident"}, {"--resident", "--sort"}}) {
        std::vector<std::string> words{program, "stress", "--headless", "--json", "--find", "60"};
        words.insert(words.end(), options.begin(), options.end());
        const nlohmann::json report = nlohmann::json::parse(Process(words).read_line());
        held = held && report.at("frame_ms") <= budget_ms;
        table.rows.push_back({options.empty() ? "None" : CLI::detail::join(options, " "), report.at("sprites").dump(),
                              number(report.at("frame_ms")), report.at("limit")});
    }
    print(findings.tables.emplace_back(table));
    return held;
}

void measure_screens(Findings& findings) {
    const std::string program = beside_this_program("peer_screens");
    if (!std::filesystem::exists(program)) {
        std::cout << "Text and tiles are left out: they need SFML and FreeType.\n";
        return;
    }
    const char* driver = has_software_driver() ? "GALLIUM_NOOP=1" : "GALLIUM_NOOP=0";
    print(findings.tables.emplace_back(table_printed_by({"env", driver, program, "cpu"})));
    print(findings.tables.emplace_back(table_printed_by({program, "frames"})));
}

void print_bare_rows(const Table& table) {
    std::cout << table.title << '\n';
    for (const std::vector<std::string>& row : table.rows) {
        std::cout << CLI::detail::join(row, "\t") << '\n';
    }
    std::cout << std::endl;
}

std::vector<Entrant> those_named(std::vector<Entrant> field, const std::vector<std::string>& names) {
    std::erase_if(field, [&](const Entrant& entrant) {
        return !names.empty() && std::count(names.begin(), names.end(), entrant.name) == 0;
    });
    return field;
}

std::vector<Race> measure_growth(const Sheet& sheet, const std::vector<Entrant>& all, int rounds) {
    std::vector<Race> races;
    for (int count = 100; count <= 1'000'000; count *= 10) {
        // Past 10,000 dogs the others take seconds a frame.
        const auto field =
            those_named(all, count <= 10'000 ? std::vector<std::string>{"flipbook", "flipbook --plain", "SDL2"}
                                             : std::vector<std::string>{"flipbook"});
        print_race(races.emplace_back(race({"growth", count}, sheet, field, rounds)));
    }
    return races;
}

double bytes_a_sprite(Scene scene, const Sheet& sheet, const char* mode = "tuned") {
    Entrant entrant = entrants(false)[0];
    entrant.command.back() = mode;
    const auto resident = [&](int count) {
        scene.count = count;
        return race(scene, sheet, {entrant}, 1).results[0].facts.at("resident");
    };
    return (resident(1'000'000) - resident(200'000)) / 800'000;
}

/// With a grid's clip of all its rows, the peers' atlas would hold each frame twice.
Sheet rows_alone(const Sheet& sheet) {
    std::vector<Clip> clips = sheet.clips();
    clips.resize(app::clips_before_whole_grid(sheet));
    return sheet.with_clips(std::move(clips));
}

int run(const Arguments& given) {
    const Sheet sheet =
        rows_alone(given.sheet.empty() ? embedded_sheet()
                                       : Sheet::load(given.sheet, {.grid = {given.cell.first, given.cell.second}}));
    const char* display = std::getenv("DISPLAY");
    const bool with_peers = !given.no_peers && display != nullptr && *display != 0;
    const auto field = those_named(entrants(with_peers), given.only);
    const auto wanted = [&](std::string_view part) {
        return given.parts.empty() || std::count(given.parts.begin(), given.parts.end(), part) > 0;
    };
    Findings findings;
    for (const Measure& measure : measures) {
        if (wanted(measure.name) && given.bare_rows) {
            print_bare_rows(measure.take(sheet));
            return 0;
        }
        if (wanted(measure.name)) {
            try {
                print(findings.tables.emplace_back(take(measure, sheet, given)));
            } catch (const std::runtime_error& error) {
                // Only Debian has that compiler. Asked for by name, it must be there.
                if (measure.driver != Driver::compiler || !given.parts.empty()) {
                    throw;
                }
                std::cout << "The instruction counts are left out: " << error.what() << '\n';
            }
        }
    }
    if (wanted("screens") && with_peers) {
        measure_screens(findings);
    }
    bool right = !wanted("find") || find_counts(findings);
    for (const Scene& scene : scenes) {
        if (wanted(scene.name)) {
            print_race(findings.races.emplace_back(race(scene, sheet, field, given.rounds)));
            right &= findings.races.back().best(Entrant::ours) != nullptr;
            for (const Result& result : findings.races.back().results) {
                right &= result.fault.empty() || !given.strict;
            }
        }
    }
    if (wanted("growth")) {
        findings.growth = measure_growth(sheet, field, given.rounds);
    }
    if (wanted("memory")) {
        // The null driver holds the instance buffer and nothing else; a real one adds its own queue.
        findings.bytes_a_sprite = {
            {"specks", bytes_a_sprite({"", 0, Scene::speck, Scene::none, 0, true}, sheet)},
            {"sorted specks", bytes_a_sprite({"", 0, Scene::speck, Scene::sorted, 0, true}, sheet)},
            {"translucent specks", bytes_a_sprite({"", 0, Scene::speck, Scene::ghostly, 0, true}, sheet)},
            {"sorted specks, software path",
             bytes_a_sprite({"", 0, Scene::speck, Scene::sorted, 0, true}, sheet, "software")},
            {"specks, with the driver's queue", bytes_a_sprite({"", 0, Scene::speck}, sheet)}};
    }
    if (wanted("loading")) {
        findings.loading = measure_loading();
    }
    print_summary(findings);
    save(findings, given.output);
    return right ? 0 : 1;
}

int parse_and_run(int count, char** words) {
    if (count == 4 && std::string_view(words[1]) == "--worker") {
        work(words[2], words[3]);
        return 0;
    }
    std::vector<std::string> parts{"screens", "find", "growth", "memory", "loading"};
    for (const Measure& measure : measures) {
        parts.emplace_back(measure.name);
    }
    for (const Scene& scene : scenes) {
        parts.emplace_back(scene.name);
    }
    Arguments given;
    CLI::App app("Times flipbook beside its peers, on the same pixels.");
    app.add_option("--scene", given.parts, "Run only these")->check(CLI::IsMember(parts));
    app.add_option("--sheet", given.sheet, "A sheet in place of the dog");
    app.add_option("--grid", given.cell, "Its cell, as WxH")->delimiter('x');
    app.add_option("--rounds", given.rounds, "Turns for each contender (5)")->check(CLI::Range(1, 1000));
    app.add_option("--only", given.only, "Only the contenders of these names");
    app.add_flag("--no-peers", given.no_peers, "Only flipbook and its baselines, through EGL");
    app.add_flag("--strict", given.strict, "Fail if any contender draws a wrong picture, and not only flipbook");
    app.add_flag("--bare-rows", given.bare_rows)->group("");
    app.add_option("-o,--output", given.output, "The folder for results.json and growth.svg")
        ->check(CLI::ExistingDirectory);
    try {
        app.parse(count, words);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : 2;
    }
    return run(given);
}

} // namespace
} // namespace flipbook::bench

int main(int count, char** words) {
    try {
        return flipbook::bench::parse_and_run(count, words);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "flipbook_bench: %s\n", error.what());
        return 1;
    }
}
