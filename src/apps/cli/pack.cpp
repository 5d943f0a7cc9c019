#include "apps/cli/pack_layout.hpp"
#include "apps/shell/output/outputs.hpp"
#include "apps/shell/output/png.hpp"

namespace flipbook::app {

using detail::page_path;

void pack(const SheetArguments& sheet, const PackArguments& arguments) {
    Progress progress;
    const Sheet opened = open_sheet(sheet);
    Outputs outputs(OutputKind::atlas, opened.files(), arguments.force);
    outputs.check_place(arguments.output);
    outputs.check_place(page_path(arguments.output, 0, ".png"));
    const AtlasLayout layout = lay_out(opened, arguments, progress);
    const std::vector<std::string> texts = atlas_texts(opened, layout, arguments.output);
    if (std::ssize(texts[0]) > Limits{}.text_bytes) {
        warn(arguments.output, " has ", texts[0].size(), " bytes: raise Limits::text_bytes to load it");
    }
    for (std::size_t page = 0; page < texts.size(); ++page) {
        outputs.add(page_path(arguments.output, page, ".png"), encode_png(page_image(layout, page)));
        progress.report("writing pages", page + 1, texts.size());
    }
    // The main file last: it never names a page that is not there yet.
    for (std::size_t page = texts.size(); page-- > 0;) {
        outputs.add(page_path(arguments.output, page, ".json"), texts[page]);
    }
    outputs.commit();
    fmt::print("{}: {}, {} distinct, on {} {}\n", message(arguments.output), counted(opened.frames().size(), "frame"),
               layout.pieces.size(), texts.size(), texts.size() == 1 ? "page" : "pages");
}

} // namespace flipbook::app
