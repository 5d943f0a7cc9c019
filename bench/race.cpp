#include "race.hpp"

#include "process.hpp"

#include <cstdlib>
#include <memory>
#include <numeric>
#include <sstream>

namespace flipbook::bench {
namespace {

namespace fs = std::filesystem;

constexpr int checked_tick = 37;
constexpr double round_ms = 150;

fs::path own_path() {
    return fs::read_symlink("/proc/self/exe");
}

Entrant own(const char* name, Entrant::Kind kind, const char* mode) {
    return {name, kind, {own_path(), "--worker", mode}, std::string_view(mode) != "per-sprite"};
}

struct Folder {
    Folder() {
        if (mkdtemp(path.data()) == nullptr) {
            throw std::runtime_error("cannot make " + path);
        }
    }
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder() {
        std::error_code ignored;
        fs::remove_all(path, ignored);
    }
    std::string path = fs::temp_directory_path() / "flipbook-bench-XXXXXX";
};

std::unique_ptr<Process> start(std::vector<std::string> command, const std::string& workload, bool null_driver,
                               std::string& device) {
    command.push_back(workload);
    if (null_driver) {
        command.insert(command.begin(), {"env", "GALLIUM_NOOP=1"});
    }
    auto process = std::make_unique<Process>(std::move(command));
    device = process->read_line();
    return process;
}

Image picture_of(Process& process, const std::string& workload) {
    process.ask("picture", checked_tick);
    Image image(screen);
    std::ifstream(workload + ".rgba", std::ios::binary)
        .read(reinterpret_cast<char*>(image.pixels.data()), std::ssize(image.pixels) * 4);
    fs::remove(workload + ".rgba");
    return image;
}

/// Ways of rounding in 8-bit blending differ by a few levels once soft edges pile up.
double share_differing(const Image& a, const Image& b) {
    const auto differs = [](Color p, Color q) {
        return std::max({std::abs(p.r - q.r), std::abs(p.g - q.g), std::abs(p.b - q.b)}) > 8 ? 1.0 : 0.0;
    };
    return std::inner_product(a.pixels.begin(), a.pixels.end(), b.pixels.begin(), 0.0, std::plus{}, differs) /
           static_cast<double>(a.pixels.size());
}

bool takes_part(const Entrant& entrant, const Scene& scene) {
    if (scene.null_driver) {
        return entrant.copies_vertices;
    }
    return entrant.kind != Entrant::blitter || scene.trait == Scene::none || scene.trait == Scene::sorted ||
           scene.trait == Scene::wide;
}

double time_round(Process& process, int round) {
    std::vector<double> frames;
    for (double spent = 0; spent < round_ms && frames.size() < 40; spent += frames.back()) {
        frames.push_back(std::stod(process.ask("time", round * 40 + static_cast<int>(frames.size()))));
    }
    std::sort(frames.begin(), frames.end());
    return frames[frames.size() / 2];
}

} // namespace

std::vector<Entrant> entrants(bool with_peers) {
    std::vector<Entrant> field{own("flipbook", Entrant::ours, "tuned"),
                               own("flipbook, threads", Entrant::threaded, "threads"),
                               own("flipbook, GPU path", Entrant::gpu_path, "gpu"),
                               own("hand-written instancing", Entrant::instancing, "instancing"),
                               own("flipbook --plain", Entrant::baseline, "plain"),
                               own("a draw a sprite", Entrant::baseline, "per-sprite")};
    const fs::path here = own_path().parent_path();
    for (const Entrant& peer :
         std::vector<Entrant>{{"SDL2", Entrant::peer, {here / "peer_sdl"}, true},
                              {"SDL3", Entrant::peer, {here / "peer_sdl3"}, true},
                              {"SFML", Entrant::peer, {here / "peer_sfml"}},
                              {"SFML VertexBuffer", Entrant::peer, {here / "peer_sfml", "--vertex-buffer"}, true},
                              {"Allegro", Entrant::peer, {here / "peer_allegro"}},
                              {"LÖVE", Entrant::peer, {"love", here / "love"}}}) {
        if (with_peers && fs::exists(peer.command[peer.command[0] == "love" ? 1 : 0])) {
            field.push_back(peer);
            field.push_back({peer.name + ", trimmed", Entrant::trimmed_peer, peer.command});
        }
    }
    if (with_peers && fs::exists(here / "peer_sdl")) {
        field.push_back({"SDL2 blitter", Entrant::blitter, {here / "peer_sdl", "--blitter"}});
    }
    return field;
}

const Result* Race::best(Entrant::Kind kind) const {
    const Result* found = nullptr;
    for (const Result& result : results) {
        if (result.entrant.kind == kind && result.fault.empty() &&
            (found == nullptr || result.median() < found->median())) {
            found = &result;
        }
    }
    return found;
}

Race race(const Scene& scene, const Sheet& sheet, const std::vector<Entrant>& field, int rounds) {
    const Folder folder;
    const std::string whole = folder.path + "/whole";
    const std::string trimmed = folder.path + "/trimmed";
    Workload workload = workload_of(scene, sheet, false);
    workload.save(whole);
    workload_of(scene, sheet, true).save(trimmed);
    Race outcome{scene, opaque_share(workload)};
    std::string device;
    const Image reference =
        picture_of(*start(own("", Entrant::baseline, "per-sprite").command, whole, false, device), whole);
    // At other scales and angles, a sample near a texel's edge may fall either way.
    const double allowed = scene.trait == Scene::scaled || scene.trait == Scene::spinning ? 0.005 : 0.0001;

    std::vector<std::unique_ptr<Process>> processes;
    for (const Entrant& entrant : field) {
        if (!takes_part(entrant, scene)) {
            continue;
        }
        Result& result = outcome.results.emplace_back(Result{entrant});
        auto& process = processes.emplace_back();
        const std::string& path =
            entrant.kind == Entrant::trimmed_peer || entrant.kind == Entrant::instancing ? trimmed : whole;
        try {
            process = start(entrant.command, path, false, result.device);
            result.differing = share_differing(picture_of(*process, path), reference);
            result.fault = result.differing > allowed ? "wrong picture" : "";
            if (scene.null_driver) {
                process = start(entrant.command, path, true, result.device);
                process->ask("time", 0);
            }
        } catch (const std::runtime_error& error) {
            result.fault = error.what();
        }
    }
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t i = 0; i < processes.size(); ++i) {
            if (outcome.results[i].fault.empty()) {
                outcome.results[i].ms.push_back(time_round(*processes[i], round));
            }
        }
    }
    for (std::size_t i = 0; i < processes.size(); ++i) {
        Result& result = outcome.results[i];
        std::sort(result.ms.begin(), result.ms.end());
        std::istringstream facts(
            result.entrant.kind == Entrant::ours && result.fault.empty() ? processes[i]->ask("facts", 0) : "");
        for (std::string name; facts >> name;) {
            facts >> result.facts[name];
        }
    }
    return outcome;
}

} // namespace flipbook::bench
