"""Runs the whole program with a GPU that fails. tests/cuda/faults.c makes it fail."""

import functools
import os
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from tests.support.pictures import Picture, read_png
from tests.support.program import TIMEOUT_SECONDS, FolderTestCase, program, wait_for
from tests.window.driver import WindowTestCase

OUT_OF_MEMORY, LOST, WATCHDOG, UNKNOWN = 2, 719, 702, 999

# Nothing can be done about a failure to let go of something, so it may pass in silence.
LETTING_GO = {"cudaSetDevice", "cudaFree", "cudaEventDestroy", "cudaGraphicsUnregisterResource"}


@dataclass(frozen=True)
class Fault:
    function: str
    number: int
    error: int
    span: str

    def __str__(self) -> str:
        return f"{self.function} {self.number} {self.error} {self.span}"

    def order(self, path: Path) -> None:
        draft = path.with_suffix(".draft")
        draft.write_text(str(self))
        draft.rename(path)


def struck_function(path: Path) -> str | None:
    found = re.fullmatch(r"struck (\w+)\n", path.read_text())
    return found and found[1]


def faulty_program(gpu: str) -> str:
    """`gpu` is "real" or "pretend"."""
    return str(Path(program()).parent / "tests" / "faults" / f"juliaview-{gpu}-gpu")


def run_in(folder: Path, gpu: str, words: tuple[str, ...], **options):
    command = [faulty_program(gpu), *words]
    return subprocess.run(
        command, cwd=folder, capture_output=True, text=True, timeout=TIMEOUT_SECONDS, **options
    )


def pictures_in(folder: Path) -> dict[str, Picture]:
    return {path.name: read_png(path) for path in sorted(folder.glob("*.png"))}


@functools.cache
def without_fault(gpu: str, backend: str, *words: str) -> dict[str, Picture]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "a.tour").write_text(TOUR)
        run_in(Path(folder), gpu, (*words, "--backend", backend), check=True)
        return pictures_in(Path(folder))


TOUR = "size = 48x27\n[step]\n[step]\nradius = 0.5\nseconds = 1\n"
RENDER = ("render", "--size", "64x36", "-o", "a.png")
COMMANDS = {
    "render": RENDER,
    "deep": (*RENDER, "-c", "i", "--center", "i", "--radius", "1e-30", "--kernel", "textbook"),
    "composite": (*RENDER, "--size", "160x90", "--show", "map"),
    "animate": ("animate", "a.tour", "--fps", "4", "--threads", "2", "--frames", "."),
}


class FaultCase:
    def __init__(self, gpu: str, scenario: str, backend: str, fault: Fault):
        super().__init__()
        self.gpu, self.scenario, self.backend, self.fault = gpu, scenario, backend, fault

    def __str__(self) -> str:
        return f"{self.scenario} under {self.backend}, {self.gpu} GPU, with {self.fault}"

    def assert_names_the_fault(self, line: str) -> None:
        # While CUDA starts, a lack of memory has words of its own.
        self.assertRegex(line, rf"error {self.fault.error}\)|taken or full|shares no buffers")


class CommandCase(FaultCase, FolderTestCase):
    """Under auto the pictures are right and one line says why. Under cuda it fails, with a line."""

    def assert_right(self, pictures: dict[str, Picture]) -> None:
        def expected(backend: str) -> dict[str, Picture]:
            return without_fault(self.gpu, backend, *COMMANDS[self.scenario])

        for name, picture in pictures.items():
            self.assertTrue(picture == expected("cpu")[name] or picture == expected("cuda")[name])

    def runTest(self) -> None:
        words, order = COMMANDS[self.scenario], self.folder / "fault"
        (self.folder / "a.tour").write_text(TOUR)
        self.fault.order(order)
        env = os.environ | {"JULIAVIEW_FAULT": str(order)}
        done = run_in(self.folder, self.gpu, (*words, "--backend", self.backend), env=env)

        pictures, struck = pictures_in(self.folder), struck_function(order)
        self.assert_right(pictures)
        self.assertEqual(self.names_in_folder(), sorted([*pictures, "a.tour", "fault"]))
        noticed = bool(struck) and (struck not in LETTING_GO or bool(done.stderr))
        self.assertEqual(done.stderr.count("\n"), int(noticed), done.stderr)
        if noticed:
            self.assert_names_the_fault(done.stderr)
        failed = noticed and self.backend == "cuda"
        self.assertEqual(done.returncode, int(failed), done.stderr)
        all_there = pictures.keys() == without_fault(self.gpu, "cpu", *words).keys()
        self.assertEqual(all_there, not failed)
        if not struck:
            self.skipTest("the command makes fewer calls")


