#include "render/crowd/crowd_columns.hpp"

namespace flipbook::detail {

void CrowdColumns::reserve(ColumnSet columns, std::size_t capacity) {
    for_each_column([&]<class Column>(Column, std::size_t column) {
        if (columns[column] || in_use_[column]) {
            texels_[column].reserve(texels_for(capacity * sizeof(RowOf<Column>)));
        }
    });
    in_use_ |= columns;
    fit_texels();
}

void CrowdColumns::fit_texels() {
    for_each_column([&]<class Column>(Column, std::size_t column) {
        ResidentArray<RawTexel>& texels = texels_[column];
        const std::size_t needed = in_use_[column] ? texels_for(count_ * sizeof(RowOf<Column>)) : 0;
        if (texels.size() > needed) {
            texels.truncate(needed);
        }
        while (texels.size() < needed) {
            std::array<RowOf<Column>, texel_bytes / sizeof(RowOf<Column>)> defaults;
            defaults.fill(Column::pack({}, 0));
            texels.append(std::bit_cast<RawTexel>(defaults));
        }
    });
}

void CrowdColumns::drop(ColumnSet columns) {
    in_use_ &= ~columns;
    for (std::size_t column = 0; column < column_count; ++column) {
        if (columns[column]) {
            texels_[column] = {};
        }
    }
}

Attributes CrowdColumns::get(std::size_t index) const {
    Attributes attributes;
    for_each_column([&]<class Column>(Column, std::size_t /*column*/) {
        if (const RowOf<Column>* const stored = row<Column>(index)) {
            Column::unpack(*stored, attributes);
        }
    });
    return attributes;
}

void CrowdColumns::set(std::size_t index, const Attributes& attributes) {
    for_each_column([&]<class Column>(Column, std::size_t /*column*/) {
        const RowOf<Column>* const stored = row<Column>(index);
        if (!std::is_same_v<Column, MotionColumn> && stored != nullptr &&
            !same_bits(*stored, Column::pack(attributes.extras, attributes.z))) {
            *rows_to_change<Column>(index, 1) = Column::pack(attributes.extras, attributes.z);
        }
    });
}

} // namespace flipbook::detail
