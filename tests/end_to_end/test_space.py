"""Spaces as they are drawn and exported."""

import math
import random
import sys
import unittest
from array import array

from support import ROOT, ProgramTest

sys.path.append(str(ROOT / "tests/bench"))
llvmpipe = __import__("llvmpipe")

WIDTH, HEIGHT = 480, 270
OPENING = "USE space; NEWSPACE P.world; SETCONTEXT P.world\n"
BUSY = f"""{OPENING}
SHADOWS of P.world = TRUE; FOG of P.world = 0.05; EYE of P.world = [1, 1.5, 4]
NEWCUBOID P.floor at 0,-0.6 WITH WIDTH 3, HEIGHT 0.1, BREADTH 2, FILL 'silver'
NEWTORUS P.ring WITH FILL 'tomato', STROKE 'white', EDGEMODE 'outline'
NEWSPHERE P.ball at 0.4,0 WITH OPACITY 0.5
NEWTEXT P.word as 'space' at 0,0.3,0.2 WITH FONTSIZE 0.3
NEWARROW P.arrow from -1,0,1 to 1,0.5,-1
TOGETHER
  ORBIT P.world by 1 over 8
  ROTATE P.ring by 1 around 1,0,1 over 8
END
"""


def triangles(dice, count):
    """They cross each other, and some pass behind the eye."""
    solid = llvmpipe.Solid(None, array("f"), array("I", range(3 * count)))
    points = []
    for _ in range(count):
        middle = [dice.uniform(-1.5, 1.5) for _ in range(3)]
        reach = dice.choice([0.1, 0.5, 1, 2.5])
        a, b, c = corners = [[m + dice.uniform(-reach, reach) for m in middle] for _ in range(3)]
        u, v = ([q - p for p, q in zip(a, other)] for other in (b, c))
        normal = llvmpipe.unit([u[k - 2] * v[k - 1] - u[k - 1] * v[k - 2] for k in range(3)])
        for corner in corners:
            solid.vertices.extend((*corner, *normal))
        points += corners
    faces = [[at + 1, at + 2, at + 3] for at in range(0, 3 * count, 3)]
    return solid, f"NEWMESH P.0 through {points} with {faces}"


def sheet(dice):
    sides, height, waves = dice.randint(60, 100), dice.uniform(0.1, 0.4), dice.uniform(1, 2.5)
    function = f"@(x, y) {height}*SIN({waves}*x)*COS({waves}*y)"
    script = f"NEWSURFACE P.0 as {function} across -2,2 and -2,2 WITH SIDES {sides}"
    return llvmpipe.wavy_sheet(sides, height, waves, None), script


def random_scene(seed, peer):
    """Draws it by the peer, and gives its script."""
    dice = random.Random(seed)

    def triple(reach):
        return [dice.uniform(-reach, reach) for _ in range(3)]

    def written(numbers):
        return ",".join(map(str, numbers))

    distance, view = dice.uniform(2.5, 7), dice.uniform(0.5, 1.2)
    script = [OPENING, f"EYE of P.world = [0, 0, {distance}]; FIELDOFVIEW of P.world = {view}"]
    lights = [(triple(1), [dice.uniform(0.3, 0.8)] * 3) for _ in range(seed % 3)]
    script += [f"NEWLIGHT P.0 from {written(way)} WITH I {power[0]}" for way, power in lights]
    solids = []
    for solid, making in [triangles(dice, 12), sheet(dice), triangles(dice, 12), sheet(dice)]:
        colour = dice.randbytes(3)
        axis, angle, (x, y, z) = triple(1), dice.uniform(0, math.tau), triple(0.7)
        solid.colour = [channel / 255 for channel in colour]
        solid.turn, solid.shift = llvmpipe.turn_around(axis, angle), (x, y, z - distance)
        solids.append(solid)
        script += [making, f"FILL of P.0 = '#{colour.hex()}'; MOVE P.0 to {x},{y},{z}"]
        script += [f"ROTATE P.0 by {angle} around {written(axis)}"]
    peer.prepare(lights or llvmpipe.STUDIO, view, distance / 1000)
    peer.draw(solids)
    return "\n".join([*script, "PAUSE for 1"])


