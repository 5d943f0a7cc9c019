#include "c/draw_options.hpp"
#include "c/motion.hpp"

#include <cstring>

using namespace flipbook;
using namespace flipbook::c;

namespace {

template <class Value> std::size_t stride_of(const Value* /*values*/, std::size_t given) {
    return given == 0 ? sizeof(Value) : given;
}

/// C can pair one sprite's serial with another's place, which only a call that reads the sprite notices.
SpriteId live_id(const Crowd& crowd, flipbook_member member) {
    const auto id = std::bit_cast<SpriteId>(member);
    static_cast<void>(crowd.z(id));
    return id;
}

void hand_over(const std::vector<SpriteId>& found, flipbook_member* members, std::size_t capacity, std::size_t* count) {
    const std::size_t given = std::min(found.size(), array_of(members, capacity, "members").size());
    required(count, "count") = found.size();
    for (std::size_t i = 0; i < given; ++i) {
        members[i] = std::bit_cast<flipbook_member>(found[i]);
    }
}

/// `member` may be null.
void hand_over(SpriteId id, flipbook_member* member) {
    if (member != nullptr) {
        *member = std::bit_cast<flipbook_member>(id);
    }
}

/// `members` may be null.
void hand_over_all(const std::vector<SpriteId>& added, flipbook_member* members) {
    for (std::size_t i = 0; members != nullptr && i < added.size(); ++i) {
        hand_over(added[i], &members[i]);
    }
}

FindOptions find_options_of(const flipbook_find_options* options) {
    const flipbook_find_options given = options_or_defaults(options);
    FindOptions chosen{.by_position = given.by_position != 0, .y_axis = y_axis_of(given.y_axis)};
    keep_to_layers(chosen, given.layers);
    return chosen;
}

} // namespace

flipbook_status flipbook_crowd_create(flipbook_renderer* renderer, size_t capacity, flipbook_crowd** crowd) {
    return guarded(__func__, [&] {
        create(crowd, [&] {
            Crowd made(*object_of(renderer));
            made.reserve(capacity);
            return made;
        });
    });
}

flipbook_status flipbook_crowd_destroy(flipbook_crowd* crowd) {
    return destroy(__func__, crowd);
}

flipbook_status flipbook_crowd_add(flipbook_crowd* crowd, const flipbook_sprite* sprites, size_t count,
                                   flipbook_member* members) {
    return guarded(__func__, [&] {
        const auto own = object_of(crowd);
        std::vector<SpriteId> added;
        added.reserve(array_of(sprites, count, "sprites").size());
        try {
            for (std::size_t i = 0; i < count; ++i) {
                added.push_back(own->add(sprite_of(&sprites[i])));
            }
        } catch (...) {
            for (const SpriteId id : added) {
                own->remove(id);
            }
            throw;
        }
        hand_over_all(added, members);
    });
}

flipbook_status flipbook_crowd_add_moving(flipbook_crowd* crowd, const flipbook_sprite* sprite,
                                          const flipbook_motion* motion, flipbook_member* member) {
    return guarded(__func__, [&] { hand_over(object_of(crowd)->add(sprite_of(sprite), motion_of(motion)), member); });
}

flipbook_status flipbook_crowd_add_emitter(flipbook_crowd* crowd, const flipbook_emitter* emitter,
                                           flipbook_member* member) {
    return guarded(__func__, [&] { hand_over(object_of(crowd)->add(emitter_of(emitter)), member); });
}

flipbook_status flipbook_crowd_add_list(flipbook_crowd* crowd, const flipbook_list* list, const flipbook_motion* motion,
                                        flipbook_member* members) {
    return guarded(__func__, [&] {
        hand_over_all(object_of(crowd)->add_all(*list_of(list), motion != nullptr ? motion_of(motion) : Motion{}),
                      members);
    });
}

flipbook_status flipbook_crowd_size(const flipbook_crowd* crowd, size_t* size) {
    return guarded(__func__, [&] { required(size, "size") = object_of(crowd)->size(); });
}

flipbook_status flipbook_crowd_get_at(const flipbook_crowd* crowd, flipbook_member member, int64_t now,
                                      flipbook_sprite* sprite) {
    return guarded(__func__, [&] {
        const auto own = object_of(crowd);
        required(sprite, "sprite") = std::bit_cast<flipbook_sprite>(own->get(live_id(*own, member), Time(now)));
    });
}

