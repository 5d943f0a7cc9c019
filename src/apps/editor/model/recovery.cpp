#include "apps/editor/model/recovery.hpp"

#include "apps/shell/json.hpp"
#include "apps/shell/output/whole_file.hpp"

#include <random>

namespace flipbook::app {
namespace {

constexpr int recovery_version = 1;

Path folder_in_variable(const char* name) {
#ifdef _WIN32
    const wchar_t* const value = _wgetenv(Path(name).c_str());
#else
    const char* const value = std::getenv(name);
#endif
    return value != nullptr ? Path(value) : Path();
}

std::optional<RecoveryFile> read_recovery(const Path& file) {
    try {
        const Json json = Json::parse(contents_of(file).value_or(""));
        RecoveryFile found{
            file, {}, path_from(json.at("description").get<std::string>()), {json.at("on_disk"), json.at("edited")}};
        for (const Json& name : json.at("art")) {
            found.art.push_back(path_from(name.get<std::string>()));
        }
        return json.at("version") == recovery_version && !found.art.empty() ? std::optional(found) : std::nullopt;
    } catch (const Json::exception&) {
        return std::nullopt;
    }
}

} // namespace

Path recovery_folder() {
    Path state = folder_in_variable("XDG_STATE_HOME");
    state = state.empty() ? folder_in_variable("LOCALAPPDATA") : state;
    if (const Path home = folder_in_variable("HOME"); state.empty()) {
        std::error_code ignored;
        state = home.empty() ? std::filesystem::temp_directory_path(ignored) : home / ".local" / "state";
    }
    return state / "flipbook" / "recovery";
}

std::vector<RecoveryFile> recovery_files_in(const Path& folder) {
    std::multimap<std::filesystem::file_time_type, RecoveryFile, std::greater<>> by_time;
    std::error_code problem;
    for (std::filesystem::directory_iterator entry(folder, problem), end; !problem && entry != end;
         entry.increment(problem)) {
        if (const auto found = entry->path().extension() == ".json" ? read_recovery(entry->path()) : std::nullopt) {
            by_time.emplace(detail::stamp_of(entry->path()).written, *found);
        }
    }
    std::vector<RecoveryFile> files;
    for (auto& [time, file] : by_time) {
        files.push_back(std::move(file));
    }
    return files;
}

// Two editors may have the same art open, so each has a file of its own.
RecoveryWriter::RecoveryWriter(const Path& folder)
    : path_(folder / fmt::format("{:08x}{:08x}.json", std::random_device()(), std::random_device()())) {}

void RecoveryWriter::keep_up_with(const Document& document) {
    if (!document.touched()) {
        discard();
        return;
    }
    // Another editor may have offered it, and been told to discard it.
    if (std::error_code ignored; revision_ == document.revision() && std::filesystem::exists(path_, ignored)) {
        return;
    }
    const UnsavedEdits edits = document.unsaved_edits();
    Json json{{"version", recovery_version},
              {"description", utf8(resolve_links(document.description_path()))},
              {"on_disk", edits.on_disk},
              {"edited", edits.edited}};
    std::error_code ignored;
    for (const Path& art : document.source().paths) {
        json["art"].push_back(utf8(std::filesystem::absolute(art, ignored)));
    }
    write_together(std::array{FileContents{path_, report_text(json)}});
    revision_ = document.revision();
}

void RecoveryWriter::discard() {
    if (std::error_code ignored; std::exchange(revision_, std::nullopt)) {
        std::filesystem::remove(path_, ignored);
    }
}

} // namespace flipbook::app
