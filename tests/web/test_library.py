"""The library in a browser: the pixel tests, and the example of a user's own project."""

import os
import re

from harness import ROOT, pixels
from page_test import BUILT, PageTest
from PIL import Image, ImageChops

# These take from 5 to 60 seconds each on SwiftShader. GTEST_FILTER=* runs them too.
SLOW = ["GlCrowdPose.Is*", "GlCrowdPose.TheLongest*", "*RandomEdits", "*MostlyOutOfView", "GlDriver.EveryWay*",
        "GlDriver.TheRing*", "*TenThousand*", "GlCrowd.Threads*", "*NeverBleedsIn", "*NoSeams", "*InAnyOrder*",
        "*TheTunedPath*", "*/GlSetting.*", "GlRandomGames.*"]
# SwiftShader cuts texture coordinates to 16 bits, which is too coarse for a sample on the edge between two texels.
TOO_FINE = ["GlAtlas.ASampleBetweenTwoTexelsIsTheSameInAnyAtlas"]


class PixelTests(PageTest):
    site = BUILT / "tests"

    def test_they_pass_on_webgl_2(self):
        chosen = os.environ.get("GTEST_FILTER")
        self.browser.get(self.address)
        status, output = self.browser.execute_async_script("""
            const [filter, done] = arguments, lines = [], print = (line) => lines.push(line);
            import("./flipbook_pixel_tests.js").then(async ({default: start}) => {
                const preRun = ({ENV}) => Object.assign(ENV, {FLIPBOOK_TEST_GLES: "1", FLIPBOOK_TEST_PATH: "gpu"});
                return (await start({print, printErr: print, preRun})).callMain([`--gtest_filter=${filter}`]);
            }).catch((error) => error.stack).then((status) => done([status, lines.join("\\n")]));
            """, f"{chosen or '*'}-{':'.join(TOO_FINE if chosen else TOO_FINE + SLOW)}")
        self.assertEqual(status, 0, output)
        self.assertRegex(output, r"PASSED  \] [1-9]")
        # One test makes the driver refuse a texture, and one asks it for an advanced blend equation.
        provoked = "< 0|too many errors|blendEquation: invalid mode"
        self.assertEqual([line for line in self.complaints() if not re.search(provoked, line)], [])


class Example(PageTest):
    site = BUILT / "example"

    def assert_shows_a_walking_dog(self):
        self.until(lambda: self.script("return isPlaying()"), "the first frame")
        cell = self.picture().crop((80, 48, 240, 192))
        sheet = pixels(ROOT / "assets/dog.png")
        frames = (sheet.crop((x, 288, x + 160, 432)) for x in range(0, sheet.width, 160))
        background = Image.new("RGBA", cell.size, cell.getpixel((0, 0)))
        errors = [ImageChops.difference(Image.alpha_composite(background, frame), cell) for frame in frames]
        self.assertLessEqual(min(max(high for _, high in error.getextrema()) for error in errors), 2)

    def test_a_draw_puts_back_a_scripts_state_and_asks_nothing_that_waits(self):
        self.browser.get(self.address)
        self.assert_shows_a_walking_dog()
        rounds = self.script("""
            const gl = document.querySelector("canvas").getContext("webgl2");
            const waiting = ["BLEND_SRC_RGB", "BLEND_DST_RGB", "BLEND_SRC_ALPHA", "BLEND_DST_ALPHA", "SCISSOR_BOX",
                             "BLEND_EQUATION_RGB", "BLEND_EQUATION_ALPHA", "COLOR_WRITEMASK", "DEPTH_WRITEMASK",
                             "STENCIL_WRITEMASK", "STENCIL_BACK_WRITEMASK", "UNPACK_ROW_LENGTH", "SAMPLE_BUFFERS"];
            const {getParameter, isProgram} = WebGL2RenderingContext.prototype;
            const state = () => JSON.stringify(waiting.map((name) => getParameter.call(gl, gl[name])));
            let asked = [];
            gl.getParameter = (name) => (asked.push(...waiting.filter((each) => gl[each] == name)),
                                         getParameter.call(gl, name));
            gl.isProgram = (program) => (asked.push("isProgram"), isProgram.call(gl, program));
            const round = (change) => {
                change();
                const before = state();
                asked = [];
                step(1);
                return [state() == before, asked];
            };
            return [round(() => {
                gl.blendFuncSeparate(gl.DST_COLOR, gl.ONE, gl.ZERO, gl.SRC_ALPHA);
                gl.blendEquationSeparate(gl.MIN, gl.FUNC_SUBTRACT);
                gl.colorMask(false, true, false, true);
                gl.depthMask(false);
                gl.enable(gl.STENCIL_TEST);
                gl.stencilMask(3);
                gl.stencilMaskSeparate(gl.BACK, 5);
                gl.enable(gl.SCISSOR_TEST);
                gl.scissor(1, 2, 300, 200);
                gl.pixelStorei(gl.UNPACK_ROW_LENGTH, 7);
            }), round(() => gl.blendFunc(gl.CONSTANT_COLOR, gl.ONE)),
                round(() => gl.getExtension("OES_draw_buffers_indexed").colorMaskiOES(0, true, false, true, true)),
                round(() => gl.blendFunc(gl.SRC_ALPHA, gl.ONE))];""")
        self.assertEqual([restored for restored, _ in rounds], [True] * 4)
        self.assertEqual((rounds[0][1], rounds[3][1]), ([], []))
        self.assertIn("COLOR_WRITEMASK", rounds[2][1])

    def test_it_draws_before_and_after_a_lost_context(self):
        self.browser.get(self.address)
        self.assert_shows_a_walking_dog()
        self.browser.execute_async_script("""
            const canvas = document.querySelector("canvas");
            const losing = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
            canvas.addEventListener("webglcontextlost", () => setTimeout(() => { step(1); losing.restoreContext(); }));
            canvas.addEventListener("webglcontextrestored", () => arguments[0]());
            losing.loseContext();
            step(1);""")
        self.assert_shows_a_walking_dog()