flipbook_status flipbook_crowd_get_motion(const flipbook_crowd* crowd, flipbook_member member,
                                          flipbook_motion* motion) {
    return guarded(__func__, [&] {
        const auto own = object_of(crowd);
        required(motion, "motion") = motion_for_c(own->motion(live_id(*own, member)));
    });
}

flipbook_status flipbook_crowd_is_done(const flipbook_crowd* crowd, flipbook_member member, int64_t now,
                                       int32_t* done) {
    return guarded(__func__, [&] {
        const auto own = object_of(crowd);
        const bool is_gone = !own->contains(std::bit_cast<SpriteId>(member));
        required(done, "done") = is_gone || own->is_done(live_id(*own, member), Time(now)) ? 1 : 0;
    });
}

flipbook_status flipbook_crowd_change_motion(flipbook_crowd* crowd, flipbook_member member,
                                             const flipbook_motion* motion) {
    return guarded(__func__, [&] {
        const auto own = object_of(crowd);
        own->change_motion(live_id(*own, member), motion_of(motion));
    });
}

flipbook_status flipbook_crowd_stop(flipbook_crowd* crowd, flipbook_member member, int64_t now) {
    return guarded(__func__, [&] {
        const auto own = object_of(crowd);
        if (own->contains(std::bit_cast<SpriteId>(member))) {
            own->stop(live_id(*own, member), Time(now));
        }
    });
}

flipbook_status flipbook_crowd_set_history(flipbook_crowd* crowd, int64_t history) {
    return guarded(__func__, [&] { object_of(crowd)->set_history(Time(history)); });
}

flipbook_status flipbook_crowd_set_extras(flipbook_crowd* crowd, flipbook_member member,
                                          const flipbook_extras* extras) {
    return guarded(__func__, [&] {
        const auto own = object_of(crowd);
        own->set_extras(live_id(*own, member), extras_of(extras));
    });
}

flipbook_status flipbook_crowd_clear(flipbook_crowd* crowd) {
    return guarded(__func__, [&] { object_of(crowd)->clear(); });
}

flipbook_status flipbook_crowd_get(const flipbook_crowd* crowd, flipbook_member member, flipbook_sprite* sprite) {
    return guarded(__func__, [&] {
        required(sprite, "sprite") =
            std::bit_cast<flipbook_sprite>(object_of(crowd)->get(std::bit_cast<SpriteId>(member)));
    });
}

flipbook_status flipbook_crowd_set(flipbook_crowd* crowd, flipbook_member member, const flipbook_sprite* sprite) {
    return guarded(__func__, [&] {
        const auto own = object_of(crowd);
        own->set(live_id(*own, member), sprite_of(sprite));
    });
}

flipbook_status flipbook_crowd_remove(flipbook_crowd* crowd, flipbook_member member) {
    return guarded(__func__, [&] {
        const auto own = object_of(crowd);
        own->remove(live_id(*own, member));
    });
}

flipbook_status flipbook_crowd_set_positions(flipbook_crowd* crowd, const flipbook_vec2* positions, size_t count,
                                             size_t stride, size_t first) {
    return guarded(__func__, [&] {
        object_of(crowd)->set_positions(reinterpret_cast<const float*>(positions), count, stride_of(positions, stride),
                                        first);
    });
}

flipbook_status flipbook_crowd_set_positions_from(flipbook_crowd* crowd, uint32_t buffer, size_t offset, size_t count,
                                                  size_t stride, size_t first) {
    return guarded(__func__, [&] {
        object_of(crowd)->set_positions_from({buffer, offset, stride == 0 ? sizeof(Vec2) : stride}, count, first);
    });
}

flipbook_status flipbook_crowd_set_scales(flipbook_crowd* crowd, const flipbook_vec2* scales, size_t count,
                                          size_t stride, size_t first) {
    return guarded(__func__, [&] {
        object_of(crowd)->set_scales(reinterpret_cast<const float*>(scales), count, stride_of(scales, stride), first);
    });
}

flipbook_status flipbook_crowd_set_rotations(flipbook_crowd* crowd, const float* rotations, size_t count, size_t stride,
                                             size_t first) {
    return guarded(__func__,
                   [&] { object_of(crowd)->set_rotations(rotations, count, stride_of(rotations, stride), first); });
}

