"""Measures how the time and memory of the tools grow from a tenth of the generated games to all."""

import shutil
import subprocess
from collections import defaultdict
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from jobs import OUR_DATABASE, OURS
from report import mebibytes, outcome, say, seconds
from runner import Command, Cost, Failed, Missing, Runner, overall, take_turns
from streams import Stream, feed_together, generator

FACTOR = 10
TOOL_GROWTH = 11.5
QUERY_GROWTH = 1.5
MEMORY_ALLOWED = 1.25
QUERY_SECONDS = 3
POSITION_COUNT = 20
FIRST_PLY = 8  # of the positions; the others are one ply deeper each
LONG_GAME = 60

ROW = "{:<17}{:>9}{:>8}{:>9}{:>8}{:>8}{:>7}  {}"


@dataclass(frozen=True)
class Tool:
    name: str
    command: str  # what follows "partie"
    disk: int  # about how many bytes of disk it needs for a game


# The database is made last, so that it takes no space from the others.
TOOLS = [
    Tool("sort", "sort -k White,date", 2400),
    Tool("stats", "stats", 20),
    Tool("uniq", "uniq", 2700),
    Tool("index", f"index {OURS}", 1500),
]
BOOK = Tool("book", "book make -o {work}/book.bin", 1500)

# A name, the options of "partie query", and the limit of its growth.
QUERIES = [
    ("query-start", "", QUERY_GROWTH),
    ("query-common", "{common}", QUERY_GROWTH),
    ("query-rare", "'{unique}'", QUERY_GROWTH),
    ("query-over-2000", "--min-elo 2000 --since 2025", None),
    ("query-over-2500", "--min-elo 2500 --since 2025", None),
]


@dataclass(frozen=True)
class Scale:
    name: str
    games: int
    memory: int  # MiB
    tools: list[Tool]
    asks_database: bool


SCALES = [Scale("scale-64M", 2_000_000, 64, [*TOOLS, BOOK], asks_database=False),
          Scale("scale", 20_000_000, 512, TOOLS, asks_database=True)]


def first_games_positions(build: Path) -> list[list[str]]:
    """The position after each ply, of some long games that every run has."""
    games = subprocess.run(generator(build, 10 * POSITION_COUNT), stdout=subprocess.PIPE,
                           check=True).stdout
    table = subprocess.run([build / "partie", "grep", "-e", f"plies >= {LONG_GAME}", "--to=tsv",
                            "--no-header", "--fields=number,epd"], input=games,
                           stdout=subprocess.PIPE, check=True).stdout.decode()
    positions = defaultdict(list)
    for number, epd in (line.split("\t") for line in table.splitlines()):
        positions[number].append(epd)
    return list(positions.values())[:POSITION_COUNT]


