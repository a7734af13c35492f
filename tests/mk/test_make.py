"""The Makefile, run on a toy project with fake tools at the front of PATH."""

import os
import shutil
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# Prints a shader, a number from a header and its arguments, a line each.
MAIN = r"""
#include <stdio.h>
#include "common/number.h"
extern const char embedded_plain_frag[];
int main(int argc, char **argv) {
    printf("%s%d\n", embedded_plain_frag, NUMBER);
    for (int i = 1; i < argc; i++)
        puts(argv[i]);
}
"""
SHADER = '// "quotes", a \\ and a \u00bd\n'
TOOLS = "sh make rm mkdir cmp awk sed grep tr basename head xargs nproc env id cat touch"

# ccache's stand-in for a compiler would look for the real one on the toy project's PATH.
REAL_TOOLS = os.pathsep.join(folder for folder in os.get_exec_path() if "ccache" not in folder)


class ToyProject(unittest.TestCase):
    """PATH holds only what a test puts there, so no real package manager is within reach."""

    def setUp(self):
        if not shutil.which("make"):
            self.skipTest("no make")
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        shutil.copy(ROOT / "Makefile", self.folder)
        for name in ("mk", "tools"):
            shutil.copytree(ROOT / name, self.folder / name)
        self.write("viewer/commands/main.c", MAIN)
        self.write("common/number.h", "#define NUMBER 1\n")
        self.write("shaders/plain.frag", SHADER)
        self.write("common/juliaview.h", '#define JV_VERSION "1.0"\n')
        self.write("common/api/number.c", "int jv_number;\n")
        for name in ("manual.c", "completion.c", "completion.bash"):
            self.write(f"packaging/{name}", "int main(void) {}\n")
        self.bin = self.folder / "bin"
        self.bin.mkdir()
        self.lend(TOOLS)

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)  # It may be a link to a real tool.
        path.write_text(text, encoding="utf-8")
        return path

    def lend(self, names):
        for name in names.split():
            tool = shutil.which(name, path=REAL_TOOLS)
            if not tool:
                self.skipTest(f"no {name}")
            (self.bin / name).symlink_to(tool)

    def lend_compiler(self):
        self.lend("cc as ld ar objcopy pkg-config")
        if subprocess.run(["pkg-config", "--exists", "glew"], check=False).returncode:
            self.skipTest("the libraries' headers are not installed")

    def fake(self, name, script):
        self.write(f"bin/{name}", f"#!/bin/sh\n{script}\n").chmod(0o755)

    def make(self, *arguments, status=0, **environment):
        done = subprocess.run(
            ["make", *arguments],
            cwd=self.folder,
            env={"PATH": str(self.bin), **environment},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            check=False,
        )
        self.assertEqual(done.returncode, status, done.stdout)
        return done.stdout


class Deps(ToyProject):
    def fake_apt(self, missing, user):
        self.fake("dpkg-query", f'case "$*" in *" {missing}") exit 1;; *) echo installed;; esac')
        self.fake("apt-get", 'echo "apt-get $*"')
        self.fake("sudo", 'printf "sudo "; exec "$@"')
        self.fake("id", f"echo {user}")

    def test_with_nothing_missing_it_runs_neither_sudo_nor_apt(self):
        self.fake_apt(missing="nothing", user=1000)
        self.assertEqual(self.make("deps"), "All packages are installed.\n")

    def test_a_user_installs_only_what_is_missing_through_sudo(self):
        self.fake_apt(missing="freeglut3-dev", user=1000)
        self.assertRegex(self.make("deps"), r"sudo apt-get install( --\S+)* freeglut3-dev\n")

    def test_root_needs_no_sudo(self):
        self.fake_apt(missing="freeglut3-dev", user=0)
        output = self.make("deps")
        self.assertIn("apt-get install", output)
        self.assertNotIn("sudo", output)

    def test_a_user_without_sudo_is_told_the_command(self):
        self.fake_apt(missing="xvfb", user=1000)
        (self.bin / "sudo").unlink()
        self.assertIn("As root, run: apt-get install xvfb\n", self.make("deps", status=2))

    def test_a_system_without_apt_gets_the_names(self):
        output = self.make("deps")
        self.assertRegex(output, "dnf install .* freeglut-devel ")
        self.assertRegex(output, "pacman .* freeglut ")

    def test_the_build_waits_for_deps_even_under_j(self):
        self.lend_compiler()
        self.fake_apt(missing="pkg-config", user=0)
        self.lend("mv")
        (self.bin / "pkg-config").rename(self.folder / "pkg-config")
        self.fake("apt-get", 'if [ "$1" = install ]; then mv pkg-config bin; fi')
        self.assertIn(SHADER, self.make("-j", "deps", "run", "CUDA=0"))


