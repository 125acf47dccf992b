#!/usr/bin/env python3
"""Times the tools that must remember on generated games, beside a tenth of them.

The exit status is 1 if a command failed; a missed target is only shown.
"""

import argparse
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from bench import describe_machine, mebibytes, say, seconds
from jobs import OUR_DATABASE, OURS
from runner import Cost, Failed, Runner, take_turns

OPENINGS = Path(__file__).resolve().parents[2] / "data/openings.tsv"
SPARE_MEBIBYTES = 64
ROUNDS = 3
TURN_SECONDS = 5
GAMES = "games.pgn"
ROW = "{:<13}{:>9}{:>8}{:>9}{:>8}{:>8}{:>7}  {}"

# A name, what follows "partie", and how many times longer ten times the games may take.
JOBS = [
    ("index", f"index {OURS} {{file}} --memory {{memory}}", 12),
    ("query-start", f"query {OURS}", 2),
    ("query-common", f"query {OURS} {{common}}", 2),
    ("query-rare", f"query {OURS} {{rare}}", 2),
    ("sort", "sort -k White,date {file} --memory {memory}", 12),
    ("uniq", "uniq {file} --memory {memory}", 12),
    ("book", "book make -o {work}/book.bin {file} --memory {memory}", 12),
]


def prepare(build: Path, work: Path, games: int) -> Runner:
    work.mkdir()
    with (work / GAMES).open("wb") as out:
        subprocess.run([build / "tests/bench/generate", OPENINGS, str(games)], stdout=out,
                       check=True)
    return Runner(build, work, TURN_SECONDS)


def measure(runner: Runner, template: str, makes: str | None) -> Cost:
    return runner.repeated(runner.ours(template, runner.work / GAMES, 1, makes))


def report(runners: list[Runner], memory: int) -> None:
    say(ROW.format("job", "tenth s", "MiB", "all s", "MiB", "growth", "limit", ""))
    for name, template, limit in JOBS:
        command = template.replace("{memory}", f"{memory}M")
        makes = OUR_DATABASE if name == "index" else None
        tenth, whole = take_turns([partial(measure, each, command, makes) for each in runners],
                                  ROUNDS)
        assert tenth and whole  # a failure is raised
        growth = whole.cpu / tenth.cpu
        met = growth <= limit and whole.peak <= (memory + SPARE_MEBIBYTES) * 2**20
        say(ROW.format(name, seconds(tenth.cpu), mebibytes(tenth), seconds(whole.cpu),
                       mebibytes(whole), f"{growth:.1f}x", f"{limit}x", "met" if met else "MISSED"))
    for runner in runners:
        size = sum(part.stat().st_size for part in runner.files(OUR_DATABASE))
        say(f"{(runner.work / GAMES).stat().st_size / 1e6:.0f} MB of PGN "
            f"make a database of {size / 1e6:.0f} MB")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--games", type=int, default=2_000_000, help="default: 2000000")
    parser.add_argument("--memory", type=int, default=512, help="in MiB (default: 512)")
    parser.add_argument("--build", metavar="FOLDER", type=Path, default=Path.cwd())
    arguments = parser.parse_args()
    say(describe_machine())
    with tempfile.TemporaryDirectory(prefix="partie-scale.") as work:
        build = arguments.build.resolve()
        runners = [prepare(build, Path(work, "tenth"), arguments.games // 10),
                   prepare(build, Path(work, "all"), arguments.games)]
        try:
            report(runners, arguments.memory)
        except Failed as reason:
            say(f"FAILED: {reason}")
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
