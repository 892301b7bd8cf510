import subprocess
import time
import unittest

from support import HEADLESS, ProgramTest


class Window(ProgramTest):
    def setUp(self):
        super().setUp()
        server = subprocess.Popen(
            [
                "Xvfb",
                "-displayfd",
                "1",
                "-nolisten",
                "tcp",
                "-noreset",
                "-screen",
                "0",
                "800x600x24",
            ],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self.addCleanup(server.communicate)
        self.addCleanup(server.terminate)
        self.env = {**HEADLESS, "DISPLAY": ":" + server.stdout.readline().decode().strip()}

    def xdotool(self, *arguments):
        return subprocess.run(
            ["xdotool", *arguments], env=self.env, capture_output=True, text=True
        ).stdout.strip()

    def play(self, script, *flags):
        process = self.start(
            "-e",
            script,
            "--size",
            "400x200",
            *flags,
            env=self.env,
            stdout=subprocess.PIPE,
            text=True
        )
        self.addCleanup(process.stdout.close)
        self.window = self.wait_for(
            lambda: self.xdotool("search", "--onlyvisible", "--name", "APPL")
        )
        return process

    def pixel(self, x, y):
        """Of the screen, in whose middle the window stands."""
        grab = [
            "ffmpeg",
            "-v",
            "error",
            "-f",
            "x11grab",
            "-draw_mouse",
            "0",
            "-i",
            self.env["DISPLAY"],
            "-frames:v",
            "1",
            "-f",
            "rawvideo",
            "-pix_fmt",
            "rgb24",
            "-",
        ]
        at = 3 * ((300 + y) * 800 + 400 + x)
        return tuple(subprocess.run(grab, capture_output=True, check=True).stdout[at : at + 3])

    def close(self, process):
        self.xdotool(
            "mousemove", "400", "300", "windowfocus", "--sync", self.window, "key", "Escape"
        )
        self.assertEqual(process.wait(30), 0)

    def test_a_film_plays_no_faster_than_its_rate_and_stays_on_its_last_frame(self):
        start = time.monotonic()
        process = self.play(
            "NEWCIRCLE P.a at -1,0 WITH RADIUS 0.3, FILL 'red'; MOVE P.a to 1,0 over 1s; PRINT 'done'"
        )
        self.assertEqual(process.stdout.readline(), "done\n")
        self.assertGreater(time.monotonic() - start, 0.85)
        self.wait_for(lambda: self.pixel(100, 0) == (255, 0, 0))
        self.assertEqual(self.pixel(-100, 0), (0, 0, 0))
        self.close(process)

    def test_the_mouse_is_the_stylus_and_its_record_replays(self):
        script = "BACKGROUND 'navy'; NEWPT PT.a at STYLUS; PRINT POSITION of PT.a"
        process = self.play(script, "--record", "take.input")
        self.wait_for(lambda: self.pixel(0, 0) == (0, 0, 128))
        self.xdotool("mousemove", "450", "275", "click", "1")
        self.assertEqual(process.stdout.readline(), "[0.5, 0.25]\n")
        self.close(process)
        self.assertEqual(
            self.appl("-e", script, "--headless", "--input", "take.input").stdout, "[0.5, 0.25]\n"
        )


if __name__ == "__main__":
    unittest.main()
