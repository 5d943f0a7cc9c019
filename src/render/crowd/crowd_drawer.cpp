#include "render/crowd/crowd_drawer.hpp"

#include "gl/transfer_guard.hpp"

namespace flipbook::detail {
namespace {

Sight sight_of(const DrawJob& job, const CrowdStore& store) {
    const View& view = job.view;
    const WorldBox box = job.space != nullptr && !view.flat
                             ? job.space->bounds
                             : WorldBox{{view.world_min.x, view.world_min.y, -WorldBox::endless},
                                        {view.world_max.x, view.world_max.y, WorldBox::endless}};
    return {{box, job.margin_reach() * store.motions().most_growth()},
            job.orders_by_depth() ? ListOrder{} : ListOrder{store.layer_range().varies(), job.sort_axis()}};
}

SpriteFeatures features_of(CrowdStore& store) {
    SpriteFeatures features = store.features();
    features.sheets = store.tracks().traits();
    return features;
}

bool has_motion_column(const CrowdStore& store) {
    return store.features().columns[column_index<MotionColumn>()];
}

ComputeVariant compute_variant_for(const DrawJob& job) {
    return job.has_motions ? ComputeVariant::moving : ComputeVariant::still;
}

} // namespace

CrowdDrawer::CrowdDrawer(const Device& gl, const DeviceLimits& limits, QuadDrawer& quads, Sorter& sorter,
                         CrowdTools& tools, const CrowdSettings& settings)
    : gl_(gl), limits_(limits), quads_(quads), sorter_(sorter), tools_(tools), settings_(settings),
      textures_(gl, limits, tools.patcher(), settings.streaming), lists_(sorter) {}

bool CrowdDrawer::may_compute(const DrawJob& job, const CrowdStore& store) const {
    // Only the CPU can cut a list into draw calls.
    return settings_.compute != Compute::never && !(store.features().per_channel_blend && quads_.blends_in_runs(job));
}

bool CrowdDrawer::prepare_gpu_list(const DrawJob& job, std::size_t count, bool must_win, BindingGuard& bindings) {
    if (count >= refused_count_ || (must_win && settings_.software_rasteriser)) {
        return false;
    }
    try {
        if (must_win && !tools_.compute_wins(bindings)) {
            return false;
        }
        GpuSorter& sorter = tools_.gpu_sorter(bindings);
        tools_.list_programs(compute_variant_for(job), bindings);
        if (!gpu_list_ || gpu_list_->capacity() < count) {
            // One that has had to grow will again.
            const std::size_t capacity = count + count / (gpu_list_ ? 8 : 64);
            gpu_list_.reset();
            on_gpu_ = nullptr;
            gpu_list_ = std::make_unique<GpuList>(gl_, limits_, sorter, capacity, bindings);
        }
        return true;
    } catch (const Error& error) {
        if (settings_.compute == Compute::always) {
            throw;
        }
        refused_count_ = error.code() == ErrorCode::over_limit ? count : 0;
        return false;
    }
}

void CrowdDrawer::free_unused_lists() {
    for (std::size_t slot = 0; slot < sent_lists_.size(); ++slot) {
        if (lists_.at(slot) == nullptr || lists_.at(slot)->is_on_gpu()) {
            sent_lists_[slot].reset();
        }
        if (lists_.at(slot) == nullptr) {
            insertions_[slot].reset();
        }
    }
    if (gpu_list_ && !lists_.any_is_on_gpu()) {
        gpu_list_.reset();
    }
}

Insertions* CrowdDrawer::choose_emitters(const DrawJob& job, CrowdStore& store, std::size_t slot) {
    emitters_near_view_ = 0;
    if (!store.motions().has_had_emitters()) {
        return nullptr;
    }
    if (!insertions_[slot]) {
        insertions_[slot] = std::make_unique<Insertions>(gl_, limits_, sorter_);
    }
    DrawList& list = *lists_.at(slot);
    const std::span<const std::uint32_t> emitters = list.near_view(store.motions().emitter_indices(), store);
    emitters_near_view_ = emitters.size();
    insertions_[slot]->choose(store, emitters, list.order(), job.now);
    return insertions_[slot].get();
}

std::size_t CrowdDrawer::bind_motions(Insertions* insertions, BindingGuard& bindings) const {
    textures_.bind_motions(bindings);
    return insertions != nullptr ? insertions->send(bindings) : 0;
}

DrawStats CrowdDrawer::draw(DrawJob job, CrowdStore& store, BindingGuard& bindings) {
    store.refresh();
    job.has_motions = has_motion_column(store);
    job.choose_filter(store.tracks().traits());
    Sight sight = sight_of(job, store);
    const bool has_unseen = !store.unseen().empty();
    const bool must_compute =
        may_compute(job, store) && (has_unseen || settings_.compute == Compute::always) &&
        prepare_gpu_list(job, store.index_count() + store.motions().slot_count(), false, bindings);
    if (has_unseen && !must_compute && sight.order.by_position()) {
        textures_.read_positions(store, store.unseen().hull());
    }
    store.steer_emitters(job.now);
    textures_.reserve_motions(store.motions().table().texels().size());
    // The CPU cannot cull what it cannot see.
    if (settings_.plain || (!must_compute && !store.unseen().empty())) {
        sight.view = {};
    }
    const std::size_t slot = lists_.choose(store, sight, job.now);
    DrawList& list = *lists_.at(slot);
    DrawStats stats{.skipped = store.skipped_count(), .upload_bytes = textures_.send_staged(bindings)};
    Insertions* const insertions = choose_emitters(job, store, slot);
    const std::size_t quad_count = store.index_count() + (insertions != nullptr ? insertions->slot_count() : 0);
    const auto is_long = [&] {
        return (list.is_long(store) && !list.is_better_left_out(store, job.now)) ||
               (insertions != nullptr && insertions->loose_slot_count() >= DrawList::long_list);
    };
    const bool computes = (must_compute || (may_compute(job, store) && is_long())) &&
                          prepare_gpu_list(job, quad_count, !must_compute, bindings);
    if (computes) {
        draw_from_gpu_list(job, store, list, insertions, stats, bindings);
    } else {
        draw_from_cpu_list(job, store, slot, insertions, stats, bindings);
    }
    if (stats.drawn > 0 && sight.order.sorts()) {
        stats.sorted_on = computes ? Processor::gpu : Processor::cpu;
    }
    store.settle_newcomers();
    free_unused_lists();
    return stats;
}

Program& CrowdDrawer::use(const DrawJob& job, const ShaderFiles& files, const SpriteFeatures& features,
                          BindingGuard& bindings) {
    Program& program = quads_.use(job, files, features, bindings);
    if (program.variant.columns.any()) {
        textures_.bind_columns(bindings);
    }
    if (!program.variant.axis_aligned) {
        textures_.bind_array(CrowdTextures::rotations, bindings);
    }
    program.first_guest.set(job.nodes.first_guest);
    program.clock.set(static_cast<std::uint64_t>(job.now.count()));
    return program;
}

void CrowdDrawer::draw_from_gpu_list(const DrawJob& job, CrowdStore& store, DrawList& list, Insertions* insertions,
                                     DrawStats& stats, BindingGuard& bindings) {
    // It stays nobody's if anything below throws.
    const bool is_anothers = std::exchange(on_gpu_, nullptr) != &list;
    const std::optional<Time> moved_to = store.motions().empty() ? std::nullopt : std::optional(job.now);
    bool has_aged = std::exchange(on_gpu_at_, moved_to) != moved_to;
    GpuList::Task task{tools_.list_programs(compute_variant_for(job), bindings), job.now};
    if (insertions != nullptr) {
        has_aged = insertions->place_by_index() || has_aged;
        task.insertion_count = insertions->rows().size();
        task.inserted_quads = insertions->quad_count();
    }
    const bool is_out_of_date = list.leave_to_gpu() || is_anothers || has_aged;
    stats.drawn = store.shown_count() - store.shown_emitter_count() + task.inserted_quads;
    if (stats.drawn == 0) {
        return;
    }
    const ColumnSet read = columns_shaded_by(job) | column_set<ZColumn>() |
                           (list.order().by_position() ? column_set<SortYColumn>() : ColumnSet{});
    stats.upload_bytes += textures_.send(store, read, std::nullopt, bindings);
    stats.upload_bytes += textures_.bind(store, bindings);
    stats.upload_bytes += job.has_motions ? bind_motions(insertions, bindings) : 0;
    if (job.has_motions && insertions == nullptr) {
        textures_.bind_stand_in(crowd_insertions_unit, bindings);
    }
    ComputeGuard buffers(gl_, bindings.restores());
    // A change may put a sprite that moves elsewhere, and leave its bounds as they were.
    if (is_out_of_date || (moved_to && stats.upload_bytes > 0)) {
        stats.upload_bytes +=
            gpu_list_->cull_and_sort(task, store, textures_, list.region(), list.order(), bindings, buffers);
    }
    on_gpu_ = &list;
    gpu_list_->pose(task, settings_.quads_an_instance, bindings, buffers);
    const SpriteFeatures features = features_of(store);
    const Quads quads{.an_instance = settings_.quads_an_instance,
                      .columns = textures_.column_starts(features.columns),
                      .is_indirect = true};
    stats.draw_calls = quads_.draw(job, use(job, posed_crowd_shaders, features, bindings), quads, bindings);
}

std::size_t CrowdDrawer::send_sprites_of(DrawList& list, ColumnSet read, CrowdStore& store, BindingGuard& bindings) {
    if (!list.sees_little(store)) {
        return textures_.send(store, read, std::nullopt, bindings);
    }
    std::uint64_t gains = 0;
    for (const ResidentRows* rows : store.arrays().all()) {
        gains += rows->unsent.gains();
    }
    const std::span<const std::uint32_t> listed = list.indices().rows;
    const std::size_t bytes =
        textures_.send(store, read, gains != list.gains_when_sent() ? listed : listed.first(0), bindings);
    list.gains_when_sent() = gains;
    return bytes;
}

std::size_t CrowdDrawer::send_list(DrawList& list, std::unique_ptr<SentList>& copy, BindingGuard& bindings) {
    if (!copy) {
        const auto texture = [&] { return MirrorTexture(gl_, limits_, stream_unit, sizeof(std::uint32_t)); };
        copy = std::make_unique<SentList>(SentList{{texture(), texture()}});
    }
    SentList& sent = *copy;
    std::size_t bytes = 0;
    if (const Splice* const splice = list.unsent_splice();
        splice != nullptr && sent.textures[sent.current].has_content()) {
        const DataTexture& target = sent.textures[1 - sent.current].overwrite(splice->size(), bindings);
        bytes = tools_.patcher().splice(*splice, sent.textures[sent.current].name(), target, bindings);
        sent.current = 1 - sent.current;
    }
    list.note_splice_sent();
    return bytes + sent.textures[sent.current].send(list.indices(), bindings);
}

void CrowdDrawer::draw_from_cpu_list(const DrawJob& job, CrowdStore& store, std::size_t slot, Insertions* insertions,
                                     DrawStats& stats, BindingGuard& bindings) {
    DrawList& list = *lists_.at(slot);
    if (list.order().by_position() && !store.motions().travellers().empty()) {
        // To the lists, a sprite that its motion has moved is like any other that has moved.
        store.sort_at(list.near_view(store.motions().travellers(), store), job.now);
        lists_.take_moves(store);
    }
    list.update(store);
    if (insertions != nullptr) {
        insertions->place_in(list, store, job.now);
    }
    const std::size_t inserted = insertions != nullptr ? insertions->quad_count() : 0;
    const std::span<const std::uint32_t> listed = list.indices().rows;
    stats.drawn = inserted + (list.culls() ? listed.size() - std::min(emitters_near_view_, listed.size())
                                           : store.shown_count() - store.shown_emitter_count());
    if (stats.drawn == 0) {
        return;
    }
    stats.upload_bytes += send_sprites_of(list, columns_shaded_by(job), store, bindings);
    if (list.is_needed()) {
        stats.upload_bytes += send_list(list, sent_lists_[slot], bindings);
    }
    stats.upload_bytes += textures_.bind(store, bindings);
    stats.upload_bytes += job.has_motions ? bind_motions(insertions, bindings) : 0;

    const SpriteFeatures features = features_of(store);
    Program& program = use(job, crowd_shaders, features, bindings);
    program.has_draw_list.set(list.is_needed());
    // WebGL wants a texture of the right kind even for a sampler that is not read. One that is bound already will do.
    program.draw_list_unit.set(list.is_needed() ? stream_unit : crowd_tracks_unit);
    program.insertion_count.set(insertions != nullptr ? static_cast<int>(insertions->rows().size()) : 0);
    Quads quads{inserted + (list.is_needed() ? listed.size() : store.index_count()), settings_.quads_an_instance,
                textures_.column_starts(features.columns)};
    if (features.per_channel_blend && quads_.blends_in_runs(job)) {
        quads.runs = quads_.find_blend_runs(quads.count, [&](std::uint32_t quad) -> std::optional<Blend> {
            const Insertions::Entry entry = inserted > 0 ? insertions->entry_of_quad(quad) : Insertions::Entry{quad};
            const std::uint32_t index = list.is_needed() && !entry.is_particle ? listed[entry.place] : entry.place;
            return entry.is_particle || !store.has(index, ResidentSprite::emits) ? store.blend(index) : std::nullopt;
        });
    }
    stats.draw_calls = quads_.draw(job, program, quads, bindings);
}

void CrowdDrawer::warm_up(DrawJob job, CrowdStore& store, std::size_t capacity, BindingGuard& bindings) {
    job.has_motions = has_motion_column(store);
    if (capacity > 0) {
        tools_.patcher().warm_up(limits_, bindings);
    }
    const bool must_compute = settings_.compute == Compute::always || !store.unseen().empty();
    const bool computes = may_compute(job, store) &&
                          (must_compute || capacity + store.motions().slot_count() >= DrawList::long_list) &&
                          prepare_gpu_list(job, std::max<std::size_t>(store.index_count(), 1), !must_compute, bindings);
    textures_.bind(store, bindings);
    if (job.has_motions) {
        textures_.bind_motions(bindings);
        textures_.bind_stand_in(crowd_insertions_unit, bindings);
    }
    const DataTexture list(gl_, limits_, stream_unit, 1, bindings);
    {
        // Its entry names index 0 and the empty frame.
        const TransferGuard transfer(gl_, TransferGuard::to_gl, bindings.restores());
        const RawTexel zeros{};
        list.write(0, 1, &zeros);
    }
    SpriteFeatures most = store.features();
    most.sheets = job.sheets->traits();
    // A list may bring any extras and blends.
    most.columns |= job.has_nodes() ? ~column_set<ZColumn>() : ColumnSet{};
    most.per_channel_blend = most.per_channel_blend || job.has_nodes();
    for_each_variant(job, most, [&](const DrawJob& kind, const SpriteFeatures& features) {
        Program& program = use(kind, crowd_shaders, features, bindings);
        program.insertion_count.set(0);
        quads_.draw(kind, program, {}, bindings);
        if (computes) {
            quads_.draw(kind, use(kind, posed_crowd_shaders, features, bindings), {}, bindings);
        }
    });
}

} // namespace flipbook::detail
