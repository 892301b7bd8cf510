"""Checks on the cases in scaling/ that ten times the size costs at most fifteen times as much."""

import re
import resource
import shutil
import time
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Callable

from timing import ROUNDS, Run, run

CASES = Path(__file__).parent / "scaling"
REFERENCE = Path(__file__).parents[2] / "docs/reference.md"

LIMIT = 15
TIMEOUT = 5
# The tiny size measures start-up. Unlike an empty script, it loads the case's fonts and modules.
TINY, USUAL, LARGE = 0.01, 1, 10
# A ratio to less than these would be noise. The first few MiB reuse what start-up has freed.
LEAST_SECONDS = 0.015
LEAST_MEBIBYTES = 8

# These seem by their headers to take something large, but take a sound or a picture of fixed size.
EXCUSED = set(
    "BEATS DURATION FADEINTIME FADEOUTTIME GAIN LOUDNESS PLAYSOUND STOPSOUND "
    "COUPLING ENDANGLE FACE HEAD ONDRAG ONPRESS ONRELEASE STARTANGLE "
    "AMBIENT ANIMATION ANIMATIONS DOLLY FALLOFF FIELDOFVIEW FOG FOGCOLOUR LENGTHS "
    "PERSPECTIVE PLAY ROLL ROTATED SWEEP TARGET TOSPACE TUBERADIUS UNFOLLOW URANGE VRANGE "
    "CLIFFCOLOUR FLOWSPACING FLOWTIME HAZE NEWSOLIDARROW ROUGHNESS SEED STEEPNESS SUBDIVISIONS "
    "WATER WATERCOLOUR XRAY "
    "CROSS DOT PARTNAMES ZFORMAT ZRANGE ZSTEP ZTITLE".split()
)


class TooSlow(Exception):
    pass


def seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


@dataclass
class Case:
    name: str
    script: Path

    def run(self, appl: str, times: float) -> Run:
        """Its seconds are the processor's, which other work on the machine disturbs less."""
        drawn = ["render", "--format", "null", "--size", "640x360", "--threads", "1"]
        mode = drawn if self.name.endswith("_drawn") else ["--headless"]
        settings = ["--set", f"case={self.name}", "--set", f"times={times}"]
        timeout = ["timeout", "--foreground", "--signal", "KILL", str(TIMEOUT)]
        start, spent = time.perf_counter(), seconds_of_children()
        try:
            done = run([*timeout, appl, *mode, str(self.script), *settings])
        except SystemExit:
            if time.perf_counter() - start < TIMEOUT:
                raise
            raise TooSlow from None
        return replace(done, seconds=seconds_of_children() - spent)


class Growth:
    def __init__(self, appl: str, case: Case) -> None:
        self.runs: dict[float, list[Run]] = {}
        try:
            # Only a case that seems to break the rule is worth the time of more large runs.
            for _ in range(ROUNDS):
                for times in (TINY, USUAL, TINY, USUAL, LARGE):
                    latest = case.run(appl, times)
                    self.runs.setdefault(times, []).append(latest)
                if not self.over() or self.time_ratio() > 2 * LIMIT:
                    break
        except TooSlow:
            pass

    def cost(self, times: float, measure: Callable[[Run], float]) -> float:
        """Beyond start-up. It takes the least of the runs, since a busy machine only ever adds."""
        return min(map(measure, self.runs[times])) - min(map(measure, self.runs[TINY]))

    def seconds(self, times: float) -> float:
        return self.cost(times, lambda run: run.seconds)

    def time_ratio(self) -> float:
        return self.seconds(LARGE) / max(self.seconds(USUAL), LEAST_SECONDS)

    def memory_ratio(self) -> float:
        usual, large = (self.cost(times, lambda run: run.mebibytes) for times in (USUAL, LARGE))
        return large / max(usual, LEAST_MEBIBYTES)

    def over(self) -> bool:
        return LARGE not in self.runs or max(self.time_ratio(), self.memory_ratio()) > LIMIT

    def cells(self) -> list[object]:
        times = [
            f"{1000 * self.seconds(times):.0f}" if times in self.runs else f">{1000 * TIMEOUT}"
            for times in (USUAL, LARGE)
        ]
        if LARGE not in self.runs:
            return [*times, "", "", "OVER"]
        return [*times, self.time_ratio(), self.memory_ratio(), *(["OVER"] if self.over() else [])]


def takes_something_large(parameters: str) -> bool:
    """A parameter's spelling shows an aggregate or a picture. A text is known by its name."""
    return bool(re.search(r"[$&A-Z]|\b(text|words?|tex|data|record)\b", parameters))


def words_without_a_case() -> list[str]:
    scripts = "".join(script.read_text() for script in CASES.glob("*.appl"))
    used = set(re.findall(r"[A-Z][A-Z0-9]*\b(?!\.)", re.sub(r"//.*", "", scripts)))
    # These topics give the forms of statements, which are not headers.
    forms = r"(?ms)^## HELP (console|definitions|language)$.*?(?=^## )"
    wanted = set()
    for header in re.findall(r"(?m)^- `([^`]+)`", re.sub(forms, "", REFERENCE.read_text())):
        if found := re.search(r"\b[A-Z][A-Z0-9]*\b(?!\.)", header):
            word = found[0]
            rest = header.replace(word, "", 1)
            if word.startswith("NEW"):
                rest = re.sub(r"^ \S+", "", rest)  # What it makes.
            if takes_something_large(re.sub(r"= \S+", "", rest)):
                wanted.add(word)
    return sorted(wanted - used - EXCUSED)


def table(appl: str, names: list[str], folder: Path, row: Callable[..., None]) -> list[str]:
    """Prints the cases that are named, or those of scaling/SUBJECT, and gives its complaints."""
    whole = not names or "scaling" in names
    # Cases write files beside their script.
    scripts = sorted(shutil.copytree(CASES, folder / "scaling").glob("*.appl"))
    complaints, over = [], []
    for script in scripts:
        subject = f"scaling/{script.stem}"
        cases = re.findall(r"(?m)^IF CASE\('(\w+)'", script.read_text())
        chosen = [name for name in cases if whole or subject in names or name in names]
        if chosen:
            row(subject, "usual ms", "ten times", "ratio", "memory")
        for name in chosen:
            try:
                growth = Growth(appl, Case(name, script))
            except SystemExit as failure:
                complaints.append(str(failure))
                continue
            row(name, *growth.cells())
            if growth.over():
                over.append(name)
    if over:
        print(f"Over {LIMIT} times: {' '.join(over)}")
    if whole and (unused := words_without_a_case()):
        complaints.append(f"no case in scaling/ uses {' '.join(unused)}")
    return complaints
