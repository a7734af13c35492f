"""The map, orbits, rays, the grid and the verdict, in the real window."""

import re
from pathlib import Path

from tests.support.pictures import read_png
from tests.support.program import render_picture, wait_for
from tests.window.driver import WindowTestCase

# 100 pixels to the unit. The map is 80 by 64 pixels, about (271, 41), or (49, 41) if swapped.
VIEW = ("-c", -1, "--radius", 1)
MAP = ("--show", "map", "--map-center", 0, "--map-radius", 1.6)  # 20 pixels to the unit.


def number(text: str) -> complex:
    return complex(text.replace("i", "j"))


class Overlays(WindowTestCase):
    def wait_for_render(self, *options: object) -> None:
        self.wait_for_likeness(self.render(*options))

    def test_each_key_draws_what_render_draws_and_is_undone(self):
        self.open(*VIEW, "--point", "0.3i", "--show", "none")
        self.keys("Tab")
        for key, name in {"m": "map", "o": "orbit", "e": "rays", "g": "grid"}.items():
            self.keys(key)
            self.wait_for_render(*VIEW, "--point", "0.3i", "--show", name)
            self.keys("BackSpace")
        self.assertEqual(self.quit()["--show"], "none")

    def test_the_verdict_and_the_labels_keep_up_with_c(self):
        self.open(*VIEW, "--point", 1, "--show", "orbit")
        self.keys("v l")
        self.enter("c = 0.3")
        self.wait_for_render(*VIEW, "-c", 0.3, "--point", 1, "--show", "orbit labels verdict")

    def test_typed_rays_show_and_toggling_back_leaves_no_trace(self):
        self.open(*VIEW)
        self.assertNotIn("--show", self.quit("g g ctrl+q"))
        self.open(*VIEW)
        self.enter("rays = 1/3 2/3")
        self.assertIn("rays", self.quit()["--show"])

    def test_a_drag_on_the_map_moves_c_and_not_the_view(self):
        self.open(*VIEW, *MAP)
        self.point_at(271, 41)
        self.xdotool("mousedown 1 mousemove_relative -- -10 -10 mouseup 1")
        options = self.quit()
        self.assertAlmostEqual(number(options["-c"]), -0.475 + 0.475j)
        self.assertNotIn("--center", options)

    def test_the_map_pans_and_zooms_by_itself(self):
        self.open(*VIEW, *MAP)
        self.point_at(271, 41)
        self.xdotool("mousedown 3 mousemove_relative 10 0 mouseup 3 mousemove_relative -- -10 0")
        self.xdotool("click 4")
        options = self.quit()
        self.assertAlmostEqual(number(options["--map-center"]), -0.5, delta=0.01)
        self.assertEqual((options["--map-radius"], options["-c"]), ("1.333", "-1"))

    def test_swapped_the_map_tries_the_pointers_c_and_a_click_chooses_it(self):
        self.open(*VIEW, *MAP)
        self.keys("Tab j")
        self.point_at(160, 100)
        self.xdotool("click 1")
        self.wait_for_title(r"^c = 0.008-0.008i  radius = 1.6 ")
        before = self.wait_until_steady(lambda: self.screenshot().pixel(49, 41))
        self.point_at(220, 150)
        wait_for(lambda: self.screenshot().pixel(49, 41) != before, "another Julia set")
        self.keys("j")
        self.wait_for_title(r"^c = 0.008-0.008i  radius = 1 ")

    def test_swapped_the_map_takes_the_mouse_at_the_left(self):
        self.open(*VIEW, *MAP)
        self.keys("j")
        self.point_at(49, 41)
        self.xdotool("click 4")
        options = self.quit()
        self.assertAlmostEqual(float(options["--map-radius"]), 1 / 1.2, places=3)
        self.assertEqual(options["--radius"], "1.6")

    def test_the_orbit_follows_the_pointer_and_a_click_pins_it(self):
        self.open(*VIEW, "--show", "orbit")
        self.keys("Tab")
        self.point_at(180, 80)
        pinned = (*VIEW, "--show", "orbit", "--point", "0.205+0.195i")
        self.wait_for_render(*pinned)
        self.xdotool("click 1")
        self.point_at(20, 150)
        self.keys("n")  # Only z0 is left, and so z1 = -0.996+0.08i has no dot.
        wait_for(lambda: self.screenshot().pixel(60, 92) != (255, 255, 255), "z1 to go")
        self.keys("n")
        wait_for(lambda: self.screenshot().pixel(60, 92) == (255, 255, 255), "z1")
        self.keys("N N")
        self.wait_for_render(*pinned)
        self.assertEqual(self.quit()["--point"], "0.205+0.195i")

    def test_z_snaps_c_to_the_rabbit(self):
        self.open("-c", "-0.11+0.76i", "--radius", 1.5)
        self.keys("z")
        self.wait_for_title(r"^c = -0.122561\d*\+0.74486")

    def test_a_saved_picture_has_the_overlays_but_no_status_and_reopens(self):
        self.open(*VIEW, "--point", "0.3i")
        self.keys("m g e h ctrl+s")
        path = Path(wait_for(lambda: re.search(r"saved (/.*)", self.err.read_text()), "it")[1])
        show = "map orbit rays labels grid verdict"
        expected = self.render(*VIEW, "--point", "0.3i", "--show", show)
        self.assertEqual(read_png(path), expected)
        self.assertEqual(render_picture(path), expected)

    def test_quitting_during_a_save_still_draws_its_overlays(self):
        shown = [*VIEW, "--show", "map grid"]
        self.open(*shown)
        self.keys("ctrl+s ctrl+s ctrl+s")
        self.quit()
        paths = re.findall(r"saved (/.*)", self.err.read_text())
        self.assertEqual([read_png(Path(path)) for path in paths], [self.render(*shown)] * 3)

    def test_a_finished_screen_sleeps_and_stats_time_the_overlays(self):
        self.open(*VIEW, "--stats", "--show", "map orbit rays labels grid status verdict")
        self.wait_until_steady(self.wakings)
        self.quit()
        self.assertRegex(self.out.read_text(), r"# overlays = [\d.]+ ms median")
