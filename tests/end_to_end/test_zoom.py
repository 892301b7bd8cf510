"""Deep zooms, against the geometry worked out here for each pixel."""

import math
import unittest

from support import ProgramTest

WIDTH, HEIGHT = 96, 54
SLANT = 0.3
EDGE = (0.5 * math.cos(SLANT), 0.5 * math.sin(SLANT))
HALF = "NEWPOLYGON P.half through [[-1, -0.7], [1, 0.7], [1, -1]]"
STOPS = "['black', 'white']"


def bell(deviations):
    return (1 + math.erf(deviations / math.sqrt(2))) / 2


# Each has a script, the place that the camera looks at, and how white each place is.
SCENES = {
    "a fill": (HALF + " WITH FILL 'white'", (0.3, 0.21), lambda x, y, zoom: y < 0.7 * x),
    "a clip": (
        HALF + "; HIDE P.half; NEWCIRCLE P.0 WITH RADIUS 2, CLIP P.half",
        (0.3, 0.21),
        lambda x, y, zoom: y < 0.7 * x,
    ),
    "a circle": ("NEWCIRCLE P.0 WITH RADIUS 0.5", EDGE, lambda x, y, zoom: math.hypot(x, y) < 0.5),
    "the side of a thick stroke": (
        "NEWCIRCLE P.0 WITH RADIUS 0.4, FILL 'none', STROKE 'white', THICKNESS 0.2",
        EDGE,
        lambda x, y, zoom: math.hypot(x, y) < 0.5,
    ),
    "a thin line": (
        "NEWLINE P.0 from -1,-0.7 to 1,0.7 WITH THICKNESS 0.4/zoom",
        (0.3, 0.21),
        lambda x, y, zoom: abs(y - 0.7 * x) / math.hypot(1, 0.7) < 0.2 / zoom,
    ),
    "fine dashes": (
        "NEWLINE P.0 from -1,0 to 1,0 WITH THICKNESS 0.4/zoom, DASH [0.5/zoom, 0.5/zoom], LINECAP 'butt'",
        (0.25, 0),
        lambda x, y, zoom: abs(y) < 0.2 / zoom and (x + 1) * zoom % 1 < 0.5,
    ),
    "the end of a dash on a circle": (
        f"NEWCIRCLE P.0 WITH RADIUS 0.5, FILL 'none', STROKE 'white', DASH [{SLANT / 2}, 0.1], LINECAP 'butt'",
        EDGE,
        lambda x, y, zoom: math.atan2(y, x) < SLANT,
    ),
    "a gradient": (
        f"NEWRECTANGLE P.0 WITH WIDTH 2, HEIGHT 2, FILL LINEARGRADIENT({STOPS}, 0)",
        (0.5, 0.2),
        lambda x, y, zoom: (x + 1) / 2,
    ),
    "a radial gradient": (
        f"NEWCIRCLE P.0 WITH RADIUS 2, FILL RADIALGRADIENT({STOPS})",
        EDGE,
        lambda x, y, zoom: math.hypot(x, y) / 2,
    ),
    "a blur": (
        "NEWRECTANGLE P.0 WITH WIDTH 1, HEIGHT 1, BLUR 0.02",
        (0.48, 0),
        lambda x, y, zoom: bell((0.5 - x) / 0.02),
    ),
    "an image": ("NEWIMAGE P.0 from 'two.png'", (0.5, 0.1), lambda x, y, zoom: (x + 1) / 2),
}


class Zoom(ProgramTest):
    def setUp(self):
        super().setUp()
        (self.folder / "two.pgm").write_bytes(b"P5 2 1 255\n\x00\xff")
        self.tool("ffmpeg", "-i", "two.pgm", "two.png")

    def film(self, name, zoom, output, *flags):
        script, (x, y), _ = SCENES[name]
        camera = f"POSITION of CAMERA = {x!r}, {y!r}; ZOOM of CAMERA = zoom"
        self.render(f"zoom = {zoom}; {script}; {camera}", output, *flags, size=f"{WIDTH}x{HEIGHT}")

    def assert_true_to_geometry(self, name, zoom):
        _, (left, low), whiteness = SCENES[name]
        for at, got in enumerate(self.decode("a.png")[::4]):
            column, row = at % WIDTH + 0.5 - WIDTH / 2, HEIGHT / 2 - at // WIDTH - 0.5
            unit = 2 / HEIGHT / zoom
            near = [
                255 * whiteness(left + (column + dx) * unit, low + (row + dy) * unit, zoom)
                for dx in (-0.8, 0.8)
                for dy in (-0.8, 0.8)
            ]
            self.assertTrue(min(near) - 4 <= got <= max(near) + 4, f"{got} at {column}, {row}")

    def test_both_renderers_at_any_zoom(self):
        for name in SCENES:
            for zoom in (700, 20_000, 1_000_000):
                for renderer in ("fast", "cairo"):
                    with self.subTest(f"{name} at {zoom} by {renderer}"):
                        self.film(name, zoom, "a.png", "--renderer", renderer)
                        self.assert_true_to_geometry(name, zoom)

    def test_outlines_in_svg_and_pdf(self):
        for name in list(SCENES)[:7]:
            with self.subTest(name):
                self.film(name, 1_000_000, "a.svg")
                self.tool("rsvg-convert", "a.svg", "-o", "a.png")
                self.assert_true_to_geometry(name, 1_000_000)
                self.film(name, 1_000_000, "a.pdf")
                self.tool(*"pdftocairo -png -r 72 -singlefile a.pdf a".split())
                self.assert_true_to_geometry(name, 1_000_000)


if __name__ == "__main__":
    unittest.main()
