import termios
import unittest

from desk import ConversationTest
from support import ProgramTest

HOP = """// Lifts a picture, a little each frame.
DEFINE HOP P.0 by height
  FOR k = 1 to 5 DO
    MOVE P.0 by 0,height/(3 - k)
    PAUSE for 1
  END
END"""


class Typing(ConversationTest):
    def test_stats_come_at_the_end(self):
        self.assertRegex(self.appl("--stats", input="PAUSE for 3\n").stderr, r"frames +3\nscript")

    def test_history_lasts(self):
        first = self.converse()
        first.say("6*7")
        first.type("\x04")
        self.assertEqual(first.process.wait(30), 0)
        self.assertTrue(termios.tcgetattr(first.master)[3] & termios.ECHO)
        self.assertEqual(self.converse().say("\x1b[A"), "42")

    def test_tab_completes_and_mends_the_case(self):
        terminal = self.converse()
        terminal.say("newci\t P.größe WITH radiu\t 0.25")
        self.assertEqual(terminal.say("radiu\t of p.gr\t"), "0.25")
        terminal.type("fade\t")
        terminal.expect("FADEIN   FADEOUT")
        terminal.expect("appl> FADE")

    def test_a_statement_goes_on_until_it_is_whole(self):
        terminal = self.converse()
        for line in ("FOR i = 1 to 2 DO", "PRINT [i,", "i] *", "10"):
            terminal.enter(line)
            terminal.expect("  ... ")
        self.assertEqual(terminal.say("END"), "[10, 10]\n[20, 20]")
        terminal.enter("PRINT 'never closed")
        terminal.expect("  ... ")
        terminal.type("\x03")
        terminal.expect("appl> ")
        self.assertEqual(terminal.say("1 + 1"), "2")

    def test_a_whole_script_can_be_pasted(self):
        script = """DEFINE OUTER P.0
\tMOVE P.0 by reach,0 over 2
\tINNER P.0
END

DEFINE INNER P.0
\tPRINT X of P.0, RADIUS of P.0
END
reach = 0.5
NEWCIRCLE P.a
\tWITH RADIUS 0.3
OUTER P.a"""
        self.assertEqual(self.converse().say(script), "0.5 0.3")
        self.assertEqual(self.converse().say(f"\x1b[200~{script}\x1b[201~"), "0.5 0.3")

    def test_edit_opens_a_definition_or_the_last_mistake(self):
        terminal = self.converse(EDITOR="sed -i s/bad/2/\\;s/10/20/")
        terminal.say("DEFINE TENFOLD(x)\n  RETURN 10*x\nEND")
        terminal.say("EDIT tenfold")
        self.assertEqual(terminal.say("TENFOLD(1)"), "20")
        self.assertIn("nothing is named bad", terminal.say("TENFOLD(bad)"))
        self.assertEqual(terminal.say("EDIT"), "40")
        self.assertIn("nothing is changed", self.converse(EDITOR="false").say("EDIT FADEIN"))


