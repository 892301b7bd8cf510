"""The cache of an MP4's segments."""

import math
import os
import shutil
import stat
import subprocess
import unittest

from support import APPL, HEADLESS, RATE, ProgramTest

FILM = """PARAMETER changed = 0
PARAMETER longer = 0
FRAMERATE 29.97
PLAYSOUND 'tone.wav'
FOR k = 1 to 4 DO
  NEWSTAR P.star at -1,0 WITH RADIUS 0.4, TIPS k + 3, FILL (IF k = changed THEN 'red' ELSE 'gold')
  MOVE P.star to 1,0 over 25
  PAUSE for (IF k = longer THEN 12 ELSE 5)
  DELETE P.star
END
PAUSE for 1
"""


class Segments(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write_wave("tone.wav", 3, lambda t: math.sin(2 * math.pi * 440 * t) / 2)
        (self.folder / "film.appl").write_text(FILM)
        self.cache = self.folder / "cache/appl/segments"
        self.log = self.folder / "encoded"
        # An ffmpeg that notes each time that it is given frames.
        spy = self.folder / "bin/ffmpeg"
        spy.parent.mkdir()
        spy.write_text(
            f'#!/bin/sh\ncase "$*" in *rawvideo*) echo >> "{self.log}";; esac\n'
            f'exec "{shutil.which("ffmpeg")}" "$@"\n'
        )
        spy.chmod(0o755)
        path = f"{spy.parent}:{os.environ['PATH']}"
        self.env = {**HEADLESS, "XDG_CACHE_HOME": str(self.folder / "cache"), "PATH": path}

    def arguments(self, output, *flags):
        return ["render", "film.appl", "--size", "160x90", "-o", output, *flags]

    def film(self, *flags):
        """The file's bytes, and how many segments were encoded."""
        self.log.write_text("")
        self.appl(*self.arguments("film.mp4", *flags), env=self.env)
        return (self.folder / "film.mp4").read_bytes(), len(self.log.read_text())

    def test_only_what_changed_is_encoded_and_the_file_is_the_same(self):
        first, encoded = self.film()
        self.assertEqual(encoded, 4)
        self.assertEqual(self.film(), (first, 0))
        for edit in ("changed=2", "longer=1"):
            afresh, encoded = self.film("--set", edit, "--no-cache")
            self.assertEqual(encoded, 4)
            self.assertNotEqual(afresh, first)
            self.assertEqual(self.film("--set", edit), (afresh, 1))

    def test_a_long_hold_is_encoded_once(self):
        (self.folder / "film.appl").write_text("NEWSTAR P.star\nPAUSE for 1210")
        self.assertEqual(self.film("--no-cache")[1], 2)
        self.assertEqual(self.probe("film.mp4")["streams"][0]["nb_read_frames"], "1210")

    def test_other_settings_share_nothing(self):
        self.film()
        for flags in (["--quality", "draft"], ["--renderer", "cairo"], ["--fps", "25"]):
            self.assertEqual(self.film(*flags)[1], 4, flags)

    def test_frames_are_in_order_and_evenly_timed_and_the_sound_is_whole(self):
        self.film()
        self.film("--set", "longer=1")
        frames = self.probe("film.mp4", "frame=media_type,pts_time")["frames"]
        times = [float(frame["pts_time"]) for frame in frames if frame["media_type"] == "video"]
        self.assert_near(times, [n * 1001 / 30000 for n in range(128)], 1e-4)
        for output in ("exact.apng", "exact.wav"):
            self.appl(*self.arguments(output, "--set", "longer=1"))
        ours, exact, size = self.decode("film.mp4"), self.decode("exact.apng"), 4 * 160 * 90
        for at in (size * n for n in (0, 36, 37, 50, 66, 67, 126)):
            self.assertGreater(self.decibels(ours[at : at + size], exact[at : at + size]), 28)
        heard, played = self.listen("film.mp4"), self.listen("exact.wav")
        for start in range(RATE // 10, 29 * RATE // 10, 480):
            error = sum((heard[at] - played[at]) ** 2 for at in range(start, start + 480)) / 480
            self.assertLess(error, 0.0005, start / RATE)

    def test_segments_encoded_side_by_side_make_the_same_file(self):
        alone = self.film("--threads", "1", "--no-cache")
        self.assertEqual(self.film("--threads", "12"), alone)
        changed = self.film("--set", "changed=3", "--no-cache")[0]
        self.assertEqual(self.film("--set", "changed=3", "--threads", "8"), (changed, 1))

    def test_damaged_entries_are_encoded_again(self):
        first, _ = self.film()
        cut, flipped, lost, _ = sorted(self.cache.iterdir())
        cut.write_bytes(cut.read_bytes()[:-100])
        flipped.write_bytes(flipped.read_bytes()[:-9] + b"123456789")
        lost.unlink()
        self.assertEqual(self.film(), (first, 3))
        self.assertEqual(self.film(), (first, 0))

    def test_the_cache_is_private_and_may_be_missing(self):
        first, _ = self.film("--no-cache")
        self.assertEqual(self.film("--safe"), (first, 4))
        self.assertFalse(self.cache.exists())
        self.cache.parent.mkdir(parents=True)
        self.cache.write_text("not a folder")
        self.assertEqual(self.film(), (first, 4))
        self.cache.unlink()
        self.cache.mkdir(0o755)
        self.film()
        self.assertEqual(stat.S_IMODE(self.cache.stat().st_mode), 0o700)

    def test_the_least_lately_used_entries_make_room(self):
        self.cache.mkdir(parents=True)
        for age, name in enumerate(("newer", "older"), 1):
            with open(self.cache / name, "wb") as sparse:
                sparse.truncate(3 << 29)
            os.utime(self.cache / name, (1e9 - age, 1e9 - age))
        self.film()
        self.assertTrue((self.cache / "newer").exists())
        self.assertFalse((self.cache / "older").exists())
        self.assertEqual(self.film()[1], 0)

    def test_renders_at_once_and_a_killed_one(self):
        expected, _ = self.film("--no-cache")
        killed = self.start(*self.arguments("killed.mp4"), env=self.env, stderr=subprocess.DEVNULL)
        self.wait_for(lambda: self.cache.exists() and any(self.cache.iterdir()))
        killed.kill()
        names = ("a.mp4", "b.mp4")
        commands = ([APPL, *self.arguments(name)] for name in names)
        renders = [subprocess.Popen(each, cwd=self.folder, env=self.env) for each in commands]
        for name, render in zip(names, renders):
            self.assertEqual(render.wait(), 0)
            self.assertEqual((self.folder / name).read_bytes(), expected)


if __name__ == "__main__":
    unittest.main()
