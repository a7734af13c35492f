"""Colours, undo, saving and resuming, in the real window."""

# Long test: it saves and resumes scenes that are slow to draw.

import re

from tests.support.pictures import read_png
from tests.support.program import PATIENCE_SECONDS, render_picture, wait_for
from tests.window.driver import WindowTestCase

# Too slow for one slice, and yet soon done.
SLOW = ("--preset", "siegel", "--radius", 1.2, "--iterations", 1500, "--kernel", "textbook")


class Colours(WindowTestCase):
    def test_the_keys_recolour_a_slow_scene_as_render_would(self):
        self.open(*SLOW, "--samples", 1)
        self.keys("Tab")
        self.wait_for_picture(self.render(*SLOW, "--samples", 1))
        self.keys("p bracketright braceleft")
        colours = ("--samples", 1, "--palette", "ember", "--density", 1.1, "--offset", 0.98)
        self.wait_for_picture(self.render(*SLOW, *colours))
        for key, coloring in (
            ("c", "distance"),
            ("C C C C", "book"),
            ("C", "binary"),
            ("C", "bands"),
        ):
            self.keys(key)
            self.wait_for_picture(self.render(*SLOW, *colours, "--coloring", coloring))

    def test_a_list_of_colours_comes_round_again(self):
        self.open("--palette", "#102030 #ffcc00")
        self.keys("p p P P")
        self.assertEqual(self.quit()["--palette"], "#102030 #ffcc00")


class Undo(WindowTestCase):
    def test_each_gesture_is_one_step_and_the_size_is_none(self):
        self.open("--radius", 1)
        gestures = (
            ("key 3", None),
            ("keydown Right sleep 0.5 keyup Right", None),  # It is held until it repeats.
            ("click --repeat 4 --delay 10 5", None),
            ("key space", "key space"),
        )
        titles = [self.title()]
        for start, end in gestures:
            self.xdotool(start)
            wait_for(lambda: self.title() != titles[-1], start)
            if end:
                self.xdotool(end)
            titles.append(self.wait_until_steady(self.title))
        self.xdotool(f"windowsize {self.window} 300 180")
        back, forth = titles[-2::-1], titles[1:]
        keys = {"BackSpace": back, "shift+BackSpace": forth, "ctrl+z": back, "ctrl+y": forth}
        for key, expected in keys.items():
            for title in expected:
                self.keys(key)
                self.wait_for_title(re.escape(title))
        self.assertEqual(self.quit()["--size"], "300x180")

    def test_a_drag_and_a_typed_line_are_undone_and_a_new_gesture_ends_redo(self):
        self.open()
        # A drag is one gesture even if the pointer rests on its way.
        self.xdotool(
            "mousedown 1 mousemove_relative 9 9 sleep 0.4 mousemove_relative 9 9 mouseup 1"
        )
        self.enter("c = -1")
        self.keys("ctrl+z ctrl+z p ctrl+y")
        options = self.quit()
        self.assertEqual(options["--palette"], "ember")
        self.assertEqual(options.get("--center", "0"), "0")
        self.assertNotIn("-1", options.values())


class Saving(WindowTestCase):
    def saved(self) -> list[str]:
        return re.findall(r"saved (/.*)", self.err.read_text())

    def test_fifteen_saves_give_fifteen_files_without_the_text(self):
        self.open("--radius", 1)
        self.keys("h" + " ctrl+s" * 15)
        wait_for(lambda: len(self.saved()) == 15, "fifteen saves")
        files = sorted(self.folder.glob("*.png"))
        self.assertEqual(list(map(str, files)), sorted(self.saved()))
        expected = self.render("--radius", 1)
        self.assertEqual([read_png(file) for file in files], [expected] * 15)
        self.assertEqual(render_picture(files[0]), expected)

    def test_moving_on_and_quitting_lose_no_save(self):
        self.open(*SLOW)
        self.quit("ctrl+s p ctrl+s 1 ctrl+q")
        expected = [self.render(*SLOW), self.render(*SLOW, "--palette", "ember")]
        self.assertEqual([read_png(self.folder / path) for path in self.saved()], expected)


