"""Serves a folder on loopback, and starts Chromium. The tests and the benchmark share it."""

import os
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from selenium.webdriver.chrome.options import Options
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.chrome.webdriver import WebDriver

SOFTWARE = ("--headless", "--use-angle=swiftshader", "--enable-unsafe-swiftshader")


class Files(SimpleHTTPRequestHandler):
    def end_headers(self) -> None:
        # Without these two, a page's clock ticks in tenths of a millisecond.
        self.send_header("Cross-Origin-Opener-Policy", "same-origin")
        self.send_header("Cross-Origin-Embedder-Policy", "require-corp")
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def serving(folder: Path) -> Iterator[str]:
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=str(folder))) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@contextmanager
def chromium(*flags: str) -> Iterator[WebDriver]:
    options = Options()
    # It may reach our server and nothing else.
    for flag in (*flags, "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                 "--disable-dev-shm-usage"):
        options.add_argument(flag)
    if os.geteuid() == 0:
        # It refuses to start its sandbox as root.
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "WARNING"})
    options.ignore_local_proxy_environment_variables()
    driver = shutil.which("chromedriver")
    if driver is None:
        raise SystemExit("This needs chromedriver (Debian: chromium-driver).")
    browser = WebDriver(service=Service(driver), options=options)
    try:
        browser.set_script_timeout(900)
        yield browser
    finally:
        browser.quit()
