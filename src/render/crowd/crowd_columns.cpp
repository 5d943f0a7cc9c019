#include "render/crowd/crowd_columns.hpp"

namespace flipbook::detail {

void CrowdColumns::reserve(ColumnSet columns, std::size_t capacity, std::size_t count) {
    if ((columns & ~in_use_).none() && capacity <= capacity_) {
        return;
    }
    CrowdColumns fresh;
    fresh.in_use_ = in_use_ | columns;
    fresh.capacity_ = std::max(capacity, capacity_);
    const std::size_t texels = lay_out_columns(fresh.in_use_, fresh.capacity_, 0, fresh.starts_);
    fresh.texels_.reserve(texels);
    fresh.texels_.rows.resize(texels);
    for_each_column([&]<class Column>(Column, std::size_t index) {
        if (fresh.in_use_[index]) {
            RowOf<Column>* const to = fresh.rows_to_change<Column>(0, fresh.capacity_);
            std::fill_n(to, fresh.capacity_, Column::pack({}, 0));
            std::copy_n(rows<Column>(), in_use_[index] ? count : 0, to);
        }
    });
    *this = std::move(fresh);
}

void CrowdColumns::drop(ColumnSet columns) {
    in_use_ &= ~columns;
    for (std::size_t index = 0; index < column_count; ++index) {
        starts_[index] = columns[index] ? std::nullopt : starts_[index];
    }
}

Attributes CrowdColumns::get(std::size_t index) const {
    Attributes attributes;
    for_each_column([&]<class Column>(Column, std::size_t /*column*/) {
        if (const RowOf<Column>* const stored = rows<Column>()) {
            Column::unpack(stored[index], attributes);
        }
    });
    return attributes;
}

void CrowdColumns::set(std::size_t index, const Attributes& attributes) {
    for_each_column([&]<class Column>(Column, std::size_t /*column*/) {
        const RowOf<Column>* const stored = rows<Column>();
        if (stored != nullptr && !same_bits(stored[index], Column::pack(attributes.extras, attributes.z))) {
            *rows_to_change<Column>(index, 1) = Column::pack(attributes.extras, attributes.z);
        }
    });
}

} // namespace flipbook::detail
