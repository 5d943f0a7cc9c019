#include "apps/editor/model/cut_actions.hpp"
#include "apps/editor/model/geometry_actions.hpp"
#include "apps/shell/commands.hpp"
#include "apps/shell/output/whole_file.hpp"

#include <fmt/ranges.h>

namespace flipbook::app {
namespace {

void require_success(const Editor& editor) {
    if (!editor.document.error().empty()) {
        fail(ErrorCode::invalid_argument, editor.document.error());
    }
}

int frame_number(const Editor& editor, const char* flag, int frame) {
    if (frame < 0 || frame >= std::ssize(editor.sheet().frames())) {
        fail(ErrorCode::invalid_argument, editor.document.source().paths[0], ": ", flag, " names frame ", frame,
             ", but the frames are 0 to ", editor.sheet().frames().size() - 1);
    }
    return frame;
}

void apply(Editor& editor, const RectChange& change) {
    static constexpr std::array flags{"--move", "--add", "--split", "--merge", "--drop"};
    const char* flag = flags[change.kind];
    const std::vector<int>& numbers = change.numbers;
    const std::vector<Rect> before = editor.document.draft().rects();
    if (change.kind == RectChange::move || change.kind == RectChange::add) {
        const Rect rect{numbers.end()[-4], numbers.end()[-3], numbers.end()[-2], numbers.end()[-1]};
        if (const Size size = editor.document.draft().image->pixels.size;
            is_empty(rect) || intersection(rect, whole(size)) != rect) {
            fail(ErrorCode::invalid_argument, editor.document.source().paths[0], ": the rectangle of ", flag, ", ",
                 rect, ", is empty or not inside the image, which is ", size);
        }
        change.kind == RectChange::add ? add_rect(editor, rect)
                                       : place_rect(editor, frame_number(editor, flag, numbers[0]), rect);
        return;
    }
    editor.picked_frames.resize(numbers.size());
    std::transform(numbers.begin(), numbers.end(), editor.picked_frames.begin(),
                   [&](int frame) { return frame_number(editor, flag, frame); });
    change.kind == RectChange::split   ? split_rect(editor, numbers[0])
    : change.kind == RectChange::merge ? join_rects(editor)
                                       : remove_rects(editor);
    require_success(editor);
    if (editor.document.draft().rects() == before) {
        fail(ErrorCode::invalid_argument, editor.document.source().paths[0], ": ", flag,
             change.kind == RectChange::split   ? " needs a frame of two pixels or more"
             : change.kind == RectChange::merge ? " needs two different frames"
                                                : " must leave a frame");
    }
}

void cut_as_told(Editor& editor, const CutArguments& arguments) {
    const Path& file = editor.document.source().paths[0];
    if (arguments.key_background) {
        const std::optional<Color> key = background_color(editor.document.draft().image->pixels);
        if (!key && !editor.document.draft().cut.color_key) {
            fail(ErrorCode::invalid_argument, file,
                 ": its border has no one opaque colour to key out; give --color-key");
        }
        set_color_key(editor, key ? key : editor.document.draft().cut.color_key);
    }
    if (const auto image = editor.document.draft().image; arguments.guess) {
        if (*arguments.guess > std::ssize(image->guesses)) {
            fail(ErrorCode::invalid_argument, file, ": there are only ", image->guesses.size(), " guesses");
        }
        set_grid(editor, image->guesses[*arguments.guess - 1]);
    } else if (arguments.ink || arguments.join) {
        find_frames(editor, arguments.join);
    }
    require_success(editor);
    for (const RectChange& change : arguments.changes) {
        apply(editor, change);
        require_success(editor);
    }
    if (arguments.feet) {
        line_up_feet_of_all_clips(editor);
        require_success(editor);
    }
}

void print_cut(const Editor& editor) {
    const Draft& draft = editor.document.draft();
    for (const Grid& guess : draft.image->guesses) {
        fmt::print("guess {}: {}{}\n", &guess - draft.image->guesses.data() + 1, spelled(guess),
                   is_in_use(editor, guess) ? " (in use)" : "");
    }
    const std::vector<Rect> rects = draft.rects();
    for (std::size_t frame = 0; frame < rects.size(); ++frame) {
        fmt::print("frame {}: {},{},{},{}\n", frame, rects[frame].x, rects[frame].y, rects[frame].width,
                   rects[frame].height);
    }
    for (const Clip& clip : draft.sheet.clips()) {
        fmt::print("clip {}: {}\n", printable(clip.name), fmt::join(clip.frames, " "));
    }
}

} // namespace

void cut(const SheetArguments& sheet, const CutArguments& arguments) {
    Editor editor{Document(sheet)};
    const Path description = editor.document.description_path();
    if (!editor.document.draft().image) {
        fail(ErrorCode::invalid_argument, sheet.paths[0],
             ": only one plain image can be cut; other art gives its own frames");
    }
    if (std::error_code ignored; arguments.save && !arguments.force && std::filesystem::exists(description, ignored)) {
        cannot_write(description, "it is there already; add --force to change how it cuts the image");
    }
    cut_as_told(editor, arguments);
    if (arguments.save && !editor.document.save()) {
        require_success(editor);
        cannot_write(description, "it changed in the meantime");
    }
    for (const detail::Misfit& misfit : editor.document.draft().edits.misfits) {
        warn(description, ": ", misfit.cause);
    }
    if (!editor.document.backup().empty()) {
        warn(description, ": its comments are now only in ", editor.document.backup());
    }
    arguments.json ? fmt::print("{}", editor.document.history().text()) : print_cut(editor);
}

} // namespace flipbook::app
