#pragma once

#include "support/gl.hpp"

namespace flipbook::test {

/// As `reload_changed`, a second after the last time.
inline int reload_later(Renderer& renderer) {
    static detail::ArtUploads::Clock::time_point clock = detail::ArtUploads::Clock::now();
    return detail::Access::internals(renderer)->art.reload_changed(clock += 1s);
}

/// A disk may keep times only to a second, so each save is dated later than the last.
inline std::filesystem::path save(const Folder& folder, const std::string& name, const std::string& bytes) {
    static auto written = std::filesystem::file_time_type::clock::now();
    std::filesystem::path file = folder.write(name, bytes);
    std::filesystem::last_write_time(file, written += 10s);
    return file;
}

} // namespace flipbook::test
