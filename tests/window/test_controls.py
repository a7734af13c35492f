"""Real keys, buttons and window managers."""

from tests.support.program import run, wait_for
from tests.window.driver import WindowManagerTestCase, WindowTestCase, needs_own_display

START = ("-c", "0.3+0.5i", "--radius", 2)  # A pixel is 0.02 wide.


def number(text: str) -> complex:
    return complex(text.replace("i", "j"))


class Keys(WindowTestCase):
    def test_arrows_move_c_in_three_gears(self):
        self.open(*START)
        self.keys("Right Right shift+Up ctrl+Left")
        self.wait_for_title(r"^c = 0\.3038\+0\.52i  radius = 2  CPU$")

    def test_letters_pan_and_rotate_and_home_keeps_c(self):
        self.open(*START)
        self.keys("plus Home R")
        reopening = self.quit()
        self.assertEqual((reopening["-c"], reopening["--rotation"]), ("0.3+0.5i", "-5"))
        self.open(*START)
        self.keys("d d s")
        self.assertEqual(self.quit()["--center"], "0.4-0.2i")

    def test_lock_keys_change_nothing(self):
        self.open(*START)
        self.addCleanup(self.keys, "Caps_Lock Num_Lock")
        self.keys("Caps_Lock Num_Lock Right r")
        reopening = self.quit()
        self.assertEqual((reopening["-c"], reopening["--rotation"]), ("0.302+0.5i", "5"))

    def test_zooming_stops_when_shift_comes_up_before_the_key(self):
        self.open(*START)
        self.xdotool("keydown shift keydown equal")
        self.wait_for_title(r"radius = 0\.")
        self.xdotool("keyup shift keyup equal")
        self.assertRegex(self.wait_until_steady(self.title), r"radius = 0\.")

    def test_motion_stops_when_the_key_comes_up_in_another_window(self):
        self.open(*START)
        self.xdotool("keydown Right")
        self.wait_for_title(r"^c = 0\.3[1-9]")
        self.xdotool("mousemove 700 500 keyup Right")  # The focus follows the pointer.
        self.point_at(10, 10)
        self.wait_until_steady(self.title)

    def test_a_clicker_neither_quits_nor_loses_the_view(self):
        self.open(*START)
        self.keys("Next Prior Escape Escape b period F5 F5 Escape Right")
        self.wait_for_title(r"^c = 0\.302\+0\.5i  radius = 2 ")

    def test_the_prompt_keeps_every_digit_and_refuses_nonsense(self):
        c = "-0.123456789012345678901234567890123456789012345678901+0.7i"
        self.open()
        self.enter("Preset = Basilica ")
        self.wait_for_title("^c = -1 ")
        self.enter(f"c = {c}")
        self.enter("radius = 0,285x")
        self.keys("Escape")
        self.enter("size = 200x100")
        wait_for(lambda: self.size() == (200, 100), "the new size")
        self.assertEqual(self.quit()["-c"], c)

    def test_zooming_stops_at_the_limit_and_comes_back_at_once(self):
        self.open("-c", "i", "--center", "i", "--radius", "1e-9999")
        self.point_at(160, 100)
        self.xdotool("click --repeat 50 --delay 2 4")
        self.wait_for_title("radius = 1e-10000 ")
        self.wait_until_steady(self.title)
        self.keys("minus")
        self.assertEqual(self.quit()["--radius"], "1.2e-10000")

    def test_a_scene_that_cannot_be_drawn_is_taken_back(self):
        self.open("--kernel", "textbook", "--iterations", 100)
        self.enter("iterations = 2000000000")
        self.wait_until_steady(self.screenshot)
        self.assertEqual(self.quit()["--iterations"], "100")

    def test_the_whole_set_fits_a_narrow_window(self):
        tip = 1.53  # The fixed point (1 + sqrt(1 - 4c)) / 2 of the default set.
        for keys in "Tab", "plus Home", "3 1":
            self.open("--size", "200x300")
            self.keys(keys)
            self.assertTrue(tip < float(self.quit()["--radius"]) < 1.2 * tip)


