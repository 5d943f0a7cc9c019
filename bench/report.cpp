#include "report.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace flipbook::bench {
namespace {

using Json = nlohmann::ordered_json;

std::string ratio_to(const Race& race, Entrant::Kind kind, Entrant::Kind own = Entrant::ours) {
    const Result* ours = race.best(own);
    const Result* other = race.best(kind);
    return ours != nullptr && other != nullptr ? number(other->median() / ours->median()) + "×" : "-";
}

Json json_of(const std::vector<Race>& races) {
    Json list = Json::array();
    for (const Race& race : races) {
        Json contenders;
        for (const Result& result : race.results) {
            Json entry{
                {"name", result.entrant.name}, {"device", result.device}, {"differing_pixels", result.differing}};
            entry.update(result.fault.empty()
                             ? Json{{"median_ms", result.median()}, {"rounds_ms", result.ms}, {"facts", result.facts}}
                             : Json{{"fault", result.fault}});
            contenders.push_back(entry);
        }
        list.push_back({{"scene", race.scene.name},
                        {"sprites", race.scene.count},
                        {"opaque_share", race.opaque_share},
                        {"required", race.scene.required},
                        {"contenders", contenders}});
    }
    return list;
}

std::string plot_of(const std::vector<Race>& growth) {
    const auto x = [](double count) { return 70 + (std::log10(count) - 2) * 125; };
    const auto y = [](double ms) { return 300 - (std::log10(ms) + 1) * 55; };
    const auto text = [](double left, double top, const char* anchor, const char* color, const std::string& words) {
        return fmt::format(R"(<text x="{:.0f}" y="{:.0f}" text-anchor="{}" fill="{}">{}</text>)"
                           "\n",
                           left, top, anchor, color, words);
    };
    std::string svg =
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="660" height="350" font-family="sans-serif" font-size="13">)"
        R"(<rect width="660" height="350" fill="white"/>)"
        "\n";
    for (int power = -1; power <= 4; ++power) {
        const double ms = std::pow(10, power);
        svg += fmt::format(R"(<path d="M70 {:.0f}H570" stroke="#ddd"/>)", y(ms)) +
               text(66, y(ms) + 4, "end", "#555",
                    ms < 1000 ? fmt::format("{:g} ms", ms) : fmt::format("{:g} s", ms / 1000));
    }
    std::map<std::string, std::vector<Vec2>> lines;
    for (const Race& race : growth) {
        svg += text(x(race.scene.count), 320, "middle", "#555", std::to_string(race.scene.count));
        for (const Result& result : race.results) {
            if (result.fault.empty()) {
                lines[result.entrant.name].emplace_back(x(race.scene.count), y(result.median()));
            }
        }
    }
    double legend = 240;
    for (const auto& [name, points] : lines) {
        const char* color = name == "flipbook" ? "#d9730d" : name == "SDL2" ? "#2a6fb8" : "#777";
        svg += fmt::format(R"(<polyline fill="none" stroke="{}" stroke-width="2.5" points=")", color);
        for (const Vec2 point : points) {
            svg += fmt::format("{:.1f},{:.1f} ", point.x, point.y);
        }
        svg += "\"/>\n" + text(460, legend, "start", color, name);
        legend += 17;
    }
    return svg + text(320, 341, "middle", "#555", "dogs on a 1280×720 screen") + "</svg>\n";
}

} // namespace

void print_race(const Race& race) {
    fmt::print("\n{}: {} sprites, {:.0f}% opaque\n", race.scene.name, race.scene.count, race.opaque_share * 100);
    const Result* ours = race.best(Entrant::ours);
    for (const Result& result : race.results) {
        fmt::print("  {:<28}", result.entrant.name);
        if (!result.fault.empty()) {
            fmt::print("{} ({:.3f}% of pixels differ)\n", result.fault, result.differing * 100);
            continue;
        }
        fmt::print("{:>8} ms  {:<18}{:>8}  {}\n", number(result.median()),
                   fmt::format("({} to {})", number(result.ms.front()), number(result.ms.back())),
                   ours != nullptr ? number(result.median() / ours->median()) + "×" : "",
                   ours == nullptr || ours == &result || result.device != ours->device ? result.device : "");
    }
    if (ours != nullptr) {
        fmt::print("  {} ms inside the draw; {} drawn in {} call, {} bytes sent\n", number(ours->facts.at("draw_ms")),
                   ours->facts.at("drawn"), ours->facts.at("draw_calls"), ours->facts.at("upload_bytes"));
    }
    std::fflush(stdout);
}

