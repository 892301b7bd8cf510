"""Plates and shaders in whole films, and the kinds of image beside ffmpeg."""

import ctypes
import ctypes.util
import resource
import unittest

from support import ProgramTest

PAINTING = """USE pixels
NEWPLATE P.paper
NEWCIRCLE P.dot WITH FILL RGB(1, 0.5, 0.1, 0.3), BLEND 'add'; HIDE P.dot
glow = 0
NEWSTAR P.star WITH RADIUS 0.4, FILL SHADER(@(x, y) LERP(PIXEL(P.paper, 4*x, 4*y), 'teal', glow))
DEFINE PAINT count
  GLOBAL glow
  FOR frame = 1 to count DO
    FADE P.paper by 0.05; DRIFT P.paper with 1.01; SOFTEN P.paper by 0.01
    FOR k = 1 to 20 DO
      glow = glow + 0.001
      POSITION of P.dot = [HASH(glow) - 0.5, HASH(glow, 1) - 0.5]*2
      STAMP P.dot onto P.paper
    END
    PAUSE for 1
  END
END
"""


def cmyk_jpeg(patches):
    """A row of squares, 8 pixels on a side. The inks are inverted, as Adobe's programs write them."""
    turbo = ctypes.CDLL(ctypes.util.find_library("turbojpeg"))
    turbo.tjInitCompress.restype = ctypes.c_void_p
    encoder = ctypes.c_void_p(turbo.tjInitCompress())
    pixels = 8 * bytes(255 - ink for patch in patches for ink in 8 * patch)
    file, size = ctypes.c_void_p(), ctypes.c_ulong()
    cmyk, unsampled, quality = 11, 0, 100
    layout = 8 * len(patches), 0, 8, cmyk
    turbo.tjCompress2(
        encoder, pixels, *layout, ctypes.byref(file), ctypes.byref(size), unsampled, quality, 0
    )
    return ctypes.string_at(file, size.value)


