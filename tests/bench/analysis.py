"""Measures what partie analyse adds to the time of its engine, and what its cache saves."""

import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

from runner import Command, Failed, Runner

GAMES = 10


@dataclass(frozen=True)
class SplitCost:
    """CPU seconds, user and system."""

    own: float
    engine: float

    @property
    def total(self) -> float:
        return self.own + self.engine


def first_games(runner: Runner, file: Path) -> Path:
    sample = runner.work / "sample.pgn"
    subprocess.run([runner.build / "partie", "grep", f"--max-count={GAMES}", "-o", sample, file],
                   check=True)
    return sample


def split_cost(command: Command) -> SplitCost:
    """wait4 adds a process's children to it, so the times are read from /proc before that."""
    with subprocess.Popen(command.words, stdout=subprocess.DEVNULL) as process:
        os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
        fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    if process.returncode != 0:
        raise Failed(f"partie analyse exited {process.returncode}")
    user, system, child_user, child_system = (int(ticks) / os.sysconf("SC_CLK_TCK")
                                              for ticks in fields[11:15])
    return SplitCost(user + system, child_user + child_system)