flipbook_status flipbook_crowd_set_tints(flipbook_crowd* crowd, const flipbook_color* tints, size_t count,
                                         size_t stride, size_t first) {
    return guarded(__func__, [&] {
        object_of(crowd)->set_tints(reinterpret_cast<const Color*>(tints), count, stride_of(tints, stride), first);
    });
}

flipbook_status flipbook_crowd_set_playbacks(flipbook_crowd* crowd, const flipbook_playback* playbacks, size_t count,
                                             size_t stride, size_t first) {
    return guarded(__func__, [&] {
        const std::size_t step = stride_of(playbacks, stride);
        for (std::size_t i = 0; playbacks != nullptr && step >= sizeof *playbacks && i < count; ++i) {
            flipbook_playback one;
            std::memcpy(&one, reinterpret_cast<const std::byte*>(playbacks) + i * step, sizeof one);
            playback_of(&one);
        }

        object_of(crowd)->set_playbacks(reinterpret_cast<const Playback*>(playbacks), count, step, first);
    });
}

flipbook_status flipbook_crowd_set_z_values(flipbook_crowd* crowd, const float* z, size_t count, size_t stride,
                                            size_t first) {
    return guarded(__func__, [&] { object_of(crowd)->set_z_values(z, count, stride_of(z, stride), first); });
}

flipbook_status flipbook_crowd_find_in_rectangle(flipbook_crowd* crowd, flipbook_vec2 corner, flipbook_vec2 opposite,
                                                 int64_t now, const flipbook_find_options* options,
                                                 flipbook_member* members, size_t capacity, size_t* count) {
    return guarded(__func__, [&] {
        hand_over(object_of(crowd)->find_in_rectangle(corner, opposite, Time(now), find_options_of(options)), members,
                  capacity, count);
    });
}

flipbook_status flipbook_crowd_find_in_circle(flipbook_crowd* crowd, flipbook_vec2 center, float radius, int64_t now,
                                              const flipbook_find_options* options, flipbook_member* members,
                                              size_t capacity, size_t* count) {
    return guarded(__func__, [&] {
        hand_over(object_of(crowd)->find_in_circle(center, radius, Time(now), find_options_of(options)), members,
                  capacity, count);
    });
}

flipbook_status flipbook_crowd_draw_with(flipbook_crowd* crowd, const flipbook_list* list, const flipbook_mat4* view,
                                         int64_t now, const flipbook_draw_options* options,
                                         flipbook_draw_stats* stats) {
    return guarded(__func__, [&] {
        const auto guests = list_of(list);
        report(object_of(crowd)->draw_with(*guests, view_of(view), Time(now), *DrawOptionsOf(options, guests->size())),
               stats);
    });
}

flipbook_status flipbook_crowd_draw(flipbook_crowd* crowd, const flipbook_mat4* view, int64_t now,
                                    const flipbook_draw_options* options, flipbook_draw_stats* stats) {
    return guarded(__func__,
                   [&] { report(object_of(crowd)->draw(view_of(view), Time(now), *DrawOptionsOf(options)), stats); });
}

flipbook_status flipbook_crowd_warm_up(flipbook_crowd* crowd, const flipbook_list* list,
                                       const flipbook_draw_options* options) {
    return guarded(__func__, [&] {
        if (list == nullptr) {
            object_of(crowd)->warm_up(*DrawOptionsOf(options));
        } else {
            const auto guests = list_of(list);
            object_of(crowd)->warm_up(*guests, *DrawOptionsOf(options, guests->size()));
        }
    });
}

flipbook_status flipbook_crowd_pick(flipbook_crowd* crowd, flipbook_vec2 point, int64_t now, int32_t sort,
                                    flipbook_member* member) {
    return guarded(__func__, [&] {
        required(member, "member") = std::bit_cast<flipbook_member>(
            object_of(crowd)->pick(point, Time(now), choice(sort, Sort::depth, "sort")).value_or(SpriteId{}));
    });
}

flipbook_status flipbook_crowd_pick_with(flipbook_crowd* crowd, flipbook_vec2 point, int64_t now,
                                         const flipbook_pick_options* options, flipbook_member* member) {
    return guarded(__func__, [&] {
        required(member, "member") = std::bit_cast<flipbook_member>(
            object_of(crowd)->pick(point, Time(now), pick_options_of(options)).value_or(SpriteId{}));
    });
}
