"""Tests of the videos that `animate` makes, and of what it does when ffmpeg lets it down."""

# Long test: it starts ffmpeg many times.

import json
import os
import resource
import shutil
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

from tests.support.pictures import read_png
from tests.support.program import TIMEOUT_SECONDS, program, succeed, wait_for
from tests.support.videos import FRAMES, TOUR, VideoTestCase

needs_ffmpeg = unittest.skipUnless(shutil.which("ffprobe"), "ffmpeg is not installed")
FRAME_BYTES = 96 * 54 * 4


def output_of(*command: object) -> bytes:
    return subprocess.check_output(command, stdin=subprocess.DEVNULL, timeout=TIMEOUT_SECONDS)


def ffprobe(path: Path) -> dict:
    options = ["-v", "error", "-count_frames", "-show_streams", "-of", "json"]
    (stream,) = json.loads(output_of("ffprobe", *options, f"file:{path}"))["streams"]
    return stream


def decode(path: Path, width: int, height: int) -> list[bytes]:
    """The frames as RGB, cut to this size. The file's tags say how to convert them."""
    filters = f"scale=flags=accurate_rnd+full_chroma_int,format=rgb24,crop={width}:{height}:0:0"
    data = output_of("ffmpeg", "-v", "error", "-i", path, "-vf", filters, "-f", "rawvideo", "-")
    size = 3 * width * height
    return [data[start : start + size] for start in range(0, len(data), size)]


def distance(a: bytes, b: bytes) -> float:
    return sum(abs(x - y) for x, y in zip(a, b, strict=True)) / len(a)


class FfmpegTestCase(VideoTestCase):
    def setUp(self):
        super().setUp()
        self.video = self.folder / "a.mp4"

    def with_ffmpeg(self, script: str) -> dict[str, str]:
        """An environment in which ffmpeg is this shell script."""
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        path = Path(folder.name, "ffmpeg")
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)
        return os.environ | {"PATH": f"{folder.name}:{os.environ['PATH']}"}


@needs_ffmpeg
class Formats(FfmpegTestCase):
    def make(self, name: str, *options) -> Path:
        succeed(*self.animate, *options, "-o", name, cwd=self.folder)
        return self.folder / name

    def test_an_mp4_is_what_browsers_play(self):
        wanted = {
            "codec_name": "h264",
            "pix_fmt": "yuv420p",
            "color_space": "bt709",
            "color_range": "tv",
            "color_primaries": "bt709",
            "color_transfer": "iec61966-2-1",
            "r_frame_rate": "10/1",
            "duration": "1.500000",
        }
        found = ffprobe(self.make("a.mp4"))
        self.assertEqual({name: found.get(name) for name in wanted}, wanted)
        data = self.video.read_bytes()
        self.assertLess(data.index(b"moov"), data.index(b"mdat"))

    def test_each_format_has_every_frame_in_order(self):
        for name, codec in (("a.mp4", "h264"), ("a.webm", "vp9"), ("a.gif", "gif")):
            path = self.make(name, "--frames", self.frames)
            self.assertEqual(ffprobe(path)["codec_name"], codec)
            stills = [read_png(each).rgb for each in sorted(self.frames.iterdir())]
            frames = decode(path, 96, 54)
            self.assertEqual(len(frames), FRAMES)
            for frame, still in zip(frames, stills, strict=True):
                self.assertLess(distance(frame, still), 5, name)
            for number in range(4, 11):  # Where the zoom is fast.
                nearest = min(stills, key=lambda still, n=number: distance(frames[n], still))
                self.assertEqual(nearest, stills[number], name)

    def test_strong_colours_come_back_as_they_were(self):
        # BT.601's matrix in place of BT.709's would move these by 20 or more.
        for colour in ("e02020", "20c040", "2040e0"):
            palette = f"palette = #{colour}, #{colour}"
            self.tour.write_text(f"size = 32x32\ncenter = 9\n{palette}\n[step]\nhold = 0.1\n")
            for name in ("a.mp4", "a.webm", "a.gif"):
                (frame,) = decode(self.make(name), 1, 1)
                for found, wanted in zip(frame, bytes.fromhex(colour), strict=True):
                    self.assertAlmostEqual(found, wanted, delta=2, msg=name)

    def test_an_odd_size_is_kept_or_gets_its_last_pixels_twice(self):
        for name, size, wanted in (
            ("a.mp4", "853x480", (854, 480)),
            ("a.mp4", "1x1", (2, 2)),
            ("a.webm", "853x479", (853, 479)),
            ("a.gif", "85x47", (85, 47)),
        ):
            found = ffprobe(self.make(name, "--size", size, "--fps", 1))
            self.assertEqual((found["width"], found["height"]), wanted)
            self.assertEqual(found["nb_read_frames"], "2")
        self.make("a.mp4", "--size", "31x31", "--fps", 1, "--palette", "#e0e0e0, #e0e0e0")
        self.assertGreater(min(decode(self.video, 32, 32)[0][-3:]), 200)  # No black edge.

    def test_what_stands_still_in_a_gif_does_not_flicker(self):
        frames = decode(self.make("a.gif"), 96, 54)
        self.assertEqual((len(set(frames[:3])), len(set(frames[12:]))), (1, 1))

    def test_any_name_will_do(self):
        for name in ("-y ü $(x) %03d.MP4", "pipe:1.webm", "a'b\"c;d\n.gif", "n" * 251 + ".mp4"):
            self.assertEqual(ffprobe(self.make(name))["nb_read_frames"], str(FRAMES))


