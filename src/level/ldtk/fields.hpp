#pragma once

#include "level/level_reading.hpp"

namespace flipbook::detail {

/// The fields of a level or an entity. `cells_to_world` places points, which LDtk keeps in cells.
Property ldtk_fields(const Path& project, const Value& holder, const Affine& cells_to_world);

} // namespace flipbook::detail
