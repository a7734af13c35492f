"""Runs the program under test, which the environment variable JULIAVIEW names, and waits for it.

JULIAVIEW_PATIENCE is how many seconds to wait for an event, before that counts as a failure.
"""

import os
import subprocess
import tempfile
import time
import unittest
from collections.abc import Callable
from pathlib import Path

from tests.support.pictures import Picture, read_npy, read_png

TIMEOUT_SECONDS = 300
PATIENCE_SECONDS = int(os.environ.get("JULIAVIEW_PATIENCE", 120))


def poll(condition: Callable[[], object], seconds: float):
    """Returns the first true value of `condition`, or a false one if `seconds` pass before that."""
    deadline = time.monotonic() + seconds
    while not (value := condition()) and time.monotonic() < deadline:
        time.sleep(0.02)
    return value


def wait_for(condition: Callable[[], object], what: Callable[[], str] | str):
    """Returns the first true value of `condition`, and fails if there is none in time."""
    if value := poll(condition, PATIENCE_SECONDS):
        return value
    raise AssertionError(f"gave up waiting for {what() if callable(what) else what}")


def program() -> str:
    return str(Path(os.environ["JULIAVIEW"]).resolve())


def run(*arguments: object, **options) -> subprocess.CompletedProcess[str]:
    """Runs juliaview to its end. `options` go to subprocess.run."""
    defaults = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "timeout": TIMEOUT_SECONDS}
    command = [program(), *map(str, arguments)]
    return subprocess.run(command, encoding="utf-8", check=False, **defaults | options)


def succeed(*arguments: object, **options) -> str:
    """Runs juliaview, which must succeed, and returns its standard output."""
    done = run(*arguments, **options)
    if done.returncode != 0:
        raise AssertionError(f"{arguments} gave exit status {done.returncode}: {done.stderr}")
    return done.stdout


def info(*options: object) -> dict[str, str]:
    """What `info` prints, by name. The name of a result of the analysis starts with '# '."""
    return dict(line.split(" = ", 1) for line in succeed("info", *options).splitlines())


def settings_of(scene: dict[str, str]) -> dict[str, str]:
    return {name: value for name, value in scene.items() if not name.startswith("#")}


def _render(name: str, read, options: tuple[object, ...]):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, name)
        succeed("render", *options, "-o", path)
        return read(path)


def render_picture(*options: object) -> Picture:
    return _render("picture.png", read_png, options)


def render_counts(*options: object) -> list[list[float]]:
    return _render("counts.npy", read_npy, options)


class FolderTestCase(unittest.TestCase):
    """Gives each test an empty folder."""

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def names_in_folder(self) -> list[str]:
        return sorted(path.name for path in self.folder.iterdir())
