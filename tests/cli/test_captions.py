"""Captions and the legend in files."""

import unittest

from tests.support.pictures import Picture
from tests.support.program import render_picture

# Far from the set, and all one dark colour, so that what is light is text.
DARK = ("--palette", "000000 000000", "--center", 5, "--radius", 0.1, "--samples", 1)


def captioned(text: str, size: str = "480x270") -> Picture:
    return render_picture(*DARK, "--size", size, "--caption", text)


def ink(picture: Picture) -> list[tuple[int, int]]:
    light = (i for i, green in enumerate(picture.rgb[1::3]) if green > 128)
    return [(i % picture.width, i // picture.width) for i in light]


def extent(picture: Picture) -> tuple[int, int, int, int]:
    """Left, top, right, bottom."""
    columns, rows = zip(*ink(picture), strict=True)
    return min(columns), min(rows), max(columns), max(rows)


class Captions(unittest.TestCase):
    def test_a_caption_alone_is_centred_at_the_bottom_and_leaves_the_rest_alone(self):
        left, top, right, _ = extent(captioned("One orbit"))
        self.assertAlmostEqual((left + right) / 2, 240, delta=3)
        self.assertGreater(top, 230)
        size = ("--size", "160x90")
        pictures = render_picture(*size), render_picture(*size, "--caption", "One orbit")
        self.assertEqual(*(picture.rgb[: 3 * 160 * 50] for picture in pictures))

    def test_long_ones_wrap_within_the_lower_half_with_or_without_spaces(self):
        for text in "word " * 199 + "end", "m" * 300, "集合" * 150:
            left, top, right, bottom = extent(captioned(text))
            self.assertTrue(left > 20 and right < 460 and top > 135 and bottom < 265, text)
            self.assertGreater(bottom - top, 30)

    def test_hebrew_runs_from_right_to_left(self):
        left_to_right = "\u202d"
        self.assertEqual(captioned("אבג"), captioned(left_to_right + "גבא"))

    def test_arabic_letters_join(self):
        def gaps(text: str) -> int:
            columns = {x for x, _ in ink(captioned(text, "960x540"))}
            return max(columns) - min(columns) + 1 - len(columns)

        self.assertEqual(gaps("سسس"), 0)
        self.assertGreater(gaps("س\u200cس\u200cس"), 0)

    def test_markup_is_only_text(self):
        self.assertGreater(len(ink(captioned("<b>a</b> %s &amp;"))), 5 * len(ink(captioned("a"))))

    def test_a_caption_is_whole_across_tiles(self):
        left, _, right, _ = extent(captioned("_" * 40, "2048x400"))
        columns = {x for x, _ in ink(captioned("_" * 40, "2048x400"))}
        self.assertTrue(left < 1000 and right > 1048)
        self.assertLessEqual(set(range(1000, 1048)), columns)

    def test_a_picture_too_small_for_one_is_still_written(self):
        for size in "1x1", "30x2", "2x30":
            self.assertTrue(captioned("Too small", size).rgb)


class GpuLesson(unittest.TestCase):
    def test_files_get_no_timings(self):
        size = ("--size", "160x90")
        self.assertEqual(render_picture(*size, "--show", "timings"), render_picture(*size))

    def test_the_legend_joins_other_overlays_and_has_the_whole_ramp(self):
        for coloring in "work", "idle":
            view = (*DARK, "--size", "320x200", "--coloring", coloring, "--kernel", "textbook")
            self.assertLess(len(render_picture(*view).colours()), 5)
            picture = render_picture(*view, "--show", "labels")
            ramp = [sum(picture.pixel(x, 172)) for x in range(29, 170, 20)]
            self.assertEqual(ramp, sorted(set(ramp)))
