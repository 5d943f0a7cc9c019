#pragma once

#include <flipbook/playback.hpp>
#include <flipbook/sheet_options.hpp>

#include <concepts>
#include <cstddef>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace flipbook {

/// The widths of the `left`, `top`, `right` and `bottom` edges, which keep their size when a panel is stretched.
struct Borders {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;
    bool operator==(const Borders&) const = default;
};

/// A hit box or the like: a `name`, and a `rect` in pixels from its frame's top left.
struct Box {
    std::string name{};
    Rect rect{};
    /// From the box's own edges, if it is a nine-slice panel.
    std::optional<Borders> borders{};
    bool operator==(const Box&) const = default;
};

/// One picture of a sheet.
struct Frame {
    /// From its file or its atlas; on a grid, its number.
    std::string name{};
    /// Upright and untrimmed.
    Size size{};
    /// The part that is not transparent; all zero in an empty frame.
    Rect trim{};
    /// The point that sits on the sprite's position, in pixels from the top left.
    Vec2 pivot{};
    /// Hit boxes and attachment points.
    std::vector<Box> boxes{};
    /// If the whole frame is a nine-slice panel.
    std::optional<Borders> borders{};
    bool operator==(const Frame&) const = default;
};

/// A layer of an Aseprite file: its `name`, and whether it `is_drawn` in the frames.
struct ArtLayer {
    std::string name{};
    bool is_drawn = true;
    bool operator==(const ArtLayer&) const = default;
};

/// A clip by its index (a grid's row) or by its name. Meant only as a parameter.
class ClipRef {
public:
    /// From an index or a name. It does not copy the name.
    ClipRef(std::integral auto index) : index_(static_cast<std::int64_t>(index)) {}
    ClipRef(const char* name) : name_(name) {}
    ClipRef(std::string_view name) : name_(name) {}
    ClipRef(const std::string& name) : name_(name) {}

private:
    friend class Sheet;
    std::optional<std::int64_t> index_{};
    std::string_view name_{};
};

/// Frames and clips. Immutable, cheap to copy, free of OpenGL and safe on any thread.
/// It has at least one frame and one clip. Loading and look-up throw `Error`.
class FLIPBOOK_API Sheet {
public:
    /// A file of any supported format, told by its content, or a folder of frames.
    static Sheet load(const std::filesystem::path& path, const SheetOptions& options = {});
    /// Several files as one character: a frame each, or with a grid, a strip each.
    static Sheet load_all(const std::vector<std::filesystem::path>& paths, const SheetOptions& options = {});
    /// Files that the bytes name come from `options.read_file`.
    static Sheet from_memory(std::span<const std::byte> bytes, const SheetOptions& options = {});
    /// From pixels that you already have.
    static Sheet from_image(Image image, const SheetOptions& options = {});

    /// This and `with_frames` make copies that share the pixels. The second takes names, pivots, boxes and borders.
    [[nodiscard]] Sheet with_clips(std::vector<Clip> clips) const;
    [[nodiscard]] Sheet with_frames(std::vector<Frame> frames) const;

    /// In the order of their indices.
    [[nodiscard]] const std::vector<Frame>& frames() const;
    /// Likewise.
    [[nodiscard]] const std::vector<Clip>& clips() const;
    /// What was doubtful about the files. Each also went to the log callback when the sheet was loaded.
    [[nodiscard]] const std::vector<std::string>& warnings() const;
    /// Those that `SheetOptions::layers` can choose from, from the bottom up and without groups. Most art has none.
    [[nodiscard]] const std::vector<ArtLayer>& layers() const;
    /// The grid that cut the image, with every field filled in; all zero if none did.
    [[nodiscard]] Grid grid() const;
    /// Every file and folder that was read.
    [[nodiscard]] const std::vector<std::filesystem::path>& files() const;
    /// Whether one of those has changed since, or a description has been saved beside one. It asks the disk about each.
    [[nodiscard]] bool is_outdated() const;
    /// A frame's pixels, upright and untrimmed.
    [[nodiscard]] Image image(int frame) const;

    /// The exact name wins; else case and punctuation are ignored: "jump-attack" finds "Jump_Attack".
    [[nodiscard]] std::optional<int> find_clip(std::string_view name) const;
    /// As `find_clip`, but this and `clip` throw an error that lists the clips.
    [[nodiscard]] int clip_index(ClipRef clip) const;
    [[nodiscard]] const Clip& clip(ClipRef clip) const { return clips()[static_cast<std::size_t>(clip_index(clip))]; }

    /// Plays a clip from the time `start`. Put the result into a sprite.
    [[nodiscard]] Playback play(ClipRef clip, Time start, const PlayOptions& options = {}) const;
    /// Shows one frame: by index, or by a grid's column and row (with no grid, by place and clip).
    /// A column and a row mean the same cell after a reload has changed the grid's size.
    [[nodiscard]] Playback hold(int frame) const;
    [[nodiscard]] Playback hold(int frame_x, int frame_y) const;

    /// What a playback shows at that time.
    [[nodiscard]] Pose pose(const Playback& playback, Time now) const;
    /// All that happens in [from, to), each once and in order.
    [[nodiscard]] Events events(const Playback& playback, Time from, Time to) const;
    /// The clip time of all passes, or of one cycle if it loops.
    [[nodiscard]] Time duration(const Playback& playback) const;

    // Declared so that a move copies too, and leaves no empty sheet behind.
    Sheet(const Sheet&) = default;
    Sheet& operator=(const Sheet&) = default;

private:
    friend struct detail::Access;
    explicit Sheet(std::shared_ptr<const detail::SheetData> data) : data_(std::move(data)) {}
    std::shared_ptr<const detail::SheetData> data_;
};

} // namespace flipbook
