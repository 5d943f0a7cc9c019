"""Draws the manual's pictures into docs/pictures/. `./run pictures` builds what it needs, and starts it."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

from harness import PROGRAM, ROOT, WindowTest  # type: ignore[import]

PICTURES = ROOT / "docs/pictures"
WORK = ROOT / "build/pictures"
FONT = "/usr/share/fonts/truetype/noto/NotoSans-Regular.ttf"
COMMANDS = [
    "demo town --headless --frames 100 --screenshot town.png",
    "demo particles --headless --frames 130 --size 960x540 --screenshot particles.png",
    "stress --count 8 --seed 3 --sort --size 760x230 --headless --frames 144 --record-fps 15 --record dogs.gif",
    "render ../../assets/town/town.tmx -o level.png",
]


def run(*words: object, folder: Path = ROOT) -> None:
    subprocess.run([str(word) for word in words], cwd=folder, check=True, stdout=subprocess.DEVNULL)


def build(source: Path, name: str, *targets: str) -> Path:
    """Builds a project against an installed flipbook, as a user would."""
    run("cmake", "--install", ROOT / "build", "--prefix", WORK / "installed")
    run("cmake", "--fresh", "-S", source, "-B", WORK / name, "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={WORK}/installed")
    run("ninja", "-C", WORK / name, *targets)
    return WORK / name


class Screen(WindowTest):
    """A display of its own, and a folder to work in."""

    folder: Path

    def enter(self, text: str) -> None:
        self.xdotool(f"key ctrl+a sleep 0.3 type --delay 80 {text}")
        self.xdotool("sleep 0.3 key Return sleep 0.3")

    def click_with(self, key: str, x: int, y: int) -> None:
        self.xdotool(f"keydown {key} sleep 0.3")
        self.click(x, y)
        self.xdotool(f"keyup {key} sleep 0.3")

    def finish(self, picture: str) -> None:
        self.screen().convert("RGB").save(PICTURES / picture, optimize=True)
        self.program.terminate()
        self.program.wait()


def commands(_: Screen) -> None:
    for command in COMMANDS:
        run(PROGRAM, *command.split(), "--force", folder=PICTURES)


def charts(_: Screen) -> None:
    run(ROOT / "build/tests/flipbook_charts", FONT, PICTURES, folder=ROOT / "assets")


def examples(screen: Screen) -> None:
    shots = [("outline", "Outline", "shader.png", "sleep 0"), ("glfw_3d", "3D", "billboards.png", "sleep 0"),
             ("sfml_crowd", "SFML", "host.png", "sleep 0"), ("imgui_widget", "Dear", "imgui.png", "sleep 0.5"),
             ("topdown", "Top-down", "topdown.png", "key shift+a n a Return keydown space sleep 6")]
    programs = build(ROOT / "examples", "examples", *(shot[0] for shot in shots))
    screen.folder = ROOT / "assets"
    for name, title, picture, steps in shots:
        screen.start(title, programs / name)
        screen.xdotool(steps)
        screen.finish(picture)


def editor(screen: Screen) -> None:
    """Follows "A first character" in editor.md."""
    shutil.copy(ROOT / "assets/walker.png", screen.folder)
    screen.open("view", "walker.png")
    screen.click(1080, 55)
    screen.xdotool("key F2 sleep 0.3")
    screen.enter("walk-right")
    screen.click(1145, 304)
    screen.click(1145, 247)
    screen.drag((606, 90), (672, 226))
    screen.enter("body")
    screen.xdotool("key ctrl+s sleep 0.5 mousemove 1500 900 sleep 0.5")
    screen.finish("editor.png")


def tutorial(screen: Screen) -> None:
    """Follows tutorial.md, in its own words and with the editor's own description."""
    def blocks(language: str) -> list[str]:
        return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs/tutorial.md").read_text(), re.S)

    def play(source: str, steps: str, picture: str) -> None:
        (screen.folder / "main.cpp").write_text(source)
        screen.start("Ninja", build(screen.folder, "tutorial") / "game")
        screen.xdotool(steps)
        screen.finish(picture)
        screen.xdotool("keyup Right keyup space")

    shutil.copytree(ROOT / "assets/ninja/indigo", screen.folder / "ninja")
    shutil.copy(ROOT / "assets/target.png", screen.folder)
    (screen.folder / "CMakeLists.txt").write_text(blocks("cmake")[0])
    standing, running, attacking = blocks("cpp")
    play(standing, "sleep 0", "tutorial-standing.png")

    screen.open("view", "ninja")
    screen.click(1205, 55)
    screen.click_with("Control_L", 1217, 86)
    screen.enter("520")
    for row in (306, 148):
        screen.click(64, row)
        screen.click(152, 446)
        screen.enter("20")
    screen.click(1030, 55)
    screen.click(541, 384)
    screen.click_with("Shift_L", 652, 384)
    screen.drag((660, 96), (796, 280))
    screen.enter("sword")
    screen.xdotool("key ctrl+s sleep 0.5 mousemove 1500 900 sleep 0.5")
    screen.finish("tutorial-editor.png")

    play(running, "keydown Right sleep 0.3", "tutorial-running.png")
    play(attacking, "keydown Right sleep 0.5 keyup Right keydown space sleep 0.8", "tutorial-hit.png")


def main() -> None:
    parts = {part.__name__: part for part in (commands, charts, examples, editor, tutorial)}
    if not set(sys.argv[1:]) <= set(parts):
        sys.exit("the parts are: " + ", ".join(parts))
    for name in sys.argv[1:] or parts:
        screen = Screen()
        screen.setUp()
        try:
            parts[name](screen)
        finally:
            screen.doCleanups()


if __name__ == "__main__":
    main()
