"""The video formats besides MP4 and GIF, and names that ffmpeg might misread."""

import subprocess
import unittest

from support import APPL, BOUNCE, ProgramTest

VEIL = "NEWRECTANGLE P.0 at -1,0 WITH WIDTH 2, HEIGHT 2, FILL '#ff000080'; PAUSE for 3"


class Video(ProgramTest):
    def test_half_transparent_red_stays_so(self):
        for name in ("a.png", "a.apng", "a.mov", "a.webm"):
            with self.subTest(name):
                self.render(VEIL, name, "--transparent", size="64x64")
                # ffmpeg's own decoder of VP9 leaves the alpha out.
                decoder = ["-c:v", "libvpx-vp9"] if name == "a.webm" else []
                pixels = self.tool(
                    "ffmpeg", *decoder, "-i", name, *"-f rawvideo -pix_fmt rgba -".split()
                )
                row = 4 * 64 * 32
                self.assert_near(pixels[row + 40 : row + 44], (255, 0, 0, 128))
                self.assert_near([pixels[row + 243]], [0])

    def test_a_transition_shows_no_background_when_transparent(self):
        script = "NEWCIRCLE P.0; PAUSE for 1; SCENE 'b' using DISSOLVE over 2; PAUSE for 1"
        self.render(script, "a.png", "--transparent", size="100x100")
        alphas = self.decode("a.png")[3::4]
        self.assert_near((alphas[0], alphas[5050]), (0, 128))

    def test_colours_codecs_and_sizes(self):
        for name, codec, size in [
            ("a.webm", "vp9", "90x160"),
            ("a.mov", "prores", "64x64"),
            ("a.apng", "apng", "65x33"),
            ("a.mp4", "h264", "3840x2160"),
        ]:
            with self.subTest(name):
                self.render("BACKGROUND '#3080c0'; PAUSE for 2", name, size=size)
                (stream,) = self.probe(name)["streams"]
                shape = f"{stream['width']}x{stream['height']}"
                self.assertEqual(
                    (stream["codec_name"], shape, stream["nb_read_frames"]), (codec, size, "2")
                )
                self.assert_near(self.decode(name)[:4], (0x30, 0x80, 0xC0, 255))

    def test_apng_and_raw_frames_are_exact(self):
        self.render(BOUNCE, "%02d.png")
        self.render(BOUNCE, "a.apng")
        frames = b"".join(self.decode(f"{number:02}.png") for number in range(1, 13))
        self.assertEqual(self.decode("a.apng"), frames)
        command = [APPL, "render", "-e", f"PRINT 'hello'\n{BOUNCE}", "--size", "320x180", "-o", "-"]
        raw = subprocess.run(command, capture_output=True, check=True)
        self.assertEqual(raw.stdout, frames)
        self.assertIn(b"hello", raw.stderr)

    def test_a_contact_sheet_spans_the_film_in_order(self):
        script = "FOR k = 0 to 1000 DO\nBACKGROUND RGB(k/1000, 0, 1)\nPAUSE for 1\nEND"
        self.render(script, "a.png", "--format", "sheet", size="80x40")
        pixels = self.decode("a.png")
        reds = [
            red
            for red, green, blue in zip(*(pixels[k::4] for k in range(3)))
            if (green, blue) == (0, 255)
        ]
        self.assertEqual(len(reds), 24 * 80 * 40)
        for at, red in enumerate(dict.fromkeys(reds)):
            self.assert_near([red], [255 * at / 23])

    def test_a_gradient_has_no_bands_in_a_gif(self):
        colours = "['red', 'yellow', 'lime', 'cyan', 'blue', 'magenta']"
        script = f"NEWRECTANGLE P.0 WITH WIDTH 100, HEIGHT 2, FILL LINEARGRADIENT({colours})"
        for name in ("a.gif", "a.png"):
            self.render(script, name, size="1600x32")
        means = ("-vf", "format=gbrp,scale=400:1:flags=area")
        self.assertGreater(
            self.decibels(self.decode("a.gif", *means), self.decode("a.png", *means)), 52
        )

    def test_names_stay_what_they_are(self):
        stem = """-a b'c"d%s:e&"""
        self.write_wave(f"{stem}.snd", 0.1, lambda t: 0.1)
        script = "PLAYSOUND '{}.snd'; CAPTION 'a'\n{}".format(stem.replace("'", "''"), BOUNCE)
        endings = "apng gif json mov mp4 pdf png srt svg vtt wav webm".split()
        for ending in endings:
            self.appl("render", "-e", script, "--size", "64x36", f"--output={stem}.{ending}")
        self.assertEqual(self.files(), sorted(f"{stem}.{each}" for each in [*endings, "snd"]))

    def test_a_rate_can_be_a_fraction(self):
        for rate in ("30000/1001", "24000/1001", "25/2"):
            self.render(BOUNCE, "a.mp4", "--fps", rate)
            self.assertEqual(self.probe("a.mp4")["streams"][0]["r_frame_rate"], rate)
        self.assertIn("30000/1001", self.render(BOUNCE, "a.mp4", "--fps", "30/0", status=2).stderr)

    def test_an_ffmpeg_without_the_encoder_is_named(self):
        mock = self.folder / "ffmpeg"
        mock.write_text(
            '#!/bin/sh\ncase "$*" in *-encoders*) printf "Encoders:\\n V..... mpeg4 MPEG-4\\n" ;;\n'
            "*) echo \"Unrecognized option 'preset'.\" >&2; exit 8 ;; esac\n"
        )
        mock.chmod(0o755)
        message = self.render(BOUNCE, "a.mp4", env={"PATH": str(self.folder)}, status=1).stderr
        self.assertIn("this ffmpeg was built without libx264", message)


if __name__ == "__main__":
    unittest.main()
