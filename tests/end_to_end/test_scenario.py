"""Conversations with a window, after steps 1, 2 and 8 of the thesis's II.A.4."""

import unittest

from desk import DisplayTest

WHITE, BLACK = (255, 255, 255), (0, 0, 0)


class Scenario(DisplayTest):
    def setUp(self):
        super().setUp()
        self.terminal = self.converse("--size", "400x200")

    def point_out(self, command, *places):
        self.terminal.enter(command)
        self.terminal.expect(" pen> ")
        for place in places:
            self.click(*place)
        self.terminal.expect("appl> ")

    def wait_for_ink(self, x, y):
        self.wait_for(lambda: min(self.colour(x, y)) > 60)

    def transcript(self):
        self.assertEqual(self.terminal.say("TRANSCRIPT 'kept.appl'"), "(wrote kept.appl)")
        return (self.folder / "kept.appl").read_text()

    def test_a_triangle_is_made_by_hand_and_then_by_new_commands(self):
        say = self.terminal.say
        corners = {"A": (-1.5, -0.5), "B": (-0.5, -0.5), "C": (-1.5, 0.5)}
        for name, place in corners.items():
            self.point_out(f"NEWPT PT.{name} at ... ;", place)
        self.assertEqual(say("POSITION of PT.B"), "[-0.5, -0.5]")
        self.point_out("CONNECT ... to ...", (-1.48, -0.51), (0, 0.9), corners["B"])
        self.wait_for_ink(-1, -0.5)

        self.terminal.enter("DEFINE JOINUP among PT.1 and PT.2 and PT.3;")
        for line in (".1 CONNECT PT.1 to PT.2;", ".3 CONNECT PT.3 to PT.1;"):
            self.terminal.expect("  ... ")
            self.terminal.enter(line)
        say("END;")
        say(".2 CONNECT PT.2 to PT.3;")
        self.point_out("JOINUP among ... and ... and ...", *corners.values())
        self.wait_for_ink(-1.5, 0)

        say(
            "DEFINE SKETCH\nNEWPT PT.u at STYLUS\nNEWPT PT.v at STYLUS\nNEWPT PT.w at STYLUS\nJOINUP among PT.u and PT.v and PT.w\nEND"
        )
        self.point_out("SKETCH", (0.5, -0.5), (1.5, -0.5), (1.5, 0.5))
        self.wait_for_ink(1.5, 0)

        script = self.transcript()
        self.assertIn("NEWPT PT.B at -0.5,-0.5 ;\n", script)
        self.assertIn("JOINUP among PT.A and PT.B and PT.C\n", script)
        (still,) = self.frames_of("kept.appl")
        self.wait_for(lambda: self.canvas() == still)

    def test_the_candidates_are_marked_and_only_they_will_do(self):
        self.terminal.say(
            "NEWSTAR P.star at -1,0\nNEWCIRCLE P.ring at 1,0\nDEFINE GROW STAR.0\nRADIUS of STAR.0 = 0.5\nEND"
        )
        self.terminal.enter("GROW ...")
        self.wait_for(lambda: self.colour(-1, 0.14) != BLACK or self.colour(-1, 0.15) != BLACK)
        self.assertEqual([self.colour(1, 0.14), self.colour(1, 0.15)], [BLACK, BLACK])
        self.click(1, 0)
        self.click(-1, 0)
        self.terminal.expect("appl> ")
        self.assertEqual(self.terminal.say("RADIUS of P.star, RADIUS of P.ring"), "[0.5, 0.1]")

    def test_parallel_programs_are_interrupted_and_changed(self):
        say = self.terminal.say
        say(
            """DEFINE SPIN P.0 by angle
              WAIT
              WHILE TRUE DO
                ROTATE P.0 by angle
                PAUSE for 1
              END
            END
            NEWSTAR P.left at -1,0 WITH RADIUS 0.5; NEWSTAR P.right at 1,0 WITH RADIUS 0.5
            SPIN P.left by 1; SPIN P.right by 1"""
        )
        self.terminal.enter("GO")
        self.terminal.expect(" run> ")
        self.terminal.enter("FILL of P.left = 'red'")
        self.wait_for_colour(-1, 0, (255, 0, 0))
        self.terminal.expect(" run> ")
        self.terminal.enter("HALT; DEACTIVATE FIRST SPIN; CONTINUE;")
        self.terminal.expect(" run> ")
        self.terminal.type("\x03")
        self.terminal.expect("halted after frame")
        self.terminal.expect("appl> ")
        frames = int(say("MOVIETIME")) - 1
        self.assertEqual(int(say("ANGLE of P.right")), frames)
        self.assertLess(int(say("ANGLE of P.left")), frames)

        self.transcript()
        film = self.frames_of("kept.appl")
        self.assertEqual(len(film), frames)
        self.wait_for(lambda: self.canvas() == film[-1])
        self.press("Home", "Right")
        self.wait_for(lambda: self.canvas() == film[1])

    def test_a_gesture_is_written_into_the_transcript(self):
        self.terminal.say(
            "NEWCIRCLE P.brush\nEVERYFRAME DO IF STYLUSDOWN THEN MOVE P.brush to STYLUS"
        )
        self.terminal.enter("WAITUNTIL STYLUSOFF")
        self.terminal.expect(" run> ")
        self.point(-1, 0.5, "mousedown", 1)
        self.wait_for_colour(-1, 0.5, WHITE)
        self.point(1, -0.5)
        self.wait_for_colour(1, -0.5, WHITE)
        self.xdotool("mouseup", 1, "click", 3)
        self.terminal.expect("appl> ")
        frames = int(self.terminal.say("MOVIETIME")) - 1
        self.assertIn("stylus down 1 -0.5", self.transcript())
        film = self.frames_of("kept.appl")
        self.assertEqual((len(film), film[-1] == self.canvas()), (frames, True))

    def test_closing_the_window_does_not_end_the_conversation(self):
        self.terminal.say("x = 1")
        self.assertEqual(self.window(), "")
        self.terminal.say("NEWCIRCLE P.a")
        self.wait_for_colour(0, 0, WHITE)
        self.press("Escape")
        self.wait_for(lambda: not self.window())
        self.assertEqual(self.terminal.say("MOVE P.a to 1,0 over 2; X of P.a"), "1")
        self.terminal.say("WINDOW")
        self.wait_for_colour(1, 0, WHITE)
        self.terminal.say("UNDO")
        self.wait_for_colour(0, 0, WHITE)

    def test_the_window_answers_while_an_attribute_loops(self):
        self.terminal.say("NEWCIRCLE P.a\nDEFINEATTRIBUTE STUCK of P.0\nWHILE TRUE DO x = 1\nEND")
        self.wait_for_colour(0, 0, WHITE)
        plain = self.canvas()
        self.terminal.enter("ORDER SCREEN by STUCK")
        self.press("g")
        self.wait_for(lambda: self.canvas() != plain)
        self.terminal.type("\x03")
        self.terminal.expect("interrupted")


if __name__ == "__main__":
    unittest.main()
