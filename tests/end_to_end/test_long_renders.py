"""--resume, --shard and join."""

import os
import shutil
import signal
import subprocess
import unittest

from support import APPL, HEADLESS, ROOT, ProgramTest

FILM = """FRAMERATE 29.97
PARAMETER size = 0.3
NEWSTAR P.0 at RANDOM(-1, 0),0 WITH RADIUS size, FILL 'gold'
PAUSE for 5
PLAYSOUND 'tone.wav'
ROTATE P.0 by 2 about 0,0 over 45
"""


class LongRenders(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write_wave("tone.wav", 1.4, lambda t: (440 * t) % 1 - 0.5)
        (self.folder / "film.appl").write_text(FILM)

    def film(self, output, *flags, **options):
        return self.appl(
            "render", "film.appl", "--size", "160x90", f"--output={output}", *flags, **options
        )

    def shards(self, ending, *flags):
        parts = [f"-{number}: it's 100%.{ending}" for number in (3, 1, 2)]
        for part in parts:
            self.film(part, "--shard", f"{part[1]}/3", *flags)
        return parts

    def times(self, name):
        frames = self.probe(name, "frame=media_type,pts_time")["frames"]
        return [float(frame["pts_time"]) for frame in frames if frame["media_type"] == "video"]

    def test_three_shards_join_into_the_same_film(self):
        for ending in ("mov", "mp4", "webm"):
            with self.subTest(ending):
                self.film(f"whole.{ending}")
                parts = self.shards(ending)
                self.appl("join", "-o", f"joined.{ending}", "--", *parts)
                whole, joined = (self.decode(f"{name}.{ending}") for name in ("whole", "joined"))
                self.assertEqual(joined, b"".join(map(self.decode, sorted(parts))))
                self.assertGreater(self.decibels(whole, joined), 99 if ending == "mov" else 38)
                self.assertEqual(self.listen(f"joined.{ending}"), self.listen(f"whole.{ending}"))
                self.assert_near(
                    self.times(f"joined.{ending}"), [k / 29.97 for k in range(50)], 0.002
                )

    def test_joining_keeps_transparency(self):
        self.appl("join", "-o", "a.webm", "--", *self.shards("webm", "--transparent"))
        pixels = self.tool(*"ffmpeg -c:v libvpx-vp9 -i a.webm -f rawvideo -pix_fmt rgba -".split())
        self.assertEqual((pixels[3], pixels[-1]), (0, 0))

    def test_a_first_part_that_has_lost_the_end_of_its_sound_is_refused(self):
        parts = self.shards("webm")
        os.truncate(self.folder / parts[1], (self.folder / parts[1]).stat().st_size - 3000)
        self.assertIn("cut short", self.appl("join", "-o", "a.webm", "--", *parts, status=1).stderr)

    def test_sharded_images_are_the_same_files(self):
        self.film("whole/%d.png")
        for number in (1, 2, 3):
            self.film("parts/%d.png", "--shard", f"{number}/3")
        self.tool("diff", "-r", "whole", "parts")

    def test_join_refuses_parts_that_were_set_in_other_fonts(self):
        (self.folder / "film.appl").write_text("PAUSE for 20; NEWTEXT P.a as 'Hi'; PAUSE for 20")
        (self.folder / "fonts.conf").write_text(
            "<fontconfig><dir>/usr/share/fonts/truetype/dejavu</dir><cachedir prefix='cwd'>cache</cachedir>"
            "<alias binding='strong'><family>sans-serif</family><prefer><family>DejaVu Serif</family></prefer></alias></fontconfig>"
        )
        self.film("a.mp4", "--shard", "1/2")
        self.film(
            "b.mp4",
            "--shard",
            "2/2",
            env={**os.environ, "FONTCONFIG_FILE": str(self.folder / "fonts.conf")},
        )
        self.assertIn(
            "their fonts", self.appl("join", "-o", "c.mp4", "a.mp4", "b.mp4", status=1).stderr
        )

    def test_join_refuses_what_is_not_one_film(self):
        three, one, two = self.shards("mp4")

        def refused(cause, *parts):
            self.assertIn(cause, self.appl("join", "-o", "a.mp4", "--", *parts, status=1).stderr)
            self.assertNotIn("a.mp4", self.files())

        refused("part 2 of 3 is missing", one, three)
        refused("part 3 of 3 is missing", one, two)
        refused("part 1 is given twice", one, two, three, one)
        for cause, flags in [
            ("seed", ["--seed", "7"]),
            ("--set", ["--set", "size=1"]),
            ("frame rate", ["--fps", "30"]),
        ]:
            self.film("b.mp4", "--shard", "2/3", *flags)
            refused(cause, one, "b.mp4", three)
        other = shutil.copy(APPL, self.folder / "other")
        with open(other, "ab") as program:
            program.write(b"\0")
        self.tool(other, *"render film.appl --size 160x90 --shard 2/3 -o b.mp4".split())
        refused("build", one, "b.mp4", three)
        (self.folder / "b.mp4").write_bytes((self.folder / two).read_bytes()[:-600])
        refused("b.mp4", one, "b.mp4", three)
        self.film("b.mp4")
        refused("not made by appl render --shard", "b.mp4")
        (self.folder / "film.appl").write_text(FILM.replace("gold", "red"))
        self.film("b.mp4", "--shard", "2/3")
        refused("script", one, "b.mp4", three)

    def test_resume_draws_only_what_is_missing_or_stale(self):
        script = "NEWSTAR P.0; ROTATE P.0 by 1 over 20; ROTATE P.0 by {} over {}"
        flags = ("render", "--size", "320x180", "-o", "f/%d.png", "-e", script.format(999, 80000))
        process = self.start(*flags, stderr=subprocess.DEVNULL)
        self.wait_for((self.folder / "f/25.png").exists)
        process.send_signal(signal.SIGINT)
        process.wait(30)
        (self.folder / "f/3.png").unlink()
        os.truncate(self.folder / "f/4.png", 100)

        def inodes():
            return {path.name: path.stat().st_ino for path in self.folder.glob("f/*.png")}

        before = inodes()
        self.assertIn(
            "18 frames were there", self.render(script.format(1, 5), "f/%d.png", "--resume").stderr
        )
        drawn = {name for name, inode in inodes().items() if before.get(name) != inode}
        self.assertEqual(drawn, {f"{number}.png" for number in (3, 4, 21, 22, 23, 24, 25)})
        self.render(script.format(1, 5), "fresh/%d.png")
        for fresh in self.folder.glob("fresh/*"):
            self.assertEqual((self.folder / "f" / fresh.name).read_bytes(), fresh.read_bytes())

    def test_the_recipe_for_gnu_parallel(self):
        path = f"{os.path.dirname(APPL)}:{os.environ['PATH']}"
        env = {**HEADLESS, "PATH": path, "PARTS": "3", "PARALLEL_HOME": str(self.folder)}
        recipe = ROOT / "examples/farm/parallel.sh"
        subprocess.run(
            [recipe, "film.appl", "it's a; film.mov", "--size", "160x90"],
            cwd=self.folder,
            env=env,
            check=True,
        )
        self.film("whole.mov")
        self.assertEqual(self.decode("it's a; film.mov"), self.decode("whole.mov"))

    def test_the_slurm_recipe_where_jobs_get_no_environment(self):
        """The stand-in for sbatch runs each job at once, with no sbatch on its PATH."""
        (self.folder / "bin").mkdir()
        (self.folder / "bin/appl").symlink_to(APPL)
        sbatch = self.folder / "bin/sbatch"
        sbatch.write_text(
            """#!/bin/bash
            last=1
            while [[ $1 == --* ]]; do
              [[ $1 == --array ]] && last=${2#1-}
              [[ $1 == --parsable ]] && shift || shift 2
            done
            for task in $(seq "$last"); do
              env -i PATH="${PATH#*:}" SLURM_ARRAY_TASK_ID="$task" "$@" >&2 || exit
            done
            echo 7"""
        )
        sbatch.chmod(0o755)
        (self.folder / "a.appl").write_text("PAUSE for 12")
        recipe = [ROOT / "examples/farm/slurm.sh", "a.appl", "a.mp4", "--size", "64x36"]
        env = {"PATH": f"{self.folder}/bin:{os.environ['PATH']}", "PARTS": "3"}
        subprocess.run(recipe, cwd=self.folder, env=env, check=True, capture_output=True)
        self.assertEqual(self.probe("a.mp4")["streams"][0]["nb_read_frames"], "12")


if __name__ == "__main__":
    unittest.main()
