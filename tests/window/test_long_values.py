"""Long numbers, a list of colours and a caption go through the commands and the window unchanged.

Copies of a scene share these values, so the sanitizers find here any that is freed too soon, or
never.
"""

from tests.support.program import FolderTestCase, info, succeed, wait_for
from tests.window.driver import WindowTestCase

DIGITS = "1234567" * 40
VALUES = {
    "c": f"-0.8{DIGITS}+0.15{DIGITS}i",
    "center": f"0.1{DIGITS}+0.2{DIGITS}i",
    "radius": f"0.9{DIGITS}",
    "point": f"0.3{DIGITS}+0.1{DIGITS}i",
    "map-center": f"-0.5{DIGITS}+0.01{DIGITS}i",
    "map-radius": f"1.5{DIGITS}",
    "palette": " ".join(f"#{color:06x}" for color in range(0, 1 << 24, 99991)),
    "caption": "Many digits",
    "iterations": "50",
    "show": "map orbit labels grid",
}
OPTIONS = [f"--{name}={value}" for name, value in VALUES.items()]


def values_in(file: object, *options: object) -> dict[str, str]:
    scene = info(file, *options, "--size", "16x16")
    return {name: scene[name] for name in VALUES}


class Commands(FolderTestCase):
    def test_a_picture_keeps_them(self):
        succeed("render", *OPTIONS, "--size", "160x90", "-o", self.folder / "a.png")
        self.assertEqual(values_in(self.folder / "a.png"), VALUES)

    def test_a_tour_ends_on_them(self):
        lines = "".join(f"{name} = {value}\n" for name, value in VALUES.items())
        tour, frames = self.folder / "a.tour", self.folder / "frames"
        tour.write_text(f"[step]\ncaption = Few\n[step]\nseconds = 1\nhold = 1\n{lines}")
        succeed("animate", tour, "--size", "160x90", "--fps", 3, "--frames", frames)
        self.assertEqual(values_in(max(frames.glob("*.png"))), VALUES)


class Window(WindowTestCase):
    def test_undo_brings_them_back_and_a_save_keeps_them(self):
        self.open(*OPTIONS)
        first = wait_for(self.kept, "the first view")
        for key in ("j", "p", "plus"):
            before = self.kept()
            self.keys(key)
            wait_for(lambda before=before: self.kept() != before, key)
        self.keys("ctrl+z ctrl+z ctrl+z")
        wait_for(lambda: self.kept() == first, "the first view again")
        options = self.quit("ctrl+s ctrl+q")
        options["--c"] = options["-c"]
        self.assertEqual({name: options[f"--{name}"] for name in VALUES}, VALUES)
        (picture,) = self.folder.glob("*.png")
        self.assertEqual(values_in(picture), VALUES)
