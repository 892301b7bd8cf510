"""SVG beside librsvg, images beside ffmpeg, and scenes."""

import struct
import unittest

from support import ProgramTest

DRAWINGS = {
    "shapes": """<rect x="5" y="5" width="40" height="30" rx="9" ry="4" fill="teal"/>
        <circle cx="70%" cy="20" r="1em" font-size="14"/><ellipse cx="25" cy="70" rx="20" ry="8" fill="#c33"/>
        <polygon points="55,50 95,55 60,95 90,90 70,45" fill-rule="evenodd" fill="orange"/>""",
    "strokes": """<g fill="none" stroke="navy" stroke-width="6">
        <path d="M10 40L25 10l15 30q20-30 30 0a9 9 0 1 1 15 0" stroke-linecap="square"/>
        <path d="M10 55H90" stroke-dasharray="9 3 1" stroke-dashoffset="4"/>
        <circle r="9" transform="translate(50 80) skewX(20) scale(3 1)"/></g>""",
    "styles": """<style>rect{fill:red} .a>rect{fill:green} #b{fill:blue!important}</style>
        <g class="a" opacity=".5"><rect width="60" height="60"/>
        <rect id="b" x="30" y="30" width="60" height="60" style="fill:gold"/></g>""",
    "uses": """<symbol id="s" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></symbol>
        <use href="#s" width="40" height="40" fill="plum"/>
        <use href="#s" x="50" y="40" width="30" height="50" transform="rotate(10)"/>""",
    "gradients": """<linearGradient id="l" x2=".4" y2=".2" spreadMethod="reflect">
        <stop stop-color="red"/><stop offset=".7" stop-color="blue" stop-opacity=".3"/>
        </linearGradient><radialGradient id="r" href="#l" fx=".3"/>
        <rect width="100" height="45" fill="url(#l)"/>
        <rect y="50" width="100" height="45" fill="url(#r)"/>""",
    "unreadable values": """<style>rect{stroke-width:wide}</style>
        <rect width="40" height="40" fill="orange" style="fill:color-mix(in nothing,red,blue)" stroke="teal" stroke-width="8"/>
        <circle cx="70" cy="70" r="20" style="fill:green;fill:color(no-space 1 0 0)"/>""",
    "a prefix for XLink": """<g xmlns:l="http://www.w3.org/1999/xlink"><rect id="r" width="30" height="30"/>
        <use l:href="#r" x="50" y="50"/></g>""",
    "clips": """<clipPath id="c" clipPathUnits="objectBoundingBox">
        <circle cx=".3" cy=".5" r=".3"/><path d="M.4 0L1 1H.4Z"/></clipPath>
        <g clip-path="url(#c)"><rect x="10" y="20" width="120" height="60" fill="green"/></g>""",
}


