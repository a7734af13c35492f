"""Tests of FILE and --resume: scene files, and the scenes that PNGs carry."""

import os
import struct
import zlib
from pathlib import Path

from tests.support.pictures import read_png
from tests.support.program import (
    FolderTestCase,
    info,
    render_counts,
    render_picture,
    run,
    settings_of,
    succeed,
)

SAVED = Path(__file__).resolve().parents[1] / "files" / "saved"
SMALL = ["--backend", "cpu", "--size", "48x32"]
CLEAN = "c = -0.4+0.6i\nradius = 0.5\nset = mandelbrot\n"


def chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png_with(*chunks: bytes) -> bytes:
    """A black pixel, with these chunks behind it."""
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 1, 1, 8, 2, 0, 0, 0))
    pixels = chunk(b"IDAT", zlib.compress(bytes(4)))
    return b"".join([b"\x89PNG\r\n\x1a\n", header, pixels, *chunks, chunk(b"IEND", b"")])


class FileTestCase(FolderTestCase):
    def write(self, content: str | bytes, name: str = "a.scene") -> Path:
        path = self.folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def assert_refused(self, arguments: list[object], *parts: str, **options):
        done = run("info", *arguments, **options)
        self.assertEqual((done.returncode, done.stdout), (2, ""))
        self.assertRegex(done.stderr, r"\Ajuliaview: [^\n]+\n\Z")
        for part in parts:
            self.assertIn(part, done.stderr)


class SceneFiles(FileTestCase):
    def test_they_read_the_same_however_they_were_typed_or_saved(self):
        expected = settings_of(info("-c", "-0.4+0.6i", "--radius", 0.5, "--set", "mandelbrot"))
        for text in [
            CLEAN,
            CLEAN.rstrip(),
            CLEAN.upper(),
            "\ufeff" + CLEAN.replace("\n", "\r\n"),
            CLEAN.replace("\n", "\r"),
            CLEAN.replace("\n", " \n\n \t# radius = 3\n\t"),
            CLEAN.replace(" = ", "="),
            CLEAN.replace(" ", "\u00a0"),
            CLEAN.replace("\n", " # it's = 'so'\n"),
            CLEAN.replace("\n", "#bad\n"),
            CLEAN.replace("= ", '= "').replace("\n", '" # a "remark"\n'),
            CLEAN.replace("= ", "= '").replace("\n", "'\n"),
            CLEAN.replace("= ", "= \u201c").replace("\n", "\u201d\n"),
            "radius = 9\n" + CLEAN,
        ]:
            with self.subTest(text):
                self.assertEqual(settings_of(info(self.write(text))), expected)

    def test_what_info_prints_is_one_even_through_a_pipe(self):
        text = succeed("info", "--preset", "book", "--rotation", 1 / 3)
        self.assertEqual(succeed("info", self.write(text)), text)
        self.assertEqual(succeed("info", "/dev/stdin", input=text), text)

    def test_a_file_changes_a_preset_and_options_change_the_file(self):
        path = self.write("radius = 3\npower = 4\n")
        scene = info("--power", 5, path, "--preset", "basilica")
        self.assertEqual((scene["c"], scene["radius"], scene["power"]), ("-1", "3", "5"))
        self.assertEqual(scene["size"], info()["size"])

    def test_a_mistake_names_the_file_the_line_and_the_cause(self):
        for line, cause in [
            ("radios = 2", "nearest is 'radius'"),
            ("radius 2", "name = value"),
            ("c = 0,285 # dust", "0.285"),
            ("radius = # none", "radius"),
            ('radius = "2', "radius"),
        ]:
            with self.subTest(line):
                path = self.write(f"# Mine\r\n\r\n{line}\r\n")
                self.assert_refused([path], f"'{path}'", "line 3:", cause)

    def test_what_is_no_scene_file_gets_the_reason(self):
        self.assert_refused([self.folder / "absent.scene"], "absent.scene", "No such file")
        self.assert_refused([self.folder], "Is a directory")
        self.assert_refused([self.write("")], "empty")
        self.assert_refused([self.write(CLEAN.encode("utf-16"))], "UTF-16", "UTF-8")

    def test_the_limit_is_16_mib(self):
        self.assertEqual(info(self.write("#" * (2**24 - 6) + "\nc = 1"))["c"], "1")
        self.assert_refused([self.write("#" * (2**24 + 1))], "16 MiB")
        self.assert_refused(["/dev/zero"], "16 MiB")


