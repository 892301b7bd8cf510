"""The tables for Blake's methods. Each scene runs beside itself with its method turned off."""

from pathlib import Path
from typing import Callable

from timing import Run, median, race, run

SCENES = Path(__file__).parent / "detail"


class Detail:
    def __init__(self, appl: str, folder: Path, row: Callable[..., None]) -> None:
        self.appl = appl
        self.folder = folder
        self.row = row

    def film(self, scene: str, *settings: str) -> list[str]:
        flags = [word for setting in settings for word in ("--set", setting)]
        return [self.appl, "render", str(SCENES / f"{scene}.appl"), *flags]

    def timed(self, scene: str, *settings: str, threads: int = 1) -> list[str]:
        flags = ["--format", "null", "--stats", "--threads", str(threads)]
        return [*self.film(scene, *settings), *flags]

    def table(self) -> None:
        self.row("Table 6.1", "facets", "fewer", "draw ms", "faster")
        sizes = (0, 32, 16, 8, 4)
        turns = race([self.timed("table", f"facetsize={size}") for size in sizes])
        for size, runs in zip(sizes, turns):
            facets, most = (int(each[0].stage("facets")) for each in (runs, turns[0]))
            own, slowest = (milliseconds(each, "draw") for each in (runs, turns[0]))
            self.row(f"FACETSIZE {size}", facets, most / facets, own, slowest / own)

    def flight(self) -> None:
        self.row("flight", "facets", "frames/s", "MiB")
        settings = ("method=TRUE", "method=FALSE")
        turns = race([self.timed("flight", setting, threads=2) for setting in settings])
        for setting, runs in zip(settings, turns):
            rate = 1000 / milliseconds(runs, "elapsed")
            self.row(setting, int(runs[0].stage("facets")), rate, runs[0].mebibytes)

    def walkers(self) -> None:
        self.row("walkers", "1,000 ms", "10,000 ms", "ratio", "script ms", "MiB")
        for setting in ("method=TRUE", "method=FALSE"):
            turns = race([self.timed("walkers", setting, f"times={times}") for times in (1, 10)])
            few, many = (milliseconds(runs, "capture", "draw") for runs in turns)
            script = milliseconds(turns[1], "script")
            self.row(setting, few, many, many / few, script, turns[1][0].mebibytes)

    def zoom(self) -> None:
        self.row("zoom", "parts", "ms a frame")
        depths = (0, 30, 100)
        turns = race([self.timed("zoom", f"halvings={depth}") for depth in depths])
        for depth, runs in zip(depths, turns):
            whole = milliseconds(runs, "script", "capture", "draw")
            self.row(f"2^{depth}", int(runs[0].stage("parts")), whole)

    def cards(self, compare: Callable[[list[str]], float]) -> None:
        self.row("cards", "reused ms", "afresh ms", "faster", "PSNR")
        for size in (0.028, 0.014):
            settings = [(f"method={way}", f"fontsize={size}") for way in ("TRUE", "FALSE")]
            turns = race([self.timed("cards", *each) for each in settings])
            reused, afresh = (milliseconds(runs, "draw") for runs in turns)
            inputs = []
            for each in settings:
                frames = str(self.folder / each[0] / "%d.png")
                run([*self.film("cards", *each), "--frames", "1-30", "-o", frames])
                inputs += ["-i", frames]
            self.row(f"FONTSIZE {size}", reused, afresh, afresh / reused, compare(inputs))


def milliseconds(runs: list[Run], *stages: str) -> float:
    """For each frame."""
    return median(runs, lambda run: 1000 * sum(map(run.stage, stages)) / run.stage("frames"))