class Artwork(ProgramTest):
    def write_svg(self, body):
        head = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">'
        (self.folder / "a.svg").write_text(f"{head}{body}</svg>")

    def assert_alike(self, one, other, decibels):
        self.assertGreater(self.decibels(self.decode(one), self.decode(other)), decibels)

    def run_tool(self, command):
        self.tool(*command.split())

    def test_svg_looks_as_librsvg_draws_it_also_when_saved_and_copied(self):
        for name, body in DRAWINGS.items():
            with self.subTest(name):
                self.write_svg(body)
                self.run_tool("rsvg-convert -b white -w 200 -h 200 a.svg -o theirs.png")
                script = "BACKGROUND 'white'; NEWSVG P.0 from 'a.svg' at 1,0; SAVE 's.json'"
                self.assertEqual(self.appl("--headless", "-e", script).stderr, "")
                script = "RESTORE 's.json'; P.0 -> P.1; DELETE P.0; X of P.1 = 0; ASSERT P.1 ISSVG"
                self.render(script, "ours.png", size="200x200")
                self.assert_alike("ours.png", "theirs.png", 35)

    def test_whole_files_as_old_and_odd_programs_write_them(self):
        space = 'xmlns="http://www.w3.org/2000/svg"'
        disc = '<circle cx="5" cy="5" r="4" fill="red"/>'
        for name, content in {
            "entities": '<!DOCTYPE svg [<!ENTITY c "#f50"><!ENTITY st0 "fill:&c;;">]>'
            f'<svg {space} viewBox="0 0 20 10"><rect width="9" height="9" style="&st0;"/></svg>',
            "stretched": f'<svg {space} width="200" height="100" viewBox="0 0 10 10" preserveAspectRatio="none">{disc}</svg>',
            "sliced": f'<svg {space} width="200" height="100" viewBox="0 0 10 10" preserveAspectRatio="xMinYMin slice">{disc}</svg>',
            "Latin-1": f'<?xml version="1.0" encoding="iso-8859-1"?><svg {space} viewBox="0 0 20 10"><title>é</title>{disc}</svg>',
        }.items():
            with self.subTest(name):
                (self.folder / "a.svg").write_text(content, encoding="latin-1")
                self.run_tool("rsvg-convert -b white -w 200 -h 100 a.svg -o theirs.png")
                self.render(
                    "BACKGROUND 'white'; NEWSVG P.0 from 'a.svg'", "ours.png", size="200x100"
                )
                self.assert_alike("ours.png", "theirs.png", 35)

    def test_what_librsvg_lacks_looks_as_its_plain_equal(self):
        path = '<path d="M0 20H100V30" stroke="red" stroke-width="9" fill="none" {}/>'
        for ours, theirs in [
            (
                'pathLength="11" stroke-dasharray="1 2" stroke-dashoffset=".2"',
                'stroke-dasharray="10 20" stroke-dashoffset="2"',
            ),
            (
                'style="transform: translateX(10%) translateY(1em) rotate(0.1turn) scaleX(0.5) skewY(10grad)"',
                'transform="translate(10 16) rotate(36) scale(0.5 1) skewY(9)"',
            ),
            ('style="stroke: var(--ink); stroke: color(display-p3 0 1 0)"', ""),
            ('style="stroke: light-dark(var(--none, lime), blue)"', 'style="stroke: lime"'),
            ('style="stroke: var(--ink); --ink: gold"', 'style="stroke: gold"'),
            (
                'style="transform: rotate(30deg); transform-origin: center"',
                'transform="rotate(30 50 50)"',
            ),
            (
                'style="rotate: 30deg; transform-box: fill-box; transform-origin: right top"',
                'transform="rotate(30 100 20)"',
            ),
            ('style="transform: spin(2)" transform="scale(0.5)"', 'transform="scale(0.5)"'),
        ]:
            with self.subTest(ours):
                self.write_svg(path.format(ours))
                self.assertEqual(
                    self.render("NEWSVG P.0 from 'a.svg'", "ours.png", size="200x200").stderr, ""
                )
                self.write_svg(path.format(theirs))
                self.run_tool("rsvg-convert -b black -w 200 -h 200 a.svg -o theirs.png")
                self.assert_alike("ours.png", "theirs.png", 30)

    def test_entities_cannot_grow_without_end_or_read_a_file(self):
        (self.folder / "secret").write_text("<rect width='9' height='9'/>")
        laughs = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 12))
        for entities, status, result in [
            ('<!ENTITY e0 "ha">' + laughs, 1, "entities"),
            ('<!ENTITY e11 SYSTEM "secret">', 0, "0\n"),
        ]:
            (self.folder / "a.svg").write_text(f"<!DOCTYPE svg [{entities}]><svg>&e11;</svg>")
            run = self.appl(
                "--headless", "-e", "NEWSVG P.0 from 'a.svg'; PRINT SIZE of P.0", status=status
            )
            self.assertIn(result, run.stdout + run.stderr)

    def test_parts_are_found_by_id(self):
        self.write_svg(
            '<g><g id="g"><rect id="r" x="50" width="50" height="25" fill="red"/></g></g>'
        )
        script = """NEWSVG P.0 from 'a.svg'; P.r = FIND(P.0, 'r')
            PRINT WORLDX of P.r, WORLDY of P.r, AREA of P.r, FILL of P.r"""
        self.assertEqual(self.appl("--headless", "-e", script).stdout, "0.5 0.75 0.5 #ff0000\n")

    def test_what_is_left_out_is_named(self):
        self.write_svg(
            """<style>a:hover{fill:red}</style><text writing-mode="tb">a</text><image href="a.png"/>
            <use href="other.svg#a"/><path d="M0 0L9 9L"/><filter id="f"><feTurbulence/></filter>
            <rect width="9" height="9" filter="url(#f) sepia(1)"><animate/></rect><blink/>"""
        )
        warning = self.render("NEWSVG P.0 from 'a.svg'", "a.png").stderr
        names = "a.svg a:hover downward a.png links damaged <feTurbulence> sepia <animate> <blink>"
        for name in names.split():
            self.assertIn(name, warning)

    def test_bad_files_are_refused_with_their_cause(self):
        doubling = "".join(
            f'<g id="{n}">' + f'<use href="#{n + 1}"/>' * 2 + "</g>" for n in range(40)
        )
        for body, cause in [
            ("\n<g>", "line 2"),
            ("<g>" * 999 + "</g>" * 999, "deep"),
            (doubling, "500000"),
        ]:
            self.write_svg(body)
            self.assertIn(cause, self.render("NEWSVG P.0 from 'a.svg'", "a.png", status=1).stderr)
        self.run_tool("ffmpeg -v error -f lavfi -i testsrc -frames:v 1 b.png")
        (self.folder / "cut.png").write_bytes((self.folder / "b.png").read_bytes()[:200])
        for name, cause in [("cut.png", "damaged PNG"), ("a.svg", "NEWSVG"), ("no.jpg", "No such")]:
            message = self.render(f"NEWIMAGE P.0 from '{name}'", "a.png", status=1).stderr
            self.assertIn(name, message)
            self.assertIn(cause, message)

    def test_images_show_their_pixels_also_when_saved(self):
        for name, decibels in [("a.png", 60), ("a.jpg", 35)]:
            self.run_tool(f"ffmpeg -v error -f lavfi -i testsrc=160x120 -frames:v 1 {name}")
            self.appl("--headless", "-e", f"NEWIMAGE P.0 from '{name}'; SAVE 's.json'")
            self.render("RESTORE 's.json'", "ours.png", size="160x120")
            self.assert_alike("ours.png", name, decibels)

    def test_a_photograph_is_turned_upright(self):
        self.run_tool("ffmpeg -v error -f lavfi -i testsrc=160x120 -frames:v 1 a.jpg")
        jpeg = (self.folder / "a.jpg").read_bytes()
        turns = "hflip hflip,vflip vflip transpose=0 transpose=1 transpose=3 transpose=2".split()
        for orientation, turn in enumerate(turns, 2):
            with self.subTest(orientation):
                exif = b"Exif\0\0MM" + struct.pack(
                    ">HIHHHIHHI", 42, 8, 1, 0x112, 3, 1, orientation, 0, 0
                )
                note = struct.pack(">HH", 0xFFE1, len(exif) + 2) + exif
                (self.folder / "b.jpg").write_bytes(jpeg[:2] + note + jpeg[2:])
                self.run_tool(f"ffmpeg -v error -y -i a.jpg -vf {turn} theirs.png")
                size = "120x160" if "transpose" in turn else "160x120"
                self.render("NEWIMAGE P.0 from 'b.jpg'", "ours.png", size=size)
                self.assert_alike("ours.png", "theirs.png", 35)

    def test_a_scene_alone_has_the_frames_of_the_whole_film(self):
        script = """SCENE 'a'; NEWSTAR P.0; PAUSE for 2
            SCENE 'b' using DISSOLVE over 3; NEWCIRCLE P.0 at RANDOM(),0; PAUSE for 3
            SCENE 'c'; PAUSE for 1"""
        self.render(script, "all/%d.png")
        self.appl(
            "render", "-", "--size", "320x180", "--scene", "b", "-o", "b/%d.png", input=script
        )
        self.assertEqual(self.files()[-3:], ["b/3.png", "b/4.png", "b/5.png"])
        for number in (3, 4, 5):
            self.assertEqual(self.decode(f"b/{number}.png"), self.decode(f"all/{number}.png"))
        self.assertIn(
            "'a', 'b', 'c'", self.render(script, "a.png", "--scene", "d", status=2).stderr
        )


if __name__ == "__main__":
    unittest.main()
