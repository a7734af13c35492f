"""A short tour, for the tests of `animate`."""

from tests.support.program import FolderTestCase, run

TOUR = """\
size = 96x54
c = i
center = i
[step]
radius = 1.5
hold = 0.2
[step]
radius = 0.1
seconds = 1
hold = 0.3
"""
FRAMES = 15  # At 10 a second.


class VideoTestCase(FolderTestCase):
    def setUp(self) -> None:
        super().setUp()
        self.tour = self.folder / "a.tour"
        self.tour.write_text(TOUR)
        self.frames = self.folder / "frames"
        self.animate = ["animate", self.tour, "--backend", "cpu", "--fps", "10"]

    def assert_refused(self, words: str, *options: object, status: int = 2, **how) -> None:
        done = run(*self.animate, *options, **how)
        self.assertEqual((done.returncode, done.stderr.count("\n")), (status, 1), done.stderr)
        self.assertIn(words, done.stderr)
