"""What writing a film or a file does to the files that are there already."""

import os
import shutil
import subprocess
import unittest

from support import APPL, BOUNCE, HEADLESS, ProgramTest


class OtherFiles(ProgramTest):
    def contents(self):
        return {
            name: (self.folder / name).read_bytes()
            for name in self.files()
            if (self.folder / name).is_file()
        }

    def test_a_film_is_not_written_over_what_it_reads(self):
        self.render(BOUNCE, "in%03d.png")
        os.symlink("in002.png", self.folder / "alias")
        (self.folder / "d.json").write_text("[1]")
        before = self.contents()
        for script, output, *flags in [
            ("NEWIMAGE P.0 from 'in002.png'; PAUSE for 3", "in%03d.png"),
            ("PAUSE for 3; NEWIMAGE P.0 from 'alias'", "./in%03d.png"),
            ("PAUSE for 3; NEWIMAGE P.0 from 'in002.png'", "in%03d.png", "--resume"),
            ('PAUSE for 9; NEWIMAGE P.0 from "in{2:03d}.png"', "in002.png", "--frames", "1"),
            ("PAUSE for 9; PRINT READJSON('d.json')", "d.json", "--frames", "1-2"),
            ("PAUSE for 1e9; PRINT READJSON('d.json')", "d.json", "--frames", "1-2"),
        ]:
            with self.subTest(script):
                self.assertIn(
                    "would be written over", self.render(script, output, *flags, status=1).stderr
                )
                self.assertEqual(self.contents(), before)
        self.render("NEWIMAGE P.0 from 'in002.png'", "in%d.png")

    def test_nor_is_what_it_writes_or_what_a_record_would_replace(self):
        script = "WRITEJSON [1] to 'a.json'; PAUSE for 1"
        self.assertIn(
            "another name", self.appl("render", "-e", script, "-o", "a.json", status=1).stderr
        )
        (self.folder / "a.json").write_text("[1]")
        flags = ["--headless", "--record", "a.json"]
        self.appl("-e", "PRINT READJSON('a.json')", *flags, status=2)
        self.assertEqual((self.folder / "a.json").read_text(), "[1]")

    def test_a_shorter_film_removes_only_our_own_later_frames(self):
        for ending in ("png", "svg", "pdf"):
            with self.subTest(ending):
                pattern = f"{ending}/%d.{ending}"
                self.render(BOUNCE, pattern)
                edited, foreign = (self.folder / (pattern % number) for number in (9, 20))
                edited.write_bytes(edited.read_bytes() + b"\n")
                foreign.write_text("mine")
                shutil.copy(self.folder / (pattern % 1), self.folder / (pattern % 100))
                self.render(BOUNCE, pattern, "--frames", "1-3")
                self.assertEqual(len(os.listdir(self.folder / ending)), 14)
                self.assertIn(pattern % 9, self.render("PAUSE for 2", pattern).stderr)
                left = sorted(int(name.split(".")[0]) for name in os.listdir(self.folder / ending))
                self.assertEqual(left, [1, 2, 9, 20, 100])

    def test_the_last_shard_removes_them_too(self):
        self.render(BOUNCE, "%d.png")
        self.render("PAUSE for 4", "%d.png", "--shard", "1/2")
        self.assertEqual(len(self.files()), 12)
        self.render("PAUSE for 4", "%d.png", "--shard", "2/2")
        self.assertEqual(self.files(), ["1.png", "2.png", "3.png", "4.png"])

    def test_what_is_done_after_the_last_frame_is_pointed_out(self):
        late = BOUNCE + "\nNEWTEXT P.end as 'The end'"
        self.assertIn("after its last frame", self.render(late, "a.gif").stderr)
        self.assertEqual(self.render(late + "\nPAUSE for 1", "a.gif").stderr, "")
        self.assertEqual(
            self.render(BOUNCE + "\nFADEOUT P.ball\nDELETE P.ball", "a.gif").stderr, ""
        )

    def test_a_stream_is_added_to(self):
        log = self.folder / "log"
        for name in ("/dev/stdout", "/dev/fd/1", "/proc/self/fd/1", "log"):
            script = f"PRINT 1; WRITETEXT \"2\\n\" to '{name}'; PRINT 3"
            log.write_text("0\n")
            with log.open("a") as stream:
                subprocess.run(
                    [APPL, "-e", script], cwd=self.folder, env=HEADLESS, stdout=stream, check=True
                )
            self.assertEqual(log.read_text(), "0\n1\n2\n3\n")
        result = self.appl("-e", "WRITETEXT 'a' to '/dev/stdout'; WRITETEXT 'b' to '/dev/stderr'")
        self.assertEqual((result.stdout, result.stderr), ("a", "b"))

    def test_a_link_to_no_file_yet_is_followed(self):
        for link, target in [
            ("a.txt", "b"),
            ("b", "new/c.txt"),
            ("a.png", "new/c.png"),
            ("ring", "ring"),
        ]:
            os.symlink(target, self.folder / link)
        self.render("WRITETEXT 'x' to 'a.txt'", "a.png")
        self.assertEqual(sorted(os.listdir(self.folder / "new")), ["c.png", "c.txt"])
        self.assertIn("symbolic links", self.appl("-e", "WRITETEXT 'x' to 'ring'", status=1).stderr)
        self.assertTrue(
            all((self.folder / name).is_symlink() for name in ("a.txt", "b", "a.png", "ring"))
        )

    def test_but_not_out_of_a_safe_folder(self):
        (self.folder / "in").mkdir()
        os.symlink("../escaped", self.folder / "in/link")
        (self.folder / "in/a.appl").write_text("WRITETEXT 'x' to 'link'")
        self.assertIn("outside", self.appl("in/a.appl", "--safe", status=1).stderr)
        self.assertFalse((self.folder / "escaped").exists())


if __name__ == "__main__":
    unittest.main()
