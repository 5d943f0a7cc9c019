#include "compose/text/installed_fonts.hpp"

#include "compose/text/characters.hpp"
#include "compose/text/truetype/harfbuzz.hpp"
#include "compose/text/unicode.hpp"
#include "formats/frame_names.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

namespace flipbook::detail {
namespace {

struct KnownFont {
    InstalledFont font;
    HarfBuzz<hb_set_t> characters{hb_set_create()};
    unsigned character_count = 0;
    bool has_color = false;
    /// The tags of the scripts that it has rules for.
    std::vector<hb_tag_t> scripts{};
    /// How far it is from a regular font with no serifs.
    float strangeness = 0;
};

std::vector<Path> font_folders() {
    std::vector<Path> folders;
#ifdef _WIN32
    for (const auto& [variable, under] :
         {std::pair{L"WINDIR", "Fonts"}, {L"LOCALAPPDATA", "Microsoft/Windows/Fonts"}}) {
        if (const wchar_t* const base = _wgetenv(variable)) {
            folders.push_back(Path(base) / under);
        }
    }
#else
    folders = {"/usr/share/fonts", "/usr/local/share/fonts", "/run/host/fonts",
               "/system/fonts",    "/System/Library/Fonts",  "/Library/Fonts"};
    // NOLINTNEXTLINE(concurrency-mt-unsafe): the library never sets a variable.
    if (const char* const home = std::getenv("HOME")) {
        for (const char* under : {".local/share/fonts", ".fonts", "Library/Fonts"}) {
            folders.push_back(Path(home) / under);
        }
    }
#endif
    return folders;
}

float strangeness_of(hb_face_t* face, const InstalledFont& installed) {
    const HarfBuzz<hb_font_t> font(hb_font_create(face));
    const auto style = [&](hb_style_tag_t tag) { return hb_style_get_value(font.get(), tag); };
    const std::string name = lower_ascii(utf8(installed.file.filename()));
    const auto is_named = [&](std::string_view word) { return name.find(word) != std::string::npos; };
    const bool is_plain = (is_named("sans") || is_named("gothic") || is_named("hei")) && !is_named("mono");
    // Two fonts have a rough picture for every character.
    const bool is_last_resort = is_named("unifont") || is_named("lastresort");
    return (installed.has_weights ? 0 : std::abs(style(HB_STYLE_TAG_WEIGHT) - 400) / 100) +
           std::abs(style(HB_STYLE_TAG_WIDTH) - 100) / 10 + 4 * style(HB_STYLE_TAG_ITALIC) + (is_plain ? 0 : 0.5F) +
           (is_last_resort ? 100.0F : 0);
}

void add_fonts_in(const Path& file, std::vector<KnownFont>& fonts) {
    constexpr unsigned most_faces = 64;
    const HarfBuzz<hb_blob_t> blob(hb_blob_create_from_file(utf8(file).c_str()));
    for (unsigned index = 0; index < std::min(hb_face_count(blob.get()), most_faces); ++index) {
        const HarfBuzz<hb_face_t> face(hb_face_create(blob.get(), index));
        const auto has_any = [&](std::initializer_list<const char*> tags) {
            return std::ranges::any_of(tags, [&](const char* tag) { return has_table(face.get(), tag); });
        };
        if (!has_any({"glyf", "CFF ", "CFF2", "CBDT", "sbix"}) || has_only_painted_glyphs(face.get())) {
            continue;
        }
        hb_ot_var_axis_info_t axis{};
        KnownFont known{{file, static_cast<int>(index),
                         hb_ot_var_find_axis_info(face.get(), HB_OT_TAG_VAR_AXIS_WEIGHT, &axis) != 0}};
        hb_face_collect_unicodes(face.get(), known.characters.get());
        known.character_count = hb_set_get_population(known.characters.get());
        known.has_color = has_any({"CBDT", "sbix", "COLR"});
        known.strangeness = strangeness_of(face.get(), known.font);
        unsigned count = hb_ot_layout_table_get_script_tags(face.get(), HB_OT_TAG_GSUB, 0, nullptr, nullptr);
        known.scripts.resize(count);
        hb_ot_layout_table_get_script_tags(face.get(), HB_OT_TAG_GSUB, 0, &count, known.scripts.data());
        fonts.push_back(std::move(known));
    }
}

std::vector<KnownFont> all_installed_fonts() {
    namespace fs = std::filesystem;
    constexpr int deepest = 8;
    std::vector<KnownFont> fonts;
    for (const Path& folder : font_folders()) {
        std::error_code error;
        const auto options =
            fs::directory_options::skip_permission_denied | fs::directory_options::follow_directory_symlink;
        for (fs::recursive_directory_iterator entry(folder, options, error), end; entry != end;
             entry.increment(error)) {
            const std::string extension = lower_ascii(utf8(entry->path().extension()));
            if (entry.depth() == deepest) {
                entry.disable_recursion_pending();
            }
            if ((extension == ".ttf" || extension == ".otf" || extension == ".ttc" || extension == ".otc") &&
                entry->is_regular_file(error)) {
                add_fonts_in(entry->path(), fonts);
            }
        }
    }
    std::ranges::sort(fonts, {}, [](const KnownFont& known) { return std::tie(known.font.file, known.font.face); });
    return fonts;
}

bool has_rules_for(const KnownFont& known, std::uint32_t script) {
    std::array<hb_tag_t, HB_OT_MAX_TAGS_PER_SCRIPT> tags{};
    auto count = static_cast<unsigned>(tags.size());
    hb_ot_tags_from_script_and_language(hb_script_from_iso15924_tag(script), HB_LANGUAGE_INVALID, &count, tags.data(),
                                        nullptr, nullptr);
    return std::ranges::find_first_of(known.scripts, std::span(tags).first(count)) != known.scripts.end();
}

} // namespace

std::vector<InstalledFont> installed_fonts_with(std::u32string_view letter) {
    constexpr std::size_t most = 4;
    // Never destroyed, since text may be set at exit.
    static const auto* const fonts = new std::vector(all_installed_fonts());
    const std::uint32_t script = script_of(letter.front());
    const bool wants_color = is_emoji(letter);
    std::vector<std::pair<float, const KnownFont*>> ranked;
    for (const KnownFont& known : *fonts) {
        const auto has = [&](char32_t character) {
            return hb_set_has(known.characters.get(), character) != 0 || is_invisible(character);
        };
        if (std::ranges::all_of(letter, has)) {
            // A sign that many scripts use looks best in the fullest font: a Chinese stop is also in Mongolian ones.
            const float misfit = script == 0 ? 100 / (100 + static_cast<float>(known.character_count))
                                 : has_rules_for(known, script) ? 0.0F
                                                                : 1.0F;
            ranked.emplace_back(known.strangeness + misfit + (known.has_color != wants_color ? 200.0F : 0), &known);
        }
    }
    std::ranges::sort(ranked);
    std::vector<InstalledFont> best;
    for (std::size_t i = 0; i < std::min(ranked.size(), most); ++i) {
        best.push_back(ranked[i].second->font);
    }
    return best;
}

} // namespace flipbook::detail
