"""Tours in the real window: the clicker, wandering off, the editor and unattended play."""

import re
import time
from pathlib import Path

from tests.support.pictures import Picture
from tests.support.program import poll, render_picture, wait_for
from tests.window.driver import WindowTestCase

TOUR = """\
show = none
size = 320x200

[step]
caption = The basilica
c = -1
radius = 1.5

[step]
caption = Closer
seconds = 0.2
center = -0.618
radius = 0.01

[step]
caption = The view follows the set
seconds = 0.2
c = -0.99+0.01i
"""
SLOW = TOUR.replace("seconds = 0.2", "seconds = 3000", 1)


class TourTestCase(WindowTestCase):
    def open_tour(self, text: str = TOUR, *options: object) -> Path:
        path = self.folder / "lecture.tour"
        path.write_text(text)
        self.open(path, *options)
        return path

    def wait_for_step(self, path: Path, step: int) -> None:
        """The window must hide its text, as the step's number is in no file."""
        self.wait_for_title(rf"  {step}/\d+$")
        self.wait_for_picture(self.render(path, "--step", step, "--caption", ""))

    def wait_for_message(self, pattern: str) -> re.Match[str]:
        return wait_for(lambda: re.search(pattern, self.err.read_text()), self.err.read_text)

    def radius(self) -> float:
        return float(self.wait_for_title(r"radius = (\S+)")[1])


