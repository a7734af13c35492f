"""Plays each built-in tour to its end in the real window."""

# Long test: it draws every step of every tour twice.

import re
from pathlib import Path

from tests.support.program import info
from tests.window.driver import WindowTestCase

TOURS = Path(__file__).parents[2] / "docs" / "tours"
SMALL = ("--size", "96x60", "--samples", 1)


def hurried(tour: str) -> str:
    """The same steps, with short transitions, on whichever back end the window opens with."""
    tour = re.sub(r"(?m)^(seconds|backend) *=.*\n", "", tour)
    return re.sub(r"(?m)^\[step\].*", "[step]\nseconds = 0.1", tour)


class EachTour:
    name: str

    def setUp(self):
        self.text = (TOURS / f"{self.name}.tour").read_text()
        self.count = len(re.findall(r"(?m)^\[step\]", self.text))

    def test_the_clicker_takes_it_to_its_end_with_no_complaint(self):
        self.open("--tour", self.name, *SMALL)
        for step in range(1, self.count + 1):
            self.wait_for_title(f"  {step}/{self.count}$")
            self.keys("Next")
        self.assertEqual(
            self.quit_for_command()[:4], ["--tour", self.name, "--step", str(self.count)]
        )
        self.assertEqual([line for line in self.messages() if "on the CPU" not in line], [])

    def test_every_transition_ends_in_the_picture_that_render_draws(self):
        path = self.folder / "hurried.tour"
        path.write_text(hurried(self.text))
        bare = (*SMALL, "--show", "none", "--caption", "")
        self.open(path, *bare)
        self.keys("Tab")
        for step in range(1, self.count + 1):
            self.wait_for_title(f"  {step}/{self.count}$")
            built_in = ("--tour", self.name, "--step", step, *bare)
            if info(*built_in)["coloring"] != "idle":  # That depends on how the work was shared.
                self.wait_for_picture(self.render(*built_in))
            self.keys("Next")
        self.assertEqual(self.messages(), [])


class Julia(EachTour, WindowTestCase):
    name = "julia"


class Gpu(EachTour, WindowTestCase):
    name = "gpu"


class Deep(EachTour, WindowTestCase):
    name = "deep"