class Resuming(WindowTestCase):
    def test_the_view_survives_a_kill(self):
        self.open()
        self.enter("c = -1")
        wait_for(lambda: "\nc = -1\n" in self.kept(), "the view to be kept")
        self.process.kill()
        self.process.wait(PATIENCE_SECONDS)
        wait_for(lambda: not self.tool("xdotool", "search", "--name", "radius", check=False), "it")
        self.open("--resume")
        self.wait_for_title("^c = -1 ")

    def keep_a_place(self) -> dict[str, bytes]:
        """Leaves the second step of a tour as the last view, and returns the files that say so."""
        (self.folder / "a.tour").write_text("seconds = 0\n[step]\nc = -1\n[step]\nc = 0.25\n")
        self.open("a.tour")
        self.keys("Next")
        self.wait_for_title("^c = 0.25 .*2/2")
        self.quit_for_command()
        self.assertIn("\nc = 0.25\n", self.kept())
        return self.kept_files()

    def kept_files(self) -> dict[str, bytes]:
        return {path.name: path.read_bytes() for path in self.folder.glob("state/juliaview/*")}

    def test_a_window_in_which_nothing_is_changed_leaves_the_last_view(self):
        place = self.keep_a_place()
        for options in (), ("-c", "rabbit"), ("a.tour",), ("--resume", "--palette", "ember"):
            self.open(*options)
            self.keys("h Escape")
            self.point_at(100, 100)
            self.xdotool(f"windowsize {self.window} 200 300")
            self.wait_until_steady(self.screenshot)
            self.quit_for_command()
            self.assertEqual(self.kept_files(), place, options)
        self.open("--resume")
        self.wait_for_title("^c = 0.25 .*2/2")

    def test_a_change_replaces_the_last_view_even_if_it_is_undone(self):
        self.keep_a_place()
        self.open("-c", "i")
        self.enter("c = -1")
        wait_for(lambda: "\nc = -1\n" in self.kept(), "the change to be kept")
        self.quit("ctrl+z ctrl+q")
        self.assertRegex(self.kept(), r"\nc = 1?i\n")
        self.assertEqual(list(self.kept_files()), ["last.scene"])

    def test_a_step_with_the_same_scene_is_a_change(self):
        self.keep_a_place()
        (self.folder / "b.tour").write_text("c = -2\n[step]\n[step]\n")
        self.open("b.tour")
        self.wait_for_a_fractal()
        self.quit_for_command("Next ctrl+q")
        self.open("--resume")
        self.wait_for_title("^c = -2 .*2/2")

    def test_a_dive_is_kept_on_its_way(self):
        self.open("--radius", 1)
        self.keys("space")
        wait_for(lambda: re.search(r"\nradius = (0\.|.*e-)", self.kept()), "a smaller radius")

    def test_a_failure_to_keep_it_is_said_once(self):
        (self.folder / "state").write_text("not a folder")
        self.open()
        wait_for(self.messages, "the complaint")
        self.quit("2 ctrl+q")
        self.assertEqual(["--resume" in line for line in self.messages()], [True])


class Opening(WindowTestCase):
    def test_only_a_radius_that_nobody_chose_is_widened(self):
        (self.folder / "chosen.scene").write_text("radius = 1")
        (self.folder / "silent.scene").write_text("samples = 1")
        cases = {"--radius=1": False, "chosen.scene": False, "silent.scene": True}
        for option, widened in cases.items():
            self.open("--size", "200x300", option)
            self.assertEqual(float(self.quit().get("--radius", 1)) > 1, widened, option)

    def test_the_whole_set_shows_in_any_shape_until_something_is_changed(self):
        self.open("-c", -2)  # The set is the segment from -2 to 2, and gets a margin of a tenth.
        self.wait_for_title("radius = 1.4 ")
        self.xdotool(f"windowsize {self.window} 200 300")
        self.wait_for_title("radius = 2.2 ")
        self.xdotool(f"windowsize {self.window} 320 200")
        self.wait_for_title("radius = 1.4 ")
        self.enter("rotation = 7")
        self.xdotool(f"windowsize {self.window} 200 300")
        wait_for(lambda: "size = 200x300" in self.kept(), "the new size")
        self.assertEqual(self.quit()["--radius"], "1.4")

    def test_stats_tell_how_long_the_user_waited(self):
        self.open("--stats", "--radius", 1)
        self.keys("Right")
        wait_for(lambda: "\nc = -0.798" in self.kept(), "the view to be shown and kept")
        self.quit()
        self.assertRegex(self.out.read_text(), r"# first picture = \d+ ms")
        self.assertRegex(self.out.read_text(), r"# input to screen = [\d.]+ ms median")
