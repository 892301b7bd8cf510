import os
import resource
import signal
import subprocess
import unittest

from support import BOUNCE, HEADLESS, ProgramTest

ENDLESS = "DEFINE SPIN P.0\n WHILE TRUE DO ROTATE P.0 by 1 over 5\nEND\nNEWSTAR P.a WITH RADIUS 0.9\nSCHEDULE SPIN P.a\nGO"
OUTPUTS = {name: name for name in ("film.mp4", "film.gif", "film.mov")} | {"%d.png": "1.png"}


class Failures(ProgramTest):
    def assert_old_file_survives(self, attempt, outputs=OUTPUTS):
        for output, old in outputs.items():
            with self.subTest(output):
                (self.folder / old).write_text("old")
                before = self.files()
                attempt(output)
                for frame in self.folder.glob("[0-9]*.png"):
                    if frame.name != old:  # New frames stay, for --resume.
                        self.assertEqual(frame.read_bytes()[-8:-4], b"IEND")
                        frame.unlink()
                self.assertEqual(self.files(), before)
                self.assertEqual((self.folder / old).read_text(), "old")

    def with_ffmpeg(self, body):
        program = self.folder / "bin/ffmpeg"
        program.parent.mkdir()
        program.write_text(f"#!/bin/sh\n{body}\n")
        program.chmod(0o755)
        return {**HEADLESS, "PATH": f"{program.parent}:{os.environ['PATH']}"}

    def interrupt(self, output, ready, **options):
        process = self.start(
            "render",
            "-e",
            ENDLESS,
            "--frames",
            "1-9999999",
            "--size",
            "320x180",
            "-o",
            output,
            stderr=subprocess.DEVNULL,
            **options,
        )
        self.wait_for(ready)
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(30), -signal.SIGINT)

    def test_ctrl_c(self):
        self.assert_old_file_survives(
            lambda output: self.interrupt(output, lambda: list(self.folder.glob(".appl-*/*")))
        )

    def test_ctrl_c_with_an_encoder_that_has_stalled(self):
        env = self.with_ffmpeg('for last; do :; done; touch "${last#file:}"; exec sleep 600')
        self.assert_old_file_survives(
            lambda output: self.interrupt(
                output, lambda: list(self.folder.glob(".appl-*/*")), env=env
            ),
            {"film.mp4": "film.mp4"},
        )

    def test_a_full_disk(self):
        def attempt(output):
            result = self.render(
                ENDLESS,
                output,
                "--frames",
                "1-50",
                status=1,
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (900, 900)),
            )
            self.assertIn(f"cannot write {output}", result.stderr)

        self.assert_old_file_survives(attempt)

    def test_a_mistake_part_way(self):
        self.assert_old_file_survives(
            lambda output: self.assertIn(
                "<-e>:3:", self.render(BOUNCE + "\nERROR 'no'", output, status=1).stderr
            )
        )

    def test_a_failing_encoder(self):
        env = self.with_ffmpeg("head -c 1000 >/dev/null; echo 'out of cheese' >&2; exit 3")
        attempt = lambda output: self.assertIn(
            "ffmpeg failed: out of cheese", self.render(BOUNCE, output, status=1, env=env).stderr
        )
        self.assert_old_file_survives(attempt, {"film.mp4": "film.mp4"})

    def test_a_missing_encoder_is_one_line_before_any_work(self):
        result = self.render(
            "PRINT 'ran'", "film.mp4", status=1, env={**HEADLESS, "PATH": str(self.folder)}
        )
        self.assertEqual((result.stdout, result.stderr.count("\n"), self.files()), ("", 1, []))
        self.assertIn("ffmpeg", result.stderr)

    def test_an_endless_film_names_its_strand_and_the_way_out(self):
        message = self.render(ENDLESS, "deep/down/film.gif", status=1, size="64x36").stderr
        for part in ["86400 frames", "strand SPIN", "--frames", "<-e>:2:"]:
            self.assertIn(part, message)
        self.assertEqual(self.files(), [])

    def test_memory_does_not_grow_with_the_film_behind_a_slow_encoder(self):
        env = self.with_ffmpeg('for last; do :; done; sleep 1; wc -c >"${last#file:}"')

        def peak(frames):
            process = self.start(
                "render",
                "-e",
                ENDLESS,
                "--frames",
                f"1-{frames}",
                "--size",
                "160x90",
                "-o",
                "film.mp4",
                env=env,
            )
            _, status, usage = os.wait4(process.pid, 0)
            self.assertEqual(status, 0)
            return usage.ru_maxrss

        self.assertLess(peak(14400), 1.2 * peak(1440))


if __name__ == "__main__":
    unittest.main()
