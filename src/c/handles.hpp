#pragma once

#include "c/status.hpp"

#include <flipbook/compose.hpp>
#include <flipbook/flipbook.hpp>
#include <flipbook/level.hpp>

#include <variant>

// A handle is a serial number in the shape of a pointer. None is used twice, and none is ever followed, so a stale
// or wrong one is always noticed.
namespace flipbook::c {

/// `flipbook_load` gives art, which reloads. The other functions give a plain sheet.
using SheetHolder = std::variant<Sheet, Art>;

struct AnimatorHolder : Animator {
    /// What `flipbook_animator_save` last gave.
    std::string saved{};
};

struct ListHolder {
    SpriteList list{};
    /// After the list, so that they end before it does.
    std::vector<std::unique_ptr<GroupScope>> open_groups{};
};

/// With what its last answers point into.
struct LevelHolder {
    Level level;
    std::vector<LevelObject> shapes{};
    std::vector<flipbook_level_object> shapes_for_c{};
    std::string property_text{};
};

template <class Handle> struct Kind;

#define FLIPBOOK_KIND(handle, object)                                                                                  \
    template <> struct Kind<flipbook_##handle> {                                                                       \
        using Object = object;                                                                                         \
        static constexpr std::string_view name = #handle;                                                              \
    }
FLIPBOOK_KIND(sheet, SheetHolder);
FLIPBOOK_KIND(animator, AnimatorHolder);
FLIPBOOK_KIND(renderer, Renderer);
FLIPBOOK_KIND(crowd, Crowd);
FLIPBOOK_KIND(list, ListHolder);
FLIPBOOK_KIND(font, Font);
FLIPBOOK_KIND(panel, NineSlice);
FLIPBOOK_KIND(target, RenderTarget);
FLIPBOOK_KIND(layout, TextLayout);
FLIPBOOK_KIND(tileset, Tileset);
FLIPBOOK_KIND(tile_layer, TileLayer);
FLIPBOOK_KIND(level, LevelHolder);
#undef FLIPBOOK_KIND

void* add_handle(std::string_view kind, std::shared_ptr<void> object);
/// These two throw unless the handle is live and of that kind.
std::shared_ptr<void> find_handle(const void* handle, std::string_view kind);
void remove_handle(const void* handle, std::string_view kind);

/// The object lives at least as long as the result, even if another thread destroys its handle.
template <class Handle> auto object_of(const Handle* handle) {
    return std::static_pointer_cast<typename Kind<Handle>::Object>(find_handle(handle, Kind<Handle>::name));
}

inline std::shared_ptr<const Sheet> sheet_of(const flipbook_sheet* handle) {
    const auto holder = object_of(handle);
    return {holder, std::visit([](const Sheet& sheet) { return &sheet; }, *holder)};
}

inline std::shared_ptr<SpriteList> list_of(const flipbook_list* handle) {
    const auto holder = object_of(handle);
    return {holder, &holder->list};
}

/// `make` runs only if there is a place for the result.
template <class Handle, class Make> void create(Handle** result, const Make& make) {
    Handle*& place = required(result, "the place for the result");
    place =
        static_cast<Handle*>(add_handle(Kind<Handle>::name, std::make_shared<typename Kind<Handle>::Object>(make())));
}

template <class Handle> flipbook_status destroy(const char* function, const Handle* handle) {
    return handle == nullptr ? FLIPBOOK_OK : guarded(function, [&] { remove_handle(handle, Kind<Handle>::name); });
}

} // namespace flipbook::c
