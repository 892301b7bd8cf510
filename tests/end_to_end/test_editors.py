"""check --json, fmt, help and completion."""

import json
import os
import subprocess
import unittest

from support import APPL, ProgramTest


class Checking(ProgramTest):
    def test_each_finding_has_its_place_in_characters(self):
        (self.folder / 'a "é".appl').write_text("x = 1\nPRINT 'é→', RADUIS of SCREEN")
        result = self.appl("check", "--json", 'a "é".appl', status=1)
        wanted = {
            "file": 'a "é".appl',
            "line": 2,
            "column": 13,
            "endLine": 2,
            "endColumn": 19,
            "severity": "error",
            "message": "RADUIS is not an attribute",
            "help": "did you mean RADIUS?",
        }
        self.assertEqual((json.loads(result.stdout), result.stderr), ([wanted], ""))

    def test_a_sound_script_gives_an_empty_list(self):
        self.assertEqual(json.loads(self.appl("check", "--json", "-", input="PRINT 1").stdout), [])

    def test_findings_name_the_file_that_they_are_in(self):
        (self.folder / "a.appl").write_text("USE 'b.appl'")
        (self.folder / "b.appl").write_bytes(b"\n'\xff")
        found = json.loads(self.appl("check", "--json", "a.appl", "c.appl", status=1).stdout)
        self.assertEqual([(it["file"], it["line"]) for it in found], [("b.appl", 2), ("c.appl", 0)])


class Formatting(ProgramTest):
    UNTIDY = "FOR k=1 to 2 DO // each\nPRINT k\nEND"
    TIDY = "FOR k = 1 to 2 DO // each\n  PRINT k\nEND\n"

    def test_files_are_changed_in_place_unless_only_checked(self):
        script = self.folder / "a.appl"
        script.write_text(self.UNTIDY)
        script.chmod(0o755)
        self.assertIn("a.appl", self.appl("fmt", "--check", "a.appl", status=1).stderr)
        self.assertEqual(script.read_text(), self.UNTIDY)
        self.appl("fmt", "a.appl")
        self.assertEqual((script.read_text(), os.access(script, os.X_OK)), (self.TIDY, True))
        self.appl("fmt", "--check", "a.appl")

    def test_standard_input_goes_to_standard_output(self):
        self.assertEqual(self.appl("fmt", "-", input=self.UNTIDY).stdout, self.TIDY)

    def test_a_file_that_cannot_be_read_is_left_and_stops_no_other(self):
        (self.folder / "a.appl").write_text("x=(1")
        (self.folder / "b.appl").write_text(self.UNTIDY)
        self.assertIn("a.appl:1:3: error", self.appl("fmt", "a.appl", "b.appl", status=1).stderr)
        self.assertEqual((self.folder / "a.appl").read_text(), "x=(1")
        self.assertEqual((self.folder / "b.appl").read_text(), self.TIDY)


class Help(ProgramTest):
    def test_a_word_is_found_in_any_module(self):
        self.assertIn("MORPH P.0 into", self.appl("help", "morph").stdout)
        self.assertRegex(self.appl("help", "NEWROPE").stdout, r"(?s)Makes a rope.*USE physics")
        self.assertIn("qqqqqqqq", self.appl("help", "qqqqqqqq", status=1).stderr)


class Completion(ProgramTest):
    CASES = {
        "appl re": ["render"],
        "appl render a.appl --qu": ["--quality"],
        "appl render a.appl --quality d": ["draft"],
        "appl --wa": ["--watch"],
        "appl a.appl --wa": ["--watch"],
        "appl check --j": ["--json"],
        "appl completion z": ["zsh"],
    }

    def shell(self, *command):
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout

    def test_bash(self):
        script = 'source <("$0" completion bash); COMP_WORDS=($1); '
        script += 'COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _appl; echo "${COMPREPLY[@]}"'
        for line, offers in self.CASES.items():
            self.assertEqual(self.shell("bash", "-c", script, APPL, line).split(), offers)

    def test_fish(self):
        script = "$argv[1] completion fish | source; complete -C $argv[2]"
        for line, offers in self.CASES.items():
            shown = self.shell("fish", "--no-config", "-c", script, APPL, line)
            self.assertEqual([row.split("\t")[0] for row in shown.splitlines()], offers, line)

    def test_zsh(self):
        script = (
            'autoload compinit; compinit -u -D; source <("$0" completion zsh); echo $_comps[appl]'
        )
        self.assertIn("_appl", self.shell("zsh", "-f", "-c", script, APPL))


if __name__ == "__main__":
    unittest.main()
