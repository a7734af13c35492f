"""Tests of the mathematics that `info` prints, and of c by name."""

from tests.support.program import FolderTestCase, info, run


class Analysis(FolderTestCase):
    def test_the_rabbit_has_its_known_values(self):
        found = info("--preset", "rabbit", "--rays", "2/14, 9/7")
        self.assertEqual(found["rays"], "1/7 2/7")
        self.assertEqual((found["# connected"], found["# period"]), ("yes", "3"))
        self.assertEqual(found["# ray 2/7"], "-0.2763376236+0.4797279843i")
        self.assertEqual(found["# fixed-point 1"], found["# ray 1/7"])
        self.assertAlmostEqual(float(found["# area"]), 1.307, delta=0.003)

    def test_dust_has_no_period_and_no_area(self):
        found = info()
        self.assertEqual((found["# connected"], found["# area"]), ("no", "0"))
        self.assertNotIn("# period", found)

    def test_a_set_with_no_interior_has_no_area(self):
        for scene in ("-c", "-0.75+0.000001i"), ("-c", "segment", "--size", "1920x1200"):
            for limit in "auto", 100:
                self.assertEqual(info(*scene, "--iterations", limit)["# area"], "0")

    def test_what_is_not_settled_has_a_share_and_no_area(self):
        self.assertEqual(info("-c", "rabbit")["# undecided"], "0")
        cusp = ("--set", "mandelbrot", "--radius", "1e-26", "--center")
        found = info(*cusp, "0.2500000000000005")
        self.assertEqual((found["# undecided"], found["# area"]), ("1", "unknown"))

    def test_an_undecided_rim_gives_bounds_on_the_area(self):
        """About a fifth of this view is undecided, so even the coarsest grid finds some."""
        found = info("-c", "-0.3905408702184-0.586787907347i", "--radius", 0.01, "--size", "64x64")
        least, most = map(float, found["# area"].split(" to "))
        self.assertTrue(0 < least < most)
        self.assertAlmostEqual((most - least) / 0.02**2, float(found["# undecided"]), delta=0.02)

    def test_a_name_suits_the_power_in_any_order(self):
        path = self.folder / "a.scene"
        self.assertEqual(info("-c", "bulb 1/2", "--power", 3)["c"], "1i")
        path.write_text("c = bulb 1/2\npower = 3\n")
        self.assertEqual(info(path)["c"], "1i")
        path.write_text("c = bulb 1/2\n")
        self.assertEqual(info(path, "--power", 3)["c"], "1i")

    def test_a_name_of_another_power_is_refused(self):
        done = run("info", "-c", "rabbit", "--power", 3)
        self.assertEqual(done.returncode, 2)
        self.assertIn("belongs to power 2", done.stderr)
