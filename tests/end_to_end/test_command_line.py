import os
import pty
import re
import unittest

from support import BOUNCE, ROOT, ProgramTest


class CommandLine(ProgramTest):
    def test_a_script_that_only_prints_needs_no_display(self):
        self.assertEqual(self.appl("-e", "PAUSE for 3; PRINT MOVIETIME").stdout, "4\n")
        self.assertEqual(self.appl("-", input="PRINT 2").stdout, "2\n")

    def test_a_script_that_draws_says_so_without_a_display(self):
        self.assertIn("appl render", self.appl("-e", BOUNCE, status=1).stderr)
        self.appl("-e", BOUNCE, "--headless")

    def test_the_whole_file_is_checked_before_any_of_it_runs(self):
        (self.folder / "a.appl").write_text("PRINT 1\nNEWCIRCEL P.a\nPRINT sped\n")
        for command in (["check"], ["run"], ["render", "-o", "a.png"]):
            result = self.appl(*command, "a.appl", status=1)
            self.assertEqual(result.stdout, "")
            self.assertEqual(re.findall(r"a\.appl:(\d+):\d+: error", result.stderr), ["2", "3"])

    def test_flags_win_over_the_script(self):
        script = "CANVAS 100,100; FRAMERATE 10; SEED 1; PARAMETER n = 1; PRINT 1s, n, RANDOM()"
        flagged = self.render(script, "a.png", "--fps", "50", "--set", "n=2s", "--seed", "7").stdout
        self.assertEqual(flagged, self.appl("-e", "SEED 7; PRINT 50, 100, RANDOM()").stdout)
        self.assertEqual(self.probe("a.png")["streams"][0]["width"], 320)

    def test_wrong_usage_has_status_2(self):
        for flags in (
            ["--size", "0x5"],
            ["--fps", "x"],
            ["--frames", "5-2"],
            ["--set", "unknown=1"],
            ["--wat"],
            ["--threads", "0"],
        ):
            self.assertIn(flags[0], self.appl("-e", "PRINT 1", *flags, status=2).stderr)
        self.assertIn("-o", self.appl("render", "-e", BOUNCE, status=2).stderr)
        self.assertIn(".mp4", self.render(BOUNCE, "film.avi", status=2).stderr)

    def test_a_missing_file_is_named(self):
        self.assertIn("nowhere.appl", self.appl("nowhere.appl", status=1).stderr)

    def test_stats_time_each_stage(self):
        result = self.appl("render", "-e", BOUNCE, "--format", "null", "--stats")
        self.assertRegex(result.stderr, r"frames +12\nscript.*\ncapture.*\ndraw")
        self.assertEqual(self.files(), [])

    def test_a_profile_lists_definitions_with_their_places(self):
        script = "DEFINE SPIN(n)\nFOR i = 1 to n DO x = i\nRETURN 0\nEND\nNEWPT PT.a\n"
        script += "LET X of PT.a be SPIN(900)\nMOVE STYLUS by 0,0 over 2"
        report = self.appl("-e", script, "--headless", "--profile").stderr
        self.assertRegex(report, r"% +SPIN +<-e>:1:")
        self.assertRegex(report, r"% +LET X of PT.a +<-e>:6:")
        self.assertNotIn("_PLAY", report)

    def test_a_terminal_gets_a_bar_and_the_time_left(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        script = BOUNCE + "\nMOVE SCREEN by 1,0 over 600s"
        self.start("render", "-e", script, "--format", "null", stderr=theirs)
        os.close(theirs)
        shown = b""
        while b" left" not in shown:
            shown += os.read(ours, 4096)
        self.assertRegex(shown.decode(errors="replace"), r"\d+% +\d+/14412 frames +\d+:\d\d left")

    def test_every_example_renders(self):
        examples = sorted(ROOT.glob("examples/*.appl"))
        self.assertTrue(examples)
        for example in examples:
            self.assertEqual(
                self.appl("render", example, "--size", "160x90", "--format", "null").stderr, ""
            )


if __name__ == "__main__":
    unittest.main()
