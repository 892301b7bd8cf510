"""SVG, PDF and Lottie, as other programs draw them: Chromium, librsvg, Poppler and rlottie."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from support import ROOT, ProgramTest, lottie_frames

WIDTH, HEIGHT = 640, 360
SIZE = f"{WIDTH}x{HEIGHT}"
GALLERY = {
    "bar_race": (1, 200, 333),
    "derivative": (30, 85, 330),
    "sorting": (15, 150, 330),
    "fourier": (2, 180, 380),
    "titles": (20, 92, 262),
    "parallax": (1, 100, 200),
}

# The dashes are thin, since rlottie only estimates the length of a slanting line.
STILL = """BACKGROUND '#203040'
NEWTEXT P.0 as '<a> & "b" ''c''' at -0.7,0.7 WITH FILL LINEARGRADIENT(['gold', 'transparent'], 20deg)
NEWSTAR P.0 at 1,0.5 WITH RADIUS 0.4, STROKE 'red', THICKNESS 0.06, LINEJOIN 'miter', OPACITY 0.6
NEWPATH P.0 as 'M0 0H.6V.6H0Z M.1 .1H.5V.5H.1Z' at -1.6,-0.2 WITH FILLRULE 'evenodd'
NEWARROW P.0 from -1.5,-0.7 to -0.5,-0.5 WITH THICKNESS 0.012, DASH [0.1, 0.06], LINECAP 'butt'
NEWCIRCLE P.veil at 0,0 WITH RADIUS 0.4, FILL RADIALGRADIENT(['red', 'transparent']); HIDE P.veil
NEWRECTANGLE P.0 WITH WIDTH 1, HEIGHT 0.4, MATTE P.veil, ANGLE 30deg
NEWSTAR P.hole at 0.3,-0.6 WITH RADIUS 0.35; HIDE P.hole
NEWCIRCLE P.0 at 0.3,-0.6 WITH RADIUS 0.25, CLIP P.hole, FILL 'lime'
"""
EFFECTS = """NEWIMAGE P.0 from 'a.png' at 1.2,-0.5 WITH HEIGHT 0.5, CORNER 0.1, SHADOW 'black'
NEWCIRCLE P.0 at 1,-0.3 WITH RADIUS 0.25, FILL 'orange', BLEND 'difference'
NEWSTAR P.0 at 0.2,0.7 WITH RADIUS 0.25, BLUR 0.02
"""
MOTION = """TOGETHER
  ROTATE SCREEN by 400deg over 12
  ANIMATE ZOOM of CAMERA to 0.8 over 12
  MORPH P.0 into P.hole over 8
  ANIMATE DASHOFFSET of SCREEN by 1 over 12
