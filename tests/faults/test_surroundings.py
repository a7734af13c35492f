"""Faults around the program: signals, a lost display, no font, no room, and closed pipes."""

import os
import resource
import signal
import unittest
from pathlib import Path

from tests.support.pictures import read_png
from tests.support.program import PATIENCE_SECONDS, FolderTestCase, run, wait_for
from tests.window.driver import WindowTestCase

ENDLESS = ("--preset", "siegel", "--iterations", 2_000_000_000)
# Its map is all inside the set and off the main bulbs, and the main picture is all outside.
ENDLESS_MAP = ("-c", 9, "--show", "map", "--map-center", "-1.40115518909", "--map-radius", "1e-9")
ENDLESS_MAP += ("--iterations", 2_000_000_000)


def heed_signals() -> None:
    """A job in the background starts with some signals ignored."""
    for number in signal.SIGINT, signal.SIGHUP:
        signal.signal(number, signal.SIG_DFL)


def closed_pipe(test: unittest.TestCase) -> int:
    reader, writer = os.pipe()
    os.close(reader)
    test.addCleanup(os.close, writer)
    return writer


class FaultTestCase(WindowTestCase):
    def turn(self) -> None:
        self.enter("rotation = 7")
        self.enter("radius = 1.25")
        self.wait_for_title("radius = 1.25 ")

    def assert_ends(self, status: int, last_message: str) -> None:
        """The view that `turn` chose must be printed and kept."""
        self.assertEqual(self.process.wait(PATIENCE_SECONDS), status, self.err.read_text())
        self.assertRegex(self.err.read_text().splitlines()[-1], f"^juliaview: {last_message}")
        self.assertIn("--radius 1.25 --rotation 7", " ".join(self.printed_command()))
        self.assertIn("\nradius = 1.25\nrotation = 7\n", self.kept())

    def files(self) -> list[str]:
        return sorted({path.name for path in self.folder.iterdir()} - {"out", "err", "state"})


class Signals(FaultTestCase):
    def test_each_one_keeps_and_prints_the_view(self):
        for number, scene in (signal.SIGINT, ()), (signal.SIGTERM, ENDLESS), (signal.SIGHUP, ()):
            self.open(*scene, preexec_fn=heed_signals)
            self.turn()
            self.process.send_signal(number)
            self.assert_ends(-number, "interrupted$")
            (self.folder / "state/juliaview/last.scene").unlink()

    def test_one_wakes_a_sleeping_window(self):
        self.open()
        self.keys("Tab")
        self.turn()
        self.wait_until_steady(self.wakings)
        self.process.terminate()
        self.assert_ends(-signal.SIGTERM, "interrupted$")

    def test_a_save_that_would_take_hours_holds_up_no_key_and_can_be_given_up(self):
        for scene in ENDLESS, ENDLESS_MAP:
            self.open(*scene, preexec_fn=heed_signals)
            self.keys("ctrl+s")
            self.wait_until_steady(self.title)
            self.turn()
            self.keys("ctrl+q")
            wait_for(lambda: "Ctrl+C gives it up" in self.err.read_text(), "the offer")
            self.process.send_signal(signal.SIGINT)
            self.assert_ends(-signal.SIGINT, "interrupted$")
            self.assertIn("juliaview: the picture is not saved: interrupted", self.messages())
            self.assertEqual(self.files(), [])


class LostDisplay(FaultTestCase):
    display = None

    def test_a_killed_server_loses_neither_the_view_nor_a_save(self):
        slow = ("--preset", "siegel", "--iterations", 5000, "--size", "160x100", "--radius", 1)
        self.env = self.env | {"DISPLAY": self.start_xvfb()}
        self.open(*slow)
        self.keys("ctrl+s")
        self.turn()
        self.xvfb.terminate()
        self.assert_ends(1, "the display .* has gone")
        (name,) = self.files()
        self.assertEqual(read_png(self.folder / name), self.render(*slow))

    def test_a_window_that_is_shut_out_says_which_save_is_lost(self):
        self.open(*ENDLESS_MAP)
        self.keys("ctrl+s")
        self.turn()
        self.xdotool(f"windowkill {self.window}")
        self.assert_ends(1, "the display .* has shut out the window")
        self.assertIn("not saved", self.messages()[-2])
        self.assertEqual(self.files(), [])

    def test_a_window_that_another_program_destroys(self):
        self.open("--show", "timings")
        self.turn()
        self.xdotool(f"windowclose {self.window}")
        self.assert_ends(1, "the display can no longer show the window")