class Halting(ConversationTest):
    def interrupt(self, terminal, command):
        terminal.enter(command)
        terminal.expect(" run> ")
        terminal.type("\x03")
        terminal.expect("halted after frame")
        terminal.expect("appl> ")

    def test_ctrl_c_halts_an_endless_loop_and_continue_goes_on(self):
        terminal = self.converse()
        terminal.say("n = 0; stop = FALSE")
        self.interrupt(terminal, "WHILE NOT stop DO n = n + 1")
        self.assertEqual(terminal.say("n > 1000"), "TRUE")
        self.assertIn("interrupted", terminal.say("AGENDA"))
        terminal.say("stop = TRUE")
        terminal.say("CONTINUE")
        self.assertEqual(terminal.say("AGENDA"), "The agenda is empty.")
        terminal.say("UNDO")
        terminal.say("UNDO")
        self.assertEqual(terminal.say("n > 1000, stop"), "[TRUE, FALSE]")

    def test_a_halted_timeline_ends_where_it_would_have(self):
        terminal = self.converse()
        terminal.say("NEWCIRCLE P.a")
        self.interrupt(terminal, "MOVE P.a to 1,0 over 48; PRINT 'there', X of P.a, MOVIETIME")
        self.assertEqual(terminal.say("X of P.a < 1"), "TRUE")
        self.assertEqual(terminal.say("CONTINUE"), "there 1 49")

    def test_a_command_typed_while_the_clock_runs_goes_in_between_frames(self):
        terminal = self.converse()
        terminal.say("n = 0; seen = 0\nSCHEDULE WHILE TRUE DO\nn = n + 1\nPAUSE for 1\nEND")
        terminal.enter("GO for 48")
        terminal.expect(" run> ")
        terminal.say("seen = MOVIETIME - n")
        self.assertEqual(terminal.say("seen, n"), "[1, 48]")

    def test_a_failed_strand_goes_on_once_it_is_redefined(self):
        terminal = self.converse()
        terminal.say(HOP + "\nNEWCIRCLE P.a")
        self.assertIn("halted after frame 2", terminal.say("HOP P.a by 1"))
        self.assertRegex(terminal.say("AGENDA"), r"(?s)HOP +failed +<console>:4 +MOVE P.0.*k = 3")
        self.assertEqual(terminal.say("Y of P.a"), "1.5")
        terminal.say(HOP.replace("/(3 - k)", ""))
        terminal.say("CONTINUE")
        self.assertEqual(terminal.say("Y of P.a, MOVIETIME"), "[6.5, 8]")


