import signal
import time
import unittest

from support import BOUNCE, ProgramTest

CROWD = """
FOR i = 1 to 40 DO
  NEWSTAR P.star at RANDOM(-1, 1),RANDOM(-1, 1) WITH OPACITY 0.6
  LET ANGLE of P.star be RANDOM()
  NEWCIRCLE P.dot
  SCHEDULE MOVE P.dot to RANDOM(-1, 1),RANDOM(-1, 1) over 12
END
GO"""


class Formats(ProgramTest):
    def test_mp4_is_h264_tagged_as_bt709(self):
        self.render(BOUNCE, "film.mp4", "--fps", "30")
        stream = self.probe("film.mp4")["streams"][0]
        wanted = {
            "codec_name": "h264",
            "pix_fmt": "yuv420p",
            "nb_read_frames": "12",
            "r_frame_rate": "30/1",
            "color_space": "bt709",
            "color_primaries": "bt709",
            "color_transfer": "bt709",
        }
        self.assertEqual({key: stream[key] for key in wanted}, wanted)
        self.assertEqual(self.files(), ["film.mp4"])

    def test_flat_colours_survive_mp4(self):
        for colour in [
            (255, 0, 0),
            (0, 255, 0),
            (16, 32, 200),
            (255, 255, 255),
            (0, 0, 0),
            (88, 196, 221),
        ]:
            self.render("BACKGROUND 'rgb(%d %d %d)'; PAUSE for 2" % colour, "film.mp4")
            self.assert_near(self.decode("film.mp4")[:3], colour)

    def test_odd_sizes_are_padded_with_a_notice(self):
        self.assertIn("1068x602", self.render(BOUNCE, "film.mp4", size="1067x601").stderr)
        stream = self.probe("film.mp4")["streams"][0]
        self.assertEqual((stream["width"], stream["height"]), (1068, 602))

    def test_a_gif_of_few_colours_is_exact_even_in_its_last_frame(self):
        script = BOUNCE + "\nFILL of P.ball = '#123456'; PAUSE for 1"
        self.render(script, "film.gif")
        self.render(script, "%02d.png")
        self.assertEqual(self.decode("film.gif"), self.decode("%02d.png"))

    def test_gif_delays_add_up_and_none_is_under_20_ms(self):
        for rate in ["24", "30", "60", "144"]:
            self.render("NEWCIRCLE P.a; MOVE P.a by 1,0 over 2s", "film.gif", "--fps", rate)
            data = (self.folder / "film.gif").read_bytes()
            delays = [block[1] + 256 * block[2] for block in data.split(b"\x21\xf9\x04")[1:]]
            self.assertEqual(sum(delays), 200)
            self.assertGreaterEqual(min(delays), 2)

    def test_a_transparent_gif_leaves_no_trail(self):
        self.render(BOUNCE, "film.gif", "--transparent")
        last = self.decode("film.gif")[-320 * 180 * 4 :]
        self.assertEqual([last[4 * (90 * 320 + x) + 3] for x in (70, 160, 250)], [0, 0, 255])

    def test_half_transparent_red_stays_red(self):
        self.render(
            "NEWCIRCLE P.a WITH RADIUS 9, FILL 'red', OPACITY 0.5", "still.png", "--transparent"
        )
        self.assert_near(self.decode("still.png")[:4], (255, 0, 0, 128), 1)
        self.assertIn(
            "MP4 cannot be transparent",
            self.render(BOUNCE, "film.mp4", "--transparent", status=2).stderr,
        )

    def test_one_png_is_the_last_frame(self):
        self.render(BOUNCE, "last.png")
        self.render(BOUNCE, "all/%04d.png")
        self.assertEqual(self.decode("last.png"), self.decode("all/0012.png"))

    def test_a_frame_is_the_same_for_any_threads_or_range(self):
        self.render(CROWD, "whole/%d.png", "--threads", "1")
        self.render(CROWD, "part/%d.png", "--threads", "5", "--frames", "7-9")
        self.assertEqual(
            [name for name in self.files() if name.startswith("part/")],
            ["part/7.png", "part/8.png", "part/9.png"],
        )
        for name in ["7.png", "8.png", "9.png"]:
            self.assertEqual(
                (self.folder / "whole" / name).read_bytes(),
                (self.folder / "part" / name).read_bytes(),
            )

    def test_a_slow_machine_gives_the_same_frames(self):
        self.render(CROWD, "quick.gif")
        slowed = self.start(
            "render", "-e", "SETCLOCKRATE 500" + CROWD, "--size", "320x180", "-o", "slow.gif"
        )
        while slowed.poll() is None:
            for order, seconds in [(signal.SIGSTOP, 0.05), (signal.SIGCONT, 0.01)]:
                slowed.send_signal(order)
                time.sleep(seconds)
        self.assertEqual(
            (self.folder / "slow.gif").read_bytes(), (self.folder / "quick.gif").read_bytes()
        )

    def test_awkward_names_stay_what_they_are(self):
        for name in ["a b's $(x).mp4", "100%d.mp4", "re:take.mp4", "-dash.mp4", "50%.gif"]:
            self.appl("render", "-e", BOUNCE, "--size", "64x36", f"--output={name}")
            self.assertEqual(self.files(), [name])
            (self.folder / name).unlink()


if __name__ == "__main__":
    unittest.main()
