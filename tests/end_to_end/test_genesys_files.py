"""GENESYS's movies and motions, as files."""

import json
import unittest

from support import ROOT, ProgramTest

LAYERS = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 60 60">
<g><rect x="0" y="0" width="30" height="30" fill="red"/></g>
<g><rect x="30" y="30" width="30" height="30" fill="blue"/></g></svg>"""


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
        zoom = 185 / 360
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
            (good.replace('"version":2', '"version":3'), "version 3"),
            (good.replace('"cel":[1]', '"cel":[1,7]', 1), "'cel' of Ball has 7 in frame 2"),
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
