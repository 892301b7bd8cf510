"""Photographs as cameras and phones save them: profiles, turns, oddities and private notes."""

import base64
import re
import struct
import unittest
import zlib

from support import ProgramTest

SECRET = b"51.5007N 0.1246W"
# The XYZ of each primary under D50, as the ICC's registry gives them.
DISPLAY_P3 = [(0.5151, 0.2412, -0.0011), (0.2920, 0.6922, 0.0419), (0.1571, 0.0666, 0.7841)]
SRGB_FROM_P3 = [(1.2249, -0.2249, 0), (-0.0421, 1.0421, 0), (-0.0196, -0.0786, 1.0983)]
GAMMA = 2.0


def profile(space, tags):
    """An ICC profile of version 2."""
    table, data = struct.pack(">I", len(tags)), b""
    for name, content in tags.items():
        table += name + struct.pack(">II", 132 + 12 * len(tags) + len(data), len(content))
        data += content
    head = (
        struct.pack(">I4xI", 128 + len(table) + len(data), 0x02100000) + b"mntr" + space + b"XYZ "
    )
    head = (head + bytes(12) + b"acsp").ljust(68, b"\0") + xyz(0.9642, 1, 0.8249)[8:]
    return head.ljust(128, b"\0") + table + data


def xyz(*numbers):
    return b"XYZ " + struct.pack(">4x3i", *(round(65536 * each) for each in numbers))


CURVE = b"curv" + struct.pack(">4xIH2x", 1, round(256 * GAMMA))
WIDE = profile(
    b"RGB ",
    {name + b"XYZ": xyz(*primary) for name, primary in zip([b"r", b"g", b"b"], DISPLAY_P3)}
    | {name + b"TRC": CURVE for name in [b"r", b"g", b"b"]},
)
GREY = profile(b"GRAY", {b"kTRC": CURVE})


def encoded(light):
    return round(255 * (12.92 * light if light < 0.0031308 else 1.055 * light ** (1 / 2.4) - 0.055))


def in_srgb(colour):
    light = [(each / 255) ** GAMMA for each in colour]
    return [encoded(sum(a * b for a, b in zip(row, light))) for row in SRGB_FROM_P3]


def exif(orientation):
    return b"MM" + struct.pack(">HIHHHIHHI", 42, 8, 1, 0x112, 3, 1, orientation, 0, 0) + SECRET


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png(rows, before=b"", after=b""):
    """Each pixel has one, three or four bytes."""
    kind = {1: 0, 3: 2, 4: 6}[len(rows[0][0])]
    head = chunk(b"IHDR", struct.pack(">IIBB3x", len(rows[0]), len(rows), 8, kind))
    pixels = zlib.compress(b"".join(b"\0" + b"".join(map(bytes, row)) for row in rows))
    return (
        b"\x89PNG\r\n\x1a\n" + head + before + chunk(b"IDAT", pixels) + after + chunk(b"IEND", b"")
    )


def segment(marker, data):
    return struct.pack(">BBH", 0xFF, marker, len(data) + 2) + data


class Images(ProgramTest):
    def jpeg(self, source="color=0xC8503C:32x32,format=rgb24"):
        flags = "-frames:v 1 -q:v 1 -pix_fmt yuvj444p -f mjpeg -".split()
        return self.tool("ffmpeg", "-f", "lavfi", "-i", source, *flags)

    def shown(self, content, size="8x8", output="out.png"):
        (self.folder / "photo").write_bytes(content)
        result = self.render("NEWIMAGE P.0 from 'photo'; SAVE 's.json'", output, size=size)
        self.assertEqual(result.stderr, "")
        if output.endswith(".svg"):
            self.tool("rsvg-convert", output, "-o", "out.png")
        pixels = self.decode("out.png")
        self.render("RESTORE 's.json'", "again.png", size=size)
        self.assert_near(self.decode("again.png"), pixels)
        return pixels

    def test_a_profile_is_applied_also_when_saved_and_exported(self):
        colour, jpeg = (200, 80, 60), self.jpeg()
        iccp = chunk(b"gAMA", struct.pack(">I", 100000)) + chunk(
            b"iCCP", b"p\0\0" + zlib.compress(WIDE)
        )
        parts = [
            segment(0xE2, b"ICC_PROFILE\0" + bytes([k + 1, 2]) + part)
            for k, part in enumerate([WIDE[:99], WIDE[99:]])
        ]
        for name, content in {
            "PNG": png([[colour]], iccp),
            "JPEG": jpeg[:2] + b"".join(parts) + jpeg[2:],
        }.items():
            for output in ("out.png", "out.svg"):
                with self.subTest(name + output):
                    self.assert_near(self.shown(content, output=output)[:3], in_srgb(colour))

    def test_a_grey_profile_is_applied_and_an_unfit_one_ignored(self):
        for content, level in [(GREY, encoded((100 / 255) ** GAMMA)), (b"no profile", 100)]:
            image = png([[(100,)]], chunk(b"iCCP", b"p\0\0" + zlib.compress(content)))
            self.assert_near(self.shown(image)[:3], [level] * 3, 1)

    def test_a_png_is_turned_upright(self):
        red, blue = (255, 0, 0), (0, 0, 255)
        for place in ("before", "after"):
            image = png([[red, blue]], **{place: chunk(b"eXIf", exif(6))})
            self.assertEqual(self.shown(image, "1x2"), bytes([*red, 255, *blue, 255]))

    def test_a_jpeg_that_is_only_odd_opens_and_one_that_is_cut_short_does_not(self):
        jpeg = self.jpeg("testsrc=64x64")
        plain = self.shown(jpeg, "64x64")
        tables = jpeg.index(b"\xff\xdb")
        for odd in (
            jpeg[:-2],
            jpeg[:-2] + bytes(20) + jpeg[-2:],
            jpeg[:tables] + b"odd" + jpeg[tables:],
        ):
            self.assertEqual(self.shown(odd, "64x64"), plain)
        (self.folder / "photo").write_bytes(jpeg[: len(jpeg) // 2])
        self.assertIn(
            "cut short", self.render("NEWIMAGE P.0 from 'photo'", "a.png", status=1).stderr
        )

    def test_no_note_of_a_photograph_is_passed_on(self):
        jpeg = self.jpeg()
        notes = segment(0xE1, b"http://ns.adobe.com/xap/1.0/\0" + SECRET) + segment(0xFE, SECRET)
        photos = [
            jpeg[:2] + segment(0xE1, b"Exif\0\0" + exif(turn)) + notes + jpeg[2:] + SECRET
            for turn in (1, 6)
        ]
        photos.append(
            png([[(1, 2, 3)]], chunk(b"tEXt", b"Place\0" + SECRET), chunk(b"eXIf", exif(1)))
            + SECRET
        )
        for photo in photos:
            (self.folder / "photo").write_bytes(photo)
            for output in ("a.svg", "a.json"):
                self.render("NEWIMAGE P.0 from 'photo'; SAVE 's.json'", output)
            for name in ("a.svg", "a.json", "s.json"):
                (image,) = re.findall(
                    r'(?:base64,|"image":")([^"]+)', (self.folder / name).read_text()
                )
                self.assertNotIn(SECRET, base64.b64decode(image))


if __name__ == "__main__":
    unittest.main()
