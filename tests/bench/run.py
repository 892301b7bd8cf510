"""Times each case beside its peer, in turn, and prints the medians: run.py APPL [NAME ...]"""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).parent
ROUNDS = 3


def race(commands: list[list[str]], rounds: int) -> list[tuple[float, str]]:
    """The median seconds of each command, and what it printed."""
    seconds: list[list[float]] = [[] for _ in commands]
    printed = [""] * len(commands)
    for _ in range(rounds):
        for index, command in enumerate(commands):
            start = time.perf_counter()
            printed[index] = subprocess.run(
                command, check=True, capture_output=True, text=True
            ).stdout
            seconds[index].append(time.perf_counter() - start)
    return [(statistics.median(times), text) for times, text in zip(seconds, printed)]


def chosen(folder: str, names: list[str]) -> list[Path]:
    return [
        script
        for script in sorted((HERE / folder).glob("*.appl"))
        if not names or script.stem in names
    ]


def time_vm(appl: str, scripts: list[Path]) -> bool:
    """Whether every program printed what its twin did."""
    print(f"{'program':12}{'appl':>9}{'lua5.4':>9}{'ratio':>8}")
    agreed = True
    ratios = []
    for script in scripts:
        twins = [
            [appl, "run", "--headless", str(script)],
            ["lua5.4", str(script.with_suffix(".lua"))],
        ]
        (ours, answer), (theirs, expected) = race(twins, ROUNDS)
        ratios.append(ours / theirs)
        verdict = "" if answer == expected else f"  WRONG: {answer.strip()}, not {expected.strip()}"
        agreed = agreed and not verdict
        print(f"{script.stem:12}{ours:8.2f}s{theirs:8.2f}s{ratios[-1]:8.2f}{verdict}", flush=True)
    if ratios:
        print(f"{'geometric mean':30}{statistics.geometric_mean(ratios):8.2f}")
    return agreed


def time_films(appl: str, scripts: list[Path]) -> None:
    print(f"\n{'film':12}{'to MP4':>9}{'drawn':>9}{'by Cairo':>10}{'ratio':>8}")
    for script in scripts:
        with tempfile.TemporaryDirectory() as folder:
            render = [appl, "render", str(script)]
            drawn = [*render, "--format", "null", "--threads", "1"]
            results = race(
                [[*render, "-o", f"{folder}/film.mp4"], drawn, [*drawn, "--renderer", "cairo"]], 1
            )
        video, fast, cairo = (seconds for seconds, _ in results)
        print(
            f"{script.stem:12}{video:8.2f}s{fast:8.2f}s{cairo:9.2f}s{fast / cairo:8.2f}", flush=True
        )


def main() -> int:
    appl, *names = sys.argv[1:]
    agreed = time_vm(appl, chosen("vm", names))
    time_films(appl, chosen("films", names))
    return 0 if agreed else 1


if __name__ == "__main__":
    sys.exit(main())