def divide_by_disk(scale: Scale, free: int) -> list[list[Tool]]:
    """Groups the tools, in order, so that the files of each group fit on the disk."""
    room = free / (scale.games + scale.games // FACTOR)
    groups: list[list[Tool]] = [[]]
    for tool in scale.tools:
        if tool.disk > room:
            raise Missing(f"{tool.name} needs {free * tool.disk / room / 1e9:.0f} GB in TMPDIR")
        if sum(other.disk for other in groups[-1]) + tool.disk > room:
            groups.append([])
        groups[-1].append(tool)
    return groups


def say_growth(name: str, small: Cost, large: Cost, limit: float | None, fits: bool = True) -> None:
    growth = large.cpu / small.cpu
    cells = (f"{limit:g}x", outcome(growth <= limit and fits)) if limit else ("", "")
    say(ROW.format(name, seconds(small.cpu), mebibytes(small), seconds(large.cpu),
                   mebibytes(large), f"{growth:.2f}x", *cells))


class ScaleRun:
    """The lists have the small size first, and then the large one."""

    def __init__(self, scale: Scale, build: Path, work: Path) -> None:
        self.scale = scale
        self.build = build
        self.games = [scale.games // FACTOR, scale.games]
        self.runners = []
        for games in self.games:
            (work / str(games)).mkdir()
            self.runners.append(Runner(build, work / str(games)))
        lines = first_games_positions(build)
        self.unique = lines[0][LONG_GAME - 1]
        self.positions = [line[FIRST_PLY - 1 + i] for i, line in enumerate(lines)]
        self.matches = work / "matches.tsv"
        self.position_file = work / "positions.epd"
        self.position_file.write_text("".join(f"{epd}\n" for epd in self.positions))

    def commands(self, template: str) -> list[Command]:
        return [runner.ours(template, Path(), 1, None) for runner in self.runners]

    def partie(self, *arguments: str | Path) -> str:
        return subprocess.run([self.build / "partie", *arguments], stdout=subprocess.PIPE,
                              text=True, check=True).stdout

    def time_tools(self, tools: list[Tool], with_grep: bool) -> None:
        pairs = [self.commands(f"{tool.command} --memory {self.scale.memory}M") for tool in tools]
        small, large = ([pair[size] for pair in pairs] for size in (0, 1))
        if with_grep:
            large.append(Command([str(self.build / "partie"), "grep", "-j1", "--positions",
                                  str(self.position_file), "--to=tsv", "--no-header",
                                  "--fields=epd,Site", "-o", str(self.matches)]))
        with ExitStack() as stack:
            tenth = Stream(stack, self.build, self.games[0], small)
            whole = Stream(stack, self.build, self.games[1], large)
            feed_together(tenth, whole, FACTOR)
            for tool, few, many in zip(tools, tenth.costs(), whole.costs()):
                fits = max(few.peak, many.peak) <= self.scale.memory * 2**20 * MEMORY_ALLOWED
                say_growth(tool.name, few, many, TOOL_GROWTH, fits)

    def time_query(self, options: str, least_seconds: float) -> list[Cost]:
        return take_turns(self.runners[0], self.commands(f"query {OURS} {options}"), 2,
                          least_seconds, turn_seconds=0.05)

    def time_queries(self) -> None:
        for name, options, limit in QUERIES:
            small, large = self.time_query(options.replace("{unique}", self.unique), QUERY_SECONDS)
            say_growth(name, small, large, limit)
        pairs = [self.time_query(f"'{epd}'", 0) for epd in self.positions]
        small, large = (overall([pair[size] for pair in pairs]) for size in (0, 1))
        say_growth(f"query-mean-of-{len(pairs)}", small, large, QUERY_GROWTH)

    def say_sizes(self) -> None:
        for runner, games in zip(self.runners, self.games):
            stored = int(self.partie("query", runner.work / OUR_DATABASE, "--all", "--count"))
            if stored != games:
                raise Failed(f"the database has {stored} games of {games}")
            size = runner.size(OUR_DATABASE)
            say(f"{games:,} games make a database of {size / 1e6:.0f} MB, "
                f"{size / games:.0f} bytes a game")

    def check_database(self) -> None:
        database = self.runners[1].work / OUR_DATABASE
        found = defaultdict(set)
        for epd, site in (line.split("\t") for line in self.matches.read_text().splitlines()):
            found[epd].add(site)
        for epd in self.positions:
            sites = self.partie("query", database, epd, "--games", "--to=tsv", "--no-header",
                                "--fields=Site").split()
            count = int(self.partie("query", database, epd, "--count"))
            if sorted(sites) != sorted(found[epd]) or count != len(sites):
                raise Failed(f"query counts {count} games and lists {len(sites)}, "
                             f"grep finds {len(found[epd])}: {epd}")
        sizes = [len(found[epd]) for epd in self.positions]
        say(f"query and grep find the same games for {len(sizes)} positions, "
            f"of {min(sizes):,} to {max(sizes):,} games")
        cost = self.runners[1].once(Command([str(self.build / "partie"), "index", "--verify",
                                             str(database)]))
        say(f"the large database passes --verify, in {seconds(cost.cpu)} CPU s "
            f"and {mebibytes(cost)} MiB")


def measure_scale(scale: Scale, build: Path, work: Path) -> None:
    """WORK is an empty folder in TMPDIR."""
    groups = divide_by_disk(scale, shutil.disk_usage(work).free)
    run = ScaleRun(scale, build, work)
    say(f"{run.games[0]:,} and {run.games[1]:,} games at --memory {scale.memory}M")
    say(ROW.format("job", "tenth s", "MiB", "all s", "MiB", "growth", "limit", ""))
    for tools in groups:
        run.time_tools(tools, with_grep=scale.asks_database and tools is groups[-1])
    if scale.asks_database:
        run.time_queries()
    run.say_sizes()
    if scale.asks_database:
        run.check_database()
