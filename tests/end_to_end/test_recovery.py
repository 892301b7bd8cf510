"""A conversation outlives its terminal, its display and its process."""

import os
import signal
import termios
import unittest

from desk import ConversationTest, DisplayTest
from support import BOUNCE


def resumed(test):
    terminal = test.converse()
    test.assertIn(b"type RESUME", terminal.raw)
    terminal.enter("RESUME")
    terminal.expect("resumed the conversation")
    terminal.expect("appl> ")
    return terminal


class Resuming(ConversationTest):
    def begin(self):
        terminal = self.converse()
        for line in ["DEFINE TWICE(x); RETURN 2*x; END", *BOUNCE.split("\n"), "luck = RANDOM()"]:
            terminal.say(line)
        return terminal

    def journals(self):
        return list((self.folder / "state/appl/conversations").iterdir())

    def test_however_it_ended(self):
        for ending in ("\x04", signal.SIGHUP, signal.SIGTERM, signal.SIGKILL, signal.SIGSEGV):
            with self.subTest(ending):
                first = self.begin()
                luck = first.say("luck")
                if ending == "\x04":
                    first.type(ending)
                else:
                    first.process.send_signal(ending)
                first.process.wait(30)
                if ending != signal.SIGKILL:
                    self.assertTrue(termios.tcgetattr(first.master)[3] & termios.ECHO)
                second = resumed(self)
                self.assertEqual(
                    second.say("PRINT TWICE(X of P.ball), MOVIETIME, luck"), f"2 13 {luck}"
                )

    def test_it_can_be_undone_transcribed_and_resumed_again(self):
        first = self.begin()
        first.say("X of P.ball = 5")
        first.say("UNDO")
        first.say("Y of P.ball = 7")
        first.process.kill()
        first.process.wait()
        second = resumed(self)
        self.assertEqual(second.say("POSITION of P.ball"), "[1, 7]")
        second.say("UNDO")
        second.say("PAUSE for 1")
        second.type("\x04")
        second.process.wait(30)
        third = resumed(self)
        self.assertNotIn("warning", third.say("TRANSCRIPT 't.appl'"))
        self.appl("render", "t.appl", "-o", "t/%d.png", "--size", "32x18")
        self.assertEqual(len(os.listdir(self.folder / "t")), 13)

    def test_it_reads_and_writes_no_file_again(self):
        (self.folder / "in.txt").write_text("then")
        first = self.converse()
        first.say("text = READTEXT('in.txt'); WRITETEXT text to 'out.txt'")
        first.process.kill()
        first.process.wait()
        for name in ("in.txt", "out.txt"):
            (self.folder / name).unlink()
        self.assertEqual(resumed(self).say("text"), "then")
        self.assertFalse((self.folder / "out.txt").exists())
        self.assertEqual([file.stat().st_mode & 0o077 for file in self.journals()], [0])

    def test_what_was_running_is_halted(self):
        first = self.converse()
        first.say("n = 1")
        first.enter("WHILE TRUE DO n = 2")
        first.expect(" run> ")
        first.process.kill()
        first.process.wait()
        self.assertIn(resumed(self).say("n"), ("1", "2"))

    def test_a_torn_journal_gives_all_before_the_tear(self):
        first = self.converse()
        first.say("a = 1")
        (journal,) = self.journals()
        size = journal.stat().st_size
        first.say("a = 2")
        first.process.kill()
        first.process.wait()
        os.truncate(journal, size + 30)
        self.assertEqual(resumed(self).say("a"), "1")

    def test_only_one_that_has_ended_and_did_something_is_offered(self):
        self.begin()
        idle = self.converse()
        idle.say("6*7")
        idle.type("\x04")
        idle.process.wait(30)
        terminal = self.converse()
        self.assertNotIn(b"RESUME", terminal.raw)
        self.assertIn("no earlier conversation", terminal.say("RESUME"))


class LosingTheDisplay(DisplayTest):
    def test_the_terminal_is_put_back_and_nothing_is_lost(self):
        first = self.converse()
        first.say("NEWCIRCLE P.ball at 0.5,0")
        self.window()
        self.server.terminate()
        first.process.wait(30)
        self.assertTrue(termios.tcgetattr(first.master)[3] & termios.ECHO)
        self.env = ConversationTest.env
        self.assertEqual(resumed(self).say("X of P.ball"), "0.5")


class Transcripts(ConversationTest):
    def test_one_is_not_written_over_a_file_that_it_needs(self):
        (self.folder / "day.appl").write_text("n = 1\n")
        terminal = self.converse()
        terminal.say("USE 'day.appl'")
        self.assertIn("another name", terminal.say("TRANSCRIPT './day.appl'"))
        self.assertEqual((self.folder / "day.appl").read_text(), "n = 1\n")

    def test_one_in_another_folder_finds_its_files(self):
        self.render(BOUNCE, "a1.png")
        (self.folder / "lib.appl").write_text("k = 1\n")
        terminal = self.converse()
        for line in ("USE 'lib.appl'", 'NEWIMAGE P.0 from "a{k}.png"', "PAUSE for 1"):
            terminal.say(line)
        self.assertEqual(terminal.say("TRANSCRIPT 'new/deep/t.appl'"), "(wrote new/deep/t.appl)")
        self.appl("render", "new/deep/t.appl", "-o", "b.png", "--size", "320x180")
        self.assertEqual(self.decode("b.png"), self.decode("a1.png"))

    def test_it_finds_them_after_filesfrom_or_a_change(self):
        (self.folder / "data").mkdir()
        for lead, name in (("n = 1", "x.txt"), ("FILESFROM 'data'", "data/x.txt")):
            (self.folder / name).write_text("1")
            terminal = self.converse()
            for line in (lead, "NEWSTAR P.0 at NUMBER(READTEXT('x.txt')),0", "PAUSE for 1"):
                terminal.say(line)
            self.assertNotIn("warning", terminal.say("TRANSCRIPT 'o/t.appl'"))
            (self.folder / name).write_text("0.5")
            self.assertIn("changed since it was read", terminal.say("TRANSCRIPT 'o/t.appl'"))
            self.appl("--headless", "o/t.appl")
            (self.folder / name).unlink()
            self.assertIn("cannot read", terminal.say("TRANSCRIPT 'o/t.appl'"))

    def test_work_after_the_last_frame_is_pointed_out(self):
        terminal = self.converse()
        terminal.say("PAUSE for 1; NEWSTAR P.0")
        self.assertIn("after the last frame", terminal.say("TRANSCRIPT 't.appl'"))


if __name__ == "__main__":
    unittest.main()
