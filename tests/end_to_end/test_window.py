import os
import subprocess
import time
import unittest

from desk import BAR, DisplayTest

RED, BLACK, NAVY, LIME = (255, 0, 0), (0, 0, 0), (0, 0, 128), (0, 255, 0)
# The ball is at x = -1.5 + frame/20.
CROSSING = """NEWCIRCLE P.a at -1.5,0 WITH RADIUS 0.04, FILL 'red'
MOVE P.a by 3,0 over 60 using LINEAR
PRINT 'done'
"""


class WindowTest(DisplayTest):
    def play(self, *arguments):
        process = self.start(
            *arguments,
            "--size",
            "400x200",
            env=self.env,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.addCleanup(process.stdout.close)
        self.addCleanup(process.stderr.close)
        return process

    def close(self, process):
        self.press("Escape")
        self.assertEqual(process.wait(30), 0, process.stderr and process.stderr.read())

    def wait_for_frame(self, frame, colour=RED):
        self.wait_for_colour(-1.5 + frame / 20, 0, colour)

    def play_through(self, *arguments):
        process = self.play(*arguments, "--fps", "120")
        self.assertEqual(process.stdout.readline(), "done\n")
        self.wait_for_frame(60)
        return process


class Playing(WindowTest):
    def test_a_sound_is_heard_when_its_frame_is_shown(self):
        self.write_wave("a.wav", 0.01, lambda t: 0.5)
        self.env = {**self.env, "SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": "heard.raw"}
        script = """BACKGROUND 'navy'; PLAYSOUND 'a.wav'; WAITUNTIL KEY 'a'
            BACKGROUND 'lime'; PLAYSOUND 'a.wav' WITH GAIN 0.5; WAITUNTIL KEY 'b'"""
        process = self.play("-e", script)

        def heard(level):
            file = self.folder / "heard.raw"
            return file.read_bytes().count(level.to_bytes(2, "little")) // 2 if file.exists() else 0

        self.wait_for_colour(0, 0, NAVY)
        self.wait_for(lambda: heard(16000) == 480)
        self.assertEqual(heard(8000), 0)
        self.press("a")
        self.wait_for_colour(0, 0, LIME)
        self.wait_for(lambda: heard(8000) == 480)
        self.close(process)

    def test_a_film_plays_no_faster_than_its_rate_and_stays_on_its_last_frame(self):
        start = time.monotonic()
        process = self.play("-e", CROSSING, "--fps", "60")
        self.assertEqual(process.stdout.readline(), "done\n")
        self.assertGreater(time.monotonic() - start, 0.85)
        self.wait_for_frame(60)
        self.assertEqual(self.colour(-1.45, 0), BLACK)
        self.close(process)

    def test_scrubbing_and_stepping_show_the_rendered_frames(self):
        (self.folder / "film.appl").write_text(CROSSING)
        frames = self.frames_of("film.appl", "--size", "400x200")
        process = self.play_through("film.appl")
        self.scrub(19 / 59)
        self.point(0, 0.9)
        self.wait_for(lambda: self.canvas() == frames[19])
        self.press("Left", "Left", "Right")
        self.wait_for(lambda: self.canvas() == frames[18])
        self.press("r")
        self.wait_for(lambda: self.canvas() == frames[0])
        self.press("End")
        self.wait_for(lambda: self.canvas() == frames[59])
        self.close(process)
        self.assertEqual(process.stdout.read(), "")

    def test_the_arrow_keys_go_from_slide_to_slide(self):
        script = """NEWCIRCLE P.a at -1,0 WITH FILL 'red'; NEXTSLIDE; PRINT 'second'
            MOVE P.a to 0,0 over 3; NEXTSLIDE; PRINT 'third'; MOVE P.a to 1,0 over 600s; NEXTSLIDE
            FILL of P.a = 'lime'; PAUSE for 2"""
        process = self.play("-e", script)
        self.wait_for_colour(-1, 0, RED)
        self.press("Right")
        self.wait_for_colour(0, 0, RED)
        self.press("Left")
        self.wait_for_colour(-1, 0, RED)
        self.press("Next")
        self.wait_for_colour(0, 0, RED)
        self.assertEqual(process.stdout.readline(), "second\n")
        self.wait_for(lambda: self.press("Right") or self.colour(1, 0) == LIME)
        self.assertEqual(process.stdout.readline(), "third\n")
        self.close(process)

    def test_a_frame_that_was_skipped_is_made_again(self):
        script = "NEWCIRCLE P.a at -1,0 WITH FILL 'red'; PAUSE for 2; X of P.a = 1; PRINT 'once'; PAUSE for 80000"
        process = self.play("-e", script)
        self.wait_for(lambda: self.press("End") or self.colour(1, 0) == RED)
        self.scrub(0.5)
        self.press("Home", "Right")
        self.wait_for_colour(-1, 0, RED)
        self.close(process)
        self.assertEqual(process.stdout.read(), "once\n")

    def test_the_aids_can_be_switched_on_and_off(self):
        process = self.play_through("-e", CROSSING)
        self.point(1.5, 0)
        plain = self.canvas()
        for key in "ogph":
            self.press(key)
            self.wait_for(lambda: self.canvas() != plain)
            self.press(key)
            self.wait_for(lambda: self.canvas() == plain)
        self.close(process)

    def test_a_drag_goes_round_a_space_and_leaves_the_film_alone(self):
        script = """USE space; NEWSPACE P.world; SETCONTEXT P.world
            NEWSPHERE P.front at 0,0,1 WITH FILL 'red', SHADING 'none'
            NEWSPHERE P.side at 1,0,0 WITH FILL 'lime', SHADING 'none'
            PAUSE for 1"""
        process = self.play("-e", script)
        self.wait_for_colour(0, 0, RED)
        self.point(0.5, 0, "mousedown", 1)
        self.point(-0.5, 0, "mouseup", 1)
        self.wait_for_colour(0, 0, LIME)
        self.press("e")
        # A unit of the screen turns it by 1.5 radians.
        self.assertEqual(process.stdout.readline(), "EYE of P.world = [3.99, 0, 0.28]\n")
        self.xdotool("click", 4)
        self.press("e")
        self.assertEqual(process.stdout.readline(), "EYE of P.world = [3.59, 0, 0.25]\n")
        self.press("f")
        self.wait_for_colour(0, 0, RED)
        self.close(process)

    def test_a_click_picks_the_nearest_solid(self):
        script = """USE space; NEWSPACE P.world; SETCONTEXT P.world
            NEWSPHERE P.front at 0,0,1 WITH FILL 'red', SHADING 'none'; NEWCUBE P.back WITH WIDTH 1.4
            P.hit = INPUT; PRINT P.hit = P.front"""
        process = self.play("-e", script)
        self.wait_for_colour(0, 0, RED)
        self.click(0.1, 0.1)
        self.assertEqual(process.stdout.readline(), "TRUE\n")
        self.close(process)

    def test_a_resized_window_keeps_the_shape_of_the_canvas(self):
        process = self.play("-e", "BACKGROUND 'navy'")
        self.wait_for_colour(0, 0, NAVY)
        self.xdotool(
            "windowmove", self.window(), 0, 0, "windowsize", "--sync", self.window(), 600, 500 + BAR
        )
        self.wait_for(
            lambda: [row[:3] == bytes(NAVY) for row in self.grab()[:500]]
            == [False] * 100 + [True] * 300 + [False] * 100
        )
        self.close(process)

    def test_a_dense_display_gets_more_pixels(self):
        self.env["GDK_SCALE"] = "2"
        process = self.start("-e", "BACKGROUND 'navy'", "--size", "360x100", env=self.env)
        self.assertEqual(self.geometry()[2:], [720, 178 + 2 * BAR])
        self.close(process)

    def test_an_idle_window_sleeps(self):
        process = self.play_through("-e", CROSSING)

        def wakings():
            status = open(f"/proc/{process.pid}/status")
            with status:
                return [line for line in status if "ctxt_switches" in line]

        self.wait_for(lambda: wakings() == (time.sleep(0.5) or wakings()))
        self.close(process)

    def test_the_window_can_be_closed_during_an_endless_loop(self):
        process = self.play("-e", "BACKGROUND 'navy'; PAUSE for 1; WHILE TRUE DO x = 1")
        self.wait_for_colour(0, 0, NAVY)
        self.close(process)

    def test_the_overlay_is_shown_and_not_filmed(self):
        (self.folder / "tool.appl").write_text(
            "SETCONTEXT OVERLAY; NEWCIRCLE P.tool WITH FILL 'lime'"
        )
        process = self.play("tool.appl")
        self.wait_for_colour(0, 0, LIME)
        self.close(process)
        self.assertEqual(set(self.frames_of("tool.appl", "--size", "40x20")[0]), {0})


class Devices(WindowTest):
    def test_the_mouse_is_the_stylus_and_its_record_replays(self):
        script = "BACKGROUND 'navy'; NEWPT PT.a at STYLUS; PRINT POSITION of PT.a"
        process = self.play("-e", script, "--record", "take.input")
        self.wait_for_colour(0, 0, NAVY)
        self.click(0.5, 0.25)
        self.assertEqual(process.stdout.readline(), "[0.5, 0.25]\n")
        self.close(process)
        self.assertEqual(
            self.appl("-e", script, "--headless", "--input", "take.input").stdout, "[0.5, 0.25]\n"
        )

    def test_a_recorded_gesture_replays_to_the_same_frames(self):
        (self.folder / "draw.appl").write_text(
            """BACKGROUND 'navy'
            WHILE NOT STYLUSOFF DO
              IF STYLUSDOWN THEN NEWCIRCLE P.dot at STYLUS WITH RADIUS 0.03 + KNOB 1, FILL IF TOG 2 THEN 'lime' ELSE 'red'
              IF KEY 'space' OR BUTTON 3 THEN NEWSTAR P.star at RANDOM(-1, 1),0.7
              PAUSE for 1
            END
            PRINT MOVIETIME - 1"""
        )
        process = self.play("draw.appl", "--record", "take.input")
        self.wait_for_colour(0, 0, NAVY)
        self.point(-1, 0, "mousedown", 1)
        self.wait_for_colour(-1, 0, RED)
        self.press("F2", "space", "3")
        self.xdotool("click", 4)
        self.point(1, -0.5)
        self.wait_for_colour(1.05, -0.5, LIME)
        self.xdotool("mouseup", 1, "click", 3)
        length = int(process.stdout.readline())
        last = self.canvas()
        self.press("Home")
        self.wait_for(lambda: self.canvas() != last)
        first = self.canvas()
        self.close(process)
        frames = self.frames_of("draw.appl", "--size", "400x200", "--input", "take.input")
        self.assertEqual(len(frames), length)
        self.assertTrue((frames[0], frames[-1]) == (first, last))


class Watching(WindowTest):
    def test_a_save_returns_to_the_same_frame_however_it_is_made(self):
        film, part = self.folder / "film.appl", self.folder / "part.appl"
        part.write_text("paint = 'red'")
        film.write_text("USE 'part.appl'\n" + CROSSING.replace("'red'", "paint"))
        process = self.play_through("film.appl", "--watch")
        self.scrub(29 / 59)
        self.wait_for_frame(30)

        (self.folder / "new").write_text("paint = 'lime'")
        os.replace(self.folder / "new", part)
        self.wait_for_frame(30, LIME)
        film.unlink()
        film.write_text(CROSSING.replace("red", "navy"))
        self.wait_for_frame(30, NAVY)
        self.close(process)

    def test_a_still_can_become_a_film_and_an_empty_save_keeps_the_place(self):
        film = self.folder / "film.appl"
        film.write_text("BACKGROUND 'navy'")
        process = self.play("film.appl", "--watch", "--fps", "120")
        self.wait_for_colour(0, 0, NAVY)
        film.write_text(CROSSING)
        self.wait_for_frame(60)
        self.scrub(29 / 59)
        self.wait_for_frame(30)
        film.write_text("")
        self.wait_for_frame(30, BLACK)
        film.write_text(CROSSING)
        self.wait_for_frame(30)
        self.close(process)

    def test_a_broken_save_keeps_the_last_good_film(self):
        film = self.folder / "film.appl"
        film.write_text(CROSSING)
        process = self.play_through("film.appl", "--watch")
        for broken, cause in (
            ("NEWCIRCL P.a", "NEWCIRCL is not a command"),
            ("PAUSE for 9; x = 1/0", "division by zero"),
        ):
            # Written in place on a busy disk, it could be seen empty, which is a good film.
            (self.folder / "next").write_text(broken)
            (self.folder / "next").rename(film)
            self.wait_for(lambda: cause in process.stderr.readline())
            self.wait_for(lambda: self.colour(1.9, 0.95) != BLACK)
            self.wait_for_frame(60)
        film.write_text(CROSSING.replace("red", "lime"))
        self.wait_for_frame(60, LIME)
        self.assertEqual(self.colour(1.9, 0.95), BLACK)
        self.close(process)


if __name__ == "__main__":
    unittest.main()
