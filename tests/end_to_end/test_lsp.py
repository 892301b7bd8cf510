"""What appl lsp tells an editor."""

import unittest
from pathlib import Path
from urllib.parse import unquote, urlparse

from lsp_support import EditorTest, Refused, applied, text_in


def path_of(uri):
    return Path(unquote(urlparse(uri).path))


class Mistakes(EditorTest):
    def test_each_fix_mends_its_mistake(self):
        for wrong, right in [
            ("NEWCIRCLE P.a WITH RADUIS 1", "NEWCIRCLE P.a WITH RADIUS 1"),
            ("BACKGROUND 'tomatoe'", "BACKGROUND 'tomato'"),
            (
                'NEWLINE P.a from 0,0 to 1,1 WITH LINECAP "rund"',
                "NEWLINE P.a from 0,0 to 1,1 WITH LINECAP 'round'",
            ),
            ("speed = 1\nPRINT sped", "speed = 1\nPRINT speed"),
            ("MOVE SCREEN to 0,0 ovr 1s", "MOVE SCREEN to 0,0 over 1s"),
            ("print 1", "PRINT 1"),
            ("PAUSE FOR 1s", "PAUSE for 1s"),
            ("PRINT 1 == 1", "PRINT 1 = 1"),
            ("PRINT ‘a b’", "PRINT 'a b'"),
            ("# note", "// note"),
            ("USE plot", "USE plots"),
            ("#!/bin/appl\nNEWAXES P.a", "#!/bin/appl\nUSE plots\nNEWAXES P.a"),
            ("IF TRUE\n  PRINT 1\nEND", "IF TRUE THEN\n  PRINT 1\nEND"),
            (
                "DEFINE A\n  IF TRUE THEN\n    A // again\nEND",
                "DEFINE A\n  IF TRUE THEN\n    A // again\n  END\nEND",
            ),
        ]:
            with self.subTest(wrong):
                (mistake,) = self.mistakes(wrong)
                action, *_ = self.client.ask(
                    "codeAction",
                    self.uri,
                    range=mistake["range"],
                    context={"diagnostics": [mistake]},
                )
                self.assertEqual(applied(wrong, action["edit"]["changes"][self.uri]), right)
                self.assertEqual(self.mistakes(right), [])

    def test_a_used_file_is_read_as_the_editor_has_it(self):
        library = self.folder / "my lib é.appl"
        library.write_text("DEFINE WAVE\nEND")
        self.assertEqual(self.mistakes("PRINT 1\nUSE 'my lib é.appl'\nWAVE"), [])
        self.client.open(library.as_uri(), "DEFINE WAVE\n  PRINT nobody\nEND")
        (mistake,) = self.client.diagnostics(self.uri)
        self.assertEqual(text_in(self.text, mistake["range"]), "USE 'my lib é.appl'")
        self.assertEqual(mistake["relatedInformation"][0]["location"]["uri"], library.as_uri())

    def test_nothing_is_left_of_an_earlier_text(self):
        self.assertEqual(self.mistakes("USE plots\nx = 1\nDEFINE A\nEND\nNEWAXES P.a"), [])
        self.assertEqual(self.mistakes("USE plots\nNEWAXES P.a"), [])
        self.assertEqual(len(self.mistakes("PRINT x\nA\nNEWAXES P.a")), 3)

    def test_words_that_a_restore_brings_are_known(self):
        self.appl("-e", "DEFINE WAVE\nEND\nSAVE 'kept.json'")
        for script, count in [
            ("RESTORE 'kept.json'\nWAVE", 0),
            ("WAVE", 1),
            ("RESTORE 'kept.json'\nWAVE", 0),
        ]:
            self.assertEqual(len(self.mistakes(script)), count)