END
LAYER of FIRST of SCREEN = 1
BACKGROUND 'navy'
PAUSE for 2
"""


def keyframe_counts(tree):
    if isinstance(tree, dict) and tree.get("a") == 1:
        return [len(tree["k"])]
    parts = tree.values() if isinstance(tree, dict) else tree if isinstance(tree, list) else []
    return [count for part in parts for count in keyframe_counts(part)]


class Vector(ProgramTest):
    def export(self, source, output, *flags):
        return self.appl("render", *source, "--size", SIZE, "-o", output, *flags)

    def assert_shows(self, source, frames, pictures):
        for frame, theirs in zip(frames, pictures, strict=True):
            self.export(source, "ours.png", "--frames", str(frame))
            self.assertGreater(self.decibels(self.decode("ours.png"), theirs), 30, f"frame {frame}")

    def in_chromium(self, frames, rate):
        pause = (
            "const s = this.contentDocument.documentElement; s.pauseAnimations(); s.setCurrentTime"
        )
        objects = "".join(
            f'<object data="a.svg" style="display:block" onload="{pause}({(frame - 1) / rate})">'
            "</object>"
            for frame in frames
        )
        browser = shutil.which("chromium")
        if not browser:
            self.skipTest("Chromium is not installed")
        # A snap sees no scratch folder but its own.
        own = Path.home() / "snap/chromium/common" if browser.startswith("/snap/") else self.folder
        own.mkdir(parents=True, exist_ok=True)
        flags = "--headless --disable-gpu --hide-scrollbars --user-data-dir=profile"
        flags += " --allow-file-access-from-files --disable-background-networking"
        flags += f" --window-size={WIDTH},{HEIGHT * (len(frames) + 1)} --screenshot=page.png"
        flags += " --no-sandbox" if os.geteuid() == 0 else ""
        with tempfile.TemporaryDirectory(dir=own) as folder:
            Path(folder, "page.html").write_text(f'<body style="margin:0">{objects}')
            shutil.copy(self.folder / "a.svg", folder)
            subprocess.run(
                [browser, *flags.split(), "page.html"], cwd=folder, capture_output=True, check=True
            )
            shutil.copy(Path(folder, "page.png"), self.folder)
        page, each = self.decode("page.png"), 4 * WIDTH * HEIGHT
        return [page[at * each : (at + 1) * each] for at in range(len(frames))]

    def in_rlottie(self, frames):
        return lottie_frames(self.folder / "a.json", frames, WIDTH, HEIGHT)

    def make_image(self):
        self.tool(*"ffmpeg -v error -f lavfi -i smptebars -frames:v 1 a.png".split())

    def test_the_gallery_plays_in_chromium(self):
        for name, frames in GALLERY.items():
            with self.subTest(name):
                source = [ROOT / f"examples/{name}.appl"]
                self.export(source, "a.svg")
                self.assert_shows(source, frames, self.in_chromium(frames, 30))

    def test_the_gallery_plays_in_rlottie(self):
        for name, frames in GALLERY.items():
            with self.subTest(name):
                source = [ROOT / f"examples/{name}.appl"]
                self.export(source, f"{name}.json")
                (self.folder / f"{name}.json").rename(self.folder / "a.json")
                self.assert_shows(source, frames, self.in_rlottie(frames))

    def test_styles_in_motion(self):
        frames = (1, 5, 9, 14)
        self.assertEqual(self.export(["-e", STILL + MOTION], "a.json").stderr, "")
        self.assert_shows(["-e", STILL + MOTION], frames, self.in_rlottie(frames))
        self.make_image()
        self.assertEqual(self.export(["-e", EFFECTS + STILL + MOTION], "a.svg").stderr, "")
        self.assert_shows(["-e", EFFECTS + STILL + MOTION], frames, self.in_chromium(frames, 24))

    def test_images_and_shadows_in_rlottie(self):
        self.make_image()
        source = ["-e", EFFECTS.replace(", BLEND 'difference'", "") + "ROTATE SCREEN by 1 over 4"]
        self.assertEqual(self.export(source, "a.json").stderr, "")
        self.assert_shows(source, (1, 4), self.in_rlottie((1, 4)))

    def assert_alike_in_both(self, script):
        source = ["-e", script]
        self.export(source, "a.json")
        self.assert_shows(source, [1], self.in_rlottie([1]))
        self.export(source, "a.svg")
        self.tool("rsvg-convert", "a.svg", "-o", "svg.png")
        self.assert_shows(source, [1], [self.decode("svg.png")])

    def test_an_images_alpha_shapes_its_shadow_and_its_matte(self):
        self.render("NEWSTAR P.0 WITH RADIUS 0.9, FILL 'navy'", "a.png", "--transparent")
        image = "BACKGROUND 'white'; NEWIMAGE P.0 from 'a.png' WITH HEIGHT 1.5"
        self.assert_alike_in_both(image + ", SHADOW 'red', SHADOWOFFSET [0.3, -0.1]")
        self.assert_alike_in_both(image + ", SHADOW 'red', SHADOWOFFSET [0.3, -0.1], SHADOWBLUR 0")
        self.assert_alike_in_both(
            image + "; HIDE P.0; NEWCIRCLE P.1 WITH RADIUS 0.7, FILL 'red', MATTE P.0"
        )

    def test_a_circles_dashes_start_where_ours_do(self):
        self.assert_alike_in_both(
            "NEWCIRCLE P.0 WITH RADIUS 0.8, FILL 'none', STROKE 'white', THICKNESS 0.04, DASH [0.4, 9]"
        )

    def test_a_raster_has_no_seams(self):
        self.assert_alike_in_both(
            """USE raster; NEWRASTER P.0 across 70 by 33 WITH COLOURS ['black', '#fff', '#fefefe']
            PAINT P.0 using @(column, row) 1 + (column + row) MOD 2"""
        )

    def test_any_frame_as_svg_and_pdf(self):
        self.make_image()
        source = ["-e", EFFECTS + STILL + MOTION]
        self.export(source, "a.svg", "--frames", "3")
        self.assertNotIn("animate", (self.folder / "a.svg").read_text())
        self.tool("rsvg-convert", "a.svg", "-o", "svg.png")
        warning = self.export(source, "%d.pdf", "--frames", "3-4").stderr
        self.assertIn("blurs and shadows become pixels", warning)
        self.tool("pdftocairo", "-png", "-r", "72", "-singlefile", "4.pdf", "pdf")
        self.assert_shows(source, (3, 4), [self.decode("svg.png"), self.decode("pdf.png")])
        self.assertEqual(self.export(["-e", STILL], "a.pdf").stderr, "")
        self.assertEqual(len(self.tool("pdfimages", "-list", "a.pdf").splitlines()), 2)

    def test_a_straight_move_is_two_keyframes(self):
        for ease in ("LINEAR", "SMOOTH", "EASEIN", "EASEOUT"):
            for wait in (0, 5):
                script = f"NEWSTAR P.0; PAUSE for {wait}; MOVE P.0 to 1,0.5 over 3s using {ease}"
                self.export(["-e", f"{script}; PAUSE for {wait}"], "a.json")
                film = json.loads((self.folder / "a.json").read_text())
                self.assertEqual(keyframe_counts(film), [2], (ease, wait))

    def test_what_is_lost_is_named(self):
        self.make_image()
        script = (
            "MOTIONBLUR 0.5\n"
            + EFFECTS
            + "ANIMATE RADIUS of P.0 to 1 over 3; MOVE P.0 by 1,0 over 3"
        )
        warnings = self.export(["-e", script], "a.json").stderr
        for loss in ("motion blur", "blend modes", "shadows"):
            self.assertIn(loss, warnings)


if __name__ == "__main__":
    unittest.main()
