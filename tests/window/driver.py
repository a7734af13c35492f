"""Drives the real window with xdotool, and looks at it with xwd.

JULIAVIEW_DISPLAY names an X display to use in place of an Xvfb of the tests' own.
JULIAVIEW_PREFIX is a command to run the window under, such as compute-sanitizer.
"""

import functools
import os
import re
import shlex
import shutil
import struct
import subprocess
import tempfile
import unittest
from collections.abc import Callable
from pathlib import Path

from tests.support.pictures import Picture
from tests.support.program import PATIENCE_SECONDS, poll, program, render_picture, wait_for

GIVEN_DISPLAY = os.environ.get("JULIAVIEW_DISPLAY")
SIZE = "320x200"
QUIET_SECONDS = 0.3  # Many frames long: whatever still moves changes within this time.


def read_xwd(data: bytes) -> Picture:
    header = struct.unpack(">25I", data[:100])
    width, height, big_endian, bits, pitch = (header[i] for i in (4, 5, 7, 11, 12))
    assert not big_endian and header[14:17] == (0xFF0000, 0xFF00, 0xFF), header
    start, step = header[0] + 12 * header[19], bits // 8
    rows = b"".join(data[start + y * pitch :][: width * step] for y in range(height))
    rgb = bytearray(3 * width * height)
    for channel in range(3):
        rgb[channel::3] = rows[2 - channel :: step]
    return Picture(width, height, bytes(rgb))


def stop(process: subprocess.Popen) -> None:
    process.terminate()
    try:
        process.wait(PATIENCE_SECONDS)
    finally:
        process.kill()


def needs_own_display(tool: str):
    reason = f"needs {tool}, and a display that the tests may change"
    return unittest.skipIf(GIVEN_DISPLAY or not shutil.which(tool), reason)


