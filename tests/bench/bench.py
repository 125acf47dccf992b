#!/usr/bin/env python3
"""Times partie beside its peers, in one run. A ratio is the peer's CPU time over ours at -j1.

Output goes to /dev/null. The exit status is 1 if a command failed; a missed target is only shown.
"""

import argparse
import os
import platform
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path

from analysis import first_games, split_cost
from jobs import (ANALYSE, CACHE_TARGET, INDEX, JOBS, OUR_DATABASE, OURS, PAGE, PEER_DATABASE,
                  PUZZLES_A_SECOND, SECOND_DATABASE, SERVE, THEIRS, THEMES, VARIANT_PLIES, Job)
from lichess_json import write_lichess_json
from puzzles import write_puzzles
from replay_page import seconds_until_usable
from runner import Command, Cost, Failed, Missing, Runner, take_turns
from serve import measure_server, opening_requests

UNPACKERS = {b"\x28\xb5\x2f\xfd": "zstd", b"\x1f\x8b": "gzip", b"BZh": "bzip2"}

SPEED_ROW = "{:<15}{:>9}{:>9}  {:<13}{:>9}{:>9}{:>8}{:>8}  {}"
SCALING_ROW = "{:<15}{:>9}{:>9}{:>9}{:>9}{:>8}{:>8}  {}"


def seconds(value: float) -> str:
    return f"{value:.4f}" if value < 0.1 else f"{value:.3f}" if value < 10 else f"{value:.1f}"


def mebibytes(cost: Cost) -> str:
    return f"{cost.peak / 2**20:.1f}"


def verdict(slow: float, fast: float, target: float | None) -> tuple[str, str, str]:
    ratio = slow / max(fast, 1e-6)
    shown = f"{ratio:.2f}x" if ratio < 10 else f"{ratio:.1f}x"
    if target is None:
        return shown, "", ""
    return shown, f"{target:g}x", "met" if ratio >= target else "MISSED"


def say(line: str = "") -> None:
    print(line.rstrip(), flush=True)


