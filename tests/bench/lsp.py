"""appl lsp beside pylsp: the time from a keystroke in a 2,000-line script to each answer."""

import statistics
import time
from pathlib import Path

from lsp_client import Client, Json

KEYSTROKES = 15
COPIES = 200

APPL_START = "USE plots\nUSE space\nUSE emphasis\nspeed = 2\n"
APPL_PART = """// Moves a ring of dots.
DEFINE RING{n} P.0 by reach over frames = 1s
  FOR k = 1 to 12 DO
    angle = k * 30deg + speed * SIN(k / {n})
    MOVE P.0 to reach * COS(angle), reach * SIN(angle) over frames using SMOOTH
  END
END
NEWCIRCLE P.dot{n} at 0,{n} / 400 WITH RADIUS 0.1, FILL 'tomato'
IF X of P.dot{n} < speed THEN ANIMATE OPACITY of P.dot{n} to 0.5 over 2s
RING{n} P.dot{n} by 0.5
"""
PYTHON_START = "import math\nimport turtle\nimport random\nspeed = 2\n"
PYTHON_PART = """# Moves a ring of dots.
def ring{n}(pen, reach, frames=24):
    for k in range(12):
        angle = k * math.pi / 6 + speed * math.sin(k / {n})
        pen.goto(reach * math.cos(angle), reach * math.sin(angle))
    pen.speed(frames)

dot{n} = turtle.Turtle("circle")
if dot{n}.xcor() < speed: dot{n}.fillcolor(random.choice(["tomato"]))
ring{n}(dot{n}, 0.5)
"""


def time_answers(command: list[str], file: Path, start: str, part: str) -> dict[str, list[float]]:
    """In milliseconds. Each is asked of the `speed` in a line at the middle of the file."""
    text = start + "".join(part.format(n=n + 1) for n in range(COPIES))
    file.write_text(text)
    lines = text.splitlines()
    line = next(at for at in range(len(lines) // 2, len(lines)) if "< speed" in lines[at])
    place = {"position": {"line": line, "character": lines[line].index("speed") + 2}}
    questions: dict[str, Json] = {
        "completion": place,
        "hover": place,
        "definition": place,
        "references": {**place, "context": {"includeDeclaration": True}},
        "rename": {**place, "newName": "haste"},
        "documentSymbol": {},
        "diagnostics": {},
    }
    client, uri = Client(command), file.as_uri()
    client.initialize(file.parent, {})
    client.open(uri, text, file.suffix[1:])
    client.diagnostics(uri)
    times: dict[str, list[float]] = {method: [] for method in questions}
    end = {"line": 3, "character": 9}
    for version, method in enumerate(reversed(KEYSTROKES * [*questions]), 2):
        if method == "diagnostics":
            # Whatever the last keystroke set off must have come first.
            time.sleep(0.7)
            client.ask("hover", uri, **place)
            client.notices.clear()
        began = time.perf_counter()
        client.change(uri, version, {"range": {"start": end, "end": end}, "text": "0"})
        if method == "diagnostics":
            client.diagnostics(uri)
        elif not client.ask(method, uri, **questions[method]):
            raise SystemExit(f"{command[0]} gave no answer to {method}")
        times[method].append(1000 * (time.perf_counter() - began))
    client.close()
    return times


def report(appl: str, folder: Path) -> None:
    ours = time_answers([appl, "lsp"], folder / "film.appl", APPL_START, APPL_PART)
    theirs = time_answers(["pylsp"], folder / "film.py", PYTHON_START, PYTHON_PART)
    print(f"{'after a keystroke':18} {'median':>9} {'slowest':>9} {'pylsp':>9}")
    for method, times in ours.items():
        figures = statistics.median(times), max(times), statistics.median(theirs[method])
        print(f"{method:18}" + "".join(f"{each:7.0f} ms" for each in figures))
