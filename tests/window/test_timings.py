"""The chart of timings, in the real window."""

# Long test: it waits for the slowest kernels to be timed.

import re

from tests.support.program import wait_for
from tests.window.driver import WindowTestCase

KERNEL_BLUE = (89, 191, 255)
GREY = ("--palette", "000000 ffffff")  # So that only the chart is blue.
FIGURES = r"(?m)^# (.*) = ([\d.]+) ms kernel, ([\d.]+) ms copy, ([\d.]+) ms draw$"


class Timings(WindowTestCase):
    def count_bars(self) -> int:
        """Each is a run of blue down the column where bars start: the first with a long one."""
        picture = self.screenshot()
        for x in range(picture.width):
            column = "".join("#" if picture.pixel(x, y) == KERNEL_BLUE else " " for y in range(100))
            if bars := re.findall("#{5,}", column):
                return len(bars)
        return 0

    def wait_for_bars(self, count: int) -> None:
        wait_for(lambda: self.count_bars() == count, lambda: f"{count} bars: {self.count_bars()}")

    def figures(self) -> dict[str, list[float]]:
        self.quit()
        rows = re.findall(FIGURES, self.out.read_text())
        return {name: list(map(float, times)) for name, *times in rows}

    def test_each_kernel_keeps_its_bar_while_only_the_colours_change(self):
        self.open("--stats", "--show", "none", *GREY)
        for count, keys in enumerate(("t", "k", "bracketright k"), start=1):
            self.keys(keys)
            self.wait_for_bars(count)
        figures = self.figures()
        self.assertEqual(list(figures), ["tuned, CPU", "book, CPU", "textbook, CPU"])
        for kernel, _, draw in figures.values():
            self.assertGreater(kernel, 0)
            self.assertGreater(draw, 0)

    def test_another_scene_starts_a_new_chart(self):
        self.open("--stats", "--show", "timings", *GREY)
        self.wait_for_bars(1)
        self.keys("k")
        self.wait_for_bars(2)
        self.enter("c = -1")
        self.wait_for_title("^c = -1 ")
        self.wait_until_steady(self.count_bars)
        self.wait_for_bars(1)
        self.assertEqual(list(self.figures()), ["book, CPU"])

    def test_a_kernel_of_many_slices_gets_a_bar_over_a_steady_picture_and_keys_work(self):
        slow = ("-c", -1, "--kernel", "textbook", "--iterations", 3000, "--samples", 2, *GREY)
        self.open("--show", "timings", *slow)
        self.wait_for_bars(1)
        middle = slice(3 * 320 * 50, 3 * 320 * 120)
        expected = self.render(*slow).rgb[middle]
        wait_for(lambda: self.screenshot().rgb[middle] == expected, "the finished picture")
        for _ in range(10):
            self.assertEqual(self.screenshot().rgb[middle], expected)
        self.keys("Tab")
        self.wait_for_picture(self.render(*slow))

    def test_it_redraws_only_while_the_chart_shows(self):
        self.open("--show", "timings", *GREY)
        self.wait_for_bars(1)
        self.keys("t")
        self.wait_until_steady(self.wakings)
        self.assertEqual(self.count_bars(), 0)