class NoFont(FaultTestCase):
    def setUp(self):
        (self.folder / "fonts.conf").write_text("<fontconfig><cachedir>.</cachedir></fontconfig>")
        self.env = self.env | {"FONTCONFIG_FILE": str(self.folder / "fonts.conf")}

    def test_the_window_says_so_once_and_works_without_text(self):
        self.open("--radius", 1, "--caption", "Words")
        self.keys("h Escape t t")
        self.enter("c = -1")
        self.wait_for_picture(self.render("--radius", 1, "-c", -1))
        self.quit()
        (message,) = self.messages()
        self.assertRegex(message, "showing no text: .*install")

    def test_render_fails_only_if_it_needs_text(self):
        command = ("render", *self.options, "--size", "32x20", "-o", self.folder / "a.png")
        done = run(*command, "--caption", "Words", env=self.env)
        self.assertEqual((done.returncode, self.files()), (1, ["fonts.conf"]))
        self.assertRegex(done.stderr, "^juliaview: cannot load a font: install.*\n$")
        self.assertEqual(run(*command, env=self.env).returncode, 0)


class NoRoom(FaultTestCase):
    def assert_complains(self, keys: str, words: str) -> None:
        self.keys(keys)
        wait_for(lambda: words in self.err.read_text(), lambda: f"{words!r} in {self.messages()}")

    def test_a_full_disk_fails_saves_and_steps_and_leaves_the_tour_whole(self):
        room = 4096
        tour = self.folder / "a.tour"
        text = "[step]\n[step]\nc = i\n".ljust(room - 5, "#") + "\n"
        tour.write_text(text)
        self.env = self.env | {"HOME": str(self.folder / "state")}
        self.open(tour)
        self.wait_for_a_fractal()
        resource.prlimit(self.process.pid, resource.RLIMIT_FSIZE, (room, room))
        self.assert_complains("ctrl+s", "not saved")
        self.assert_complains("ctrl+t", "cannot add a step")
        self.turn()
        self.assertEqual(self.quit()["--rotation"], "7")
        self.assertEqual(["File too large" in line for line in self.messages()], [True, True])
        self.assertEqual((self.files(), tour.read_text()), (["a.tour"], text))
        self.assertEqual(list(self.folder.rglob("*.png")) + list(self.folder.rglob(".juli*")), [])

    def test_from_a_read_only_folder_a_picture_goes_to_the_users_own(self):
        self.env = self.env | {"HOME": str(self.folder), "XDG_CONFIG_HOME": str(self.folder)}
        self.open(cwd="/proc")  # Not even root can write there.
        self.assert_complains("ctrl+t", "cannot add a step")
        self.assert_complains("ctrl+s", f"saved {self.folder}/")


class ClosedPipesInTheWindow(FaultTestCase):
    def test_with_no_standard_output_it_fails_but_keeps_the_view(self):
        self.open(stdout=closed_pipe(self))
        self.turn()
        self.keys("ctrl+q")
        self.assertEqual(self.process.wait(PATIENCE_SECONDS), 1)
        self.assertRegex(self.messages()[-1], "cannot write to standard output: Broken pipe")
        self.assertIn("\nrotation = 7\n", self.kept())

    def test_with_no_standard_error_it_carries_on_after_a_message(self):
        for launch in {"stderr": closed_pipe(self)}, {"preexec_fn": lambda: os.close(2)}:
            saves = len(self.files())
            self.open(**launch)
            self.keys("ctrl+s")
            wait_for(lambda saves=saves: len(self.files()) > saves, "the picture")
            self.turn()
            self.assertEqual(self.quit()["--rotation"], "7")


class ClosedPipesInCommands(FolderTestCase):
    SMALL = ("--backend", "cpu", "--size", "32x20")

    def run_here(self, *words: object, **launch):
        (self.folder / "a.tour").write_text("hold = 0.1")
        env = os.environ | {"DISPLAY": "", "CUDA_VISIBLE_DEVICES": ""}
        return run(*words, cwd=self.folder, env=env, **launch)

    def test_what_prints_results_fails_with_a_line(self):
        for words in ["info", *self.SMALL], ["bench", *self.SMALL, "-c", 1], ["doctor"], ["--help"]:
            done = self.run_here(*words, stdout=closed_pipe(self))
            self.assertEqual(done.returncode, 1, words)
            self.assertRegex(done.stderr, "cannot write to standard output: Broken pipe\n$")

    def test_what_writes_files_needs_neither_stream(self):
        """Each has a message to give, that it draws on the CPU."""
        pipes = {"stdout": closed_pipe(self), "stderr": closed_pipe(self)}
        for launch in pipes, {"preexec_fn": lambda: os.closerange(0, 3)}:
            for words, name in (
                (["render", "-o", "a.png"], "a.png"),
                (["animate", "a.tour", "--frames", "."], "000002.png"),
            ):
                self.assertEqual(self.run_here(*words, "--size", "32x20", **launch).returncode, 0)
                self.assertEqual(read_png(Path(self.folder, name)).width, 32)
                Path(self.folder, name).unlink()

    def test_a_refusal_keeps_its_status(self):
        for command in "render", "animate", "info", "bench":
            done = self.run_here(command, "-c", "nan", stderr=closed_pipe(self))
            self.assertEqual(done.returncode, 2)
