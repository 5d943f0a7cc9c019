"""Includes point one way, among the folders of src/ and among the public headers."""

import re
import unittest

from harness import ROOT

# For each folder, the folders and the files that it may include besides its own. `render` stands for the files that
# lie directly in it.
WRITERS = {"formats/io/json_output.hpp", "formats/native/description_paths.hpp", "formats/native/description_text.hpp",
           "formats/native/description_writer.hpp", "formats/native/packed_atlas_writer.hpp",
           "formats/native/description_merge.hpp", "formats/native/version.hpp"}
FRAME = {"base", "sheet", "animation", "motion", "gl", "render", "render/atlas"}
MAY_INCLUDE = {
    "base": set(),
    "sheet": {"base"},
    "animation": {"base", "sheet"},
    "motion": {"base", "sheet", "animation"},
    "formats": {"base", "sheet"},
    "compose": {"base", "sheet", "formats"},
    "level": {"base", "sheet", "formats", "compose"},
    "gl": {"base"},
    "render/atlas": {"base", "sheet", "animation", "gl", "render/range_table.hpp"},
    "render": FRAME | {"render/array/array_drawer.hpp", "render/array/kernels.hpp", "render/crowd/records.hpp",
                       "render/nodes", "render/targets"},
    "render/nodes": FRAME,
    "render/targets": FRAME,
    "render/occlusion": FRAME | {"render/array/kernels.hpp", "render/array/cull-inl.hpp"},
    "render/llvmpipe": FRAME | {"render/occlusion/fill_estimate.hpp"},
    "render/array": FRAME | {"render/occlusion", "render/llvmpipe"},
    "render/crowd": FRAME | {"render/nodes"},
    "c": {"base"},
    "platform": {"base", "gl/device.hpp", "gl/surface.hpp"},
    "apps/shell": {"base"} | WRITERS,
    "apps/editor": {"base", "apps/shell", "formats/image/grid_guess.hpp"} | WRITERS,
    "apps/demo": {"base", "apps/shell"},
    "apps/cli": {"base", "apps/shell", "apps/editor"} | WRITERS,
}

# The public headers in layers, and the highest layer that each folder may include.
PUBLIC_LAYERS = [
    "export geometry time error image camera clip playback sheet_options sheet sprite art sprite_extras group "
    "sprite_list animator motion emitter",
    "text text_layout tiles doll nine_slice shapes triangles compose property level_parts level",
    "lighting draw_options renderer crowd render_target",
    "flipbook window c",
]
VALUES, COMPOSE, DRAWING, EVERYTHING = range(4)
PUBLIC_LAYER = {name: layer for layer, names in enumerate(PUBLIC_LAYERS) for name in names.split()}
MAY_USE = {"base": {VALUES}, "sheet": {VALUES}, "animation": {VALUES}, "formats": {VALUES},
           "motion": {VALUES}, "compose": {VALUES, COMPOSE}, "level": {VALUES, COMPOSE},
           "gl": {VALUES, DRAWING}, "render": {VALUES, DRAWING}}


def folder_of(path):
    parts = path.split("/")
    return "/".join(parts[:2]) if parts[0] in ("render", "apps") and len(parts) > 2 else parts[0]


def faults_in(path, text):
    folder = folder_of(path)
    for header in re.findall(r'#include ["<](\w+/.*)[">]', text):
        top = header.split("/")[0]
        if top == "flipbook":
            layer = PUBLIC_LAYER[re.search(r"/(\w+)", header)[1]]
            if layer not in MAY_USE.get(folder.split("/")[0], {layer}):
                yield f"{path} includes <{header}>"
        elif (ROOT / "src" / top).is_dir() and not {header, folder_of(header)} & (MAY_INCLUDE[folder] | {folder}):
            yield f"{path} includes {header}"


class Layers(unittest.TestCase):
    def test_folders_depend_one_way(self):
        files = list(ROOT.glob("src/*/**/*.?pp"))
        self.assertGreater(len(files), 100)
        self.assertEqual([fault for path in files
                          for fault in faults_in(path.relative_to(ROOT / "src").as_posix(), path.read_text())], [])

    def test_an_include_that_points_up_is_found_in_either_spelling(self):
        for line in ("#include <flipbook/renderer.hpp>", '#include "gl/device.hpp"', "#include <gl/device.hpp>"):
            self.assertEqual(len(list(faults_in("sheet/sheet.cpp", line))), 1, line)

    def test_public_headers_depend_one_way(self):
        for path in ROOT.glob("include/flipbook/*.*"):
            for name in re.findall(r"#include <flipbook/(\w+)", path.read_text()):
                self.assertLessEqual(PUBLIC_LAYER[name], PUBLIC_LAYER[path.stem], f"{path} includes {name}")

    def test_all_glsl_is_in_shaders(self):
        self.assertEqual([path for kind in ("glsl", "vert", "frag") for path in ROOT.glob(f"src/**/*.{kind}")], [])