class Feeding(FfmpegTestCase):
    def test_ffmpeg_gets_the_same_bytes_from_reused_frames_as_from_new_ones(self):
        copying = self.with_ffmpeg("exec cat")
        succeed(*self.animate, "--threads", 8, "-o", self.video, env=copying)
        fresh = self.video.read_bytes()
        succeed(*self.animate, "--frames", self.frames, "--shard", "1/2")
        succeed(*self.animate, "--frames", self.frames, "-o", self.video, env=copying)
        self.assertEqual(self.video.read_bytes(), fresh)
        rgb = bytearray(fresh)
        del rgb[3::4]
        self.assertEqual(
            rgb, b"".join(read_png(path).rgb for path in sorted(self.frames.iterdir()))
        )


class Failures(FfmpegTestCase):
    def setUp(self):
        super().setUp()
        self.video.write_text("old")

    def assert_nothing_changed(self):
        self.assertEqual(self.video.read_text(), "old")
        self.assertEqual(self.names_in_folder(), ["a.mp4", "a.tour"])

    def assert_fails(self, words: str, *options, **how):
        self.assert_refused(words, *options, "-o", self.video, status=1, **how)
        self.assert_nothing_changed()

    def test_a_missing_ffmpeg_is_named_before_any_frame_is_drawn(self):
        bare = os.environ | {"PATH": str(self.folder)}
        self.assert_fails("install the package ffmpeg", "--frames", self.frames, env=bare)

    def test_an_ffmpeg_that_dies_at_once_is_quoted(self):
        dying = self.with_ffmpeg("printf 'no \\033encoder\\nat all\\n' >&2; exit 3")
        self.assert_fails("exit status 3: no ?encoder; at all\n", env=dying)

    def test_an_ffmpeg_that_dies_half_way_leaves_nothing(self):
        dying = self.with_ffmpeg(f"head -c {100 * FRAME_BYTES}; kill -9 $$")
        self.assert_fails("killed by signal 9", "--fps", 200, env=dying)

    def test_an_ffmpeg_that_stops_reading_has_failed_whatever_it_says(self):
        early = self.with_ffmpeg("head -c 100")
        self.assert_fails("before the video was whole", "--fps", 200, env=early)

    def test_an_ffmpeg_that_writes_nothing_has_failed(self):
        self.assert_fails("before the video was whole", env=self.with_ffmpeg("cat >/dev/null"))

    def test_of_a_flood_of_messages_the_last_is_quoted(self):
        noisy = self.with_ffmpeg("seq 100000 >&2; cat; echo the cause >&2; exit 1")
        self.assert_fails("100000; the cause\n", env=noisy)

    def test_a_frame_that_cannot_be_drawn_leaves_nothing(self):
        self.tour.write_text(TOUR + "[step]\nkernel = textbook\niterations = 2000000\n")
        self.assert_refused("at most", "-o", self.video, env=self.with_ffmpeg("exec cat"))
        self.assert_nothing_changed()

    @needs_ffmpeg
    def test_running_out_of_room_leaves_the_old_file_even_at_the_last_byte(self):
        for name in ("a.mp4", "a.webm", "a.gif"):
            path = self.folder / name
            succeed(*self.animate, "-o", path)
            old = path.read_bytes()
            for room in (1000, len(old) - 1):

                def limit(room=room):
                    resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

                self.assert_refused("File too large", "-o", path, status=1, preexec_fn=limit)
                self.assertEqual(path.read_bytes(), old)
        self.assertEqual(self.names_in_folder(), ["a.gif", "a.mp4", "a.tour", "a.webm"])

    def test_running_out_of_room_leaves_no_part_of_a_frame(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

        self.assert_refused("File too large", "--frames", self.frames, status=1, preexec_fn=limit)
        self.assertEqual(list(self.frames.iterdir()), [])

    def test_a_signal_stops_ffmpeg_too_and_leaves_the_old_file(self):
        def listen():  # A job in the background starts with SIGINT ignored.
            signal.signal(signal.SIGINT, signal.SIG_DFL)

        note = self.folder / "pid"
        # One ffmpeg hangs with the pipe full, and the other after the last frame.
        for number, reading in ((signal.SIGINT, "head -c 100"), (signal.SIGTERM, "cat")):
            hanging = self.with_ffmpeg(f"{reading}; echo $$ >'{note}'; exec sleep 600")
            command = [program(), *self.animate, "--fps", "100", "-o", self.video]
            process = subprocess.Popen(
                command, env=hanging, stderr=subprocess.DEVNULL, preexec_fn=listen
            )
            self.addCleanup(process.kill)
            wait_for(lambda: note.exists() and note.read_text(), "ffmpeg to hang")
            process.send_signal(number)
            self.assertEqual(process.wait(TIMEOUT_SECONDS), -number)
            self.assertFalse(Path("/proc", note.read_text().strip()).exists())
            note.unlink()
            self.assert_nothing_changed()