class Pixels(ProgramTest):
    def test_ranges_threads_and_saving_give_the_same_pixels(self):
        self.render(PAINTING + "PAINT 12", "%d.png", "--threads", "2")
        self.render(PAINTING + "PAINT 12", "alone.png", "--frames", "12", "--threads", "1")
        self.assertEqual(self.decode("alone.png"), self.decode("12.png"))
        self.render(
            PAINTING + "PAINT 6; STAMP P.star onto P.paper; SAVE 's.json'; PAINT 6", "a.png"
        )
        self.render("RESTORE 's.json'; PAINT 6", "b.png")
        self.assertEqual(self.decode("a.png"), self.decode("b.png"))

    def test_a_plate_has_the_pixels_of_the_render(self):
        star = "USE pixels; NEWSTAR P.s WITH RADIUS 0.9, FILL 'gold'"
        stamped = f"{star}; NEWPLATE P.p; STAMP P.s onto P.p; HIDE P.s; PRINT RESOLUTION of P.p"
        for width, height in ((320, 180), (501, 703)):
            size = f"{width}x{height}"
            self.render(star, "drawn.png", size=size)
            self.assertEqual(
                self.render(stamped, "p.png", size=size).stdout, f"{[width, height]}\n"
            )
            self.assert_near(self.decode("p.png"), self.decode("drawn.png"), 1)

    def test_a_million_stamps_take_little_memory(self):
        script = """USE pixels; NEWPLATE P.p; NEWLINE P.l from 0,0 to 0.01,0; HIDE P.l
            FOR k = 1 to 1e6 DO; X of P.l = RANDOM(); STAMP P.l onto P.p; END"""
        cap = (400 << 20, 400 << 20)
        limit = {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_DATA, cap)}
        self.render(script, "a.png", "--threads", "1", "--patience", "100", **limit)

    def test_vector_formats_hold_pixels_and_say_so(self):
        self.render(PAINTING + "PAINT 5", "ours.png")
        for name, reader in [
            ("a.svg", "rsvg-convert a.svg -o theirs.png"),
            ("a.pdf", "pdftocairo -png -singlefile -scale-to 320 a.pdf theirs"),
        ]:
            run = self.render(PAINTING + "PAINT 5", name, "--frames", "5")
            self.assertIn("shaders and filters become pixels", run.stderr)
            self.tool(*reader.split())
            self.assertGreater(
                self.decibels(self.decode("ours.png"), self.decode("theirs.png")), 30
            )

    def test_animated_images_play_as_ffmpeg_made_them_also_when_saved(self):
        source = "testsrc2=s=64x36:r=8:d=1,format=rgb8,format=rgba"
        self.tool("ffmpeg", "-f", "lavfi", "-i", source, "-r", "10", "a.gif")
        self.tool(*"ffmpeg -i a.gif -c:v libwebp_anim -lossless 1 -pix_fmt bgra a.webp".split())
        # libwebp is not told how long the last frame lasts, and guesses. It is a tenth of a second.
        webp = bytearray((self.folder / "a.webp").read_bytes())
        duration = webp.rindex(b"ANMF") + 20
        webp[duration : duration + 3] = (100).to_bytes(3, "little")
        (self.folder / "a.webp").write_bytes(webp)
        frames = self.decode("a.gif", "-vf", "fps=10")
        for name in ("a.gif", "a.webp"):
            self.appl("--headless", "-e", f"NEWIMAGE P.i from '{name}'; SAVE 's.json'")
            for script in (f"NEWIMAGE P.i from '{name}'", "RESTORE 's.json'"):
                self.render(script + "; PAUSE for 20", "%d.png", "--fps", "10", size="64x36")
                shown = b"".join(self.decode(f"{frame}.png") for frame in range(1, 21))
                self.assertEqual(shown, 2 * frames, script)

    def test_a_damaged_or_vast_gif_or_webp_is_named(self):
        self.tool(*"ffmpeg -f lavfi -i testsrc2=s=64x36:d=0.04 a.gif a.webp".split())
        gif, webp = ((self.folder / name).read_bytes() for name in ("a.gif", "a.webp"))
        for content, cause in [
            (gif[:900], "damaged GIF"),
            (gif[:6] + b"\xff\x7f\xff\x7f" + gif[10:], "at most"),
            (webp[:100], "damaged WebP"),
        ]:
            (self.folder / "bad").write_bytes(content)
            run = self.appl("--headless", "-e", "NEWIMAGE P.i from 'bad'", status=1)
            self.assertRegex(run.stderr, f"cannot read bad: .*{cause}")

    def test_each_ink_of_a_cmyk_jpeg_without_a_profile_takes_away_its_light(self):
        patches = [
            (0, 0, 0, 0),
            (255, 0, 0, 0),
            (0, 200, 60, 0),
            (30, 90, 220, 100),
            (0, 0, 0, 255),
        ]
        (self.folder / "a.jpg").write_bytes(cmyk_jpeg(patches))
        self.render("NEWIMAGE P.i from 'a.jpg' WITH HEIGHT 2", "a.png", size="40x8")
        shown = self.decode("a.png")
        for at, (*inks, black) in enumerate(patches):
            middle = 4 * (4 * 40 + 8 * at + 4)
            wanted = [(255 - ink) * (255 - black) / 255 for ink in inks]
            self.assert_near(shown[middle : middle + 3], wanted)

    def test_a_warp_moves_an_image_as_its_function_says(self):
        self.tool(*"ffmpeg -f lavfi -i gradients=s=80x60:seed=1 -frames:v 1 a.png".split())
        image = "USE shapes; NEWIMAGE P.i from 'a.png' WITH HEIGHT 1\n"
        self.render(image + "HIDE P.i; NEWWARP P.w from P.i with @(XS, YS) [-YS, XS]", "bent.png")
        self.render(image + "ANGLE of P.i = 90deg", "turned.png")
        self.assertGreater(self.decibels(self.decode("bent.png"), self.decode("turned.png")), 33)

    def test_emoji_are_in_colour_also_when_taken_apart(self):
        text = "NEWTEXT P.t as '🟥' WITH FONTSIZE 1, FILL 'blue'"
        for script in (text, text + "; P.all = LETTERS of P.t; FILL of P.t = 'lime'"):
            self.render(script, "a.png")
            red, green, blue, _ = self.decode("a.png", "-vf", "crop=1:1:160:90")
            self.assertTrue(red > 200 and green < 100 and blue < 100, script)


if __name__ == "__main__":
    unittest.main()