@dataclass
class Bench:
    runner: Runner
    games: Path
    commented: Path | None
    chessbase: Path | None
    extra_peers: list[tuple[str, str]]
    with_peers: bool
    rounds: int
    least_seconds: float
    failed: bool = False
    longest_run: float = 0  # of the job at hand

    def generated(self, variant: str) -> Path:
        path = self.runner.work / f"{variant}.pgn"
        if not path.exists():
            with path.open("wb") as out:
                subprocess.run([self.runner.build / "tests/bench/generate", variant,
                                str(VARIANT_PLIES)], stdout=out, check=True)
        return path

    def as_json(self) -> Path:
        """The games as Lichess's JSON. Beside it, json.pgn has the same tags and moves as PGN."""
        path = self.runner.work / "json.ndjson"
        if not path.exists():
            partie = self.runner.build / "partie"
            write_lichess_json(partie, self.games, path)
            subprocess.run([partie, "convert", path, "-o", path.with_suffix(".pgn")], check=True)
        return path

    def chessbase_with_pgn(self) -> Path:
        """The ChessBase database. Its games are also written to chessbase.pgn."""
        if not self.chessbase:
            raise Missing("no ChessBase database was given")
        pgn = self.runner.work / "chessbase.pgn"
        if not pgn.exists():
            subprocess.run([self.runner.build / "partie", "convert", "-q", self.chessbase,
                            "-o", pgn], check=True)
        return self.chessbase.absolute()

    def file(self, job: Job) -> Path:
        if job.chessbase:
            return self.chessbase_with_pgn()
        if job.as_json:
            return self.as_json()
        if job.variant:
            self.generated("chess")
            return self.generated(job.variant)
        if not job.commented:
            return self.games
        if not self.commented:
            raise Missing("no file with comments was given")
        return self.commented

    def ours(self, job: Job, threads: int = 1) -> Command:
        if job.needs_index and not self.runner.files(OUR_DATABASE):
            self.runner.once(self.ours(INDEX))
        if THEIRS in job.ours and not self.runner.files(PEER_DATABASE):
            self.runner.once(self.peer(INDEX))
        makes = OUR_DATABASE if job is INDEX else None
        command = self.runner.ours(job.ours, self.file(job), threads, makes)
        if job.is_edit:
            undo = self.runner.ours(f"index -q {OURS} --undo", self.file(job), threads, None)
            return replace(command, undo=undo.words)
        return command

    def peer(self, job: Job) -> Command:
        if job.is_edit:
            return self.runner.peer(job.peer, self.file(job), SECOND_DATABASE)
        if THEIRS in job.peer and job.needs_index and not self.runner.files(PEER_DATABASE):
            self.runner.once(self.peer(INDEX))
        return self.runner.peer(job.peer, self.file(job), PEER_DATABASE if job is INDEX else None)

    def extra_peer(self, job: Job, template: str) -> Command:
        return self.runner.peer(template, self.file(job))

    def measure(self, job: Job, command: Callable[[], Command]) -> Cost | None:
        """The cost of the command, or None once it has been said why there is none."""
        try:
            # A turn much shorter than the peer's would see one spell of the machine, not its mean.
            cost = self.runner.repeated(command(), self.longest_run / 2)
            self.longest_run = max(self.longest_run, cost.wall)
            return cost
        except (Missing, Failed) as reason:
            self.explain(job, reason)
            return None

    def explain(self, job: Job, reason: Missing | Failed) -> None:
        failed = isinstance(reason, Failed)
        say(f"{job.name:<15}{'FAILED' if failed else 'skipped'}: {reason}")
        self.failed |= failed

    def in_turns(self, job: Job, commands: list[Callable[[], Command]]) -> list[Cost | None]:
        self.longest_run = 0
        sides = [partial(self.measure, job, each) for each in commands]
        return take_turns(sides, self.rounds, self.least_seconds)

    def compare(self, job: Job) -> None:
        peers: list[tuple[str, float | None, Callable[[], Command]]] = []
        if self.with_peers:
            peers.append((job.peer, job.target, partial(self.peer, job)))
        peers += [(peer, None, partial(self.extra_peer, job, peer))
                  for name, peer in self.extra_peers if name == job.name]
        ours, *others = self.in_turns(job, [partial(self.ours, job), *(peer[2] for peer in peers)])
        if not ours:
            return
        rows = [[Path(peer.split()[0]).name[:12], seconds(theirs.cpu), mebibytes(theirs),
                 *verdict(theirs.cpu, ours.cpu, target)]
                for (peer, target, _), theirs in zip(peers, others) if theirs]
        for cells in rows or [[""] * 6]:
            say(SPEED_ROW.format(job.name, seconds(ours.cpu), mebibytes(ours), *cells))

    def scale(self, job: Job) -> None:
        one, two = self.in_turns(job, [partial(self.ours, job, threads) for threads in (1, 2)])
        if one and two:
            say(SCALING_ROW.format(job.name, seconds(one.wall), mebibytes(one), seconds(two.wall),
                                   mebibytes(two), *verdict(one.wall, two.wall, job.scaling)))

    def analyse(self) -> None:
        """Its peers are its own engine, and its first run. They are timed once, for being slow."""
        try:
            self.runner.peer(ANALYSE.peer, self.games)
            command = self.runner.ours(ANALYSE.ours, first_games(self.runner, self.games), 1, None)
            first, second = split_cost(command), split_cost(command)
        except (Missing, Failed) as reason:
            self.explain(ANALYSE, reason)
            return
        say(SPEED_ROW.format(ANALYSE.name, seconds(first.own), "", "its engine",
                             seconds(first.engine), "",
                             *verdict(first.engine, first.own, ANALYSE.target)))
        say(SPEED_ROW.format("analyse-cached", seconds(second.total), "", "first run",
                             seconds(first.total), "",
                             *verdict(first.total, second.total, CACHE_TARGET)))

    def page(self) -> None:
        try:
            self.runner.peer(PAGE.peer, self.games)
            wall = seconds_until_usable(self.runner, self.games, self.rounds)
        except (Missing, Failed) as reason:
            self.explain(PAGE, reason)
            return
        say(SPEED_ROW.format(PAGE.name, seconds(wall), "", "one second", seconds(1), "",
                             *verdict(1, wall, PAGE.target)))

    def themes(self) -> None:
        """In place of a peer, it has the time that a fixed rate allows."""
        file = self.runner.work / "puzzles.csv"
        count = write_puzzles(self.runner.build / "partie", self.games, file)
        cost, = self.in_turns(THEMES, [partial(self.runner.ours, THEMES.ours, file, 1, None)])
        if cost:
            allowed = count / PUZZLES_A_SECOND
            say(SPEED_ROW.format(THEMES.name, seconds(cost.cpu), mebibytes(cost),
                                 f"{PUZZLES_A_SECOND:,}/s", seconds(allowed), "",
                                 *verdict(allowed, cost.cpu, THEMES.target)))

    def serve(self) -> None:
        """The server has its usual number of threads, so the last -j is left out."""
        try:
            command = self.ours(SERVE).words[:-1]
            paths = opening_requests(self.runner.build / "partie", self.games)
            for name, load in measure_server(command, paths):
                rate = load.answers / load.seconds
                say(SPEED_ROW.format(name, seconds(load.cpu), f"{load.peak / 2**20:.1f}",
                                     f"{load.answers} answers", "", "", f"{rate:.0f}/s",
                                     f"{SERVE.target}/s", verdict(rate, 1, SERVE.target)[2]))
        except (Missing, Failed) as reason:
            self.explain(SERVE, reason)

    def run(self, jobs: list[Job]) -> None:
        say(SPEED_ROW.format("job", "CPU s", "MiB", "peer", "CPU s", "MiB", "ratio", "target", ""))
        for job in jobs:
            if job is ANALYSE:
                self.analyse()
            elif job is SERVE:
                self.serve()
            elif job is THEMES:
                self.themes()
            elif job is PAGE:
                self.page()
            else:
                self.compare(job)

        for owner, prefix in ("partie", OUR_DATABASE), ("Scid", PEER_DATABASE):
            size = sum(file.stat().st_size for file in self.runner.files(prefix))
            if size:
                say(f"{owner}'s database takes {size / 1e6:.1f} MB")

        scaled = [job for job in jobs if job.scaling]
        if scaled:
            say()
            say(SCALING_ROW.format("wall time", "-j1 s", "MiB", "-j2 s", "MiB", "ratio", "target",
                                   ""))
        for job in scaled:
            self.scale(job)


