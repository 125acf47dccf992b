"""Running commands, and measuring them."""

import os
import shlex
import shutil
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from jobs import CRITERIA, POSITIONS

MOST_RUNS = 200
TURN_SECONDS = 0.5  # a short command is repeated for so long
SLICE_SECONDS = 2  # a long one is paused after so long, if others are to have turns meanwhile

# Nothing found, and broken games left out, are answers.
OUR_ANSWERS = (0, 1, 3)


class Missing(Exception):
    """A program, an input or disk space is lacking."""


class Failed(Exception):
    """A command did not do its job, so its time means nothing."""


@dataclass(frozen=True)
class Cost:
    cpu: float  # seconds, user and system
    wall: float
    peak: int  # bytes
    errors: str = ""  # what a single run wrote to stderr


def overall(costs: list[Cost]) -> Cost:
    """The mean CPU time, the least wall time and the highest peak.

    The least CPU time would favour the shorter command, which fits into a machine's quick spells.
    Wall times are compared with their like, and the least is the nearest to idle cores.
    """
    return Cost(fmean(cost.cpu for cost in costs), min(cost.wall for cost in costs),
                max(cost.peak for cost in costs))


@dataclass(frozen=True)
class Command:
    words: list[str]
    good_statuses: tuple[int, ...] = (0,)
    makes: str | None = None  # a prefix of files in the scratch folder to remove first
    undo: list[str] | None = None  # a command that is run after each run, and not timed


class Measurement:
    """A command that has been started under the program "measure". Use it in a with statement,
    which ends the command if it still runs."""

    def __init__(self, build: Path, command: Command, stdin: int = subprocess.DEVNULL) -> None:
        self.command = command
        self.name = Path(command.words[0]).name
        self.report = tempfile.NamedTemporaryFile("r")
        self.errors = tempfile.TemporaryFile("w+", errors="replace")
        self.process = subprocess.Popen(
            [build / "tests/bench/measure", self.report.name, *command.words], stdin=stdin,
            stdout=subprocess.DEVNULL, stderr=self.errors, start_new_session=True)

    def __enter__(self) -> "Measurement":
        return self

    def __exit__(self, *_: object) -> None:
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
        self.report.close()
        self.errors.close()

    def pause_for(self, action: Callable[[], None]) -> None:
        """Until the command ends, stops it after each slice of time and calls ACTION."""
        while True:
            try:
                self.process.wait(SLICE_SECONDS)
                return
            except subprocess.TimeoutExpired:
                os.killpg(self.process.pid, signal.SIGSTOP)
                action()
                os.killpg(self.process.pid, signal.SIGCONT)

    def cost(self) -> Cost:
        """Waits for the command to end."""
        if self.process.wait() != 0:
            raise Failed(f"{self.name} could not be measured")
        status, cpu, wall, kibibytes = self.report.read().split()
        self.errors.seek(0)
        errors = self.errors.read()
        if int(status) not in self.command.good_statuses:
            first_line = errors.strip().partition("\n")[0]
            raise Failed(f"{self.name} exited {status}: {first_line!r}")
        return Cost(float(cpu), float(wall), int(kibibytes) * 1024, errors)


class Runner:
    def __init__(self, build: Path, work: Path) -> None:
        self.build = build
        self.work = work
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

    def size(self, prefix: str) -> int:
        return sum(file.stat().st_size for file in self.files(prefix))

    def remove(self, prefix: str | None) -> None:
        for file in self.files(prefix) if prefix else []:
            file.unlink()

    def once(self, command: Command, meanwhile: Callable[[], None] | None = None) -> Cost:
        """If MEANWHILE is called, the wall time includes it."""
        self.remove(command.makes)
        with Measurement(self.build, command) as measurement:
            try:
                if meanwhile:
                    measurement.pause_for(meanwhile)
                cost = measurement.cost()
            except Failed:
                self.remove(command.makes)
                raise
        if command.undo:
            subprocess.run(command.undo, check=True)
        return cost


def take_turns(runner: Runner, commands: list[Command], rounds: int, least_seconds: float,
               turn_seconds: float = TURN_SECONDS, pauses: bool = False) -> list[Cost]:
    """The cost of each command. They take turns, so that a slow spell of the machine hits all.

    They go on past ROUNDS until LEAST_SECONDS have passed, since a few short turns say little. With
    PAUSES, the first command also has turns in the middle of a long run of another.
    """
    costs: list[list[Cost]] = [[] for _ in commands]

    def turn(side: int = 0) -> None:
        runs: list[Cost] = []
        while not runs or len(runs) < MOST_RUNS and sum(run.wall for run in runs) < turn_seconds:
            runs.append(runner.once(commands[side], turn if side and pauses else None))
        costs[side].append(overall(runs))

    deadline = time.monotonic() + least_seconds
    while len(costs[-1]) < rounds or time.monotonic() < deadline:
        for side in range(len(commands)):
            turn(side)
    return [overall(own) for own in costs]
