#pragma once

#include "c/values.hpp"

namespace flipbook::c {

Group group_of(const flipbook_group* group);

} // namespace flipbook::c
