"""Blake's checks on detail, terrain and cards. Figures come from his thesis, or from geometry."""

import math
import re
import subprocess
import unittest

from support import APPL, HEADLESS, ProgramTest

SPACE = "USE space; NEWSPACE P.world; SETCONTEXT P.world\n"
HILLS = (
    SPACE + "FIELDOFVIEW of P.world = 50deg\n"
    "NEWTERRAIN P.land WITH WIDTH 2048, HEIGHT 200, SEED 3, WATER -50\n"
    "EYE of P.world = [20, 160, 700]; TARGET of P.world = [0, 0, 520]\n"
)
PAGE = (
    SPACE + "NEWGROUP P.card; SETCONTEXT P.card\n"
    "NEWRECTANGLE P.paper WITH WIDTH 1.8, HEIGHT 1.2, FILL 'ivory', STROKE 'tomato'\n"
    "NEWTEXT P.text as JOINED(['Pack my box with jugs. ' FOREACH k in RANGE(1, 12)])\n"
    "  WITH FONTSIZE 0.11, WRAPWIDTH 1.6, FILL 'navy'\n"
    "SETCONTEXT P.world\n"
)


def table_6_1(facet_size, levels=24, width=2048):
    return (
        f"{SPACE}FIELDOFVIEW of P.world = {2 * math.atan(0.5)}\n"
        "EYE of P.world = [0, 24, 0]; TARGET of P.world = [1, 23.5, -1]\n"
        f"NEWTERRAIN P.land as @(x, z) 4*SIN(x/100)*SIN(z/100) at {width / 2},0,{-width / 2}\n"
        f"  WITH WIDTH {width}, ROUGHNESS 0, FACETSIZE {facet_size}, SUBDIVISIONS {levels}"
    )


