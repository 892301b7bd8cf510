"""The editor's window, worked with the mouse and keys."""

import array
import json
import math
import subprocess
import unittest

from animator import PANEL, TABS, Animator, on_screen, on_stage
from desk import DisplayTest, Terminal
from support import RATE
from walk_and_talk import START, WalkAndTalk
from wedge_and_block import WedgeAndBlock

ROSE, BLUE, SKY = (0xEF, 0x47, 0x6F), (0x3A, 0x86, 0xFF), (0x8F, 0xD3, 0xF4)
PAPER = (0xFB, 0xF7, 0xEE)


def syllables(t):
    return 0.8 * math.sin(math.tau * 200 * t) * max(math.sin(math.tau * 2 * t), 0)


class EditorTest(DisplayTest):
    screen = (1280, 720)
    bar = 0

    def open(self, *arguments, animator=Animator):
        sound = {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(self.folder / "heard")}
        env = {**self.env, **sound}
        options = {"stdin": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self.editor = self.start("genesys", *arguments, env=env, **options)
        return animator(self)

    def say(self, script):
        self.appl("-e", "USE genesys\n" + script, "--headless")

    def kill(self):
        self.editor.kill()
        self.editor.wait()
        self.wait_for(lambda: not self.window())

    def movie(self, name):
        self.wait_for((self.folder / name).exists)
        return json.loads((self.folder / name).read_text())

    def wait_for_ink(self, x, y, colour):
        self.wait_for_colour(*on_screen(*on_stage(x, y)), colour)

    def test_a_walk_and_a_spoken_line(self):
        self.write_wave("line.wav", 1, syllables)
        hand = self.open(animator=WalkAndTalk)
        for step in hand.steps():
            step()
        hand.keys("Return")
        self.wait_for((self.folder / "walk.mp4").exists)

        far, near, body, mouth = self.movie("walk.genesys")["classes"]
        self.assertEqual([each["rides"] for each in (far, near, mouth)], ["Body"] * 3)
        steps = [after - before for before, after in zip(body["x"], body["x"][1:])]
        self.assert_near(steps, [0.45 / 20] * 60, 0.001)
        self.assertAlmostEqual(body["x"][0], START, delta=0.02)
        self.assert_near(near["angle"][:61:10], [0.49, -0.49] * 3 + [0.49], 0.06)
        self.assert_near(far["angle"][:61:10], [-0.49, 0.49] * 3 + [-0.49], 0.06)
        # The voice starts in frame 66. It is loudest 3.75 frames later, and silent from 7.5 to 15.
        self.assertEqual([mouth["cel"][65 + k] for k in (3, 11, 18, 26)], [3, 1, 3, 1])

        video = self.probe("walk.mp4")["streams"][0]
        self.assertEqual([video[key] for key in ("width", "nb_read_frames")], [480, "96"])
        samples = self.listen("walk.mp4")
        start = next(at for at, sample in enumerate(samples) if abs(sample) > 0.1) / RATE
        self.assertAlmostEqual(start, 65 / 30 + 0.01, delta=0.01)

    def test_the_wedge_and_the_block(self):
        self.open(animator=WedgeAndBlock).make_the_film()
        movie = self.movie("sproingboingzap.genesys")
        self.wait_for(lambda: self.files() == ["sproingboingzap.genesys"])
        self.kill()

        block, wedge = movie["classes"]
        self.assertEqual([block["name"], wedge["name"]], ["Block", "Wedge"])
        self.assertEqual([len(block["cels"]), len(wedge["cels"])], [4, 1])
        xs, ys = wedge["x"], wedge["y"]
        self.assertLess(xs[0], -1.4)
        self.assertGreater(max(xs[:80]), 0.5)
        self.assertGreater(max(ys[:80]), 0.1)
        self.assertEqual(xs[80:160], [-x for x in xs[:80]])
        self.assertEqual(ys[80:160], ys[:80])
        self.assertLess(ys[39], (ys[38] + ys[40]) / 2 - 0.03)
        self.assertEqual(block["cel"][38:51], [1, 2, 2, 2, 2, 3, 3, 3, 2, 2, 2, 1, 1])
        self.assertEqual(len(block["beats"]), 3)
        self.assertEqual([block["cel"][beat - 1] for beat in block["beats"]], [2, 2, 2])
        self.assertEqual(wedge["cel"][201:], [1, 0])

        # Its brow. How far the hand had gone by the first frame depends on the machine.
        x, y = xs[0], ys[0] + 0.07
        hand = self.open("sproingboingzap.genesys")
        self.wait_for_ink(x, y, ROSE)
        hand.keys("End")
        self.wait_for_ink(x, y, SKY)
        self.kill()

        (self.folder / "sproingboingzap.genesys").rename(self.folder / "WEDGE.GENESYS")
        frames = self.frames_of("WEDGE.GENESYS", "--size", "160x90")
        self.assertEqual(len(frames), 255)
        for frame, across, up, colour in [
            (1, x, y, ROSE),
            (81, -x, y, ROSE),
            (1, 0.3, 0.1, SKY),
            (210, 0.3, 0.25, BLUE),
        ]:
            at = 3 * (160 * int(45 - 45 * up) + int(80 + 45 * across))
            self.assert_near(frames[frame - 1][at : at + 3], colour, 12)

    def test_undo_and_recovery(self):
        hand = self.open("it's né")
        hand.sketch("s", "rose", [(-0.5, -0.5), (0, 0.5), (0.5, -0.5)])
        self.wait_for_ink(0, -0.1, ROSE)
        hand.keys("ctrl+z")
        self.wait_for_ink(0, -0.1, PAPER)
        self.wait_for(lambda: self.files() == [])
        hand.keys("ctrl+shift+z")
        self.movie("it's né.genesys.autosave")
        self.kill()
        self.open("it's né").keys("ctrl+s")
        self.wait_for_ink(0, -0.1, ROSE)
        self.assertEqual(len(self.movie("it's né.genesys")["background"]), 1)

    def test_marks_holds_and_keys_are_dragged(self):
        self.say(
            """FORMMOVIE 'm'; FORMCLASS; SOLIDSHAPES; INK '#ef476f'; NIB 0.001
            SKETCHBOX from -0.2,-0.2 to 0.2,0.2; FORMCEL; CHOOSECEL 2 from 21
            KEYPOSE ['y': 0.5] at 41; SAVEMOVIE"""
        )
        hand = self.open("m")
        hand.keys("v")
        hand.stroke((0, 0))
        hand.stroke((0, 0), (0.5, 0), (1, 0))
        hand.stroke((1.2, 0.2), (1.3, 0.3), (1.4, 0.4))
        hand.drag((hand.on_axis(20.4), 587), (hand.on_axis(25), 587), (hand.on_axis(30.4), 587))
        hand.click(TABS["tracks"], 513)
        hand.drag((hand.on_axis(41), 587), (hand.on_axis(50), 587), (hand.on_axis(61), 587))
        hand.keys("ctrl+s")
        self.wait_for(lambda: self.movie("m.genesys")["classes"][0]["keys"] == [1, 61])
        moved = self.movie("m.genesys")["classes"][0]
        self.assert_near(moved["cels"][0][0]["xs"], [0.6, 1.4, 1.4, 0.6], 0.02)
        self.assertEqual(moved["cel"], [1] * 30 + [2])
        self.assertEqual(moved["y"][30], 0.25)
        # Each drag is one step.
        hand.keys("Home", *["ctrl+z"] * 4)
        self.wait_for_ink(0, 0, ROSE)

    def test_frames_are_drawn_as_in_a_flip_book_and_replace_no_folder_unasked(self):
        (self.folder / "m").mkdir()
        (self.folder / "m/0002.png").write_text("mine")
        hand = self.open("m.genesys")
        hand.keys("c")
        for key in "nd":
            hand.stroke((0, 0), (0.5, 0.5))
            hand.keys("Right", "Right", key)
        hand.keys("ctrl+e")
        hand.click(700, 265)
        hand.keys("Return", "Escape", "ctrl+s")
        self.assertEqual(self.movie("m.genesys")["classes"][0]["cel"], [1, 1, 2, 2, 3])
        self.wait_for(lambda: self.files() == ["m", "m.genesys", "m/0002.png"])

    def test_a_stroke_is_where_it_was_drawn_at_any_zoom(self):
        hand = self.open("m")
        hand.wheel(*on_stage(1, 0.5), 4)
        hand.sketch("l", "rose", [(1, 0.5), (0, 0.5)])
        line = self.movie("m.genesys.autosave")["background"][0]
        self.assert_near(line["xs"] + line["ys"], [1, 1 - 1 / 1.2**4, 0.5, 0.5], 0.01)

    def test_sound_is_heard_while_scrubbing_and_playing(self):
        self.write_wave("tone.wav", 1, lambda t: 0.5 * math.sin(math.tau * 500 * t))
        self.say("FORMMOVIE 'm'; IMPORTSOUND 'tone.wav' at 31; SAVEMOVIE")

        def seconds_heard():
            heard = (self.folder / "heard").read_bytes()
            samples = array.array("h", heard[: len(heard) // 4 * 4])
            # A sine is above half of its height for two thirds of the time.
            return 1.5 * sum(abs(sample) > 8000 for sample in samples[::2]) / RATE

        hand = self.open("m")
        hand.go_to(40)
        self.wait_for(lambda: (self.folder / "heard").exists() and seconds_heard() > 0.03)
        self.assertLess(seconds_heard(), 0.2)
        hand.keys("space")
        self.wait_for(lambda: seconds_heard() > 1)

    def test_an_export_can_be_cancelled_and_leaves_nothing(self):
        self.say(
            "FORMMOVIE 'm'; FORMCLASS; SKETCHTEXT 'a'; KEYPOSE ['angle': 900] at 30000; SAVEMOVIE"
        )
        hand = self.open("m")
        hand.keys("ctrl+e", "Return")
        self.wait_for(lambda: len(self.files()) > 1)
        hand.keys("f")
        hand.choose(2)
        hand.sketch("f", "sky", [(1, 0.5)])
        self.wait_for_ink(1, 0.5, SKY)
        hand.click(1243, 710)
        self.wait_for(lambda: self.files() == ["m.genesys", "m.genesys.autosave"])

    def test_a_typed_command_becomes_a_button(self):
        terminal = Terminal(
            ["genesys"],
            self.folder,
            {**self.env, "TERM": "xterm", "XDG_STATE_HOME": str(self.folder / "state")},
        )
        self.addCleanup(terminal.close)
        terminal.expect("run> ")
        hand = Animator(self)
        terminal.enter("DEFINE WASH\n INK '#3a86ff'\n FILLSKETCH at 0,0\nEND")
        terminal.enter("ADDBUTTON 'Wash' with @DO WASH END; PRINT 6*7")
        terminal.expect("42")
        self.wait_for(lambda: self.colour(*on_screen(505, 20)) != PANEL)
        hand.click(505, 20)
        self.wait_for_ink(0, 0, BLUE)
        terminal.enter("UNDO")
        self.wait_for_ink(0, 0, PAPER)


if __name__ == "__main__":
    unittest.main()
