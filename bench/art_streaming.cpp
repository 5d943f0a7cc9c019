#include "measures.hpp"
#include "support/texture_ledger.hpp"
#include "timing.hpp"

#include <flipbook/flipbook.hpp>
#include <flipbook/window.hpp>

#include <random>

namespace flipbook::bench {
namespace {

using test::TextureLedger;

struct Streamed {
    double slowest_upload_ms = 0;
    /// Of the atlas, at the upload that sent the most besides its own sheet.
    double most_resent_share = 0;
    double swap_us = 0;
    double resent_per_freed = 0;
};

Streamed stream(const Headless& target, const std::vector<Sheet>& kinds, std::size_t count) {
    constexpr int swaps = 20'000;
    const auto fresh_renderer = [&] { return Renderer(TextureLedger::loader(target.loader())); };
    const auto bytes_sent_by = [](auto action) {
        TextureLedger::sent_bytes = 0;
        action();
        return static_cast<double>(TextureLedger::sent_bytes);
    };
    std::vector<double> own_bytes;
    for (const Sheet& kind : kinds) {
        Renderer empty = fresh_renderer();
        own_bytes.push_back(bytes_sent_by([&] { static_cast<void>(empty.upload(kind)); }));
    }

    Renderer renderer = fresh_renderer();
    std::mt19937 dice(1);
    std::vector<std::pair<SheetId, std::size_t>> live(count);
    Streamed found;
    for (auto& sheet : live) {
        sheet.second = dice() % kinds.size();
        const double sent = bytes_sent_by([&] {
            found.slowest_upload_ms =
                std::max(found.slowest_upload_ms, time_of([&] { sheet.first = renderer.upload(kinds[sheet.second]); }));
        });
        found.most_resent_share =
            std::max(found.most_resent_share,
                     (sent - own_bytes[sheet.second]) / static_cast<double>(TextureLedger::held_bytes()));
    }
    found.swap_us = 1000.0 / swaps * time_of([&] {
                        for (int i = 0; i < swaps; ++i) {
                            auto& [id, kind] = live[dice() % count];
                            renderer.release(id);
                            kind = dice() % kinds.size();
                            id = renderer.upload(kinds[kind]);
                        }
                    });
    double freed = 0;
    found.resent_per_freed = bytes_sent_by([&] {
        for (const auto& [id, kind] : live) {
            renderer.release(id);
            freed += own_bytes[kind];
        }
    });
    found.resent_per_freed /= freed;
    return found;
}

} // namespace

Table measure_art_streaming(const Sheet& /*sheet*/) {
    const Headless target;
    std::vector<Sheet> kinds(64, Sheet::from_image(Image({1, 1})));
    for (int i = 0; i < std::ssize(kinds); ++i) {
        kinds[i] = Sheet::from_image(Image({16 + i % 8 * 4, 16 + i / 8 * 4}, {200, 100, 50}));
    }
    Table table{"Sheets of 16 to 44 pixels a side that come and go",
                {{"Sheets", "Slowest upload, ms", "Most resent by one, % of the atlas", "A release and an upload, µs",
                  "Beside 1,000 sheets", "Bytes resent for each one released"}}};
    double least_us = 0;
    for (const std::size_t count : {1000, 5000, 16'000}) {
        const Streamed found = stream(target, kinds, count);
        least_us = least_us > 0 ? least_us : found.swap_us;
        table.rows.push_back({std::to_string(count), number(found.slowest_upload_ms),
                              number(100 * found.most_resent_share), number(found.swap_us),
                              number(found.swap_us / least_us), number(found.resent_per_freed)});
    }
    return table;
}

} // namespace flipbook::bench
