"""The smallest and the largest windows and pictures, and the deepest saves."""

# Long test: it draws at 4K and 8K.

import struct
from pathlib import Path

from tests.support.pictures import read_png
from tests.support.program import FolderTestCase, render_picture, succeed, wait_for
from tests.window.driver import WindowManagerTestCase, WindowTestCase, needs_own_display

EVERYTHING = ("--show", "map orbit rays labels grid status verdict timings", "--point", "0.3i")
EVERYTHING += ("--caption", "A caption that has to be broken over lines in a narrow window")
CHEAP = ("-c", "0.4", "--radius", 1.5, "--iterations", 20, "--samples", 1)


def png_size(path: Path) -> tuple[int, int]:
    return struct.unpack(">II", path.read_bytes()[16:24])


class AtEverySize:
    def resize(self, width: int, height: int) -> None:
        """Returns when the window has shown a frame of that size."""
        self.xdotool(f"windowsize {self.window} {width} {height}")
        wait_for(lambda: f"\nsize = {width}x{height}\n" in self.kept(), f"{width}x{height}")

    def test_every_overlay_survives_from_one_pixel_to_8k(self):
        self.open(*CHEAP, *EVERYTHING)
        self.xdotool(f"windowfocus {self.window}")
        for size, panel in ((1, 1), "h"), ((700, 2), "Return"), ((3, 500), "X"):
            self.keys(panel)
            self.resize(*size)
            self.keys("Escape")
        self.keys("t")  # The chart would draw at 8K for as long as the test lasts.
        self.resize(7680, 4320)
        self.resize(320, 200)
        self.enter("show = none")
        self.keys("Tab")
        self.wait_for_picture(self.render(*CHEAP))
        self.assertEqual(self.messages(), [])

    def test_a_window_that_is_dragged_past_the_limit_is_cut_down(self):
        self.open(*CHEAP)
        self.xdotool(f"windowsize {self.window} 20000 9")
        wait_for(lambda: 320 < self.size()[0] <= 16384, "the largest width")
        self.resize(320, 200)

    def test_resizing_in_mid_render_ends_on_the_right_picture(self):
        slow = ("--preset", "siegel", "--radius", 1.2, "--iterations", 1500, "--kernel", "textbook")
        self.open(*slow)
        self.keys("Tab")
        sizes = (f"windowsize {self.window} {40 * n} {600 - 30 * n}" for n in range(1, 20))
        self.xdotool(" sleep 0.02 ".join(sizes))  # This is the pace of a hand that drags.
        self.resize(201, 99)
        self.wait_for_picture(self.render(*slow, "--size", "201x99"))


class WithNoWindowManager(AtEverySize, WindowTestCase):
    display = None

    def test_a_deep_view_comes_back_from_a_save_the_command_and_resume(self):
        deep = ("-c", "i", "--center", "1e-26+1.0000000000000000000000000321i", "--radius", "1e-25")
        self.open(*deep)
        self.keys("Tab d r")
        self.wait_until_steady(self.title)
        self.keys("ctrl+s")
        (path,) = wait_for(lambda: list(self.folder.glob("*.png")), "the picture")
        saved = read_png(path)
        self.assertGreater(len(saved.colours()), 100)
        self.wait_for_picture(saved)
        command = self.quit_for_command()
        for way in [path], command, [self.folder / "state/juliaview/last.scene"]:
            self.assertEqual(render_picture(*way, *self.options), saved)

    def test_no_limit_on_iterations_stops_esc_from_answering(self):
        self.open("--preset", "siegel", "--radius", 1)
        for value in "", "0", "2000000001":
            self.enter(f"iterations = {value}")
            self.keys("Escape")
        self.enter("iterations = 2000000000")
        self.keys("b")
        wait_for(lambda: len(self.screenshot().colours()) == 1, "a blank screen")
        self.keys("Escape")
        wait_for(lambda: len(self.screenshot().colours()) > 1, "the picture")
        self.assertEqual(self.quit()["--iterations"], "2000000000")


@needs_own_display("openbox")
class UnderAWindowManager(AtEverySize, WindowManagerTestCase):
    def test_the_close_button_finishes_saves_with_their_overlays(self):
        shown = ("-c", -1, "--radius", 1, "--show", "map grid")
        self.open(*shown)
        self.quit("--delay 0 ctrl+s ctrl+s ctrl+s alt+F4")
        saved = [read_png(path) for path in self.folder.glob("*.png")]
        self.assertEqual(saved, [self.render(*shown)] * 3)


class LargePictures(FolderTestCase):
    def test_4k_takes_the_most_samples(self):
        path = self.folder / "a.png"
        succeed("render", *CHEAP, "--size", "3840x2160", "--samples", 64, "-o", path)
        self.assertEqual(png_size(path), (3840, 2160))