class DetailTest(ProgramTest):
    def stats(self, script, line, size="512x512"):
        flags = ["--size", size, "--format", "null", "--stats"]
        report = self.appl("render", "-e", script, *flags).stderr
        return [int(each) for each in re.findall(r"\d+", re.search(f"^{line} .*", report, re.M)[0])]

    def frames(self, script, *flags, size="320x180"):
        width, height = map(int, size.split("x"))
        self.render(script, "film/%d.png", *flags, size=size)
        first = min(int(path.stem) for path in (self.folder / "film").glob("*.png"))
        command = ["ffmpeg", "-v", "error", "-start_number", str(first), "-i", "film/%d.png"]
        pixels = self.tool(*command, "-f", "rawvideo", "-pix_fmt", "rgba", "-")
        for path in (self.folder / "film").glob("*.png"):
            path.unlink()
        step = 4 * width * height
        return [pixels[at : at + step] for at in range(0, len(pixels), step)]

    def assert_parts_agree(self, script):
        whole = self.frames(script, "--threads", "1")
        self.assertEqual(self.frames(script, "--threads", "3"), whole)
        self.assertEqual(self.frames(script, "--frames", "6-9"), whole[5:9])
        self.assertEqual(self.frames(script, "--shard", "2/2"), whole[len(whole) // 2 :])


class Terrain(DetailTest):
    def test_facets_go_with_the_inverse_square_of_their_size(self):
        counts = {size: self.stats(table_6_1(size), "facets")[0] for size in (32, 16, 8, 4)}
        self.assertTrue(5000 <= counts[16] <= 20000, counts)
        for size in (32, 16, 8):
            self.assertTrue(1.7 <= math.log2(counts[size // 2] / counts[size]) <= 2.05, counts)
        (fixed,) = self.stats(table_6_1(0, levels=12), "facets")
        self.assertAlmostEqual(fixed / 10_841_987, 1, delta=0.01)
        self.assertGreaterEqual(fixed / counts[16], 500)

    def test_each_doubling_of_the_land_adds_about_as_many(self):
        counts = [self.stats(table_6_1(16, width=2048 << k), "facets")[0] for k in range(4)]
        for fewer, more in zip(counts, counts[1:]):
            self.assertAlmostEqual(more - fewer, 1460, delta=300)

    def test_painting_agrees_with_a_mesh_in_the_depth_buffer(self):
        # A stroke, even one too thin to see, has it drawn as a mesh.
        as_mesh = "STROKE of P.land = 'white'; THICKNESS of P.land = 0\n"
        ball = "NEWSPHERE P.ball at 0,ALTITUDE(P.land, 0, 520),520 WITH RADIUS 30\n"
        for change in (
            "FACETSIZE of P.land = 1",
            "FACETSIZE of P.land = 1; HAZE of P.land = 3; ROLL of P.world = 2",
            "FACETSIZE of P.land = 1; SCALEX of P.land = -1",
            "FACETSIZE of P.land = 1; PERSPECTIVE of P.world = 0",
            "FACETSIZE of P.land = 9; ROUGHNESS of P.land = 0.1",
        ):
            with self.subTest(change):
                script = f"{HILLS}{ball}{change}\n"
                (painted,), (meshed,) = self.frames(script), self.frames(script + as_mesh)
                self.assertGreater(self.decibels(painted, meshed), 38)

    def test_no_sample_sees_through_a_crack(self):
        flight = "TOGETHER\nORBIT P.world by 3 over 8\nDOLLY P.world by 0.8 over 8\nEND"
        for look in ("FACETSIZE 3", "FACETSIZE 20", "FACETSIZE 5, SHADING 'flat'"):
            with self.subTest(look):
                script = (
                    f"{SPACE}NEWTERRAIN P.land WITH WIDTH 2048, HEIGHT 150, ROUGHNESS 0.7, {look}\n"
                    f"EYE of P.world = [0, 140, 300]\n{flight}"
                )
                for frame in self.frames(script, "--transparent", size="640x360"):
                    self.assertEqual(set(frame[3::4]), {255})

    def test_nothing_pops_as_the_facets_shrink(self):
        def worst_step(steps):
            change = f"FACETSIZE of P.land = 24/2^(k/{steps}); PAUSE for 1"
            frames = self.frames(f"{HILLS}FOR k = 0 to {steps} DO\n{change}\nEND", size="160x90")
            return min(self.decibels(*pair) for pair in zip(frames, frames[1:]))

        # Only the detail changes. A pop would be as large however short the steps were.
        self.assertGreater(worst_step(200), worst_step(20) + 8)

    def test_its_skyline_is_at_the_altitudes_that_a_script_is_told(self):
        script = (
            f"{SPACE}PERSPECTIVE of P.world = 0\n"
            "NEWTERRAIN P.land WITH WIDTH 4, BREADTH 1e-4, HEIGHT 1, FACETSIZE 1\n"
            "FOREACH x in RANGE(-7, 7)/4 DO\n"
            "  PRINT MAX([ALTITUDE(P.land, x, z*5e-7) FOREACH z in RANGE(-100, 100)])\n"
            "END"
        )
        heights = map(float, self.appl("--headless", "-e", script).stdout.split())
        (frame,) = self.frames(script, "--transparent", size="1600x800")
        for step, height in zip(range(-7, 8), heights):
            column = frame[4 * (800 + 100 * step) + 3 :: 4 * 1600]
            top = next(row for row, alpha in enumerate(column) if alpha > 127)
            self.assertAlmostEqual(top, 400 - 400 * height, delta=2.5)

    def test_an_image_is_high_where_it_is_bright_with_its_top_at_the_back(self):
        (self.folder / "map.pgm").write_bytes(b"P5 3 2 255\n" + bytes([0, 51, 255, 102, 0, 0]))
        self.tool("ffmpeg", "-v", "error", "-i", "map.pgm", "map.png")
        script = (
            "USE space; NEWTERRAIN P.land from 'map.png' WITH WIDTH 3, ROUGHNESS 0\n"
            "a = ALTITUDE(P.land, -1.5, -1); b = ALTITUDE(P.land, 1.5, -1) - a\n"
            "PRINT (ALTITUDE(P.land, 0, -1) - a)/b, (ALTITUDE(P.land, -1.5, 1) - a)/b, b > 0"
        )
        middle, front, rises = self.appl("--headless", "-e", script).stdout.split()
        self.assert_near([float(middle), float(front)], [0.2, 0.4], 1e-5)
        self.assertEqual(rises, "TRUE")

    def test_a_long_flight_takes_no_more_memory(self):
        def peak(frames):
            script = (
                f"{SPACE}NEWTERRAIN P.land WITH WIDTH 1e5, HEIGHT 100\nFOR k = 1 to {frames} DO\n"
                "EYE of P.world = [0, 90, -90*k]; TARGET of P.world = [0, 80, -90*k - 90]\n"
                "PAUSE for 1\nEND"
            )
            flags = ["--size", "320x180", "--format", "null", "--threads", "1"]
            command = ["time", "-f", "%M", APPL, "render", "-e", script, *flags]
            return int(subprocess.run(command, env=HEADLESS, capture_output=True).stderr)

        self.assertLess(peak(300), 1.1 * peak(30))

    def test_too_many_facets_are_made_larger(self):
        (count,) = self.stats(table_6_1(1e-9) + ", SHADING 'flat'", "facets", size="64x64")
        self.assertLess(count, 20_000_000)

    def test_there_is_no_water_under_dry_land(self):
        ramp = f"{SPACE}NEWTERRAIN P.0 as @(x, z) z/4 WITH ROUGHNESS 0, WATER -0.01, FILL 'red'"
        for look in ("", ", SHADING 'flat'"):
            # From here, one can see under its front edge.
            script = f"{ramp}, WATERCOLOUR 'blue'{look}\nEYE of P.world = [0, 0.1, 4]"
            (frame,) = self.frames(script, "--transparent")
            bluest = max(frame[2::4][95 * 320 :])
            self.assertLess(bluest, 20)

    def test_ranges_shards_and_threads_agree(self):
        self.assert_parts_agree(HILLS + "DOLLY P.world by 0.5 over 12")


class Parts(DetailTest):
    def test_no_more_parts_show_from_farther_off(self):
        limb = (
            "DEFINE NEWLIMB P.0 at x,y with levels\nNEWGROUP P.0 at x,y WITH SCALE 0.55\n"
            "SETCONTEXT P.0; NEWCYLINDER P.rod at 0,0.5 WITH RADIUS 0.05\n"
            "FOREACH angle in IF levels > 0 THEN [-0.6, 0.6] ELSE [] DO\n"
            "NEWLIMB P.next at 0,1 with levels - 1; ANGLE of P.next = angle\nEND\nEND\n"
        )
        tree = f"{SPACE}{limb}CUTOFF of P.world = 1; NEWLIMB P.tree at 0,0 with 6\n"
        counts = [self.stats(f"{tree}DOLLY P.world by {3**k}", "parts") for k in range(8)]
        drawn = [count[0] for count in counts]
        self.assertEqual(drawn, sorted(drawn, reverse=True))
        self.assertEqual((counts[0], counts[-1]), ([1 + 2 * 127, 0], [1, 1]))

    def test_the_first_cutoff_changes_no_pixel(self):
        dust = (
            "FOR k = 1 to 4000 DO NEWCIRCLE P.0 at RANDOM(-0.1, 0.1),RANDOM(-0.1, 0.1) "
            "WITH RADIUS 0.002*RANDOM()^2\n"
        )
        self.assertGreater(self.stats(dust, "parts", size="320x180")[1], 1000)
        (usual,), (all_drawn,) = self.frames(dust), self.frames(dust + "CUTOFF of CAMERA = 0")
        self.assertGreater(max(usual[0::4]), 10)
        self.assertGreater(self.decibels(usual, all_drawn), 60)

    def test_a_zoom_into_a_gasket_draws_as_many_parts_at_any_depth(self):
        gasket = (
            "DEFINETYPE GASKET.0 at x,y\nNEWGROUP GASKET.0 at x,y; SETCONTEXT GASKET.0\n"
            "NEWPOLYGON P.0 through [[0, 0], [2, 0], [0, 2]] WITH STANDIN 4\nEND\n"
            "DEFINE MAKEPARTS GASKET.0\n"
            "FOREACH AT in [[0, 0], [1, 0], [0, 1]] DO NEWGASKET P.0 at AT WITH SCALE 0.5\nEND\n"
            "NEWGASKET P.all at 0,0\n"
        )
        near, deep = (f"{gasket}ZOOM of CAMERA = 2^{halvings}" for halvings in (4, 64))
        self.assertEqual(self.frames(near), self.frames(deep))
        # Each level above the screen has a group, and two others beside it with their stand-ins.
        self.assertEqual(self.stats(deep, "parts")[0] - self.stats(near, "parts")[0], 60 * 5)
        self.assert_parts_agree(gasket + "ANIMATE ZOOM of CAMERA to 50 over 12")

    def test_a_round_solid_has_only_the_sides_that_it_needs(self):
        counts = []
        for radius in (0.02, 0.2, 0.9):
            ball = f"{SPACE}PERSPECTIVE of P.world = 0; NEWSPHERE P.0 WITH RADIUS {radius}"
            counts += self.stats(ball, "facets")
            (frame,) = self.frames(ball, "--transparent", size="512x512")
            self.assertAlmostEqual(
                math.sqrt(sum(frame[3::4]) / 255 / math.pi), 256 * radius, delta=0.3
            )
            self.assertEqual(self.stats(ball + ", SIDES 64", "facets"), [2 * 64 * 31])
        self.assertTrue(counts[0] < counts[1] / 3 < counts[2] / 6, counts)


class Cards(DetailTest):
    def test_the_orders_follow_the_movement(self):
        for movement, order in (
            ("PAUSE for 6", 0),
            ("MOVE P.card by 0.1,0.03 over 6 using LINEAR", 1),
            ("ANIMATE ROLL of P.world to 0.3 over 6 using LINEAR", 2),
            ("DOLLY P.world by 0.95 over 6 using LINEAR", 2),
            ("DOLLY P.world by 3 over 6 using LINEAR", 3),
            ("ANIMATE FILL of P.text to 'red' over 6", 3),
        ):
            with self.subTest(movement):
                wanted = [0, 0, 0, 1]
                wanted[order] += 5
                script = f"{PAGE}REUSE of P.world = TRUE; {movement}"
                self.assertEqual(self.stats(script, "orders", size="640x360"), wanted)

    def test_reuse_is_within_38_decibels_and_exact_at_rest(self):
        for movement in (
            "ORBIT P.world by 0.5,0.2 over 10",
            "MOVE P.card by 2,0.1 over 10",
            "ROTATE P.card by -1.2 around 1,0,0; MOVE P.card by 0,0,3; MOVE P.card by 0,0,0.1 over 10",
        ):
            with self.subTest(movement):
                script = f"{movement}; PAUSE for 2"
                exact = self.frames(PAGE + script, size="480x270")
                reused = self.frames(f"{PAGE}REUSE of P.card = TRUE; {script}", size="480x270")
                decibels = [self.decibels(*pair) for pair in zip(exact, reused)]
                self.assertGreater(min(decibels), 38)
                self.assertGreater(decibels[-1], 60)

    def test_a_card_is_drawn_as_its_shapes_would_be_and_is_hidden_like_them(self):
        rest = "NEWSPHERE P.ball at 0.3,0,-0.1; ORBIT P.world by 0.7,0.3\n"
        # A thickness that is fixed makes each member a prop, and has no effect on a fill.
        apart = "NEWCIRCLE P.0 WITH RADIUS 0, FIXEDTHICKNESS TRUE; PUT P.0 into P.card\n"
        (whole,), (parts,) = (self.frames(PAGE + more + rest) for more in ("", apart))
        self.assertGreater(self.decibels(whole, parts), 38)

    def test_ranges_shards_and_threads_agree(self):
        self.assert_parts_agree(f"{PAGE}REUSE of P.world = TRUE; ORBIT P.world by 0.5 over 12")


if __name__ == "__main__":
    unittest.main()