class Completion(EditorTest):
    BALL = "NEWCIRCLE P.ball\nspeed = 1\n"

    def offered(self, script):
        return [
            item["label"]
            for item in sorted(
                self.ask("completion", script)["items"], key=lambda item: item["sortText"]
            )
        ]

    def likeliest(self, script):
        items = self.ask("completion", script)["items"]
        rank = min(item["sortText"][0] for item in items)
        return {item["label"] for item in items if item["sortText"][0] == rank}

    def test_the_connectives_are_those_that_can_come_next(self):
        own = self.BALL + "DEFINE HOP P.0 onto P.1 with height over frames = 1s\nEND\n"
        self.assertEqual(self.likeliest(own + "HOP P.ball |"), {"onto", "with"})
        self.assertEqual(
            self.likeliest(own + "HOP P.ball onto P.ball with 2 o|\nPRINT 1"), {"over"}
        )
        self.assertEqual(
            self.likeliest(own + "IF TRUE THEN HOP P.ball\n  with (1 + 2) |"), {"onto"}
        )
        self.assertEqual(self.likeliest("PAUSE |"), {"for"})
        self.assertEqual(self.likeliest(self.BALL + "PRINT RADIUS |"), {"of"})
        self.assertIn("DO", self.likeliest("FOR i = 1 to 3 |"))
        offered = self.offered(self.BALL + "MOVE P.ball to 1,1 |")
        self.assertLessEqual({"over", "using"}, set(offered))
        self.assertFalse({"to", "by", "into", "NEWCIRCLE"} & set(offered))

    def test_after_with_come_the_attributes_of_that_picture(self):
        self.assertIn("RADIUS", self.likeliest("NEWCIRCLE P.a WITH |"))
        offered = self.offered("NEWCIRCLE P.a WITH RADIUS 1,\n  F|")
        self.assertIn("FILL", offered)
        self.assertFalse({"RADIUS", "TIPS", "MOVE"} & set(offered))
        self.assertIn(
            "MASS",
            self.likeliest(
                "DEFINETYPE ROCK.0\nEND\nNEWATTRIBUTE MASS of ROCK.0 as 1\nNEWROCK P.a WITH |"
            ),
        )

    def test_names_are_those_in_scope_and_of_the_likely_kind_first(self):
        self.assertEqual(self.offered(self.BALL + "PRINT X of P.|"), ["P.ball"])
        script = self.BALL + "DEFINE A first\nEND\nDEFINE B second\n  PRINT SIN(1 + s|\nEND"
        self.assertEqual(self.likeliest(script), {"speed", "second"})
        self.assertNotIn("first", self.offered(script))
        easings = self.likeliest(self.BALL + "MOVE P.ball to 1,1 over 1s using |")
        self.assertEqual({"SMOOTH", "LINEAR", "ABS"} & easings, {"SMOOTH", "LINEAR"})

    def test_a_statement_starts_with_a_command(self):
        for before in [
            "",
            "PRINT 1\n",
            "DEFINE A\n  ",
            "IF TRUE THEN ",
            "SCHEDULE ",
            "TOGETHER\nEND\n",
            "x = @DO\n  ",
        ]:
            self.assertIn("MOVE", self.likeliest(before + "MO|"), before)

    def test_inside_quotes_and_comments(self):
        (self.folder / "parts").mkdir()
        (self.folder / "parts/logo.appl").touch()
        self.assertIn("tomato", self.offered("NEWCIRCLE P.a WITH FILL 'to|"))
        self.assertIn("navy", self.offered("BACKGROUND '|'"))
        self.assertEqual(
            self.likeliest(self.BALL + "LINECAP of P.ball = '|'"), {"butt", "round", "square"}
        )
        self.assertEqual(self.offered("USE 'parts/l|'"), ["parts/logo.appl"])
        self.assertIn("plots", self.offered("USE p|"))
        self.assertIn("speed", self.offered(self.BALL + 'PRINT "at {sp|}"'))
        for script in [
            "PRINT 'MO|'",
            "PRINT 1 // MO|",
            "// MO|",
            "PRINT 0.|",
            "BACKGROUND 'red'|",
            "DEFINE A by am|",
        ]:
            self.assertEqual(self.offered(script), [], script)

    def test_a_word_of_another_module_brings_its_use(self):
        (item,) = [
            each
            for each in self.ask("completion", "x = 1\nNEWAX|")["items"]
            if each["label"] == "NEWAXES"
        ]
        self.assertEqual(
            applied(self.text, [item["textEdit"], *item["additionalTextEdits"]]),
            "USE plots\nx = 1\nNEWAXES",
        )
        self.assertIn(
            "across", self.client.request("completionItem/resolve", item)["documentation"]["value"]
        )

    def test_an_item_is_explained_when_asked(self):
        (item,) = [
            each
            for each in self.ask("completion", "// Waves.\nDEFINE WAVE\nEND\nWA|")["items"]
            if each["label"] == "WAVE"
        ]
        self.assertIn(
            "Waves.", self.client.request("completionItem/resolve", item)["documentation"]["value"]
        )

    def test_the_header_shows_which_argument_is_being_typed(self):
        for script, name in [
            ("DEFINE F(é, b)\nEND\nPRINT F(1, |", "b"),
            ("DEFINE HOP a by b\nEND\nHOP 1 by |", "b"),
        ]:
            signature = self.ask("signatureHelp", script)["signatures"][0]
            begin, end = signature["parameters"][signature["activeParameter"]]["label"]
            self.assertEqual(signature["label"][begin:end], name)


