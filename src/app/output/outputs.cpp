#include "app/output/outputs.hpp"

#include "app/output/replace_file.hpp"

#include <algorithm>
#include <fstream>
#include <random>

namespace flipbook::app {
namespace {

namespace fs = std::filesystem;

/// Through links, so that a link to an input counts as the input and a link to an output survives.
Path resolved(const Path& path) {
    std::error_code problem;
    const Path real = fs::weakly_canonical(fs::absolute(path, problem), problem);
    return problem ? path : real;
}

[[noreturn]] void cannot_write(const Path& path, const std::string& cause) {
    fail(ErrorCode::unreadable_file, path, ": cannot be written: ", cause);
}

} // namespace

Outputs::Outputs(const std::vector<Path>& inputs) {
    for (const Path& input : inputs) {
        inputs_.insert(resolved(input));
        std::error_code ignored;
        inputs_by_size_.emplace(fs::file_size(input, ignored), input);
    }
}

Outputs::~Outputs() {
    for (const Staged& file : staged_) {
        std::error_code ignored;
        fs::remove(file.temporary, ignored);
    }
}

void Outputs::check(const Path& path) const {
    std::error_code ignored;
    // Windows and macOS ignore the case of a name.
    const auto [first, last] = inputs_by_size_.equal_range(fs::file_size(path, ignored));
    const auto is_the_same = [&](const auto& input) { return fs::equivalent(input.second, path, ignored); };
    if (inputs_.contains(resolved(path)) || std::any_of(first, last, is_the_same)) {
        cannot_write(path, "it is one of the inputs");
    }
    if (fs::exists(path, ignored) && !fs::is_regular_file(path, ignored)) {
        cannot_write(path, "it is not a regular file");
    }
}

void Outputs::add(const Path& path, std::string_view bytes) {
    check(path);
    const Path destination = resolved(path);
    std::error_code problem;
    fs::create_directories(destination.parent_path(), problem);
    if (problem) {
        cannot_write(path, problem.message());
    }
    staged_.push_back(
        {destination.parent_path() / fmt::format(".flipbook-{:08x}-{}", std::random_device{}(), staged_.size()),
         destination});
    std::ofstream stream(staged_.back().temporary, std::ios::binary);
    stream.write(bytes.data(), std::ssize(bytes));
    stream.close();
    if (!stream) {
        cannot_write(path, std::generic_category().message(errno));
    }
    if (const fs::file_status old = fs::status(destination, problem); fs::exists(old)) {
        fs::permissions(staged_.back().temporary, old.permissions(), problem);
    }
}

void Outputs::commit() {
    for (const Staged& file : staged_) {
        if (const std::error_code problem = replace_file(file.temporary, file.destination)) {
            cannot_write(file.destination, problem == std::errc::device_or_resource_busy
                                               ? "it is read-only, or another program has locked it"
                                               : problem.message());
        }
    }
    staged_.clear();
}

std::string extension_of(const Path& path) {
    std::string extension = utf8(path.extension());
    std::transform(extension.begin(), extension.end(), extension.begin(),
                   [](unsigned char letter) { return static_cast<char>(std::tolower(letter)); });
    return extension;
}

} // namespace flipbook::app
