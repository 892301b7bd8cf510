"""Each limit of docs/limits.md, at it and just past it, with 2 GB of address space."""

import io
import struct
import unittest
import wave
import zlib

from confined import DRAWN, MIB, LimitTest

RECURSION = "DEFINE F(n)\nRETURN IF n = 1 THEN 1 ELSE 1 + F(n - 1)\nEND\n"
NEST = """DEFINETYPE NEST.0 with levels
  NEWGROUP NEST.0 WITH BELOW levels - 1
  SETCONTEXT NEST.0
  NEWCIRCLE P.plain WITH STANDIN 1
END
NEWATTRIBUTE BELOW as 0
DEFINE MAKEPARTS NEST.0
  IF BELOW of NEST.0 > 0 THEN NEWNEST P.inner with BELOW of NEST.0
END
"""


def png(width, height):
    """Black, at a bit a pixel."""

    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    rows = zlib.compress(bytes((1 + (width + 7) // 8) * height))
    header = struct.pack(">IIBBBBB", width, height, 1, 0, 0, 0, 0)
    return (
        b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", rows) + chunk(b"IEND", b"")
    )


def wav(seconds):
    """Silence, at 100 samples a second."""
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, 100, 0, "NONE", ""))
        sound.writeframes(bytes(200 * seconds))
    return file.getvalue()


def gif(side, frames):
    """Each frame paints one pixel."""
    frame = b"," + struct.pack("<HHHHB", 0, 0, 1, 1, 0) + b"\x02\x02\x44\x01\x00"
    return (
        b"GIF89a" + struct.pack("<HHBBB", side, side, 0x80, 0, 0) + bytes(6) + frame * frames + b";"
    )


def svg(body):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{body}</svg>'


def parts(count):
    """Statements in all, from one that stands in a part of a part."""
    calls = "".join(f".1{k:04} DO PART 2\n" for k in range(count // 1000))
    body = "".join(f".2{k:04} x = 1\n" for k in range(999))
    return f"DEFINE F\n{calls}{body}END"


def chain_of_lets(count):
    return (
        f"NOCONTEXT; NEWPT P.last; FOR k = 1 to {count} DO\nNEWPT P.next\n"
        "LET X of P.next be X of P.last + 1\nP.last = P.next\nEND\nPRINT X of P.last"
    )


class Limits(LimitTest):
    def test_the_text(self):
        self.both_sides(lambda n: "//" + "x" * (n - 2), 16 * MIB, "over 16 MiB")
        self.both_sides(lambda n: "x = " + "(" * n + "1" + ")" * n, 200, "nested more than 200")
        self.both_sides(lambda n: "DO\n" * n + "END\n" * n, 200, "nested more than 200")
        self.both_sides(lambda n: "x = 0" + " + 1" * n, 1000, "chain")
        self.both_sides(
            lambda n: "x = 0\nIF x = 1 THEN\n" + "ELSEIF x = 2 THEN\n" * (n - 1) + "END",
            1000,
            "chain",
        )
        self.both_sides(
            lambda n: f"DEFINE F({', '.join(f'a{k}' for k in range(n))})\nEND", 60, "60 parameters"
        )
        self.both_sides(parts, 100_000, "100000", past=1000)

    def test_files_that_use_files(self):
        def script(depth):
            for k in range(1, depth + 1):
                (self.folder / f"{k}.appl").write_text(f"USE '{k + 1}.appl'" if k < depth else "")
            return "USE '1.appl'"

        self.both_sides(script, 200, "more than 200 deep")

    def test_recursion(self):
        self.both_sides(lambda n: f"{RECURSION}x = F({n})", 99_999, "100000 deep")
        self.both_sides(chain_of_lets, 1200, "1200 deep")
        self.both_sides(
            lambda n: f"A = []; FOR k = 2 to {n} DO A = [A]\nA -> B", 2000, "2000 deep", past=2
        )

    def test_strands(self):
        script = lambda n: f"FOR k = 1 to {n} DO SCHEDULE PAUSE for 1\nPAUSE for 1"
        self.both_sides(script, 2_000_000, "2000000 strands")

    def test_memory(self):
        self.assertEqual(self.attempt("A = RANGE(1, 1e8)"), "")
        self.refused("A = RANGE(1, 1e9)", "memory")
        self.refused("A = []\nWHILE TRUE DO PUT RANGE(1, 1e6) into A", "memory")
        self.refused("WHILE TRUE DO NEWCIRCLE P.a", "memory")
        self.both_sides(lambda n: f"t = 'x'; FOR k = 1 to {n} DO t = t + t", 26, "64 MiB")

    def test_the_canvas(self):
        render = {"command": ("render", "--format", "null", "--threads", "2")}
        self.both_sides(lambda n: f"CANVAS {n},{n // 4}; NEWCIRCLE P.a", 16384, "16384", **render)
        self.both_sides(lambda n: f"CANVAS {n},1", 1, "16384", past=-1, **render)
        self.both_sides(lambda n: f"FRAMERATE {n}", 1000, "1000")
        self.both_sides(lambda n: f"FRAMERATE {n}", 0.01, "0.01", past=-0.001)

    def test_a_canvas_that_this_machine_cannot_hold(self):
        script = "CANVAS 16384,16384; NEWCIRCLE P.a; MOVE P.a by 1,0 over 9"
        message = self.attempt(script, "-o", "a.apng", status=1, command=("render",))
        self.assertIn("run out of memory", message)
        self.assertEqual(self.files(), ["a.appl"])

    def test_the_length_of_a_film(self):
        render = {"command": ("render", "--format", "null", "--size", "8x8", "--fps", "1")}
        self.both_sides(lambda n: f"PAUSE for {n}", 3600, "seems endless", **render)
        self.both_sides(lambda n: f"PAUSE for {n}", 5_000_000, "seems endless")

    def test_a_loop_that_never_pauses_is_reported_at_its_line(self):
        render = {"command": ("render", "-o", "a.gif", "--size", "8x8", "--patience", "0.3")}
        spin = "WHILE TRUE DO x = 1"
        for script in (
            f"PAUSE for 2\n{spin}",
            f"NEWPT P.a; TRY\n{spin}\nEND",
            f"EVERYFRAME DO\n{spin}\nEND\nPAUSE for 2",
            "NEWPT P.a\nWHILE TRUE DO WAITUNTIL TRUE",
            f"DEFINE F()\n{spin}\nEND\nNEWPT P.a; LET X of P.a be F()",
            "NEWPT P.a\nWHILE TRUE DO MOVE P.a by 1,0",
            "NEWPT P.a\nWHILE TRUE DO PAUSE for 0",
        ):
            with self.subTest(script):
                self.assertIn("a.appl:2:", self.refused(script, "without pausing", **render))
                self.assertEqual(self.files(), ["a.appl"])
        # It is counted for each frame, and not for the film.
        slow = "FOR frame = 1 to 100 DO\nFOR k = 1 to 2e6 DO x = k\nPAUSE for 1\nEND"
        self.assertEqual(self.attempt(slow, **render), "")

    def test_pictures(self):
        self.both_sides(lambda n: f"NEWSTAR P.a WITH TIPS {n}", 10_000, "10000")
        text = lambda words: f"NEWTEXT P.a as '{words}'"
        self.both_sides(lambda n: text("x" * n), 1500, "1500")
        self.both_sides(lambda n: text("\n".join("x" * n)), 1000, "1000")
        self.both_sides(
            lambda n: f"NOCONTEXT; NEWCIRCLE P.a; FOR k = 1 to {n} DO\n"
            "NEWINSTANCE P.1 from P.a; NEWINSTANCE P.2 from P.a; NEWGROUP P.a as [P.1, P.2]\n"
            "END\nx = WIDTH of P.a",
            18,
            "2000000 pictures",
            past=3,
        )

    def test_images(self):
        image = "NEWIMAGE P.a from 'data'"
        self.both_sides(self.with_file(image, lambda n: png(n, 1)), 32_000, "32000")
        self.both_sides(self.with_file(image, lambda n: png(16_000, n)), 8000, "128")

    def test_the_frames_of_an_image(self):
        script = self.with_file("NEWIMAGE P.a from 'data'", lambda n: gif(1000, n))
        self.both_sides(script, 2, "128000000 pixels in all", past=127)

    def test_zoom_and_markup(self):
        self.both_sides(lambda n: f"NEWCIRCLE P.a; ZOOM of CAMERA = {n}", 1e100, "1e100", past=1e90)
        for length in "rise", "size":
            script = lambda n: (
                f"NEWTEXT P.a as '' WITH MARKUP '<span {length}=\"{n}pt\">a</span>'; x = WIDTH of P.a"
            )
            self.both_sides(script, 720, "60 times the FONTSIZE")

    def test_levels_of_parts(self):
        script = lambda n: f"{NEST}NEWNEST P.a with {n}\nPAUSE for 1"
        self.both_sides(script, 500, "500 levels", **DRAWN)

    def test_the_entities_of_an_svg(self):
        def drawing(entities, body=""):
            return f"<!DOCTYPE svg [{entities}]>" + svg(f'<rect width="1" height="1"/>{body}')

        art = "NEWSVG P.a from 'data'"
        many = lambda n: drawing("".join(f'<!ENTITY e{k} "a">' for k in range(n)))
        self.both_sides(self.with_file(art, many), 2000, "2000 entities")
        # The file is little more than its one entity, so each use adds about its length again.
        long = lambda n: drawing(f'<!ENTITY e "{"a" * 100_000}">', f"<desc>{'&e;' * n}</desc>")
        self.both_sides(self.with_file(art, long), 98, "entities", past=3)

    def test_the_tiles_of_a_pattern_that_is_clipped(self):
        def tiled(rows):
            return svg(
                '<pattern id="p" width="1" height="1" patternUnits="userSpaceOnUse">'
                f'<circle r="0.7"/></pattern><rect width="100" height="{rows}" fill="url(#p)"/>'
            )

        script = self.with_file("NEWSVG P.a from 'data'", tiled)
        self.assertEqual(self.attempt(script(100)), "")
        self.assertIn("more than 10000 tiles", self.attempt(script(101)))

    def test_svg(self):
        art = "NEWSVG P.a from 'data'"
        dot = '<rect id="u0" width="1" height="1"/>'
        nested = lambda n: svg("<g>" * n + dot + "</g>" * n)
        self.both_sides(self.with_file(art, nested), 198, "200", past=3)
        self.both_sides(self.with_file(art, lambda n: svg(dot + "<g/>" * n)), 499_998, "500000", 2)

        def doubling(levels, first=dot):
            use = lambda k: f'<g id="u{k + 1}"><use href="#u{k}"/><use href="#u{k}"/></g>'
            steps = "".join(map(use, range(levels)))
            return svg(f'<defs>{first}{steps}</defs><use href="#u{levels}"/>')

        self.both_sides(self.with_file(art, doubling), 16, "500000", past=44)
        long_path = '<path id="u0" d="M0 0' + "h1v1" * 9700 + '"/>'
        self.both_sides(self.with_file(art, lambda n: doubling(n, long_path)), 10, "points")

    def test_data(self):
        sparse = self.with_file("x = SIZE of READTEXT('data')", lambda n: b"x" * n)
        self.both_sides(sparse, 64 * MIB, "64 MiB")
        spaces = self.with_file("A = READJSON('data')", lambda n: b"[1]".ljust(n))
        self.both_sides(spaces, 256 * MIB, "256 MiB")
        cells = lambda rows: ",".join(f"c{k}" for k in range(50)) + ("\n1" + ",1" * 49) * (rows - 1)
        self.both_sides(self.with_file("A = READCSV('data')", cells), 100_000, "5000000 cells")
        self.refused("A = READCSV('/dev/zero')", "256 MiB")

    def test_sound(self):
        self.both_sides(self.with_file("x = DURATION of 'data'", wav), 7200, "2 hours")
        (self.folder / "data").write_bytes(wav(1))
        self.both_sides(lambda n: f"FOR k = 1 to {n} DO PLAYSOUND 'data'", 1000, "1000 sounds")

    def test_a_formula_that_never_ends(self):
        self.refused(r"NEWFORMULA P.a as '\loop\iftrue\repeat'", "20 seconds")


if __name__ == "__main__":
    unittest.main()
