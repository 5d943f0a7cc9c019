#include "formats/io/json_events.hpp"
#include "formats/io/text.hpp"

namespace flipbook::detail {

Json parse_json(Load& load, const File& file) {
    return parse_json(load, file.path, text_of(load, file));
}

Json parse_json(Load& load, const Path& file, std::string_view text) {
    JsonEvents events{file, TreeBuilder(load, file)};
    // Every value follows one of these marks, so too many are refused before any is built.
    events.tree.check_count(
        std::count_if(text.begin(), text.end(), [](char mark) { return mark == ',' || mark == '[' || mark == '{'; }));
    return tree_of_json(text, events);
}

} // namespace flipbook::detail
