"""Tests of the frames that `animate` draws, and of the stills of a tour. They need no ffmpeg."""

import os
import pty
import select
import shutil
import struct
import subprocess
import unittest
import zlib

from tests.support.pictures import read_png
from tests.support.program import TIMEOUT_SECONDS, info, program, render_picture, run, succeed
from tests.support.videos import FRAMES, TOUR, VideoTestCase

NAMES = [f"{number:06}.png" for number in range(FRAMES)]


def png_without_a_scene() -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 1, 1, 8, 2, 0, 0, 0))
    return (
        b"\x89PNG\r\n\x1a\n"
        + header
        + chunk(b"IDAT", zlib.compress(bytes(4)))
        + chunk(b"IEND", b"")
    )


class FramesTestCase(VideoTestCase):
    def contents(self, folder=None) -> dict[str, bytes]:
        return {path.name: path.read_bytes() for path in (folder or self.frames).iterdir()}

    def draw(self, *options, folder=None) -> dict[str, bytes]:
        succeed(*self.animate, "--frames", folder or self.frames, *options)
        return self.contents(folder)

    def rewritten_by(self, *options) -> list[str]:
        """Each file is held by a second name, so that no new file can get its number."""
        held = self.folder / "held"
        shutil.copytree(self.frames, held, copy_function=os.link)
        self.draw(*options)
        names = [path.name for path in self.frames.iterdir() if path.stat().st_nlink == 1]
        shutil.rmtree(held)
        return sorted(names)


class Frames(FramesTestCase):
    def test_frame_n_shows_time_n_over_fps(self):
        slow = self.draw()
        fast = self.draw("--fps", 20, folder=self.folder / "fast")
        self.assertEqual(sorted(slow), NAMES)
        self.assertEqual(len(fast), 2 * FRAMES)
        for number, name in enumerate(NAMES):
            self.assertEqual(slow[name], fast[f"{2 * number:06}.png"], name)
        self.assertEqual(len(set(slow.values())), 11)  # The two steps, and nine frames between.

    def test_a_frame_is_what_render_makes_of_its_scene(self):
        for name, frame in self.draw().items():
            again = self.folder / "again.png"
            succeed("render", self.frames / name, "--backend", "cpu", "-o", again)
            self.assertEqual(again.read_bytes(), frame, name)

    def test_overlays_and_captions_are_those_of_render_on_every_thread(self):
        self.tour.write_text("show = map, grid\ncaption = Zoom\n" + TOUR)
        self.draw("--threads", 4, "--size", "320x180", "--fps", 4)
        for path in self.frames.iterdir():
            self.assertEqual(read_png(path), render_picture(path, "--backend", "cpu"), path.name)
        bare = render_picture(path, "--backend", "cpu", "--show", "none", "--caption", "")
        self.assertNotEqual(read_png(path), bare)

    def test_the_threads_do_not_change_a_frame_at_any_depth(self):
        self.tour.write_text(TOUR.replace("radius = 0.1", "radius = 1e-40"))
        alone = self.draw("--threads", 1)
        self.assertEqual(self.draw("--threads", 11, folder=self.folder / "many"), alone)

    def test_rounding_in_the_steps_times_adds_no_frame(self):
        self.tour.write_text("size = 8x8\n[step]\nhold = 0.1\n[step]\nradius = 1\nseconds = 0.2\n")
        self.assertEqual(sorted(self.draw()), NAMES[:3])

    def test_a_long_video_shows_the_time_left_on_a_terminal(self):
        self.tour.write_text(TOUR.replace("seconds = 1", "seconds = 80000"))
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        command = [program(), *self.animate, "--threads", "1", "--frames", self.frames]
        process = subprocess.Popen([*command, "--size", "640x360"], stderr=theirs)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        os.close(theirs)
        seen = b""
        while b"left" not in seen:
            self.assertTrue(select.select([ours], [], [], TIMEOUT_SECONDS)[0])
            seen += os.read(ours, 1000)
        self.assertRegex(seen.decode(), r"\r\[ +\] +0%  [\d.]+ (min|h) left")

    def test_missing_folders_are_made(self):
        self.assertEqual(len(self.draw(folder=self.folder / "a %d" / "b")), FRAMES)


