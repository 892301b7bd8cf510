"""Scripts as editors really save them."""

import shutil
import subprocess
import unittest

from support import HEADLESS, ProgramTest

SCRIPT = """// größe
USE 'partie é.appl'
IF HALF(3) = 1.5 THEN
    PRINT 'naïve →', 1/4, "{2.5:.2f}", NUMBER('0.5')
END
NEWPATH P.a as 'M0 0 L0.5 0.5 H-0.5 Z' WITH FILL 'rgb(255 127.5 0)'
NEWTEXT P.b as '1.5' at 0,-0.5 WITH FONTSIZE 0.5
WRITEJSON [0.5] to 'sortie ü.json'
"""
PART = "DEFINE HALF(x)\n    RETURN x/2\nEND\n"


class TextFiles(ProgramTest):
    def outcome(self, save=str.encode, output="é 1.svg", **options):
        folder = self.folder / "mes films à moi"
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        (folder / "scène 1.appl").write_bytes(save(SCRIPT))
        (folder / "partie é.appl").write_bytes(save(PART))
        result = self.appl("render", folder / "scène 1.appl", "-o", output, **options)
        self.assertEqual((result.stdout, result.stderr), ("naïve → 0.25 2.50 0.5\n", ""))
        self.assertEqual((folder / "sortie ü.json").read_text().strip(), "[0.5]")
        return (self.folder / output).read_bytes()

    def test_every_way_of_saving_runs_the_same(self):
        plain = self.outcome()
        for name, save in {
            "a byte-order mark": lambda text: text.encode("utf-8-sig"),
            "UTF-16, as Notepad saves it": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
            "UTF-16, big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
            "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
            "CR": lambda text: text.replace("\n", "\r").encode(),
            "tabs": lambda text: text.replace("    ", "\t").replace(" = ", "\t=\t").encode(),
            "no-break spaces": lambda text: text.replace("    ", "\u00a0" * 4)
            .replace(" = ", "\u202f=\u00a0")
            .encode(),
            "no last line end": lambda text: text.rstrip().encode(),
        }.items():
            with self.subTest(name):
                self.assertEqual(self.outcome(save), plain)

    def test_a_locale_with_a_decimal_comma_changes_nothing(self):
        subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", self.folder / "de_DE.UTF-8"])
        german = {**HEADLESS, "LOCPATH": str(self.folder), "LC_ALL": "de_DE.UTF-8"}
        shown = subprocess.run(["locale", "decimal_point"], env=german, capture_output=True)
        self.assertEqual(shown.stdout, b",\n")
        for output in ("a.svg", "a.json", "a.png"):
            self.assertEqual(self.outcome(output=output, env=german), self.outcome(output=output))
        self.assertEqual(self.appl("-", input="PRINT 1.5", env=german).stdout, "1.5\n")
        self.assertEqual(self.appl(input="1.5 + 1", env=german).stdout, "2.5\n")

    def test_what_cannot_be_read_is_named_with_its_place(self):
        for content, cause in {
            "x = 1\nPRINT ‘a’".encode(): "curled this quote",
            "x = 1\nPRINT “a”".encode(): "curled this quote",
            "x = 1\nPRINT „a“".encode(): "curled this quote",
            "x = 1\nPRINT 2 – x".encode(): "lengthened this dash",
            "x = 1\n// so\u2028PRINT x".encode(): "word processor",
            "x = 1\nPRINT 'a’".encode(): "curled a closing quote",
            "x = 1\nPRINT\u200b x".encode(): "U+200B",
            "x = 1\nPRINT 'é'".encode("cp1252"): "UTF-8",
        }.items():
            with self.subTest(content):
                (self.folder / "a.appl").write_bytes(content)
                message = self.appl("a.appl", status=1).stderr
                self.assertIn("a.appl:2:", message)
                self.assertIn(cause, message)

    def test_utf_16_without_its_mark_is_named(self):
        (self.folder / "a.appl").write_bytes("PRINT 1".encode("utf-16-le"))
        self.assertIn("UTF-8", self.appl("a.appl", status=1).stderr)


if __name__ == "__main__":
    unittest.main()
