"""Races flipbook against PixiJS and Phaser in Chromium, and prints a table."""

import argparse
import sys
from collections import defaultdict
from pathlib import Path
from statistics import median
from typing import Any

from chromium import SOFTWARE, chromium, serving
from selenium.webdriver.chrome.webdriver import WebDriver

ROOT = Path(__file__).resolve().parents[2]
CONTENDERS = {
    "flipbook.crowd": "flipbook, a crowd",
    "flipbook.crowdRestoringNothing": "The same, restoring nothing",
    "flipbook.crowdOnRails": "flipbook, a crowd on motions",
    "flipbook.array": "flipbook, an array",
    "pixi.particles": "PixiJS `ParticleContainer`",
    "pixi.animatedSprites": "PixiJS `AnimatedSprite`",
    "phaser.gpuLayer": "Phaser `SpriteGPULayer`",
    "phaser.gpuLayerOnRails": "The same, on paths fixed in advance",
    "phaser.sprites": "Phaser `Sprite`",
}
MOST_WRONG_SHARE = 0.001

# A contender, and whether its dogs move.
Entry = tuple[str, bool]


def call(browser: WebDriver, address: str, function: str, *arguments: object) -> Any:
    """Calls a function of measure.js in a new page."""
    browser.get(f"{address}/bench/web/")
    result = browser.execute_async_script("""
        const [name, words, done] = arguments;
        import("./measure.js").then((module) => module[name](...words))
            .then((value) => done({value}), (error) => done({error: String(error.stack ?? error)}));
        """, function, arguments)
    if "error" in result:
        raise SystemExit(f"{arguments[0]}: {result['error']}")
    return result["value"]


def check_pictures(browser: WebDriver, address: str, entries: list[Entry]) -> None:
    shares = {entry: call(browser, address, "wrongShare", *entry) for entry in entries}
    wrong = [f"{name}, {'moving' if moving else 'still'}: {share:.2%} of the pixels differ from Canvas's"
             for (name, moving), share in shares.items() if share > MOST_WRONG_SHARE]
    if wrong:
        raise SystemExit("\n".join(wrong))
    print(f"{len(shares)} pictures match Canvas's; at most {max(shares.values()):.3%} differs.", file=sys.stderr)


def race(browser: WebDriver, address: str, entries: list[Entry], count: int, turns: int) -> None:
    runs: dict[Entry, list[dict[str, Any]]] = defaultdict(list)
    for turn in range(turns):
        for entry in entries:
            print(f"turn {turn + 1} of {turns}: {entry[0]}", file=sys.stderr)
            runs[entry].append(call(browser, address, "times", *entry, count))

    def cell(entry: Entry, kind: str) -> str:
        means = [run[kind] for run in runs.get(entry, [])]
        return f"{median(means):.2f} ({min(means):.2f} to {max(means):.2f})" if means else "-"

    versions = sorted({f"{name.split('.')[0]} {run[0]['version']}".strip() for (name, _), run in runs.items()})
    print(f"{count:,} dogs in Chromium {browser.capabilities['browserVersion']}, on {runs[entries[0]][0]['renderer']}")
    print(", ".join(versions), end="\n\n")
    print("| Milliseconds | Moving: main thread | Whole frame | Only animating: main thread | Whole frame |")
    print("|---|--:|--:|--:|--:|")
    for name in dict(entries):
        cells = [cell((name, moving), kind) for moving in (True, False) for kind in ("main", "whole")]
        print("|", " | ".join([CONTENDERS[name], *cells]), "|")


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/web/run", description=__doc__)
    parser.add_argument("--count", type=int, default=100_000, help="of dogs")
    parser.add_argument("--turns", type=int, default=3)
    parser.add_argument("--only", nargs="+", choices=CONTENDERS, default=list(CONTENDERS), metavar="CONTENDER")
    parser.add_argument("--gpu", action="store_true", help="open a window, and draw with the GPU")
    parser.add_argument("--check", action="store_true", help="only check the pictures")
    asked = parser.parse_args()
    if min(asked.count, asked.turns) < 1:
        parser.error("--count and --turns must be at least 1")
    entries = [(name, moving) for name in asked.only for moving in (True, False) if moving or "OnRails" not in name]
    with serving(ROOT) as address, chromium("--window-size=1400,900", *(() if asked.gpu else SOFTWARE)) as browser:
        check_pictures(browser, address, entries)
        if not asked.check:
            race(browser, address, entries, asked.count, asked.turns)


if __name__ == "__main__":
    main()
