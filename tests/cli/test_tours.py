"""Tours on the command line, and what the built-in ones claim."""

import os
import re
from pathlib import Path

from tests.support.program import FolderTestCase, info, render_counts, run, succeed

ROOT = Path(__file__).resolve().parents[2]
TINY = ["--backend", "cpu", "--size", "16x9", "--samples", 1]
TOUR = "[step]\nc = 0.5\ncaption = one\n[step]\nradius = 3\n[step]\nc = 1\npalette = ember\n"


class TourTestCase(FolderTestCase):
    def write(self, text: str, name: str = "a.tour") -> Path:
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    def assert_refused(self, arguments: list, words: str):
        done = run("info", *arguments)
        self.assertEqual(done.returncode, 2)
        self.assertIn(words, done.stderr)


class Steps(TourTestCase):
    def test_the_first_is_the_default_and_settings_change_every_one(self):
        path = self.write(TOUR)
        self.assertEqual(info(path)["radius"], "1")
        last = info(path, "--step", 3, "--palette", "grey")
        wanted = {"c": "1", "radius": "3", "palette": "grey", "caption": "one"}
        self.assertEqual({name: last[name] for name in wanted}, wanted)

    def test_wrong_choices_are_refused(self):
        path = self.write(TOUR)
        self.assert_refused([path, "--step", 4], "the last is 3")
        self.assert_refused([path, "--step", 0], "--step")
        self.assert_refused([path, "--tour", "gpu"], "not both")
        self.assert_refused([path, "--entry", "x"], ".par")
        self.assert_refused([self.write("(initstate)", "a.xpf"), "--entry", "x"], ".par")
        self.assert_refused(["--tour", "cpu"], "julia, gpu or deep")
        self.assert_refused(["--caption", "x" * 1001], "at most 1000")
        self.assert_refused(["--radius", "x", "--radius", 1], "--radius")

    def test_a_caption_comes_back_from_a_picture(self):
        caption = 'שלום "z² + c" #1 🐇'
        succeed("render", "-c", 1, "--caption", caption, *TINY, "-o", self.folder / "a.png")
        self.assertEqual(info(self.folder / "a.png")["caption"], caption)

    def test_a_palette_file_is_looked_for_beside_the_tour(self):
        self.write("255 0 0\n0 0 255\n", "lecture/my colours.map")
        path = self.write("c = 1\n[step]\npalette = my colours.map # two\n", "lecture/a.tour")
        self.assertEqual(info(path)["palette"], "#ff0000 #0000ff")

    def test_a_tour_that_any_release_saved_opens_whole(self):
        tours = sorted((ROOT / "tests/files/saved").glob("*.tour"))
        self.assertTrue(tours)
        for path in tours:
            saved = {}
            for number, step in enumerate(path.read_text("utf-8").split("[step]")[1:], 1):
                saved |= dict(re.findall(r"^([a-z-]+) = (.*)$", step, re.MULTILINE))
                opened = info(path, "--step", number)
                for name in saved.keys() - {"seconds", "hold", "path", "backend"}:
                    self.assertEqual(opened[name], saved[name])


class Resume(TourTestCase):
    def resume(self, *options: object):
        self.write("c = 2\n", "juliaview/last.scene")
        notes = ["file", str(self.folder / "a.tour"), "step", "2", "density", "5", "", ""]
        self.write("\0".join(notes), "juliaview/last.notes")
        environment = os.environ | {"XDG_STATE_HOME": str(self.folder)}
        done = run("info", "--resume", *options, env=environment)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done

    def test_it_gives_the_view_and_its_tour(self):
        self.write(TOUR)
        self.assertIn("\nc = 2\n", self.resume().stdout)
        last = self.resume("--step", 3).stdout
        self.assertIn("\nc = 1\n", last)
        self.assertIn("\ndensity = 5\n", last)

    def test_a_tour_that_is_gone_does_not_cost_the_view(self):
        done = self.resume()
        self.assertIn("\nc = 2\n", done.stdout)
        self.assertIn("a.tour", done.stderr)


class BuiltIn(TourTestCase):
    @staticmethod
    def step_of(name: str, words: str) -> list:
        steps = (ROOT / f"docs/tours/{name}.tour").read_text("utf-8").split("[step]")
        (number,) = [number for number, step in enumerate(steps) if words in step]
        return ["--tour", name, "--step", number]

    def test_the_periods_are_those_in_the_captions(self):
        for name, words, period in [
            ("julia", "settle on one point", 1),
            ("julia", "settle on two", 2),
            ("julia", "settle on three", 3),
            ("julia", "with period 3", 3),
            ("julia", "has period 5", 5),
        ]:
            self.assertEqual(info(*self.step_of(name, words))["# period"], str(period))

    def test_the_dendrite_repeats_with_sixteen_more_steps(self):
        far = render_counts(*self.step_of("deep", "Remember this shape"), *TINY)
        near = render_counts(*self.step_of("deep", "the same shape again"), *TINY)
        for far_row, near_row in zip(far, near, strict=True):
            for before, after in zip(far_row, near_row, strict=True):
                self.assertAlmostEqual(after - before, 16, delta=0.05)
