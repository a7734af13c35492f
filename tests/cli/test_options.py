"""Tests of the command line: options, refusals, --help and `info`."""

import re
import unittest
from pathlib import Path

from tests.support.program import FolderTestCase, info, run, settings_of, succeed

DOCS = Path(__file__).resolve().parents[2] / "docs"
COMMANDS = ["render", "info", "bench", "doctor"]


def presets() -> list[str]:
    return [line.split()[0] for line in succeed("--help").split("\nPresets")[1].splitlines()[1:]]


class Info(unittest.TestCase):
    def test_the_default_scene_is_the_books_c_with_the_rest_on_auto(self):
        scene = info()
        self.assertEqual(scene["c"], "-0.8+0.156i")
        self.assertEqual((scene["center"], scene["radius"]), ("0", "1"))
        for name in ("iterations", "samples", "kernel", "arithmetic"):
            self.assertEqual(scene[name], "auto")
            self.assertNotEqual(scene[f"# {name}"], "auto")

    def test_the_analysis_tells_what_was_forced(self):
        scene = info("--iterations=77", "--samples=4", "--kernel=textbook", "--arithmetic=double")
        found = [scene[f"# {name}"] for name in ("iterations", "samples", "kernel", "arithmetic")]
        self.assertEqual(found, ["77", "4", "textbook", "double"])

    def test_a_view_too_close_for_float_gets_double(self):
        self.assertEqual(
            info("-c", "i", "--center", "i", "--radius", 1e-9)["# arithmetic"], "double"
        )

    def test_no_digit_is_lost(self):
        c = f"-0.8{'123456789' * 300}+0.156{'987654321' * 300}i"
        self.assertEqual(info("-c", c)["c"], c)

    def test_what_it_prints_gives_the_same_scene_as_options(self):
        for preset in presets():
            with self.subTest(preset):
                scene = settings_of(info("--preset", preset, "--rotation", 1 / 3))
                again = info(*(f"--{name}={value}" for name, value in scene.items()))
                self.assertEqual(settings_of(again), scene)

    def test_a_full_disk_behind_standard_output_is_a_failure(self):
        with open("/dev/full", "w") as full:
            done = run("info", stdout=full)
        self.assertEqual(done.returncode, 1)
        self.assertIn("standard output", done.stderr)


class Order(unittest.TestCase):
    def test_an_option_changes_a_preset_wherever_it_stands(self):
        scene = info("--radius", 3, "--preset", "basilica")
        self.assertEqual((scene["c"], scene["radius"]), ("-1", "3"))

    def test_the_last_of_two_options_wins(self):
        self.assertEqual(info("-c", "1", "--c", "-1")["c"], "-1")
        self.assertEqual(info("--preset", "book", "--preset", 2), info("--preset", "rabbit"))

    def test_options_may_come_before_the_command(self):
        self.assertIn("power = 3\n", succeed("--power", 3, "info"))


