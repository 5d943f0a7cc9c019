#include "render/nodes/node_table.hpp"

#include "base/message.hpp"

#include <cstring>

namespace flipbook::detail {
namespace {

/// A figure's header must hold the texel of its group, and a float that of its first segment.
constexpr std::size_t most_node_texels = std::size_t{1} << 24;

template <class Record> constexpr std::size_t texels_of = sizeof(Record) / texel_bytes;

std::size_t most_texels_for(const ArrangedList& list, bool for_crowd) {
    constexpr std::size_t a_group = texels_of<GroupRecord> + 2 * texels_of<ClipRecord> + texels_of<MaskRecord>;
    return 1 + (for_crowd ? list.sprites.size() * texels_of<GuestRecord> : 0) + list.nodes->groups.size() * a_group +
           list.nodes->figures.size() * texels_of<Figure> + list.nodes->segments.size();
}

/// A group whose own origin is far off the screen shows sprites with large coordinates. As a view does, it then takes
/// a round number near them off first, so that their floats stay exact.
Point origin_for(const Affine& to_point, const Extent& seen) {
    constexpr double far_pixels = 16'384;
    if (std::abs(to_point.origin.x) + std::abs(to_point.origin.y) < far_pixels ||
        !std::isfinite(seen.high.x - seen.low.x)) {
        return {};
    }
    const double step = std::ldexp(1024.0, -std::ilogb(to_point.most_stretch()));
    const Point middle = (seen.low + seen.high) * (0.5 / step);
    return (Point{std::trunc(middle.x), std::trunc(middle.y)} * step).rounded();
}

/// As `mip_level` in shaders/lib/coverage.glsl.
std::size_t mip_level_for(const Affine& texel_to_pixel, std::size_t levels) {
    const auto squared = [](Point step) { return step.x * step.x + step.y * step.y; };
    const double size = std::max(std::min(squared(texel_to_pixel.x_axis), squared(texel_to_pixel.y_axis)), 1e-30);
    return static_cast<std::size_t>(std::clamp((-1 - std::ilogb(size * 1.001)) >> 1, 0, static_cast<int>(levels) - 1));
}

} // namespace

void NodeTable::restart(Streaming way) {
    way_ = way;
    stream_.reset();
}

// A record is built where it lies, since copying one that was just written waits for the stores.
template <class Record, class... Fields> std::uint32_t NodeTable::append(const Fields&... fields) {
    static_assert(sizeof(Record) % texel_bytes == 0);
    new (texels_ + texel_count_ * texel_bytes) Record{fields...};
    return static_cast<std::uint32_t>(std::exchange(texel_count_, texel_count_ + texels_of<Record>));
}

void NodeTable::add_clip(const Affine& unit_to_world, std::uint32_t flags, SeenGroup& group) {
    const Affine to_unit = (world_to_point_ * unit_to_world).inverse();
    if (!to_unit.is_finite()) {
        group.fate = NodeRun::hidden;
        return;
    }
    // A smooth edge reaches half a pixel out, and snapping may bring a sprite in from a little farther.
    group.in_world = group.in_world.within(
        unit_to_world(Extent{{0, 0}, {1, 1}}).grown(spare_pixels * point_to_world_.most_stretch()));
    has_cover_ = true;
    group.clip = append<ClipRecord>(to_unit.x_axis.rounded(), to_unit.y_axis.rounded(), to_unit.origin.rounded(),
                                    group.clip, flags);
}

void NodeTable::add_mask(const DrawJob& job, const GroupNode& node, SeenGroup& group) {
    const Sprite mask = upright_in(job.options.y_axis, *node.own.mask);
    const UploadedSheet& sheet = job.sheets->require(mask.sheet);
    const std::uint32_t row = sheet.entry_at(Access::state(mask.playback), job.now);
    const FrameEntry& full = job.sheets->frames()[row];
    const Affine texel_to_world =
        node.to_world * Affine::of(mask.position, mask.scale, mask.rotation) * Affine::shift(-full.pivot);
    const Filter filter = job.filter_of(sheet);
    const std::size_t level = averages(filter) && job.view.flat
                                  ? mip_level_for(world_to_point_ * texel_to_world, sheet.mip_levels.size())
                                  : 0;
    const FrameEntry& frame = job.sheets->frames()[row + level * full.level_stride];
    if (!is_visible(mask) || frame.trim_size[0] == 0) {
        group.fate = NodeRun::hidden;
        return;
    }
    // The record has x and y as the atlas has them.
    const auto stored = [&](FrameEntry::Pair pair) {
        return frame.is_transposed() ? Vec2{pair[1], pair[0]} : Vec2{pair[0], pair[1]};
    };
    Affine unit_to_world =
        texel_to_world *
        Affine::of({}, {static_cast<double>(full.frame_size[0]), static_cast<double>(full.frame_size[1])}, 0);
    if (frame.is_transposed()) {
        std::swap(unit_to_world.x_axis, unit_to_world.y_axis);
    }
    const bool is_sharp = filter == Filter::nearest || (filter == Filter::pixel_art && level == 0);
    add_clip(unit_to_world,
             ClipRecord::is_mask | (is_sharp ? ClipRecord::is_sharp : 0) |
                 std::uint32_t{frame.page} << ClipRecord::page_shift,
             group);
    const Vec2 trim = stored(frame.trim_corner);
    const Vec2 trim_end = trim + stored(frame.trim_size);
    append<MaskRecord>(stored(frame.frame_size), stored(frame.atlas_corner) - trim, trim, trim_end);
    masks_ |= sheet.traits();
}

void NodeTable::add_group(const ArrangedList& list, const DrawJob& job, std::uint32_t index) {
    const GroupNode& node = list.nodes->groups[index];
    SeenGroup& group = groups_.emplace_back();
    if (node.parent != no_node) {
        group = groups_[node.parent];
    } else {
        group.in_world = view_;
    }
    if (!node.is_sound || (node.own.mask && !list.is_sound(index, *job.sheets, job.now))) {
        group.fate = NodeRun::skipped;
    }
    if (const std::optional<FloatRect>& clip = node.own.clip; clip && group.fate == NodeRun::boxed) {
        add_clip(node.to_world *
                     Affine{{std::max(clip->width, 0.0F), 0}, {0, std::max(clip->height, 0.0F)}, {clip->x, clip->y}},
                 0, group);
    }
    if (node.own.mask && group.fate == NodeRun::boxed) {
        add_mask(job, node, group);
    }
    const Affine to_world = node.sprites_to_world();
    const Affine from_world = to_world.inverse();
    if (group.fate == NodeRun::boxed && (node.opacity == 0 || group.in_world.is_empty() || !from_world.is_finite())) {
        group.fate = NodeRun::hidden;
    }
    if (group.fate != NodeRun::boxed) {
        return;
    }
    group.for_sprites = from_world(group.in_world);
    const Affine to_point = world_to_point_ * to_world;
    const Point origin = job.view.flat ? origin_for(to_point, group.for_sprites) : Point{};
    const GroupNode& root = list.nodes->groups[node.root];
    const auto channel = [&](std::uint8_t value) { return static_cast<float>(value) * node.opacity * (1.0F / 255); };
    group.record =
        append<GroupRecord>(to_point.x_axis.rounded(), to_point.y_axis.rounded(), origin.rounded(),
                            to_point(origin).rounded(), root.own.position, root.sorting_point().y, group.clip,
                            channel(node.tint.r), channel(node.tint.g), channel(node.tint.b), node.opacity);
}

// They are culled together here, since the kernels know only their sheet's radius.
void NodeTable::add_figures(const ArrangedList& list, const SpriteRun& run, std::uint32_t group, NodeRun& seen) {
    const Sprite& sprite = list.sprites[run.first];
    const float reach = run.reach * std::max(std::abs(sprite.scale.x), std::abs(sprite.scale.y));
    const Vec2 at = sprite.position;
    if (at.x + reach < seen.low.x || at.x - reach > seen.high.x || at.y + reach < seen.low.y ||
        at.y - reach > seen.high.y) {
        seen.fate = NodeRun::hidden;
        return;
    }
    has_cover_ = true;
    seen.low = {-HUGE_VALF, -HUGE_VALF};
    seen.high = {HUGE_VALF, HUGE_VALF};
    for (std::uint32_t index = run.first; index < seen.end; ++index) {
        Figure figure = list.nodes->figures[run.first_figure + index - run.first];
        figure.header.bits |= group << FigureHeader::group_shift;
        if (figure.is_path()) {
            auto shape = figure.as<ShapeFigure>();
            shape.measures[0] += static_cast<float>(first_segment_);
            figure = std::bit_cast<Figure>(shape);
        }
        links_[index] = link_to_figure | append<Figure>(figure);
    }
}

void NodeTable::add_run(const ArrangedList& list, const DrawJob& job, std::size_t index) {
    const SpriteRun& run = list.runs[index];
    const std::uint32_t end = list.end_of(index);
    if (run.first == end) {
        return;
    }
    const bool is_grouped = run.group != no_node;
    const bool has_figures = run.first_figure != no_node;
    NodeRun& seen = runs_.emplace_back();
    seen.end = end;
    seen.fate = has_figures ? NodeRun::boxed : NodeRun::plain;
    seen.is_grouped = is_grouped;
    std::uint32_t record = 0;
    Extent box = has_figures ? view_ : Extent{job.view.world_min, job.view.world_max};
    if (is_grouped) {
        const SeenGroup& group = groups_[run.group];
        const GroupNode& root = list.nodes->groups[list.nodes->groups[run.group].root];
        seen.fate = group.fate;
        seen.layer = root.own.layer;
        seen.sorting_point = root.sorting_point();
        record = group.record;
        box = group.for_sprites;
    } else {
        const Vec2 at = list.sprites[run.first].position;
        seen.sorting_point = {at.x, list.extras.empty() ? at.y : sorting_y(list.extras[run.first], at.y)};
    }
    seen.low = box.low.rounded();
    seen.high = box.high.rounded();
    std::fill(links_ + run.first, links_ + end, record);
    if (has_figures && seen.fate == NodeRun::boxed) {
        add_figures(list, run, record, seen);
    }
}

NodeTable::Sent NodeTable::send(const ArrangedList& list, DrawJob& job, bool for_crowd, BindingGuard& bindings) {
    texel_count_ = 0;
    has_cover_ = false;
    masks_ = {};
    if (list.runs.empty()) {
        return Sent(nullptr);
    }
    if (!stream_) {
        stream_ = Stream::make(gl_, limits_, way_, node_unit);
    }
    const std::size_t room = most_texels_for(list, for_crowd);
    const std::size_t most = std::min(most_node_texels, stream_->most_bytes() / texel_bytes);
    if (room > most) {
        fail(ErrorCode::over_limit, "a list's groups, triangles and shapes take ", room * texel_bytes,
             " bytes, and one draw holds ", most * texel_bytes);
    }
    groups_.clear();
    groups_.reserve(list.nodes->groups.size());
    runs_.clear();
    runs_.reserve(list.runs.size());
    links_ = link_room_.room_for(list.sprites.size());
    texels_ = stream_->open(room * texel_bytes, bindings);
    if (texels_ == nullptr) {
        fail(gl_.is_lost() ? ErrorCode::no_context : ErrorCode::over_limit,
             "the driver has no memory for a list's groups and shapes, or its context is lost");
    }
    const View& view = job.view;
    world_to_point_ = Affine{view.x_axis, view.y_axis, view.fraction} * Affine::shift(-view.origin);
    point_to_world_ = world_to_point_.inverse();
    // In 3D, what a group shows depends on each sprite's z.
    view_ = job.space != nullptr ? Extent::endless() : Extent{view.world_min, view.world_max};

    append<RawTexel>();
    texel_count_ += for_crowd ? list.sprites.size() * texels_of<GuestRecord> : 0;
    first_segment_ = texel_count_;
    for (const Segment& segment : list.nodes->segments) {
        append<Segment>(segment);
    }
    for (std::uint32_t group = 0; group < list.nodes->groups.size(); ++group) {
        add_group(list, job, group);
    }
    for (std::size_t run = 0; run < list.runs.size(); ++run) {
        add_run(list, job, run);
    }
    job.nodes = {runs_, {links_, list.sprites.size()}, 0, has_cover_, masks_};
    if (for_crowd) {
        write_guests(list);
    }
    job.nodes.first_texel = static_cast<int>(stream_->bind(bytes(), Stream::Reading::scattered, bindings));
    return Sent(stream_.get());
}

void NodeTable::write_guests(const ArrangedList& list) const {
    std::size_t index = 0;
    for (const NodeRun& run : runs_) {
        for (; index < run.end; ++index) {
            const Sprite& sprite = list.sprites[index];
            const GuestRecord guest{sprite.position,
                                    run.fate <= NodeRun::boxed ? sprite.scale : Vec2{},
                                    run.fate <= NodeRun::boxed ? links_[index] : 0,
                                    {}};
            std::memcpy(texels_ + texel_bytes + index * sizeof guest, &guest, sizeof guest);
        }
    }
}

} // namespace flipbook::detail
