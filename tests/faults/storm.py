#!/usr/bin/env python3
"""Sends the real window a seeded storm of keys, clicks, drags and resizes.

    python3 -m tests.faults.storm BUILD --events 100000 --seed 1 --backend cpu

The window must answer throughout, keep its memory flat, end on the picture that `render` makes of
the printed command, and exit cleanly. The seed fixes the events, but not their timing.
"""

import argparse
import itertools
import os
import random
import re
import shutil
import statistics
import sys
import time
import unittest
from pathlib import Path

from tests.support.pictures import Picture
from tests.support.program import poll, render_picture, wait_for
from tests.window.driver import WindowTestCase

MOVES = "Left Right Up Down w a s d plus minus r R bracketleft bracketright braceleft braceright"
OTHERS = """shift+Left ctrl+Up Home space 1 2 3 4 5 6 7 8 9 m j z o n N e g l v c C p P i I k u t
    Next Next Prior Prior BackSpace shift+BackSpace ctrl+z ctrl+y ctrl+u ctrl+t b period h question
    F1 Tab x X Escape Escape Escape f F5 F11 y Delete End F2 Caps_Lock Num_Lock"""
GOOD_LINES = """c=i | c=-1 | c=0.25 | c=-0.75+0.01i | c=1e9 | c=0 | center=i | center=-1.75
    | power=2 | power=3 | power=8 | radius=1e-7 | radius=1e-20 | radius=1e-400 | radius=1e9
    | radius=1 | set=mandelbrot | set=julia | rotation=1e9 | iterations=1 | iterations=2000000000
    | iterations=auto | bailout=2 | bailout=1e15 | samples=1 | samples=9 | arithmetic=float
    | arithmetic=double | arithmetic=perturbed | arithmetic=auto | block=1x1 | block=1024x1
    | palette=#000 #f80 | density=1e6 | follow=no | follow=yes | point=0.3i | point=1e9
    | rays=1/7 2/7 | map-radius=1e-30 | map-center=1e9 | caption=A <b>line | caption=
    | show=auto | show=map orbit rays grid | size=1x1 | size=200x3 | preset=book"""
BAD_LINES = """c= | c=nan | c=0,285 | radius=0 | radius=-1 | power=1 | iterations=0 | size=0x0
    | size=20000x9 | rays=1/0 | palette=no.map | preset=? | = | %s%n | nothing=1"""
TOUR = """[step]
caption = The first step
[step]
c = -0.12+0.75i
radius = 1.3
seconds = 0.2
show = map orbit
[step]
center = 0.3+0.2i
radius = 0.001
backend = cpu
[step]
c = -0.121+0.75i
backend = copy
[step]
set = mandelbrot
center = i
radius = 1e-25
seconds = 0.5
backend = auto
"""

EVENTS_PER_ROUND = 250
SIDE = 160  # The storm keeps the window within this, but for full screen.
LAST_WIDTH = SIDE + 3
MOST_MEGABYTES_MORE = 1000
NOISE_MEGABYTES = 20  # Under ASan, a process with no leak wanders up and down by this much.

Gesture = tuple[int, list[object]]  # A number of events, and xdotool's words for them.


def press(*keys: str) -> list[object]:
    return ["key", "--delay", 0, *keys]


def enter(line: str) -> list[object]:
    typing = ["type", "--delay", 0, "--args", 1, line]
    return [*press("Escape", "Return"), *typing, *press("Return")]


class InputMaker:
    """Each method makes one kind of gesture, which leaves no key or button down."""

    def __init__(self, seed: int, window: str):
        self.random, self.window = random.Random(seed), window

    def move(self) -> list[object]:
        place = (self.random.randrange(SIDE) for _ in "xy")
        return ["mousemove", "--window", self.window, *place]

    def pause(self) -> list[object]:
        """The gaps between events are a part of the random input."""
        return ["sleep", self.random.choice([0, 0, 0.001, 0.005, 0.02])]

    def taps(self) -> Gesture:
        keys = self.random.choices((MOVES + " " + OTHERS).split(), k=self.random.randint(1, 8))
        return len(keys), press(*keys)

    def hold(self) -> Gesture:
        keys = self.random.sample(MOVES.split(), 2)
        count, meanwhile = self.random.choice([self.taps, self.wheel, self.resize])()
        down, up = (["keydown", "--delay", 0, *keys], ["keyup", "--delay", 0, *keys])
        return 2 + count, [*down, *meanwhile, *self.pause(), *up]

    def click(self) -> Gesture:
        return 2, [*self.move(), "click", "--delay", 0, self.random.choice([1, 1, 1, 2, 3, 6, 9])]

    def wheel(self) -> Gesture:
        notches, button = self.random.randint(1, 12), self.random.choice([4, 4, 5])
        return 1 + notches, [*self.move(), "click", "--delay", 0, "--repeat", notches, button]

    def drag(self) -> Gesture:
        button, moves = self.random.choice([1, 3]), self.random.randint(0, 6)
        count, meanwhile = self.random.choice([self.taps, self.click, self.resize])()
        way = [word for _ in range(moves) for word in self.move()]
        words = [*self.move(), "mousedown", button, *way, *self.pause(), *meanwhile, *self.move()]
        return 4 + moves + count, [*words, "mouseup", button]

    def resize(self) -> Gesture:
        sides = (self.random.choice([1, 2, SIDE, self.random.randint(1, SIDE)]) for _ in "xy")
        return 1, ["windowsize", self.window, *sides]

    def line(self) -> Gesture:
        good = self.random.random() < 0.8
        line = self.random.choice((GOOD_LINES if good else BAD_LINES).split("|")).strip()
        return 4 + len(line), [*enter(line), *press("y" if good else "Escape")]

    def save(self) -> Gesture:
        line = "iterations=300"  # Quitting waits for every save.
        return 5 + len(line), [*press("Escape"), *enter(line), *press("ctrl+s")]

    def round(self) -> Gesture:
        kinds = {self.taps: 50, self.hold: 8, self.click: 8, self.wheel: 8, self.drag: 10}
        kinds |= {self.resize: 6, self.line: 9, self.save: 1}
        events, words = 0, []
        while events < EVENTS_PER_ROUND:
            count, gesture = self.random.choices(list(kinds), list(kinds.values()))[0]()
            events += count
            words += [*gesture, *self.pause()]
        return events, words


