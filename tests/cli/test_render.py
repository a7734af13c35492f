"""Tests of what `render` draws."""

import array
import cmath
import math
import os
import tempfile
import unittest

from tests.support.program import FolderTestCase, render_counts, render_picture, run, succeed


def plain_count(z: complex, c: complex, power=2, limit=100, bailout=256) -> float:
    """The count, straight from its definition."""
    for n in range(limit + 1):
        if abs(z) > bailout:
            return n - math.log(math.log(abs(z)) / math.log(bailout), power)
        z = z**power + c
    return math.inf


def pixel_centre(column, row, size, center, radius, degrees=0.0) -> complex:
    width, height = size
    offset = complex(column + 0.5 - width / 2, height / 2 - row - 0.5)
    return center + offset * 2 * radius / min(size) * cmath.rect(1, -math.radians(degrees))


class Counts(unittest.TestCase):
    def assert_counts(self, options: list[object], size: tuple[int, int], expected):
        options += ["--size", f"{size[0]}x{size[1]}", "--iterations=100", "--arithmetic=double"]
        counts = render_counts(*options)
        self.assertEqual((len(counts[0]), len(counts)), size)
        for row, line in enumerate(counts):
            for column, count in enumerate(line):
                self.assertAlmostEqual(count, expected(column, row), delta=1e-4, msg=(column, row))

    def test_counts_are_those_of_the_pixel_centres_at_any_rotation(self):
        c, center = -0.4 + 0.6j, 0.3 + 0.2j
        for size, degrees in [((31, 20), 0), ((31, 20), 30), ((14, 37), -110), ((1, 1), 45)]:

            def expected(column, row, size=size, degrees=degrees):
                return plain_count(pixel_centre(column, row, size, center, 0.9, degrees), c)

            with self.subTest(size=size, degrees=degrees):
                options = ["-c", c, "--center", center, "--radius", 0.9, "--rotation", degrees]
                self.assert_counts(options, size, expected)

    def test_a_view_that_is_left_undecided_gets_a_message(self):
        cusp = ("--set=mandelbrot", "--center=0.2500000000000005", "--radius=1e-26", "--size=4x2")
        with tempfile.TemporaryDirectory() as folder:
            for limit, expected in ("auto", True), (1000, False):
                done = run("render", *cusp, "--iterations", limit, "-o", f"{folder}/a.npy")
                self.assertEqual((done.returncode, "undecided" in done.stderr), (0, expected))

    def test_in_the_mandelbrot_plane_the_pixel_is_c(self):
        def expected(column, row):
            return plain_count(0, pixel_centre(column, row, (24, 17), 0.1j, 1.3), 3, bailout=10)

        options = ["--set=mandelbrot", "--power=3", "--center=0.1i", "--radius=1.3", "--bailout=10"]
        self.assert_counts(options, (24, 17), expected)

    def test_a_quarter_turn_takes_the_right_edge_to_the_top(self):
        view = ["--center", "0.5+0.1i", "--size", "9x9", "--iterations", 30]
        right_edge = [row[-1] for row in render_counts(*view)]
        top = render_counts(*view, "--rotation", 90)[0]
        for turned, upright in zip(top, right_edge, strict=True):
            self.assertAlmostEqual(turned, upright, delta=1e-2)


class Pictures(FolderTestCase):
    def test_the_books_picture_has_its_47612_red_pixels(self):
        picture = render_picture("--preset", "book")
        self.assertEqual((picture.width, picture.height), (1000, 1000))
        self.assertEqual(picture.colours(), {(255, 0, 0): 47612, (0, 0, 0): 1000000 - 47612})

    def test_the_imaginary_axis_points_up(self):
        # The unit disc, seen from below its centre, is in the upper half.
        picture = render_picture("-c", 0, "--center", "-i", "--size", "20x10", "--coloring", "book")
        self.assertEqual(picture.pixel(10, 1), (255, 0, 0))
        self.assertEqual(picture.pixel(10, 8), (0, 0, 0))

    def test_the_file_is_the_same_with_any_number_of_threads(self):
        for name in ("a.png", "a.npy"):
            files = set()
            for threads in (1, 7, 31):
                options = ["--backend", "cpu", "--threads", threads, "--size", "801x603"]
                succeed("render", *options, "-o", self.folder / name)
                files.add((self.folder / name).read_bytes())
            self.assertEqual(len(files), 1)

    def test_a_picture_of_several_bands_has_no_seam(self):
        size, path = (4100, 2300), self.folder / "tall.npy"
        view = ["-c", 0, "--center", "3+i", "--radius", 0.5, "--size", "4100x2300"]
        succeed("render", *view, "-o", path)
        counts = array.array("d", path.read_bytes()[-8 * size[0] * size[1] :])
        for row in range(size[1]):
            expected = plain_count(pixel_centre(7, row, size, 3 + 1j, 0.5), 0)
            self.assertAlmostEqual(counts[row * size[0] + 7], expected, delta=2e-5, msg=row)


class Backends(FolderTestCase):
    def render_without_gpu(self, *options: str):
        environment = os.environ | {"CUDA_VISIBLE_DEVICES": ""}
        return run("render", "--size=8x8", "-o", self.folder / "a.png", *options, env=environment)

    def test_the_cpu_says_nothing(self):
        done = self.render_without_gpu("--backend", "cpu")
        self.assertEqual((done.returncode, done.stdout, done.stderr), (0, "", ""))

    def test_auto_falls_back_to_the_cpu_and_says_why_in_a_line(self):
        done = self.render_without_gpu()
        self.assertEqual((done.returncode, done.stdout), (0, ""))
        self.assertRegex(done.stderr, r"\Ajuliaview: drawing on the CPU: [^\n]+\n\Z")
        self.assertEqual(self.names_in_folder(), ["a.png"])

    def test_cuda_without_a_gpu_fails_and_gives_no_file(self):
        done = self.render_without_gpu("--backend", "cuda")
        self.assertEqual((done.returncode, done.stderr.count("\n")), (1, 1))
        self.assertEqual(self.names_in_folder(), [])
