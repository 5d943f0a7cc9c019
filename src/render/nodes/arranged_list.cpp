#include "render/nodes/arranged_list.hpp"

#include "base/message.hpp"

#include <numeric>

namespace flipbook::detail {

YAxis y_axis_for(const SpriteList& list, std::optional<YAxis> said, YAxis in_options) {
    const YAxis axis = said.value_or(in_options == YAxis::up ? YAxis::up : list.y_axis());
    if (const ListNodes* const nodes = Access::nodes(list);
        nodes != nullptr && nodes->has_layout && axis != list.y_axis()) {
        fail(ErrorCode::invalid_argument, "the view's y points ", axis == YAxis::up ? "up" : "down",
             ", and the list's text, panels or shapes were laid out for the other way; make it with "
             "SpriteList(camera.y_axis)");
    }
    return axis;
}

void meet_art_of(const SpriteList& list, ArtUploads& art) {
    const ListNodes* const nodes = Access::nodes(list);
    if (nodes == nullptr || !art.may_meet()) {
        return;
    }
    for (const std::shared_ptr<ArtCell>& cell : nodes->art) {
        art.meet(cell->id());
    }
    for (const GroupNode& group : nodes->groups) {
        if (group.own.mask) {
            art.meet(group.own.mask->sheet);
        }
    }
}

bool ArrangedList::is_sound(std::uint32_t group, const SheetStore& sheets, Time now) const {
    const auto can_show = [&](const Sprite& mask) {
        const UploadedSheet* const sheet = sheets.find(mask.sheet);
        return sheet != nullptr && is_finite(mask.position) && is_finite(mask.scale) && std::isfinite(mask.rotation) &&
               sheet->entry_at(Access::state(mask.playback), now) != 0;
    };
    for (; group != no_node; group = nodes->groups[group].parent) {
        if (const GroupNode& node = nodes->groups[group];
            !node.is_sound || (node.own.mask && !can_show(*node.own.mask))) {
            return false;
        }
    }
    return true;
}

ArrangedList::Key ArrangedList::key_in(const GroupNode& group, std::int16_t layer, float y) const {
    const Sort sort = sort_in(y_axis_, group.own.sort);
    return {layer, std::isnan(y) ? 0 : sort == Sort::y ? y : sort == Sort::y_up ? -y : 0};
}

ArrangedList::Key ArrangedList::key_of_sprite(const GroupNode& group, std::uint32_t index) const {
    const Sprite& sprite = sprites[index];
    return key_in(group, sprite.layer,
                  extras.empty() ? sprite.position.y : sorting_y(extras[index], sprite.position.y));
}

bool ArrangedList::is_in_order() {
    const std::span<const GroupNode> groups = nodes->groups;
    last_keys_.assign(groups.size(), {INT16_MIN, -HUGE_VALF});
    const auto follows = [&](std::uint32_t group, Key key) { return std::exchange(last_keys_[group], key) <= key; };
    std::size_t next_group = 0;
    for (std::size_t run = 0; run < runs.size(); ++run) {
        for (; next_group < groups.size() && groups[next_group].first <= runs[run].first; ++next_group) {
            const GroupNode& inner = groups[next_group];
            if (inner.parent != no_node &&
                !follows(inner.parent, key_in(groups[inner.parent], inner.own.layer, inner.sorting_point().y))) {
                return false;
            }
        }
        const std::uint32_t group = runs[run].group;
        const std::uint32_t end = end_of(run);
        if (group == no_node || runs[run].first == end) {
            continue;
        }
        // Nearly always they share a layer, and are not sorted by y.
        const std::int16_t layer = sprites[runs[run].first].layer;
        int differences = groups[group].own.sort == Sort::layer ? 0 : 1;
        for (std::uint32_t index = runs[run].first; index < end; ++index) {
            differences |= sprites[index].layer ^ layer;
        }
        for (std::uint32_t index = differences == 0 ? end - 1 : runs[run].first; index < end; ++index) {
            if (!follows(group, key_of_sprite(groups[group], index))) {
                return false;
            }
        }
    }
    return true;
}

// The inner groups are in order already, and each still lies where it was added.
void ArrangedList::sort_members(std::uint32_t group) {
    const std::span<const GroupNode> groups = nodes->groups;
    const auto end_of_group = [&](const GroupNode& node) {
        return std::min(node.end, static_cast<std::uint32_t>(sprites.size()));
    };
    const GroupNode& outer = groups[group];
    members_.clear();
    std::uint32_t index = outer.first;
    const auto add_sprites_up_to = [&](std::uint32_t end) {
        for (; index < end; ++index) {
            members_.push_back({key_of_sprite(outer, index), index, index + 1});
        }
    };
    for (std::size_t inner = group + 1; inner < groups.size() && groups[inner].depth > outer.depth; ++inner) {
        if (const GroupNode& node = groups[inner]; node.parent == group) {
            add_sprites_up_to(node.first);
            index = end_of_group(node);
            members_.push_back({key_in(outer, node.own.layer, node.sorting_point().y), node.first, index});
        }
    }
    add_sprites_up_to(end_of_group(outer));
    std::sort(members_.begin(), members_.end(),
              [](const Member& a, const Member& b) { return std::tie(a.key, a.first) < std::tie(b.key, b.first); });
    moved_.clear();
    for (const Member& member : members_) {
        moved_.insert(moved_.end(), order_.begin() + member.first, order_.begin() + member.end);
    }
    std::copy(moved_.begin(), moved_.end(), order_.begin() + outer.first);
}

void ArrangedList::gather() {
    moved_.resize(sprites.size());
    for (std::size_t run = 0; run < runs.size(); ++run) {
        std::fill(moved_.begin() + runs[run].first, moved_.begin() + end_of(run), static_cast<std::uint32_t>(run));
    }
    own_runs_.clear();
    for (std::uint32_t place = 0; place < order_.size(); ++place) {
        SpriteRun run = runs[moved_[order_[place]]];
        const bool has_figures = run.first_figure != no_node;
        const bool goes_on =
            place > 0 &&
            (has_figures ? order_[place] == order_[place - 1] + 1 && order_[place] != run.first
                         : own_runs_.back().group == run.group && own_runs_.back().first_figure == no_node);
        if (!goes_on) {
            run.first_figure += has_figures ? order_[place] - run.first : 0;
            run.first = place;
            own_runs_.push_back(run);
        }
    }
    runs = own_runs_;
    const auto reorder = [&](auto& values, auto& room) {
        room.resize(values.size());
        std::transform(order_.begin(), order_.begin() + std::ssize(values), room.begin(),
                       [&](std::uint32_t index) { return values[index]; });
        values = room;
    };
    reorder(sprites, own_sprites_);
    reorder(extras, own_extras_);
    reorder(z, own_z_);
}

void ArrangedList::arrange(const SpriteList& list, std::span<const float> z_of_list, YAxis y_axis) {
    sprites = list.sprites();
    extras = list.extras();
    z = z_of_list;
    nodes = Access::nodes(list);
    runs = nodes != nullptr && !sprites.empty() ? nodes->runs : std::span<const SpriteRun>();
    y_axis_ = y_axis;
    order_.clear();
    if (runs.empty() || is_in_order()) {
        return;
    }
    order_.resize(sprites.size());
    std::iota(order_.begin(), order_.end(), 0U);
    for (std::size_t group = nodes->groups.size(); group-- > 0;) {
        sort_members(static_cast<std::uint32_t>(group));
    }
    gather();
}

} // namespace flipbook::detail
