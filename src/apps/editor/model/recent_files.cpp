#include "apps/editor/model/recent_files.hpp"

#include "apps/shell/json.hpp"
#include "apps/shell/output/whole_file.hpp"

namespace flipbook::app {

std::vector<Path> RecentFiles::all() const {
    std::vector<Path> files;
    for (const Json& name : Json::parse(contents_of(list_).value_or("[]"), nullptr, false)) {
        if (std::error_code ignored;
            name.is_string() && std::filesystem::exists(path_from(name.get<std::string>()), ignored)) {
            files.push_back(path_from(name.get<std::string>()));
        }
    }
    return files;
}

void RecentFiles::add(const Path& file) const {
    constexpr std::size_t most = 8;
    std::error_code ignored;
    const Path newest = std::filesystem::absolute(file, ignored).lexically_normal();
    Json names = Json::array({utf8(newest)});
    for (const Path& older : all()) {
        if (older != newest && names.size() < most) {
            names.push_back(utf8(older));
        }
    }
    try {
        write_together(std::array{FileContents{list_, report_text(names)}});
    } catch (const Error& error) {
        warn("the recent files are not kept: ", error.what());
    }
}

} // namespace flipbook::app
