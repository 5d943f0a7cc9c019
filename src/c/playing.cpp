#include "c/values.hpp"

using namespace flipbook;
using namespace flipbook::c;

namespace {

PlayOptions play_options_of(const flipbook_play_options* options) {
    if (options == nullptr) {
        return {};
    }
    const flipbook_play_options& given = made(options, "play_options");
    PlayOptions chosen{.speed = static_cast<double>(given.speed), .min_frame = given.first_frame};
    if (choice(given.direction, FLIPBOOK_PINGPONG_REVERSE, "direction") != FLIPBOOK_OWN_DIRECTION) {
        chosen.direction = static_cast<Direction>(given.direction - FLIPBOOK_FORWARD);
    }
    if (given.repeat != FLIPBOOK_OWN_REPEAT) {
        chosen.repeat = given.repeat;
    }
    if (given.frame_count != 0) {
        chosen.max_frame = static_cast<int>(
            std::clamp<std::int64_t>(std::int64_t{given.first_frame} + given.frame_count - 1, -1, INT32_MAX));
    }
    return chosen;
}

flipbook_event event_for_c(const Event& event) {
    // Each name is a whole string of the sheet's, and so ends in a zero.
    const auto text = [](std::string_view name) { return name.empty() ? "" : name.data(); };
    return {static_cast<std::int32_t>(event.kind), event.frame_x, event.at.count(), text(event.clip),
            text(event.marker)};
}

} // namespace

flipbook_play_options flipbook_make_play_options(void) {
    auto options = new_made<flipbook_play_options>();
    options.repeat = FLIPBOOK_OWN_REPEAT;
    options.speed = 1;
    return options;
}

flipbook_status flipbook_play(const flipbook_sheet* sheet, const char* clip, int64_t start,
                              const flipbook_play_options* options, flipbook_playback* playback) {
    return guarded(__func__, [&] {
        required(playback, "playback") = std::bit_cast<flipbook_playback>(
            sheet_of(sheet)->play(required_text(clip, "clip"), Time(start), play_options_of(options)));
    });
}

flipbook_status flipbook_hold(const flipbook_sheet* sheet, int32_t frame, flipbook_playback* playback) {
    return guarded(__func__, [&] {
        required(playback, "playback") = std::bit_cast<flipbook_playback>(sheet_of(sheet)->hold(frame));
    });
}

flipbook_status flipbook_playback_set_speed(flipbook_playback* playback, double speed, int64_t now) {
    return guarded(__func__, [&] {
        Playback changed = playback_of(playback);
        changed.set_speed(speed, Time(now));
        *playback = std::bit_cast<flipbook_playback>(changed);
    });
}

flipbook_status flipbook_playback_seek(flipbook_playback* playback, int64_t position, int64_t now) {
    return guarded(__func__, [&] {
        Playback changed = playback_of(playback);
        changed.seek(Time(position), Time(now));
        *playback = std::bit_cast<flipbook_playback>(changed);
    });
}

flipbook_status flipbook_pose_at(const flipbook_sheet* sheet, const flipbook_playback* playback, int64_t now,
                                 flipbook_pose* pose) {
    return guarded(__func__, [&] {
        const Pose shown = sheet_of(sheet)->pose(playback_of(playback), Time(now));
        required(pose, "pose") = {shown.frame, shown.frame_x, shown.frame_y, shown.pivot, shown.finished ? 1 : 0};
    });
}

flipbook_status flipbook_events(const flipbook_sheet* sheet, const flipbook_playback* playback, int64_t from,
                                int64_t to, flipbook_event* events, size_t capacity, size_t* count) {
    return guarded(__func__, [&] {
        const auto room = array_of(events, capacity, "events");
        required(count, "count");
        Events all = sheet_of(sheet)->events(playback_of(playback), Time(from), Time(to));
        std::size_t found = 0;
        for (Events counted = all; counted.next();) {
            if (++found > capacity) {
                fail(ErrorCode::over_limit, "there are more than ", capacity, " events in that time");
            }
        }
        *count = 0;
        for (const Event& event : all) {
            room[(*count)++] = event_for_c(event);
        }
    });
}

flipbook_status flipbook_world_box(const flipbook_sheet* sheet, const flipbook_sprite* sprite, const char* name,
                                   int64_t now, flipbook_quad* box, int32_t* found) {
    return guarded(__func__, [&] {
        const auto own = sheet_of(sheet);
        const Sprite placed = sprite_of(sprite);
        required(box, "box");
        const std::optional<Quad> quad =
            name != nullptr ? world_box(*own, placed, name, Time(now)) : world_frame(*own, placed, Time(now));
        required(found, "found") = quad ? 1 : 0;
        if (quad) {
            *box = std::bit_cast<flipbook_quad>(*quad);
        }
    });
}