VIEW = ("--size", "160x100", "-c", "-0.4+0.6i", "--radius", "1.25", "--threads", "2")

# What the window shows, and what the user does, again and again, until the fault has struck. Each
# gesture comes back to the same view. Its pauses are a user's pace, and no result depends on them.
GESTURES = {
    "launch": ("none", "key Right sleep 0.1 key Left"),
    "moving": ("none", "key Right sleep 0.1 key Left"),
    "resizing": ("none", "windowsize {0} 90 70 sleep 0.1 windowsize {0} 160 100"),
    "colouring": ("none", "key p sleep 0.1 key P"),
    "kernels": ("none", "key k sleep 0.1 key k k sleep 0.1 key k k"),
    "opening the map": ("none", "key m sleep 0.1 key m Right sleep 0.1 key Left"),
    "moving the map": ("map", "key j sleep 0.1 key BackSpace"),
    "saving": ("none", "key Right ctrl+s Left sleep 0.1"),
    "saving the map": ("map", "key ctrl+s sleep 0.1"),
    "timing": ("timings", "key Tab sleep 0.1 key Tab"),
}


class WindowCase(FaultCase, WindowTestCase):
    """The window says once what it falls to, and shows and saves the same view as before."""

    options = VIEW
    display = None  # Cases run side by side.

    def program(self) -> str:
        return faulty_program(self.gpu)

    def expected(self, backend: str, *options: str) -> Picture:
        backend = "cpu" if backend == "cpu" else "cuda"
        return without_fault(self.gpu, backend, "render", *VIEW, *options, "-o", "a.png")["a.png"]

    def news(self) -> list[str]:
        return [line for line in self.messages() if not re.search("saved /|finishing the", line)]

    def provoke(self, order: Path) -> str:
        show, gesture = GESTURES[self.scenario]
        if self.scenario == "launch":
            self.fault.order(order)
        self.open("--show", show, "--backend", self.backend)
        self.keys("Tab")
        if self.scenario != "launch":
            self.wait_for_likeness(self.expected(self.backend, "--show", show))
            self.fault.order(order)

        def try_again() -> str | None:
            self.xdotool(gesture.format(self.window))
            return struck_function(order)

        return wait_for(try_again, "the fault to strike")

    def assert_saves_are_right(self, show: str) -> None:
        moved = ("-c", "-0.398+0.6i") if self.scenario == "saving" else ()
        saved = pictures_in(self.folder).values()
        self.assertEqual(bool(saved), self.scenario.startswith("saving"))
        for picture in saved:
            expected = (self.expected(each, "--show", show, *moved) for each in ("cpu", "cuda"))
            self.assertTrue(any(picture.is_like(each) for each in expected))

    def runTest(self) -> None:
        order, show = self.folder / "fault", GESTURES[self.scenario][0]
        self.env = self.env | {"JULIAVIEW_FAULT": str(order)}
        struck = self.provoke(order)
        if struck not in LETTING_GO:
            wait_for(self.news, f"a line about {struck}")

        def expected() -> Picture:
            return self.expected("cpu" if self.title().endswith("CPU") else "cuda", "--show", show)

        def shows_the_view() -> bool:
            told = self.title().endswith("CPU") == any("the CPU: " in line for line in self.news())
            seen = self.screenshot()
            return told and (seen.is_like(expected()) if show == "map" else seen == expected())

        wait_for(shows_the_view, lambda: f"{self.difference(expected())} after {self.news()}")
        view = self.quit()
        self.assertEqual((view["-c"], view["--radius"]), ("-0.4+0.6i", "1.25"))
        self.assertLessEqual(len(self.news()), 1, self.news())
        for line in self.news():
            self.assert_names_the_fault(line)
        self.assert_saves_are_right(show)
