"""What GENESYS's commands make, read back from the film."""

import json
import math
import unittest

from support import ROOT, ProgramTest, lottie_frames

SIDE = 100
RED, BLUE, BLACK, WHITE = (255, 0, 0), (0, 0, 255), (0, 0, 0), (255, 255, 255)
START = """USE genesys; FORMMOVIE 'm'; MOVIESIZE 100,100
INK 'white'; FILLSKETCH at 0,0; INK 'red'; NIB 0.002; SOLIDSHAPES
"""
CUES = {
    "a.tsv": "0.00\tX\n0.10\tD\n0.20\tF\n0.30\tX\n",
    "a.xml": '<?xml version="1.0"?>\n<rhubarbResult><mouthCues><mouthCue start="0.00" end="0.10">X'
    '</mouthCue>\n<mouthCue start="0.10" end="0.20">D</mouthCue><mouthCue start="0.20" end="0.30">F'
    '</mouthCue><mouthCue start="0.30" end="0.40">X</mouthCue></mouthCues></rhubarbResult>',
    "a.json": json.dumps(
        {"mouthCues": [{"start": k / 10, "value": value} for k, value in enumerate("XDFX")]}
    ),
    "a.dat": "MohoSwitch1\n1 rest\n3 AI\n5 WQ\n7 rest\n",
    "a.pgo": "lipsync version 1\nv.wav\n20\n9\n2\n\tOther\n\t\n\t0\n\tMouth\n\tow\n\t1\n\t\tow\n\t\t2\n"
    "\t\t5\n\t\t1\n\t\t\tow 2 5 2\n\t\t\t\t2 AI\n\t\t\t\t4 U\n",
    "a.pg2": json.dumps(
        {
            "fps": 20,
            "voices": [
                {
                    "name": "Voice 1",
                    "phrases": [
                        {
                            "words": [
                                {
                                    "end_frame": 5,
                                    "phonemes": [
                                        {"frame": 2, "text": "AI"},
                                        {"frame": 4, "text": "U"},
                                    ],
                                }
                            ]
                        }
                    ],
                }
            ],
        }
    ),
}


