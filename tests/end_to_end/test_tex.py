"""How TeX is run: how seldom, how safely, and how its mistakes are shown."""

import shutil
import unittest

from support import HEADLESS, ProgramTest


class Tex(ProgramTest):
    def run_counting(self, script):
        """What the script prints, and how many times it starts latex with an empty cache."""
        shim = self.folder / "latex"
        shim.write_text(
            f'#!/bin/sh\necho >>{self.folder}/runs\nexec {shutil.which("latex")} "$@"\n'
        )
        shim.chmod(0o755)
        env = {**HEADLESS, "XDG_CACHE_HOME": str(self.folder / "cache")}
        env["PATH"] = f"{self.folder}:{env['PATH']}"
        printed = self.appl("--headless", "-e", script, env=env).stdout
        return printed, len((self.folder / "runs").read_text())

    def test_the_formulas_of_a_film_are_set_in_one_run(self):
        script = r"""NEWFORMULA P.a as 'a^2 + b^2'; PAUSE for 1
            MORPH P.a into '\sqrt{c}' over 2
            NEWTEXT P.t as 'so $\alpha_k$ grows' WITH MATHS TRUE
            DERIVE P.b from P.a as 'c = \frac{d}{e}' over 2; PRINT SIZE of P.b"""
        self.assertEqual(self.run_counting(script), ("5\n", 1))

    def test_formulas_that_a_script_puts_together_can_be_too(self):
        script = """TEXS = [letter + '_' + letter FOREACH letter in SPLIT('pqrstuvw', '')]
            TYPESET TEXS
            FOREACH tex in TEXS DO NEWFORMULA P.f as tex"""
        self.assertEqual(self.run_counting(script), ("", 1))

    def test_a_live_number_does_not_run_tex_in_each_frame(self):
        script = r"""x = 1; NEWFORMULA P.f as ''
            LET TEX of P.f be '\sqrt{x} = ' + "{x:.2f}"
            ANIMATE x to 9 over 100; PRINT TEX of P.f"""
        printed, runs = self.run_counting(script)
        self.assertEqual(printed, "\\sqrt{x} = 9.00\n")
        self.assertLessEqual(runs, 3)

    def test_a_mistake_is_pointed_out_in_its_own_line_and_spoils_no_other_formula(self):
        line = r"NEWFORMULA P.b as 'a + \term{t}{\frakc} + θ'"
        (self.folder / "f.appl").write_text(f"NEWFORMULA P.a as 'x^3'; PRINT SIZE of P.a\n{line}\n")
        env = {**HEADLESS, "XDG_CACHE_HOME": str(self.folder / "cache")}
        result = self.appl("--headless", "f.appl", env=env, status=1)
        self.assertEqual(result.stdout, "2\n")
        self.assertIn(f"f.appl:2:{line.index('frakc')}: error:", result.stderr)

    def test_a_preamble_cannot_read_a_file_either(self):
        (self.folder / "own.tex").write_text("\\relax")
        script = rf"PREAMBLE '\input{{{self.folder}/own.tex}}'"
        self.assertIn("TeX cannot", self.appl("--headless", "-e", script, status=1).stderr)

    def test_tex_is_needed_only_for_new_formulas_and_is_missed_before_any_frame(self):
        with_tex = {**HEADLESS, "XDG_CACHE_HOME": str(self.folder / "cache")}
        without = {**with_tex, "PATH": str(self.folder)}
        script = "PRINT 1; PAUSE for 2; NEWFORMULA P.0 as 'x'; PAUSE for 1"
        result = self.render(script, "%d.png", env=without, status=1)
        self.assertIn("need latex and dvisvgm", result.stderr)
        self.assertEqual((result.stdout, self.files()), ("", []))
        self.render(script, "a.png", env=with_tex)
        self.render(script, "b.png", env=without)
        self.assertEqual(self.decode("a.png"), self.decode("b.png"))

    def test_tex_reads_no_file_and_starts_no_program(self):
        env = {**HEADLESS, "XDG_CACHE_HOME": str(self.folder / "cache")}
        (self.folder / "own.tex").write_text("x")
        script = rf"NEWFORMULA P.0 as '\input{{{self.folder}/own.tex}}'"
        self.assertIn("TeX cannot", self.appl("--headless", "-e", script, env=env, status=1).stderr)
        script = r"NEWFORMULA P.0 as '\ifnum\pdfshellescape=0 x\else xx\fi'; PRINT SIZE of P.0"
        self.assertEqual(self.appl("--headless", "-e", script, env=env).stdout, "1\n")


if __name__ == "__main__":
    unittest.main()
