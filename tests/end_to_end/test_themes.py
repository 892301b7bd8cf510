"""A theme outlasts the run that set it."""

from support import ProgramTest


class Themes(ProgramTest):
    def test_saved_data_keeps_the_theme(self):
        (self.folder / "first.appl").write_text(
            "THEME 'paper' with ['ink': 'navy', 'background': 'yellow', 'accent': 'red',"
            " 'font': 'monospace']\nSAVE 'theme.json'\n"
        )
        (self.folder / "second.appl").write_text(
            "THEME 'dark'\nRESTORE 'theme.json'\nNEWTEXT P.text as 'a'\n"
            "PRINT FILL of P.text, FONT of P.text, THEMED('accent'), THEMED('background')\n"
        )
        self.appl("run", "--headless", "first.appl")
        printed = self.appl("run", "--headless", "second.appl").stdout
        self.assertEqual(printed, "#000080 monospace #ff0000 #ffff00\n")