class Reading(EditorTest):
    def hover(self, script):
        return self.ask("hover", script)["contents"]["value"]

    def test_hover_gives_the_headers_that_fit_and_their_help(self):
        text = self.hover("NEWCIRCLE P.a\nMO|VE P.a by 1,1")
        self.assertIn("MOVE P.0 by", text)
        self.assertNotIn("MOVE P.0 to", text)
        self.assertIn("paint inside", self.hover("NEWCIRCLE P.a WITH FI|LL 'red'"))
        self.assertIn("TOGETHER", self.hover("TOGE|THER\nEND"))
        self.assertIn("speed = 2", self.hover("speed = 2\nPRINT spe|ed"))
        self.assertIsNone(self.ask("hover", "PRINT 1 // MO|VE"))

    def test_a_comment_stays_text(self):
        text = self.hover("// ![x](y) <b>\n//   ``` z\nDEFINE A\nEND\n|A")
        self.assertIn(r"!\[x\](y) \<b\>", text)
        self.assertIn("``````appl\n``` z\n``````", text)

    def test_a_definition_is_found_in_another_file_or_the_library(self):
        (self.folder / "lib.appl").write_text("DEFINE HOP P.0\nEND\nDEFINE HOP n\nEND\nheight = 1")
        for script, line in [
            ("HO|P 1", "DEFINE HOP n"),
            ("PRINT hei|ght", "height = 1"),
            ("USE plots; NEWA|XES P.a", "DEFINETYPE AXES.0"),
        ]:
            (place,) = self.ask("definition", "USE 'lib.appl'\n" + script)
            self.assertIn(
                line,
                path_of(place["uri"]).read_text().splitlines()[place["range"]["start"]["line"]],
            )
        self.assertEqual(
            path_of(self.ask("definition", "USE 'li|b.appl'")[0]["uri"]).name, "lib.appl"
        )

    def test_the_outline(self):
        script = "PARAMETER n = 1\nDEFINE HOP P.0 by h\nEND\nDEFINETYPE CLOCK.0\nEND\nSCENE 'one'\nNEWCIRCLE P.a\nx = 1\nx = 2"
        outline = self.ask("documentSymbol", script)
        self.assertEqual(
            [each["name"] for each in outline], ["n", "HOP P.0 by h", "CLOCK", "one", "P.a", "x"]
        )
        self.assertEqual(text_in(script, outline[1]["range"]), "DEFINE HOP P.0 by h\nEND")

    def test_colours_are_shown_and_can_be_picked(self):
        named, clear = self.ask("documentColor", "BACKGROUND 'blue'; PRINT 'hello', \"#ff000000\"")
        self.assertEqual(named["color"], {"red": 0, "green": 0, "blue": 1, "alpha": 1})
        self.assertEqual(text_in(self.text, clear["range"]), "#ff000000")
        picked = {"red": 1, "green": 0.2, "blue": 0, "alpha": 0.4}
        labels = [
            each["label"]
            for each in self.client.ask(
                "colorPresentation", self.uri, color=picked, range=named["range"]
            )
        ]
        self.assertEqual(labels, ["#ff330066", "rgb(255 51 0 / 0.4)"])

    def test_formatting_is_that_of_fmt(self):
        for script in [
            "// é\r\nIF TRUE THEN\r\nx=1\r\nEND\r\n",
            "x = 1",
            "x=1\n\n\n\ny = 2\n",
            "x = 1\n",
            "",
        ]:
            (self.folder / "a.appl").write_bytes(script.encode())
            self.appl("fmt", "a.appl")
            self.assertEqual(
                applied(script, self.ask("formatting", script)),
                (self.folder / "a.appl").read_bytes().decode(),
            )
        self.assertIsNone(self.ask("formatting", "x = (1"))


