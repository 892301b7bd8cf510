"""Works GENESYS with the mouse and keys alone.

Places in the window are in the pixels of one of 1280 by 720. Those of strokes and gestures are on
the stage.
"""

import math

INKS = "night white grey brown rose orange gold lime green sky blue violet skin".split()
TABS = {"sheet": 34, "tracks": 86, "sound": 138}
TRACKS = "x y angle scale stretch opacity mirror beats".split()
SECTION = "Repeat,Travel on,Reverse,Faster,Slower,Hold,Cut"
OPERATIONS = {
    "sheet": "Cycle on ones,Cycle on twos,In-between,To beats",
    "tracks": "Key,Unkey,Ease,,Smooth,Flip,More,Less",
    "sound": "Add sound,Softer,Louder,Remove,,Beats,Lip-sync,From a file",
}
PANEL = (0x1B, 0x1E, 0x26)


def on_stage(x, y):
    return 628 + 185 * x, 268 - 185 * y


def on_screen(column, row):
    return (column - 640) / 360, (360 - row) / 360


def blob(x, y, width, height, lobes=0, depth=0.0):
    turns = [math.tau * k / 48 for k in range(49)]
    radii = [1 + depth * abs(math.sin(lobes * turn / 2)) for turn in turns]
    return [
        (x + width * r * math.cos(t), y + height * r * math.sin(t)) for t, r in zip(turns, radii)
    ]


def arc(x, y, width, height):
    return [(x + width * k / 4, y + height * (1 - (k / 4) ** 2)) for k in range(-4, 5)]


def place_in_row(left, labels, wanted):
    for label in labels.split(","):
        if label == wanted:
            return left + 12
        left += 21 + 6 * len(label) if label else 10
    return None


class Animator:
    """It waits for the editor by what that draws and writes."""

    def __init__(self, test):
        self.test = test
        test.wait_for_colour(*on_screen(170, 10), PANEL)
        self.left, self.top, _, self.height = test.geometry()
        test.xdotool("windowfocus", "--sync", test.window())
        self.span = 150  # The frames on the timeline's axis.

    def move(self, column, row):
        scale = self.height / 720
        return ["mousemove", round(self.left + column * scale), round(self.top + row * scale)]

    def run(self, *commands):
        self.test.xdotool(*commands, "sleep", 0.15)

    def click(self, column, row):
        self.run(*self.move(column, row), "click", 1)

    def wheel(self, column, row, notches):
        self.run(
            *self.move(column, row),
            "sleep",
            0.05,
            "click",
            "--repeat",
            abs(notches),
            "--delay",
            20,
            4 + (notches < 0)
        )

    def keys(self, *keys):
        for key in keys:
            self.run("key", key)

    def enter(self, text):
        self.test.xdotool("type", text)
        self.keys("Return")

    def drag(self, *places, pause=0):
        moves = [word for place in places[1:] for word in (*self.move(*place), "sleep", pause)]
        self.run(*self.move(*places[0]), "mousedown", 1, *moves, "mouseup", 1)

    def stroke(self, *places):
        self.drag(*(on_stage(*place) for place in places))

    def act(self, places):
        self.drag(*(on_stage(*place) for place in places), pause=1 / 30)

    def tap(self, gaps):
        taps = [word for gap in gaps for word in ("sleep", gap / 30, "key", "t")]
        self.run("key", "t", *taps, "sleep", 0.2, "key", "Return")

    def ink(self, name):
        k = INKS.index(name)
        self.click(21 + 22.2 * (k % 8), 162 + 23 * (k // 8))

    def sketch(self, tool, ink, *strokes):
        self.keys(tool)
        self.ink(ink)
        for stroke in strokes:
            self.stroke(*stroke)

    def on_axis(self, frame):
        return 170 + 1096 * (frame - 0.5) / self.span

    def go_to(self, frame):
        self.click(self.on_axis(frame), 505)

    def select(self, first, last):
        self.drag((self.on_axis(first), 522), (self.on_axis(last), 522))

    def operate(self, label):
        if place_in_row(282, SECTION, label):
            return self.click(place_in_row(282, SECTION, label), 481)
        tab = next(tab for tab, labels in OPERATIONS.items() if label in labels.split(","))
        self.click(TABS[tab], 513)
        return self.click(place_in_row(720, OPERATIONS[tab], label), 481)

    def open_track(self, name):
        k = TRACKS.index(name)
        self.click(TABS["tracks"], 513)
        self.click(45 + 77 * (k % 2), 610 + 23 * (k // 2))

    def choose(self, row):
        """The camera is in row 0, and the frontmost class in row 1."""
        self.click(1120, 108 + 22 * row)

    def add_class(self, name):
        self.keys("c")
        self.choose(1)
        self.enter(name)

    def ride_on(self, row):
        """Counting from 1 among the other classes, from the front."""
        self.click(1170, 80)
        self.click(500, 204 + 29 * row)