class Clicker(TourTestCase):
    def test_each_step_arrives_at_the_picture_that_render_draws(self):
        path = self.open_tour()
        self.keys("Tab")
        for key, step in ("Next", 2), ("Next", 3), ("Prior", 2), ("Prior", 1):
            self.keys(key)
            self.wait_for_step(path, step)

    def test_the_caption_is_as_in_a_file_and_the_step_is_in_the_corner(self):
        path = self.open_tour(TOUR, "--step", 2)
        expected = self.render(path, "--step", 2)

        def differing_columns(seen: Picture) -> set[int]:
            pairs = enumerate(zip(seen.rgb, expected.rgb, strict=True))
            return {i // 3 % 320 for i, (a, b) in pairs if abs(a - b) > 8}

        wait_for(lambda: min(differing_columns(self.screenshot()), default=0) > 270, "the corner")

    def test_after_wandering_pageup_returns_and_pagedown_goes_on(self):
        path = self.open_tour(TOUR, "--step", 2)
        self.keys("Tab 3 p g Prior")
        self.wait_for_step(path, 2)
        self.keys("4 k Next")
        self.wait_for_step(path, 3)

    def test_a_press_in_mid_transition_changes_the_goal(self):
        path = self.open_tour(SLOW)
        self.keys("Tab Next")
        self.wait_for_title(r"radius = 1\.49\d+ .*2/3")
        self.keys("Next")
        self.wait_for_step(path, 3)

    def test_a_transition_keeps_a_new_overlay_and_ends_when_the_view_is_taken(self):
        self.open_tour(SLOW.replace("3000", "300"))
        self.keys("Next")
        self.wait_for_title("2/3")
        self.keys("g")
        before = self.radius()
        wait_for(lambda: self.radius() < before, "the transition to go on")
        self.keys("d")
        self.wait_until_steady(self.title)
        self.assertEqual(self.quit()["--show"], "grid")

    def test_undo_takes_back_a_step_and_its_number(self):
        path = self.open_tour()
        self.keys("Tab Next")
        self.wait_for_step(path, 2)
        self.keys("BackSpace")
        self.wait_for_step(path, 1)
        self.keys("shift+BackSpace")
        self.wait_for_step(path, 2)

    def test_no_key_of_a_clicker_quits_or_passes_an_end(self):
        path = self.open_tour()
        self.keys("Tab Prior Escape Escape b period Next Next Next Next b Next Escape")
        self.wait_for_step(path, 3)

    def test_a_parked_pointer_does_not_choose_the_maps_c_until_it_moves(self):
        path = self.open_tour("set = mandelbrot\nshow = map\n[step]\n[step]\nseconds = 0\nc = -1\n")
        expected = self.render(path, "--step", 2).pixel(49, 41)  # The middle of the map.
        self.point_at(300, 100)
        self.keys("Next Tab")
        self.wait_for_title("2/2")
        wait_for(lambda: self.screenshot().pixel(49, 41) == expected, "the basilica")
        self.point_at(301, 100)
        wait_for(lambda: self.screenshot().pixel(49, 41) != expected, "dust")

    def test_the_window_keeps_its_own_size(self):
        self.open_tour()
        self.enter("size = 300x180")
        wait_for(lambda: self.size() == (300, 180), "the new size")
        self.keys("Next")
        self.wait_for_title(r"radius = 0.01 ")
        self.assertEqual(self.size(), (300, 180))

    def test_resume_and_the_printed_command_keep_the_step_also_in_mid_transition(self):
        path = self.open_tour(SLOW)
        self.keys("Next")
        self.wait_for_title("2/3")
        self.assertEqual(self.quit_for_command()[:3], [str(path), "--step", "2"])
        self.open("--resume")
        self.wait_for_title(r"radius = 0.01 .*2/3")
        self.keys("Tab Next")
        self.wait_for_step(path, 3)

    def test_play_holds_and_loops(self):
        self.open_tour(TOUR.replace("[step]", "[step]\nhold = 0.6"), "--play")
        for pattern in "= 0.01 .*2/3", "3/3", "= 1.5 .*1/3", "2/3":
            self.wait_for_title(pattern)

    def test_play_waits_for_a_visitor(self):
        self.open_tour(TOUR.replace("[step]", "[step]\nhold = 0.6"), "--play")
        self.keys("3")
        title = self.wait_until_steady(self.title)
        self.assertFalse(poll(lambda: self.title() != title, 1), "it went on after the hold")


class WithoutGpu(TourTestCase):
    environment = {"CUDA_VISIBLE_DEVICES": ""}

    def test_a_step_that_asks_for_the_gpu_says_so_and_goes_on(self):
        path = self.open_tour(TOUR.replace("Closer", "Closer\nbackend = cuda"))
        self.keys("Tab Next")
        self.wait_for_step(path, 2)
        self.wait_for_title("CPU  2/3")
        self.wait_for_message("step 2 is drawn on the CPU")


class Editor(TourTestCase):
    def test_a_saved_tour_is_loaded_at_the_same_step_and_can_be_undone(self):
        path = self.open_tour(TOUR, "--step", 2)
        path.write_text(TOUR.replace("radius = 0.01", "radius = 0.02"))
        self.wait_for_title(r"radius = 0.02 .*2/3")
        draft = self.folder / "draft"
        draft.write_text(TOUR.replace("radius = 0.01", "radius = 0.03") + "[step]\n")
        path.unlink()
        draft.rename(path)
        self.wait_for_title(r"radius = 0.03 .*2/4")
        self.keys("BackSpace")
        self.wait_for_title(r"radius = 0.02 ")

    def test_a_mistake_names_its_line_and_the_old_tour_carries_on(self):
        path = self.open_tour()
        path.write_text(TOUR.replace("radius = 0.01", "radius = tiny"))
        self.wait_for_message(r"lecture.tour.*line 13\b")
        self.keys("Next")
        self.wait_for_title(r"radius = 0.01 .*2/3")
        path.write_text("[step]\nradius = 0.7\n")
        self.wait_for_title(r"radius = 0.7 .*1/1")

    def test_a_saved_scene_is_loaded_and_the_options_still_apply(self):
        path = self.folder / "view.scene"
        path.write_text("c = -1\nradius = 1\n")
        self.open(path, "--radius", 2)
        path.write_text("c = 0.25\nradius = 1\nsize = 100x100\n")
        self.wait_for_title(r"^c = 0.25  radius = 2  CPU$")
        self.assertEqual(self.size(), (320, 200))

    def test_a_view_is_added_to_the_open_tour(self):
        path = self.open_tour()
        self.keys("Tab")
        self.enter("c = 0.25")
        self.keys("ctrl+t")
        self.wait_for_title(r"^c = 0.25 .*4/4")
        self.wait_for_step(path, 4)
        self.assertTrue(path.read_text().startswith(TOUR))

    def test_exploring_makes_a_new_tour_which_is_then_open(self):
        self.open("-c", -1, "--radius", 1)
        self.keys("ctrl+t")
        name = self.wait_for_message(r"added step 1 to (.*)")[1]
        self.enter("c = 0.25")
        self.keys("ctrl+t")
        self.wait_for_title(r"^c = 0.25 .*2/2")
        self.keys("Prior")
        self.wait_for_title(r"^c = -1 .*1/2")
        expected = self.render("-c", 0.25, "--radius", 1)
        self.assertEqual(render_picture(self.folder / name, "--step", 2), expected)

    def test_a_built_in_tour_stays_open_and_no_file_is_written_over(self):
        now = time.time()
        for second in range(60):
            stamp = time.strftime("%Y%m%d-%H%M%S", time.localtime(now + second))
            (self.folder / f"juliaview-{stamp}.tour").write_text("# mine\n")
        self.open("--tour", "julia")
        title = self.title()
        self.keys("ctrl+t")
        self.wait_for_message(r"added step 1 to juliaview-\d+-\d+-2.tour")
        self.assertEqual(self.title(), title)
        self.assertEqual(sum(p.read_text() == "# mine\n" for p in self.folder.glob("*.tour")), 60)
