"""Tests of `bench --random`: its views and its sums. They say nothing of how fast anything is."""

import cmath
import csv
import re
import statistics
import unittest

from tests.support.program import run, succeed

SMALL = ["--backend=cpu", "--threads=1", "--size=8x6"]
QUICK = [*SMALL, "--iterations=50"]
VIEWS = 20


def records(*options: object) -> list[dict[str, str]]:
    return list(csv.DictReader(succeed("bench", "--csv", *options).splitlines()))


def scenes(*options: object) -> list[str]:
    return [row["scene"] for row in records(*options)[:VIEWS]]


def views(kind: str) -> list[dict[str, str]]:
    found = scenes(f"--random={kind}", "--seed=5", *QUICK)
    return [dict(re.findall(r"--(\S+) (\S+)", scene)) for scene in found]


def number(text: str) -> complex:
    return complex(text.replace("i", "j"))


def escape_step(c: complex, power: int = 2) -> int | None:
    z = 0j
    for n in range(100000):
        z = z**power + c
        if abs(z) > 2:
            return n
    return None


class Views(unittest.TestCase):
    def assert_between(self, value: float, low: float, high: float) -> None:
        self.assertTrue(low <= value <= high, f"{value} is not from {low} to {high}")

    def test_a_shallow_view_has_a_c_just_outside_the_mandelbrot_set(self):
        for view in views("shallow"):
            self.assert_between(escape_step(number(view["c"])), 16, 1023)
            self.assert_between(float(view["radius"]), 0.12, 1.2)
            self.assertEqual(view["arithmetic"], "float")

    def test_a_neutral_view_has_a_multiplier_of_about_size_1(self):
        sizes = set()
        for view in views("neutral"):
            c = number(view["c"])
            multipliers = abs(1 - cmath.sqrt(1 - 4 * c)), abs(4 * (c + 1))
            found = {round(size, 6) for size in multipliers} & {1, 0.999}
            self.assertTrue(found, view)
            sizes |= found
            self.assert_between(float(view["radius"]), 0.6, 1.2)
        self.assertEqual(sizes, {1, 0.999})

    def test_a_mandelbrot_view_is_centred_on_a_point_that_escapes_slowly(self):
        for view in views("mandelbrot"):
            self.assertEqual(view["set"], "mandelbrot")
            self.assertGreaterEqual(escape_step(number(view["center"])), 16)
            self.assert_between(float(view["radius"]), 0.0019, 0.51)

    def test_the_powers_are_from_3_to_8(self):
        found = views("powers")
        powers = [int(view["power"]) for view in found]
        self.assertEqual((min(powers), max(powers)), (3, 8))
        for view in found:
            self.assertGreaterEqual(escape_step(number(view["c"]), int(view["power"])), 16)

    # Published figures name their seeds, so these views must stay, on every system.
    def test_a_seed_keeps_its_views(self):
        for kind, start in [
            ("shallow", "--c -0.62169+0.39295i --center 0.976732-0.038793i --radius 0.2040"),
            ("neutral", "--c -1.250000000000000+0.000000000000000i --center -0.794889+0.088043i"),
            ("mandelbrot", "--set mandelbrot --center -1.294520000000000+0.066500000000000i"),
            ("powers", "--power 5 --c -0.57740-0.55790i --center 1.065331+0.053009i"),
        ]:
            self.assertIn(start, scenes(f"--random={kind}", "--seed=1", *QUICK)[0])

    def test_seeds_share_no_view(self):
        both = [scenes("--random=shallow", f"--seed={seed}", *QUICK) for seed in (0, 1)]
        self.assertEqual(len({*both[0], *both[1]}), 2 * VIEWS)

    def test_a_fresh_seed_is_printed_and_gives_the_same_views_again(self):
        rows = records("--random=shallow", *QUICK)
        again = scenes("--random=shallow", f"--seed={rows[0]['seed']}", *QUICK)
        self.assertEqual([row["scene"] for row in rows[:VIEWS]], again)

    def test_a_views_options_can_be_given_to_other_commands(self):
        options = scenes("--random=powers", "--seed=1", *SMALL)[0].split()
        lines = succeed("info", *options).splitlines()
        for line in "power = 5", "radius = 0.1969", "iterations = 5000", "size = 8x6":
            self.assertIn(line, lines)

    def test_a_setting_that_is_typed_takes_the_place_of_the_views_own(self):
        for scene in scenes("--random=shallow", *QUICK, "--arithmetic=auto", "--samples=4"):
            self.assertNotRegex(scene, "iterations|arithmetic")


class Results(unittest.TestCase):
    def test_the_last_rows_sum_up_the_speed_ups(self):
        *rows, mean, worst = records("--random=shallow", "--seed=2", *SMALL, "--size=32x18")
        self.assertEqual(len(rows), VIEWS)
        speed_ups = [float(row["speed-up"]) for row in rows]
        for row, speed_up in zip(rows, speed_ups, strict=True):
            self.assertEqual((row["backend"], row["kernel"], row["seed"]), ("cpu", "tuned", "2"))
            slow, fast, rounding = float(row["textbook ms"]), float(row["ms"]), 0.00005
            self.assertGreaterEqual(speed_up + 0.001, (slow - rounding) / (fast + rounding))
            self.assertLessEqual(speed_up - 0.001, (slow + rounding) / (fast - rounding))
        self.assertEqual([mean["scene"], worst["scene"]], ["geometric mean", "worst"])
        expected = statistics.geometric_mean(speed_ups)
        self.assertAlmostEqual(float(mean["speed-up"]), expected, delta=0.01 * expected)
        self.assertEqual(float(worst["speed-up"]), min(speed_ups))

    def test_the_table_names_the_seed_and_the_kernel(self):
        text = succeed("bench", "--random=neutral", "--seed=9", "--kernel=unrolled", *QUICK)
        device, headings, *rows, mean, worst = text.splitlines()
        self.assertRegex(device, r"^cpu: 1 thread, .*; 8 x 6; --random neutral --seed 9$")
        self.assertEqual(" ".join(headings.split()), "textbook ms unrolled ms speed-up scene")
        self.assertEqual(len(rows), VIEWS)
        for row in rows:
            self.assertRegex(row, r"^ *\d+\.\d+ +\d+\.\d+ +\d+\.\d+x  --c .* --size 8x6$")
        self.assertRegex(mean, r"^ +\d+\.\d+x  geometric mean$")
        self.assertRegex(worst, r"^ +\d+\.\d+x  worst$")


class Refusals(unittest.TestCase):
    def test_wrong_input_gets_one_line_that_names_it(self):
        for options, cause in [
            (["--random=deep"], "shallow, neutral, mandelbrot or powers"),
            (["--random"], "--random needs a value"),
            (["--seed=1"], "--seed needs --random"),
            (["--random=shallow", "--seed=-1"], "--seed"),
            (["--random=shallow", "--seed=1.5"], "--seed"),
            (["--random=shallow", "--seed=1e10"], "--seed"),
            (["--random=shallow", "--preset=rabbit"], "--preset"),
            (["--random=shallow", "--tour=julia"], "--tour"),
            (["--random=shallow", "--radius=1"], "radius"),
            (["--random=powers", "--power=3"], "power"),
            (["--random=shallow", "--iterations=2e6"], "1000000"),
        ]:
            with self.subTest(options):
                done = run("bench", *SMALL, *options)
                self.assertEqual(done.returncode, 2)
                self.assertEqual(len(done.stderr.splitlines()), 1)
                self.assertIn(cause, done.stderr)
