#pragma once

namespace flipbook::detail {

/// How the message ends when a level is opened as a sheet.
constexpr const char* level_refusal = "this is a level, not a sheet; open it with Level::load, or with flipbook view";

} // namespace flipbook::detail
