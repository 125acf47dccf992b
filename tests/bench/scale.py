#!/usr/bin/env python3
"""Times the tools that must remember on generated games, beside a tenth of them.

The exit status is 1 if a command failed; a missed target is only shown.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from bench import describe_machine, mebibytes, say, seconds
from jobs import OUR_DATABASE, OURS
from runner import Cost, Failed, Runner

OPENINGS = Path(__file__).resolve().parents[2] / "data/openings.tsv"
SPARE_MEBIBYTES = 64
LEAST_RUNS = 3  # the first alone may pay for memory that a virtual machine has never touched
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


def measure_all(runner: Runner, games: int, memory: int) -> list[Cost]:
    file = runner.work / "games.pgn"
    with file.open("wb") as out:
        subprocess.run([runner.build / "tests/bench/generate", OPENINGS, str(games)], stdout=out,
                       check=True)
    costs = []
    for name, template, _ in JOBS:
        makes = OUR_DATABASE if name == "index" else None
        command = runner.ours(template.replace("{memory}", f"{memory}M"), file, 1, makes)
        costs.append(runner.best(command, LEAST_RUNS))
    size = sum(part.stat().st_size for part in runner.files(OUR_DATABASE))
    say(f"{games} games take {file.stat().st_size / 1e6:.0f} MB as PGN, "
        f"and {size / 1e6:.0f} MB as a database")
    return costs


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--games", type=int, default=2_000_000, help="default: 2000000")
    parser.add_argument("--memory", type=int, default=512, help="in MiB (default: 512)")
    parser.add_argument("--build", metavar="FOLDER", type=Path, default=Path.cwd())
    arguments = parser.parse_args()
    say(describe_machine())
    with tempfile.TemporaryDirectory(prefix="partie-scale.") as work:
        runner = Runner(arguments.build.resolve(), Path(work), seconds=3)
        try:
            small = measure_all(runner, arguments.games // 10, arguments.memory)
            large = measure_all(runner, arguments.games, arguments.memory)
        except Failed as reason:
            say(f"FAILED: {reason}")
            return 1
    say(ROW.format("job", "tenth s", "MiB", "all s", "MiB", "growth", "limit", ""))
    for (name, _, limit), tenth, whole in zip(JOBS, small, large):
        growth = whole.cpu / tenth.cpu
        met = growth <= limit and whole.peak <= (arguments.memory + SPARE_MEBIBYTES) * 2**20
        say(ROW.format(name, seconds(tenth.cpu), mebibytes(tenth), seconds(whole.cpu),
                       mebibytes(whole), f"{growth:.1f}x", f"{limit}x", "met" if met else "MISSED"))
    return 0


if __name__ == "__main__":
    sys.exit(main())
