"""What the window shows, on each back end."""

import functools
import itertools

from tests.support.pictures import Picture
from tests.support.program import run, wait_for
from tests.window.driver import GIVEN_DISPLAY, WindowTestCase

HEAVY = ("--preset", "siegel", "--iterations", 2_000_000_000)


@functools.cache
def has_gpu() -> bool:
    return run("info", "--backend", "cuda").returncode == 0


class OnEveryBackEnd:
    """`name` is a pattern for the end of the title."""

    def test_at_rest_it_equals_render_of_the_printed_command(self):
        self.open("-c", "-0.4+0.6i", "--radius", 1)
        self.keys("Tab Right Up r d")
        expected = self.render(
            "-c", "-0.398+0.602i", "--radius", 1, "--rotation", 5, "--center", "0.1-0.01i"
        )
        self.enter("center = 0.1-0.01i")
        self.wait_for_picture(expected)
        self.assertRegex(self.title(), f"  {self.name}$")
        self.assertEqual(self.render(*itertools.chain(*self.quit().items())), expected)

    def test_a_resized_window_shows_the_picture_of_its_new_size(self):
        self.open()
        self.keys("Tab")
        for width, height in (1, 1), (333, 211), (97, 250):
            self.xdotool(f"windowsize {self.window} {width} {height}")
            self.wait_for_picture(self.render("--size", f"{width}x{height}"))
        self.assertEqual(self.quit()["--size"], "97x250")

    def test_each_kernel_draws_its_own_picture(self):
        self.open("--iterations", 300, "--samples", 1)
        self.keys("Tab")
        for kernel in "book", "textbook", "unrolled", "tuned":
            self.keys("k")
            expected = self.render("--iterations", 300, "--samples", 1, "--kernel", kernel)
            self.wait_for_picture(expected)
        self.assertEqual(self.quit()["--kernel"], "tuned")

    def test_a_scene_that_would_take_hours_shows_and_follows_c(self):
        self.open(*HEAVY, "--radius", 1)
        self.keys("Tab")
        self.wait_for_a_fractal()
        before = self.screenshot()
        self.enter("c = 2")
        self.wait_for_picture(self.render(*HEAVY, "--radius", 1, "-c", 2))
        self.assertNotEqual(self.screenshot(), before)

    def test_a_held_key_stops_on_release_in_a_heavy_scene(self):
        self.open(*HEAVY)
        self.xdotool("keydown ctrl keydown Up")
        titles = set()
        wait_for(lambda: titles.add(self.title()) or len(titles) > 10, "c to keep moving")
        self.xdotool("keyup Up keyup ctrl")
        title = self.wait_until_steady(self.title)
        self.assertIn(f"c = {self.quit()['-c']} ", title)


class OnTheCpu(OnEveryBackEnd, WindowTestCase):
    name = "CPU"

    def test_text_shows_until_tab_hides_it_and_b_blanks_everything(self):
        picture = self.render()
        black = Picture(picture.width, picture.height, bytes(len(picture.rgb)))
        self.open()
        self.keys("Tab")
        self.wait_for_picture(picture)
        for show, hide in ("Tab", "Tab"), ("F1", "Escape"), ("Return", "Escape"):
            self.keys(show)
            wait_for(lambda: self.screenshot() != picture, f"the text of {show}")
            self.keys(hide)
            self.wait_for_picture(picture)
        for key, expected in ("b", black), ("period", picture):
            self.keys(key)
            self.wait_for_picture(expected)

    def test_a_finished_picture_sleeps(self):
        self.open()
        self.keys("Tab Right")
        self.wait_until_steady(self.wakings)

    def test_stats_come_before_the_command(self):
        self.open("--stats")
        self.keys("3")
        self.wait_for_title("^c = -1 ")
        self.assertEqual(self.quit()["-c"], "-1")
        self.assertRegex(self.out.read_text(), r"# frame = [\d.]+ ms median")


class WithoutAGpu(WindowTestCase):
    options = ()
    environment = {"CUDA_VISIBLE_DEVICES": ""}

    def test_the_cpu_draws_and_one_line_says_why(self):
        self.open()
        self.keys("u 3")
        self.wait_for_title("^c = -1 .* CPU$")
        self.quit()
        self.assertEqual(len(self.messages()), 1)
        self.assertIn("CPU", self.messages()[0])

    def test_insisting_on_cuda_is_an_error(self):
        done = run("--backend", "cuda", env=self.env)
        self.assertEqual((done.returncode, done.stdout, done.stderr.count("\n")), (1, "", 1))


class GpuTestCase(WindowTestCase):
    def setUp(self):
        if not has_gpu():
            self.skipTest("no GPU")


class InteropTestCase(GpuTestCase):
    def setUp(self):
        super().setUp()
        # An Xvfb of the tests' own is drawn by Mesa, unless the environment says otherwise.
        if not GIVEN_DISPLAY and self.env.get("__GLX_VENDOR_LIBRARY_NAME") != "nvidia":
            self.skipTest("no display on the GPU: set JULIAVIEW_DISPLAY")


class WithInterop(OnEveryBackEnd, InteropTestCase):
    options = ("--backend", "cuda")
    name = "CUDA"

    def test_u_goes_round_the_back_ends(self):
        self.open()
        self.keys("Tab")
        for backend, name in ("copy", r"CUDA \(copy\)"), ("cpu", "CPU"), ("cuda", "CUDA"):
            self.keys("u")
            self.wait_for_title(f"  {name}$")
            self.wait_for_picture(self.render("--backend", backend))
        self.quit()
        self.assertEqual(self.messages(), [])


class ByCopying(OnEveryBackEnd, GpuTestCase):
    options = ("--backend", "copy")
    name = r"CUDA \(copy\)"


class InAWindowOfMesa(GpuTestCase):
    options = ()
    environment = {"__GLX_VENDOR_LIBRARY_NAME": "mesa"}

    def test_frames_are_copied_and_one_line_says_why(self):
        self.open()
        self.keys("Tab")
        self.wait_for_picture(self.render())
        self.wait_for_title(r"  CUDA \(copy\)$")
        self.keys("u u")
        self.wait_for_picture(self.render())
        self.quit()
        self.assertEqual(len(self.messages()), 1)
        self.assertIn("copying", self.messages()[0])
