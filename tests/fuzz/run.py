"""Runs libFuzzer on each target in turn, and says what it found."""

import argparse
import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]

# Each target's longest input in bytes, and the project's files that it starts from.
TARGETS: dict[str, tuple[int, list[str]]] = {
    "source": (2000, ["tests/scripts/**/*.appl", "examples/*.appl"]),
    "record": (1000, ["tests/scripts/**/*.input"]),
    "saved": (12000, ["tests/scripts/saving/*.json"]),
    "svg": (3000, ["examples/**/*.svg"]),
    "path": (300, []),
    "csv": (1000, ["examples/**/*.csv"]),
    "json": (1000, ["examples/parts/*.json"]),
    "bvh": (2000, []),
    "gltf": (4000, []),
    "obj": (1000, ["tests/crossing/kinds/*.obj"]),
    "stl": (1000, []),
    "image": (2000, []),
    "markup": (300, []),
    "tex": (200, []),
    "typeset": (6000, []),
    "page": (4000, []),
    "movie": (2000, []),
    "shader": (200, []),
    "typing": (600, ["tests/scripts/mistakes/*.appl", "tests/scripts/types/*.appl"]),
    "server": (2500, []),
    "programs": (600, []),
    "calls": (400, []),
}


def seed(corpus: Path, target: str) -> None:
    corpus.mkdir(parents=True, exist_ok=True)
    patterns = [
        *TARGETS[target][1],
        f"tests/fuzz/seeds/{target}/*",
        f"tests/fuzz/findings/{target}/*",
    ]
    for pattern in patterns:
        for path in ROOT.glob(pattern):
            shutil.copy(path, corpus / f"{path.parent.name}-{path.name}")


def fuzz(program: Path, target: str, seconds: int) -> bool:
    folder = program.parent / "runs" / target
    seed(folder / "corpus", target)
    # The sanitizers fail to start under the wider address randomisation of newer kernels.
    plainly = ["setarch", "-R"] if subprocess.call(["setarch", "-R", "true"]) == 0 else []
    flags = [
        f"-max_total_time={seconds}",
        f"-max_len={TARGETS[target][0]}",
        "-len_control=0",
        "-detect_leaks=0",  # After each input it is very slow. They are still found at the end.
        "-timeout=30",
        "-rss_limit_mb=3000",
        "-print_final_stats=1",
    ]
    environment = {
        **os.environ,
        "APPL_FUZZ_TARGET": target,
        "LSAN_OPTIONS": f"suppressions={HERE / 'leaks.txt'}",
        "UBSAN_OPTIONS": "print_stacktrace=1",
    }
    log = folder / "log.txt"
    with log.open("wb") as output:
        command = [*plainly, str(program), *flags, "corpus"]
        status = subprocess.call(command, cwd=folder, env=environment, stderr=output)
    runs = re.findall(r"number_of_executed_units: (\d+)", log.read_text(errors="replace"))
    verdict = "no finding" if status == 0 else f"a finding; see {log}"
    print(f"{target:9} {int(runs[-1]) if runs else 0:>11,} inputs, {verdict}", flush=True)
    return status == 0


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev fuzz", description=__doc__)
    parser.add_argument("program", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("targets", nargs="*", help=f"by default all: {' '.join(TARGETS)}")
    parser.add_argument("--seconds", type=int, default=600, help="for each target")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="targets at once")
    arguments = parser.parse_intermixed_args()
    if unknown := set(arguments.targets) - set(TARGETS):
        parser.error(f"there is no target {', '.join(sorted(unknown))}")
    program = arguments.program.resolve()
    with ThreadPoolExecutor(arguments.jobs) as pool:
        verdicts = pool.map(
            lambda target: fuzz(program, target, arguments.seconds), arguments.targets or TARGETS
        )
        return 0 if all(list(verdicts)) else 1


if __name__ == "__main__":
    sys.exit(main())
