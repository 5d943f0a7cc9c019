#include "base/pixels.hpp"
#include "compose/pieces.hpp"
#include "compose/placer.hpp"

#include <flipbook/doll.hpp>

namespace flipbook {

using namespace detail;

namespace {

Playback following(const DollPart& part, const Sprite& body, const Sheet& sheet, const Pose& pose) {
    if ((Access::state(body.playback).flags & PlaybackState::held) != 0) {
        return part.art.sheet().frames().size() == sheet.frames().size() ? part.art.sheet().hold(pose.frame)
                                                                         : part.playback;
    }
    const std::optional<int> clip = part.art.sheet().find_clip(sheet.clips()[pose.frame_y].name);
    if (!clip) {
        return part.playback;
    }
    const int place = std::min(pose.frame_x, static_cast<int>(part.art.sheet().clips()[*clip].frames.size()) - 1);
    return part.art.sheet().play(*clip, {}, {.repeat = 0, .speed = 0, .min_frame = place, .max_frame = place});
}

/// In the pixels of the body's frame.
std::optional<Vec2> attachment_of(const DollPart& part, const Sheet& sheet, const Pose& pose) {
    if (part.attachment.empty()) {
        return pose.pivot;
    }
    const Box* const box = box_in(Access::data(sheet), pose.frame, part.attachment);
    return box != nullptr ? std::optional(Vec2{box->rect.x, box->rect.y} + Vec2{box->rect.width, box->rect.height} / 2)
                          : std::nullopt;
}

Crop shifted(const Crop& crop, Vec2 by) {
    const auto edge = [](float at, float shift) { return std::abs(at) < Crop::beyond ? at + shift : at; };
    return {edge(crop.left, by.x), edge(crop.top, by.y), edge(crop.right, by.x), edge(crop.bottom, by.y)};
}

} // namespace

void add_doll(SpriteList& list, const Sprite& body, const Sheet& sheet, std::span<const DollPart> parts, Time now,
              const SpriteExtras& extras) {
    const Pose pose = sheet.pose(body.playback, now);
    for (const DollPart& part : parts) {
        // It throws for a mistyped name, before anything is added.
        static_cast<void>(attachment_of(part, sheet, pose));
    }
    const Pieces pieces(list, body);
    const Sprite& like = pieces.like;
    const Placer place(like);
    SpriteExtras own = extras;
    own.sort_y = extras.sort_y.value_or(body.position.y);
    const auto add_parts = [&](bool behind) {
        for (const DollPart& part : parts) {
            const std::optional<Vec2> point = attachment_of(part, sheet, pose);
            if (part.behind != behind || !point || pose.missing) {
                continue;
            }
            Sprite sprite = like;
            sprite.sheet = part.art.id();
            sprite.playback = following(part, like, sheet, pose);
            sprite.position = place(*point - pose.pivot);
            sprite.tint = multiply(like.tint, part.tint);
            const Crop crop = shifted(own.crop, part.art.sheet().pose(sprite.playback, now).pivot - *point);
            list.add(sprite, {own.sort_y, crop, part.palette, own.data});
        }
    };
    add_parts(true);
    list.add(like, own);
    add_parts(false);
}

} // namespace flipbook
