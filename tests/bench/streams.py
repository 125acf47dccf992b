"""Feeds generated games to several measured commands at once, so that they are never stored."""

import fcntl
import os
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

from runner import Command, Cost, Failed, Measurement

OPENINGS = Path(__file__).resolve().parents[2] / "data/openings.tsv"

# With Linux's usual pipe of 64 KiB, the commands would spend much of their time in the kernel.
BLOCK = 1 << 20


def generator(build: Path, games: int) -> list[str]:
    return [str(build / "tests/bench/generate"), str(OPENINGS), str(games)]


def large_pipe() -> tuple[int, int]:
    ends = os.pipe()
    if sys.platform == "linux":
        with suppress(PermissionError):
            fcntl.fcntl(ends[0], fcntl.F_SETPIPE_SZ, BLOCK)
    return ends


class Stream:
    """One generator, and the commands that read its games. Leaving STACK ends them all."""

    def __init__(self, stack: ExitStack, build: Path, games: int, commands: list[Command]) -> None:
        self.block = memoryview(bytearray(BLOCK))
        self.bytes = 0
        self.has_ended = False
        reading, writing = large_pipe()
        self.generator = stack.enter_context(
            subprocess.Popen(generator(build, games), stdout=writing))
        self.source = stack.enter_context(open(reading, "rb"))
        os.close(writing)
        self.measurements = []
        self.pipes = []
        for command in commands:
            reading, writing = large_pipe()
            self.pipes.append(stack.enter_context(open(writing, "wb", buffering=0)))
            self.measurements.append(stack.enter_context(Measurement(build, command, reading)))
            os.close(reading)

    def feed(self) -> None:
        """Passes one block on."""
        size = self.source.readinto(self.block)
        self.bytes += size
        self.has_ended = size == 0
        for pipe, measurement in zip(self.pipes, self.measurements):
            try:
                pipe.write(self.block[:size])
                if self.has_ended:
                    pipe.close()
            except BrokenPipeError:
                measurement.cost()
                raise Failed(f"{measurement.name} did not read all games") from None

    def costs(self) -> list[Cost]:
        if self.generator.wait() != 0:
            raise Failed(f"generate exited {self.generator.returncode}")
        return [measurement.cost() for measurement in self.measurements]


def feed_together(small: Stream, large: Stream, factor: int) -> None:
    """LARGE has FACTOR times the games. Both take the same time, so that a slow spell of the
    machine hits the same share of each."""
    while not (small.has_ended and large.has_ended):
        small_is_due = large.has_ended or small.bytes * factor <= large.bytes
        (small if small_is_due and not small.has_ended else large).feed()
