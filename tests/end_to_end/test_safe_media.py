"""--safe, for the files of the modules, and for files that name other files."""

import shutil
import unittest

from support import HEADLESS, ProgramTest

OBJ = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl oak\nf 1/1 2/1 3/1\n"
SPACE = "USE space; NEWSPACE P.space; SETCONTEXT P.space"
MOVIE = "USE genesys; FORMMOVIE; FORMCLASS; FORMCEL"


def svg(body):
    return f'<svg viewBox="0 0 9 9"><rect width="1" height="1"/>{body}</svg>'


class SafeMedia(ProgramTest):
    def setUp(self):
        """Each of `ways`, with an ending, names a good file that --safe must keep from a script."""
        super().setUp()
        self.own, self.out = self.folder / "own", self.folder / "out"
        self.own.mkdir()
        self.render("BACKGROUND 'red'", "out/a.gif", size="16x16")
        self.render("BACKGROUND 'red'", "out/a.png", size="16x16")
        self.write_wave("out/a.wav", 0.1, lambda t: 0)
        texts = {"obj": OBJ, "mtl": "newmtl oak", "svg": svg(""), "py": "x", "tsv": "0.0\tA\n"}
        for ending, text in texts.items():
            (self.out / f"a.{ending}").write_text(text)
        shutil.copytree(self.out, self.own / ".hidden")
        (self.own / "link").symlink_to(self.out)
        for file in self.out.iterdir():
            (self.own / file.name).symlink_to(file)
        self.ways = ["../out/a", f"{self.out}/a", "~/a", "link/a", "a", ".hidden/a"]

    def run_script(self, script, *flags, **options):
        (self.own / "main.appl").write_text(script)
        env = {**HEADLESS, "HOME": str(self.out)}
        return self.appl("--headless", *flags, "own/main.appl", env=env, **options)

    def assert_all_refused(self, opening, uses):
        """One run tries them all, which is far quicker than a run for each."""
        lines = [use.format(way) for use in uses for way in self.ways]
        tries = "".join(
            f"\nTRY\n{line}\nPRINT 'done'\nELSE\nPRINT LASTERROR\nEND" for line in lines
        )
        said = self.run_script(opening + tries, "--safe").stdout.splitlines()
        for line, answer in zip(lines, said, strict=True):
            self.assertIn("--safe lets no script", answer, line)

    def test_models_heights_videos_and_code(self):
        uses = ["NEWMODEL P.a from '{}.obj'", "NEWTERRAIN P.a from '{}.png'"]
        uses += ["NEWVIDEO P.a from '{}.gif'", "NEWCODE P.a from '{}.py'"]
        opening = f"USE pixels; USE code; {SPACE}"
        self.assert_all_refused(opening, uses)
        for file in self.out.iterdir():
            shutil.copy(file, self.own / f"mine{file.suffix}")
        self.run_script("\n".join([opening, *(use.format("mine") for use in uses)]), "--safe")

    def test_another_folder_for_its_files(self):
        for way in "../out", self.out, "~/", "link", ".hidden":
            result = self.run_script(f"FILESFROM '{way}'; x = READTEXT('a.py')", "--safe", status=1)
            self.assertIn("--safe lets no script", result.stderr)

    def test_what_genesys_reads_and_writes(self):
        self.run_script(f"{MOVIE}; SAVEMOVIE '../out/a'; SAVEMOVIE '.hidden/a'")
        (self.own / "a.genesys").symlink_to(self.out / "a.genesys")
        before = {file: file.read_bytes() for file in self.out.iterdir()}
        uses = [f"IMPORT{kind} '{{}}.svg'" for kind in ("DRAWING", "CEL", "CLASS", "GUIDE")]
        uses += ["IMPORTDRAWING '{}.png'", "IMPORTSOUND '{}.wav'", "LIPSYNC from '{}.tsv'"]
        uses += ["NEWMOVIE P.a from '{}.genesys'", "OPENMOVIE '{}'", "SAVEMOVIE '{}'"]
        self.assert_all_refused(MOVIE, [*uses, "EXPORTMOVIE '{}.png' by 0.05"])
        self.assertEqual({file: file.read_bytes() for file in self.out.iterdir()}, before)

    def test_a_numbered_export_follows_no_link_out(self):
        (self.own / "1.png").symlink_to(self.out / "new.png")
        script = f"{MOVIE}\nTRY\nEXPORTMOVIE '%d.png' by 0.05\nEND"
        self.run_script(script, "--safe")
        self.assertFalse((self.out / "new.png").exists())

    def test_the_images_of_an_svg(self):
        ways = [*self.ways, f"file://{self.out}/a", "%2e%2e/out/a", "%2ehidden/a", "link%2fa"]
        shutil.copy(self.out / "a.png", self.own / "mine.png")
        script = ""
        for at, way in enumerate(["mine", *ways]):
            image = f'<image href="{way}.png" width="9" height="9"/>'
            (self.own / f"{at}.svg").write_text(svg(image))
            script += f"NEWSVG P.a from '{at}.svg'; PRINT SIZE of P.a\n"
        self.assertEqual(
            self.run_script(script, "--safe").stdout.split(), ["2"] + ["1"] * len(ways)
        )

    def test_the_materials_and_textures_of_a_model(self):
        ways = [*self.ways, f"file://{self.out}/a", "%2e%2e/out/a"]
        script = SPACE
        for at, way in enumerate(ways):
            (self.own / f"{at}.mtl").write_text(f"newmtl oak\nmap_Kd {way}.png\n")
            for name, library in (f"library{at}", way), (f"texture{at}", at):
                (self.own / f"{name}.obj").write_text(f"mtllib {library}.mtl\n{OBJ}")
                script += f"\nNEWMODEL P.a from '{name}.obj'"
        warnings = self.run_script(script, "--safe").stderr
        for at, way in enumerate(ways):
            self.assertIn(f"library{at}.obj is shown without its materials", warnings, way)
            self.assertIn(f"texture{at}.obj is shown without a texture", warnings, way)


if __name__ == "__main__":
    unittest.main()
