"""The helper threads end when a plug-in that holds their code is unloaded."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

from tests.support.program import FolderTestCase

ROOT = Path(__file__).resolve().parents[2]

# A thread that has been joined may still be listed for a moment, so the host waits for it to go.
HOST = """
import _ctypes, ctypes, os, sys
def threads():
    return len(os.listdir("/proc/self/task"))
plugin = ctypes.CDLL(sys.argv[1])
body = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_int)(lambda context, item: None)
plugin.jv_parallel_for(100, 4, body, None)
print(threads())
_ctypes.dlclose(plugin._handle)
while threads() > 1:
    os.sched_yield()
if os.fork() == 0:
    os._exit(0)
print(os.wait()[1])
"""


class Unloading(FolderTestCase):
    def test_no_thread_and_no_fork_handler_outlives_the_plug_in(self):
        plugin = self.folder / "plugin.so"
        sources = [*ROOT.glob("common/platform/*.c"), *ROOT.glob("common/base/*.c")]
        flags = ["-std=c23", "-D_XOPEN_SOURCE=700", f"-I{ROOT}", "-shared", "-fPIC", "-pthread"]
        compiler = shlex.split(os.environ.get("CC", "cc"))
        subprocess.run([*compiler, *flags, *sources, "-lm", "-o", plugin], check=True)
        output = subprocess.check_output([sys.executable, "-c", HOST, plugin], timeout=120)
        self.assertEqual(output.split(), [b"4", b"0"])
