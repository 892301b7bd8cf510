"""Video files in a film. Each frame of a clip is painted with its own number."""

import json
import math
import unittest
from fractions import Fraction

from support import RATE, ProgramTest

NUMBERED = "color=s=32x16:r={rate}:d={seconds},format=rgb24,geq=r=16*mod(N\\,16)+8:g=16*mod(floor(N/16)\\,16)+8:b=128"
H264 = "-c:v libx264 -pix_fmt yuv420p -crf 8 -bf 3 -g 12"
PLAY = "USE pixels; NEWVIDEO P.v from '{}' {}\n"


class Clips(ProgramTest):
    def make(self, name, options=H264, rate=30, seconds=6, more=""):
        source = NUMBERED.format(rate=rate, seconds=seconds) + more
        self.tool("ffmpeg", "-y", "-f", "lavfi", "-i", source, *options.split(), f"file:{name}")

    def shown(self, script, *flags, **options):
        """The number of the clip's frame in each frame of the film."""
        self.render(script, "film.apng", *flags, size="16x16", **options)
        pixels = self.decode("film.apng", "-vf", "fps=24,crop=1:1:8:8")
        return [pixels[at] // 16 + 16 * (pixels[at + 1] // 16) for at in range(0, len(pixels), 4)]

    def test_each_frame_is_the_right_one_at_any_rate_and_from_any_start(self):
        for name, options, rate in [
            ("a.mp4", H264, 30),
            ("open.mp4", H264 + " -x264-params open-gop=1:scenecut=0", Fraction(30000, 1001)),
            ("a.mkv", H264, 24),
            ("a.webm", "-c:v libvpx-vp9 -crf 4 -g 12", 10),
            ("a.ts", H264, 25),
            ("a.avi", H264, 30),
            ("-odd: 'name'.mov", "-c:v prores_ks", 30),
        ]:
            with self.subTest(name):
                self.make(name, options, rate)
                script = PLAY.format(name.replace("'", "''"), "") + "PAUSE for 140"
                wanted = [math.floor(Fraction(frame, 24) * rate) for frame in range(140)]
                self.assertEqual(self.shown(script), wanted)
                self.assertEqual(self.shown(script, "--frames", "115-125"), wanted[114:125])

    def test_a_rate_that_varies_and_a_clip_that_was_cut_without_encoding(self):
        self.make("vary.mp4", H264 + " -fps_mode passthrough", 24, 1, ",setpts=N*(N+1)/2")
        wanted = [(math.isqrt(8 * frame + 1) - 1) // 2 for frame in range(200)]
        self.assertEqual(self.shown(PLAY.format("vary.mp4", "") + "PAUSE for 200"), wanted)
        self.make("whole.mp4", rate=24)
        self.tool(*"ffmpeg -ss 1.25 -i whole.mp4 -c copy cut.mp4".split())
        self.assertEqual(self.shown(PLAY.format("cut.mp4", "") + "PAUSE for 90"), [*range(30, 120)])

    def test_frames_that_a_cut_has_left_undecodable_are_passed_over(self):
        open_groups = " -x264-params open-gop=1:scenecut=0:b-adapt=0 -g 14"
        for ending, options, key in [
            ("mkv", H264 + open_groups, 14),
            ("mpg", "-c:v mpeg2video -q:v 1 -bf 2 -g 12", 12),
        ]:
            with self.subTest(ending):
                self.make(f"whole.{ending}", options, 24, 3)
                self.tool(*f"ffmpeg -i whole.{ending} -ss 0.3 -c copy cut.{ending}".split())
                script = PLAY.format(f"cut.{ending}", "") + "PAUSE for 72"
                self.assertEqual(self.shown(script), [min(key + at, 71) for at in range(72)])

    def test_times_that_were_rounded_to_milliseconds_skip_no_frame(self):
        self.make("whole.mkv", rate=24, seconds=2)
        self.tool(*"ffmpeg -i whole.mkv -c copy copy.mp4".split())
        self.assertEqual(self.shown(PLAY.format("copy.mp4", "") + "PAUSE for 48"), [*range(48)])

    def test_its_colours_are_those_that_its_tags_or_its_size_imply(self):
        green = [90, 190, 70]
        # From light in BT.709 to light in BT.2020, by BT.2087.
        rows = (0.6274, 0.3293, 0.0433), (0.0691, 0.9195, 0.0114), (0.0164, 0.0880, 0.8956)
        lights = [sum(k * (c / 255) ** 2.4 for k, c in zip(row, green)) for row in rows]
        wide = [round(255 * light ** (1 / 2.4)) for light in lights]
        look = "PRINT ROUND(255*CHANNELS of PIXEL(P.v, 0, 0))"
        for size, colour, matrix, tags in [
            ("1280x536", green, "bt709", ""),
            ("64x64", wide, "bt2020", "-colorspace bt2020nc -color_primaries bt2020"),
        ]:
            source = f"color=0x{bytes(colour).hex()}:s={size}:d=0.1,format=rgb24"
            source += f",scale=out_color_matrix={matrix},format=yuv444p"
            source += "" if tags else ",setparams=colorspace=unknown"
            self.tool("ffmpeg", "-y", "-f", "lavfi", "-i", source, *tags.split(), "a.mp4")
            printed = self.appl("--headless", "-e", PLAY.format("a.mp4", "") + look).stdout
            self.assert_near(json.loads(printed), [*green, 255], 4)

    def test_hdr_that_names_only_its_transfer_is_in_bt2020(self):
        script = PLAY.format("a.mp4", "") + "PRINT ROUND(255*CHANNELS of PIXEL(P.v, 0, 0))"
        make = "ffmpeg -y -f lavfi -i color=0x607058:s=32x16:d=0.1 -c:v libx264"
        make += " -bsf:v h264_metadata=transfer_characteristics=16"
        colours = []
        # By H.273, 16 is PQ, 9 is BT.2020 and 2 is unknown.
        for tags in ":matrix_coefficients=9:colour_primaries=9", ":matrix_coefficients=2":
            self.tool(*f"{make}{tags} a.mp4".split())
            colours.append(json.loads(self.appl("--headless", "-e", script).stdout))
        self.assert_near(*colours)

    def test_the_sound_of_a_clip_whose_clock_starts_late_keeps_in_step(self):
        self.write_wave("late.wav", 2, lambda time: (time >= 1) * math.sin(3000 * time))
        self.make("a.mpg", "-i late.wav", 24, 2)
        self.render(PLAY.format("a.mpg", "") + "PAUSE for 2s", "film.wav")
        start = next(at for at, level in enumerate(self.listen("film.wav")) if level > 0.3)
        self.assert_near([start / RATE], [1], 0.02)

    def test_it_is_trimmed_looped_and_retimed(self):
        self.make("a.mp4", rate=24)
        for settings, wanted in [
            ("between 10 and 13", [10, 11, 12, 12, 12, 12]),
            ("between 10 and 13 WITH LOOPED TRUE", [10, 11, 12, 10, 11, 12]),
            ("WITH SPEED 0.5", [0, 0, 1, 1, 2, 2]),
            ("WITH PLAYHEAD 100, SPEED -2", [100, 98, 96, 94, 92, 90]),
            ("WITH SPEED -1", [143, 142, 141, 140, 139, 138]),
            ("between 10 and 13 WITH SPEED -0.5", [12, 12, 11, 11, 10, 10]),
            ("WITH PLAYHEAD 0, SPEED -1", [0, 0, 0, 0, 0, 0]),
            ("WITH PLAYHEAD 142, LOOPED TRUE", [142, 143, 0, 1, 2, 3]),
            ("; LET PLAYHEAD of P.v be MOVIETIME^2", [1, 4, 9, 16, 25, 36]),
            ("; PAUSE for 2; P.v -> P.w; PLAYHEAD of P.v = 50", [0, 1, 2, 3, 4, 5, 6, 7]),
        ]:
            with self.subTest(settings):
                self.assertEqual(self.shown(PLAY.format("a.mp4", settings) + "PAUSE for 6"), wanted)

    def test_its_playhead_stops_at_its_ends(self):
        self.make("a.mp4", rate=24, seconds=1)
        turn = "PAUSE for 40; PRINT PLAYHEAD of P.v; SPEED of P.v = -SPEED of P.v\n"
        script = PLAY.format("a.mp4", "") + 2 * (turn + "PAUSE for 3; PRINT PLAYHEAD of P.v\n")
        printed = self.appl("--headless", "-e", script).stdout
        self.assertEqual(printed.split(), ["24", "21", "0", "3"])

    def test_a_part_that_it_lacks_is_named(self):
        self.make("a.mp4", seconds=3)
        for part, cause in [
            ("between 5s and 9s", "a.mp4 lasts 3.00 seconds, so it cannot start at 5.00"),
            ("between 2s and 1s", "end must come after its start, but it is between 2.00 and 1.00"),
        ]:
            run = self.appl("--headless", "-e", PLAY.format("a.mp4", part), status=1)
            self.assertIn(cause, run.stderr)

    def test_a_morph_by_lines_goes_on_playing_the_model(self):
        self.make("a.mp4", rate=24)
        script = PLAY.format("a.mp4", "") + (
            "NEWVIDEO P.w from 'a.mp4' WITH PLAYHEAD 50, VISIBILITY HIDDEN\n"
            "LINES = [[[0, 0], [0, 0.5]]]; MORPH P.v into P.w from LINES to LINES over 2\n"
        )
        for then in (
            "PAUSE for 4",
            "MOVE P.w by 9,0; PAUSE for 4",
            "DELETE P.w; PAUSE for 4",
            "MORPH P.v into P.w from LINES to LINES over 4",
        ):
            with self.subTest(then):
                self.assertEqual(self.shown(script + then)[1:], [51, 52, 53, 54, 55])

    def test_a_plain_morph_keeps_both_clips_playing(self):
        self.make("a.mp4", rate=24)
        script = PLAY.format("a.mp4", "") + (
            "NEWVIDEO P.w from 'a.mp4' WITH PLAYHEAD 50, VISIBILITY HIDDEN\n"
            "MORPH P.v into P.w over 4 using @(t) IF t < 0.6 THEN 0 ELSE 1\n"
        )
        for then in (
            "PAUSE for 2",
            "FILTER of P.v = SHADER(@(x, y) UNFILTERED(x, y)); PAUSE for 2",
            "MORPH P.v into P.w over 2",
        ):
            with self.subTest(then):
                self.assertEqual(self.shown(script + then), [0, 1, 52, 53, 54, 55])

    def test_it_has_its_alpha_its_rotation_and_square_pixels(self):
        halves = "color=s=32x16:d=1,format=rgba,geq=r=255:g=0:b=0:a=255*lt(X\\,16)"
        look = "PRINT RESOLUTION of P.v, [ROUND((CHANNELS of PIXEL(P.v, -x, x))[4]) FOREACH x in [0.4, -0.4]]"
        for name, options, wanted in [
            ("a.mov", "-c:v qtrle", "[32, 16] [1, 0]"),
            ("a.webm", "-c:v libvpx-vp9 -pix_fmt yuva420p", "[32, 16] [1, 0]"),
            ("wide.mov", "-c:v qtrle -vf setsar=2", "[64, 16] [1, 0]"),
        ]:
            self.tool("ffmpeg", "-f", "lavfi", "-i", halves, *options.split(), name)
            printed = self.appl("--headless", "-e", PLAY.format(name, "") + look).stdout
            self.assertEqual(printed.strip(), wanted, name)
        # A quarter turn anticlockwise takes the left to the bottom.
        movie = bytearray((self.folder / "a.mov").read_bytes())
        matrix = movie.index(b"tkhd") + 44
        movie[matrix : matrix + 20] = bytes.fromhex("00000000 ffff0000 00000000 00010000 00000000")
        (self.folder / "turned.mov").write_bytes(movie)
        printed = self.appl("--headless", "-e", PLAY.format("turned.mov", "") + look).stdout
        self.assertEqual(printed.strip(), "[16, 32] [0, 1]")

    def test_its_sound_keeps_in_step(self):
        self.write_wave("ramp.wav", 2, lambda time: time / 2)
        self.make("a.mov", f"-i ramp.wav {H264} -c:a pcm_s16le", seconds=2)
        script = "PAUSE for 12\n" + PLAY.format("a.mov", "between 1s and 1.5s WITH LOOPED TRUE")
        self.render(script + "PAUSE for 24; SPEED of P.v = 0; PAUSE for 12", "film.wav")
        heard = self.listen("film.wav")
        steady = [0.25, *(0.51 + at / 1000 for at in range(480)), 1.25, 1.75]
        wanted = [0, *((0.5 + time) / 2 for time in steady[1:-2]), 0.625, 0]
        self.assert_near([heard[round(time * RATE)] / 0.9766 for time in steady], wanted, 0.003)

    def test_it_is_heard_only_while_it_moves_on_by_a_frame_a_frame(self):
        self.write_wave("level.wav", 2, lambda time: 0.5)
        self.make("a.mov", f"-i level.wav {H264} -c:a pcm_s16le", seconds=2)
        for steering, level in [
            ("LET PLAYHEAD of P.v be MOVIETIME/2", 0),
            ("LET PLAYHEAD of P.v be 10", 0),
            ("SCHEDULE ANIMATE PLAYHEAD of P.v to 40 over 12 using LINEAR", 0),
            ("SPEED of P.v = 0; LET PLAYHEAD of P.v be MOVIETIME + 5", 0.5),
            ("PAUSE for 6; PLAYHEAD of P.v = 30", 0.5),
        ]:
            with self.subTest(steering):
                script = PLAY.format("a.mov", "") + f"PAUSE for 1; {steering}; PAUSE for 12"
                self.render(script, "film.wav")
                heard = self.listen("film.wav")
                middles = [heard[round((frame + 0.5) * RATE / 24)] for frame in range(3, 12)]
                self.assert_near(middles, 9 * [level], 0.02)

    def test_it_goes_on_from_where_it_was_saved(self):
        self.make("a.mp4", rate=24)
        self.appl("--headless", "-e", PLAY.format("a.mp4", "") + "PAUSE for 30; SAVE 's.json'")
        self.assertEqual(self.shown("RESTORE 's.json'; PAUSE for 3"), [30, 31, 32])

    def test_a_bad_clip_is_named_and_can_name_no_other_file(self):
        self.make("a.mp4", H264 + " -movflags faststart")
        whole = (self.folder / "a.mp4").read_bytes()
        middle = (len(whole) + whole.index(b"mdat")) // 2
        self.write_wave("sound.wav", 1, math.sin)
        self.tool(*"ffmpeg -i sound.wav sound.m4a".split())
        for name, content, cause in [
            ("short.mp4", whole[:middle], "cut short"),
            ("spoilt.mp4", whole[:middle] + b"\xff" * 300 + whole[middle + 300 :], "damaged at"),
            ("empty.mp4", b"", "damaged"),
            ("list.mp4", b"ffconcat version 1.0\nfile a.mp4\n", "not a video"),
            ("sound.m4a", None, "no pictures"),
            ("none.mp4", None, "No such file"),
        ]:
            with self.subTest(name):
                if content is not None:
                    (self.folder / name).write_bytes(content)
                run = self.render(PLAY.format(name, "") + "PAUSE for 6s", "f.gif", status=1)
                self.assertRegex(run.stderr, f"cannot read {name}: .*{cause}")
                self.assertNotIn("f.gif", self.files())

    def test_safe_starts_no_ffmpeg_and_a_film_does_not_replace_its_clip(self):
        self.make("a.mp4")
        before = (self.folder / "a.mp4").read_bytes()
        script = PLAY.format("a.mp4", "") + "PAUSE for 2"
        self.assertIn("--safe", self.render(script, "a.png", "--safe", status=1).stderr)
        self.assertIn("a.mp4", self.render(script, "a.mp4", status=1).stderr)
        self.assertEqual((self.folder / "a.mp4").read_bytes(), before)


if __name__ == "__main__":
    unittest.main()
