#include "apps/editor/cutting/rects.hpp"
#include "apps/editor/model/clip_actions.hpp"
#include "apps/shell/output/animation.hpp"
#include "apps/shell/output/outputs.hpp"
#include "apps/shell/take.hpp"

#include <cmath>

namespace flipbook::app {

void export_clip(const Editor& editor, const Path& file, bool may_replace) {
    const Sheet& sheet = editor.sheet();
    Outputs outputs(OutputKind::picture, sheet.files(), may_replace);
    outputs.check_place(file);
    const Take take = take_of_clip(sheet, editor.player.clip());
    Sprite sprite{.playback = take.playback};
    const Size size = frame_up(sheet, take, sprite);
    if (area(size) > Limits{}.decoded_bytes / 4) {
        fail(ErrorCode::over_limit, "with their pivots together, the clip's frames take ", size, " pixels");
    }
    const auto writer = animation_writer(file, {size, take.plays});
    for (const Step& step : take.steps) {
        const Pose pose = sheet.pose(take.playback, step.start);
        const Image frame = sheet.image(pose.frame);
        // Where the renderer would put it.
        const Vec2 corner = sprite.position - pose.pivot;
        const Rect place{static_cast<int>(std::ceil(corner.x - 0.5F)), static_cast<int>(std::ceil(corner.y - 0.5F)),
                         frame.size.width, frame.size.height};
        const Rect shown = intersection(place, whole(size));
        Image picture(size);
        for (int y = shown.y; y < shown.y + shown.height; ++y) {
            std::copy_n(&frame.at(shown.x - place.x, y - place.y), shown.width, &picture.at(shown.x, y));
        }
        writer->add(picture, step.end);
    }
    outputs.add(file, writer->finish());
    outputs.commit();
}

} // namespace flipbook::app
