import json
import subprocess
import unittest

from desk import DisplayTest, Terminal
from support import ROOT, ProgramTest
from wedge_and_block import Animator, on_stage

ROSE, BLUE, SKY = (0xEF, 0x47, 0x6F), (0x3A, 0x86, 0xFF), (0x8F, 0xD3, 0xF4)
PANEL = (0x1B, 0x1E, 0x26)
LAYERS = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 60 60">
<g><rect x="0" y="0" width="30" height="30" fill="red"/></g>
<g><rect x="30" y="30" width="30" height="30" fill="blue"/></g></svg>"""


class Hand:
    """Works the mouse and keys. It waits for the editor by what that draws and writes."""

    def __init__(self, test):
        self.test = test
        test.wait_for_colour(-1.3, 0.98, PANEL)
        self.left, self.top, self.width, self.height = test.geometry()
        test.xdotool("windowfocus", "--sync", test.window())

    def move(self, x, y):
        unit = self.height / 2
        return [
            "mousemove",
            round(self.left + self.width / 2 + x * unit),
            round(self.top + unit - y * unit),
        ]

    def run(self, *commands):
        self.test.xdotool(*commands, "sleep", 0.15)

    def click(self, x, y):
        self.run(*self.move(x, y), "click", 1)

    def key(self, key):
        self.run("key", key)

    def type(self, text):
        self.test.xdotool("type", text.rstrip("\n"))
        self.key("Return")

    def draw(self, places, pause=0):
        moves = [word for place in places[1:] for word in (*self.move(*place), "sleep", pause)]
        self.run(*self.move(*places[0]), "mousedown", 1, *moves, "mouseup", 1)

    def act(self, places):
        self.draw(places, 1 / 30)

    def tap(self, gaps):
        taps = [word for gap in gaps for word in ("sleep", gap / 30, "key", "t")]
        self.run("key", "t", *taps, "sleep", 0.2, "key", "Return")

    def settle(self, _):
        pass


class EditorTest(DisplayTest):
    screen = (1100, 720)
    bar = 0

    def open(self, *arguments):
        self.editor = self.start("genesys", *arguments, env=self.env, stdin=subprocess.DEVNULL)
        return Hand(self)

    def kill(self):
        self.editor.kill()
        self.editor.wait()
        self.wait_for(lambda: not self.window())

    def movie(self, name):
        self.wait_for((self.folder / name).exists)
        return json.loads((self.folder / name).read_text())

    def test_the_wedge_and_the_block(self):
        Animator(self.open()).make_the_film()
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
        self.wait_for_colour(*on_stage(x, y), ROSE)
        hand.key("End")
        self.wait_for_colour(*on_stage(x, y), SKY)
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
        Animator(hand).sketch("s", "rose", [(-0.5, -0.5), (0, 0.5), (0.5, -0.5)])
        middle = on_stage(0, -0.1)
        self.wait_for_colour(*middle, ROSE)
        hand.key("ctrl+z")
        self.wait_for(lambda: self.colour(*middle) != ROSE and self.files() == [])
        hand.key("ctrl+shift+z")
        self.movie("it's né.genesys.autosave")
        self.kill()
        self.open("it's né").key("ctrl+s")
        self.wait_for_colour(*middle, ROSE)
        self.assertEqual(len(self.movie("it's né.genesys")["background"]), 1)

    def test_a_typed_command_becomes_a_button(self):
        terminal = Terminal(
            ["genesys"],
            self.folder,
            {**self.env, "TERM": "xterm", "XDG_STATE_HOME": str(self.folder / "state")},
        )
        self.addCleanup(terminal.close)
        terminal.expect("run> ")
        hand = Hand(self)
        terminal.enter("DEFINE WASH\n INK '#3a86ff'\n FILLSKETCH at 0,0\nEND")
        terminal.enter("ADDBUTTON 'Wash' with @DO WASH END; PRINT 6*7")
        terminal.expect("42")
        self.wait_for(lambda: self.colour(-1.55, -0.07) != PANEL)
        hand.click(-1.55, -0.07)
        self.wait_for_colour(*on_stage(0, 0), BLUE)
        terminal.enter("UNDO")
        self.wait_for(lambda: self.colour(*on_stage(0, 0)) != BLUE)


class DynamicsTest(ProgramTest):
    def test_techniques_three_to_six_give_identical_frames(self):
        films = []
        for panel in range(5, 10):
            name = f"{panel}/%02d.png"
            flags = ["--size", "96x54", "--set", f"alone={panel}"]
            self.appl("render", ROOT / "examples/heart.appl", "-o", name, *flags)
            films.append(self.decode(name))
        size = 96 * 54 * 4
        frames = [films[1][at : at + size] for at in range(0, len(films[1]), size)]
        self.assertEqual([frames.index(frame) for frame in frames], [0, 0, 0, 3, 4, 4, 4, 4, 4] * 6)
        self.assertEqual([film == films[1] for film in films], [False, True, True, True, True])

    def test_a_mimicked_motion_is_kept_and_keeps_its_speed(self):
        events = "2 stylus down 0 0\n3 stylus down 1 0.5\n4 stylus up 1 1"
        (self.folder / "hand").write_text(f"appl-input 1\n{events}\n")
        for _ in range(2):
            self.appl(
                "-e",
                "USE dynamics; NEWCIRCLE P.ball; MIMIC P.ball",
                "--input",
                "hand",
                "--headless",
            )
        self.assertEqual(self.files(), ["hand", "take-1.motion", "take-2.motion"])
        script = "USE dynamics; PRINT READMOTION('take-2.motion')"
        printed = self.appl("-e", script, "--fps", "48", "--headless").stdout
        self.assertEqual(printed, "[[0, 0], [0.5, 0.25], [1, 0.5]]\n")
        good = (self.folder / "take-2.motion").read_text()
        for text, cause in [
            ("7", "is not a saved motion"),
            (good.replace('"version":1', '"version":2'), "has version 2"),
            (good.replace("0.5", '"x"'), "should hold only numbers or only pairs"),
        ]:
            (self.folder / "take-2.motion").write_text(text)
            self.assertIn("take-2.motion " + cause, self.appl("-e", script, status=1).stderr)


class FilesTest(ProgramTest):
    def say(self, script, **options):
        return self.appl("-e", "USE genesys\n" + script, "--headless", **options)

    def test_layers_become_cels_and_the_movie_keeps_them(self):
        (self.folder / "two.svg").write_text(LAYERS)
        self.say("FORMMOVIE 'm'; IMPORTCLASS 'two.svg'; CHOOSECEL 2 from 2; SAVEMOVIE")
        (self.folder / "two.svg").unlink()
        self.appl("render", "m.genesys", "-o", "f/%d.png", "--size", "60x60")
        pixels = self.decode("f/%d.png")
        paper = (0xFB, 0xF7, 0xEE)
        for frame, side, colour in [
            (0, 25, (255, 0, 0)),
            (0, 35, paper),
            (1, 25, paper),
            (1, 35, (0, 0, 255)),
        ]:
            at = 4 * (3600 * frame + 61 * side)
            self.assertEqual(tuple(pixels[at : at + 3]), colour)

    def test_each_unnamed_movie_can_be_got_back(self):
        self.say("FOREACH name in ['A', 'B', 'C'] DO\nFORMMOVIE; FORMCLASS name\nEND\nFORMMOVIE")
        editor = "job = SCHEDULE GENESYS; PAUSE for 2; DEACTIVATE job; "
        self.say("OPENMOVIE 'untitled-2'; SAVEMOVIE 'b'")
        self.say(editor + "SAVEMOVIE 'c'")
        self.assertIn("unsaved work", self.say("FORMMOVIE; SAVEMOVIE 'untitled'", status=1).stderr)
        self.say(editor + "SAVEMOVIE 'a'")
        self.assertEqual(self.files(), ["a.genesys", "b.genesys", "c.genesys"])
        for name in "abc":
            movie = json.loads((self.folder / f"{name}.genesys").read_text())
            self.assertEqual([each["name"] for each in movie["classes"]], [name.upper()])

    def test_an_acted_move_ends_where_the_pen_was_let_go(self):
        zoom = (0.8675 + 0.235) / 2
        for events in ("5 stylus down 0 0.3\n7 stylus down 0.1 0.3\n9", "5 stylus down 0 0.3\n5"):
            (self.folder / "hand").write_text(f"appl-input 1\n{events} stylus up {zoom} 0.3\n")
            script = """USE genesys; FORMMOVIE; FORMCLASS 'A'; SKETCHLINE through [[0, 0], [0.1, 0]]
                job = SCHEDULE GENESYS; PAUSE for 1; TOOL 'move'; start = FIRST of TRACK('x')
                PAUSE for 12; PRINT ROUND(1000*(LAST of TRACK('x') - start))"""
            self.assertEqual(
                self.appl("-e", script, "--headless", "--input", "hand").stdout, "1000\n"
            )

    def test_bad_movies_are_refused(self):
        self.say("FORMMOVIE 'm'; FORMCLASS 'Ball'; SAVEMOVIE")
        good = (self.folder / "m.genesys").read_text()
        for text, cause in [
            (good[:40], "not JSON"),
            ("[1]", "not a GENESYS movie"),
            (good.replace('"version":1', '"version":2'), "version 2"),
            (good.replace('"cel":[1]', '"cel":[1,7]'), "'cel' of Ball has 7 in frame 2"),
            (good.replace('"background":[]', '"background":[{}]'), "mark 1 of the background"),
            (good.replace("#fbf7ee", "beige-ish"), "paper"),
        ]:
            (self.folder / "m.genesys").write_text(text)
            message = self.appl("render", "m.genesys", "-o", "m.mp4", status=1).stderr
            self.assertIn(cause, message)
            self.assertIn("m.genesys", message)

    def test_the_editor_needs_a_display(self):
        self.assertIn("no display", self.appl("genesys", status=1).stderr)

    def test_scripts_write_list_and_remove_files(self):
        result = self.say(
            """WRITEJSON ['a"b': [0.1, NONE, TRUE, RGB(1, 0, 0)], 'é': "\\n"] to 'out/x.json'
            WRITETEXT 'ü' to 'out/sub/y.txt'; WRITETEXT '' to 'out/z'; REMOVEFILE 'out/z'
            PRINT FILESIN('out'), FILESIN('missing')
            WRITEJSON [SQRT] to 'out/x.json'""",
            status=1,
        )
        self.assertEqual(result.stdout, "[sub/, x.json] []\n")
        self.assertEqual((self.folder / "out/sub/y.txt").read_text(), "ü")
        self.assertEqual(
            json.loads((self.folder / "out/x.json").read_text()),
            {'a"b': [0.1, None, True, "#ff0000"], "é": "\n"},
        )


if __name__ == "__main__":
    unittest.main()
