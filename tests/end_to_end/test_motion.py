"""Simulations at several frame rates, and BVH files against matrices that are multiplied here."""

import json
import math
import random
import unittest

from support import ProgramTest

SIMULATIONS = {
    "physics": """USE physics
        NEWRECTANGLE P.floor at 0,-1 WITH WIDTH 9, ANGLE 0.1, BODY 'held'
        NEWRECTANGLE P.box WITH ANGLE 0.4, BOUNCE 0.5, BODY 'free'
        NEWSPRING P.spring from 1,1 to P.box WITH STIFFNESS 2
        PAUSE for 2s
        PRINT POSITION of P.box""",
    "particles": """USE particles
        NEWEMITTER P.jet WITH ACCELERATION [0, -1], DRAG 1, TURBULENCE 2, LIFETIME 9s
        PAUSE for 2s
        PRINT (POINTS of P.jet)[7]""",
    "flocks": """USE flocks
        NEWFLOCK P.flock with 200
        PAUSE for 2s
        PRINT POSITION of P.flock[7]""",
}

SKELETON = """HIERARCHY
ROOT hips {
  OFFSET 1 2 3
  CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
  JOINT left knee {
    OFFSET 1 -4 0.5
    CHANNELS 3 Yrotation Zrotation Xrotation
    JOINT foot {
      OFFSET 0 -3 1
      CHANNELS 1 Xrotation
      End Site { OFFSET 0 0 1 }
    }
  }
  JOINT chest {
    OFFSET 0 2 0
    CHANNELS 0
    End Site { OFFSET 0 1 0 }
  }
}
MOTION
Frames: 3
Frame Time: 0.04
"""
READER = """USE figures
FRAMERATE 25
NEWFIGURE P.body from 'take.bvh'
TAKEN = READBVH('take.bvh')
FOR frame = 1 to SPAN(TAKEN) DO
  ENACT TAKEN on P.body at frame
  PRINT [V FOREACH V in JOINTS of P.body]
END"""


def turned(vector, *turns):
    """Each turn is an axis and degrees, outermost first."""
    vector = list(vector)
    for axis, degrees in reversed(turns):
        first, second = (axis + 1) % 3, (axis + 2) % 3
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        a, b = vector[first], vector[second]
        vector[first], vector[second] = a * cos - b * sin, a * sin + b * cos
    return vector


def joints(row):
    def add(a, b):
        return [x + y for x, y in zip(a, b)]

    body = list(zip((2, 0, 1), row[3:6]))
    knee = add(row[:3], turned((1, -4, 0.5), *body))
    foot = add(knee, turned((0, -3, 1), *body, *zip((1, 2, 0), row[6:9])))
    return [row[:3], knee, foot, add(row[:3], turned((0, 2, 0), *body))]


class Motion(ProgramTest):
    def setUp(self):
        super().setUp()
        chance = random.Random(9)
        self.rows = [[round(chance.uniform(-170, 170), 2) for _ in range(10)] for _ in range(3)]
        self.take = SKELETON + "".join(" ".join(map(str, row)) + "\n" for row in self.rows)

    def test_the_frame_rate_changes_nothing(self):
        for name, script in SIMULATIONS.items():
            places = [
                json.loads(self.appl("--headless", "--fps", rate, "-e", script).stdout)
                for rate in ("12", "25", "60")
            ]
            for place in places[1:]:
                self.assertLess(math.dist(place, places[0]), 1e-4, name)

    def test_joints_are_where_the_matrices_put_them(self):
        for content in (self.take.encode(), self.take.replace("\n", "\r\n").encode("utf-16")):
            (self.folder / "take.bvh").write_bytes(content)
            lines = self.appl("--headless", "-e", READER).stdout.splitlines()
            self.assertEqual(len(lines), 3)
            for line, row in zip(lines, self.rows):
                for found, wanted in zip(json.loads(line), joints(row), strict=True):
                    self.assertLess(math.dist(found, wanted), 1e-6)

    def test_a_malformed_file_is_refused_with_its_line(self):
        for old, new, place in [
            ("OFFSET 1 -4 0.5", "OFFSET 1 -4 half", "line 6"),
            ("Yrotation Zrotation", "Wrotation Zrotation", "line 7"),
            ("Frame Time: 0.04", "Frame Time: 0", "line 22"),
            ("Frames: 3", "Frames: 4000000000", "line"),
            ("HIERARCHY", "<html>", "line 1"),
        ]:
            (self.folder / "take.bvh").write_text(self.take.replace(old, new))
            message = self.appl("--headless", "-e", READER, status=1).stderr
            self.assertIn("take.bvh", message)
            self.assertIn(place, message)


if __name__ == "__main__":
    unittest.main()