class Renaming(EditorTest):
    def assert_renames(self, script, old, new):
        """In the script, ¤ is what should change."""
        changes = self.ask("rename", script.replace("¤", old), newName=new)["changes"]
        self.assertEqual(
            applied(self.text, changes[self.uri]), script.replace("|", "").replace("¤", new)
        )

    def test_names_keep_to_their_scopes(self):
        self.assert_renames(
            "|¤ = 1\nDEFINE A n\n  PRINT n\nEND\nDEFINE B\n  PRINT \"{¤}\", 'n', @(n) n // n\nEND",
            "n",
            "m",
        )
        self.assert_renames("n = 1\nDEFINE A ¤ by k = ¤\n  ALTER |¤ by 1\nEND", "n", "m")
        self.assert_renames(
            "¤ = 1\nDEFINE A\n  GLOBAL ¤\n  |¤ = 2\nEND\nDEFINE B\n  n = 3\nEND", "n", "m"
        )
        self.assert_renames("n = 1\nA = [¤ * 2 FOREACH |¤ in [n]]", "n", "m")
        self.assert_renames("n = 1\n@f = @(k, |¤) ¤ + k + 1\nPRINT n", "n", "m")
        self.assert_renames("DEFINE A using @¤\n  PRINT |¤(1), @¤(2)\nEND", "f", "g")
        self.assert_renames("NEWCIRCLE ¤ WITH RADIUS 1\nDRAW |¤", "P.a", "BALL.b")
        self.assert_renames("DEFINE A |¤\n  PRINT ¤[1], WIDTH of SCREEN\nEND", "WIDTH", "WIDTHS")

    def test_a_word_changes_in_each_of_its_forms(self):
        self.assert_renames(
            "DEFINESTATE P.0 |¤\n  RETURN TRUE\nEND\nPRINT SCREEN IS¤, SCREEN ISNOT¤", "BIG", "HUGE"
        )
        self.assert_renames("DEFINE ¤(x)\n  RETURN x\nEND\nPRINT |¤(1), @¤, ¤", "F", "G")
        self.assert_renames(
            "NEWATTRIBUTE ¤ as 1\nDEFINE REPLACE ¤ of P.0 by n\nEND\nNEWSTAR P.a WITH |¤ 2",
            "HEFT",
            "BULK",
        )
        self.assert_renames(
            "DEFINETYPE ¤.0\n  NEWCIRCLE ¤.0\nEND\nNEW|¤ P.a\nPRINT P.a IS¤", "CLOCK", "DIAL"
        )
        script = "DEFINETYPE CLOCK.0\n  NEWCIRCLE PART.face\nEND\nNEWCLOCK P.a\nHIDE FA|CE of P.a"
        edits = self.ask("rename", script, newName="DIAL")["changes"][self.uri]
        self.assertEqual(
            applied(self.text, edits), self.text.replace("face", "dial").replace("FACE", "DIAL")
        )

    def test_it_reaches_every_film_that_shares_the_word(self):
        files = {
            "lib.appl": "DEFINE ¤\nEND",
            "deep/middle.appl": "USE '../lib.appl'",
            "deep/other.appl": "USE 'middle.appl'\r\n¤ // 😀",
            "aliased.appl": "USE 'lib.appl' as TV\nTV_¤",
            "apart.appl": "DEFINE HOP\nEND\nHOP",
        }
        (self.folder / "deep").mkdir()
        for name, text in files.items():
            (self.folder / name).write_bytes(text.replace("¤", "HOP").encode())
        script = "USE 'lib.appl'\nH|OP"
        changes = self.ask("rename", script, newName="LEAP")["changes"]
        for name, text in files.items():
            edits = changes.get((self.folder / name).as_uri(), [])
            self.assertEqual(applied(text.replace("¤", "HOP"), edits), text.replace("¤", "LEAP"))
        for with_definition, count in [(True, 4), (False, 3)]:
            self.assertEqual(
                len(
                    self.ask("references", script, context={"includeDeclaration": with_definition})
                ),
                count,
            )

    def test_what_would_change_the_film_is_refused(self):
        for script, name, cause in [
            ("PR|INT 1", "SAY", "library's"),
            ("DEFINE MO|VE n\nEND", "SHIFT", "library's"),
            ("|a = 1\nb = 2", "b", "in use"),
            ("b = 1\nDEFINE A |a\n  PRINT a + b\nEND", "b", "in use"),
            ("DEFINE |A\nEND", "MOVE", "in use"),
            ("DEFINE |A\nEND", "END", "keyword"),
            ("|a = 1", "to", "connective"),
            ("|a = 1", "A", "small letter"),
            ("|a = 1", "b c", "one word"),
            ("DEFINE A P.|0\nEND", "CIRCLE.0", "prefix"),
            ("PRINT |1", "b", "no word"),
        ]:
            with self.subTest(script), self.assertRaisesRegex(Refused, cause):
                self.ask("rename", script, newName=name)


if __name__ == "__main__":
    unittest.main()
