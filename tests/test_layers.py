"""The folders depend on each other one way, in the order of the table in docs/architecture.md."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PAGE = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
ORDER = [Path(folder) for folder in re.findall(r"^\| `([\w/]+)/` \|", PAGE, re.MULTILINE)]
SOURCES = [
    path.relative_to(ROOT)
    for top in ("common", "cuda", "viewer", "tools/packaging")
    for path in sorted((ROOT / top).rglob("*"))
    if path.suffix in (".c", ".h", ".cu", ".cuh")
]


def includes(source, pattern):
    text = (ROOT / source).read_text(encoding="utf-8")
    return re.findall(rf"^#\s*include {pattern}", text, re.MULTILINE)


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
