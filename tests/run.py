#!/usr/bin/env python3
"""Runs the cmocka programs in BUILD and the Python tests, and ends on a line of totals.

It builds nothing, so it also works on a machine that has only the binaries and this folder.
A file is a long test if it has a comment line that starts with "Long test:".
"""

import argparse
import multiprocessing
import os
import re
import signal
import subprocess
import sys
import time
import unittest
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

TESTS = Path(__file__).resolve().parent
ROOT = TESTS.parent
HANG_SECONDS = 900
MOST_JOBS = 4  # A test draws on every core, so more at once would only slow each other down.


@dataclass
class Outcome:
    """What came of one test file."""

    counts: Counter[str]
    notes: list[str] = field(default_factory=list)
    seconds: float = 0


def totals(counts: Counter[str]) -> str:
    return ", ".join(f"{counts[kind]} {kind}" for kind in ("passed", "failed", "skipped"))


def run_program(program: Path) -> Outcome:
    """Runs a cmocka program. A crash, a hang or a sanitizer's report is a failure too."""
    if not program.exists():
        if program.parent.name == "cuda":
            return Outcome(Counter(skipped=1), ["skipped: built without CUDA"])
        return Outcome(Counter(failed=1), [f"{program} is not built: run 'make test-programs'"])
    try:
        done = subprocess.run(
            [program],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd=ROOT,
            env={**os.environ, "CMOCKA_MESSAGE_OUTPUT": "STDOUT"},
            timeout=HANG_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired as hang:
        output = (hang.output or b"").decode(errors="replace")
        return Outcome(Counter(failed=1), [output, f"still running after {HANG_SECONDS} s"])
    return read_cmocka(done.stdout.decode(errors="replace"), done.returncode)


def read_cmocka(output: str, status: int) -> Outcome:
    """Counts the verdicts that cmocka printed, and checks them against the exit status."""
    counts: Counter[str] = Counter()
    # The closing summary repeats verdicts, so take only the first one after each start.
    for test in output.split("[ RUN      ]")[1:]:
        verdict = re.search(r"\[ +(OK|SKIPPED|FAILED|ERROR) +\]", test)
        word = verdict[1] if verdict else "FAILED"
        counts[{"OK": "passed", "SKIPPED": "skipped"}.get(word, "failed")] += 1
    if status == 0 and counts and not counts["failed"]:
        return Outcome(counts)
    counts["failed"] = max(counts["failed"], 1)
    ending = f"killed: {signal.strsignal(-status)}" if status < 0 else f"exit status {status}"
    return Outcome(counts, [output, ending])


class Result(unittest.TestResult):
    """Also counts the tests that passed."""

    passed = 0

    def addSuccess(self, test: unittest.TestCase) -> None:
        super().addSuccess(test)
        self.passed += 1


def run_python(source: Path) -> Outcome:
    """Runs a file of unittest cases. It may import from its own folder, or from the root."""
    sys.modules.pop(source.stem, None)  # Another folder may have a file of the same name.
    sys.path.insert(0, str(source.parent))
    suite = unittest.TestLoader().discover(str(source.parent), source.name)
    result = Result()
    suite.run(result)
    notes = [f"FAILED {test}\n{trace}" for test, trace in result.failures + result.errors]
    notes += [f"FAILED {test}: it passed unexpectedly" for test in result.unexpectedSuccesses]
    if not suite.countTestCases():
        notes.append("FAILED: the file has no tests")
    counts = Counter(passed=result.passed, failed=len(notes), skipped=len(result.skipped))
    return Outcome(counts, notes + sorted({f"skipped: {why}" for _, why in result.skipped}))


def run_file(build: Path, source: Path) -> Outcome:
    began = time.monotonic()
    if source.suffix == ".c":
        outcome = run_program(build / source.with_suffix(""))
    else:
        outcome = run_python(ROOT / source)
    outcome.seconds = time.monotonic() - began
    return outcome


def end_on_interrupt() -> None:
    """Ctrl+C ends a worker at once. Otherwise it would go on with its next file."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def is_long(source: Path) -> bool:
    return bool(re.search(rb"(?m)^(//|#) Long test:", (ROOT / source).read_bytes()))


def report(source: Path, outcome: Outcome) -> None:
    verdict = "FAILED" if outcome.counts["failed"] else "ok"
    print(f"{source!s:<44} {verdict:<6} {outcome.seconds:5.1f} s  ({totals(outcome.counts)})")
    for line in "\n".join(outcome.notes).splitlines():
        print(f"    {line}")
    sys.stdout.flush()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", metavar="BUILD", type=Path, help="the folder that make built into")
    parser.add_argument("words", metavar="WORD", nargs="*", help="run only paths that have one")
    parser.add_argument("--quick", action="store_true", help="leave out the long tests")
    parser.add_argument("--long", action="store_true", help="run only the long tests")
    parser.add_argument("--jobs", type=int, default=1, help="how many files may run at once")
    arguments = parser.parse_intermixed_args()
    build = arguments.build.resolve()
    sources = [
        source.relative_to(ROOT)
        for pattern in ("test_*.py", "test_*.c")
        for source in sorted(TESTS.rglob(pattern))
        if any(word in str(source.relative_to(ROOT)) for word in arguments.words or [""])
        and not (arguments.quick if is_long(source) else arguments.long)
    ]
    if not sources:
        parser.error(f"no test file has {' or '.join(arguments.words)} in its path")
    # The slowest files start first, so that no job is left to finish alone.
    sources.sort(key=is_long, reverse=True)

    # Windows on one display would take each other's keys.
    jobs = 1 if "JULIAVIEW_DISPLAY" in os.environ else min(arguments.jobs, MOST_JOBS)
    os.environ["JULIAVIEW"] = str(build / "juliaview")
    sys.path.insert(0, str(ROOT))
    counts: Counter[str] = Counter()
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("fork"), end_on_interrupt)
    with pool:
        outcomes = pool.map(partial(run_file, build), sources)
        for source, outcome in zip(sources, outcomes, strict=True):
            report(source, outcome)
            counts += outcome.counts
    print(totals(counts))
    return 1 if counts["failed"] else 0


if __name__ == "__main__":
    sys.exit(main())
