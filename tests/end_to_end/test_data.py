"""CSV and JSON as people save them."""

import csv
import io
import json
import unittest

from support import ProgramTest

HEADER = ["town", "people", "area"]
ROWS = [["Zürich", 421878, 87.88], ["Biel; Bienne,\nBE", 55120, 21.2], ['St. "G"', 980, -0.125]]
PRINTED = "".join(f"[town: {a}, people: {b}, area: {c}]\n" for a, b, c in ROWS)


def table(rows=ROWS, show=str, **dialect):
    text = io.StringIO()
    shown = [[town, show(people), show(area)] for town, people, area in rows]
    csv.writer(text, **dialect).writerows([HEADER, *shown])
    return text.getvalue()


def continental(number):
    return f"{number:,}".translate(str.maketrans(",.", ".,"))


class Data(ProgramTest):
    def read(self, content, options="[]", status=0):
        (self.folder / "t.csv").write_bytes(
            content.encode() if isinstance(content, str) else content
        )
        script = f"FOREACH ROW in READCSV('t.csv', {options}) DO PRINT ROW"
        return self.appl("-e", script, status=status)

    def test_every_way_of_saving_gives_the_same(self):
        ways = {
            "clean": table(lineterminator="\n"),
            "byte-order mark": table().encode("utf-8-sig"),
            "UTF-16 with tabs": table(delimiter="\t").encode("utf-16"),
            "UTF-16, big-endian": ("\ufeff" + table()).encode("utf-16-be"),
            "double-spaced": table(lineterminator="\r\r\n"),
            "comments": "# made by hand, in 2024\n# town,people\n" + table() + "# the end\n",
            "notes above": "Country,CH\nYear,2024\n\n" + table(),
            "old Mac": table(lineterminator="\r", quoting=csv.QUOTE_ALL),
            "decimal commas": table(show=continental, delimiter=";"),
            "thousands": table(show="{:,}".format),
            "Excel's hint": "sep=|\r\n" + table(delimiter="|"),
            "blank rows": "\n" + table().replace("\r\n", "\n,,\n\n"),
            "a title": "Towns, 2024\n\n" + table(),
            "a padded title": "Towns;;\r\n;;\r\n" + table(show=continental, delimiter=";"),
            "a spare column": table().replace("\r\n", ",\n"),
            "a repeated header": table(ROWS[:1]) + table(ROWS[1:]),
        }
        for way, content in ways.items():
            with self.subTest(way):
                result = self.read(content)
                self.assertEqual((result.stdout, result.stderr), (PRINTED, ""))

    def test_what_cannot_be_told_is_named_and_can_be_given(self):
        for content, cause, options, printed in [
            ("a;b\nx;1.234\n", "'1.234' on line 2", "['decimal': ',']", "[a: x, b: 1234]\n"),
            ("1,2\n3,4\n", "line 1 has only numbers", "['header': 0]", "[1, 2]\n[3, 4]\n"),
            ("a,b\nx,1\ny,2\nz,3,4\n", "line 4 has 3 fields", "['header': 0]", None),
            ('a,b\nx,1\n"y,2\n', "quote that opens on line 3", None, None),
            (b"PK\3\4", "save it as CSV", None, None),
            ("\n\n", "it is empty", None, None),
        ]:
            with self.subTest(cause):
                message = self.read(content, status=1).stderr
                self.assertIn("t.csv", message)
                self.assertIn(cause, message)
                if printed:
                    self.assertEqual(self.read(content, options).stdout, printed)

    def test_no_encoding_is_guessed(self):
        text = "город,n\nОмск,1\n"
        for encoding, name in [("cp1251", "windows-1251"), ("utf-16-be", "UTF-16BE")]:
            with self.subTest(name):
                message = self.read(text.encode(encoding), status=1).stderr
                self.assertIn("t.csv: line 1 is not UTF-8 text", message)
                self.assertIn("['encoding': 'windows-1252']", message)
                named = self.read(text.encode(encoding), f"['encoding': '{name}']")
                self.assertEqual(named.stdout, "[город: Омск, n: 1]\n")
        (self.folder / "t.txt").write_bytes(b'\n"\xe9"')
        for word in ("READTEXT", "READJSON"):
            message = self.appl("-e", f"PRINT {word}('t.txt')", status=1).stderr
            self.assertIn(
                f"line 2 is not UTF-8 text; save it as UTF-8, or name its encoding, as in {word}(",
                message,
            )
            self.assertIn("é", self.appl("-e", f"PRINT {word}('t.txt', 'latin1')").stdout)

    def test_no_row_vanishes(self):
        for content, rows in {
            "# of sales,town\n3,Oslo\n5,Rome\n": [
                "# of sales: 3, town: Oslo",
                "# of sales: 5, town: Rome",
            ],
            '"# one",b\nx,y\n': ["# one: x, b: y"],
            "a,\nx,1\ny,2\n": ["a: x, column 2: 1", "a: y, column 2: 2"],
            "a,b,\nx,y,z\n": ["a: x, b: y, column 3: z"],
            ",n\nx,1\ny,2\n": ["column 1: x, n: 1", "column 1: y, n: 2"],
            "n\n1\n\n3\n": ["n: 1", "n: NONE", "n: 3"],
            'n\n1\n""\n\n': ["n: 1", "n: NONE"],
            "name\nname\n# 2\n": ["name: name", "name: # 2"],
            "a,b\nx,1\ny,2\nz\n": ["a: x, b: 1", "a: y, b: 2", "a: z, b: NONE"],
            "a,b\nx,1\n\nMary Ann\n": ["a: x, b: 1", "a: Mary Ann, b: NONE"],
            "a,b\nx,1\n# 2,\n": ["a: x, b: 1", "a: # 2, b: NONE"],
            "land,2023,2024\nx,1,2\n": ["land: x, 2023: 1, 2024: 2"],
        }.items():
            with self.subTest(content):
                result = self.read(content)
                self.assertEqual(
                    (result.stdout, result.stderr), ("".join(f"[{row}]\n" for row in rows), "")
                )

    def test_or_else_its_line_is_named(self):
        for content, cause in {
            "a,b\nx,1,2\ny,3,4\nz,5,6\n": "line 2 has 3 fields",
            "a\nx,1\ny,3\nz,5\n": "line 2 has 2 fields",
            "a,b\nx,y,z\np,q,r\ns,t,u\n": "line 2 has 3 fields",
            "a,b\nx,1\ny,2\nz,absent,!\nw,4,!\nv,5,!\nu,6,!\n": "line 4 has 3 fields",
            "Ann,1\nBob,2\nCy,3\n": "line 1 is like the rows below it",
            "a\nx,y\np,q\nr,s\n": "line 1 or line 2",
            "a,b\nx,1\ny,2\n\nc,d\nz,3\nw,4\n": "line 1 or line 5",
        }.items():
            with self.subTest(content):
                self.assertIn(cause, self.read(content, status=1).stderr)

    def test_what_only_looks_like_a_number(self):
        for content, printed in {
            "a\tb\n1.250\t192.168.100.200\n": "[a: 1.25, b: 192.168.100.200]\n",
            "a\n9007199254740993\n1\n": "[a: 9007199254740993]\n[a: 1]\n",
            "a\n$5\n€5\n": "[a: $5]\n[a: €5]\n",
            "a\n$5\n6\n***\n": "[a: 5]\n[a: 6]\n[a: NONE]\n",
        }.items():
            with self.subTest(content):
                self.assertEqual(self.read(content).stdout, printed)
        message = self.read("a\tphone\n1.250\t555.300.400\n", status=1).stderr
        self.assertIn("'1.250' on line 2 may have decimals", message)

    def test_json_comes_back_as_it_was_even_from_a_copy_or_saved_data(self):
        codes = [2**53 + 1, -(2**53) - 1, 10**30 + 1]
        value = {"empty": {}, "list": [], "float": 2.0**53 + 2, "whole": 2**53}
        (self.folder / "t.json").write_text(json.dumps({**value, "codes": codes}))
        self.appl("-e", "READJSON('t.json') -> COPY; SAVE 's.json'")
        self.appl(
            "-e", "RESTORE 's.json'; WRITEJSON COPY to 'u.json'; ASSERT READJSON('u.json') = COPY"
        )
        written = json.loads((self.folder / "u.json").read_text())
        self.assertEqual(written, {**value, "codes": [str(code) for code in codes]})

    def test_codes_stay_text_and_gaps_are_none(self):
        (self.folder / "t.csv").write_text("zip,id,n\n01067,7,NA\n80331,8,2\n")
        script = "ROW = FIRST of READCSV('t.csv', ['text': 'id']); PRINT ROW, ROW['id'] ISNUMBER"
        self.assertEqual(self.appl("-e", script).stdout, "[zip: 01067, id: 7, n: NONE] FALSE\n")

    def test_no_row_is_taken_for_a_title_or_a_header(self):
        for content in [
            "year,n\n2019,10\n2020,12\n\narea,year,n\nN,2019,4\nS,2019,6\nN,2020,5\n",
            "name,age\nAnn,unknown,retired\nBob,31,teacher\nCy,42,nurse\n",
            "Ann,NA,Ayr\nBob,31,Rome\nCy,42,Oslo\n",
            "Ann,,Ayr\nBob,31,Rome\nCy,42,Oslo\n",
        ]:
            self.assertIn("['header': 1]", self.read(content, status=1).stderr)

    def test_versions_are_codes(self):
        self.assertEqual(
            self.read("v\n1.10\n1.2.3\n1.9\n").stdout, "[v: 1.10]\n[v: 1.2.3]\n[v: 1.9]\n"
        )

    def test_a_stray_quote_swallows_no_rows(self):
        for rows in ('"Heroes,5\n12" single,8\n', 'Ink,"\nCap,"\n', '",2\n",3\n'):
            message = self.read("a,b\n" + rows, status=1).stderr
            self.assertIn("a quote on line 2 is closed only on line 3", message)
        self.assertEqual(self.read('a,b\nx,"\none, two\n"\n').stdout, "[a: x, b: one, two]\n")

    def test_doubts_are_warnings(self):
        result = self.read("a,b\nx,1\ny,2\nz,3o\n\nSource: us\n")
        self.assertEqual(result.stdout, "[a: x, b: 1]\n[a: y, b: 2]\n[a: z, b: 3o]\n")
        self.assertIn("'3o' on line 4", result.stderr)
        self.assertIn("line 6 seems to be a note", result.stderr)
        self.assertEqual(self.read("```\na,b\nx,1\n```\n").stdout, "[a: x, b: 1]\n")
        warnings = self.read("a,b\n,kg\nx,1\ny,2\nTotal,3\n").stderr
        self.assertIn("line 2 has no numbers", warnings)
        self.assertIn("line 5 seems to be a total", warnings)

    def test_json(self):
        value = {"z": [1, 2.5, None, True], "é": {"a": "\U0001f600"}, "none": {}}
        for encoding in ("utf-8-sig", "utf-16"):
            (self.folder / "t.json").write_text(json.dumps(value), encoding=encoding)
            printed = self.appl("-e", "PRINT READJSON('t.json')").stdout
            self.assertEqual(printed, "[z: [1, 2.5, NONE, TRUE], é: [a: \U0001f600], none: []]\n")
        for content, cause in [('{"a": 1,\n}', "not JSON at line 2"), ("[" * 99999, "2000 deep")]:
            (self.folder / "t.json").write_text(content)
            self.assertIn(cause, self.appl("-e", "PRINT READJSON('t.json')", status=1).stderr)


if __name__ == "__main__":
    unittest.main()
