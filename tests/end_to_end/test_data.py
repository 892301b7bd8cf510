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
            "UTF-16 without a mark": table().encode("utf-16-be"),
            "Windows-1252": table().encode("cp1252"),
            "old Mac": table(lineterminator="\r", quoting=csv.QUOTE_ALL),
            "decimal commas": table(show=continental, delimiter=";"),
            "thousands": table(show="{:,}".format),
            "Excel's hint": "sep=|\r\n" + table(delimiter="|"),
            "blank rows": "\n" + table(lineterminator="\n,,\n\n"),
            "a title": "Towns, 2024\n\n" + table(),
            "a padded title": "Towns;;\r\n;;\r\n" + table(show=continental, delimiter=";"),
            "a spare column": table(lineterminator=",\n"),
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

    def test_codes_stay_text_and_gaps_are_none(self):
        (self.folder / "t.csv").write_text("zip,id,n\n01067,7,NA\n80331,8,2\n")
        script = "ROW = FIRST of READCSV('t.csv', ['text': 'id']); PRINT ROW, ROW['id'] ISNUMBER"
        self.assertEqual(self.appl("-e", script).stdout, "[zip: 01067, id: 7, n: NONE] FALSE\n")

    def test_doubts_are_warnings(self):
        result = self.read("a,b\nx,1\ny,2\nz,3o\n\nSource: us\n")
        self.assertEqual(result.stdout, "[a: x, b: 1]\n[a: y, b: 2]\n[a: z, b: 3o]\n")
        self.assertIn("'3o' on line 4", result.stderr)
        self.assertIn("line 6 seems to be a note", result.stderr)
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
