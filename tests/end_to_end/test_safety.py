"""--safe, and being killed."""

import json
import os
import random
import subprocess
import time
import unittest

from support import BOUNCE, HEADLESS, ProgramTest


class Safe(ProgramTest):
    def setUp(self):
        super().setUp()
        self.own = self.folder / "download"
        (self.own / "parts").mkdir(parents=True)
        (self.own / ".git").mkdir()
        (self.own / ".git/config").write_text("secret")
        (self.own / "parts/words.txt").write_text("mine")
        (self.folder / "secret.txt").write_text("secret")
        (self.folder / "secret.appl").write_text("PRINT 'secret'")
        (self.own / "link").symlink_to(self.folder)
        (self.own / "note.txt").symlink_to(self.folder / "secret.txt")

    def safely(self, script, *command, status=0):
        (self.own / "a.appl").write_text(script)
        env = {**HEADLESS, "HOME": str(self.folder)}
        return self.appl(*command, "--safe", "download/a.appl", status=status, env=env)

    def test_its_own_folder_is_open(self):
        (self.own / "parts/lib.appl").write_text("PRINT READTEXT('../parts/words.txt')")
        self.write_wave("download/a.wav", 0.5, lambda t: 0)
        script = "USE 'parts/lib.appl'\nSAVE 'new/a.json'; RESTORE 'new/a.json'\n"
        self.assertEqual(self.safely(script + "PRINT DURATION of 'a.wav'").stdout, "mine\n12\n")

    def test_hidden_files_are_not_listed(self):
        self.assertEqual(
            self.safely("PRINT FILESIN('.')").stdout, "[a.appl, link/, note.txt, parts/]\n"
        )

    def test_nothing_else_is(self):
        outside = ["../secret.txt", f"{self.folder}/secret.txt", "~/secret.txt"]
        outside += ["link/secret.txt", "note.txt", "link/download/../secret.txt", ".git/config"]
        uses = ["PRINT READTEXT('{}')", "WRITETEXT 'x' to '{}'", "SAVE '{}'", "REMOVEFILE '{}'"]
        uses += ["NEWIMAGE P.a from '{}'", "NEWSVG P.a from '{}'", "PLAYSOUND '{}'", "RESTORE '{}'"]
        scripts = [use.format(name) for use in uses for name in outside]
        scripts += ["USE '../secret.appl'", "PRINT FILESIN('..')", "SAVE '../new/a.json'"]
        self.safely("")
        before = self.files()
        for script in scripts:
            with self.subTest(script):
                result = self.safely(script, status=1)
                self.assertIn("--safe lets no script", result.stderr)
                self.assertEqual(result.stdout, "")
        self.assertEqual(self.files(), before)
        self.assertEqual((self.folder / "secret.txt").read_text(), "secret")

    def test_every_command_and_rehearsal_is_confined(self):
        script = "USE '../secret.appl'\nSCENE 'a'; PAUSE for 9"
        for command in (
            ["check"],
            ["run", "--headless", "--scene", "a"],
            ["render", "-o", "a.png"],
            ["render", "-o", "%d.png", "--shard", "1/2"],
        ):
            self.assertIn("--safe lets no", self.safely(script, *command, status=1).stderr)

    def test_there_is_no_tex(self):
        message = self.safely("NEWFORMULA P.a as 'x^2'", "render", "-o", "a.png", status=1).stderr
        self.assertIn("--safe lets no script start TeX", message)

    def test_the_film_goes_where_it_is_told(self):
        self.safely(BOUNCE, "render", "--size", "32x18", "-o", "film.mp4")
        self.assertEqual(self.probe("film.mp4")["streams"][0]["nb_read_frames"], "12")

    def test_a_script_without_a_folder_has_no_files(self):
        script = "PRINT READTEXT('secret.txt')"
        self.assertIn("--safe", self.appl("--safe", "-", input=script, status=1).stderr)
        self.assertIn("--safe", self.appl("--safe", "-e", script, status=1).stderr)
        self.assertIn("--safe", self.appl("--safe", input=script, status=2).stderr)


class Killed(ProgramTest):
    luck = random.Random(1)

    def kill_while_writing(self, *arguments, staged=".appl-*/1"):
        """Leaves it at a moment when it has a file half made."""
        process = self.start(*arguments, stderr=subprocess.DEVNULL)
        known = set(self.folder.glob(staged))
        deadline = time.monotonic() + 60
        while not self.staged(staged) - known:
            self.assertIsNone(process.poll())
            self.assertLess(time.monotonic(), deadline)
        time.sleep(self.luck.uniform(0, 0.002))
        process.kill()
        process.wait()

    def staged(self, pattern):
        try:
            return set(self.folder.glob(pattern))
        except FileNotFoundError:
            return set()

    def test_in_the_middle_of_save(self):
        self.appl("-e", "A = RANGE(1, 1e5); SAVE 'a.json'")
        for _ in range(8):
            self.kill_while_writing("-e", "A = RANGE(1, 1e5); WHILE TRUE DO SAVE 'a.json'")
            self.assertEqual(
                self.appl("-e", "RESTORE 'a.json'\nPRINT SIZE of A").stdout, "100000\n"
            )

    def test_in_the_middle_of_saving_a_movie(self):
        """An autosave is written by the same WRITEJSON."""
        script = "USE genesys\nFORMMOVIE\nWHILE TRUE DO SAVEMOVIE 'a.genesys'"
        self.appl("-e", "USE genesys\nFORMMOVIE\nSAVEMOVIE 'a.genesys'", "--headless")
        whole = json.loads((self.folder / "a.genesys").read_text())
        for _ in range(8):
            self.kill_while_writing("-e", script, "--headless")
            self.assertEqual(json.loads((self.folder / "a.genesys").read_text()), whole)

    def test_in_the_middle_of_a_render(self):
        script = "NEWSTAR P.a; ROTATE P.a by 99 over 9999"
        for name in ("a.mp4", "a.gif", "a.mov"):
            with self.subTest(name):
                (self.folder / name).write_text("old")
                self.kill_while_writing("render", "-e", script, "--size", "320x180", "-o", name)
                time.sleep(0.3)  # ffmpeg outlives it by a moment.
                self.assertEqual((self.folder / name).read_text(), "old")

    def test_a_file_that_is_replaced_keeps_its_permissions(self):
        (self.folder / "a.json").touch(0o600)
        self.appl("-e", "SAVE 'a.json'")
        self.assertEqual(os.stat(self.folder / "a.json").st_mode & 0o777, 0o600)


if __name__ == "__main__":
    unittest.main()
