"""Runs the manual's examples, and keeps its links, flags and reference true."""

import math
import re
import unittest
from pathlib import Path

from support import ROOT, ProgramTest

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]

# A hand that goes round and round, and lets go every four seconds.
GESTURE = "appl-input 1\n" + "".join(
    f"{tick} stylus {'up' if tick % 96 == 0 else 'down'} "
    f"{0.3 * math.sin(tick / 9):.3f} {0.3 * math.sin(tick / 5):.3f}\n"
    for tick in range(1, 400)
)
FACE = '<svg viewBox="0 0 9 9"><circle id="left-eye" cx="3" cy="3" r="1"/></svg>'


def prose_of(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text())


def anchors_in(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose_of(page))
    return {re.sub(r"[^\w\- ]", "", text).lower().replace(" ", "-") for text in headings}


class Manual(ProgramTest):
    def setUp(self):
        """Makes the files that the examples speak of."""
        super().setUp()
        for name, text in {
            "hand.input": GESTURE,
            "face.svg": FACE,
            "towns.csv": "name,people\nAyr,46000\nOban,8000\n",
            "settings.json": '{"title": "Ayr"}',
            "notes.txt": "notes",
        }.items():
            (self.folder / name).write_text(text)
        for name in ("theme.mp3", "voice.wav", "drums.wav"):
            self.write_wave(name, 2, lambda t: math.sin(2000 * t) * (t % 0.5 < 0.05))
        self.render("NEWSTAR P.a", "photo.png", size="32x32")
        self.render("NEWSTAR P.a; ROTATE P.a by 1 over 2s", "clip.mov", size="32x32")

    def run_example(self, script):
        (self.folder / "example.appl").write_text(script)
        flags = [
            "--format",
            "null",
            "--size",
            "64x36",
            "--frames",
            "1-500",
            "--input",
            "hand.input",
        ]
        result = self.appl("render", "example.appl", *flags)
        self.assertEqual(result.stderr, "")
        return result.stdout

    def test_every_example_runs_and_prints_what_it_says(self):
        for page in PAGES:
            for script in re.findall(r"(?s)```appl\n(.*?)```", page.read_text()):
                with self.subTest(page=page.name, script=script):
                    printed = self.run_example(script).splitlines()
                    for said in re.findall(r"(?m)^PRINT .*?\s+// ([-\d\[][^a-z\n]*)$", script):
                        self.assertIn(said, printed)

    def test_the_reference_is_what_the_help_says(self):
        self.assertTrue(
            self.appl("help", "--markdown").stdout == (ROOT / "docs/reference.md").read_text(),
            "run ./dev docs",
        )

    def test_the_reference_has_every_public_word(self):
        reference = (ROOT / "docs/reference.md").read_text()
        sources = "".join(map(Path.read_text, ROOT.glob("stdlib/**/*.appl")))
        words = set(
            re.findall(r"(?m)^(?:DEFINE|DEFINEATTRIBUTE|NEWATTRIBUTE) ((?!NEW_)[A-Z]\w*)", sources)
        )
        self.assertEqual(words - set(re.findall(r"\w+", reference)), set())
        self.assertEqual(re.findall(r"(?m)^- `[^`]*\b_\w.*", reference), [])

    def test_every_link_leads_somewhere(self):
        for page in PAGES:
            text = re.sub(r"`[^`\n]*`", "", prose_of(page))
            for link in re.findall(r"\]\((?!http)([^)\s]+)\)", text):
                with self.subTest(page=page.name, link=link):
                    name, _, anchor = link.partition("#")
                    target = page.parent / name if name else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors_in(target))

    def test_the_contents_list_every_page(self):
        contents = ROOT / "docs/README.md"
        for page in set(PAGES[1:]) - {contents}:
            self.assertIn(f"({page.name})", contents.read_text())

    def test_every_picture_is_drawn_from_an_example(self):
        drawn = re.findall(
            r"```\s*!\[[^\]]*\]\((pictures/[^)]+)\)", "".join(map(Path.read_text, PAGES))
        )
        kept = [f"pictures/{file.name}" for file in ROOT.glob("docs/pictures/*")]
        self.assertEqual(sorted(drawn), sorted(kept))

    def test_every_flag_is_in_the_manual_and_the_man_page(self):
        flags = set(re.findall(r"--[a-z]+", self.appl("completion", "bash").stdout))
        self.assertIn("--patience", flags)
        for page in ("docs/command-line.md", "runtime/package/appl.1.in"):
            text = (ROOT / page).read_text().replace("\\-", "-")
            self.assertEqual({flag for flag in flags if flag not in text}, set(), page)


if __name__ == "__main__":
    unittest.main()