def unpacked(file: Path, copy: Path) -> Path:
    """FILE, or if that is compressed its plain COPY, since the peers read nothing else."""
    with file.open("rb") as stream:
        start = stream.read(4)
    for magic, program in UNPACKERS.items():
        if start.startswith(magic):
            with copy.open("wb") as plain:
                subprocess.run([program, "-dc", file], stdout=plain, check=True)
            return copy
    return file


def describe_machine() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpuinfo.read_text()) if cpuinfo.exists() else None
    return (f"{model[1] if model else platform.machine()}, {os.cpu_count()} CPUs, "
            f"load {os.getloadavg()[0]:.1f}")


def existing_file(text: str) -> Path:
    path = Path(text).expanduser().absolute()
    if not path.is_file():
        raise argparse.ArgumentTypeError(f"{path} is not a file")
    return path


def job_and_command(text: str) -> tuple[str, str]:
    name, _, command = text.partition("=")
    if not command.strip() or all(job.name != name for job in JOBS):
        raise argparse.ArgumentTypeError(f"{text!r} is not JOB=COMMAND for one of the jobs")
    return name, command


def matching_jobs(text: str) -> list[Job]:
    patterns = text.replace(",", " ").split()
    for pattern in patterns:
        if not any(fnmatchcase(job.name, pattern) for job in JOBS):
            raise argparse.ArgumentTypeError(f"no job matches {pattern!r}")
    return [job for job in JOBS if any(fnmatchcase(job.name, pattern) for pattern in patterns)]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, allow_abbrev=False,
        epilog="From make: make bench FILE=... [COMMENTED=...] [ONLY=...] [BENCH_FLAGS=...]. "
        f"The jobs: {', '.join(job.name for job in JOBS)}.")
    add = parser.add_argument
    add("file", metavar="FILE", type=existing_file, help="PGN: plain, zstd, gzip or bzip2")
    add("--commented", metavar="FILE", type=existing_file,
        help="games with a comment on each move, for check-comments")
    add("--chessbase", metavar="FILE", type=existing_file, help="a .cbh file, for check-cbh")
    add("--only", metavar="JOBS", type=matching_jobs, default=JOBS,
        help="names or patterns, such as 'check query*'")
    add("--peer", metavar="JOB=COMMAND", type=job_and_command, action="append", default=[],
        help="time this too; {file} is the games and {work} a scratch folder")
    add("--no-debian-peers", action="store_true", help="time only partie, and any --peer")
    add("--rounds", type=int, default=3,
        help="how often each side has its turn, at least (default: 3)")
    add("--job-seconds", type=float, default=40,
        help="take further turns until a job has run this long (default: 40)")
    add("--seconds", type=float, default=2,
        help="in a turn, repeat a command for about this long (default: 2)")
    add("--build", metavar="FOLDER", type=Path, default=Path.cwd(),
        help="where the tools are (default: here)")
    return parser.parse_args()


def main() -> int:
    options = parse_arguments()
    with tempfile.TemporaryDirectory(prefix="partie-bench.") as folder:
        work = Path(folder)
        games = unpacked(options.file, work / "games.pgn")
        commented = options.commented and unpacked(options.commented, work / "commented.pgn")
        say(f"{options.file.name}, {games.stat().st_size / 1e6:.1f} MB; {describe_machine()}\n")
        runner = Runner(options.build.absolute(), work, options.seconds)
        bench = Bench(runner, games, commented, options.chessbase, options.peer,
                      not options.no_debian_peers, options.rounds, options.job_seconds)
        bench.run(options.only)
    return int(bench.failed)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (OSError, subprocess.CalledProcessError) as trouble:
        print(f"bench: {trouble}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