class Pictures(FileTestCase):
    def render(self, *options: object, name: str = "a.png") -> Path:
        succeed("render", *options, "-o", self.folder / name)
        return self.folder / name

    def test_a_picture_drawn_from_itself_is_the_same_file(self):
        path = self.render(*SMALL, "--preset", "rabbit", "--rotation", 1 / 3, "--offset", 0.1)
        before = path.read_bytes()
        self.assertEqual(self.render(path, "--backend", "cpu").read_bytes(), before)

    def test_every_digit_and_every_setting_is_carried(self):
        digits = "123456789" * 2666 + "12345"
        long = ["-c", f"-0.8{digits}+0.1{digits}i", "--center", f"0.1{digits}-0.2{digits}i"]
        path = self.render(*SMALL, *long)
        self.assertEqual(info(path)["c"], long[1])
        self.assertEqual(info(path, "--preset", "book"), info(*SMALL, *long))

    def test_another_size_gives_the_same_view(self):
        path = self.render(*SMALL, "--preset", "rabbit", "--center", "0.2i", "--arithmetic=double")
        small, large = render_counts(path), render_counts(path, "--size", "144x96")
        for row, counts in enumerate(small):
            for count, again in zip(counts, large[3 * row + 1][1::3], strict=True):
                self.assertAlmostEqual(count, again, places=3)

    def test_a_scene_is_found_however_another_program_stored_it(self):
        text = CLEAN.encode()
        for kind, data in [
            (b"tEXt", text),
            (b"zTXt", b"\0" + zlib.compress(text)),
            (b"iTXt", b"\1\0en\0view\0" + zlib.compress(text)),
        ]:
            other = chunk(b"tEXt", b"juliaviewer\0c = 1")
            path = self.write(png_with(chunk(kind, b"juliaview\0" + data), other), "no ending")
            self.assertEqual(info(path)["c"], "-0.4+0.6i")

    def test_a_png_with_no_scene_or_a_damaged_one_is_refused(self):
        whole = self.render(*SMALL).read_bytes()
        endless = b"juliaview\0\0" + zlib.compress(b"#" * (2**24 + 1))
        for content, cause in [
            (png_with(), "no scene"),
            (b"", "not a PNG"),
            (CLEAN.encode(), "not a PNG"),
            (whole[:100], "cut short"),
            (whole[:-20], "cut short"),
            (whole.replace(b"power = 2", b"power = 3"), "damaged"),
            (whole[:33] + bytes(99), "damaged"),
            (png_with(chunk(b"iTXt", b"juliaview\0\0\0en")), "damaged"),
            (png_with(chunk(b"zTXt", b"juliaview\0\0c = 1")), "damaged"),
            (png_with(chunk(b"zTXt", endless)), "16 MiB"),
        ]:
            with self.subTest(content[:60]):
                self.assert_refused([self.write(content, "b.png")], "b.png", cause)


class Versions(FileTestCase):
    def test_what_any_release_saved_opens_whole(self):
        scenes = sorted(SAVED.glob("*.scene"))
        self.assertTrue(scenes)
        for scene in scenes:
            lines = scene.read_text(encoding="utf-8").splitlines()
            saved = dict(line.split(" = ", 1) for line in lines if not line.startswith("#"))
            picture = read_png(scene.with_suffix(".png"))
            self.assertEqual(saved["size"], f"{picture.width}x{picture.height}")
            for path in (scene, scene.with_suffix(".png")):
                opened = info(path, "--preset", "book")
                self.assertEqual({name: opened[name] for name in saved}, saved)

    def test_what_this_version_saved_has_every_setting_away_from_its_default(self):
        version = succeed("--version").split()[1]
        saved, usual = info(SAVED / f"{version}.scene"), info()
        names = [name for name in usual if not name.startswith("#")]
        self.assertEqual([name for name in names if saved[name] == usual[name]], [])

    def test_a_saved_picture_is_drawn_again_as_it_was(self):
        for path in sorted(SAVED.glob("*.png")):
            old, new = read_png(path), render_picture(path, "--backend", "cpu")
            top = len(old.rgb) // 3  # The caption is below, in whichever font was found.
            change = sum(abs(a - b) for a, b in zip(old.rgb[:top], new.rgb[:top], strict=True))
            self.assertLess(change / top, 1)  # Of 255: processors round differently.

    def test_a_newer_format_is_refused_as_such(self):
        text = succeed("info").replace("# scene-format = 1\n", "# scene-format = 2\n")
        self.assert_refused([self.write("novelty = 1\n" + text)], "format 2", "newer")


class Resume(FileTestCase):
    def setUp(self):
        super().setUp()
        self.environment = os.environ | {"XDG_STATE_HOME": str(self.folder)}

    def test_it_stands_where_a_file_does(self):
        (self.folder / "juliaview").mkdir()
        path = self.write(CLEAN, "juliaview/last.scene")
        resumed = succeed("info", "--radius", 2, "--resume", env=self.environment)
        self.assertEqual(resumed, succeed("info", path, "--radius", 2))
        self.assert_refused([path, "--resume"], "not both", env=self.environment)

    def test_with_nothing_kept_it_says_so(self):
        self.assert_refused(["--resume"], "no view to resume", env=self.environment)
        self.assertEqual(self.names_in_folder(), [])
