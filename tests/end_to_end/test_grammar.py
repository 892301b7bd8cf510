"""The VS Code extension agrees with the manual. Its patterns suit Python as well as Oniguruma."""

import json
import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
EXTENSION = ROOT / "repl" / "editors" / "vscode"


def load(name):
    return json.loads((EXTENSION / name).read_text(encoding="utf-8"))


CONTRIBUTIONS = load("package.json")["contributes"]
INDENTATION = load("language-configuration.json")["indentationRules"]
GRAMMAR = load("syntaxes/appl.tmLanguage.json")


def listed_after(phrase):
    """The words of the first code block that follows a phrase in the language's page."""
    page = (ROOT / "docs" / "language.md").read_text(encoding="utf-8")
    return page[page.index(phrase) :].split("```")[1].split()


def rules_in(parent):
    for rule in parent.get("patterns", []):
        if "include" in rule:
            rule = GRAMMAR["repository"][rule["include"].removeprefix("#")]
        yield from [rule] if "match" in rule or "begin" in rule else rules_in(rule)


def tokens(line):
    """Scans as TextMate does: the leftmost match wins, then the first rule. Gives (text, scope)."""
    found, stack, at = [], [GRAMMAR], 0
    while True:
        choices = [(stack[-1]["end"], None)] if len(stack) > 1 else []
        choices += [(rule.get("match") or rule["begin"], rule) for rule in rules_in(stack[-1])]
        hits = [(re.compile(pattern).search(line, at), rule) for pattern, rule in choices]
        hits = [(match, rule) for match, rule in hits if match]
        if not hits:
            return found
        match, rule = min(hits, key=lambda hit: hit[0].start())
        at = match.end()
        if rule is None:
            stack.pop()
            continue
        if "begin" in rule:
            stack.append(rule)
        for group, scope in {"0": rule, **rule.get("captures", {})}.items():
            if "name" in scope and match[int(group)]:
                found.append((match[int(group)], scope["name"].removesuffix(".appl")))


class Package(unittest.TestCase):
    def test_it_points_to_its_files(self):
        (language,) = CONTRIBUTIONS["languages"]
        (grammar,) = CONTRIBUTIONS["grammars"]
        self.assertTrue((EXTENSION / language["configuration"]).is_file())
        self.assertEqual(load(grammar["path"])["scopeName"], grammar["scopeName"])
        self.assertEqual(grammar["language"], language["id"])
        self.assertEqual(language["extensions"], [".appl"])

    def test_the_problem_matcher_reads_the_manuals_message(self):
        pattern = CONTRIBUTIONS["problemMatchers"][0]["pattern"]
        page = (ROOT / "docs" / "command-line.md").read_text(encoding="utf-8")
        match = re.search(pattern["regexp"], page, re.MULTILINE)
        self.assertEqual(
            [match[pattern[part]] for part in ("file", "line", "column", "severity", "message")],
            ["ball.appl", "2", "9", "error", "RADUIS is not an attribute"],
        )

    def test_indentation(self):
        for line, closes, opens in [
            ("DEFINE HALF(x)", False, True),
            ("DEFINE NOTHING; END", False, False),
            ("NEWATTRIBUTE MASS as 1", False, False),
            ("  IF name = 'a//b' THEN  // why", False, True),
            ("  IF done THEN RETURN", False, False),
            ("TOGETHER", False, True),
            ("@greet = @DO", False, True),
            ("PRINT 1  // what to DO", False, False),
            ("UNDO", False, False),
            (".2 IF done THEN", False, False),
            ("  ELSE", True, True),
            ("  ELSEIF n > 4 THEN", True, True),
            ("END", True, False),
            ("ENDS = []", False, False),
        ]:
            with self.subTest(line):
                self.assertEqual(bool(re.match(INDENTATION["decreaseIndentPattern"], line)), closes)
                self.assertEqual(bool(re.match(INDENTATION["increaseIndentPattern"], line)), opens)


