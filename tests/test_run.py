"""The test runner counts every kind of failure."""

import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PASS = "echo '[ RUN      ] a'; echo '[       OK ] a';"
SKIP = "echo '[ RUN      ] b'; echo '[  SKIPPED ] b'; echo '[  SKIPPED ] 1 test(s), listed below:';"
FAIL = "echo '[ RUN      ] c'; echo '[  ERROR   ] --- 1 != 2'; echo '[  FAILED  ] c';"
CASES = """
import unittest
class Cases(unittest.TestCase):
    def test_passes(self): pass
    def test_skips(self): self.skipTest("no GPU")
    def test_fails_in_part(self):
        with self.subTest(): self.fail("the reason")
"""


class Runner(unittest.TestCase):
    def check(self, files, status, totals, *options):
        with tempfile.TemporaryDirectory() as folder:
            for name in ("tests", "build/tests"):
                Path(folder, name).mkdir(parents=True)
            runner = shutil.copy(Path(__file__).with_name("run.py"), Path(folder, "tests"))
            for name, text in files.items():
                Path(folder, name).write_text(text)
                Path(folder, name).chmod(0o755)
            command = [sys.executable, runner, Path(folder, "build"), *options]
            done = subprocess.run(command, capture_output=True, text=True, check=False)
        self.assertEqual((done.returncode, done.stdout.splitlines()[-1]), (status, totals))
        return done.stdout

    def check_program(self, script, status, totals):
        files = {"tests/test_a.c": "", "build/tests/test_a": f"#!/bin/sh\n{script}"}
        return self.check(files, status, totals)

    def test_passes_and_skips_are_counted_once(self):
        self.check_program(PASS + SKIP, 0, "1 passed, 0 failed, 1 skipped")

    def test_a_failure_is_shown(self):
        output = self.check_program(PASS + FAIL + "exit 1", 1, "1 passed, 1 failed, 0 skipped")
        self.assertIn("1 != 2", output)

    def test_a_crash_after_the_last_test_is_a_failure(self):
        self.check_program(PASS + "kill -KILL $$", 1, "1 passed, 1 failed, 0 skipped")

    def test_an_exit_in_the_middle_of_a_test_is_a_failure(self):
        self.check_program("echo '[ RUN      ] a'", 1, "0 passed, 1 failed, 0 skipped")

    def test_a_program_that_was_not_built_is_a_failure(self):
        self.check({"tests/test_a.c": ""}, 1, "0 passed, 1 failed, 0 skipped")

    def test_python_cases_are_counted(self):
        output = self.check({"tests/test_a.py": CASES}, 1, "1 passed, 1 failed, 1 skipped")
        self.assertIn("the reason", output)

    def test_a_python_file_that_does_not_load_is_a_failure(self):
        self.check({"tests/test_a.py": "import absent"}, 1, "0 passed, 1 failed, 0 skipped")

    def test_every_file_is_either_quick_or_long(self):
        files = {
            "tests/test_a.c": "// Long test: it is slow.",
            "build/tests/test_a": f"#!/bin/sh\n{PASS}",
            "tests/test_b.py": f"# Long test: it is slow.{CASES}",
            "tests/test_c.c": "",
            "build/tests/test_c": f"#!/bin/sh\n{SKIP}",
        }
        self.check(files, 0, "0 passed, 0 failed, 1 skipped", "--quick")
        self.check(files, 1, "2 passed, 1 failed, 1 skipped", "--long")
        self.check(files, 1, "2 passed, 1 failed, 2 skipped", "--jobs=2")
