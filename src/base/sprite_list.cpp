#include "base/list_nodes.hpp"
#include "base/message.hpp"

#include <algorithm>
#include <iterator>

namespace flipbook {

using namespace detail;

namespace {

void require_depth(const ListNodes& nodes, int more) {
    if (more + (nodes.open_group != no_node ? nodes.groups[nodes.open_group].depth : 0) > Group::deepest) {
        fail(ErrorCode::over_limit, "groups may be nested ", Group::deepest, " deep, and no deeper");
    }
}

/// The other's sprites are about to take the indices from `first` up to `end`.
void append_nodes(ListNodes& nodes, const ListNodes& other, std::uint32_t first, std::uint32_t end) {
    const auto moved = [](std::uint32_t index, std::size_t by, std::uint32_t otherwise) {
        return index != no_node ? static_cast<std::uint32_t>(index + by) : otherwise;
    };
    const std::size_t first_group = nodes.groups.size();
    for (const GroupNode& group : other.groups) {
        nodes.add_group(group.own, moved(group.parent, first_group, nodes.open_group), first + group.first);
        nodes.groups.back().end = moved(group.end, first, end);
    }
    for (const SpriteRun& run : other.runs) {
        nodes.begin_run({first + run.first, moved(run.group, first_group, nodes.open_group),
                         moved(run.first_figure, nodes.figures.size(), no_node), run.reach});
    }
    if (!other.runs.empty()) {
        nodes.begin_run({end, nodes.open_group});
    }
    for (Figure figure : other.figures) {
        if (figure.is_path()) {
            auto shape = figure.as<ShapeFigure>();
            shape.measures[0] += static_cast<float>(nodes.segments.size());
            figure = std::bit_cast<Figure>(shape);
        }
        nodes.figures.push_back(figure);
    }
    nodes.segments.insert(nodes.segments.end(), other.segments.begin(), other.segments.end());
    for (const std::shared_ptr<ArtCell>& cell : other.art) {
        nodes.keep(cell);
    }
    nodes.has_layout = nodes.has_layout || other.has_layout;
}

} // namespace

SpriteList::SpriteList() = default;
SpriteList::SpriteList(YAxis y_axis) : y_axis_(y_axis) {}
SpriteList::SpriteList(const SpriteList& other) : y_axis_(other.y_axis_) {
    add_list(other);
}
SpriteList::SpriteList(SpriteList&& other) noexcept = default;
SpriteList& SpriteList::operator=(SpriteList&& other) noexcept = default;
SpriteList::~SpriteList() = default;

SpriteList& SpriteList::operator=(const SpriteList& other) {
    if (this != &other) {
        clear();
        y_axis_ = other.y_axis_;
        add_list(other);
    }
    return *this;
}

ListNodes& SpriteList::nodes() {
    if (!nodes_) {
        nodes_ = std::make_unique<ListNodes>();
    }
    return *nodes_;
}

GroupScope SpriteList::group(const Group& group) {
    ListNodes& own = nodes();
    require_depth(own, 1);
    own.add_group(group, own.open_group, size());
    own.open_group = static_cast<std::uint32_t>(own.groups.size() - 1);
    own.begin_run({static_cast<std::uint32_t>(size()), own.open_group});
    return {*this, std::uint64_t{own.clearings} << 32 | own.open_group};
}

GroupScope::~GroupScope() {
    ListNodes* const nodes = list_.nodes_.get();
    if (nodes == nullptr || nodes->clearings != ticket_ >> 32) {
        return;
    }
    // Any group that was opened later, and is still open, lies inside this one.
    const auto end = static_cast<std::uint32_t>(list_.size());
    while (nodes->open_group != no_node && nodes->open_group >= static_cast<std::uint32_t>(ticket_)) {
        nodes->groups[nodes->open_group].end = end;
        nodes->open_group = nodes->groups[nodes->open_group].parent;
    }
    nodes->begin_run({end, nodes->open_group});
}

void SpriteList::add_list(const SpriteList& other) {
    if (this == &other) {
        add_list(SpriteList(other));
        return;
    }
    const std::size_t first = size();
    if (other.nodes_) {
        if (other.nodes_->has_layout && other.y_axis_ != y_axis_) {
            fail(ErrorCode::invalid_argument,
                 "one list was laid out for a y that points up, and the other for one that points down");
        }
        for (const GroupNode& group : other.nodes_->groups) {
            require_depth(nodes(), group.depth);
        }
        append_nodes(nodes(), *other.nodes_, static_cast<std::uint32_t>(first),
                     static_cast<std::uint32_t>(first + other.size()));
    }
    add_all(other.sprites());
    if (!other.extras_.empty()) {
        extras_.resize(first);
        extras_.insert(extras_.end(), other.extras_.begin(), other.extras_.end());
    }
}

void SpriteList::add(const Sprite& sprite, const SpriteExtras& extras) {
    // The argument may be one of ours, which growing would move.
    const SpriteExtras kept = extras;
    add(sprite);
    if (!extras_.empty() || kept != SpriteExtras{}) {
        extras_.resize(size());
        extras_.back() = kept;
    }
}

std::span<Sprite> SpriteList::add_copies(const Sprite& sprite, std::size_t count) {
    // GCC 12 compiles `insert` into a loop that stalls at every copy, and takes five times as long.
    std::fill_n(std::back_inserter(sprites_), count, Sprite(sprite));
    extras_.resize(extras_.empty() ? 0 : size());
    return std::span(sprites_).last(count);
}

std::span<SpriteExtras> SpriteList::last_extras(std::size_t count) {
    extras_.resize(size());
    return std::span(extras_).last(count);
}

void SpriteList::add_all(std::span<const Sprite> sprites) {
    sprites_.insert(sprites_.end(), sprites.begin(), sprites.end());
    extras_.resize(extras_.empty() ? 0 : size());
}

void SpriteList::sort_as_one(std::size_t first, float y) {
    if (first < size()) {
        extras_.resize(size());
        for (SpriteExtras& extras : std::span(extras_).subspan(first)) {
            extras.sort_y = y;
        }
    }
}

void SpriteList::clear() {
    sprites_.clear();
    extras_.clear();
    if (nodes_) {
        nodes_->clear();
    }
}

} // namespace flipbook
