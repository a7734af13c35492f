"""Following the set, diving, and the deepest zoom, in the real window."""

# Long test: it dives in real time.

import decimal
import itertools
from decimal import Decimal

from tests.support.program import wait_for
from tests.window.driver import WindowTestCase

DIGITS = decimal.Context(prec=150)


def fixed_point(re: str, im: str) -> tuple[Decimal, Decimal]:
    """(1 - sqrt(1 - 4c)) / 2."""
    with decimal.localcontext(DIGITS):
        x, y = 1 - 4 * Decimal(re), -4 * Decimal(im)
        root = (((x * x + y * y).sqrt() + x) / 2).sqrt()
        return (1 - root) / 2, -y / (4 * root)


SPIRAL = ("--center", "{}+{}i".format(*fixed_point("-0.8", "0.156")), "--radius", "1e-100")


class DeepTestCase(WindowTestCase):
    def radius(self) -> Decimal:
        return Decimal(self.wait_for_title(r"radius = (\S+)")[1])

    def assert_detailed(self, picture) -> None:
        colours = picture.colours()
        self.assertGreater(len(colours), 100)
        self.assertLess(max(colours.values()), 0.8 * picture.width * picture.height)


class Following(DeepTestCase):
    def test_the_spiral_changes_its_shape_and_stays_in_the_middle(self):
        self.open(*SPIRAL)
        self.keys("Tab Right Right Right Right Right")
        self.wait_for_title(r"^c = -0\.79\+0\.156i ")
        seen = self.wait_until_steady(self.screenshot)
        self.assert_detailed(seen)
        self.assertNotEqual(seen, self.render(*SPIRAL))
        reopening = self.quit()
        radius = Decimal(reopening["--radius"])
        self.assertLess(radius, Decimal("1e-80"))
        center = map(Decimal, reopening["--center"].removesuffix("i").split("+"))
        for part, expected in zip(center, fixed_point("-0.79", "0.156"), strict=True):
            self.assertLess(abs(part - expected), radius / 1000)

    def test_there_and_back_by_prompt_mouse_and_key_is_the_same_picture(self):
        self.open(*SPIRAL)
        self.keys("Tab")
        self.enter("c = -0.802+0.176i")
        self.wait_for_title(r"^c = -0\.802\+0\.176i  radius = \S+e-1[1-9]\d ")
        self.point_at(100, 100)
        self.xdotool(f"mousedown 3 mousemove --window {self.window} 100 110 mouseup 3")
        self.keys("Right")
        self.wait_for_title(r"^c = -0\.8\+0\.156i  radius = 1e-100 ")
        self.wait_for_picture(self.render(*SPIRAL))

    def test_c_is_held_outside_the_cardioid(self):
        self.open(*SPIRAL)
        self.enter("c = -0.5+0.156i")
        self.wait_for_title(r"^c = -0\.7\d+\+0\.156i  radius = \S+e-\d\d ")

    def test_follow_no_leaves_the_view_alone(self):
        self.open(*SPIRAL, "--follow", "no")
        self.enter("c = -0.79+0.156i")
        self.wait_for_title(r"^c = -0\.79\+0\.156i  radius = 1e-100 ")


class Diving(DeepTestCase):
    def dive(self, depth: str, stop: str, *options: object) -> None:
        self.open(*options)
        self.point_at(200, 70)
        self.keys("Tab space")
        wait_for(lambda: self.radius() < Decimal(depth), self.title)
        self.xdotool(stop)
        self.wait_until_steady(self.title)
        self.assert_detailed(self.screenshot())

    def kept_copy(self):
        path = self.folder / "kept.scene"
        path.write_text(self.kept())
        return path

    def test_a_dive_into_a_julia_set_stops_on_a_key_and_rests_on_the_exact_picture(self):
        self.dive("1e-18", "key space", "-c", "i", "--center", "i", "--radius", "1e-14")
        wait_for(lambda: self.screenshot() == self.render(self.kept_copy()), "the finished picture")
        seen = self.screenshot()
        self.assertEqual(self.render(*itertools.chain(*self.quit().items())), seen)

    def test_a_dive_into_the_mandelbrot_set_stops_on_a_click(self):
        self.dive("1e-3", "click 1", "--preset", "mandelbrot")

    def test_a_dive_ends_at_the_deepest_zoom_and_the_way_out_is_open(self):
        self.open("-c", "i", "--center", "i", "--radius", "2e-10000")
        self.keys("space")
        self.wait_for_title("radius = 1e-10000 ")
        self.keys("minus")
        self.wait_for_title(r"radius = 1\.2e-10000 ")
