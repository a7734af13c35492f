"""Tests of what `bench` prints. They say nothing of how fast anything is."""

import csv
import os
import re
import unittest

from tests.support.program import run, succeed

KERNELS = ["book", "textbook", "unrolled", "tuned"]
SMALL = ["--backend=cpu", "--threads=1", "--size=32x18"]
SCENE = [*SMALL, "-c", "-1", "--iterations=100"]
HEADINGS = ["scene", "kernel", "arithmetic", "ms", "plan ms", "speed-up", "G steps/s", "of peak"]
NO_GPU = os.environ | {"CUDA_VISIBLE_DEVICES": ""}


def records(*options: object) -> list[dict[str, str]]:
    return list(csv.DictReader(succeed("bench", "--csv", *options).splitlines()))


def table(*options: object) -> list[dict[str, str]]:
    _, _, *rows = succeed("bench", *options).splitlines()
    return [dict(zip(HEADINGS, row.split(), strict=True)) for row in rows]


class Csv(unittest.TestCase):
    def test_a_scene_has_a_row_for_each_kernel(self):
        rows = records(*SCENE)
        self.assertEqual([row["kernel"] for row in rows], KERNELS)
        for row in rows:
            self.assertEqual(list(row), ["scene", "backend", "kernel", "ms"])
            self.assertEqual((row["scene"], row["backend"]), ("scene", "cpu"))
            self.assertGreater(float(row["ms"]), 0)

    def test_a_forced_kernel_is_timed_alone(self):
        self.assertEqual([r["kernel"] for r in records(*SCENE, "--kernel=unrolled")], ["unrolled"])

    def test_a_limit_past_the_simple_kernels_leaves_the_tuned_kernel(self):
        self.assertEqual([r["kernel"] for r in records(*SCENE, "--iterations=2e6")], ["tuned"])

    def test_without_a_scene_the_suite_runs_on_each_kernel(self):
        rows = records(*SMALL, "--size=16x9")
        names = list(dict.fromkeys(row["scene"] for row in rows))
        self.assertLessEqual(
            {"spirals", "rabbit", "siegel", "mandelbrot", "deep-1e-1000"}, set(names)
        )
        self.assertEqual(
            [(row["scene"], row["kernel"]) for row in rows],
            [
                (name, kernel)
                for name in names
                for kernel in (["tuned"] if name.startswith("deep-") else KERNELS)
            ],
        )

    def test_the_note_of_a_missing_gpu_stays_out_of_the_results(self):
        done = run("bench", "--csv", *SCENE, "--backend=auto", env=NO_GPU)
        self.assertEqual(done.returncode, 0)
        self.assertEqual(len(done.stderr.splitlines()), 1)
        rows = csv.DictReader(done.stdout.splitlines())
        self.assertEqual([row["backend"] for row in rows], ["cpu"] * len(KERNELS))


class Table(unittest.TestCase):
    def test_it_opens_with_the_device_the_size_and_the_headings(self):
        device, headings, *_ = succeed("bench", *SCENE).splitlines()
        self.assertRegex(device, r"^cpu: 1 thread, .*; 32 x 18$")
        self.assertEqual(re.sub(" +", " ", headings), " ".join(HEADINGS))

    def test_the_speed_up_is_over_the_textbook_kernel(self):
        rows = table(*SCENE, "--arithmetic=double")
        self.assertEqual([row["kernel"] for row in rows], KERNELS)
        self.assertEqual(rows[1]["speed-up"], "1.00x")
        for row in rows:
            self.assertEqual(row["arithmetic"], "double")
            self.assertRegex(row["speed-up"], r"^\d+\.\d+x$")
            self.assertRegex(row["of peak"], r"^\d+%$")
            for heading in ("ms", "plan ms", "G steps/s"):
                self.assertRegex(row[heading], r"^\d+\.\d+$")

    def test_what_was_not_measured_is_a_dash(self):
        (row,) = table(*SCENE, "--kernel=tuned", "--samples=4")
        self.assertEqual([row["speed-up"], row["G steps/s"], row["of peak"]], ["-"] * 3)

    def test_steps_that_are_jumped_over_give_no_rate(self):
        (row,) = table(*SMALL, "--kernel=tuned", "-c", "0.25000000001")
        self.assertEqual([row["G steps/s"], row["of peak"]], ["-"] * 2)


class Refusals(unittest.TestCase):
    def test_wrong_input_gets_one_line_that_names_it(self):
        for options, cause in [
            (["--kernel=fastest"], "tuned"),
            (["--kernel=textbook", "--iterations=2e6"], "1000000"),
            (["--kernel=textbook", "--block=64x64"], "1024"),
            (["--power=8", "--bailout=1e9", "--arithmetic=float"], "bailout"),
            (["--output=times.png"], "output"),
        ]:
            with self.subTest(options):
                done = run("bench", *SCENE, *options)
                self.assertEqual(done.returncode, 2)
                self.assertEqual(len(done.stderr.splitlines()), 1)
                self.assertIn(cause, done.stderr)

    def test_asking_for_a_missing_gpu_fails(self):
        done = run("bench", *SCENE, "--backend=cuda", env=NO_GPU)
        self.assertEqual((done.returncode, done.stdout), (1, ""))
