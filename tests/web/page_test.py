"""Opens the demo's page as a user would, but with a clock that the test turns."""

import base64
import io
import os
import re
import time
from pathlib import Path

from chromium import SOFTWARE, chromium, serving
from harness import ProgramTest, pixels
from selenium.webdriver.common.by import By

SITE = Path(os.environ["FLIPBOOK_SITE"])
BUILT = Path(os.environ["FLIPBOOK_WASM"])
# A canvas keeps its picture only until the script that drew it returns.
CLOCK = """
    let waiting = [], tick = 0;
    window.requestAnimationFrame = (callback) => waiting.push(callback);
    window.isPlaying = () => waiting.length > 0;
    window.step = (frames) => {
        for (let i = 0; i < frames; ++i) {
            const now = Math.ceil(tick++ * 1e6 / 60) / 1000;
            waiting.splice(0).forEach((callback) => callback(now));
        }
    };"""


class PageTest(ProgramTest):
    site = SITE
    flags = ()

    @classmethod
    def setUpClass(cls):
        cls.address = cls.enterClassContext(serving(cls.site))
        cls.browser = cls.enterClassContext(chromium(*SOFTWARE, *cls.flags))
        cls.browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": CLOCK})

    def setUp(self):
        super().setUp()
        self.set_window(960, 600)

    def tearDown(self):
        self.assertEqual(self.complaints(), [])

    def complaints(self):
        """The console's errors and warnings since the last call, but for those that the tests themselves cause."""
        return [line["message"] for line in self.browser.get_log("browser")
                if not re.search("GPU stall due to ReadPixels|CONTEXT_LOST_WEBGL: loseContext", line["message"])]

    def command(self, name, **arguments):
        return self.browser.execute_cdp_cmd(name, arguments)

    def script(self, text, *arguments):
        return self.browser.execute_script(text, *arguments)

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def set_window(self, width, height, ratio=1):
        self.command("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=ratio,
                     mobile=False)

    def until(self, condition, what):
        deadline = time.monotonic() + 60
        while not condition():
            self.assertLess(time.monotonic(), deadline, f"gave up waiting for {what}")
            time.sleep(0.02)

    def message(self):
        return self.find("#message").text

    def open(self, query="panel=off"):
        self.browser.get(f"{self.address}/?{query}")
        self.until(lambda: self.script("return !document.querySelector('progress')"), "the page to load")
        self.assertEqual(self.message(), "")

    def step(self, frames=1):
        return self.script("step(arguments[0]); return flipbookReport()", frames)

    def picture(self, frames=1):
        url = self.script("step(arguments[0]); return document.querySelector('canvas').toDataURL()", frames)
        return pixels(io.BytesIO(base64.b64decode(url.split(",")[1])))

    def on_canvas(self, x, y):
        return {"x": x, "y": y + self.find("canvas").rect["y"]}

    def mouse(self, kind, x, y, **more):
        self.command("Input.dispatchMouseEvent", type=kind, **self.on_canvas(x, y), **more)

    def click(self, x, y):
        self.mouse("mouseMoved", x, y)
        for kind in ("mousePressed", "mouseReleased"):
            self.step(2)
            self.mouse(kind, x, y, button="left", clickCount=1)
        return self.step(2)

    def touch(self, kind, *points):
        self.command("Input.dispatchTouchEvent", type=kind,
                     touchPoints=[point | {"id": index} for index, point in enumerate(points)])

    def tap(self, x, y):
        self.touch("touchStart", self.on_canvas(x, y))
        self.step(3)
        self.touch("touchEnd")
        return self.step(3)

    def lose_the_context(self):
        self.script("""window.losing = document.querySelector('canvas').getContext('webgl2')
                           .getExtension('WEBGL_lose_context');
                       losing.loseContext()""")
        self.until(lambda: "taken the graphics context away" in self.message(), "the loss")

    def restore_the_context(self):
        self.script("step(1); losing.restoreContext()")
        self.until(lambda: self.message() == "", "the context to come back")