flipbook_status flipbook_quads_overlap(const flipbook_quad* a, const flipbook_quad* b, int32_t* overlap) {
    return guarded(__func__, [&] {
        required(overlap, "overlap") =
            std::bit_cast<Quad>(required(a, "a")).overlaps(std::bit_cast<Quad>(required(b, "b"))) ? 1 : 0;
    });
}

flipbook_status flipbook_pixels_overlap(const flipbook_sheet* sheet, const flipbook_sprite* sprite,
                                        const flipbook_sheet* other_sheet, const flipbook_sprite* other, int64_t now,
                                        int32_t* overlap) {
    return guarded(__func__, [&] {
        required(overlap, "overlap") =
            pixels_overlap(*sheet_of(sheet), sprite_of(sprite), *sheet_of(other_sheet), sprite_of(other), Time(now))
                ? 1
                : 0;
    });
}

flipbook_status flipbook_animator_create(const flipbook_sheet* sheet, const char* clip, int64_t now,
                                         flipbook_animator** animator) {
    return guarded(__func__, [&] {
        const auto start = [&](const auto& source) { return Animator(source, required_text(clip, "clip"), Time(now)); };
        create(animator, [&] { return AnimatorHolder{std::visit(start, *object_of(sheet))}; });
    });
}

flipbook_status flipbook_animator_destroy(flipbook_animator* animator) {
    return destroy(__func__, animator);
}

flipbook_status flipbook_animator_play(flipbook_animator* animator, const char* clip, int64_t now,
                                       const flipbook_play_options* options) {
    return guarded(
        __func__, [&] { object_of(animator)->play(required_text(clip, "clip"), Time(now), play_options_of(options)); });
}

flipbook_status flipbook_animator_restart(flipbook_animator* animator, const char* clip, int64_t now,
                                          const flipbook_play_options* options) {
    return guarded(__func__, [&] {
        object_of(animator)->restart(required_text(clip, "clip"), Time(now), play_options_of(options));
    });
}

flipbook_status flipbook_animator_play_once(flipbook_animator* animator, const char* clip, const char* then,
                                            int64_t now) {
    return guarded(__func__, [&] {
        object_of(animator)->play_once(required_text(clip, "clip"), required_text(then, "then"), Time(now));
    });
}

flipbook_status flipbook_animator_set_speed(flipbook_animator* animator, double speed, int64_t now) {
    return guarded(__func__, [&] { object_of(animator)->set_speed(speed, Time(now)); });
}

flipbook_status flipbook_animator_poll(flipbook_animator* animator, int64_t now, flipbook_event* event,
                                       int32_t* found) {
    return guarded(__func__, [&] {
        required(event, "event");
        required(found, "found");
        const std::optional<Event> next = object_of(animator)->poll(Time(now));
        *found = next ? 1 : 0;
        if (next) {
            *event = event_for_c(*next);
        }
    });
}

flipbook_status flipbook_animator_state_at(const flipbook_animator* animator, int64_t now,
                                           flipbook_animator_state* state) {
    return guarded(__func__, [&] {
        const auto own = object_of(animator);
        required(state, "state") = {std::bit_cast<flipbook_playback>(own->playback(Time(now))),
                                    own->clip(Time(now)).c_str(), own->busy(Time(now)) ? 1 : 0};
    });
}

flipbook_status flipbook_animator_switch_clip(flipbook_animator* animator, const char* clip, int64_t now) {
    return guarded(__func__, [&] { object_of(animator)->switch_clip(required_text(clip, "clip"), Time(now)); });
}

flipbook_status flipbook_animator_save(const flipbook_animator* animator, int64_t now, const char** text) {
    return guarded(__func__, [&] {
        const char*& result = required(text, "text");
        const auto own = object_of(animator);
        own->saved = own->save(Time(now));
        result = own->saved.c_str();
    });
}

flipbook_status flipbook_animator_restore(const flipbook_sheet* sheet, const char* text, int64_t now,
                                          flipbook_animator** animator) {
    return guarded(__func__, [&] {
        const auto restore = [&](const auto& source) {
            return Animator::restore(source, required_text(text, "text"), Time(now));
        };
        create(animator, [&] { return AnimatorHolder{std::visit(restore, *object_of(sheet))}; });
    });
}