class Build(ToyProject):
    def setUp(self):
        super().setUp()
        self.lend_compiler()

    def test_run_with_a_display_starts_the_program_with_its_shaders_built_in(self):
        output = self.make("run", "CUDA=0", DISPLAY=":toy")
        self.assertTrue(output.endswith(f"{SHADER}1\n"), output)

    def test_run_without_a_display_renders_a_png_and_says_so(self):
        output = self.make("run", "CUDA=0")
        self.assertIn("render\n-o\njuliaview.png\n", output)
        self.assertRegex(output.splitlines()[-1], "no display.*juliaview.png")

    def test_run_leaves_nothing_for_sudo_make_install_to_build(self):
        self.make("run", "CUDA=0")
        self.assertEqual(self.make("all", "CUDA=0"), "This build is CPU-only, because CUDA=0.\n")

    def test_only_a_change_of_header_or_flags_rebuilds(self):
        self.make("program", "CUDA=0")
        self.assertEqual(
            self.make("program", "CUDA=0"), "This build is CPU-only, because CUDA=0.\n"
        )
        self.assertIn("main.c", self.make("program", "CUDA=0", "CFLAGS=-O1"))
        header = self.write("common/number.h", "#define NUMBER 2\n")
        later = time.time() + 2  # File times may be too coarse to tell it from the build.
        os.utime(header, (later, later))
        self.assertIn(f"{SHADER}2\n", self.make("run", "CUDA=0", "CFLAGS=-O1"))

    def test_a_card_without_nvcc_gets_one_line_on_the_toolkit(self):
        self.fake("nvidia-smi", "")
        lines = [line for line in self.make("program", "NVCC=").splitlines() if "CPU-only" in line]
        self.assertEqual(len(lines), 1)
        self.assertRegex(lines[0], "nvcc was not found.*install the CUDA toolkit")

    def test_a_gcc_too_new_for_the_nvcc_in_cuda_home_gets_the_cure(self):
        complaint = "unsupported GNU version! gcc versions later than 13 are not supported!"
        self.write("toolkit/bin/nvcc", f"#!/bin/sh\necho '{complaint}' >&2; exit 1").chmod(0o755)
        output = self.make("program", status=2, CUDA_HOME=str(self.folder / "toolkit"))
        self.assertIn("make NVCC_CCBIN=g++-13", output.splitlines()[0])

    def test_an_old_gcc_gets_the_cure(self):
        self.fake("old-cc", 'exec cc -U__GNUC__ -D__GNUC__=15 "$@"')
        output = self.make("program", "CUDA=0", "CC=old-cc", status=2)
        self.assertIn("The build needs GCC 16 or later", output)
        self.assertNotIn("main.c", output)

    def test_a_missing_glut_gets_the_cure(self):
        self.write("GL/freeglut.h", "#include <absent.h>\n")  # Found first, through -I.
        output = self.make("program", "CUDA=0", status=2)
        self.assertIn("The build cannot find GL/freeglut.h: run 'make deps'.\n", output)
        self.assertNotIn("main.c", output)
