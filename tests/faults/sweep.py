#!/usr/bin/env python3
"""Makes the GPU fail at each call in turn, in the window and in the commands.

    python3 -m tests.faults.sweep BUILD pretend|real

The cases run side by side, each window on an Xvfb of its own, in a shuffled order.
"""

import argparse
import itertools
import multiprocessing
import os
import random
import sys
import time
import unittest
from collections import Counter
from collections.abc import Iterator

from tests.faults.gpu_cases import (
    COMMANDS,
    GESTURES,
    LOST,
    OUT_OF_MEMORY,
    UNKNOWN,
    WATCHDOG,
    CommandCase,
    Fault,
    WindowCase,
)

KINDS = [(OUT_OF_MEMORY, "once"), (UNKNOWN, "always"), (WATCHDOG, "dead"), (LOST, "dead")]

# A little more than each command makes. A gesture is repeated until the fault strikes.
CALLS = {"render": 75, "deep": 170, "composite": 145, "animate": 195, "saving": 220}
USUAL_CALLS = 130


def faults(scenario: str) -> Iterator[Fault]:
    for number in range(1, CALLS.get(scenario, USUAL_CALLS) + 1):
        for error, span in KINDS:
            yield Fault("any", number, error, span)


def all_cases(gpu: str) -> Iterator[unittest.TestCase]:
    for scenario, backend in itertools.product(COMMANDS, ("auto", "cuda")):
        yield from (CommandCase(gpu, scenario, backend, fault) for fault in faults(scenario))
    for scenario in GESTURES:
        yield from (WindowCase(gpu, scenario, "auto", fault) for fault in faults(scenario))


def first_cases(gpu: str) -> Iterator[unittest.TestCase]:
    """Those that even the shortest sweep takes."""
    for function in "cudaGraphicsGLRegisterBuffer", "cudaGraphicsMapResources":
        yield WindowCase(gpu, "resizing", "auto", Fault(function, 1, UNKNOWN, "always"))
    for number in 2, 28:  # While the old buffer is given up, and while the new one is mapped.
        yield WindowCase(gpu, "resizing", "auto", Fault("any", number, LOST, "dead"))


def work(cases: list[unittest.TestCase], taken, deadline: float, outcomes) -> None:
    counts: Counter[str] = Counter()
    WindowCase.setUpClass()
    while time.monotonic() < deadline:
        with taken.get_lock():
            index, taken.value = taken.value, taken.value + 1
        if index >= len(cases):
            break
        result = cases[index].run()
        passed = "skipped" if result.skipped else "passed"
        verdict = passed if result.wasSuccessful() else "failed"
        counts[verdict] += 1
        traces = "".join(trace for _, trace in result.failures + result.errors)
        print(f"{verdict}: {cases[index]}\n{traces}", end="", flush=True)
    WindowCase.doClassCleanups()
    outcomes.put(counts)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", help="the folder that `make test-programs` built into")
    parser.add_argument("gpu", choices=["pretend", "real"])
    parser.add_argument("--seconds", type=float, default=float("inf"), help="start no case later")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--seed", type=int, default=1, help="for the order")
    parser.add_argument("--only", default="", help="cases that have these words in their name")
    arguments = parser.parse_args()
    os.environ["JULIAVIEW"] = os.path.join(arguments.build, "juliaview")

    rest = list(all_cases(arguments.gpu))
    random.Random(arguments.seed).shuffle(rest)
    cases = [each for each in [*first_cases(arguments.gpu), *rest] if arguments.only in str(each)]
    fork = multiprocessing.get_context("fork")
    outcomes = fork.SimpleQueue()
    shared = cases, fork.Value("i", 0), time.monotonic() + arguments.seconds, outcomes
    workers = [fork.Process(target=work, args=shared) for _ in range(arguments.jobs)]
    for worker in workers:
        worker.start()
    counts: Counter[str] = Counter()
    for worker in workers:
        worker.join()
        counts += outcomes.get() if worker.exitcode == 0 else Counter(failed=1)
    print(f"Of {len(cases)} cases:")
    print(", ".join(f"{counts[kind]} {kind}" for kind in ("passed", "failed", "skipped")))
    return 1 if counts["failed"] else 0


if __name__ == "__main__":
    sys.exit(main())
