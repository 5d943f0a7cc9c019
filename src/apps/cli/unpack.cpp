#include "apps/shell/commands.hpp"
#include "apps/shell/output/outputs.hpp"
#include "apps/shell/output/png.hpp"
#include "apps/shell/text.hpp"

namespace flipbook::app {

void unpack(const SheetArguments& sheet, const Path& folder, bool force) {
    const Sheet opened = open_sheet(sheet);
    const std::size_t count = opened.frames().size();
    const auto file_of = [&](std::size_t frame) { return folder / fmt::format("{:05}.png", frame); };
    Outputs outputs(OutputKind::frames, opened.files(), force);
    Progress progress;
    for (std::size_t frame = 0; frame < count; ++frame) {
        outputs.add(file_of(frame), encode_png(opened.image(static_cast<int>(frame))));
        progress.report("writing frames", frame + 1, count);
    }
    outputs.commit();
    if (std::error_code ignored; std::filesystem::exists(file_of(count), ignored)) {
        warn(file_of(count), " and any after it were there before, and are not of this sheet");
    }
}

} // namespace flipbook::app
