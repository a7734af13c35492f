"""With no FILE and no view given, the picture shows all of the set."""

import cmath
import math
import random

from tests.support.program import FolderTestCase, info, render_counts, render_picture, succeed

SHAPES = (160, 90), (50, 50), (30, 120), (400, 20)


def number(text: str) -> complex:
    return complex(text.replace("i", "j"))


def settings(*options: object) -> dict[str, str]:
    return info(*options, "--iterations", 1)


def julia_points(c: complex, power: int) -> list[complex]:
    """Iterating backwards, with a random choice of root, wanders all over the Julia set."""
    chance, z, points = random.Random(1), 1 + 1j, []
    for _ in range(20000):
        z = (z - c) ** (1 / power) * cmath.exp(2j * math.pi * chance.randrange(power) / power)
        points.append(z)
    return points[100:]


def mandelbrot_points(power: int) -> list[complex]:
    """The points of a grid whose orbits last. So low a limit keeps the set's thin tips."""

    def lasts(c: complex) -> bool:
        z = 0j
        return all(abs(z := z**power + c) <= 2 for _ in range(14))

    grid = (complex(x, y) / 80 for x in range(-160, 161) for y in range(-120, 121))
    return list(filter(lasts, grid))


def reach(points: list[complex], scene: dict[str, str]) -> float:
    """How far the points go towards the picture's edge, which is at 1."""
    width, height = map(int, scene["size"].split("x"))
    center, turn = number(scene["center"]), cmath.rect(1, math.radians(float(scene["rotation"])))
    pixels = min(width, height) / float(scene["radius"])
    places = ((point - center) * turn * pixels for point in points)
    return max(max(abs(place.real) / width, abs(place.imag) / height) for place in places)


class WholeSetTestCase(FolderTestCase):
    def assert_shown(self, points: list[complex], *options: object) -> None:
        for (width, height), rotation in zip(
            SHAPES * 2, (0,) * 4 + (90, 45, -20, 110), strict=True
        ):
            with self.subTest(options=options, width=width, rotation=rotation):
                scene = settings(*options, "--size", f"{width}x{height}", "--rotation", rotation)
                self.assertLess(reach(points, scene), 1)
                self.assertLessEqual(len(scene["radius"].replace(".", "").strip("0")), 2)
                # The Mandelbrot sets of the higher powers get a round frame, whatever their shape.
                if scene["radius"] != "1" and (scene["set"] == "julia" or scene["power"] == "2"):
                    self.assertGreater(reach(points, scene), 0.7)


class View(WholeSetTestCase):
    def test_it_holds_any_julia_set_in_any_shape_and_rotation(self):
        cases = ("-0.1226+0.7449i", 2), ("-2", 2), ("0.25", 2), ("3+4i", 2), ("1i", 3), ("-1.1", 8)
        for c, power in cases:
            self.assert_shown(julia_points(number(c), power), "-c", c, "--power", power)

    def test_it_holds_the_mandelbrot_set_of_any_power(self):
        for power in 2, 3, 4, 8:
            self.assert_shown(mandelbrot_points(power), "--set", "mandelbrot", "--power", power)

    def test_the_default_picture_has_the_default_view(self):
        scene = settings()
        self.assertEqual((scene["center"], scene["radius"]), ("0", "1"))
        self.assertLess(reach(julia_points(-0.8 + 0.156j, 2), scene), 1)

    def test_a_view_that_is_given_in_any_way_stays(self):
        (self.folder / "a.scene").write_text("set = mandelbrot")
        (self.folder / "b.scene").write_text("samples = 1")
        for options, view in (
            (("--set", "mandelbrot", "--radius", 1), ("0", "1")),
            (("--set", "mandelbrot", "--center", 0), ("0", "1")),
            (("--preset", "rabbit"), ("0", "1.2")),
            ((self.folder / "a.scene",), ("0", "1")),
            ((self.folder / "b.scene", "--set", "mandelbrot"), ("0", "1")),
        ):
            scene = settings(*options, "--size", "30x120")
            self.assertEqual((scene["center"], scene["radius"]), view, options)

    def test_info_and_stills_have_the_view_that_render_draws(self):
        options = "-c", "rabbit", "--size", "30x50", "--backend", "cpu"
        (self.folder / "a.scene").write_text(succeed("info", *options))
        succeed("render", *options, "--frames", self.folder / "stills")
        for path in self.folder / "a.scene", *(self.folder / "stills").glob("*.png"):
            self.assertEqual(render_picture(path, "--backend", "cpu"), render_picture(*options))


class LargeC(WholeSetTestCase):
    def test_the_view_takes_in_its_set(self):
        for c, power in ("-100000", 2), ("1e9+1e9i", 2), ("-1e9i", 3), ("1e9", 8):
            self.assert_shown(julia_points(number(c), power), "-c", c, "--power", power)

    def test_the_bailout_takes_in_its_set_and_float_can_hold_it(self):
        for c in "-65300", "-100000", "2e7i", "1e9+1e9i":
            for power in range(2, 9):
                scene = settings(
                    "-c", c, "--power", power, "--arithmetic", "float", "--size", "8x8"
                )
                bailout = float(scene["bailout"])
                self.assertGreater(bailout**power - abs(number(c)), bailout, (c, power))

    def test_a_point_of_the_set_does_not_escape_at_once(self):
        fixed_point = (1 + math.sqrt(1 + 400000)) / 2
        options = "-c", -100000, "--center", fixed_point, "--radius", 1e-3, "--size", "1x1"
        # It is right to about 1e-13, and each step multiplies that by 633.
        self.assertGreater(render_counts(*options, "--arithmetic", "double")[0][0], 4)

    def test_any_other_bailout_stays(self):
        (self.folder / "a.scene").write_text("c = -100000")
        for options, bailout in (
            (("-c", -65000), 256),
            (("-c", -100000, "--bailout", 256), 256),
            (("-c", -100000, "--set", "mandelbrot"), 256),
            (("-c", -100000, "--preset", "book"), math.sqrt(1000)),
            ((self.folder / "a.scene",), 256),
        ):
            self.assertEqual(
                float(settings(*options, "--size", "8x8")["bailout"]), bailout, options
            )
