"""A short run of storm.py."""

# Long test: it sends 1500 events.

import unittest

from tests.faults import storm


def load_tests(*_) -> unittest.TestSuite:
    return unittest.TestSuite([storm.Storm(events=1500, seed=1, backend="cpu")])