class Grammar(unittest.TestCase):
    def test_every_pattern_compiles_and_every_include_exists(self):
        pending = [GRAMMAR, *GRAMMAR["repository"].values()]
        while pending:
            rule = pending.pop()
            pending += rule.get("patterns", [])
            for key in rule.keys() & {"match", "begin", "end"}:
                self.assertIsNone(re.compile(rule[key]).match(""), rule[key])
            if "include" in rule:
                self.assertIn(rule["include"].removeprefix("#"), GRAMMAR["repository"])

    def test_the_keywords_are_the_manuals(self):
        scopes = {
            word: rule["name"].removesuffix(".appl")
            for rule in GRAMMAR["repository"]["keyword"]["patterns"]
            for word in re.findall("[A-Z]+", rule["match"])
        }
        self.assertCountEqual(scopes, listed_after("keywords cannot be hidden"))
        for word, scope in scopes.items():
            self.assertEqual(tokens(word), [(word, scope)])
            self.assertEqual(tokens(word + "S"), [(word + "S", "support.function")])

    def test_the_connectives_are_the_manuals(self):
        words = listed_after("*Connectives* introduce")
        pattern = GRAMMAR["repository"]["connective"]["match"]
        self.assertCountEqual(re.findall("[a-z]{2,}", pattern), words)
        for word in words:
            self.assertEqual(tokens(word), [(word, "keyword.other.connective")])
            self.assertEqual(tokens(word + "2"), [(word + "2", "variable.other.scalar")])

    def test_whole_tokens(self):
        for scope, samples in {
            "comment.line.double-slash": ["// it's"],
            "comment.line.shebang": ["#!/usr/bin/env appl"],
            "constant.numeric": ["3", "0.5", "1e-3"],
            "entity.name.label": [".21", "#.3"],
            "keyword.control": ["then", "@DO"],
            "keyword.operator.arithmetic": ["*", "×", "-", "−", "^"],
            "keyword.operator.assignment": ["->", "→"],
            "keyword.operator.comparison": ["<>", "!=", "≠", "<=", "≤", "≥", "∈", "ε"],
            "support.function": ["NEWCIRCLE", "ROW1", "_HELPER", "θ"],
            "variable.other.function": ["@ease", "@SQRT"],
            "variable.other.picture": ["P.ball", "PT.1", "_P.own", "END.a"],
            "variable.other.place": ["&place"],
            "variable.other.scalar": ["x2", "frameCount", "größe", "θέση", "_own"],
            "variable.other.value": ["$value"],
        }.items():
            for sample in samples:
                self.assertEqual(tokens(sample), [(sample, scope)])

    def test_tokens_in_a_line(self):
        for line, text, scope in [
            ("PAUSE for 250ms", "ms", "keyword.other.unit"),
            ("ROTATE P.a by 90°", "°", "keyword.other.unit"),
            ("DEFINE HALF(x)", "HALF", "entity.name.function"),
            ("DEFINESTATE P.1 LEFTOF P.2", "LEFTOF", "entity.name.function"),
            ("DEFINETYPE CLOCK.0 at x,y", "CLOCK", "entity.name.type"),
            ("#(xεPATH)", "ε", "keyword.operator.comparison"),
            ("'it''s'", "''", "constant.character.escape"),
            (r"'\' + after2", "after2", "variable.other.scalar"),
            ("'a // b' + rest", "rest", "variable.other.scalar"),
            (r'"a\"b"', r"\"", "constant.character.escape"),
            (r'"\q"', r"\q", "invalid.illegal.escape"),
            ('"{{" + rest', "rest", "variable.other.scalar"),
            ('"t = {X of P.a:.2f}"', "P.a", "variable.other.picture"),
            ('"t = {X of P.a:.2f}"', ":.2f", "constant.other.format"),
            ('"{ROW["}"]}" + rest', "rest", "variable.other.scalar"),
        ]:
            self.assertIn((text, scope), tokens(line), line)


if __name__ == "__main__":
    unittest.main()
