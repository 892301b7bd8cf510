"""Draws the manual's pictures from its examples: manual_pictures.py PROGRAM [PAGE ...]

A picture in docs/pictures is of the example just above it. A comment after it may give more flags:

    ![What it shows](pictures/name.png) <!-- --frames 24-24 -->
"""

import re
import shlex
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PICTURED = re.compile(
    r"```appl\n((?:(?!```).)*)```\s*!\[[^\]]*\]\((pictures/[^)]+)\)(?: <!-- ([^\n]*) -->)?", re.S
)


def draw_pictures(program: str, page: Path) -> None:
    for script, name, flags in PICTURED.findall(page.read_text()):
        size = [] if "--size" in flags else ["--size", "480x270" if ".gif" in name else "640x360"]
        output = ["-o", str(page.parent / name), *size, *shlex.split(flags)]
        subprocess.run(
            [program, "render", "-", *output], input=script.encode(), cwd=ROOT, check=True
        )


if __name__ == "__main__":
    (ROOT / "docs/pictures").mkdir(exist_ok=True)
    for each in [Path(name).resolve() for name in sys.argv[2:]] or sorted(ROOT.glob("docs/*.md")):
        draw_pictures(str(Path(sys.argv[1]).resolve()), each)
