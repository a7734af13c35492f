"""A few of the cases in sweep.py: one for each renderer and each kind of fault."""

import unittest

from tests.faults import gpu_cases as cases
from tests.faults.gpu_cases import LOST, OUT_OF_MEMORY, UNKNOWN, WATCHDOG, Fault
from tests.window.test_pictures import has_gpu

IN_COMMANDS = [
    ("render", Fault("jv_cuda_add_vectors", 1, LOST, "dead")),
    ("render", Fault("cudaMalloc", 4, OUT_OF_MEMORY, "once")),
    ("render", Fault("cudaEventSynchronize", 2, WATCHDOG, "dead")),
    ("render", Fault("cudaFree", 1, LOST, "dead")),
    ("deep", Fault("cudaMemcpy2D", 3, UNKNOWN, "once")),
    ("deep", Fault("launch_patch", 1, OUT_OF_MEMORY, "always")),
    ("composite", Fault("cudaEventCreateWithFlags", 3, OUT_OF_MEMORY, "once")),
    ("composite", Fault("launch_blend", 3, WATCHDOG, "dead")),
    ("animate", Fault("launch_tuned", 3, WATCHDOG, "dead")),
]
IN_THE_WINDOW = [
    ("launch", Fault("cudaGraphicsGLRegisterBuffer", 1, UNKNOWN, "always")),
    ("moving", Fault("cudaGraphicsMapResources", 1, OUT_OF_MEMORY, "always")),
    ("moving", Fault("cudaGraphicsMapResources", 1, LOST, "dead")),
    ("resizing", Fault("cudaGraphicsGLRegisterBuffer", 1, WATCHDOG, "dead")),
    ("colouring", Fault("launch_blend", 1, OUT_OF_MEMORY, "once")),
    ("opening the map", Fault("cudaMalloc", 1, OUT_OF_MEMORY, "once")),
    ("moving the map", Fault("cudaEventSynchronize", 2, WATCHDOG, "dead")),
    ("saving", Fault("cudaEventCreateWithFlags", 1, OUT_OF_MEMORY, "once")),
    ("saving the map", Fault("launch_tuned", 1, WATCHDOG, "dead")),
    ("timing", Fault("cudaEventSynchronize", 5, WATCHDOG, "dead")),
]


def load_tests(*_) -> unittest.TestSuite:
    suite = unittest.TestSuite()
    for backend in "auto", "cuda":
        for gpu in ["pretend", "real"] if has_gpu() else ["pretend"]:
            suite.addTests(cases.CommandCase(gpu, at, backend, how) for at, how in IN_COMMANDS)
    suite.addTests(cases.WindowCase("pretend", at, "auto", how) for at, how in IN_THE_WINDOW)
    return suite
