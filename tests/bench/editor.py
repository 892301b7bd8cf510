"""GENESYS in a real window, timed from the pen to the display's own pixels."""

import ctypes
import json
import math
import mmap
import os
import random
import statistics
import struct
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

WIDTH, HEIGHT = 1280, 720
RATE, FRAMES = 30, 1800
INK = bytes.fromhex("3a2622")


def stroke(dice: random.Random) -> dict[str, object]:
    x, y, heading = dice.uniform(-0.2, 0.2), dice.uniform(-0.2, 0.2), dice.uniform(0, math.tau)
    turns = [heading + 0.2 * k for k in range(24)]
    return {
        "xs": [round(x + 0.11 * math.cos(turn), 4) for turn in turns],
        "ys": [round(y + 0.11 * math.sin(turn), 4) for turn in turns],
        "stroke": dice.choice(["#ef476f", "#12b886", "#3a86ff", "#9b5de5"]),
        "fill": None,
        "thickness": 0.008,
    }


def blank_class(name: str) -> dict[str, object]:
    flags = dict.fromkeys(["hidden", "locked", "guide", "pinned", "voiced"], False)
    tracks = {
        **dict.fromkeys(["cel", "scale", "stretch", "mirror", "opacity"], [1]),
        **dict.fromkeys(["x", "y", "angle"], [0]),
    }
    return {
        "name": name,
        "cels": [[]],
        "pivot": [0, 0],
        "beats": [],
        "keys": [],
        "rides": None,
        **flags,
        **tracks,
    }


def movie(classes: int, cels: int) -> dict[str, object]:
    """Behind the classes is a clock: a square at the top that moves two pixels in each frame."""
    dice = random.Random(1)
    square = {
        "xs": [0, 0.05, 0.05, 0],
        "ys": [0.9, 0.9, 1, 1],
        "straight": True,
        "stroke": None,
        "fill": "#22263a",
        "thickness": 0,
    }
    clock = {
        **blank_class("Clock"),
        "cels": [[square]],
        "x": [-1.7 + 2 * (k % 300) / 185 for k in range(FRAMES)],
    }
    cast = [clock]
    for number in range(classes):
        count = len(range(number, cels, classes))
        cast.append(
            {
                **blank_class(f"Class {number}"),
                "cels": [[stroke(dice) for _ in range(100)] for _ in range(count)],
                "cel": [k // 2 % count + 1 for k in range(FRAMES)],
                "x": [
                    round(-1.3 + 0.5 * (number % 6) + 0.1 * math.sin(k / 9), 4)
                    for k in range(FRAMES)
                ],
                "y": [
                    round(-0.55 + 0.6 * (number // 6) + 0.05 * math.cos(k / 7), 4)
                    for k in range(FRAMES)
                ],
                "angle": [round(math.sin(k / 20), 4) for k in range(FRAMES)],
            }
        )
    heading = {
        "format": "genesys-movie",
        "version": 2,
        "rate": RATE,
        "size": None,
        "paper": "white",
    }
    lists: dict[str, list[object]] = {
        key: [] for key in ("palette", "background", "artwork", "sounds")
    }
    return {**heading, **lists, "classes": cast, "camera": blank_class("Camera")}


class Desk:
    """A display whose pixels are read from its memory, and whose mouse is moved by XTest."""

    def __init__(self, name: str, folder: Path) -> None:
        self.xlib, self.xtest = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
        self.xlib.XOpenDisplay.restype = ctypes.c_void_p
        self.display = ctypes.c_void_p(self.xlib.XOpenDisplay(name.encode()))
        with open(folder / "Xvfb_screen0", "rb") as file:
            self.memory = mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ)
        heading = struct.unpack(">25I", self.memory[:100])
        self.start = heading[0] + 12 * heading[19]

    def row(self, y: int, left: int, right: int) -> bytes:
        return self.memory[
            self.start + 4 * (WIDTH * y + left) : self.start + 4 * (WIDTH * y + right)
        ]

    def move(self, x: int, y: int) -> None:
        self.xtest.XTestFakeMotionEvent(self.display, 0, x, y, 0)
        self.xlib.XFlush(self.display)

    def press(self, down: bool) -> None:
        self.xtest.XTestFakeButtonEvent(self.display, 1, down, 0)
        self.xlib.XFlush(self.display)

    def click(self, x: int, y: int) -> None:
        self.move(x, y)
        self.press(True)
        self.press(False)

    def clock(self) -> int:
        return self.row(90, 300, 956).find(INK) // 8


def seconds_until(condition: Callable[[], bool]) -> float:
    start = time.monotonic()
    while not condition():
        if time.monotonic() - start > 60:
            raise TimeoutError("the editor did not answer")
        time.sleep(0.001)
    return time.monotonic() - start


@contextmanager
def editor(appl: str, folder: Path, content: dict[str, object]) -> Iterator[tuple[Desk, float]]:
    """Gives the desk, and the seconds that the movie took to open."""
    (folder / "bench.genesys").write_text(json.dumps(content, separators=(",", ":")))
    (folder / "bench.genesys.autosave").unlink(missing_ok=True)
    screen = ["-screen", "0", f"{WIDTH}x{HEIGHT}x24", "-fbdir", str(folder)]
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", *screen]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        assert server.stdout
        name = ":" + server.stdout.readline().strip()
        desk = Desk(name, folder)
        env = {**os.environ, "DISPLAY": name, "GDK_SCALE": "1"}
        with subprocess.Popen(
            [appl, "genesys", "bench.genesys"],
            cwd=folder,
            env=env,
            stdin=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        ) as program:
            try:
                yield desk, seconds_until(lambda: desk.clock() > 0)
            finally:
                program.terminate()
                program.wait()
                server.terminate()


def play(desk: Desk) -> tuple[float, float]:
    """The frames a second that the playhead passes, and the share of them that are shown."""
    first = desk.clock()
    desk.click(86, 481)
    seconds_until(lambda: desk.clock() > first)
    start, shown = time.monotonic(), set()
    while time.monotonic() - start < 8:
        shown.add(desk.clock())
        time.sleep(0.004)
    desk.click(86, 481)
    shown.discard(-1)
    return (max(shown) - min(shown)) / 8, len(shown) / (max(shown) + 1 - min(shown))


def draw(desk: Desk) -> list[float]:
    """The seconds from each move of the pen to its ink. Each stroke starts as the last is autosaved."""
    delays = []
    for y in range(110, 170, 6):
        desk.move(320, y)
        desk.press(True)
        for x in range(360, 920, 40):
            desk.move(x, y)
            delays.append(seconds_until(lambda: INK in desk.row(y, x - 6, x - 2)))
            time.sleep(random.uniform(0, 0.02))
        desk.press(False)
    return delays


def measure(appl: str, folder: Path, classes: int, cels: int) -> list[float]:
    with editor(appl, folder, movie(classes, cels)) as (desk, opening):
        rate, share = play(desk)
        time.sleep(0.3)
        delays = draw(desk)
        seconds_until((folder / "bench.genesys.autosave").exists)
    spread = [statistics.median(delays), statistics.quantiles(delays, n=20)[-1], max(delays)]
    return [opening, rate, 100 * share, *(1000 * delay for delay in spread)]
