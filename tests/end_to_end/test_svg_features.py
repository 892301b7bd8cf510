"""Text, images, masks, markers, patterns, blends and filters in SVG, beside librsvg."""

import base64
import unittest

from support import ProgramTest

FONT = 'font-family="DejaVu Sans"'
ARROW = """<marker id="m" viewBox="0 0 10 10" refX="5" refY="5" markerWidth="5" markerHeight="5" orient="auto">
    <path d="M0 0L10 5L0 10Z" fill="red"/></marker>"""
DRAWINGS = {
    "text": f"""<g {FONT} font-size="14"><text x="50" y="20" text-anchor="middle">Middle</text>
        <text x="5" y="45">a  <tspan fill="red" font-weight="bold">b</tspan>
        <tspan dy="8">c</tspan></text><text x="95" y="80" text-anchor="end"
        transform="rotate(5)">End</text></g>""",
    "markers": f"""{ARROW}<path d="M10 10L50 20A20 20 0 1 1 30 60C20 70 40 90 80 85" fill="none" stroke="navy"
        stroke-width="2" marker-start="url(#m)" marker-end="url(#m)"/>
        <polygon points="8,40 25,40 8,80" fill="gold" style="marker:url(#m)"/>""",
    "masks": """<linearGradient id="g"><stop stop-color="#222"/><stop offset="1" stop-color="#fff"/></linearGradient>
        <mask id="m" maskContentUnits="objectBoundingBox"><rect width="1" height="1" fill="url(#g)"/>
        <circle cx=".7" cy=".5" r=".2" fill="lime"/></mask>
        <rect x="10" y="10" width="80" height="70" fill="teal" mask="url(#m)"/>""",
    "patterns": """<pattern id="p" width="10" height="10" patternUnits="userSpaceOnUse">
        <rect x="1" y="1" width="5" height="7" fill="green"/></pattern>
        <pattern id="q" width=".25" height=".5"><circle cx="5" cy="10" r="8" fill="red"/></pattern>
        <circle cx="30" cy="30" r="22" fill="url(#p)"/><rect x="50" y="55" width="40" height="40" fill="url(#q)"/>
        <path d="M5 75H40" stroke="url(#p)" stroke-width="20"/>""",
    "blends": """<g style="isolation:isolate"><rect width="60" height="60" fill="gold"/>
        <circle cx="60" cy="60" r="30" fill="#48c" style="mix-blend-mode:difference"/></g>""",
    "paint-order": """<circle cx="50" cy="50" r="30" fill="gold" stroke="navy" stroke-width="20"
        paint-order="stroke"/>""",
    "blurs": """<filter id="b" x="-50%" y="-50%" width="200%" height="200%"><feGaussianBlur stdDeviation="3"/></filter>
        <filter id="w" x="-50%" width="200%"><feGaussianBlur stdDeviation="4 0"/></filter>
        <rect x="10" y="10" width="30" height="30" fill="purple" filter="url(#b)"/>
        <rect x="50" y="50" width="30" height="30" fill="teal" filter="url(#w)"/>""",
    "a shadow as Inkscape writes it": """<filter id="s" x="-.5" y="-.5" width="2" height="2">
        <feFlood flood-opacity=".5" result="f"/><feComposite in="f" in2="SourceGraphic" operator="in"/>
        <feGaussianBlur stdDeviation="2"/><feOffset dx="6" dy="4" result="o"/>
        <feComposite in="SourceGraphic" in2="o"/></filter><circle cx="45" cy="45" r="25" fill="gold" filter="url(#s)"/>""",
    "a shadow as Figma writes it": """<filter id="s" x="0" y="0" width="100" height="100" filterUnits="userSpaceOnUse"
        color-interpolation-filters="sRGB"><feFlood flood-opacity="0" result="b"/>
        <feColorMatrix in="SourceAlpha" values="0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 127 0" result="h"/>
        <feOffset dy="6"/><feGaussianBlur stdDeviation="3"/><feComposite in2="h" operator="out"/>
        <feColorMatrix values="0 0 0 0 .2 0 0 0 0 0 0 0 0 0 .6 0 0 0 .5 0"/><feBlend in2="b" result="e"/>
        <feBlend in="SourceGraphic" in2="e"/></filter><rect x="20" y="20" width="60" height="50" fill="#eee" filter="url(#s)"/>""",
    "a shadow as draw.io writes it": """<g style="filter:drop-shadow(rgba(0,0,0,.4) 3px 5px 2px)">
        <rect x="20" y="20" width="50" height="40" fill="#def" stroke="navy"/></g>""",
    "images": """<image href="my%20picture.png" x="5" y="5" width="40" height="40" preserveAspectRatio="xMinYMin slice"/>
        <image href="my%20picture.png" width="40" height="25" transform="matrix(1 .1 0 -1 55 80)"/>
        <image x="10" y="60" width="30" height="30" href="data:image/svg+xml;base64,{}"/>""".format(
        base64.b64encode(
            b'<svg xmlns="http://www.w3.org/2000/svg" width="240" height="240" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></svg>'
        ).decode()
    ),
}
SHOW = "BACKGROUND 'white'; NEWSVG P.0 from 'a.svg'"