void print_summary(const Findings& findings) {
    Table leads{"Beside the peers",
                {{"Scene", "Sprites", "flipbook, ms", "Best peer, ms", "Lead", "With threads", "Over a trimmed peer",
                  "Over SDL2's blitter"}}};
    Table gpu_leads{
        "The GPU path's whole frame",
        {{"Scene", "flipbook, ms", "Lead over the best peer", "Over a trimmed peer", "Over hand-written instancing"}}};
    for (const Race& race : findings.races) {
        const Result* ours = race.best(Entrant::ours);
        const Result* peer = race.best(Entrant::peer);
        leads.rows.push_back({fmt::format("`{}`", race.scene.name), std::to_string(race.scene.count),
                              ours != nullptr ? number(ours->median()) : "wrong",
                              peer != nullptr ? peer->entrant.name + " " + number(peer->median()) : "-",
                              ratio_to(race, Entrant::peer), ratio_to(race, Entrant::peer, Entrant::threaded),
                              ratio_to(race, Entrant::trimmed_peer), ratio_to(race, Entrant::blitter)});
        const Result* gpu = race.best(Entrant::gpu_path);
        gpu_leads.rows.push_back({fmt::format("`{}`", race.scene.name), gpu != nullptr ? number(gpu->median()) : "-",
                                  ratio_to(race, Entrant::peer, Entrant::gpu_path),
                                  ratio_to(race, Entrant::trimmed_peer, Entrant::gpu_path),
                                  ratio_to(race, Entrant::instancing, Entrant::gpu_path)});
    }
    if (!findings.races.empty()) {
        print(leads);
        print(gpu_leads);
    }
    for (const Race& race : findings.growth) {
        if (const Result* ours = race.best(Entrant::ours)) {
            fmt::print("{:>8} dogs: {} ms, {} ns each\n", race.scene.count, number(ours->median()),
                       number(ours->median() * 1e6 / race.scene.count));
        }
    }
    for (const auto& [name, bytes] : findings.bytes_a_sprite) {
        fmt::print("memory, {}: {:.0f} bytes a sprite\n", name, bytes);
    }
    if (const auto& loading = findings.loading) {
        fmt::print("the dog's sheet: decode {} ms; load {} ms and upload {} ms, {}× the decoding\n",
                   number(loading->decode), number(loading->load), number(loading->upload),
                   number((loading->load + loading->upload) / loading->decode));
        fmt::print("an atlas, beyond its image: 1,000 frames {} ms, 10,000 frames {} ms\n",
                   number(loading->thousand_frames), number(loading->ten_thousand_frames));
    }
}

void save(const Findings& findings, const std::filesystem::path& folder) {
    Json json{{"scenes", json_of(findings.races)},
              {"growth", json_of(findings.growth)},
              {"bytes_a_sprite", findings.bytes_a_sprite}};
    for (const Table& table : findings.tables) {
        json["tables"].push_back({{"title", table.title}, {"rows", table.rows}});
    }
    if (const auto& loading = findings.loading) {
        json["loading_ms"] = {{"decode", loading->decode},
                              {"load", loading->load},
                              {"upload", loading->upload},
                              {"1000_frames", loading->thousand_frames},
                              {"10000_frames", loading->ten_thousand_frames}};
    }
    const auto write = [&](const char* name, const std::string& text) {
        if (!(std::ofstream(folder / name) << text << std::flush)) {
            throw std::runtime_error("cannot write " + (folder / name).string());
        }
        fmt::print("wrote {}\n", (folder / name).string());
    };
    write("results.json", json.dump(1) + "\n");
    if (!findings.growth.empty()) {
        write("growth.svg", plot_of(findings.growth));
    }
}

} // namespace flipbook::bench
