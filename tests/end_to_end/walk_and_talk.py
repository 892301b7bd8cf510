"""A cut-out figure walks on and speaks: the scene of docs/genesys.md, with the mouse and keys alone."""

import math

from animator import TABS, Animator, arc, blob

GROUND = -0.72
START = -1.25
HIP = GROUND + 0.4
MOUTH = (START + 0.08, HIP + 0.27)


class WalkAndTalk(Animator):
    def draw_the_land(self):
        self.sketch("f", "sky", [(0, 0)])
        hills = [(x / 10, -0.25 + 0.16 * math.sin(0.24 * x + 1)) for x in range(-21, 22)]
        self.sketch("s", "green", [(-2.1, -0.9), *hills, (2.1, -0.9)])
        self.keys("b")
        self.click(372, 58)  # Filled.
        self.sketch("b", "lime", [(-2.1, GROUND + 0.12), (2.1, -1.03)])
        self.sketch("q", "gold", [(1.05, 0.8), (1.4, 0.45)])
        self.sketch(
            "s", "white", blob(-0.75, 0.66, 0.27, 0.09, 7, 0.35), blob(0.3, 0.5, 0.2, 0.06, 6, 0.35)
        )

    def draw_the_legs(self):
        self.add_class("Far leg")
        leg = [(START, HIP), (START, GROUND + 0.03), (START, GROUND), (START + 0.13, GROUND)]
        self.keys("p")
        self.click(305, 58)  # A thicker line.
        self.sketch("p", "night", leg)
        self.keys("y")
        self.stroke((START, HIP))
        self.click(1141, 80)  # A copy of the class.
        self.choose(1)
        self.enter("Near leg")

    def draw_the_body(self):
        self.add_class("Body")
        self.click(283, 58)  # A thinner line.
        # The outline is not quite closed.
        outline = blob(START, HIP + 0.33, 0.3, 0.38)
        self.sketch("p", "night", outline[12:-1] + outline[:12])
        self.sketch("f", "orange", [(START, HIP + 0.3)])
        eyes = [(START + dx, HIP + 0.45) for dx in (-0.02, 0.15)]
        self.sketch(
            "q", "white", *([(x - 0.055, y + 0.07), (x + 0.055, y - 0.07)] for x, y in eyes)
        )
        self.sketch(
            "p", "night", *([(x + 0.02, y + 0.015), (x + 0.02, y - 0.015)] for x, y in eyes)
        )
        self.stroke(*arc(START - 0.07, HIP + 0.72, 0.09, 0.08))

    def draw_the_mouth(self):
        self.add_class("Mouth")
        x, y = MOUTH
        self.sketch("p", "night", arc(x, y, 0.08, -0.035))
        for depth in (0.06, 0.12):
            self.keys("n")
            self.sketch("q", "night", [(x - 0.07, y + 0.01), (x + 0.07, y - depth)])

    def join_the_figure(self):
        self.ride_on(1)
        for row in (3, 4):
            self.choose(row)
            self.ride_on(2)

    def swing(self, row, angle):
        self.choose(row)
        for frame, turn in ((1, angle), (11, -2 * angle), (21, 2 * angle)):
            self.go_to(frame)
            start = math.radians(angle if frame == 11 else -angle if frame == 21 else 0)
            ends = (start, start + math.radians(turn))
            self.stroke(*((START + 0.36 * math.sin(a), HIP - 0.36 * math.cos(a)) for a in ends))

    def take_a_stride(self):
        self.keys("k", "r")
        self.swing(3, 28)
        self.swing(4, -28)
        self.choose(2)
        self.keys("m")
        self.click(345, 58)  # At an even speed.
        self.stroke((START - 0.2, HIP + 0.3), (START + 0.25, HIP + 0.3))
        self.click(TABS["tracks"], 513)

    def walk_on(self):
        self.select(1, 20)
        for _ in range(2):
            self.operate("Travel on")
        self.keys("Escape")

    def speak(self):
        self.go_to(66)
        self.operate("Add sound")
        self.enter("line.wav")
        self.choose(1)
        self.operate("Lip-sync")

    def move_in(self):
        self.choose(0)
        self.go_to(50)
        self.operate("Key")
        self.go_to(80)
        self.keys("g")
        self.click(285, 58)  # Smoothly.
        self.stroke((1, 0), (0.72, 0))
        self.keys("m")
        self.stroke((0, 0), (0.1, -0.1))

    def export(self):
        self.keys("ctrl+s")
        self.enter("walk")
        self.keys("ctrl+e")
        self.click(795, 335)  # A quarter of the size.

    def steps(self):
        return [
            self.draw_the_land,
            self.draw_the_legs,
            self.draw_the_body,
            self.draw_the_mouth,
            self.join_the_figure,
            self.take_a_stride,
            self.walk_on,
            self.speak,
            self.move_in,
            self.export,
        ]
