"""The columns of the crossing test that need other programs: each kind as SVG, PDF and Lottie."""

import re
import shutil
import unittest
from concurrent.futures import ThreadPoolExecutor

from support import ROOT, ProgramTest, lottie_frames

WIDTH, HEIGHT = 384, 216
# Renderers differ at edges, so frames are compared by the averages of squares this wide.
SQUARE = 6
LEEWAY = 40
ENDING = """
PAUSE for 2
MATRIX of P.it = [[-0.8, 0.4], [0.1, 1]]
ROTATE P.it by 20deg over 1
"""
LAST = 3
FORMATS = ("svg", "pdf", "lottie", "range")
# rlottie only estimates the length of a slanting line, so its dashes drift.
MISDRAWN = {("dashed-trimmed-curve", "lottie")}


def kinds(folder):
    for file in sorted(folder.glob("*.appl")):
        head, *blocks = re.split(r"(?m)^// kind: ", file.read_text())
        for block in blocks:
            title, _, statements = block.partition("\n")
            yield title.split(";")[0], head + statements + ENDING


class Exports(ProgramTest):
    def export(self, number, script):
        """Leaves each format's last frame in FORMAT-NUMBER.png, and gives the warnings."""
        (self.folder / f"{number}.script").write_text(script)
        film = ["render", f"{number}.script", "--size", f"{WIDTH}x{HEIGHT}", "--fps", "6"]
        last = [*film, "--frames", str(LAST)]
        self.appl(*film, "-o", f"whole-{number}-%d.png")
        warnings = {
            "range": self.appl(*last, "-o", f"range-{number}.png").stderr,
            "svg": self.appl(*last, "-o", f"{number}.svg").stderr,
            "pdf": self.appl(*last, "-o", f"{number}.pdf").stderr,
            "lottie": self.appl(*film, "-o", f"{number}.json").stderr,
        }
        self.tool("rsvg-convert", f"{number}.svg", "-o", f"svg-{number}.png")
        self.tool("pdftocairo", "-png", "-r", "72", "-singlefile", f"{number}.pdf", f"pdf-{number}")
        return warnings

    def squares(self, *source):
        shrink = f"format=gbrp,scale={WIDTH // SQUARE}:{HEIGHT // SQUARE}:flags=area,format=rgb24"
        raw = self.tool("ffmpeg", *source, "-vf", shrink, "-f", "rawvideo", "-")
        each = 3 * WIDTH * HEIGHT // SQUARE**2
        return [raw[at : at + each] for at in range(0, len(raw), each)]

    def test_every_kind_agrees_in_every_format(self):
        shutil.copytree(ROOT / "tests/crossing/kinds", self.folder, dirs_exist_ok=True)
        names, scripts = zip(*kinds(self.folder), strict=True)
        numbers = range(len(names))
        with ThreadPoolExecutor(2) as pool:
            warnings = list(pool.map(self.export, numbers, scripts))
        with open(self.folder / "lottie.raw", "wb") as raw:
            for number in numbers:
                raw.writelines(lottie_frames(self.folder / f"{number}.json", [LAST], WIDTH, HEIGHT))
        ours = self.squares("-i", f"whole-%d-{LAST}.png")
        raw_frames = ["-f", "rawvideo", "-pix_fmt", "rgba", "-s", f"{WIDTH}x{HEIGHT}"]
        for format in FORMATS:
            source = (
                [*raw_frames, "-i", "lottie.raw"]
                if format == "lottie"
                else ["-i", f"{format}-%d.png"]
            )
            rows = zip(names, warnings, ours, self.squares(*source), strict=True)
            for name, warned, wanted, got in rows:
                with self.subTest(f"{name} x {format}"):
                    worst = max(abs(a - b) for a, b in zip(wanted, got, strict=True))
                    if format == "range":
                        self.assertEqual(worst, 0)
                    elif "warning" not in warned[format] and (name, format) not in MISDRAWN:
                        self.assertLessEqual(worst, LEEWAY)


if __name__ == "__main__":
    unittest.main()