class Features(ProgramTest):
    def setUp(self):
        super().setUp()
        ramp = "color=s=120x60,format=rgb24,geq=r=2*X:g=4*Y:b=90"
        self.tool("ffmpeg", "-f", "lavfi", "-i", ramp, "-frames:v", "1", "my picture.png")

    def write_svg(self, body, name="a.svg", size=""):
        head = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100" {size}>'
        (self.folder / name).write_text(f"{head}{body}</svg>")

    def assert_like_librsvg(self, name, decibels):
        self.tool(*f"rsvg-convert -b white -w 200 -h 200 {name} -o theirs.png".split())
        self.assertGreater(
            self.decibels(self.decode("ours.png"), self.decode("theirs.png")), decibels
        )

    def printed(self, script):
        return self.appl("--headless", "-e", f"{SHOW}; {script}").stdout

    def test_each_looks_as_librsvg_draws_it_also_when_saved_copied_and_exported(self):
        for name, body in DRAWINGS.items():
            with self.subTest(name):
                self.write_svg(body)
                saving = f"{SHOW} at 1,0; SAVE 's.json'"
                self.assertEqual(self.appl("--headless", "-e", saving).stderr, "")
                script = "RESTORE 's.json'; P.0 -> P.1; DELETE P.0; X of P.1 = 0"
                self.render(script, "ours.png", size="200x200")
                self.assert_like_librsvg("a.svg", 29)
                self.render(script, "again.svg", size="200x200")
                self.assert_like_librsvg("again.svg", 29)

    def test_each_turns_and_shrinks_as_a_whole(self):
        for name, body in DRAWINGS.items():
            with self.subTest(name):
                self.write_svg(body)
                self.render(f"{SHOW} WITH ANGLE 90deg, SCALE 0.8", "ours.png", size="200x200")
                turn = "rotate(-90 50 50) translate(10 10) scale(.8)"
                self.write_svg(f'<g transform="{turn}">{body}</g>')
                if "Blur" not in body and "drop-shadow" not in body or name == "blurs":
                    self.assert_like_librsvg("a.svg", 27)

    def test_what_librsvg_lacks_looks_as_its_plain_equal(self):
        label = """<switch><foreignObject width="100%" height="100%"><div xmlns="http://www.w3.org/1999/xhtml"
            style="display:flex; align-items:unsafe center; justify-content:unsafe center; width:60px; height:0;
            padding-top:50px; margin-left:20px"><div style="text-align:center; font:12px 'DejaVu Sans';
            line-height:20px; color:red">wraps <b>round</b></div></div></foreignObject><text>cut...</text></switch>"""
        # DejaVu Sans rises 0.928 and falls 0.236, so a baseline is 0.346 below the middle of its line.
        lines = f"""<g {FONT} font-size="12" text-anchor="middle" fill="red"><text x="50" y="44.15">wraps</text>
            <text x="50" y="64.15" font-weight="bold">round</text></g>"""
        for ours, theirs in [
            (label, lines),
            (
                f'<path id="p" d="M50 5V95"/><text {FONT} font-size="14"><textPath href="#p" startOffset="10">Down</textPath></text>',
                f'<text {FONT} font-size="14" transform="translate(50 15) rotate(90)">Down</text>',
            ),
            (
                '<path d="M2 20H8V80" transform="scale(10 1)" fill="none" stroke="red" stroke-width="8" vector-effect="non-scaling-stroke"/>',
                '<path d="M20 20H80V80" fill="none" stroke="red" stroke-width="4"/>',
            ),
            (
                ARROW.replace("red", "context-stroke").replace("auto", "auto-start-reverse")
                + '<path d="M30 50A20 20 0 0 1 70 50" fill="none" stroke="teal" stroke-width="2" marker-start="url(#m)" marker-mid="url(#m)"/>',
                '<path d="M30 50A20 20 0 0 1 70 50" fill="none" stroke="teal" stroke-width="2"/><path d="M25 45H35L30 55Z" fill="teal"/>',
            ),
        ]:
            with self.subTest(ours):
                self.write_svg(ours, size='width="200" height="200"')
                self.assertEqual(self.render(SHOW, "ours.png", size="200x200").stderr, "")
                self.write_svg(theirs)
                self.assert_like_librsvg("a.svg", 29)

    def test_a_pixelated_image_has_hard_edges(self):
        pair = "color=s=2x2,format=rgb24,geq=r=255*X:g=0:b=0"
        self.tool("ffmpeg", "-f", "lavfi", "-i", pair, "-frames:v", "1", "b.png")
        self.write_svg('<image href="b.png" width="100" height="100" image-rendering="pixelated"/>')
        self.render(SHOW, "ours.png", size="200x200")
        self.assertEqual(list(self.decode("ours.png")[:800:4]), [0] * 100 + [255] * 100)

    def test_what_a_clip_or_pattern_cuts_off_is_not_measured(self):
        self.write_svg(
            """<clipPath id="c"><rect width="50" height="25"/></clipPath><path d="M0 0H900V10Z" clip-path="url(#c)"/>
            <pattern id="p" width="40" height="40" patternUnits="userSpaceOnUse"><rect width="40" height="40"/></pattern>
            <rect id="r" x="10" y="30" width="20" height="20" fill="url(#p)"/>"""
        )
        sizes = self.printed("PRINT WIDTH of P.0, HEIGHT of P.0, WIDTH of FIND(P.0, 'r')")
        self.assert_near(map(float, sizes.split()), [1, 1, 0.4], 1e-9)

    def test_a_drawing_can_show_only_the_images_in_its_own_folder(self):
        (self.folder / "art").mkdir()
        outside = self.folder / "my picture.png"
        for link in [
            "../my picture.png",
            outside,
            f"file://{outside}",
            "x/%2e%2e/../my picture.png",
        ]:
            with self.subTest(link):
                self.write_svg(f'<image href="{link}" width="9" height="9"/>', "art/a.svg")
                run = self.appl(
                    "--headless", "-e", "NEWSVG P.0 from 'art/a.svg'; PRINT SIZE of P.0"
                )
                self.assertEqual(run.stdout, "0\n")
                self.assertIn("not in the drawing's own folder", run.stderr)

    def test_what_multiplies_is_stopped_at_its_limit(self):
        def pattern(side):
            return f"""<pattern id="p" width="{side}" height="{side}" patternUnits="userSpaceOnUse">
                <rect width=".1" height=".1"/></pattern><rect width="100" height="100" fill="url(#p)"/>"""

        self.write_svg(pattern(0.2))
        self.assertEqual(self.printed("PRINT SIZE of P.0"), "1\n")
        self.write_svg(pattern(0.199))
        self.assertIn("more than 250000 tiles", self.appl("--headless", "-e", SHOW).stderr)
        markers = "".join(
            f'<marker id="m{n}"><path d="M0 0H1H2H3H4" style="marker:url(#m{n + 1})"/></marker>'
            for n in range(20)
        )
        self.write_svg(markers + '<path d="M0 0H9" marker-end="url(#m0)"/>')
        self.assertIn("500000 elements", self.appl("--headless", "-e", SHOW, status=1).stderr)
        self.write_svg('<image href="a.svg" width="90" height="90"/><rect width="9" height="9"/>')
        self.assertIn("the image a.svg", self.appl("--headless", "-e", SHOW).stderr)


if __name__ == "__main__":
    unittest.main()
