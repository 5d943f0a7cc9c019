#pragma once

#include "formats/native/description_json.hpp"
#include "formats/native/description_writer.hpp"
#include "formats/native/frame_references.hpp"

#include <map>

namespace flipbook::detail {

/// An entry that is dropped becomes null until the text is made, so that the others keep their numbers.
struct DescriptionWriter::State {
    State(const std::string& text, const Sheet& of_art, const EditedSheet& as_shown);

    [[nodiscard]] OutputJson& ours() { return root["flipbook"]; }
    [[nodiscard]] bool keeps_clips() { return ours()["clips"].empty() || ours()["keep_clips"] == true; }
    [[nodiscard]] OutputJson reference_to(int frame) const;

    /// These make the entry if there is none.
    OutputJson& clip_entry(int index);
    OutputJson& frame_entry(int index);
    OutputJson& new_clip_entry();

    /// Throws if the clip has edits that no longer fit.
    void require_fit(int index) const;
    /// Gives the entry's "times" the places that they now have in the clip at `index`.
    void renumber_times(OutputJson& entry, int index) const;
    /// Where a clip follows the art, this names the frame of each marker or time in that list, so that they move with
    /// it.
    void pin_to_frames(OutputJson& entry, const char* list, const Clip& clip) const;
    /// With its durations and markers, which count along it.
    static void write_frames(OutputJson& entry, OutputJson references, const Clip& clip);

    OutputJson root;
    const Sheet& art;
    const EditedSheet& shown;
    ArtReferences references;
    std::map<int, std::vector<int>> entries_of_frame;
    std::map<int, std::size_t> new_entry_of_clip;
};

} // namespace flipbook::detail
