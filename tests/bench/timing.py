"""Runs commands in turn, so that a change in the machine's speed touches all of them alike."""

import os
import signal
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from typing import Callable

ROUNDS = 3


@dataclass
class Run:
    seconds: float
    mebibytes: float
    printed: str
    messages: str

    def stage(self, name: str) -> float:
        """The seconds that --stats gave."""
        lines = (line.split() for line in self.messages.splitlines())
        return next(float(words[1]) for words in lines if words[0] == name)


def run(command: list[str]) -> Run:
    # A child's peak memory starts at its parent's, so it is taken from a parent that is small.
    with tempfile.NamedTemporaryFile("r") as peak:
        start = time.perf_counter()
        done = subprocess.run(
            ["time", "-f", "%M", "-o", peak.name, *command], capture_output=True, text=True
        )
        seconds = time.perf_counter() - start
        if done.returncode != 0:
            raise SystemExit(f"{' '.join(command)} failed:{os.linesep}{done.stderr}")
        return Run(seconds, int(peak.read()) / 1024, done.stdout, done.stderr)


def seconds_to_stop(command: list[str], delay: float) -> float:
    """From a Ctrl-C, so long after the command's first output, until it names its line."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout and process.stderr
        process.stdout.read(1)
        time.sleep(delay)
        start = time.perf_counter()
        process.send_signal(signal.SIGINT)
        message = process.stderr.readline()
        seconds = time.perf_counter() - start
        process.communicate()
    if b"interrupted" not in message:
        raise SystemExit(f"{' '.join(command)} failed: {message.decode()}")
    return seconds


def race(commands: list[list[str]], rounds: int = ROUNDS) -> list[list[Run]]:
    """The runs of each command."""
    turns = [[run(command) for command in commands] for _ in range(rounds)]
    return [list(runs) for runs in zip(*turns)]


def median(runs: list[Run], measure: Callable[[Run], float] = lambda run: run.seconds) -> float:
    return statistics.median(measure(run) for run in runs)
