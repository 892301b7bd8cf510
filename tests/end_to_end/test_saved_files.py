"""Saved data, and the other files that it names."""

import json
import math
import shutil
import unittest

from support import HEADLESS, ProgramTest

LIBRARY = """DEFINETYPE BALL.0
  NEWCIRCLE BALL.0
END
DEFINE GREETING()
  RETURN 'old'
END
"""
EDITED = "word = 'new'\n" + LIBRARY.replace("'old'", "word")
SHOW = "RESTORE 'work.json'\nPRINT GREETING(), P.ball ISBALL"


class SavedFiles(ProgramTest):
    def setUp(self):
        super().setUp()
        self.project = self.folder / "ann"
        (self.project / "lib").mkdir(parents=True)
        self.library = self.project / "lib/kit.appl"
        self.library.write_text(LIBRARY)
        self.write_wave("ann/beep.wav", 0.5, lambda t: math.sin(3000 * t))
        self.run_script(
            "USE 'lib/kit.appl'\nNEWBALL P.ball\nNEWSOUND P.beep from 'beep.wav'\nSAVE 'work.json'"
        )

    def run_script(self, script, **options):
        (self.project / "a.appl").write_text(script)
        result = self.appl(self.project / "a.appl", "--headless", **options)
        return result.stdout + result.stderr

    def test_it_holds_no_full_path_and_so_can_be_moved(self):
        self.assertNotIn("ann", (self.project / "work.json").read_text())
        self.project = self.project.rename(self.folder / "moved")
        self.assertEqual(self.run_script(SHOW + ", DURATION of P.beep"), "old TRUE 12\n")

    def test_a_file_in_the_home_folder_is_named_from_there(self):
        at_home = {**HEADLESS, "HOME": str(self.project)}
        self.run_script("USE 'lib/kit.appl'\nSAVE '../shared.json'", env=at_home)
        self.assertNotIn("ann", (self.folder / "shared.json").read_text())
        self.library.write_text(EDITED)
        self.assertEqual(
            self.run_script("RESTORE '../shared.json'\nPRINT GREETING()", env=at_home), "new\n"
        )

    def test_edits_to_a_used_file_count(self):
        self.library.write_text(EDITED)
        for script in (
            SHOW,
            "USE 'lib/kit.appl'\n" + SHOW,
            SHOW.replace("\n", "\nUSE 'lib/kit.appl'\n"),
        ):
            self.assertEqual(self.run_script(script), "new TRUE\n")
        typed = self.appl(input="RESTORE 'ann/work.json'\nGREETING()\n")
        self.assertEqual(typed.stdout + typed.stderr, "new\n")

    def test_it_still_opens_if_the_file_is_gone_or_no_longer_fits(self):
        for text in ("DEFINE GREETING(", EDITED.replace("BALL", "DISC")):
            self.library.write_text(text)
            output = self.run_script(SHOW)
            self.assertIn("old TRUE\n", output)
            self.assertIn("kit.appl has been edited, but the copy that was saved", output)
        self.library.unlink()
        self.assertEqual(self.run_script(SHOW), "old TRUE\n")

    def test_version_1_with_its_full_paths(self):
        data = json.loads((self.project / "work.json").read_text())
        data["version"], data["files"][0]["key"] = 1, str(self.library)
        (self.project / "work.json").write_text(json.dumps(data))
        self.project = shutil.copytree(self.project, self.folder / "copy")
        (self.project / "lib/kit.appl").write_text(EDITED)
        self.assertEqual(self.run_script(SHOW), "old TRUE\n")
        self.assertEqual(self.run_script("USE 'lib/kit.appl'\n" + SHOW), "new TRUE\n")


if __name__ == "__main__":
    unittest.main()