class Mouse(WindowTestCase):
    def drag(self, button: int, *places: tuple[int, int]) -> None:
        self.point_at(*places[0])
        self.xdotool(f"mousedown {button}")
        for place in places[1:]:
            self.point_at(*place)
        self.xdotool(f"mouseup {button}")

    def test_the_window_is_in_its_place_once_it_has_a_title(self):
        self.open(*START)
        self.assertIn("Position: 0,0 ", self.xdotool(f"getwindowgeometry {self.window}"))

    def test_the_picture_follows_a_drag(self):
        self.open(*START)
        self.drag(1, (100, 100), (120, 90), (150, 75))
        self.assertEqual(self.quit()["--center"], "-1-0.5i")

    def test_a_right_drag_and_a_shift_drag_move_c(self):
        self.open(*START)
        self.drag(3, (100, 100), (150, 100))
        self.xdotool("keydown shift")
        self.drag(1, (100, 100), (100, 50))
        self.xdotool("keyup shift")
        reopening = self.quit()
        self.assertEqual(reopening["-c"], "0.4+0.6i")
        self.assertNotIn("--center", reopening)

    def test_a_release_outside_and_a_double_click_leave_no_drag_running(self):
        self.open(*START)
        self.drag(1, (300, 100), (400, 100))
        self.point_at(50, 50)
        self.xdotool("click --repeat 2 --delay 20 1")
        self.point_at(90, 150)
        self.assertEqual(self.quit()["--center"], "-2")

    def test_the_wheel_zooms_at_the_pointer_and_other_buttons_do_not(self):
        self.open(*START)
        self.point_at(260, 50)
        self.xdotool("click --repeat 4 --delay 5 4 click 5 click 6 click 7 click 8")
        reopening = self.quit()
        radius = float(reopening["--radius"])
        self.assertAlmostEqual(radius, 2 / 1.2**3, places=2)
        pointer = complex(100.5, 49.5) / 100  # The pixel's centre, in radii.
        self.assertAlmostEqual(number(reopening["--center"]) + pointer * radius, pointer * 2, 4)


@needs_own_display("setxkbmap")
class Layouts(WindowTestCase):
    """A number is the code of a physical key."""

    def test_french(self):
        self.tool("setxkbmap", "fr")
        self.open()
        self.keys("shift+12 24")  # The digit 3 needs Shift, and `a` is where QWERTY has `q`.
        reopening = self.quit()
        self.assertEqual(reopening["-c"], "-1")
        self.assertLess(number(reopening["--center"]).real, 0)

    def test_german(self):
        self.tool("setxkbmap", "de")
        self.open(*START)
        self.xdotool("keydown 35")  # `+`, which needs no Shift here.
        self.wait_for_title(r"radius = 0\.")
        self.xdotool("keyup 35")
        self.wait_until_steady(self.title)


@needs_own_display("openbox")
class UnderAWindowManager(WindowManagerTestCase):
    def wait_for_size(self, *size: int) -> None:
        wait_for(lambda: self.size() == size, f"the size {size}")

    def test_full_screen_can_be_left_every_time(self):
        self.open()
        for enter, leave in [("f", "f"), ("F5", "Escape"), ("F11", "F11")] * 3 + [("f", "F5")]:
            self.keys(enter)
            self.wait_for_size(800, 600)
            self.keys(leave)
            self.wait_for_size(320, 200)

    def test_it_can_start_in_full_screen(self):
        self.open("--fullscreen")
        self.wait_for_size(800, 600)
        self.keys("Escape")
        self.wait_for_size(320, 200)

    def test_the_close_button_also_prints_the_command_in_mid_render(self):
        self.open("--preset", "siegel", "--iterations", 2_000_000_000)
        self.assertEqual(self.quit("alt+F4")["--iterations"], "2000000000")


class Refusals(WindowTestCase):
    def assert_refused(self, status: int, words: str, *options: object, **env: str) -> None:
        done = run(*self.options, *options, env=self.env | env)
        self.assertEqual((done.returncode, done.stdout), (status, ""))
        self.assertRegex(done.stderr, f"^juliaview: .*{words}.*\n$")

    def test_no_display_points_to_render(self):
        self.assert_refused(1, "no display.*render", DISPLAY="")

    def test_an_old_opengl_is_named(self):
        old = {"MESA_GL_VERSION_OVERRIDE": "3.0", "__GLX_VENDOR_LIBRARY_NAME": "mesa"}
        self.assert_refused(1, "OpenGL 3.3", **old)

    def test_a_window_that_is_too_large_is_wrong_input(self):
        self.assert_refused(2, "16384", "--size", "20000x100")

    def test_a_scene_that_cannot_be_drawn_is_wrong_input(self):
        self.assert_refused(2, "textbook", "--kernel", "textbook", "--iterations", 2_000_000_000)
