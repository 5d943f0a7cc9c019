#pragma once

#include "render/columns.hpp"
#include "render/mirrored_array.hpp"

namespace flipbook::detail {

/// A crowd's optional columns. Those in use lie one after another in one array, so that they share one sampler.
class CrowdColumns {
public:
    /// How many texels those columns take with `capacity` rows.
    static std::size_t texels_needed(ColumnSet columns, std::size_t capacity) {
        ColumnStarts unused;
        return lay_out_columns(columns, capacity, 0, unused);
    }

    /// Makes room for `capacity` rows, and adds the columns that it lacks. The first `count` rows are kept.
    void reserve(ColumnSet columns, std::size_t capacity, std::size_t count);

    /// Their room is freed when the others next grow.
    void drop(ColumnSet columns);

    [[nodiscard]] ColumnSet in_use() const { return in_use_; }
    [[nodiscard]] const ColumnStarts& starts() const { return starts_; }
    [[nodiscard]] MirroredArray<RawTexel>& texels() { return texels_; }

    [[nodiscard]] Attributes get(std::size_t index) const;
    /// Those that are not in use are left out.
    void set(std::size_t index, const Attributes& attributes);

    /// Null if it is not in use.
    template <class Column> [[nodiscard]] const RowOf<Column>* rows() const {
        const std::optional<std::size_t>& start = starts_[column_index<Column>()];
        return start ? reinterpret_cast<const RowOf<Column>*>(texels_.rows.data() + *start) : nullptr;
    }
    /// For the caller to overwrite. The column must be in use.
    template <class Column> RowOf<Column>* rows_to_change(std::size_t first, std::size_t count) {
        constexpr std::size_t row_bytes = sizeof(RowOf<Column>);
        const std::size_t start = starts_[column_index<Column>()].value_or(0);
        const std::size_t first_texel = first * row_bytes / texel_bytes;
        texels_.unsent.insert_range(start + first_texel, texels_for((first + count) * row_bytes) - first_texel);
        return reinterpret_cast<RowOf<Column>*>(texels_.rows.data() + start) + first;
    }

private:
    ColumnSet in_use_;
    std::size_t capacity_ = 0;
    ColumnStarts starts_{};
    MirroredArray<RawTexel> texels_;
};

} // namespace flipbook::detail
