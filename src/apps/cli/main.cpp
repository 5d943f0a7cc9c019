// The command line. Values of the wrong shape are a wrong call (exit 2); values that cannot be
// right are bad input (exit 1).

#include "apps/shell/commands.hpp"
#include "apps/shell/open_level.hpp"
#include "apps/shell/output/whole_file.hpp"

#include <CLI/CLI.hpp>

#include <charconv>
#include <cmath>

namespace flipbook::app {
namespace {

using Text = const std::string&;

template <class Number> Number within(const char* flag, Number value, Number low, Number high) {
    if (!(value >= low && value <= high)) {
        fail(ErrorCode::invalid_argument, flag, " must be ", low, " to ", high, ", not ", value);
    }
    return value;
}

template <class Number, class Field>
CLI::Option* add_number(CLI::App& command, const char* flag, Field& field, Number low, Number high, Text help) {
    return command.add_option_function<Number>(
        flag, [=, &field](Number value) { field = within(flag, value, low, high); }, help);
}

Size parse_size(const char* flag, Text text) {
    Size size;
    const char* end = text.data() + text.size();
    const auto width = std::from_chars(text.data(), end, size.width);
    const bool has_cross = width.ec == std::errc{} && (*width.ptr == 'x' || *width.ptr == 'X');
    const auto height = std::from_chars(has_cross ? width.ptr + 1 : end, end, size.height);
    if (height.ec != std::errc{} || height.ptr != end) {
        throw CLI::ValidationError(flag, "expected WIDTHxHEIGHT, such as 160x144, not " + printable(text));
    }
    if (size.width <= 0 || size.height <= 0) {
        fail(ErrorCode::invalid_argument, flag, " must be positive both ways, not ", size);
    }
    return size;
}

template <class Field> void add_color(CLI::App& command, const char* flag, Field& field, Text help) {
    const auto parse = [flag, &field](Text text) {
        const std::optional<Color> color = color_from(text);
        if (!color) {
            throw CLI::ValidationError(flag, "expected RRGGBB, such as ff00ff, not " + printable(text));
        }
        field = *color;
    };
    command.add_option_function<std::string>(flag, parse, help)->type_name("RRGGBB");
}

template <class Choice> Choice choice_in(Choice field);
template <class Choice> Choice choice_in(std::optional<Choice> field);

/// `names` are in the order of the enumeration.
template <class Choice>
void add_choice(CLI::App& command, const char* flag, Choice& field, const std::vector<std::string>& names, Text help) {
    const auto parse = [names, &field](Text name) {
        field = static_cast<decltype(choice_in(field))>(std::find(names.begin(), names.end(), name) - names.begin());
    };
    command.add_option_function<std::string>(flag, parse, help)->check(CLI::IsMember(names));
}

CLI::Option* add_output(CLI::App& command, const char* flag, Path& field, const std::vector<std::string>& extensions,
                        Text help) {
    const auto parse = [=, &field](Text text) {
        field = path_from(text);
        if (std::find(extensions.begin(), extensions.end(), extension_of(field)) == extensions.end()) {
            throw CLI::ValidationError(flag, printable(text) + " must end in " + CLI::detail::join(extensions, " or "));
        }
    };
    return command.add_option_function<std::string>(flag, parse, help)->type_name("FILE");
}

void add_force(CLI::App& command, bool& force) {
    command.add_flag("--force", force, "Replace files that this command did not make, or that are read-only");
}

CLI::Option* add_sheet(CLI::App& command, const char* name, SheetArguments& sheet) {
    constexpr int most = 1'000'000;
    SheetOptions& options = sheet.options;
    const auto set_paths = [&](const std::vector<std::string>& paths) {
        sheet.paths.resize(paths.size());
        std::transform(paths.begin(), paths.end(), sheet.paths.begin(), path_from);
    };
    CLI::Option* paths =
        command
            .add_option_function<std::vector<std::string>>(
                name, set_paths, "An image, an animation, an atlas, an editor's file, a folder or a ZIP; or several")
            ->type_name("PATH");
    command.option_defaults()->group("Sheet options");
    const auto set_grid = [&](Text text) {
        options.guess_grid = text == "auto";
        const Size cell = options.guess_grid ? Size{} : parse_size("--grid", text);
        options.grid.cell_width = cell.width;
        options.grid.cell_height = cell.height;
    };
    command.add_option_function<std::string>("--grid", set_grid, "The size of a cell, or a guess at it")
        ->type_name("WxH|auto");
    add_number(command, "--columns", options.grid.columns, 1, most, "The number of cells across");
    add_number(command, "--rows", options.grid.rows, 1, most, "The number of cells down (1 with --columns)");
    add_number(command, "--margin", options.grid.margin, 0, most, "Pixels before the first cell");
    add_number(command, "--spacing", options.grid.spacing, 0, most, "Pixels between cells");
    add_number(command, "--margin-y", options.grid.margin_y, 0, most, "Pixels above the first row, if not the margin");
    add_number(command, "--spacing-y", options.grid.spacing_y, 0, most, "Pixels between rows, if not the spacing");
    add_color(command, "--color-key", options.color_key, "This colour becomes transparent");
    add_number(command, "--fps", options.fps, 0.001, 1e6, "Frames a second, in place of the file's timing");
    command.add_flag("--premultiplied", options.premultiplied, "The image's colours are multiplied by its alpha");
    command.add_option("--layer", options.layers, "An Aseprite layer or group to draw; may be repeated")
        ->allow_extra_args(false);
    const auto set_root = [&](Text text) {
        options.root = path_from(text);
        if (std::error_code ignored; !std::filesystem::is_directory(options.root, ignored)) {
            fail(ErrorCode::invalid_argument, "--root must be a folder, and ", options.root, " is none");
        }
    };
    command.add_option_function<std::string>("--root", set_root, "Data files may name any file under this folder")
        ->type_name("DIR");
    command.option_defaults()->group("Options");
    return paths;
}

/// For a command that takes a level too.
CLI::Option* add_sheet_or_level(CLI::App& command, SheetArguments& sheet) {
    command.add_option("--level", sheet.level, "Which level of an LDtk project (the first)")->type_name("NAME");
    CLI::Option* paths = add_sheet(command, "SHEET", sheet);
    return paths->description(paths->get_description() + "; or a Tiled map or an LDtk project");
}

void add_window_options(CLI::App& command, RunArguments& run) {
    command.option_defaults()->group("Run options");
    const auto set_size = [&](Text text) {
        run.size = parse_size("--size", text);
        within("each side of --size", std::max(run.size.width, run.size.height), 1, 16'384);
    };
    command.add_option_function<std::string>("--size", set_size, "The window's size (1280x720)")->type_name("WxH");
    add_number(command, "--frames", run.frames, 1, 1'000'000'000, "Stop after this many frames, of 1/60 s each");
    add_output(command, "--screenshot", run.screenshot, {".png"}, "Save the last frame as a PNG");
    add_force(command, run.force);
}

void add_run_options(CLI::App& command, SheetArguments& sheet, RunArguments& run) {
    add_sheet(command, "--sheet", sheet)->allow_extra_args(false);
    add_window_options(command, run);
    command.add_flag("--headless", run.headless, "Run with no window and no panel (60 frames unless told)");
    add_output(command, "--record", run.record, {".gif", ".webp"},
               "Record the run, without the panel, as a GIF or a WebP");
    add_number(command, "--record-fps", run.record_fps, 1, 60, "The recording's rate (20)");
    command.add_flag("--no-vsync", run.no_vsync, "Do not wait for the monitor between frames");
    command.add_flag("--json", run.json, "At the end, print the last frame's figures as JSON");
}

struct Arguments {
    std::string scene = "dog";
    std::string town_map;
    SheetArguments sheet;
    RunArguments run;
    StressArguments stress;
    RenderArguments render;
    PackArguments pack;
    CutArguments cut;
    std::string folder;
    bool force_unpack = false;
    bool json = false;
};

void add_shows(CLI::App& app, Arguments& given) {
    CLI::App* command = app.add_subcommand("demo", "Play a scene; Tab moves to the next");
    command->add_option("SCENE", given.scene, "The first scene (dog)")
        ->check(CLI::IsMember({"dog", "strip", "effect", "particles", "ninja", "walker", "town"}));
    command->add_option("--map", given.town_map, "A Tiled map for the town, which follows it as it is saved")
        ->envname("FLIPBOOK_TOWN_MAP")
        ->type_name("FILE");
    add_run_options(*command, given.sheet, given.run);
    command->callback([&] { demo(given.scene, given.sheet, path_from(given.town_map), given.run); });

    command = app.add_subcommand("stress", "Draw a crowd of animated, moving dogs");
    add_number(*command, "--count", given.stress.count, 1, StressArguments::most_dogs, "The number of dogs (10000)");
    add_number(*command, "--scale", given.stress.scale, 0.001F, 1000.0F, "The size of each (1)");
    command->add_option("--seed", given.stress.seed, "Chooses the crowd (1)");
    command->add_flag("--sort", given.stress.sort, "Order the dogs by y");
    command->add_flag("--plain", given.stress.plain, "No trimming, culling, occlusion or driver-specific paths");
    command->add_flag("--mixed", given.stress.mixed,
                      "One-shot, held and unevenly timed clips, speeds, tints and rotation");
    add_choice(*command, "--path", given.stress.path, {"auto", "gpu", "software"},
               "The frame's path, whatever the driver is (auto)");
    command->add_flag("--no-occlusion", given.stress.no_occlusion, "Draw hidden dogs too");
    add_choice(*command, "--filter", given.stress.filter, {"nearest", "linear", "pixel-art", "smooth"},
               "How to sample (nearest; in a window, smooth from afar)");
    command->add_flag("--resident", given.stress.resident, "Keep the crowd on the GPU, and send only its positions");
    add_choice(*command, "--compute", given.stress.compute, {"auto", "never", "always"},
               "When compute shaders cull, sort and pose a resident crowd (auto)");
    command->add_flag("--battle", given.stress.battle,
                      "In each frame 2% of the dogs change their clip, and 1% leave and are born elsewhere");
    command->add_flag("--paths", given.stress.paths,
                      "The dogs move by motions, so that a resident crowd sends nothing");
    command->add_flag("--still", given.stress.still, "The dogs animate but do not move");
    command->add_flag("--field", given.stress.field,
                      "Spread the dogs so that none is buried, and start on all of them");
    command->add_flag("--depth", given.stress.depth, "Order the dogs by y with the depth buffer, cutting them out");
    add_number(*command, "--find", given.stress.find, 1.0, 1000.0,
               "Find the largest field of dogs that holds this many frames a second")
        ->type_name("FPS");
    add_run_options(*command, given.sheet, given.run);
    command->callback([&] { stress(given.stress, given.sheet, given.run); });

    command =
        app.add_subcommand("view", "Cut a sheet, edit its clips and boxes, and save its description; or show a level");
    add_sheet_or_level(*command, given.sheet);
    add_window_options(*command, given.run);
    command->callback([&] { (names_a_level(given.sheet) ? view_level : view)(given.sheet, given.run); });
}

void add_rect_change(CLI::App& command, CutArguments& cut, RectChange::Kind kind, const char* flag, Text shape,
                     Text help) {
    const auto parse = [=, &cut](Text text) {
        RectChange& change = cut.changes.emplace_back(RectChange{kind});
        bool all_numbers = true;
        for (Text part : CLI::detail::split(text, ',')) {
            const auto [end, problem] =
                std::from_chars(part.data(), part.data() + part.size(), change.numbers.emplace_back());
            all_numbers &= problem == std::errc{} && end == part.data() + part.size();
        }
        if (!all_numbers || (!shape.ends_with("...") &&
                             std::ssize(change.numbers) != std::count(shape.begin(), shape.end(), ',') + 1)) {
            throw CLI::ValidationError(flag, "expected " + shape + ", not " + printable(text));
        }
    };
    command.add_option_function<std::string>(flag, parse, help)->type_name(shape)->trigger_on_parse();
}

void add_cut(CLI::App& app, Arguments& given) {
    CutArguments& chosen = given.cut;
    CLI::App* command = app.add_subcommand("cut", "Find the frames of a plain image, and print or save them");
    CLI::Option* guess = add_number(*command, "--guess", chosen.guess, 1, 100, "Use this one of the guessed grids");
    command->add_flag("--ink", chosen.ink, "Find a frame for each figure, and a clip for each row")->excludes(guess);
    add_number(*command, "--join", chosen.join, 0, 10'000,
               "As --ink, where pieces within this many pixels are one figure")
        ->excludes(guess);
    command->add_flag("--key-background", chosen.key_background, "Make the colour of the image's border transparent");
    add_rect_change(*command, chosen, RectChange::move, "--move", "N,X,Y,W,H", "Give frame N this rectangle");
    add_rect_change(*command, chosen, RectChange::add, "--add", "X,Y,W,H", "Add a frame");
    add_rect_change(*command, chosen, RectChange::split, "--split", "N", "Split frame N where its ink is thinnest");
    add_rect_change(*command, chosen, RectChange::merge, "--merge", "N,M...", "Make one frame of these");
    add_rect_change(*command, chosen, RectChange::drop, "--drop", "N...", "Delete these frames");
    command->add_flag("--feet", chosen.feet, "Line up the feet in each clip");
    command->add_flag("--save", chosen.save, "Write the description beside the image");
    command->add_flag("--force", chosen.force, "With --save, change a description that is there already");
    command->add_flag("--json", chosen.json, "Print the description");
    add_sheet(*command, "IMAGE", given.sheet)->required();
    command->callback([&] { cut(given.sheet, chosen); });
}

void add_render(CLI::App& app, Arguments& given) {
    RenderArguments& chosen = given.render;
    CLI::App* command = app.add_subcommand(
        "render", "Draw a frame, a level or a text to a PNG, or a clip to a GIF or a WebP, with no display");
    add_output(*command, "-o,--output", chosen.output, {".png", ".gif", ".webp"},
               "A .png, or for the whole clip a .gif or a .webp")
        ->required();
    CLI::Option* frame = add_number(*command, "--frame", chosen.frame, 0, 1'000'000'000, "A frame, by index (0)");
    CLI::Option* clip = command->add_option("--clip", chosen.clip, "A clip, by name")->excludes(frame);
    command->add_option("--at", chosen.at_ms, "Milliseconds into the clip (0)")->needs(clip);
    add_number(*command, "--scale", chosen.scale, 0.001F, 1000.0F, "Enlarges or shrinks (1)");
    CLI::Option* flip = command->add_flag("--flip", chosen.flip, "Mirror left to right");
    CLI::Option* text =
        command->add_option("--text", chosen.text, "Draw this in white, in the font that the file holds");
    text->excludes(frame)->excludes(clip)->excludes(flip);
    add_number(*command, "--font-size", chosen.font_size, 1, 1024, "The em in pixels (32, or a bitmap font's own)")
        ->needs(text);
    add_choice(*command, "--filter", chosen.filter, {"nearest", "linear", "pixel-art", "smooth"},
               "How to sample (nearest)");
    add_color(*command, "--background", chosen.background, "In place of transparency");
    add_force(*command, chosen.force);
    add_sheet_or_level(*command, given.sheet)->required();
    command->callback([&] {
        (chosen.text ? render_text : names_a_level(given.sheet) ? render_level : render)(given.sheet, chosen);
    });
}

void add_file_commands(CLI::App& app, Arguments& given) {
    CLI::App* command =
        app.add_subcommand("info", "List a sheet's frames and clips, or a level's layers, tilesets and objects");
    command->add_flag("--json", given.json, "Print all of it as JSON");
    add_sheet_or_level(*command, given.sheet)->required();
    command->callback([&] { (names_a_level(given.sheet) ? info_of_level : info)(given.sheet, given.json); });

    command = app.add_subcommand("unpack", "Write every frame, upright and untrimmed, as 00000.png, 00001.png, ...");
    command->add_option("-o,--output", given.folder, "The folder for the frames")->type_name("DIR")->required();
    add_force(*command, given.force_unpack);
    add_sheet(*command, "SHEET", given.sheet)->required();
    command->callback([&] { unpack(given.sheet, path_from(given.folder), given.force_unpack); });

    command = app.add_subcommand("pack", "Pack sheets into an atlas that flipbook, PixiJS and Phaser read");
    add_output(*command, "-o,--output", given.pack.output, {".json"}, "The atlas; its PNG pages go beside it")
        ->required();
    add_number(*command, "--max-size", given.pack.max_size, 1, 16'384, "The longest side of a page (4096)");
    add_number(*command, "--padding", given.pack.padding, 0, 64, "Clear pixels round each frame (2)");
    add_force(*command, given.pack.force);
    add_sheet(*command, "SHEET", given.sheet)->required();
    command->callback([&] { pack(given.sheet, given.pack); });
}

int run_command(std::vector<std::string> words) {
    CLI::App app("A batched sprite renderer. With no command it plays the demo.", "flipbook");
    app.set_version_flag("--version", "flipbook " FLIPBOOK_VERSION);
    app.require_subcommand(1);
    // On Windows it would take /art/dog.png for an option. The commands inherit this.
    app.allow_windows_style_options(false);
    Arguments given;
    add_shows(app, given);
    add_cut(app, given);
    add_render(app, given);
    add_file_commands(app, given);
    if (words.empty() ||
        (words[0].starts_with('-') && words[0] != "-h" && words[0] != "--help" && words[0] != "--version")) {
        words.insert(words.begin(), "demo");
    }
    try {
        const auto is_named = [&](CLI::App* command) { return command->check_name(words[0]); };
        if (!words[0].starts_with('-') && app.get_subcommands(is_named).empty()) {
            throw CLI::ValidationError("there is no command " + printable(words[0]));
        }
        app.parse(std::vector(words.rbegin(), words.rend()));
    } catch (const CLI::ParseError& error) {
        // Through fmt, which writes UTF-8 rightly to a Windows console.
        std::ostringstream complaint;
        const int status = app.exit(error, std::cout, complaint);
        fmt::print(stderr, "{}", complaint.str());
        return status == 0 ? 0 : 2;
    }
    if (std::fflush(stdout) != 0) {
        fail(ErrorCode::unreadable_file, "cannot write to standard output");
    }
    return 0;
}

/// The arguments are in the encoding of the system's paths: UTF-16 on Windows.
int run_program(std::span<Path::value_type*> arguments) {
    try {
        // A command may load a sheet several times, so each prints or shows the warnings itself.
        set_log_callback({});
        std::vector<std::string> words(arguments.size());
        std::transform(arguments.begin(), arguments.end(), words.begin(), utf8);
        return run_command(std::move(words));
    } catch (const std::bad_alloc&) {
        std::fputs("flipbook: out of memory\n", stderr);
    } catch (const std::exception& error) {
        fmt::print(stderr, "flipbook: {}\n", error.what());
    }
    return 1;
}

} // namespace
} // namespace flipbook::app

#ifdef _WIN32
int wmain(int count, wchar_t** words) {
#else
int main(int count, char** words) {
#endif
    return flipbook::app::run_program({words + 1, words + count});
}
