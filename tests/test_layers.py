"""The code depends one way: folders in the order of docs/architecture.md, files in no circle."""

import graphlib
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from tests.support.program import program

ROOT = Path(__file__).resolve().parent.parent
PAGE = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
ORDER = [Path(folder) for folder in re.findall(r"^\| `([\w/]+)/` \|", PAGE, re.MULTILINE)]
SOURCES = [
    path.relative_to(ROOT)
    for top in ("common", "cuda", "viewer", "tools/packaging")
    for path in sorted((ROOT / top).rglob("*"))
    if path.suffix in (".c", ".h", ".cu", ".cuh")
]

PLATFORM_FOLDERS = [Path("common/platform"), Path("viewer/platform")]
ISO_C_HEADERS = """assert complex ctype errno fenv float inttypes iso646 limits locale math setjmp
    signal stdalign stdarg stdatomic stdbit stdbool stdckdint stddef stdint stdio stdlib stdnoreturn
    string tgmath threads time uchar wchar wctype"""
# The compiler's own headers, and the libraries that are the same on every operating system.
# getopt_long only reads the words that it is given, so it counts as such a library.
LIBRARY_HEADERS = r"""\w+intrin cuda\w* gmp mpfr mpc png zlib ft2build freetype/\w+
    fontconfig/\w+ pango/[\w-]+ GL/glew GL/freeglut getopt"""
PORTABLE_HEADER = re.compile(rf"({'|'.join(ISO_C_HEADERS.split() + LIBRARY_HEADERS.split())})\.h")


def includes(source, pattern):
    text = (ROOT / source).read_text(encoding="utf-8")
    return re.findall(rf"^#\s*include {pattern}", text, re.MULTILINE)


def all_headers(source):
    """The headers that `source` includes, directly or through others."""
    found, waiting = set(), [source]
    while waiting:
        new = set(includes(waiting.pop(), '["<](.*?)[">]')) - found
        found |= new
        waiting += [header for header in new if (ROOT / header).exists()]
    return found


def find_circle(graph):
    """Returns the nodes of one circle, each of which needs the next, or none."""
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        return error.args[1][::-1]
    return []


def call_graph(objects):
    """For each object file, the others whose functions it calls or takes the address of."""
    command = ["nm", "--extern-only", "--print-file-name", *objects]
    listing = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    symbols = re.findall(r"^(.*):[0-9a-f ]+ (\w) (\S+)$", listing, re.MULTILINE)
    homes = {name: file for file, kind, name in symbols if kind == "T"}
    graph = {file: set() for file in objects}
    for file, kind, name in symbols:
        if kind == "U" and name in homes:
            graph[file].add(homes[name])
    return graph


class Layers(unittest.TestCase):
    maxDiff = None

    def test_the_table_has_each_folder_of_sources_once(self):
        self.assertCountEqual(ORDER, {source.parent for source in SOURCES})

    def test_a_file_includes_only_from_its_own_folder_and_earlier_ones(self):
        wrong = [
            f"{source} includes {header}"
            for source in SOURCES
            for header in includes(source, '"(.*)"')
            if Path(header).parent not in ORDER[: ORDER.index(source.parent) + 1]
        ]
        self.assertEqual(wrong, [])

    def test_common_includes_neither_gl_nor_cuda(self):
        wrong = [
            f"{source} includes {header}"
            for source in SOURCES
            if source.parts[0] == "common"
            for header in includes(source, "<((?:E?GL/|X11/|cuda).*)>")
        ]
        self.assertEqual(wrong, [])

    def test_no_headers_include_each_other_in_a_circle(self):
        graph = {str(source): includes(source, '"(.*)"') for source in SOURCES}
        self.assertEqual(find_circle(graph), [])

    def test_no_files_call_each_other_in_a_circle(self):
        # The build lists the objects in its archives. Nothing calls main.c, which is not in one.
        members = Path(program()).with_name("members")
        objects = members.read_text().split() if members.exists() else []
        if not (shutil.which("nm") and objects and (ROOT / objects[0]).exists()):
            self.skipTest("no nm, or no object files")
        graph = call_graph(objects)
        self.assertTrue(any(graph.values()))
        self.assertEqual(find_circle(graph), [])

    def test_the_kernels_see_neither_the_scene_nor_mpfr(self):
        wrong = [
            f"{source} includes {header}"
            for source in SOURCES
            if source.parent == Path("common/kernel")
            for header in all_headers(source)
            if re.fullmatch(r"common/scene/.*|(gmp|mpfr|mpc)\.h", header)
        ]
        self.assertEqual(wrong, [])

    def test_only_the_platform_folders_include_the_systems_headers(self):
        wrong = [
            f"{source} includes {header}"
            for source in SOURCES
            if source.parent not in PLATFORM_FOLDERS
            for header in includes(source, "<(.*)>")
            if not PORTABLE_HEADER.fullmatch(header)
        ]
        self.assertEqual(wrong, [])
