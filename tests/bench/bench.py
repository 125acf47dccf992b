#!/usr/bin/env python3
"""Times partie beside its peers, on more threads, and on ten times the games, in one run.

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
from statistics import median

from analysis import first_games, split_cost
from jobs import (ANALYSE, CACHE_TARGET, COMMENTED_GAME_BYTES, DATABASE_MEGABYTES, INDEX, JOBS,
                  OUR_DATABASE, OURS, PAGE, PARALLEL_JOBS, PEER_DATABASE, PRINTED_A_SECOND,
                  PUZZLES_A_SECOND, SECOND_DATABASE, SERVE, THEIRS, THEMES, TWO_THREADS,
                  VARIANT_PLIES, Job)
from lichess_json import write_lichess_json
from printed import write_printed
from puzzles import write_puzzles
from replay_page import seconds_until_usable
from report import mebibytes, outcome, say, seconds, verdict
from runner import Command, Failed, Missing, Runner, take_turns
from scale import SCALES, Scale, measure_scale
from serve import measure_server, opening_requests

UNPACKERS = {b"\x28\xb5\x2f\xfd": "zstd", b"\x1f\x8b": "gzip", b"BZh": "bzip2"}

SPEED_ROW = "{:<18}{:>9}{:>9}  {:<13}{:>9}{:>9}{:>8}{:>8}  {}"
THREADS_ROW = "{:<18}{:>9}{:>9}{:>9}{:>9}{:>8}{:>8}  {}"
SERIAL_ROW = "{:<18}{:>9}{:>9}{:>8}{:>8}  {}"
SIZE_ROW = "{:<18}{:>9}{:>9}{:>14}{:>12}  {}"
SPEED_HEADER = SPEED_ROW.format("job", "CPU s", "MiB", "peer", "CPU s", "MiB", "ratio", "target",
                                "")
THREADS_HEADER = THREADS_ROW.format("wall time", "-j1 s", "MiB", "-j2 s", "MiB", "ratio", "target",
                                    "")
SERIAL_HEADER = SERIAL_ROW.format("CPU time", "serial s", "all s", "share", "limit", "")
SIZE_HEADER = SIZE_ROW.format("database", "games", "MB", "bytes a game", "limit", "")

# The rows of each table. The scales are tables too, which are chosen only as a whole.
TABLES = {"speed": [job.name for job in JOBS], "sizes": ["size", "size-comments"],
          "threads": [job.name for job in PARALLEL_JOBS],
          "serial": [job.name for job in PARALLEL_JOBS]}
NAMES = list(dict.fromkeys([*TABLES, *(scale.name for scale in SCALES),
                            *(name for rows in TABLES.values() for name in rows)]))

# Figures that are the best or the median of their runs need at least so many.
SEVERAL_RUNS = 3


@dataclass
class Bench:
    runner: Runner
    given_games: Path | None
    commented: Path | None
    chessbase: Path | None
    extra_peers: list[tuple[str, str]]
    with_peers: bool
    rounds: int
    least_seconds: float
    failed: bool = False

    @property
    def games(self) -> Path:
        if not self.given_games:
            raise Missing("no file of games was given")
        return self.given_games

    def compressed(self) -> Path:
        path = self.runner.work / "frames.pgn.zst"
        if not path.exists():
            subprocess.run([self.runner.build / "partie", "grep", "-e", "number > 0", self.games,
                            "-o", path], stderr=subprocess.DEVNULL, check=True)
        return path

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
        if job.compressed:
            return self.compressed()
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

    def attempt(self, name: str, action: Callable[[], None]) -> None:
        """Says why, if ACTION cannot give its rows."""
        try:
            action()
        except (Missing, Failed) as reason:
            failed = isinstance(reason, Failed)
            say(f"{name:<18}{'FAILED' if failed else 'skipped'}: {reason}")
            self.failed |= failed

    def compare(self, job: Job) -> None:
        commands = [self.ours(job)]
        targets: list[float | None] = []

        def add_peer(template: str | None) -> None:
            commands.append(self.runner.peer(template, self.file(job)) if template
                            else self.peer(job))
            targets.append(None if template else job.target)

        if self.with_peers:
            self.attempt(job.name, partial(add_peer, None))
        for name, template in self.extra_peers:
            if name == job.name:
                self.attempt(job.name, partial(add_peer, template))
        ours, *others = take_turns(self.runner, commands, self.rounds, self.least_seconds,
                                   pauses=True)
        rows = [[Path(peer.words[0]).name[:12], seconds(theirs.cpu), mebibytes(theirs),
                 *verdict(theirs.cpu, ours.cpu, target)]
                for peer, theirs, target in zip(commands[1:], others, targets)]
        for cells in rows or [[""] * 6]:
            say(SPEED_ROW.format(job.name, seconds(ours.cpu), mebibytes(ours), *cells))

    def compare_with_rate(self, job: Job, file: Path, count: int, rate: int) -> None:
        """In place of a peer, the job has the time that RATE allows for the COUNT items of FILE."""
        cost, = take_turns(self.runner, [self.runner.ours(job.ours, file, 1, None)], self.rounds,
                           self.least_seconds / 2)
        say(SPEED_ROW.format(job.name, seconds(cost.cpu), mebibytes(cost), f"{rate:,}/s",
                             seconds(count / rate), "",
                             *verdict(count / rate, cost.cpu, job.target)))

    def analyse(self) -> None:
        """Its peers are its own engine, and its first run. They are timed once, for being slow."""
        self.runner.peer(ANALYSE.peer, self.games)
        command = self.runner.ours(ANALYSE.ours, first_games(self.runner, self.games), 1, None)
        first, second = split_cost(command), split_cost(command)
        say(SPEED_ROW.format(ANALYSE.name, seconds(first.own), "", "its engine",
                             seconds(first.engine), "",
                             *verdict(first.engine, first.own, ANALYSE.target)))
        say(SPEED_ROW.format("analyse-cached", seconds(second.total), "", "first run",
                             seconds(first.total), "",
                             *verdict(first.total, second.total, CACHE_TARGET)))

    def page(self) -> None:
        self.runner.peer(PAGE.peer, self.games)
        wall = seconds_until_usable(self.runner, self.games, SEVERAL_RUNS)
        say(SPEED_ROW.format(PAGE.name, seconds(wall), "", "one second", seconds(1), "",
                             *verdict(1, wall, PAGE.target)))

    def serve(self) -> None:
        """The server has its usual number of threads, so the last -j is left out."""
        command = self.ours(SERVE).words[:-1]
        paths = opening_requests(self.runner.build / "partie", self.games)
        for name, load in measure_server(command, paths):
            rate = load.answers / load.seconds
            say(SPEED_ROW.format(name, seconds(load.cpu), f"{load.peak / 2**20:.1f}",
                                 f"{load.answers} answers", "", "", f"{rate:.0f}/s",
                                 f"{SERVE.target}/s", outcome(rate >= SERVE.target)))

    def speed(self, name: str) -> None:
        job = job_named(name)
        partie, file = self.runner.build / "partie", self.runner.work / "items.txt"
        if job is ANALYSE:
            self.analyse()
        elif job is SERVE:
            self.serve()
        elif job is PAGE:
            self.page()
        elif job is THEMES:
            file = file.with_suffix(".csv")
            self.compare_with_rate(job, file, write_puzzles(partie, self.games, file),
                                   PUZZLES_A_SECOND)
        elif job.printed:
            count = write_printed(partie, self.games, job.printed.split(), file)
            self.compare_with_rate(job, file, count, PRINTED_A_SECOND)
        else:
            self.compare(job)

    def size(self, name: str) -> None:
        job = replace(INDEX, ours=INDEX.ours.replace(OUR_DATABASE, SECOND_DATABASE),
                      commented=name == "size-comments")
        self.runner.once(replace(self.ours(job), makes=SECOND_DATABASE))
        games = int(subprocess.run([self.runner.build / "partie", "query", "--all", "--count",
                                    self.runner.work / SECOND_DATABASE], stdout=subprocess.PIPE,
                                   check=True).stdout)

        def say_size(row: str, size: int, *verdict_cells: str) -> None:
            say(SIZE_ROW.format(row, games, f"{size / 1e6:.1f}", f"{size / games:.0f}",
                                *verdict_cells))

        size = self.runner.size(SECOND_DATABASE)
        if job.commented:
            say_size(name, size, f"{COMMENTED_GAME_BYTES} bytes",
                     outcome(size <= COMMENTED_GAME_BYTES * games))
            return
        say_size(name, size, f"{DATABASE_MEGABYTES} MB", outcome(size <= DATABASE_MEGABYTES * 1e6))
        if self.runner.files(PEER_DATABASE):
            say_size("size of Scid's", self.runner.size(PEER_DATABASE), "", "")

    def threads(self, name: str) -> None:
        commands = [self.ours(job_named(name), threads) for threads in (1, 2)]
        one, two = take_turns(self.runner, commands, max(self.rounds, SEVERAL_RUNS),
                              self.least_seconds)
        say(THREADS_ROW.format(name, seconds(one.wall), mebibytes(one), seconds(two.wall),
                               mebibytes(two), *verdict(one.wall, two.wall, TWO_THREADS)))

    def serial(self, name: str) -> None:
        """Runs the copy of the tool that serial_share.c measures."""
        job = job_named(name)
        command = self.ours(job, 2)
        _, tool, *arguments = command.words
        program = self.runner.build / f"tests/bench/serial-{tool}"
        command = replace(command, words=[str(program), *arguments])
        runs = []
        for _ in range(SEVERAL_RUNS):
            found = re.search(r"^serial (\S+) total (\S+)$", self.runner.once(command).errors, re.M)
            if not found:
                raise Failed(f"{program.name} did not give its serial time")
            runs.append((float(found[1]), float(found[2])))
        percent = median(100 * serial / total for serial, total in runs)
        limit = job.serial_percent
        say(SERIAL_ROW.format(name, *(seconds(median(times)) for times in zip(*runs)),
                              f"{percent:.1f}%",
                              *((f"{limit:g}%", outcome(percent <= limit)) if limit else ("", ""))))

    def scale(self, scale: Scale) -> None:
        with tempfile.TemporaryDirectory(dir=self.runner.work) as folder:
            measure_scale(scale, self.runner.build, Path(folder))

    def run(self, chosen: list[str], divisor: int) -> None:
        """CHOSEN has names of tables and of rows. DIVISOR makes the scales smaller."""
        for table, measure, header in [("speed", self.speed, SPEED_HEADER),
                                       ("sizes", self.size, SIZE_HEADER),
                                       ("threads", self.threads, THREADS_HEADER),
                                       ("serial", self.serial, SERIAL_HEADER)]:
            names = [name for name in TABLES[table] if table in chosen or name in chosen]
            if names:
                say(f"\n{header}")
            for name in names:
                self.attempt(name, partial(measure, name))
        for scale in SCALES:
            if scale.name in chosen:
                say()
                divided = replace(scale, games=scale.games // divisor,
                                  memory=max(scale.memory // divisor, 1))
                self.attempt(scale.name, partial(self.scale, divided))


def job_named(name: str) -> Job:
    return next(job for job in JOBS + PARALLEL_JOBS if job.name == name)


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


def matching_names(text: str) -> list[str]:
    patterns = text.replace(",", " ").split()
    for pattern in patterns:
        if not any(fnmatchcase(name, pattern) for name in NAMES):
            raise argparse.ArgumentTypeError(f"no table or job matches {pattern!r}")
    return [name for name in NAMES if any(fnmatchcase(name, pattern) for pattern in patterns)]


def positive_number(text: str) -> int:
    if not text.isdigit() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a positive whole number")
    return int(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, allow_abbrev=False,
        epilog="From make: make bench FILE=... [COMMENTED=...] [ONLY=...] [BENCH_FLAGS=...]. "
        f"The tables and jobs: {', '.join(NAMES)}.")
    add = parser.add_argument
    add("file", metavar="FILE", type=existing_file, nargs="?",
        help="PGN: plain, zstd, gzip or bzip2; the scales need none")
    add("--commented", metavar="FILE", type=existing_file,
        help="games with a comment on each move, for check-comments and size-comments")
    add("--chessbase", metavar="FILE", type=existing_file, help="a .cbh file, for check-cbh")
    add("--only", metavar="NAMES", type=matching_names, default=NAMES,
        help="tables or jobs, such as 'check query*' or 'scale*'")
    add("--peer", metavar="JOB=COMMAND", type=job_and_command, action="append", default=[],
        help="time this too; {file} is the games and {work} a scratch folder")
    add("--no-debian-peers", action="store_true", help="time only partie, and any --peer")
    add("--rounds", type=positive_number, default=1,
        help="how often each side has its turn, at least (default: 1)")
    add("--job-seconds", type=float, default=8,
        help="take further turns until a job has run this long (default: 8)")
    add("--divide-scales", metavar="N", type=positive_number, default=1,
        help="divide the games and the memory of the scales by N, for a quick trial")
    add("--build", metavar="FOLDER", type=Path, default=Path.cwd(),
        help="where the tools are (default: here)")
    options = parser.parse_args()
    if not options.file and options.only is NAMES:
        parser.error("give a FILE of games, or choose the tables that need none")
    return options


def main() -> int:
    options = parse_arguments()
    with tempfile.TemporaryDirectory(prefix="partie-bench.") as folder:
        work = Path(folder)
        games = options.file and unpacked(options.file, work / "games.pgn")
        commented = options.commented and unpacked(options.commented, work / "commented.pgn")
        if games:
            say(f"{options.file.name}, {games.stat().st_size / 1e6:.1f} MB")
        say(describe_machine())
        runner = Runner(options.build.absolute(), work)
        bench = Bench(runner, games, commented, options.chessbase, options.peer,
                      not options.no_debian_peers, options.rounds, options.job_seconds)
        bench.run(options.only, options.divide_scales)
    return int(bench.failed)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (OSError, subprocess.CalledProcessError) as trouble:
        print(f"bench: {trouble}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
