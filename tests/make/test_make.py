"""The Makefile, run on a toy project with fake tools at the front of PATH."""

# Long test: it builds a toy project many times.

import os
import platform
import re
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
# Notes its arguments, and compiles an empty C file in place of the CUDA file.
NVCC = """
case "$*" in
--list-gpu-code) echo sm_75; echo sm_86;;
*--dryrun*) echo "#$ LIBRARIES=-L$PWD";;
*" -c "*) echo "$*" >>nvcc.log; for last; do :; done; cc -x c -c /dev/null -o "$last";;
esac
"""
ENTRIES = {"portable", "portable_scalar", "avx2", "avx2_scalar", "avx512"}
TOOLS = "sh make rm mkdir cmp awk sed grep tr basename head xargs nproc env id cat touch sort"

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
        shutil.copytree(ROOT / "tools", self.folder / "tools")
        self.write("viewer/commands/main.c", MAIN)
        self.write("common/number.h", "#define NUMBER 1\n")
        self.write("shaders/plain.frag", SHADER)
        self.write("common/juliaview.h", '#define JV_VERSION "1.0"\n')
        self.write("common/api/number.c", "int jv_number;\n")
        for name in ("manual.c", "completion.c", "completion.bash"):
            self.write(f"tools/packaging/{name}", "int main(void) {}\n")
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

    def test_asserts_are_on_only_in_a_debug_build(self):
        self.write("viewer/commands/main.c", "#include <assert.h>\nint main() { assert(0); }\n")
        self.make("run", "CUDA=0")
        self.assertIn("Assertion", self.make("run", "CUDA=0", "DEBUG=1", status=2))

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


class ForThisMachine(ToyProject):
    """`make run` builds for this machine alone, and the other goals build for every machine."""

    def setUp(self):
        super().setUp()
        self.lend_compiler()
        self.write("cuda/absent.c", "int jv_without_cuda;\n")
        self.write("cuda/blend.cu", "")
        self.write("libcudart_static.a", "!<arch>\n")
        self.fake("nvcc", NVCC)

    def fake_gpus(self, *capabilities):
        self.fake("nvidia-smi", "\n".join(f"echo {each}" for each in capabilities))

    def architectures(self):
        """Returns what nvcc has compiled for, in order."""
        log = self.folder / "nvcc.log"
        return re.findall(r"-arch=(\S+)", log.read_text()) if log.exists() else []

    def entries_in_the_program(self):
        program = (self.folder / "build/juliaview").read_bytes()
        return {entry for entry in ENTRIES if f"<{entry}>".encode() in program}

    def test_without_a_gpu_run_leaves_cuda_out_and_says_how_to_add_it(self):
        self.fake("nvidia-smi", "echo No devices were found; exit 6")
        self.assertRegex(self.make("run"), "CPU-only.*no GPU.*'make run CUDA=1'")
        self.assertEqual(self.architectures(), [])
        self.assertFalse((self.folder / "build/lib").exists())
        self.make("run", "CUDA=1")
        self.assertEqual(self.architectures(), ["all-major"])

    def test_run_and_make_take_turns_and_compile_nothing_twice(self):
        self.fake_gpus("8.6", "8.6")
        self.make("run")
        self.assertNotIn("main.c", self.make())
        for goal in "run", "all":
            self.assertEqual(self.make(goal).splitlines()[0].split(), ["link", "build/juliaview"])
        self.assertEqual(self.architectures(), ["sm_86", "all-major"])

    def test_gpus_that_differ_or_that_nvcc_does_not_know_get_every_architecture(self):
        for capabilities in ["7.5", "8.6"], ["12.0"]:
            self.fake_gpus(*capabilities)
            self.assertNotIn("CPU-only", self.make("run"))
            self.assertEqual(self.architectures(), ["all-major"])

    def test_what_the_user_asks_for_comes_before_the_gpu(self):
        self.fake_gpus("8.6")
        self.assertIn("because CUDA=0", self.make("run", "CUDA=0"))
        self.make("run", "CUDA_ARCH=sm_75")
        self.assertEqual(self.architectures(), ["sm_75"])

    @unittest.skipUnless(platform.machine() == "x86_64", "other processors have no choice")
    def test_run_links_only_the_entries_of_this_processor(self):
        for entry in ENTRIES:
            text = f'[[gnu::used]] static const char name[] = "<{entry}>";\n'
            self.write(f"common/cpu/entries/{entry}.c", text)
        asked = 'case "$1" in -march=native) shift; set -- -march="$PROCESSOR" "$@";; esac'
        self.fake("their-cc", f'{asked}\nexec cc "$@"')
        for processor, entries in (
            ("nehalem", {"portable", "portable_scalar"}),
            ("haswell", {"avx2", "avx2_scalar"}),
            ("skylake-avx512", {"avx512", "avx2_scalar"}),
        ):
            self.make("run", "CC=their-cc", PROCESSOR=processor)
            self.assertEqual(self.entries_in_the_program(), entries)
        self.make("CC=their-cc")
        self.assertEqual(self.entries_in_the_program(), ENTRIES)

    def install_under_sudo(self):
        """Returns the output of an installation that has no compiler on its PATH."""
        self.write("tools/packaging/install", "#!/bin/sh\nls build/lib build/juliaview.*\n")
        (self.folder / "tools/packaging/install").chmod(0o755)
        secure = self.folder / "secure"
        secure.mkdir()
        for name in "sh", "make", "env", "sed", "grep", "ls", "stat", "setpriv":
            (secure / name).symlink_to(shutil.which(name) or self.skipTest(f"no {name}"))
        return self.make("install", PATH=str(secure), SUDO_USER="a-user")

    def test_sudo_make_install_finishes_the_build_of_run_with_its_variables(self):
        self.fake_gpus("8.6")
        self.make("run", "CFLAGS=-DNOTE='a b'", LDFLAGS="-s")
        output = self.install_under_sudo()
        self.assertNotIn("main.c", output)
        self.assertEqual(self.architectures(), ["sm_86", "all-major"])
        for name in "libjuliaview.so.1", "libjuliaview.a", "build/juliaview.1":
            self.assertIn(name, output.splitlines())

    def test_sudo_make_install_takes_a_complete_build_as_it_is(self):
        self.make("run")
        self.make("CUDA=0")
        self.assertNotIn("link", self.install_under_sudo())

    @unittest.skipUnless(os.geteuid() == 0, "only root can act as another user")
    def test_sudo_make_install_leaves_no_file_of_roots(self):
        self.make("run")
        shutil.chown(self.folder, "nobody")
        for path in self.folder.rglob("*"):
            os.lchown(path, self.folder.stat().st_uid, -1)
        self.assertIn("libjuliaview.a", self.install_under_sudo())
        self.assertEqual({path.owner() for path in self.folder.glob("build/**/*")}, {"nobody"})