class Piping(ProgramTest):
    def pipe(self, text, status=0):
        return self.appl(input=text, status=status)

    def test_there_are_no_prompts_or_colours(self):
        result = self.pipe("\ufeffx = 2\r\nx^10\r\nNEWCIRCLE P.a\r\nPAUSE for 600s\r\nSECONDS")
        self.assertEqual((result.stdout, result.stderr), ("1024\n600\n", ""))

    def test_it_goes_on_after_a_mistake_and_names_its_line(self):
        result = self.pipe("x = 1\nDEFINE A\n  x == 2\n  x = 3\nEND\nx = x/0\nx\nPRINT (", 1)
        self.assertEqual(result.stdout, "1\n")
        self.assertEqual(
            [line[:10] for line in result.stderr.split("\n") if "error" in line],
            ["<stdin>:3:", "<stdin>:6:", "<stdin>:8:"],
        )

    def test_an_endless_command_is_stopped(self):
        result = self.pipe("WHILE TRUE DO PAUSE for 1\n'after'", 1)
        self.assertEqual(result.stdout, "after\n")
        self.assertIn("endless", result.stderr)

    def test_help_and_list_know_the_users_words_and_the_librarys(self):
        def ask(question):
            return self.pipe(f"{HOP}\n{question}").stdout

        self.assertEqual(
            ask("HELP HOP"), "HOP P.0 by height\n  Lifts a picture, a little each frame.\n"
        )
        self.assertIn("HOP", ask("help 'little each'"))
        self.assertIn("NEWCIRCLE P.0 at x,y", ask("HELP newcircle"))
        self.assertIn("TOGETHER", ask("HELP time"))
        self.assertEqual(ask("LIST HOP"), HOP + "\n")
        self.assertIn("DEFINE FADEOUT", ask("LIST FADEOUT"))

    def test_one_labelled_statement_can_be_replaced_added_or_removed(self):
        text = "DEFINE A\n.1 PRINT 1\n.2 PRINT\n 2\n.3 PRINT 3; END\n.2 PRINT 'two'\nEDIT A .15 PRINT 1.5\nEDIT A .3\nA"
        self.assertEqual(self.pipe(text).stdout, "1\n1.5\ntwo\n")

    def test_undo_takes_back_names_definitions_frames_and_chance(self):
        text = "x = 1\nx = RANDOM(); y = 2\nx\nDEFINE SQRT(n)\nRETURN 0\nEND\nPAUSE for 5\nUNDO\nUNDO\nUNDO\nNAMES\nSQRT(4), MOVIETIME\nRANDOM()"
        drawn, names, values, again = self.pipe(text).stdout.splitlines()
        self.assertEqual((names, values, again), ("x  1", "[2, 1]", drawn))

    def test_undo_does_not_read_a_file_again(self):
        text = "x = 1\nSAVE 'a'\nRESTORE 'a'\nx = x + 1\nSAVE 'a'\nx = 9\nUNDO\nx"
        self.assertEqual(self.pipe(text).stdout, "2\n")

    def test_the_users_own_words_hide_the_prompts(self):
        self.assertEqual(
            self.pipe("NAMES = [1]\nNAMES\nlist = 2\nlist\nDEFINE UNDO\nPRINT 3\nEND\nUNDO").stdout,
            "[1]\n2\n3\n",
        )

    def test_a_transcript_has_only_what_succeeded(self):
        (self.folder / "it's.appl").write_text("size = 0.3")
        self.pipe(
            "USE 'it''s.appl'\nNEWCIRCL P.a\nDEFINE F(x)\nRETURN 1\nEND\nDEFINE F(x)\nRETURN x\nEND\n// A ball.\nNEWCIRCLE P.a\nX of P.a\n"
            "x = 1/0\nHIDE P.a\nUNDO\nMOVE P.a to F(size),0 over 3\nTRANSCRIPT 'out/a.appl'",
            1,
        )
        self.assertEqual(
            (self.folder / "out/a.appl").read_text(),
            "USE '../it''s.appl'\n\nDEFINE F(x)\nRETURN x\nEND\n\n// A ball.\nNEWCIRCLE P.a\nMOVE P.a to F(size),0 over 3\n",
        )

    def test_a_transcript_keeps_a_mistake_that_shaped_the_film(self):
        mended = HOP.replace("/(3 - k)", "")
        text = f"{HOP}\nNEWCIRCLE P.a\nRANDOM()\nHOP P.a by RANDOM()\n{mended}\nCONTINUE\nPRINT Y of P.a, MOVIETIME\nTRANSCRIPT 'a.appl'"
        live = self.pipe(text, 1)
        self.assertNotIn("warning", live.stderr)
        self.assertEqual(self.appl("a.appl", "--headless").stdout, live.stdout)

    def test_a_transcript_never_saves_and_does_not_need_the_saved_file(self):
        self.pipe(
            "x = 1\nSAVE 'a.json'\nx = 2\nRESTORE 'a.json'\nPRINT x\nx = 3\nSAVE 'a.json'\nTRANSCRIPT 'a.appl'"
        )
        (self.folder / "a.json").unlink()
        self.assertEqual(self.appl("a.appl").stdout, "1\n")
        self.assertEqual(self.files(), ["a.appl", "a.restored-1.json"])

    def test_a_script_is_not_written_over_by_data(self):
        (self.folder / "a.appl").write_text("PRINT 1")
        self.pipe("SAVE 'a.appl'", 1)
        self.appl("a.appl", "--record", "a.appl", status=2)
        self.assertEqual((self.folder / "a.appl").read_text(), "PRINT 1")

    def test_an_endless_let_does_not_hang_the_prompt(self):
        result = self.pipe(
            "DEFINE G()\nWHILE TRUE DO m = 1\nEND\nNEWPT PT.a\nLET X of PT.a be G()\n1"
        )
        self.assertEqual((result.stdout, "takes too long" in result.stderr), ("1\n", True))

    def test_a_failed_save_harms_nothing(self):
        (self.folder / "folder").mkdir()
        result = self.pipe("x = 1\nSAVE 'folder'\nRESTORE 'missing'\nx", 1)
        self.assertRegex(result.stderr, "(?s)cannot write folder.*cannot read missing")
        self.assertEqual((result.stdout, self.files()), ("1\n", ["folder"]))


if __name__ == "__main__":
    unittest.main()
