#pragma once

#include "gl/device.hpp"

#include <map>
#include <string>

namespace flipbook::detail {

/// The switches of the files in shaders/.
struct Variant {
    std::uint32_t hook = 0;
    int colouring = 0;
    int filter = 0;
    int block = 0;
    bool trimmings = false;
    bool free = false;
    bool in_viewport = false;
    bool clamps = false;
    bool srgb = false;
    bool swapped_uv = false;

    auto operator<=>(const Variant&) const = default; // NOLINT(modernize-use-nullptr): a false alarm
};

struct Program {
    Object object;
    GLint to_clip = -1;
    GLint texel_size = -1;
    GLint parameters = -1;
    GLint shapes = -1;
    GLint shape_range = -1;
};

/// Compiles each variant when it is first wanted. Call it inside a `BindingGuard`.
class Programs {
public:
    explicit Programs(const Device& gl) : gl_(gl) {}

    const Program& get(const Variant& variant);

    /// Throws, and keeps nothing, if the host's source does not compile.
    void add_hook(std::uint32_t serial, std::string_view source);
    void remove_hook(std::uint32_t serial);
    [[nodiscard]] bool has_hook(std::uint32_t serial) const { return hooks_.contains(serial); }

private:
    [[nodiscard]] Program build(const Variant& variant, std::string_view hook) const;

    const Device& gl_;
    std::map<Variant, Program> programs_;
    std::map<std::uint32_t, std::string> hooks_;
};

} // namespace flipbook::detail