class Films(ProgramTest):
    def say(self, script, **options):
        return self.appl("-e", START + script, "--headless", **options)

    def film(self, script):
        """Gives a function from a place and a frame to the colour there."""
        self.say(script + "\nSAVEMOVIE; EXPORTMOVIE 'f/%d.png'")
        pixels = self.decode("f/%d.png")

        def colour(x, y, frame=1):
            at = 4 * (SIDE * (SIDE * (frame - 1) + int(50 - 50 * y)) + int(50 + 50 * x))
            return tuple(pixels[at : at + 3])

        return colour

    def saved(self):
        return json.loads((self.folder / "m.genesys").read_text())

    def test_a_fill_closes_small_gaps_and_keeps_to_its_region(self):
        colour = self.film(
            """INK 'black'; NIB 0.04; SOLIDSHAPES FALSE
            SKETCHLINE from -0.8,-0.8 to 0.8,-0.8; SKETCHLINE from 0.8,-0.9 to 0.8,0.8
            SKETCHLINE from 0.73,0.8 to -0.8,0.8; SKETCHLINE from -0.8,0.9 to -0.8,-0.9
            SKETCHLINE from 0,-0.9 to 0,0.9; SKETCHELLIPSE from 0.2,-0.2 to 0.6,0.2
            INK 'red'; FILLSKETCH at 0.4,0.5; INK 'blue'; FILLSKETCH at 0.4,0.5
            INK 'red'; FILLSKETCH at -0.4,0"""
        )
        self.assertEqual([colour(0.74, y) for y in (0.75, -0.75)], [BLUE, BLUE])
        self.assertEqual([colour(-0.4, 0), colour(0.01, 0.5)], [RED, BLACK])
        self.assertEqual([colour(0.4, 0), colour(0.77, 0.85), colour(0.9, 0)], [WHITE] * 3)
        self.assertEqual(len(self.saved()["background"]), 8)

    def test_a_stroke_divides_a_filled_shape(self):
        colour = self.film(
            """SKETCHBOX from -0.8,-0.8 to 0.8,0.8; INK 'black'; NIB 0.04
            SKETCHLINE from -0.9,0 to 0.9,0; INK 'blue'; FILLSKETCH at 0,0.4"""
        )
        self.assertEqual([colour(0, y) for y in (0.4, 0.01, -0.4)], [BLUE, BLACK, RED])

    def test_a_horizon_divides_the_stage_and_a_loose_stroke_does_not(self):
        colour = self.film(
            """INK 'black'; NIB 0.02; SKETCHLINE from -0.5,0.5 to 0.5,0.5; INK 'blue'; FILLSKETCH at 0,0
            SKETCHLINE from -1.2,0 to 0.97,0; INK 'red'; FILLSKETCH at 0,-0.5"""
        )
        self.assertEqual([colour(0.99, y) for y in (0.9, -0.99)], [BLUE, RED])
        self.assertEqual(self.saved()["paper"], "#0000ff")

    def test_marks_are_turned_mirrored_reordered_and_pasted(self):
        colour = self.film(
            """FORMCLASS; SKETCHBOX from -0.6,-0.1 to 0.6,0.1
            INK 'blue'; SKETCHBOX from 0.2,-0.2 to 0.6,0.2; SELECTMARKS at 0.5,0; RAISEMARKS by -1
            SELECTMARKS; MIRRORMARKS; TURNMARKS by 90deg; COPYMARKS; DELETEMARKS
            PLACECLASS at 0.3,0.3; SETTRACK 'scale' to [3]; FORMCEL; PASTEMARKS; CHOOSECEL 2"""
        )
        self.assertEqual([colour(0.15, y) for y in (-0.4, 0.4)], [BLUE, WHITE])
        self.assertEqual([colour(0, y) for y in (-0.4, 0.4)], [RED, RED])

    def test_pressure_and_the_mirror(self):
        events = [f"{5 + k} stylus down {k / 20} 0.2556 {0.2 + 0.075 * k:.3f}" for k in range(11)]
        (self.folder / "pen").write_text(
            "\n".join(["appl-input 1", *events, "17 stylus up 0.5 0.2556"])
        )
        script = """USE genesys; FORMMOVIE 'm'; SKETCHMIRROR; job = SCHEDULE GENESYS
            PAUSE for 20; SAVEMOVIE; DEACTIVATE job"""
        self.appl("-e", script, "--headless", "--input", "pen")
        stroke, reflection = self.saved()["background"]
        self.assert_near([stroke["widths"][0], stroke["widths"][-1]], [0.2, 0.95], 0.011)
        self.assertEqual(reflection["xs"], [-x for x in stroke["xs"]])

    def test_a_rider_follows_its_mount_through_the_camera(self):
        colour = self.film(
            """FORMCLASS 'Body'; SKETCHBOX from -0.1,-0.1 to 0.1,0.1
            FORMCLASS 'Hand'; INK 'blue'; SKETCHBOX from 0.3,-0.1 to 0.5,0.1; RIDECLASS on 'Body'
            CHOOSECLASS 'Body'; SETTRACK 'angle' to [0, 90deg, 0]; SETTRACK 'mirror' to [1, 1, -1, 1]
            SETTRACK 'stretch' to [1, 1, 1, 0.5, 1]; SETTRACK 'opacity' to [1, 1, 1, 1, 0.5, 1]
            CHOOSECAMERA; SETTRACK 'x' to [0, 0, 0, 0, 0, 0.4]; SETTRACK 'scale' to [1, 1, 1, 1, 1, 0.25]"""
        )
        hands = [(0.4, 0), (0, 0.4), (-0.4, 0), (0.95, 0)]
        self.assertEqual([colour(*at, frame + 1) for frame, at in enumerate(hands)], [BLUE] * 4)
        self.assertEqual(colour(0.8, 0.08, 4), WHITE)
        self.assert_near(colour(0.4, 0, 5), (128, 128, 255))
        self.assertEqual([colour(-0.35, 0.35, 6), colour(-0.45, 0, 6)], [BLUE, WHITE])

    def test_in_betweens_are_spaced_by_their_easing(self):
        self.say(
            """FORMCLASS; SKETCHLINE from 0,0 to 0,1; FORMCEL; SKETCHLINE from 0.64,1 to 0.64,-1
            CHOOSECEL 2 from 9; CHOOSEEASING 'in'; EDITFRAME 1; TWEENHOLD; SAVEMOVIE"""
        )
        drawn = self.saved()["classes"][0]
        self.assertEqual(drawn["cel"], [1, 1, 2, 2, 3, 3, 4, 4, 5])
        self.assertEqual(
            [cel[0]["xs"] for cel in drawn["cels"][1:4]], [[x, x] for x in (0.01, 0.08, 0.27)]
        )
        # The second was drawn the other way, and does not turn over.
        self.assertEqual(drawn["cels"][2][0]["ys"], [-0.125, 1])

    def test_images_are_kept_and_a_guide_stays_out_of_the_film(self):
        self.tool(*"ffmpeg -f lavfi -i color=blue:s=8x8,format=rgb24 -frames:v 1 a.png".split())
        self.tool(*"ffmpeg -f lavfi -i color=black:s=8x8 -frames:v 1 b.jpg".split())
        colour = self.film(
            """FORMCLASS; IMPORTCEL 'a.png'; IMPORTGUIDE 'b.jpg'; REMOVEFILE 'a.png'
            PICKINK at 0,0; FORMBACKGROUND; SKETCHBOX from 0.8,0.8 to 1,1
            IMPORTCLASS 'b.jpg'; HIDECLASS"""
        )
        self.assertEqual([colour(0.3, 0.3), colour(0.4, 0), colour(0.9, 0.9)], [BLUE, WHITE, BLUE])
        script = """USE genesys; OPENMOVIE 'm'; DELETECLASS; CHOOSECLASS 'b'; LOCKCLASS FALSE
            DELETECLASS; SAVEMOVIE"""
        self.appl("-e", script, "--headless")
        self.assertIsNone(self.saved()["artwork"][1])

    def test_a_file_that_cannot_be_imported_is_named_and_changes_nothing(self):
        for name in ("a.png", "a.svg", "a.wav", "a.tsv"):
            (self.folder / name).write_text("not that")
        tries = [
            "IMPORTCEL 'a.png'",
            "IMPORTGUIDE 'a.svg'",
            "IMPORTSOUND 'a.wav'",
            "LIPSYNC from 'a.tsv'",
            "IMPORTCLASS 'gone.jpg'",
        ]
        script = "".join(f"TRY\n{each}\nELSE\nPRINT LASTERROR\nEND\n" for each in tries)
        said = self.say(
            "FORMCLASS; FORMCEL; SAVEMOVIE 'before'\n" + script + "SAVEMOVIE 'm'"
        ).stdout
        for each, line in zip(tries, said.splitlines(), strict=True):
            self.assertIn(each.split("'")[1], line)
        self.assertEqual(self.saved(), json.loads((self.folder / "before.genesys").read_text()))

    def test_each_kind_of_lip_sync_file_gives_the_same_mouths(self):
        script = "FORMCLASS 'Mouth'; FOR k = 2 to 6 DO FORMCEL\n"
        for name, text in CUES.items():
            for prefix, saved in (("", text), ("windows-", "\ufeff" + text.replace("\n", "\r\n"))):
                (self.folder / (prefix + name)).write_bytes(saved.encode())
                script += f"LIPSYNC from '{prefix}{name}' at 20; PRINT TRACK('cel'); UNDO\n"
        lines = self.say(script).stdout.splitlines()
        self.assertEqual(lines, ["[1, 1, 1, 4, 4, 4, 6, 6, 6, 1]"] * 12)
        said = self.say("FORMCLASS; FORMCEL; LIPSYNC from 'a.dat'", status=1).stderr
        self.assertIn("does not say how many there are in a second", said)
        said = self.say("FORMCLASS; FORMCEL; LIPSYNC from 'a.pgo'", status=1).stderr
        self.assertIn("the voices Other, Mouth", said)

    def test_beats_come_from_a_sound(self):
        self.write_wave("drum.wav", 2, lambda t: math.sin(2000 * t) * (0.2 <= t % 0.5 < 0.25))
        said = self.say("FORMCLASS; IMPORTSOUND 'drum.wav' at 11; SOUNDBEATS; PRINT TRACK('beats')")
        self.assertEqual(said.stdout, "[17, 32, 47, 62]\n")

    def test_every_format_is_exported_at_the_movies_size_and_rate(self):
        self.write_wave("tone.wav", 0.5, lambda t: math.sin(2000 * t))
        names = ["a.mp4", "a.webm", "a.gif", "a.svg", "a.json"]
        self.say(
            "MOVIESIZE 200,100; MOVIERATE 20; FORMCLASS; SKETCHBOX from 0,0 to 1,1\n"
            "KEYPOSE ['x': -1] at 10; IMPORTSOUND 'tone.wav'\n"
            + "".join(f"EXPORTMOVIE '{name}' by 0.5\n" for name in names)
        )
        for name in names[:3]:
            video, *sound = self.probe(name)["streams"]
            self.assertEqual([video[key] for key in ("width", "height")], [100, 50])
            self.assertEqual(len(sound), name != "a.gif")
        self.assertEqual(self.probe("a.mp4")["streams"][0]["r_frame_rate"], "20/1")
        last = next(lottie_frames(self.folder / "a.json", [10], 100, 50))
        self.assertEqual(tuple(last[4 * (100 * 12 + 25) :][:3]), RED)
        self.assertIn("<animate", (self.folder / "a.svg").read_text())
        self.assertIn("a.xyz could not be made", self.say("EXPORTMOVIE 'a.xyz'", status=1).stderr)

    def test_safe_holds_for_an_export(self):
        (self.folder / "in").mkdir()
        (self.folder / "in/a.appl").write_text(START + "EXPORTMOVIE '../a.png'")
        self.assertIn("--safe", self.appl("--safe", "--headless", "in/a.appl", status=1).stderr)

    def test_a_movie_of_version_1_opens_whole(self):
        old = json.loads((ROOT / "examples/parts/sproingboingzap.genesys").read_text())
        old["notes"] = old["classes"][0]["notes"] = old["background"][0]["notes"] = "mine"
        (self.folder / "m.genesys").write_text(json.dumps(old))
        self.appl("-e", "USE genesys; OPENMOVIE 'm'; SAVEMOVIE", "--headless")

        def as_before(new, like):
            if isinstance(like, dict):
                points = {
                    "points": [list(pair) for pair in zip(new.get("xs", []), new.get("ys", []))]
                }
                return {key: as_before({**new, **points}[key], like[key]) for key in like}
            if isinstance(like, list):
                return [as_before(*pair) for pair in zip(new, like, strict=True)]
            return new

        self.assertEqual(as_before(self.saved(), old), {**old, "version": 2})


if __name__ == "__main__":
    unittest.main()
