#include "formats/native/description.hpp"
#include "formats/native/edits.hpp"

#include <map>

namespace flipbook::detail {

SheetData restore_packed(Load& load, const Path& file, const Value& ours, const SheetData& atlas) {
    std::map<std::string_view, std::size_t> unused;
    for (std::size_t i = 0; i < atlas.frames.size(); ++i) {
        unused.emplace(atlas.frames[i].name, i);
    }
    SheetData sheet;
    for (const Value& entry : ours["frames"].items()) {
        const auto found = unused.find(entry["key"].text());
        if (found == unused.end()) {
            entry.refuse("names frame \"", entry["key"].text(), "\", which the atlas lacks or which was named before");
        }
        sheet.pictures.push_back(atlas.pictures[found->second]);
        sheet.frames.push_back(atlas.frames[found->second]);
        unused.erase(found);
    }
    EditedSheet edited = apply_edits(load, file, ours, std::move(sheet.frames), {}, {}, FrameEntries::in_order);
    if (!edited.misfits.empty()) {
        broken(file, edited.misfits[0].cause);
    }
    sheet.frames = std::move(edited.frames);
    sheet.clips = std::move(edited.clips);
    return sheet;
}

} // namespace flipbook::detail
