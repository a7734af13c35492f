"""The limits of docs/limits.md, and values that are no number."""

# Long test: it reads the largest files that are allowed.

import resource
from pathlib import Path

from tests.support.program import FolderTestCase, info, program, run

MEMORY_CAP = 10**9
LAST_AND_NEXT = [
    ("power", "8", "9", "2 to 8"),
    ("c", "1e9-1e9i", "1000000001i", "1000000000"),
    ("center", "-1e9", "-1000000001", "1000000000"),
    ("point", "1e9", "2e9", "1000000000"),
    ("radius", "1e9", "1000000001", "1000000000"),
    ("map-radius", "1e-10000", "9e-10001", "1e-10000"),
    ("radius", "1", "9e-10001", "1e-10000"),
    ("point", "0." + "7" * 24000, "0." + "7" * 24001, "24000 digits"),
    ("point", "1e-100000", "1e-100001", "100000"),
    ("rotation", "-1e9", "-1.1e9", "1000000000"),
    ("offset", "1e9", "1.1e9", "1000000000"),
    ("iterations", "2000000000", "2000000001", "2000000000"),
    ("bailout", "1e15", "1.1e15", "1e15"),
    ("bailout", "2", "1.9", "from 2"),
    ("density", "1e-6", "9e-7", "1e-6"),
    ("samples", "64", "65", "64"),
    ("size", "65535x65535", "1x65536", "65535"),
    ("block", "32x32", "33x32", "1024"),
    ("palette", "#123 " * 1024, "#123 " * 1025, "1024 colours"),
    ("caption", "é" * 500, "é" * 500 + ".", "1000"),
    ("rays", " ".join(f"{n}/99" for n in range(24)), " ".join(f"{n}/99" for n in range(25)), "24"),
    ("rays", "1/1000000000", "1/1000000001", "1000000000"),
    ("c", "cardioid 1/1000", "cardioid 1/1001", "1000"),
    ("seconds", "86400", "86401", "86400"),
    ("hold", "86400", "86401", "86400"),
]
NO_NUMBERS = ["", "nan", "NaN", "inf", "-inf", "infinity", "1e999999999999999999999", "-", "."]


def cap_memory() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))


class LimitsTestCase(FolderTestCase):
    @classmethod
    def setUpClass(cls) -> None:
        # AddressSanitizer reserves terabytes of addresses as it starts.
        cls.capped = b"__asan_init" not in Path(program()).read_bytes()

    def write(self, name: str, text: str) -> Path:
        (self.folder / name).write_text(text, encoding="utf-8")
        return self.folder / name

    def assert_refused(self, arguments: list, *parts: str) -> None:
        before = self.names_in_folder()
        done = run(*arguments, cwd=self.folder, preexec_fn=cap_memory if self.capped else None)
        self.assertEqual((done.returncode, done.stdout), (2, ""), done.stderr)
        self.assertRegex(done.stderr, r"\Ajuliaview: [^\n]+\n\Z")
        for part in parts:
            self.assertIn(part, done.stderr)
        self.assertEqual(self.names_in_folder(), before)


class Limits(LimitsTestCase):
    def test_the_last_value_is_taken_and_the_next_is_refused_with_the_limit(self):
        for name, last, past, limit in LAST_AND_NEXT:
            with self.subTest(name=name, past=past[:20]):
                path = self.write("a.tour", f"c = 9\n[step]\n[step]\n{name} = {last}\n")
                self.assertEqual(info(path)["c"], "9")
                self.write("a.tour", f"[step]\n{name} = {past}\n")
                self.assert_refused(["info", path], f"line 2: {name}: ", limit)

    def test_a_value_that_fills_the_largest_file_is_refused(self):
        for start, filling, limit in [
            ("c = 0.", "3", "digits"),
            ("palette = ", "#123 ", "colours"),
            ("caption = ", "x", "1000"),
            ("", "x\n", "name = value"),
        ]:
            path = self.write("a.scene", start + filling * (16_000_000 // len(filling)))
            self.assert_refused(["info", path], limit)

    def test_files_past_their_limits_are_refused(self):
        self.assert_refused(["info", self.write("a.tour", "[step]\n" * 100_001)], "100000 steps")
        self.assert_refused(["info", self.write("a.par", "a{}\n" * 10_001)], "10000 entries")
        for name, limit in [("b.scene", "16 MiB"), ("b.kfr", "16 MiB"), ("b.xpf", "16 MiB")]:
            with open(self.folder / name, "wb") as sparse:
                sparse.truncate(2**32)
            self.assert_refused(["info", name], limit)
        self.assert_refused(["info", "--palette", "b.kfr"], "16384 KiB")
        self.assert_refused(["info", "--palette", self.write("a.map", "\n" * 262_145)], "256 KiB")

    def test_the_last_step_of_the_longest_tour_opens(self):
        steps = "".join(f"[step]\nc = {number}\n" for number in range(100_000))
        self.assertEqual(info(self.write("a.tour", steps), "--step", 100_000)["c"], "99999")

    def test_options_past_their_limits_are_refused(self):
        video = ["animate", self.write("a.tour", "hold = 5000\n"), "--backend", "cpu"]
        for arguments, limit in [
            (["render", "--threads", 1025, "-o", "a.png"], "1024"),
            (["render", "--kernel", "book", "--iterations", 1000001, "-o", "a.png"], "1000000"),
            (["--size", "16385x1"], "16384"),
            ([*video, "--fps", 241, "-o", "a.mp4"], "240"),
            ([*video, "--fps", 201, "-o", "a.mp4"], "1000000 frames"),
            ([*video, "--size", "8193x1", "-o", "a.mp4"], "8192"),
            ([*video, "--shard", "1/1000001", "--frames", "f"], "1000000"),
            ([*video, "--fps", 51, "--size", "1x1", "-o", "a.gif"], "50 frames"),
            ([*video, "-o", "a.gif"], "1000 million"),
        ]:
            with self.subTest(arguments[-4:]):
                self.assert_refused([*arguments, "--backend", "cpu"], limit)


class NoNumbers(LimitsTestCase):
    def test_an_option_refuses_them(self):
        for name in ("fps", "shard", "threads", "device", "radius", "c"):
            for value in NO_NUMBERS:
                with self.subTest(name=name, value=value):
                    self.assert_refused(["animate", f"--{name}={value}"], f"--{name}: ")
        for value in [*NO_NUMBERS, "0", "-1"]:
            self.assert_refused(["info", f"--step={value}"], "--step: ")

    def test_a_step_refuses_them(self):
        for start in ("seconds =", "hold =", "path =", "path = circle about", "backend ="):
            for value in NO_NUMBERS:
                with self.subTest(start=start, value=value):
                    path = self.write("a.tour", f"[step]\n[step]\n{start} {value}\n")
                    self.assert_refused(["info", path], f"line 3: {start.split()[0]}: ")

    def test_no_kind_of_file_has_a_radius_of_0_or_less(self):
        for value in ("0", "-0", "-1", "nan", "inf"):
            for name, text in [
                ("a.scene", f"radius = {value}"),
                ("a.kfr", f"Re: 0\nIm: 0\nZoom: {value}"),
                ("a.xpf", f"(view 0 0 1 {value})"),
            ]:
                with self.subTest(text):
                    self.assert_refused(["info", self.write(name, text)], name)
