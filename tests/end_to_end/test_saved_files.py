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

    def save_with(self, library, script):
        self.library.write_text(library)
        self.run_script(f"USE 'lib/kit.appl'\n{script}\nSAVE 'work.json'")

    def test_an_edited_setting_counts_and_the_others_keep_their_saved_values(self):
        library = "side = 2\narea = side^2\ncount = 0\n"
        self.save_with(library, "count = 7")
        self.library.write_text(
            "// A square.\n" + library.replace("= 2", "= 3").replace("= 0", "=0")
        )
        for lead in ("", "USE 'lib/kit.appl'\n"):
            self.assertEqual(
                self.run_script(lead + "RESTORE 'work.json'\nPRINT side, area, count"), "3 9 7\n"
            )

    def test_pictures_outlast_the_use_of_their_module(self):
        self.save_with("USE space\nNEWSPHERE P.ball WITH RADIUS 2\n", "")
        self.library.write_text("other = 1\n")
        self.run_script("RESTORE 'work.json'\nSAVE 'again.json'")
        self.assertEqual(self.run_script("RESTORE 'again.json'\nPRINT RADIUS of P.ball"), "2\n")

    def test_a_renamed_word_loses_nothing_in_silence(self):
        library = "NEWATTRIBUTE WET as 0\nDEFINE HALF(x)\n  RETURN x/2\nEND\n"
        self.save_with(library, "NEWCIRCLE P.b WITH WET 4\nLET X of P.b be HALF(6)")
        for word in ("WET", "HALF"):
            self.library.write_text(library.replace(word, "OTHER"))
            output = self.run_script("RESTORE 'work.json'\nPRINT WET of P.b, X of P.b")
            self.assertRegex(output, rf"(?s)^4 3\n.*with the edits, .*{word}")
            output = self.run_script("USE 'lib/kit.appl'\nRESTORE 'work.json'")
            self.assertRegex(output, rf"{word} was not restored|was not restored, since .*{word}")

    def test_a_saved_copy_finds_files_where_its_original_did(self):
        (self.project / "lib/note.txt").write_text("hi")
        self.save_with("DEFINE NOTE()\n  RETURN READTEXT('note.txt')\nEND\n", "")
        self.assertEqual(self.run_script("RESTORE 'work.json'\nPRINT NOTE()"), "hi\n")
        self.library.unlink()
        self.assertEqual(self.run_script("RESTORE 'work.json'\nPRINT NOTE()"), "hi\n")

    def test_it_does_not_replace_data_that_was_read(self):
        (self.project / "rain.json").write_text("[1]")
        output = self.run_script("RAIN = READJSON('rain.json')\nSAVE './rain.json'", status=1)
        self.assertIn("SAVE would replace it", output)
        self.assertEqual((self.project / "rain.json").read_text(), "[1]")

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
