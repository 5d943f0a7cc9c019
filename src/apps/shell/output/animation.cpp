#include "apps/shell/output/animation.hpp"

#include "apps/shell/output/whole_file.hpp"

namespace flipbook::app {

bool is_animation(const Path& path) {
    return extension_of(path) == ".gif" || extension_of(path) == ".webp";
}

std::unique_ptr<AnimationWriter> animation_writer(const Path& path, const AnimationFormat& format) {
    const bool gif = extension_of(path) == ".gif";
    const int longest_side = gif ? 65'535 : 16'383;
    if (std::max(format.size.width, format.size.height) > longest_side) {
        fail(ErrorCode::over_limit, path, ": the picture is ", format.size, ", and this format stops at ",
             longest_side);
    }
    return gif ? gif_writer(format) : webp_writer(format);
}

} // namespace flipbook::app
