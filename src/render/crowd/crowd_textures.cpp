#include "render/crowd/crowd_textures.hpp"

#include "base/message.hpp"
#include "gl/transfer_guard.hpp"

namespace flipbook::detail {
namespace {

constexpr std::array<std::size_t, CrowdTextures::array_count> array_row_bytes{sizeof(ResidentSprite), sizeof(Vec2),
                                                                              sizeof(Vec2), sizeof(float)};

/// Each call costs a driver microseconds, and so does a pass. With more runs than this, the short ones go in a pass.
constexpr std::size_t few_runs = 8;
constexpr std::size_t long_run = 1024;

} // namespace

CrowdTextures::CrowdTextures(const Device& gl, const DeviceLimits& limits, Patcher& patcher, Streaming way)
    : gl_(gl), limits_(limits), patcher_(patcher), tracks_(gl, limits, crowd_tracks_unit, sizeof(TrackEntry)),
      steps_(gl, limits, crowd_steps_unit, sizeof(StepEntry)), staging_{{{gl, way}, {gl, way}, {gl, way}}} {}

std::size_t CrowdTextures::column_texels(ColumnSet columns, std::size_t count, ColumnStarts& starts) const {
    // So many rows of any column fill whole lines.
    const std::size_t step = std::size_t{4} << limits_.row_bits;
    return lay_out_columns(columns, (count + step - 1) / step * step, 0, starts);
}

std::size_t CrowdTextures::most_sprites(ColumnSet columns) const {
    const std::size_t step = std::size_t{4} << limits_.row_bits;
    ColumnStarts unused;
    const std::size_t texels_a_step =
        std::max(column_texels(columns, step, unused), step * array_row_bytes[0] / texel_bytes);
    return limits_.texture_texels() / texels_a_step * step;
}

void CrowdTextures::move_columns_to(const DataTexture& fresh, const ColumnStarts& starts,
                                    BindingGuard& bindings) const {
    fresh.bind(bindings);
    for_each_column([&]<class Column>(Column, std::size_t column) {
        if (has_content_ && starts_[column] && starts[column]) {
            fresh.copy_from(*columns_, *starts_[column], texels_for(capacity_ * sizeof(RowOf<Column>)),
                            *starts[column]);
        }
    });
}

bool CrowdTextures::reserve(std::size_t count, ColumnSet columns) {
    count = std::max(count, capacity_);
    BindingGuard bindings(gl_);
    std::array<std::optional<DataTexture>, array_count + 1> grown;
    const auto make = [&](std::size_t array, std::size_t texels, std::size_t bytes_a_texel) {
        const auto unit = array < array_count ? static_cast<GLuint>(crowd_sprites_unit + array) : crowd_columns_unit;
        std::optional<DataTexture> texture =
            DataTexture::try_to_make(gl_, limits_, unit, texels, bindings, bytes_a_texel);
        if (texture) {
            grown[array].emplace(std::move(*texture));
        }
        return texture.has_value();
    };
    for (std::size_t array = 0; array < array_count; ++array) {
        const std::size_t texels_a_row = texels_for(array_row_bytes[array]);
        const bool fits = arrays_[array] && arrays_[array]->capacity() >= count * texels_a_row;
        if (!fits && !make(array, count * texels_a_row, array_row_bytes[array] / texels_a_row)) {
            return false;
        }
    }
    ColumnStarts starts;
    const std::size_t texels = column_texels(columns, count, starts);
    if (columns.any() && (starts != starts_ || texels > columns_->capacity())) {
        if (!make(array_count, texels, texel_bytes)) {
            return false;
        }
        move_columns_to(*grown[array_count], starts, bindings);
        columns_.emplace(std::move(*grown[array_count]));
    }
    starts_ = starts;
    for (std::size_t array = 0; array < array_count; ++array) {
        if (grown[array] && has_content_) {
            grown[array]->bind(bindings);
            grown[array]->copy_from(*arrays_[array]);
        }
        if (grown[array]) {
            arrays_[array].emplace(std::move(*grown[array]));
        }
    }
    capacity_ = count;
    return true;
}

std::size_t CrowdTextures::reserve_motions(std::size_t texels) {
    constexpr std::size_t least_spare = 4096;
    if (const std::size_t room = motions_ ? motions_->capacity() : 0; texels <= room) {
        return room;
    }
    BindingGuard bindings(gl_);
    std::optional<DataTexture> grown = DataTexture::try_to_make(
        gl_, limits_, crowd_motions_unit, std::min(texels + texels / 8 + least_spare, limits_.texture_texels()),
        bindings, texel_bytes);
    if (!grown) {
        fail(ErrorCode::over_limit, "the driver has no memory for ", texels * texel_bytes,
             " bytes of a crowd's motions");
    }
    if (motions_ && has_content_) {
        grown->copy_from(*motions_);
    }
    return motions_.emplace(std::move(*grown)).capacity();
}

std::size_t CrowdTextures::send_staged(BindingGuard& bindings) {
    std::size_t bytes = 0;
    for (const Array array : {positions, scales, rotations}) {
        bytes += staging(array).send(*arrays_[array], bindings);
    }
    has_content_ = true;
    return bytes;
}

template <class Visit> void CrowdTextures::for_each_mirror(CrowdStore& store, ColumnSet columns, Visit visit) {
    const auto visit_if_unsent = [&](ResidentRows& rows, const std::optional<DataTexture>& texture, std::size_t first) {
        if (!rows.unsent.empty()) {
            visit(Mirror{rows, *texture, first});
        }
    };
    for (std::size_t array = 0; array < array_count; ++array) {
        visit_if_unsent(*store.arrays().all()[array], arrays_[array], 0);
    }
    for (std::size_t column = 0; column < column_count; ++column) {
        if (columns[column]) {
            visit_if_unsent(store.columns().texels(column), columns_, starts_[column].value_or(0));
        }
    }
    visit_if_unsent(store.motions().table().texels(), motions_, 0);
}

std::size_t CrowdTextures::write(const Mirror& mirror, TableRange rows) const {
    const std::size_t texels_a_row = texels_for(mirror.rows.row_bytes());
    for_each_page(rows.first, rows.count, [&](std::size_t first, std::size_t count) {
        mirror.texture.write(mirror.first_texel + first * texels_a_row, count * texels_a_row,
                             mirror.rows.bytes_of(first));
    });
    return rows.count * mirror.rows.row_bytes();
}

std::size_t CrowdTextures::send_runs(const Mirror& mirror, bool may_join, BindingGuard& bindings) {
    const RowSet& unsent = mirror.rows.unsent;
    std::optional<TransferGuard> transfer;
    std::size_t bytes = 0;
    const auto send_run = [&](TableRange run) {
        if (!transfer) {
            transfer.emplace(gl_, TransferGuard::to_gl, bindings.restores());
            mirror.texture.bind(bindings);
        }
        bytes += write(mirror, run);
    };
    if (const TableRange hull = unsent.hull(); may_join && hull.count <= 2 * unsent.size()) {
        send_run(hull);
        return bytes;
    }
    const std::size_t listed_before = scattered_.size();
    std::array<TableRange, few_runs> short_runs;
    std::size_t short_count = 0;
    unsent.for_each_range(0, [&](TableRange run) {
        if (run.count >= long_run) {
            send_run(run);
            return;
        }
        short_runs[short_count++ % few_runs] = run;
        for (std::uint32_t row = run.first; row < run.first + run.count; ++row) {
            scattered_.push_back(row);
        }
    });
    if (short_count <= few_runs) {
        std::for_each_n(short_runs.begin(), short_count, send_run);
        scattered_.resize(listed_before);
    }
    return bytes;
}

std::size_t CrowdTextures::send(CrowdStore& store, ColumnSet read, std::optional<std::span<const std::uint32_t>> seen,
                                BindingGuard& bindings) {
    std::size_t bytes = 0;
    std::array<Patcher::Patch, array_count + column_count + 1> patches;
    std::array<std::size_t, patches.size() + 1> firsts{};
    std::size_t count = 0;
    scattered_.clear();
    for_each_mirror(store, read, [&](const Mirror& mirror) {
        if (seen && mirror.rows.is_streamed) {
            std::copy_if(seen->begin(), seen->end(), std::back_inserter(scattered_),
                         [&](std::uint32_t index) { return mirror.rows.unsent.contains(index); });
        } else {
            bytes += send_runs(mirror, &mirror.rows != &store.arrays().positions || store.unseen().empty(), bindings);
        }
        patches.at(count) = {&mirror.rows, &mirror.texture, mirror.first_texel};
        firsts.at(++count) = scattered_.size();
    });
    for (std::size_t i = 0; i < count; ++i) {
        patches[i].changed = std::span(scattered_).subspan(firsts[i], firsts[i + 1] - firsts[i]);
    }
    bytes += patcher_.scatter({patches.data(), count}, bindings);

    // Only now, so that nothing is lost if the driver refuses.
    count = 0;
    for_each_mirror(store, read, [&](const Mirror& mirror) {
        const std::span<const std::uint32_t> sent = patches.at(count++).changed;
        if (seen && mirror.rows.is_streamed) {
            std::for_each(sent.begin(), sent.end(), [&](std::uint32_t index) { mirror.rows.unsent.erase(index); });
        } else {
            mirror.rows.unsent.clear();
        }
        mirror.rows.is_streamed = !mirror.rows.unsent.empty();
    });
    return bytes;
}

std::size_t CrowdTextures::bind(CrowdStore& store, BindingGuard& bindings) {
    TrackTable& tracks = store.tracks();
    const std::size_t bytes =
        tracks_.send(tracks.entries(), bindings) + steps_.send(tracks.steps(), tracks.unsent_steps(), bindings);
    for (const Array array : {sprites, positions, scales}) {
        bind_array(array, bindings);
    }
    return bytes;
}

ColumnStarts CrowdTextures::column_starts(ColumnSet in_use) const {
    ColumnStarts starts;
    for (std::size_t column = 0; column < column_count; ++column) {
        starts[column] = in_use[column] ? starts_[column] : std::nullopt;
    }
    return starts;
}

} // namespace flipbook::detail