class Refusals(FolderTestCase):
    def assert_refused(self, arguments: list[str], *parts: str):
        with self.subTest(arguments):
            done = run(*arguments, cwd=self.folder)
            self.assertEqual((done.returncode, done.stdout), (2, ""))
            self.assertRegex(done.stderr, r"\Ajuliaview: [^\n]+\n\Z")
            for part in parts:
                self.assertIn(part, done.stderr)
            self.assertEqual(self.names_in_folder(), [])

    def test_a_wrong_value_gets_a_line_with_the_option_and_what_would_do(self):
        for option, value, cure in [
            ("--c", "0,285", "0.285"),
            ("--radius", "0", "1e-10000"),
            ("--iterations", "", "auto or a whole number"),
            ("--size", "70000x10", "65535"),
            ("--kernel", "fast", "tuned"),
            ("--preset", "bunny", "rabbit"),
            ("--backend", "gpu", "cuda"),
            ("--device", "-1", "from 0"),
            ("--threads", "0", "from 1 to 1024"),
            ("--vectors", "sse", "avx2"),
        ]:
            self.assert_refused(["render", option, value, "-o", "a.png"], option, cure)

    def test_an_unknown_option_gets_the_nearest(self):
        self.assert_refused(["--centre", "0"], "'--centre'", "--center")
        self.assert_refused(["info", "--treads=2"], "--threads")
        self.assert_refused(["info", "-x"], "'-x'", "--help")

    def test_a_value_must_be_there_just_when_the_option_takes_one(self):
        self.assert_refused(["info", "--radius"], "--radius needs a value")
        self.assert_refused(["render", "-o"], "-o needs a value")
        self.assert_refused(["bench", "--csv=yes"], "--csv takes no value")

    def test_an_option_of_another_command_is_refused(self):
        self.assert_refused(["-o", "a.png"], "--output", "window")
        self.assert_refused(["render", "--fullscreen", "-o", "a.png"], "--fullscreen", "render")
        self.assert_refused(["info", "--csv"], "--csv", "info")
        self.assert_refused(["doctor", "-c", "i"], "--c", "doctor")

    def test_a_word_that_is_no_command_is_refused(self):
        self.assert_refused(["rendre"], "'rendre'", "render")
        self.assert_refused(["render", "a.scene", "a.png"], "'a.png'", "-o")
        self.assert_refused(["doctor", "a.scene"], "'a.scene'", "no file")
        self.assert_refused(["info", "--", "a.scene"], "'a.scene'")
        self.assert_refused(["info", "-c", "-0.8", "+", "0.156i"], "quotes")

    def test_render_needs_a_file_of_a_known_kind(self):
        self.assert_refused(["render"], "-o")
        for name in ("a.jpg", "png", "a.png/", ""):
            self.assert_refused(["render", "-o", name], "--output", ".png or .npy")

    def test_a_scene_that_cannot_be_drawn_gives_no_file(self):
        endless = ["--kernel", "textbook", "--iterations", "2000000"]
        self.assert_refused(["render", *endless, "-o", "a.png"], "iterations")

    def test_quoted_text_cannot_command_the_terminal_or_break_the_line(self):
        self.assert_refused(["info", "-c", "a\x1b[2J\n\x9bb"], "'a?[2J???b'")

    def test_long_text_is_cut_between_characters(self):
        for start in ("", "a", "aa"):
            self.assert_refused(["info", "-c", start + "\u2603" * 5000], "\u2603...'", "such as")


class Help(unittest.TestCase):
    def test_the_version_is_one_line(self):
        self.assertRegex(succeed("--version"), r"\Ajuliaview \d+\.\d+\.\d+\n\Z")

    def test_help_names_every_command_and_setting(self):
        text = succeed("-h")
        for word in COMMANDS + [f"--{name} " for name in settings_of(info())]:
            self.assertIn(word, text)

    def test_each_command_has_help_with_its_own_options(self):
        for command in COMMANDS:
            text = succeed(command, "--help")
            self.assertIn(f"Examples:\n  juliaview {command}", text)
            self.assertEqual("--output" in text, command == "render")
            self.assertEqual("--radius" in text, command != "doctor")

    def test_the_options_in_every_example_are_accepted(self):
        for command in [[], *([name] for name in COMMANDS)]:
            examples = re.findall(r"^  juliaview(.*)", succeed(*command, "--help"), re.MULTILINE)
            self.assertTrue(examples)
            for example in examples:
                self.assertIn("juliaview", succeed(*example.split(), "--version"))


class Manual(unittest.TestCase):
    def test_every_setting_has_a_row_with_its_default(self):
        text = (DOCS / "settings.md").read_text(encoding="utf-8")
        for name, default in settings_of(info()).items():
            self.assertIn(f"| `{name}` | `{default}` |", text)

    def test_every_preset_has_a_row_with_its_key(self):
        text = (DOCS / "settings.md").read_text(encoding="utf-8")
        for key, name in enumerate(presets(), 1):
            self.assertIn(f"| {key if key <= 9 else 'none'} | `{name}` |", text)

    def test_every_other_option_is_described(self):
        text = (DOCS / "commands.md").read_text(encoding="utf-8")
        helps = [succeed("--help"), *(succeed(command, "--help") for command in COMMANDS)]
        for name in set(re.findall(r"--([a-z][a-z-]*)", "".join(helps))) - set(info()):
            self.assertIn(f"`--{name}", text)
