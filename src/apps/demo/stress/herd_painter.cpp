#include "apps/demo/stress/herd_painter.hpp"

#include <thread>

namespace flipbook::app {

HerdPainter::HerdPainter(const Loader& loader, const Sheet& sheet, const StressArguments& arguments)
    : made_with_(arguments),
      renderer_(loader, {.plain = arguments.plain,
                         .occlusion = !arguments.no_occlusion,
                         .threads = static_cast<int>(std::clamp(std::thread::hardware_concurrency(), 1U, 8U)),
                         .path = arguments.path,
                         .compute = arguments.compute}),
      art_(renderer_.load(sheet)) {
    renderer_.warm_up({arguments.filter.value_or(Filter::nearest)});
}

bool HerdPainter::suits(const StressArguments& arguments) const {
    return arguments.plain == made_with_.plain && arguments.no_occlusion == made_with_.no_occlusion &&
           arguments.path == made_with_.path && arguments.compute == made_with_.compute;
}

void HerdPainter::forget_herd() {
    crowd_.reset();
    members_.clear();
    paths_ = {};
}

void HerdPainter::prepare(Herd& herd, const StressArguments& arguments) {
    options_ = {.sort = arguments.sort || arguments.depth ? Sort::y : Sort::layer,
                .depth = arguments.depth ? Depth::order : Depth::test};
    const std::vector<std::size_t> changed = herd.take_changed();
    const std::vector<std::size_t> reborn = herd.take_reborn();
    if (arguments.resident != crowd_.has_value() || herd.size() < members_.size()) {
        forget_herd();
    }
    if (!arguments.resident) {
        herd.dogs();
        paths_.resize(std::min(paths_.size(), herd.size()));
        while (arguments.is_on_paths() && paths_.size() < herd.size()) {
            paths_.push_back(herd.path_of(paths_.size()));
        }
        for (std::size_t i = 0; arguments.is_on_paths() && i < reborn.size(); ++i) {
            paths_[reborn[i]] = herd.path_of(reborn[i]);
        }
        options_.motions = paths_;
        return;
    }
    Crowd& crowd = crowd_ ? *crowd_ : crowd_.emplace(renderer_);
    const auto add = [&](std::size_t dog) {
        return arguments.is_on_paths() ? crowd.add(herd.dog(dog), herd.path_of(dog)) : crowd.add(herd.dog(dog));
    };
    crowd.reserve(herd.size());
    while (members_.size() < herd.size()) {
        members_.push_back(add(members_.size()));
    }
    for (const std::size_t dog : changed) {
        crowd.set(members_[dog], herd.dog(dog));
    }
    for (const std::size_t dog : reborn) {
        crowd.remove(members_[dog]);
        members_[dog] = add(dog);
    }
}

DrawStats HerdPainter::draw(Herd& herd, bool moved, const Mat4& view, Filter filter, const Moment& moment) {
    options_.filter = filter;
    if (!crowd_) {
        return renderer_.draw(herd.dogs(), view, moment.now, moment.suited(options_));
    }
    if (moved) {
        crowd_->set_positions(herd.positions());
    }
    return crowd_->draw(view, moment.now, moment.suited(options_));
}

std::optional<std::size_t> HerdPainter::pick(Herd& herd, Vec2 point, Time now) {
    if (!crowd_) {
        return renderer_.pick(herd.dogs(), point, now, {.sort = options_.sort, .motions = paths_});
    }
    const std::optional<SpriteId> picked = crowd_->pick(point, now, options_.sort);
    return picked ? std::optional(picked->index()) : std::nullopt;
}

} // namespace flipbook::app
