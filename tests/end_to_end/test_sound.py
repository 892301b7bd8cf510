"""Sound and captions, as ffmpeg and Python read them back."""

import math
import unittest

from support import RATE, ProgramTest


class Sound(ProgramTest):
    def test_clicks_at_1_and_300_seconds_land_on_their_flashes(self):
        self.write_wave("click.wav", 0.01, lambda t: math.cos(6000 * t), rate=44100)
        script = """FRAMERATE 29.97
            FOREACH wait in [1s, 299s - 1] DO
              PAUSE for wait; PLAYSOUND 'click.wav'
              BACKGROUND 'white'; PAUSE for 1; BACKGROUND 'black'
            END
            PAUSE for 1s"""
        for name in ("a.mp4", "a.webm", "a.mov"):
            with self.subTest(name):
                self.render(script, name, "--quality", "draft", size="32x32")
                greys = self.decode(name, "-s", "1x1")[::4]
                flashes = [at / 29.97 for at, grey in enumerate(greys) if grey > 128]
                samples = self.listen(name)
                starts = {
                    each["codec_type"]: float(each["start_time"])
                    for each in self.probe(name)["streams"]
                }
                self.assertEqual((len(flashes), starts["video"]), (2, 0))
                self.assertAlmostEqual(starts["audio"], 0, delta=0.02)
                for flash, time in zip(flashes, (1, 300)):
                    near = range((time - 1) * RATE, (time + 1) * RATE)
                    click = next(at for at in near if abs(samples[at]) > 0.3) / RATE
                    self.assertAlmostEqual(click, time, delta=0.003)
                    self.assertAlmostEqual(click, flash, delta=1 / 29.97)

    def test_a_sound_starts_at_the_exact_sample_between_frames(self):
        self.write_wave("one.wav", 0.05, lambda t: 0.5)
        script = """PAUSE for 0.13s; PLAYSOUND 'one.wav'
            PAUSE for 0.24s; PLAYSOUND 'one.wav'; PLAYSOUND 'one.wav' WITH GAIN 0.5
            PAUSE for 0.63s"""
        self.render(script, "a.wav", "--fps", "10")
        wanted = [0] * RATE
        wanted[6240 : 6240 + 2400] = [16000] * 2400
        wanted[17760 : 17760 + 2400] = [24000] * 2400
        self.assert_near([32768 * sample for sample in self.listen("a.wav")], wanted, 0)

    def test_gain_fades_parts_and_stopping(self):
        self.write_wave("ramp.wav", 8, lambda t: t / 8)
        script = """PLAYSOUND 'ramp.wav' from 4s for 2s WITH FADEINTIME 1s, FADEOUTTIME 0.5s
            PAUSE for 3s
            NEWSOUND P.0 from 'ramp.wav' WITH FADEOUTTIME 1s
            PLAYSOUND P.0
            ANIMATE GAIN of P.0 to 0.5 over 1s
            STOPSOUND P.0
            PAUSE for 2s"""
        self.render(script, "a.wav")
        samples = self.listen("a.wav")
        for time, level in [
            (0.5, 4.5 / 2),
            (1.2, 5.2),
            (1.9, 5.9 / 5),
            (2.5, 0),
            (4.5, 1.5 / 4),
            (5.5, 0),
        ]:
            self.assertAlmostEqual(samples[round(time * RATE)], level / 8 * 32000 / 32768, 3, time)
        self.render(script, "part.wav", "--frames", "25-48")
        self.assert_near(self.listen("part.wav"), samples[RATE : 2 * RATE], 0)

    def test_loudness_and_beats(self):
        self.write_wave(
            "steps.wav", 0.4, lambda t: math.ceil(10 * t + 1e-9) / 4 * math.sin(2000 * math.pi * t)
        )
        times = [0.5, 1, 1.2, 2, 2.7]

        def drums(t):
            hum = 0.1 * math.sin(2 * math.pi * 110 * t)
            hits = (t - time for time in times if t >= time)
            return hum + sum(0.6 * math.exp(-25 * age) * math.sin(500 * age) for age in hits)

        self.write_wave("drums.wav", 3, drums)
        script = """FRAMERATE 10
            PRINT ROUND(100*LOUDNESS of 'steps.wav'), DURATION of 'steps.wav', BEATS of 'drums.wav'"""
        self.assertEqual(
            self.appl("-e", script).stdout, "[25, 50, 75, 100] 4 [1, 6, 11, 13, 21, 28]\n"
        )

    def test_bad_sounds_are_named(self):
        self.write_wave("real.wav", 0.1, lambda t: 0)
        (self.folder / "list.mp3").write_text("ffconcat version 1.0\nfile real.wav\n")
        for name, cause in [("none.wav", "No such file"), ("list.mp3", "has no sound")]:
            message = self.appl("-e", f"PLAYSOUND '{name}'", status=1).stderr
            self.assertIn(name, message)
            self.assertIn(cause, message)
        self.assertIn(
            "has no sound", self.render("PLAYSOUND 'real.wav'; PAUSE for 1", "a.gif").stderr
        )

    def test_fadeout_fades_a_sound_and_its_file_is_not_written_over(self):
        self.write_wave("in.wav", 2, lambda t: 0.5)
        script = "NEWSOUND P.0 from 'in.wav'; PLAYSOUND P.0; FADEOUT P.0; PAUSE for 1s"
        self.assertIn("written over", self.render(script, "in.wav", status=1).stderr)
        self.render(script, "a.wav")
        samples = self.listen("a.wav")
        self.assert_near([samples[k * RATE // 2] for k in (0, 1, 3)], (0.49, 0.24, 0), 0.02)

    def test_captions(self):
        script = r"""PAUSE for 0.51s; CAPTION 'a < b & "c" --> <i>d</i>' for 1s
            PAUSE for 2s; CAPTION "two\n\nlines"
            PAUSE for 1s; CAPTION 'to the end'
            PAUSE for 1.49s"""
        for name in ("a.srt", "a.vtt"):
            with self.subTest(name):
                self.render(script, name)
                lines = self.tool("ffmpeg", "-i", name, "-f", "ass", "-").decode().splitlines()
                cues = [line.split(",", 9) for line in lines if line.startswith("Dialogue")]
                self.assertEqual(
                    [(cue[1], cue[2], cue[9].replace("\u2060", "")) for cue in cues],
                    [
                        ("0:00:00.51", "0:00:01.51", 'a < b & "c" --> <i>d</i>'),
                        ("0:00:02.51", "0:00:03.51", r"two\Nlines"),
                        ("0:00:03.51", "0:00:05.00", "to the end"),
                    ],
                )

    def test_a_loud_mix_is_turned_down_and_not_clipped_in_any_range(self):
        self.write_wave("a.wav", 1, lambda t: math.sin(2 * math.pi * 200 * t))
        self.write_wave("b.wav", 0.3, lambda t: math.sin(2 * math.pi * 200 * t))
        script = "PLAYSOUND 'a.wav'; PAUSE for 6; PLAYSOUND 'b.wav'; PAUSE for 14"
        self.render(script, "whole.wav")
        whole = self.listen("whole.wav")
        # While both play it is still a sine, whose mean square is half its peak's.
        both = whole[round(0.3 * RATE) : round(0.5 * RATE)]
        self.assertAlmostEqual(sum(x * x for x in both) / len(both) / max(both) ** 2, 0.5, places=3)
        self.assertGreater(max(both), 0.9)
        self.assertLess(
            max(abs(a - b) for a, b in zip(whole, whole[1:])), 1.5 * 2 * math.pi * 200 / RATE
        )
        parts = []
        for frames in ("1-7", "8-14", "15-20"):
            self.render(script, "part.wav", "--frames", frames)
            parts += self.listen("part.wav")
        self.assert_near(parts, whole, 0)

    def test_a_sound_that_is_cut_off_does_not_click(self):
        self.write_wave("a.wav", 2, lambda t: math.sin(2 * math.pi * 50 * t))
        for cut in ("", "DELETE P.s", "STOPSOUND P.s", "SCENE 'next'", "GAIN of P.s = 0"):
            for wait in (3, 3.5, 3.51):
                with self.subTest(f"{cut} after {wait}"):
                    ending = f"; {cut}; PAUSE for 4" if cut else ""
                    self.render(
                        f"NEWSOUND P.s from 'a.wav'; PLAYSOUND P.s; PAUSE for {wait}{ending}",
                        "out.wav",
                    )
                    samples = [*self.listen("out.wav"), 0]
                    self.assertLess(max(abs(a - b) for a, b in zip(samples, samples[1:])), 0.02)


if __name__ == "__main__":
    unittest.main()