class Drawing(ProgramTest):
    def test_random_scenes_agree_with_llvmpipe(self):
        peer = llvmpipe.Llvmpipe(WIDTH, HEIGHT)
        for seed in range(12):
            with self.subTest(seed):
                self.render(random_scene(seed, peer), "a.png", size=f"{WIDTH}x{HEIGHT}")
                self.assertGreater(len(set(peer.image())), 20)
                self.assertGreater(self.decibels(self.decode("a.png"), peer.image()), 40)

    def test_shared_edges_leave_no_cracks_and_are_not_drawn_twice(self):
        script = f"""{OPENING}
            NEWSURFACE P.0 as @(x, y) 0.02*SIN(9*x*y) across -9,9 and -9,9 WITH SIDES 301,
              SHADING 'none', FILL 'white', OPACITY 0.5
            ROTATE P.0 by 0.5 around 1,2,3 over 3"""
        self.render(script, "%d.png")
        self.assertLessEqual(set(self.decode("%d.png")[0::4]), {127, 128})

    def test_a_line_on_a_surface_is_not_eaten_by_it(self):
        def ink(fill):
            script = f"""{OPENING} EYE of P.world = [1, -3, 2]
                NEWSURFACE P.0 as @(x, y) 0.1*(x^2 - y^2) WITH SIDES 6, SHADING 'none',
                  FILL '{fill}', STROKE 'red', THICKNESS 0.03
                PAUSE for 1"""
            self.render(script, "a.png")
            return sum(self.decode("a.png")[0::4])

        self.assertAlmostEqual(ink("blue") / ink("none"), 1, delta=0.02)

    def test_an_outline_is_a_whole_ring(self):
        script = f"""{OPENING} PERSPECTIVE of P.world = 0
            NEWSPHERE P.0 WITH RADIUS 0.8, FILL 'blue', SHINE 0, STROKE 'red', THICKNESS 0.04, EDGEMODE 'outline'
            ROTATE P.0 by 1 around 1,2,3; PAUSE for 1"""
        self.render(script, "a.png", size="400x400")
        area = sum(self.decode("a.png")[0::4]) / 255 / 200**2
        self.assertAlmostEqual(area / (math.tau * 0.8 * 0.04), 1, delta=0.02)


class Exports(ProgramTest):
    def test_threads_ranges_and_renderers_give_the_same_pixels(self):
        self.render(BUSY, "whole/%d.png", "--threads", "1")
        self.render(BUSY, "threads/%d.png", "--threads", "4")
        self.render(BUSY, "parts/%d.png", "--frames", "5-8")
        for shard in ("1/2", "2/2"):
            self.render(BUSY, "shards/%d.png", "--shard", shard)
        for folder, count in (("threads", 8), ("parts", 4), ("shards", 8)):
            files = list((self.folder / folder).glob("*.png"))
            self.assertEqual(len(files), count)
            for file in files:
                self.assertEqual(
                    file.read_bytes(), (self.folder / "whole" / file.name).read_bytes()
                )

    def test_every_video_shows_it(self):
        self.render(BUSY, "last.png")
        wanted = self.decode("last.png")
        for ending in ("mp4", "webm", "mov", "gif", "apng"):
            with self.subTest(ending):
                self.render(BUSY, f"a.{ending}")
                self.assertGreater(
                    self.decibels(self.decode(f"a.{ending}")[-len(wanted) :], wanted), 28
                )

    def test_vector_formats_say_that_it_becomes_pixels(self):
        for ending in ("svg", "json", "pdf"):
            self.assertIn("spaces become pixels", self.render(BUSY, f"a.{ending}").stderr)


if __name__ == "__main__":
    unittest.main()