class Storm(WindowTestCase):
    screen = "320x240"
    # ASan holds on to freed memory, by default for so long that it would look like growth.
    environment = {"ASAN_OPTIONS": "quarantine_size_mb=16"}

    def __init__(self, events: int, seed: int, backend: str, go_on=lambda storm: True):
        """`go_on` is asked after each round."""
        super().__init__()
        self.go_on, self.sent = go_on, 0
        self.events, self.seed, self.options = events, seed, ("--backend", backend)
        self.megabytes: dict[str, list[float]] = {"host": [], "GPU": []}

    def __str__(self) -> str:
        return f"a storm of {self.events} events with seed {self.seed}"

    def send(self, words: list[object]) -> None:
        self.tool("xdotool", *words, check=False)
        self.assertIsNone(self.process.poll(), self.err.read_text()[-6000:])

    def wait_for_answer(self, width: int) -> None:
        """The window takes a typed size once it has dealt with every event before it, unless a
        resize that was on its way comes after all. So it may take a second try."""

        def answered() -> bool:
            self.send([*press(*["Escape"] * 6), *enter(f"size={width}x100")])
            return poll(lambda: self.size() == (width, 100), 0.2)

        wait_for(answered, lambda: f"an answer, in {self.title()!r} of {self.size()}")

    def measure_memory(self) -> None:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        self.megabytes["host"].append(int(re.search(r"VmRSS:\s*(\d+)", status)[1]) / 1024)
        if self.options[1] != "cpu" and shutil.which("nvidia-smi"):
            query = "--query-gpu=memory.used", "--format=csv,noheader,nounits"
            self.megabytes["GPU"].append(sum(map(int, self.tool("nvidia-smi", *query).split())))

    def assert_flat(self, megabytes: list[float]) -> None:
        """Buffers and caches grow in rare leaps, to the largest job so far. A leak grows all the
        time: so in the second half, once the undo list is full, the usual rise must be none."""
        self.assertLess(max(megabytes), megabytes[0] + MOST_MEGABYTES_MORE, megabytes)
        span = len(megabytes) // 16
        if span >= 2:
            lows = [min(megabytes[i * span :][:span]) for i in range(8, 16)]
            rises = [later - earlier for earlier, later in itertools.pairwise(lows)]
            grows = statistics.median(rises) > 1 and sum(rises) > NOISE_MEGABYTES
            self.assertFalse(grows, lows)

    def send_all(self) -> None:
        maker = InputMaker(self.seed, self.window)
        while self.sent < self.events:
            count, words = maker.round()
            self.send(words)
            self.wait_for_answer(SIDE + 1 + len(self.megabytes["host"]) % 2)
            self.measure_memory()
            self.sent += count
            if not self.go_on(self):
                break
            if maker.random.random() < 0.3:
                self.tour.write_text(maker.random.choice([TOUR, TOUR, "[step]", "c = ?"]))

    def come_to_rest(self) -> tuple[Picture, str]:
        """Takes away the text and the slowest settings, and waits for the finished picture."""
        self.wait_until_steady(self.title)
        for line in "iterations=500", "coloring=smooth", "show=none", "caption=":
            self.send(enter(line))
        self.send(press("h", "Tab"))
        self.wait_for_answer(LAST_WIDTH)
        backend = "cpu" if "  CPU" in self.title() else "cuda"
        wait_for(lambda: f"{LAST_WIDTH}x100" in self.kept(), "the view to be kept")
        self.wait_until_steady(self.kept)
        picture = render_picture(self.folder / "state/juliaview/last.scene", "--backend", backend)
        self.wait_for_picture(picture)
        return picture, backend

    def runTest(self) -> None:
        self.tour = self.folder / "storm.tour"
        self.tour.write_text(TOUR)
        self.open(self.tour, "--size", f"{SIDE}x100")
        self.xdotool(f"windowfocus {self.window}")
        self.send_all()
        picture, backend = self.come_to_rest()
        self.assertEqual(render_picture(*self.quit_for_command(), "--backend", backend), picture)
        self.assertEqual([line for line in self.messages() if "GPU failed" in line], [])
        for megabytes in filter(None, self.megabytes.values()):
            self.assert_flat(megabytes)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", help="the folder that make built into")
    parser.add_argument("--events", type=int, default=10000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--backend", default="cpu")
    parser.add_argument("--seconds", type=float, default=float("inf"), help="send no events later")
    arguments = parser.parse_args()
    os.environ["JULIAVIEW"] = os.path.join(arguments.build, "juliaview")
    began = time.monotonic()

    def go_on(storm: Storm) -> bool:
        seconds = time.monotonic() - began
        memory = (f"{name} {each[-1]:.0f} MB" for name, each in storm.megabytes.items() if each)
        print(f"{storm.sent} events", f"{seconds:.1f} s", *memory, sep=", ", flush=True)
        return seconds < arguments.seconds

    storm = Storm(arguments.events, arguments.seed, arguments.backend, go_on)
    result = unittest.TextTestRunner().run(unittest.TestSuite([storm]))
    return 0 if result.wasSuccessful() else 1


if __name__ == "__main__":
    sys.exit(main())