class WindowTestCase(unittest.TestCase):
    """Gives the class a display, and each test the means to open one window on it."""

    options: tuple[str, ...] = ("--backend", "cpu")
    environment: dict[str, str] = {}
    display = GIVEN_DISPLAY  # None is an Xvfb of the class's own, of this size:
    screen = "800x600"

    @classmethod
    def setUpClass(cls) -> None:
        cls.env = os.environ | cls.environment
        cls.env["DISPLAY"] = cls.display or cls.start_xvfb()

    @classmethod
    def start_xvfb(cls) -> str:
        reader, writer = os.pipe()  # Xvfb picks a free display, and names it when it is ready.
        options = f"-displayfd {writer} -screen 0 {cls.screen}x24 -noreset -nolisten tcp"
        cls.xvfb = cls.start_server("Xvfb", *options.split(), pass_fds=[writer])
        os.close(writer)
        with open(reader) as announcement:
            return f":{int(announcement.readline())}"

    @classmethod
    def start_server(cls, *command: str, **options) -> subprocess.Popen:
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        server = subprocess.Popen(command, **quiet, **options)
        cls.addClassCleanup(stop, server)
        return server

    def program(self) -> str:
        return program()

    @functools.cached_property
    def folder(self) -> Path:
        """The test's own: the window runs in it, and keeps its last view under it."""
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        return Path(folder.name)

    def tool(self, *command: object, check: bool = True) -> bytes:
        words = list(map(str, command))
        options = {"env": self.env, "capture_output": True, "timeout": PATIENCE_SECONDS}
        return subprocess.run(words, check=check, **options).stdout

    def xdotool(self, line: str) -> str:
        return self.tool("xdotool", *shlex.split(line)).decode().strip()

    def open(self, *options: object, **launch) -> None:
        """Opens the window, and puts the pointer in it so that it gets the keys. `launch` goes to
        subprocess.Popen."""
        self.out, self.err = self.folder / "out", self.folder / "err"
        prefix = shlex.split(os.environ.get("JULIAVIEW_PREFIX", ""))
        command = [*prefix, self.program(), "--size", SIZE, *self.options, *map(str, options)]
        env = self.env | {"XDG_STATE_HOME": str(self.folder / "state")}
        with self.out.open("w") as out, self.err.open("w") as err:
            usual = {"stdout": out, "stderr": err, "env": env, "cwd": self.folder}
            self.process = subprocess.Popen(command, **usual | launch)
        self.addCleanup(self.close)
        self.window = wait_for(self.find_window, "the window")
        self.point_at(10, 10)

    def close(self) -> None:
        """Quits in the usual way, so that every test also checks for a clean exit."""
        if self.process.poll() is None:
            try:
                self.quit_for_command()
            finally:
                stop(self.process)

    def find_window(self) -> str:
        self.assertIsNone(self.process.poll(), self.err.read_text())
        return self.tool("xdotool", "search", "--name", "  radius = ", check=False).decode().strip()

    def point_at(self, x: int, y: int) -> None:
        self.xdotool(f"mousemove --window {self.window} {x} {y}")

    def keys(self, names: str) -> None:
        self.xdotool(f"key {names}")

    def enter(self, line: str) -> None:
        self.keys("Return")
        self.tool("xdotool", "type", "--delay", 4, "--", line)
        self.keys("Return")

    def title(self) -> str:
        return self.xdotool(f"getwindowname {self.window}")

    def wait_for_title(self, pattern: str) -> re.Match[str]:
        return wait_for(
            lambda: re.search(pattern, self.title()), lambda: f"{pattern!r} in {self.title()!r}"
        )

    def wait_until_steady(self, look: Callable[[], object]):
        """Waits until what `look` sees has stopped changing, and returns that."""

        def steady():
            before = look()
            return None if poll(lambda: look() != before, QUIET_SECONDS) else [before]

        return wait_for(steady, "things to stop changing")[0]

    def size(self) -> tuple[int, ...]:
        geometry = self.xdotool(f"getwindowgeometry {self.window}")
        return tuple(map(int, re.search(r"Geometry: (\d+)x(\d+)", geometry).groups()))

    def screenshot(self) -> Picture:
        return read_xwd(self.tool("xwd", "-silent", "-nobdrs", "-id", self.window))

    def render(self, *options: object) -> Picture:
        return render_picture("--size", SIZE, *self.options, *options)

    def difference(self, expected: Picture) -> str:
        """Tells a wrong picture from a wrong size, and from a screen that was not redrawn."""

        def wrong_rows() -> str:
            seen, pitch = self.screenshot(), 3 * expected.width
            pairs = enumerate(zip(seen.rgb, expected.rgb, strict=False))
            wrong = [index // pitch for index, (a, b) in pairs if a != b]
            return f"{seen} differs in {len(wrong)} bytes, in rows {wrong[:1]} to {wrong[-1:]}"

        before, size = wrong_rows(), re.findall(r"size = \S+", self.kept())
        self.keys("b b")
        self.wait_until_steady(self.screenshot)
        return f"{expected}: {before}; redrawn, {wrong_rows()}; in {self.title()!r}, {size}"

    def wait_for_a_fractal(self) -> None:
        wait_for(lambda: len(self.screenshot().colours()) > 100, "a first picture")

    def wait_for_picture(self, expected: Picture) -> None:
        wait_for(lambda: self.screenshot() == expected, lambda: self.difference(expected))

    def wait_for_likeness(self, expected: Picture) -> None:
        wait_for(lambda: self.screenshot().is_like(expected), lambda: f"overlays in {self.title()}")

    def quit_for_command(self, keys: str = "ctrl+q") -> list[str]:
        """Quits, and returns the arguments of the command that reopens the view."""
        self.keys(keys)
        status = self.process.wait(PATIENCE_SECONDS)
        self.assertEqual(status, 0, self.out.read_text() + self.err.read_text())
        return self.printed_command()

    def printed_command(self) -> list[str]:
        # compute-sanitizer adds lines of its own.
        lines = [line for line in self.out.read_text().splitlines() if not line.startswith("====")]
        name, *words = shlex.split(lines[-1])
        self.assertEqual(name, self.program())
        return words

    def quit(self, keys: str = "ctrl+q") -> dict[str, str]:
        """The same as options, for a view that is no step of a tour."""
        words = self.quit_for_command(keys)
        return dict(zip(words[0::2], words[1::2], strict=True))

    def kept(self) -> str:
        """The view that --resume would open."""
        path = self.folder / "state/juliaview/last.scene"
        return path.read_text() if path.exists() else ""

    def wakings(self) -> list[str]:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return re.findall(r"ctxt_switches:\s*(\d+)", status)

    def messages(self) -> list[str]:
        return [line for line in self.err.read_text().splitlines() if line.startswith("juliaview")]


class WindowManagerTestCase(WindowTestCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        home = tempfile.TemporaryDirectory()
        cls.addClassCleanup(home.cleanup)
        env = cls.env | {"HOME": home.name}
        ready = Path(home.name, "ready")
        cls.start_server("openbox", "--sm-disable", "--startup", f"touch '{ready}'", env=env)
        wait_for(ready.exists, "the window manager")
