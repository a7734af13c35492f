"""The doctor command, on this machine as it is and with parts of it taken away."""

import os
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from tests.support.program import run, succeed
from tests.window.driver import WindowTestCase

NO_DISPLAY = {name: value for name, value in os.environ.items() if name != "DISPLAY"}


def doctor_report(environment: dict[str, str], *options: object) -> dict[str, str]:
    """The report by topic, with a topic's lines joined. Doctor must exit with 0."""
    report: dict[str, str] = {}
    for line in succeed("doctor", *options, env=environment).splitlines():
        topic, text = line[:9].strip(), line[9:]
        report[topic] = report.get(topic, "") + text + "\n"
    return report


def gpu_names() -> tuple[str, ...]:
    """Asks the driver, so that a fault in juliaview cannot pass for the lack of a GPU."""
    if not shutil.which("nvidia-smi"):
        return ()
    query = ["nvidia-smi", "--query-gpu=name", "--format=csv,noheader"]
    done = subprocess.run(query, capture_output=True, text=True, check=False)
    return () if done.returncode else tuple(done.stdout.splitlines())


class WithoutDisplay(unittest.TestCase):
    def test_it_gives_the_cure_and_still_succeeds(self):
        report = doctor_report(NO_DISPLAY)
        self.assertRegex(report["OpenGL"], "^problem: no display.*juliaview render")
        self.assertIn("into files only", report["Result"])

    def test_a_display_name_cannot_command_the_terminal(self):
        report = doctor_report({**os.environ, "DISPLAY": "\x1b[2J\n"})
        self.assertIn("DISPLAY=?[2J?", report["OpenGL"])

    def test_it_names_the_threads_and_the_widest_vectors_of_the_cpu(self):
        flags = set(Path("/proc/cpuinfo").read_text().split())
        line = doctor_report(NO_DISPLAY, "--threads", 3)["CPU"]
        self.assertRegex(line, r"^ok: 3 threads, .* \d+ floats wide")
        if {"avx512f", "avx512dq", "avx512bw", "avx512vl"} <= flags:
            self.assertIn("16 floats", line)
        elif {"avx2", "fma", "bmi2"} <= flags:
            self.assertIn("8 floats", line)

    def test_without_a_gpu_it_gives_the_cause_and_the_cure_that_render_gives(self):
        hidden = {**NO_DISPLAY, "CUDA_VISIBLE_DEVICES": ""}
        report = doctor_report(hidden)
        cause = re.fullmatch(r"problem: (.*(CUDA|NVIDIA).*: .+\n)", report["GPU"])
        self.assertTrue(cause, report["GPU"])
        self.assertIn(cause[1], run("info", "--backend", "cuda", env=hidden).stderr)
        self.assertIn("with the CPU", report["Result"])

    def test_it_names_the_runtime_unless_it_was_built_without_cuda(self):
        report = doctor_report({**NO_DISPLAY, "CUDA_VISIBLE_DEVICES": ""})
        if "built without CUDA" in report["GPU"]:
            self.assertEqual(report["Runtime"], "none\n")
        else:
            self.assertRegex(report["Runtime"], r"^CUDA \d\d\.\d+$")
            self.assertRegex(report["Driver"], r"^(none|CUDA \d+\.\d+)$")


class WithDisplay(WindowTestCase):
    def gpu_report(self, **environment: str) -> dict[str, str]:
        report = doctor_report(self.env | environment)
        if not gpu_names() or report["Runtime"] == "none\n":
            self.skipTest("no GPU")
        return report

    def test_it_names_the_gl_renderer(self):
        report = doctor_report(self.env)
        self.assertRegex(report["OpenGL"], r"^ok: .+, version [34]\.\d")
        self.assertIn("in a window", report["Result"])

    def test_an_old_opengl_gets_the_cure(self):
        old = {"__GLX_VENDOR_LIBRARY_NAME": "mesa", "MESA_GL_VERSION_OVERRIDE": "2.1"}
        self.assertRegex(doctor_report(self.env | old)["OpenGL"], "^problem: .*OpenGL 3.3.*driver")

    def test_a_gpu_is_named_as_its_driver_names_it_and_passes(self):
        report = self.gpu_report()
        self.assertTrue(report["GPU 0"].startswith(gpu_names()), report["GPU 0"])
        self.assertIn("ok: adds two vectors", report["GPU 0"])
        self.assertIn("with the GPU", report["Result"])

    def test_interop_works_where_the_gpu_draws_the_screen(self):
        report = self.gpu_report()
        if "NVIDIA" not in report["OpenGL"]:
            self.skipTest("no display on the GPU: set JULIAVIEW_DISPLAY")
        self.assertRegex(report["Interop"], "^ok: ")

    def test_a_screen_drawn_by_mesa_gets_the_prime_advice(self):
        report = self.gpu_report(**{"__GLX_VENDOR_LIBRARY_NAME": "mesa"})
        self.assertRegex(report["Interop"], "^problem: .*another GPU.*__NV_PRIME_RENDER_OFFLOAD=1")
        self.assertIn("with the GPU", report["Result"])
