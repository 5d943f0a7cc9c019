#include "c/groups.hpp"

using namespace flipbook;
using namespace flipbook::c;

Group c::group_of(const flipbook_group* group) {
    const flipbook_group& given = made(group, "group");
    return {.position = given.position,
            .scale = given.scale,
            .rotation = given.rotation,
            .skew = given.skew,
            .scroll = given.scroll,
            .clip = given.clip != nullptr ? std::optional(std::bit_cast<FloatRect>(*given.clip)) : std::nullopt,
            .mask = given.mask != nullptr ? std::optional(sprite_of(given.mask)) : std::nullopt,
            .tint = color_of(given.tint),
            .opacity = given.opacity,
            .layer = given.layer,
            .sort_y = number_if_set(given.sort_y),
            .sort = choice(given.sort, Sort::depth, "sort")};
}

flipbook_group flipbook_make_group(void) {
    auto group = new_made<flipbook_group>();
    group.scale = {1, 1};
    group.tint = {255, 255, 255, 255};
    group.opacity = 1;
    group.sort_y = unset_number;
    return group;
}

flipbook_status flipbook_list_begin_group(flipbook_list* list, const flipbook_group* group) {
    return guarded(__func__, [&] {
        const auto own = object_of(list);
        // A scope cannot be moved, and so cannot go through make_unique.
        std::unique_ptr<GroupScope> scope(new GroupScope(own->list.group(group_of(group))));
        own->open_groups.push_back(std::move(scope));
    });
}

flipbook_status flipbook_list_end_group(flipbook_list* list) {
    return guarded(__func__, [&] {
        const auto own = object_of(list);
        if (own->open_groups.empty()) {
            fail(ErrorCode::invalid_argument, "the list has no group that is open");
        }
        own->open_groups.pop_back();
    });
}
