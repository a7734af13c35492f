"""tools/packaging/install, on a build of stand-ins. .ci/installed tries the real one."""

import os
import re
import subprocess
from pathlib import Path

from tests.support.program import FolderTestCase

ROOT = Path(__file__).resolve().parents[2]
BUILT = [
    "juliaview",
    "juliaview.1",
    "juliaview.bash",
    "lib/libjuliaview.so.1",
    "lib/libjuliaview.a",
]


class Install(FolderTestCase):
    def setUp(self):
        super().setUp()
        self.stage = self.folder / "stage"
        (self.folder / "lib").mkdir()
        for name in BUILT:
            (self.folder / name).touch()

    def script(self, action, prefix, status=0):
        variables = {
            "PATH": os.environ["PATH"],
            "HOME": "/home/a user",
            "BUILD": str(self.folder),
            "DESTDIR": str(self.stage),
            "PREFIX": prefix,
            "VERSION": "1.2.3",
            "SONAME": "libjuliaview.so.1",
            "CALLER_LIBRARIES": "-lm",
        }
        done = subprocess.run(
            ["tools/packaging/install", action],
            cwd=ROOT,
            env=variables,
            umask=0o077,
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stderr

    def test_files_go_under_destdir_for_all_to_read_and_name_the_prefix_alone(self):
        self.script("install", "~/.local/")
        prefix = self.stage / "home/a user/.local"
        self.assertEqual((prefix / "lib/libjuliaview.so").resolve().name, "libjuliaview.so.1.2.3")
        self.assertIn(
            'Exec="/home/a user/.local/bin/juliaview"',
            (prefix / "share/applications/juliaview.desktop").read_text(),
        )
        for path in prefix.rglob("*"):
            self.assertTrue(path.stat().st_mode & 0o004, path)
            if path.suffix in (".pc", ".cmake", ".desktop"):
                self.assertNotRegex(path.read_text(), "@[A-Z]+@|stage")

    def test_the_installed_manual_has_every_page_and_picture_that_it_links_to(self):
        self.script("install", "/opt")
        manual = self.stage / "opt/share/doc/juliaview"
        links = [
            (page.parent / target).resolve()
            for page in manual.rglob("*.md")
            for target in re.findall(r"\]\(([\w./-]+)[#)]", page.read_text(encoding="utf-8"))
        ]
        self.assertIn(manual / "tours/julia.md", links)
        self.assertEqual([to for to in links if manual in to.parents and not to.exists()], [])

    def test_callers_get_a_run_path_except_under_usr(self):
        for prefix, expected in (("/usr", False), ("/usr/local", True)):
            self.script("install", prefix)
            text = (self.stage / prefix[1:] / "lib/pkgconfig/juliaview.pc").read_text()
            self.assertEqual("-rpath" in text, expected)

    def test_uninstall_removes_only_what_was_installed(self):
        self.script("install", "/opt")
        notes = self.stage / "opt/share/doc/juliaview/notes.txt"
        notes.touch()
        self.script("uninstall", "/opt")
        self.assertEqual([path for path in self.stage.rglob("*") if not path.is_dir()], [notes])

    def test_an_unfinished_build_installs_nothing(self):
        (self.folder / "lib/libjuliaview.a").unlink()
        self.assertIn("run 'make'", self.script("install", "/opt", status=1))
        self.assertFalse(self.stage.exists())

    def test_a_prefix_that_would_be_misread_is_refused(self):
        self.assertIn("misread", self.script("install", "/opt/a;b", status=1))
        self.assertFalse(self.stage.exists())