class Resuming(FramesTestCase):
    def test_only_what_is_missing_or_damaged_is_written_again(self):
        whole = self.draw()
        self.assertEqual(self.rewritten_by(), [])
        flipped = bytearray(whole[NAMES[7]])
        flipped[-100] ^= 1
        damaged = {1: b"", 4: whole[NAMES[4]][:30], 5: whole[NAMES[5]][:-1], 6: whole[NAMES[0]]}
        for number, data in (damaged | {7: flipped}).items():
            (self.frames / NAMES[number]).write_bytes(data)
        (self.frames / NAMES[13]).unlink()
        self.assertEqual(self.rewritten_by(), [NAMES[number] for number in (1, 4, 5, 6, 7, 13)])
        self.assertEqual(self.contents(), whole)

    def test_a_change_to_a_step_redraws_only_the_frames_that_it_touches(self):
        self.draw()
        self.tour.write_text(TOUR.replace("radius = 0.1", "radius = 0.2"))
        self.assertEqual(self.rewritten_by(), NAMES[3:])

    def test_another_size_redraws_every_frame(self):
        self.draw()
        self.assertEqual(self.rewritten_by("--size", "32x20"), NAMES)

    def test_a_file_of_the_users_stops_it_before_anything_is_drawn(self):
        self.frames.mkdir()
        for data in (b"notes", png_without_a_scene()):
            (self.frames / NAMES[9]).write_bytes(data)
            self.assert_refused("000009.png' is in the way", "--frames", self.frames)
            self.assertEqual(self.contents(), {NAMES[9]: data})

    def test_other_files_in_the_folder_are_left_alone(self):
        self.frames.mkdir()
        for name in ("notes.txt", "000099.png"):
            (self.frames / name).write_text("mine")
        self.assertEqual(list(self.draw().values()).count(b"mine"), 2)


class Shards(FramesTestCase):
    def test_a_shard_is_every_nth_frame_from_the_kth(self):
        whole = self.draw(folder=self.folder / "whole")
        self.assertEqual(self.draw("--shard", "2/4"), {name: whole[name] for name in NAMES[1::4]})

    def test_a_shard_past_the_last_frame_has_nothing_to_do(self):
        self.assertEqual(self.draw("--shard", "40/50"), {})

    @unittest.skipUnless(shutil.which("parallel"), "GNU parallel is not installed")
    def test_gnu_parallel_makes_the_same_frames_as_one_process(self):
        command = [program(), *self.animate, "--frames", self.frames, "--shard", "{#}/3"]
        command += ["--device", "{}"]
        subprocess.run(
            ["parallel", "--quote", "-j3", *command, ":::", "0", "1", "2"],
            env=os.environ | {"HOME": str(self.folder)},
            check=True,
            timeout=TIMEOUT_SECONDS,
        )
        self.assertEqual(self.contents(), self.draw(folder=self.folder / "whole"))


class Refusals(FramesTestCase):
    def test_a_request_that_cannot_be_met_gets_one_line_and_leaves_nothing(self):
        video, gif = self.folder / "a.mp4", self.folder / "a.gif"
        self.assert_refused("add -o julia.mp4, or --frames DIR")
        self.assert_refused("must end in .mp4, .webm or .gif", "-o", self.folder / "a.png")
        self.assert_refused("--shard needs --frames", "--shard", "1/2")
        self.assert_refused("and no -o", "--shard", "1/2", "--frames", self.frames, "-o", video)
        self.assert_refused("8192 pixels at most", "--size", "8193x2", "-o", video)
        self.assert_refused("at most 50 frames a second", "--fps", 60, "-o", gif)
        self.assert_refused("has 1007 million", "--size", "8192x8192", "-o", gif)
        self.assert_refused("empty name", "--frames", "")
        self.tour.write_text("[step]\nhold = 5000\n")
        self.assert_refused("this has 1200000", "--fps", 240, "-o", video)
        self.tour.write_text("radius = 1\n")
        self.assert_refused("nothing to animate", "-o", video)
        self.assertEqual(self.names_in_folder(), ["a.tour"])

    def test_a_step_that_cannot_be_reached_is_found_before_any_frame_is_drawn(self):
        # On the way, this fixed point stops repelling, and so leaves the set.
        on_fixed_point = "[step]\nc = -0.8525\ncenter = -0.55\nradius = 1e-9\n"
        self.tour.write_text(TOUR + on_fixed_point + "[step]\nc = -0.5\n")
        self.assert_refused("step 4", "--frames", self.frames)
        self.assertEqual(self.names_in_folder(), ["a.tour"])

    def test_a_file_cannot_be_the_folder(self):
        done = run(*self.animate, "--frames", self.tour)
        self.assertEqual(done.returncode, 1)
        self.assertIn("Not a directory", done.stderr)


class Stills(FramesTestCase):
    def test_each_step_gets_the_picture_that_render_makes_of_it(self):
        succeed("render", self.tour, "--backend", "cpu", "--frames", self.frames)
        self.assertEqual(sorted(self.contents()), ["step-01.png", "step-02.png"])
        for step, radius in ((1, "1.5"), (2, "0.1")):
            still = self.frames / f"step-0{step}.png"
            self.assertEqual(info(still)["radius"], radius)
            wanted = render_picture(self.tour, "--backend", "cpu", "--step", step)
            self.assertEqual(read_png(still), wanted)

    def test_a_file_of_the_users_is_not_replaced(self):
        (self.folder / "step-01.png").write_bytes(png_without_a_scene())
        done = run("render", self.tour, "--frames", self.folder)
        self.assertEqual(done.returncode, 2)
        self.assertEqual((self.folder / "step-01.png").read_bytes(), png_without_a_scene())
