#pragma once

#include "render/columns.hpp"
#include "render/crowd/paged_array.hpp"

namespace flipbook::detail {

/// A crowd's optional columns. Each is an array of whole texels, since they share one texture.
class CrowdColumns {
public:
    /// Makes room for `capacity` rows, and adds the columns that it lacks.
    void reserve(ColumnSet columns, std::size_t capacity);
    /// There must be room. New rows hold any attributes.
    void resize(std::size_t count) {
        count_ = count;
        if (in_use_.any()) {
            fit_texels();
        }
    }
    void drop(ColumnSet columns);

    [[nodiscard]] ColumnSet in_use() const { return in_use_; }
    [[nodiscard]] ResidentRows& texels(std::size_t column) { return texels_[column]; }

    [[nodiscard]] Attributes get(std::size_t index) const;
    /// Those that are not in use are left out.
    void set(std::size_t index, const Attributes& attributes);

    /// The rest of the index's page follows it. Null if the column is not in use.
    template <class Column> [[nodiscard]] const RowOf<Column>* row(std::size_t index) const {
        constexpr std::size_t rows_a_texel = texel_bytes / sizeof(RowOf<Column>);
        constexpr std::size_t column = column_index<Column>();
        return in_use_[column] ? reinterpret_cast<const RowOf<Column>*>(&texels_[column][index / rows_a_texel]) +
                                     index % rows_a_texel
                               : nullptr;
    }
    /// For the caller to overwrite. The column must be in use, and the rows in one page.
    template <class Column> RowOf<Column>* rows_to_change(std::size_t first, std::size_t count) {
        constexpr std::size_t row_bytes = sizeof(RowOf<Column>);
        const std::size_t first_texel = first * row_bytes / texel_bytes;
        texels_[column_index<Column>()].unsent.insert_range(first_texel,
                                                            texels_for((first + count) * row_bytes) - first_texel);
        return const_cast<RowOf<Column>*>(row<Column>(first));
    }

private:
    void fit_texels();

    ColumnSet in_use_;
    std::size_t count_ = 0;
    std::array<ResidentArray<RawTexel>, column_count> texels_;
};

} // namespace flipbook::detail
