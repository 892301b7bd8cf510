"""Installs to a scratch prefix, moves it, and uses only what is there."""

import os
import re
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

from support import APPL, HEADLESS, ROOT, ProgramTest


class Installed(ProgramTest):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        first, cls.prefix = Path(scratch.name) / "first", Path(scratch.name) / "moved"
        subprocess.run(
            ["cmake", "--install", Path(APPL).parent, "--prefix", first],
            check=True,
            capture_output=True,
        )
        first.rename(cls.prefix)
        (cls.library,) = cls.prefix.rglob("libappl.so")
        cls.examples = cls.prefix / "share/doc/appl/examples"

    def shell(self, *command):
        libraries = self.library.parent
        env = {
            **HEADLESS,
            "SDL_VIDEODRIVER": "dummy",
            "PKG_CONFIG_PATH": str(libraries / "pkgconfig"),
            "LD_LIBRARY_PATH": str(libraries),
        }
        result = subprocess.run(command, cwd=self.folder, env=env, capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout

    def build(self, example, *flags):
        self.shell(
            "cmake",
            "-S",
            self.examples / "embed" / example,
            "-B",
            "build",
            "-G",
            "Ninja",
            f"-DCMAKE_PREFIX_PATH={self.prefix}",
        )
        return self.shell("cmake", "--build", "build", *flags)

    def pixel(self, name, width, x, y):
        return self.decode(name)[4 * (y * width + x) :][:3]

    def blocks(self, page, language):
        return re.findall(f"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.S)

    def compile_and_run(self, name, text, package):
        (self.folder / name).write_text(text)
        compiler = (
            [os.environ.get("CC", "cc"), "-std=c99", "-pedantic"]
            if name.endswith(".c")
            else [os.environ.get("CXX", "c++"), "-std=c++20"]
        )
        flags = shlex.split(self.shell("pkg-config", "--cflags", "--libs", package))
        self.shell(*compiler, "-Wall", "-Werror", name, "-o", "program", *flags)
        return self.shell("./program")

    def test_the_program_renders_a_film(self):
        self.shell(
            self.prefix / "bin/appl",
            "render",
            self.examples / "hello.appl",
            "-o",
            "a.mp4",
            "--size",
            "160x90",
        )
        self.assertEqual(self.probe("a.mp4")["streams"][0]["nb_read_frames"], "96")

    def test_the_man_page_has_every_flag(self):
        page = (self.prefix / "share/man/man1/appl.1").read_text().replace("\\-", "-")
        for flag in re.findall(
            "--[a-z]+", self.appl("run", "--help").stdout + self.appl("render", "--help").stdout
        ):
            self.assertIn(flag, page)

    def test_the_headers_include_only_the_standard_library(self):
        for header in (self.prefix / "include").rglob("*.h*"):
            for name in re.findall('#include [<"](.*)[>"]', header.read_text()):
                self.assertRegex(name, r"^(appl/\w+\.hpp|[a-z_]+|std(def|int)\.h)$")

    def test_the_c_library_exports_its_header_and_nothing_else(self):
        exported = self.shell("nm", "-D", "--defined-only", "-j", self.library).split()
        declared = re.findall(r"\b(appl_\w+)\(", (self.prefix / "include/appl.h").read_text())
        self.assertEqual(sorted(exported), sorted(declared))

    def test_minimal(self):
        self.build("minimal")
        # EASEOUT is 1 - (1 - t)^3.
        rows = [" " * round(60 * (1 - (1 - k / 12) ** 3) + 1e-9) + "o" for k in range(1, 13)]
        self.assertEqual(self.shell("build/minimal").splitlines(), rows + ["!!!"])
        self.assertNotRegex(self.shell("ldd", "build/minimal"), "cairo|pango|SDL")

    def test_game(self):
        self.build("game")
        self.assertRegex(self.shell("build/game", "600", "last.bmp"), "Score: [1-9]")
        self.assert_near(self.pixel("last.bmp", 960, 928, 30), (255, 215, 0))

    def test_c(self):
        self.build("c")
        self.assertEqual(self.shell("build/dial"), "The needle stands at 45 degrees.\n")
        self.assert_near(self.pixel("dial.ppm", 480, 240, 54), (255, 215, 0))

    def test_python(self):
        self.assertIn("430 primes", self.build("python", "--target", "run"))
        self.assertEqual(self.probe("build/spiral.ppm")["streams"][0]["width"], 640)

    def test_the_guides_code_compiles_and_runs(self):
        whole, *fragments = self.blocks("embedding.md", "cpp")
        self.compile_and_run("whole.cpp", whole, "appl-render")
        headers = [
            "appl/engine.hpp",
            "appl/render.hpp",
            "appl/standard_host.hpp",
            "appl/visitor.hpp",
            "cassert",
            "iostream",
        ]
        text = "".join(f"#include <{name}>\n" for name in headers)
        text += (
            "int main() {\n"
            + "".join(f"{{ appl::Engine engine;\n{each}}}\n" for each in fragments)
            + "}\n"
        )
        self.assertIn(
            "Hello, hero\narrived at 2\n", self.compile_and_run("parts.cpp", text, "appl-render")
        )
        (in_c,) = self.blocks("embedding-c.md", "c")
        self.assertEqual(self.compile_and_run("hello.c", in_c, "appl"), "Hello, C\n")


if __name__ == "__main__":
    unittest.main()
