"""The limits that the modules' pages give, with 2 GB of address space.

Where work at a limit takes seconds, the side that is allowed is well short of it.
"""

import unittest

from confined import DRAWN, MIB, LimitTest

SPACE = "USE space; NEWSPACE P.space; SETCONTEXT P.space\n"


class ModuleLimits(LimitTest):
    def counted(self, opening, statement, limit, cause, allowed=None, **options):
        """The statement has # for the count."""
        allowed = allowed or limit
        script = lambda n: f"{opening}\n{statement.replace('#', str(n))}\nPAUSE for 1"
        self.both_sides(script, allowed, cause, past=limit + 1 - allowed, **options)

    def test_space(self):
        self.counted(SPACE, "NEWCONE P.a WITH SIDES #", 2000, "3 to 2000", **DRAWN)
        lights = "NEWCUBE P.a; FOR k = 1 to # DO NEWLIGHT P.b at k,1,1"
        self.counted(SPACE, lights, 32, "32 lights, and P.b is", **DRAWN)
        self.counted(SPACE, "NEWTERRAIN P.a WITH SUBDIVISIONS #", 24, "0 to 24")
        # A surface has two triangles for each square.
        sheets = "NEWSURFACE P.a as @(u, v) 0 WITH SIDES 100\n"
        sheets += "FOR k = 2 to # DO NEWINSTANCE P.b from P.a"
        self.counted(SPACE, sheets, 1000, "20000000 triangles; P.a has", allowed=9, **DRAWN)
        lathe = "NEWSTAR P.a WITH TIPS #; NEWLATHE P.b from P.a WITH SIDES 2000"
        self.counted(SPACE, lathe, 9999, "the most is 20000000", allowed=3, **DRAWN)
        field = "NEWAXES P.a across 0,1 and 0,1 and 0,1 WITH LENGTHS [2.5, 2.5, #/20]\n"
        field += "NEWFIELD P.b on P.a as @(x, y, z) [x, y, z] WITH SPACING 0.05"
        self.counted(
            SPACE, field, 40, "100,000 arrows; widen the SPACING of P.b", allowed=1, **DRAWN
        )

    def test_the_corners_of_a_face(self):
        def script(corners):
            points = "".join(f"v {k} {k * k} 0\n" for k in range(corners))
            face = " ".join(str(k + 1) for k in range(corners))
            (self.folder / "a.obj").write_text(f"{points}f {face}\n")
            return SPACE + "NEWMODEL P.a from 'a.obj'"

        self.both_sides(script, 255, "3 to 255")

    def test_plates_and_shaders(self):
        use = "USE pixels; NEWCIRCLE P.a"
        self.counted(use, "NEWPLATE P.b across # by 1", 16384, "16384")
        self.counted(use, "NEWPLATE P.b across 8000 by #", 8000, "64000000 pixels")
        self.counted(use, "FILTER of P.a = FILTERS(REPEATED(SATURATE(2), #))", 32, "32 filters")
        plates = """P.plates = []
            FOR k = 1 to # DO
              NEWPLATE P.b across 1 by 1
              PUT P.b into P.plates
            END
            FILL of P.a = SHADER(@(x, y)
              RGB(SUM of [BRIGHTNESS of PIXEL(P.b, x, y) FOREACH P.b in P.plates], 0, 0))"""
        self.counted(use, plates, 64, "64 pictures", **DRAWN)
        lines = "NEWPLATE P.b; NEWPLATE P.c; LINES = REPEATED([[0, 0], [0, 1]], #)\n"
        self.counted(use, lines + "MORPH P.b into P.c from LINES to LINES over 1", 200, "1 to 200")

    def test_copies_and_scattering(self):
        use = "USE pixels; NEWCIRCLE P.a"
        self.counted(use, "NEWECHO P.b behind P.a with # every 1", 1000, "1000")
        self.counted(use, "NEWEXPOSURES P.b behind P.a with #", 1000, "1000")
        self.counted(use, "NEWSLITSCAN P.b from P.a for #", 1000, "1000")
        self.counted(use, "A = POISSONDISC(1, #, #)", 570, "200,000 points", allowed=50)

    def test_the_size_of_a_video(self):
        def script(width):
            source = f"color=s={width}x2:d=0.04,format=gray"
            self.tool(*f"ffmpeg -y -f lavfi -i {source} -c:v png a.mov".split())
            return "USE pixels; NEWVIDEO P.a from 'a.mov'"

        self.both_sides(script, 16384, "a video may have at most", past=2)

    def test_plots(self):
        use = "USE plots; NEWAXES P.axes; NEWGRAPH P.graph on P.axes as SIN"
        self.counted(use, "NEWRIEMANN P.a under P.graph WITH STRIPS #", 5000, "1 to 5000")
        self.counted(use, "NEWHISTOGRAM P.a as [1, 2] WITH BINS #", 5000, "1 to 5000")
        self.counted(use, "NEWPIE P.a as RANGE(1, #)", 1000, "1,000 slices")

    def test_arrays(self):
        self.counted("USE arrays", "NEWARRAY P.a as RANGE(1, #)", 1000, "1,000 items")
        pointers = "NEWARRAY P.a as [1]; FOR k = 1 to # DO NEWPOINTER P.b on P.a"
        self.counted("USE arrays", pointers, 50, "50 pointers")

    def test_a_file_that_a_movie_keeps(self):
        self.write_wave("a.wav", 0.1, lambda t: 0)

        def padded(size):
            with open(self.folder / "a.wav", "r+b") as file:
                file.truncate(size)
            return "USE genesys; FORMMOVIE; IMPORTSOUND 'a.wav'"

        self.both_sides(padded, MIB, "45 MiB", past=44 * MIB + 1)


if __name__ == "__main__":
    unittest.main()
