"""`render --show`: overlays in files."""

import math
import os

from tests.support.pictures import Picture
from tests.support.program import FolderTestCase, render_counts, render_picture, run, succeed

# 200 pixels to the unit, with 0 in the middle of the pixel at (400, 300).
VIEW = ("--size", "801x601", "--center", 0, "--radius", 1.5025, "--samples", 1)
NO_EGL = os.environ | {"__EGL_VENDOR_LIBRARY_FILENAMES": "/nonexistent.json"}
YELLOW, GREEN, RED, WHITE = (255, 219, 89), (102, 255, 158), (255, 92, 77), (255, 255, 255)


def at(picture: Picture, z: complex) -> tuple[int, ...]:
    return picture.pixel(400 + round(200 * z.real), 300 - round(200 * z.imag))


class Overlays(FolderTestCase):
    def assert_near(self, seen: tuple[int, ...], colour: tuple[int, ...]) -> None:
        self.assertLess(math.dist(seen, colour), 70, seen)

    def test_the_rays_of_the_disc_are_straight_and_land_on_the_circle(self):
        picture = render_picture(*VIEW, "-c", 0, "--rays", "1/4 1/2", "--show", "rays")
        for z in 1j, 1.2j, 1.4j, -1, -1.9:
            self.assert_near(at(picture, z), YELLOW)
        self.assertGreater(math.dist(at(picture, 1.9), YELLOW), 70)

    def test_the_orbit_and_the_cycle_are_where_the_map_takes_them(self):
        picture = render_picture(*VIEW, "-c", -1, "--point", "0.5i", "--show", "orbit")
        for z in 0.5j, -1.25, 0.5625:
            self.assertEqual(at(picture, z), WHITE)
        self.assert_near(at(picture, -1 - 0.03j), GREEN)

    def test_the_grid_turns_with_the_view_and_leaves_the_rest_alone(self):
        plain = render_picture(*VIEW, "--rotation", 45)
        picture = render_picture(*VIEW, "--rotation", 45, "--show", "grid")
        for z in 1.2 + 1.2j, -1.2 + 1.2j, 1:
            self.assertNotEqual(at(picture, z), at(plain, z))
        self.assertEqual(at(picture, 0.3), at(plain, 0.3))

    def test_the_map_marks_c_at_any_depth(self):
        deep = ("-c", "i", "--map-center", "i", "--map-radius", "1e-30", "--show", "map")
        picture = render_picture(*VIEW, *deep)
        self.assert_near(picture.pixel(664, 112), RED)

    def test_the_mandelbrot_verdict_names_its_c_which_is_the_orbits(self):
        def status_bar(*options: object) -> bytes:
            view = (*VIEW, "--set", "mandelbrot", "--show", "orbit verdict")
            return render_picture(*view, *options).rgb[-3 * 801 * 60 :]

        self.assertEqual(status_bar("-c", 1, "--point", -1), status_bar("-c", -1))
        self.assertNotEqual(
            status_bar("-c", 0.9), status_bar("-c", 0.8)
        )  # Both escape after 3 steps.

    def test_each_kind_of_text_adds_to_the_picture(self):
        shows = "grid", "grid labels", "grid status", "grid verdict"
        pictures = {render_picture("--size", "320x200", "--show", show).rgb for show in shows}
        self.assertEqual(len(pictures), len(shows))

    def test_tiles_leave_no_seam(self):
        view = ("--size", "1101x1101", "-c", 0, "--samples", 1, "--radius", 1)
        picture = render_picture(*view, "--show", "grid")
        self.assertEqual(len({picture.pixel(550, row) for row in range(1015, 1035)}), 1)
        self.assertEqual(len({picture.pixel(column, 550) for column in range(1015, 1035)}), 1)
        self.assert_near(picture.pixel(550, 1024), (204, 214, 235))

    def test_counts_have_no_overlays(self):
        size = ("--size", "40x30")
        self.assertEqual(render_counts(*size, "--show", "grid map"), render_counts(*size))

    def test_a_picture_too_small_for_them_is_still_written(self):
        everything = "map orbit rays labels grid status verdict"
        for size in "1x1", "30x2", "2x30":
            self.assertTrue(render_picture("--size", size, "--show", everything).rgb)

    def test_without_egl_only_overlays_fail_and_leave_no_file(self):
        command = ("render", "--backend", "cpu", "--size", "40x30", "-o", self.folder / "a.png")
        done = run(*command, "--show", "grid", env=NO_EGL)
        self.assertEqual((done.returncode, self.names_in_folder()), (1, []))
        self.assertRegex(done.stderr, r"\A[^\n]*EGL[^\n]*\n\Z")
        succeed(*command, env=NO_EGL)
