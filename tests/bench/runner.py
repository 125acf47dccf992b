"""Running one command, and measuring it."""

import itertools
import os
import shlex
import shutil
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from jobs import CRITERIA, POSITIONS

MOST_RUNS = 200

# Nothing found, and broken games left out, are answers.
OUR_ANSWERS = (0, 1, 3)


class Missing(Exception):
    """A program is not installed."""


class Failed(Exception):
    """A command did not do its job, so its time means nothing."""


@dataclass(frozen=True)
class Cost:
    cpu: float  # seconds, user and system
    wall: float
    peak: int  # bytes


def overall(costs: list[Cost]) -> Cost:
    """The mean CPU time, the least wall time and the highest peak.

    The least CPU time would favour the shorter command, which fits into a machine's quick spells.
    Wall times are compared with their like, and the least is the nearest to idle cores.
    """
    return Cost(fmean(cost.cpu for cost in costs), min(cost.wall for cost in costs),
                max(cost.peak for cost in costs))


def take_turns(sides: Sequence[Callable[[], Cost | None]], rounds: int,
               seconds: float = 0) -> list[Cost | None]:
    """The cost of each side. They take turns, so that a slow spell of the machine hits all.

    They go on past ROUNDS until SECONDS have passed, since a few short turns say little. A side
    that gives no cost drops out. If the first gives none at all, no other is measured.
    """
    costs: list[list[Cost]] = [[] for _ in sides]
    deadline = time.monotonic() + seconds
    for round_ in itertools.count():
        if round_ >= rounds and (time.monotonic() >= deadline or len(costs[0]) < round_):
            break
        for measure, own in zip(sides, costs):
            if len(own) == round_ and (cost := measure()):
                own.append(cost)
            if not costs[0]:
                break
    return [overall(own) if own else None for own in costs]


@dataclass(frozen=True)
class Command:
    words: list[str]
    good_statuses: tuple[int, ...] = (0,)
    makes: str | None = None  # a prefix of files in the scratch folder to remove first
    undo: list[str] | None = None  # a command that is run after each run, and not timed


class Runner:
    def __init__(self, build: Path, work: Path, seconds: float) -> None:
        self.build = build
        self.work = work
        self.seconds = seconds
        for name, text in CRITERIA.items():
            (work / name).write_text(text)

    def split(self, template: str, file: Path) -> list[str]:
        paths = {"file": file, "work": self.work, "here": Path(__file__).resolve().parent,
                 "build": self.build}
        words = shlex.split(template)
        for name, value in (*paths.items(), *POSITIONS.items()):
            words = [word.replace(f"{{{name}}}", str(value)) for word in words]
        return words

    def ours(self, template: str, file: Path, threads: int, makes: str | None) -> Command:
        partie = str(self.build / "partie")
        words = [partie, *self.split(template, file)]
        options = subprocess.run([*words, "--dump-options"], capture_output=True, text=True,
                                 check=False)
        if "\t-j\t" in options.stdout:
            words.append(f"-j{threads}")
        return Command(words, OUR_ANSWERS, makes)

    def peer(self, template: str, file: Path, makes: str | None = None) -> Command:
        program, *arguments = self.split(template, file)
        path = shutil.which(program, path=os.environ.get("PATH", "") + os.pathsep + "/usr/games")
        if not path:
            raise Missing(f"{program} is not installed")
        return Command([os.path.abspath(path), *arguments], makes=makes)

    def files(self, prefix: str) -> list[Path]:
        return list(self.work.glob(prefix + "*"))

    def remove(self, prefix: str | None) -> None:
        for file in self.files(prefix) if prefix else []:
            file.unlink()

    def once(self, command: Command) -> Cost:
        self.remove(command.makes)
        report, log = self.work / "report", self.work / "stderr"
        with log.open("wb") as errors:
            subprocess.run([self.build / "tests/bench/measure", report, *command.words],
                           stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=errors,
                           check=True)
        status, cpu, wall, kibibytes = report.read_text().split()
        if int(status) not in command.good_statuses:
            self.remove(command.makes)
            said = log.read_text(errors="replace").strip().splitlines()[:1]
            raise Failed(f"{Path(command.words[0]).name} exited {status}: {''.join(said)!r}")
        if command.undo:
            subprocess.run(command.undo, check=True)
        return Cost(float(cpu), float(wall), int(kibibytes) * 1024)

    def repeated(self, command: Command, least_seconds: float = 0) -> Cost:
        """Repeats a short command."""
        seconds = max(self.seconds, least_seconds)
        costs = [self.once(command)]
        while len(costs) < MOST_RUNS and sum(cost.wall for cost in costs) < seconds:
            costs.append(self.once(command))
        return overall(costs)
