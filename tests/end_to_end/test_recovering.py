"""appl check reports each independent mistake once, and nothing that only follows from one."""

import json
import unittest

from support import ProgramTest

# Each has one mistake, on the line that is marked. The other lines depend on that one.
MISTAKES = [
    "a1 = (1 + 2 //!\nPRINT a1",
    "A2 = [1, 2, //!\n      3, 4\nPRINT A2[1]",
    "A3 = [1, 2 % 3, //!\n      4]\nPRINT SIZE of A3",
    "NEWTEXT P.t4 as 'hello //!\nFILL of P.t4 = 'red'",
    'NEWTEXT P.t5 as "hello //!\nPRINT "{TEXT of P.t5}"',
    'x6 = 1\nPRINT "a {x6" //!\nPRINT "b"',
    "NEWTEXT P.t7 as ‘the END of it’ //!\nHIDE P.t7",
    "IF 1 == 1 THEN //!\n  x8 = 1\nELSE\n  x8 = 2\nEND\nPRINT x8",
    "IF TRUE //!\n  x9 = 1\nEND\nPRINT x9",
    "FOR i = 1 to 3 do //!\n  IF i = 2 THEN BREAK\nEND",
    "if TRUE then //!\n  PRINT 1\nEND",
    "DEFINE TWELVE\n  IF TRUE THEN //!\n    PRINT 1\n  PRINT 2\nEND\nTWELVE",
    "DEFINE THIRTEEN //!\n  PRINT 1\nTHIRTEEN",
    "DEFINE FOURTEEN\n  PRINT 1\n  END //!\n  PRINT 2\nEND\nFOURTEEN",
    "DEFINE FIFTEEN(a, a) //!\n  RETURN a\nEND\nPRINT FIFTEEN(1, 2)",
    "DEFINE SIXTEEN(a, @f //!\n  RETURN f(a)\nEND\nPRINT SIXTEEN(1, SIN)",
    "define SEVENTEEN n //!\n  PRINT n\nEND\nSEVENTEEN 1",
    "DEFINETYPE CLOCK.0 at 1 //!\n  NEWLINE PART.hand from 0,0 to 1,1\nEND\nNEWCLOCK C.c at 1\n"
    "IF C.c ISCLOCK THEN HIDE HAND of C.c",
    "FOREACH P.each in 3 DO //!\n  x19 = X of P.each\n  SKIP\nEND\nPRINT x19",
    "IF TRUE THEN\n  x20 = 1\nELSEIF 2 + THEN //!\n  y20 = 2\nEND\nPRINT x20, y20",
    "# it isn't the END //!\nPRINT 1",
    "PRINT SIN(1)) //!",
    "PRINT [SIN(1] //!",
    "WHILE SIN(1 > 2 DO //!\n  BREAK\nEND",
    "NEWCIRCLE P.c25 WITH RADUIS 1 //!\nHIDE P.c25",
    "NEWCIRCLE P.c26 WITH FILL 'tomatoe' //!",
    "TOGETHER\n  x27 = 2 secs //!\n  PAUSE for 1\nEND\nPRINT x27",
    "IF TRUE THEN\n  PRINT 1\nend //!",
    "NEWAXES AXES.a //!\nNEWGRAPH GRAPH.g on AXES.a as SIN",
]


class Checking(ProgramTest):
    def findings(self, script, **files):
        for name, text in {**files, "main": script}.items():
            (self.folder / f"{name}.appl").write_text(text)
        result = self.appl("check", "--json", "main.appl", status=int("//!" in script + str(files)))
        return json.loads(result.stdout)

    def assert_marked(self, script):
        marked = [at for at, line in enumerate(script.splitlines(), 1) if "//!" in line]
        found = self.findings(script)
        self.assertEqual([each["line"] for each in found], marked, f"\n{script}\n{found}")


class Recovering(Checking):
    def test_each_alone_gives_one(self):
        for script in MISTAKES:
            with self.subTest(script):
                self.assert_marked(script)

    def test_each_is_found_whatever_came_before(self):
        for turn in range(0, len(MISTAKES), 3):
            order = MISTAKES[turn:] + MISTAKES[:turn]
            self.assert_marked("\n".join(order))
            self.assert_marked("\n".join(reversed(order)))

    def test_the_inside_of_a_faulty_statement_is_checked(self):
        for opener in [
            "IF 1 + THEN",
            "WHILE (TRUE DO",
            "DEFINE F(1)",
            "FOR i = 1 to 2",
            "x = % @DO",
        ]:
            self.assert_marked(f"{opener} //!\n  PRINT nobody //!\n  MOOVE SCREEN //!\nEND")

    def test_a_definition_ends_one_that_is_open_even_without_indents(self):
        self.assert_marked("DEFINE A //!\nPRINT 1\nDEFINE B\nA\nEND\nB")

    def test_odd_indents_and_long_texts_are_not_blamed_for_another_mistake(self):
        self.assert_marked("  IF TRUE THEN\nPRINT 'one\ntwo', 'three'\n    END\nPRINT 1 % 2 //!")

    def test_a_used_file_still_gives_its_words(self):
        found = self.findings(
            "USE 'lib.appl'\nGOOD\nBAD 1\nPRINT late\nWORSE //!",
            lib="DEFINE GOOD\nEND\nDEFINE BAD 1\nEND\nlate = (1",
        )
        places = [(each["file"], each["line"]) for each in found]
        self.assertEqual(places, [("lib.appl", 3), ("lib.appl", 5), ("main.appl", 5)])

    def test_a_file_that_is_missing_may_have_any_word(self):
        self.assert_marked("USE 'gone.appl' //!\nWAVE P.flag\nPRINT 1 + TRUE //!")

    def test_many_mistakes_cost_little(self):
        for script in [
            "x = (\n" * 50_000,
            "%\n" * 50_000,
            "IF 1 THEN\n" * 150 + "ELSEIF THEN\nEND\n" * 150,
        ]:
            self.assertLessEqual(len(self.findings(script + "//!")), 100)


class Constants(Checking):
    def test_what_the_library_would_refuse_is_found_as_it_would_say_it(self):
        for statement in [
            "FILL of P.a = 'tomatoe'",
            "NEWSTAR P.b WITH STROKE '#12345'",
            "ANIMATE FILL of P.a to 'gren'",
            "LET FILL of P.a be IF TRUE THEN 'rde' ELSE 'blue'",
            "BACKGROUND 'navvy'",
            "FILL of P.a = LINEARGRADIENT(['red', 'bleu'])",
            "LINECAP of P.a = 'rund'",
            "NEWSTAR P.b WITH TIPS 1",
        ]:
            with self.subTest(statement):
                script = f"NEWCIRCLE P.a\n{statement} //!\nPAUSE for 1"
                (found,) = self.findings(script)
                self.assertEqual(found["line"], 2)
                self.assertIn(
                    found["message"], self.appl("--headless", "main.appl", status=1).stderr
                )

    def test_what_a_script_expects_or_gives_a_meaning_is_let_be(self):
        self.assert_marked("NEWCIRCLE P.a\nTRY\n  FILL of P.a = 'nope'\nEND")
        self.assert_marked(
            "DEFINETYPE LAMP.0\n  NEWCIRCLE LAMP.0\nEND\nDEFINE REPLACE FILL of LAMP.0 by mood\nEND\n"
            "NEWLAMP LAMP.a WITH FILL 'gloomy'"
        )


if __name__ == "__main__":
    unittest.main()
