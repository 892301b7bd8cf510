"""The film of section I.A.3 of Baecker's thesis, made in GENESYS with the mouse and keys alone."""

import math

from animator import Animator, arc, blob

GROUND = -0.6


def block(width, height, ripple):
    top = [
        (width * k / 8, GROUND + height + ripple * math.cos(k * math.pi / 4)) for k in range(-8, 9)
    ]
    return [(0, GROUND), (-width, GROUND), *top, (width, GROUND), (0, GROUND)]


def hops(*landings):
    """One place a frame, through (x, y, frames, height) in turn."""
    places = [landings[0][:2]]
    for x, y, frames, height in landings[1:]:
        x0, y0 = places[-1]
        for t in (k / frames for k in range(1, frames + 1)):
            places.append((x0 + (x - x0) * t, y0 + (y - y0) * t + 4 * height * t * (1 - t)))
    return places


class WedgeAndBlock(Animator):
    def face(self, x, y, size, smile):
        eyes = [
            [(x + side * size, y + size), (x + side * size, y + 0.6 * size)] for side in (-1, 1)
        ]
        self.sketch(
            "p", "night", *eyes, arc(x, y - (0.3 if smile > 0 else 0.9) * size, size, -smile * size)
        )

    def draw_background(self):
        self.sketch("f", "sky", [(0, 0)])
        self.sketch("s", "lime", [(-1.85, -1.02), (-1.85, GROUND), (1.85, GROUND), (1.85, -1.02)])
        self.sketch("s", "gold", blob(1.3, 0.62, 0.2, 0.2, 12, 0.16))
        self.sketch(
            "s", "white", *(blob(x, y, 0.26, 0.12, 7, 0.3) for x, y in ((-1.2, 0.62), (-0.4, 0.72)))
        )
        self.face(1.3, 0.61, 0.07, 0.7)
        self.face(-1.2, 0.63, 0.055, -0.5)
        self.face(-0.4, 0.73, 0.055, -0.5)

    def draw_block(self):
        self.add_class("Block")
        for number, (width, height, ripple, smile) in enumerate(
            [
                (0.22, 0.44, 0, 0.4),
                (0.32, 0.24, -0.04, -0.5),
                (0.18, 0.52, 0.03, -0.3),
                (0.42, 0.95, 0, 1),
            ]
        ):
            if number:
                self.keys("n")
            self.sketch("s", "blue", block(width, height, ripple))
            self.face(0, GROUND + 0.55 * height, 0.3 * width * (0.7 if number == 1 else 1), smile)

    def draw_wedge(self):
        self.add_class("Wedge")
        corners = [(0, 0), (-0.18, 0), (0, 0.32), (0.18, 0), (0, 0)]
        self.sketch("s", "rose", [(x - 1.55, y + GROUND) for x, y in corners])
        self.face(-1.55, GROUND + 0.11, 0.04, 0.5)

    def pounce(self):
        low, high = GROUND + 0.15, GROUND + 0.58
        self.keys("m")
        path = hops(
            (-1.55, low),
            (-1.15, low, 10, 0.2),
            (-0.75, low, 10, 0.3),
            (0, high, 19, 0.6),
            (0.8, low, 18, 0.6),
            (1.2, low, 9, 0.2),
            (1.55, low, 8, 0.12),
            (1.55, low, 5, 0),
        )
        self.act(path)

    def correct_the_blow(self):
        self.go_to(40)
        self.keys("a")
        self.stroke((0, 0), (0, -0.1), (0, -0.2))

    def pounce_from_the_right(self):
        self.select(1, 80)
        self.operate("Repeat")
        self.open_track("x")
        self.operate("Flip")
        self.keys("Escape")

    def pounce_for_the_last_time(self):
        low = GROUND + 0.15
        self.span = 300
        self.go_to(161)
        self.keys("m")
        path = hops((-1.55, low), (-1.15, low, 10, 0.2), (-0.75, low, 10, 0.3), (0, 0, 24, 0.75))
        self.act(path)
        self.go_to(203)
        self.keys("0")

    def quiver(self):
        self.choose(2)
        for frame, cel in (
            (40, 2),
            (44, 3),
            (47, 2),
            (50, 1),
            (198, 4),
            (222, 2),
            (226, 3),
            (230, 1),
        ):
            self.go_to(frame)
            self.keys(str(cel))
        self.go_to(255)
        self.keys("1")
        self.select(40, 50)
        self.go_to(108)
        self.tap([12, 13, 16])

    def make_the_film(self):
        for step in (
            self.draw_background,
            self.draw_block,
            self.draw_wedge,
            self.pounce,
            self.correct_the_blow,
            self.pounce_from_the_right,
            self.pounce_for_the_last_time,
            self.quiver,
        ):
            step()
        self.keys("ctrl+s")
        self.enter("sproingboingzap")
