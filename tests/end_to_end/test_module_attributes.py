"""Every stored attribute of the library refuses a bad value at the line that sets it."""

import re
import unittest

from support import ROOT, ProgramTest


class ModuleAttributes(ProgramTest):
    def test_each_says_what_it_takes_or_has_its_own_replace(self):
        unchecked = []
        for source in (ROOT / "stdlib").rglob("*.appl"):
            text = source.read_text()
            for word, owner in re.findall(
                r"(?m)^NEWATTRIBUTE ([A-Z]+)( of \S+)? .*\n(?!_TAKES)", text
            ):
                if f"DEFINE REPLACE {word}{owner}" not in text:
                    unchecked.append(f"{word} in {source.name}")
        self.assertEqual(unchecked, [])

    def test_the_line_is_named(self):
        for making, setting, cause in [
            ("USE plots; NEWAXES P.0", "XFORMAT of P.0 = 3", "a function"),
            ("USE particles; NEWEMITTER P.0", "COLOURS of P.0 = ['red', 'tomatoe']", "colour"),
            ("USE particles; NEWEMITTER P.0", "RATE of P.0 = -1", "from 0 to"),
            ("USE physics; NEWCIRCLE P.0", "BOUNCE of P.0 = 2", "from 0 to 1"),
            ("USE physics; NEWCIRCLE P.0 WITH MASS 2", "ALTER MASS of P.0 by -2", "a number from"),
            ("USE physics; NEWCIRCLE P.0", "VELOCITY of P.0 = 1", "a pair"),
            ("USE labels; NEWCOUNTER P.0", "VALUE of P.0 = 'many'", "a number"),
            ("USE raster; NEWRASTER P.0", "WRAPS of P.0 = 1", "TRUE or FALSE"),
            ("NEWCIRCLE P.0", "GAIN of P.0 = 'loud'", "a number"),
        ]:
            with self.subTest(setting):
                message = self.appl(
                    "--headless", "-e", f"{making}\n{setting}\nPAUSE for 1", status=1
                ).stderr
                self.assertRegex(message, rf"^<-e>:2:\d+: error: the \w+ of P.0 must be .*{cause}")


if __name__ == "__main__":
    unittest.main()
