"""Tests of how `render` treats the file that it writes, and the terminal."""

import contextlib
import os
import pty
import resource
import select
import signal
import stat
import subprocess
import unittest
from pathlib import Path

from tests.support.pictures import read_png
from tests.support.program import (
    TIMEOUT_SECONDS,
    FolderTestCase,
    program,
    render_picture,
    run,
    succeed,
    wait_for,
)

QUICK = ["render", "--backend", "cpu", "--size", "200x100"]
# Every pixel is inside the set, and this kernel takes each to the limit.
ENDLESS = "render --backend cpu --threads 1 --kernel textbook -c 0 --radius 0.1 --iterations 20000"
ENDLESS += " --size 500x60000 --samples 1"


class OutputTestCase(FolderTestCase):
    def setUp(self):
        super().setUp()
        self.path = self.folder / "a.png"

    def start_endless(self, **options) -> subprocess.Popen:
        process = subprocess.Popen([program(), *ENDLESS.split(), "-o", self.path], **options)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def assert_fails(self, path, reason: str, **options):
        done = run(*QUICK, "-o", path, **options)
        self.assertEqual(done.returncode, 1)
        self.assertEqual(done.stderr, f"juliaview: cannot write '{path}': {reason}\n")


class WholeOrNothing(OutputTestCase):
    def is_writing(self, process: subprocess.Popen) -> bool:
        with contextlib.suppress(FileNotFoundError):  # A file was closed meanwhile.
            paths = Path(f"/proc/{process.pid}/fd").iterdir()
            return any(path.readlink().parent == self.folder.resolve() for path in paths)
        return False

    def interrupt(self, number: int):
        def listen():  # A job in the background starts with some signals ignored.
            for each in (signal.SIGINT, signal.SIGHUP):
                signal.signal(each, signal.SIG_DFL)

        self.path.write_text("old")
        process = self.start_endless(stderr=subprocess.DEVNULL, preexec_fn=listen)
        wait_for(lambda: process.poll() is not None or self.is_writing(process), "the new file")
        self.assertIsNone(process.poll())
        process.send_signal(number)
        self.assertEqual(process.wait(TIMEOUT_SECONDS), -number)
        self.assertEqual(self.path.read_text(), "old")

    def test_an_interrupt_leaves_the_old_file_and_nothing_else(self):
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            self.interrupt(number)
            self.assertEqual(self.names_in_folder(), ["a.png"])

    def test_a_kill_leaves_the_old_file(self):
        self.interrupt(signal.SIGKILL)

    def test_a_kill_leaves_nothing_else_where_a_file_can_be_nameless(self):
        try:
            os.close(os.open(self.folder, os.O_TMPFILE | os.O_WRONLY))
        except OSError:
            self.skipTest("this file system has no nameless files")
        self.interrupt(signal.SIGKILL)
        self.assertEqual(self.names_in_folder(), ["a.png"])

    def test_running_out_of_room_leaves_the_old_file_and_nothing_else(self):
        for path in (self.path, self.folder / "a.npy"):
            succeed(*QUICK, "-o", path)
            old = path.read_bytes()
            for room in (100, len(old) - 1):

                def limit(room=room):
                    resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

                self.assert_fails(path, "File too large", preexec_fn=limit)
                self.assertEqual(path.read_bytes(), old)
        self.assertEqual(self.names_in_folder(), ["a.npy", "a.png"])


class Paths(OutputTestCase):
    def test_any_name_will_do(self):
        for name in ("-ü $(x) %s.PNG", "n" * 251 + ".png"):
            succeed(*QUICK, "-o", name, cwd=self.folder)
            self.assertEqual(read_png(self.folder / name).width, 200)

    def test_a_path_that_cannot_be_written_gets_the_reason(self):
        self.assert_fails(self.folder / "absent" / "a.png", "No such file or directory")
        self.path.mkdir()
        self.assert_fails(self.path, "Is a directory")
        loop = self.folder / "loop.png"
        loop.symlink_to(loop.name)
        self.assert_fails(loop, "Too many levels of symbolic links")

    def test_a_link_stays_a_link_whether_or_not_its_file_is_there(self):
        (self.folder / "slides").mkdir()
        self.path.symlink_to("slides/b.png")
        for width in (3, 4):
            succeed(*QUICK, "--size", f"{width}x1", "-o", self.path)
            self.assertTrue(self.path.is_symlink())
            self.assertEqual(read_png(self.folder / "slides/b.png").width, width)

    def test_a_pipe_is_written_and_not_replaced(self):
        os.mkfifo(self.path)
        reader = os.open(self.path, os.O_RDONLY | os.O_NONBLOCK)
        self.addCleanup(os.close, reader)
        succeed(*QUICK, "--size", "4x4", "-o", self.path)
        self.assertEqual(os.read(reader, 4), b"\x89PNG")
        self.assertTrue(self.path.is_fifo())

    def test_a_new_file_follows_the_umask_and_an_old_one_keeps_its_permissions(self):
        for umask in (0o027, 0o002):
            succeed(*QUICK, "-o", self.path, umask=umask)
            self.assertEqual(stat.S_IMODE(self.path.stat().st_mode), 0o640)

    @unittest.skipIf(os.geteuid() == 0, "root may write any file")
    def test_a_read_only_file_is_not_replaced(self):
        self.path.write_text("old")
        self.path.chmod(0o444)
        self.assert_fails(self.path, "Permission denied")
        self.assertEqual(self.path.read_text(), "old")


class Terminal(OutputTestCase):
    def test_a_long_job_shows_the_time_left(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.start_endless(stderr=theirs)
        os.close(theirs)
        seen = b""
        while b"left" not in seen:
            self.assertTrue(select.select([ours], [], [], TIMEOUT_SECONDS)[0])
            seen += os.read(ours, 1000)
        self.assertRegex(seen.decode(), r"\r\[[# ]+\] +\d+%  [\d.]+ (s|min|h) left")


class Sides(OutputTestCase):
    def test_a_row_and_a_column_of_the_longest_side_agree(self):
        # The dendrite is the same after half a turn, and a quarter turn stands a row on end.
        scene = ["-c", "i", "--radius", "5e-5", "--coloring", "book", "--iterations", 12]
        wide = render_picture(*scene, "--samples", 1, "--size", "65535x3")
        tall = render_picture(*scene, "--samples", 1, "--size", "3x65535", "--rotation", 90)
        row = [wide.pixel(column, 1) for column in range(65535)]
        self.assertGreater(len(set(row)), 1)
        self.assertEqual(row, row[::-1])
        self.assertEqual(row, [tall.pixel(1, 65534 - column) for column in range(65535)])


class Memory(OutputTestCase):
    def peak_megabytes(self, size: str) -> float:
        command = [program(), *QUICK, "--center=300", "--samples=1", "--size", size]
        # AddressSanitizer would hold on to what was freed.
        environment = os.environ | {"ASAN_OPTIONS": "quarantine_size_mb=0"}
        child = os.posix_spawn(command[0], [*command, "-o", self.path], environment)
        _, status, usage = os.wait4(child, 0)
        self.assertEqual(status, 0)
        return usage.ru_maxrss / 1024

    def test_a_poster_needs_far_less_memory_than_its_pixels_would_fill(self):
        self.assertLess(self.peak_megabytes("10000x10000") - self.peak_megabytes("64x64"), 128)
