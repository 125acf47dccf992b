#!/usr/bin/env python3
"""Run check, grep, stats or index as tasks on Apache Spark, and merge their parts.

A task is one run of the tool on one file, or on one shard of a large one. Each attempt at a task
writes to a folder of its own, and only the folder that Spark reports is used. So an attempt that
is lost, or that still runs when it has been repeated, does no harm.
"""

import argparse
import contextlib
import importlib
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, NoReturn

VERSION = "@VERSION@"
DONE, NO, ERROR, BROKEN = range(4)

# Options whose answer is not the sum of the parts' answers, or that the driver itself gives.
REFUSED = {"--shard", "--tally", "--max-count", "--range", "--sample", "--unique", "--merge",
           "--delete", "--verify", "--optimize", "--info", "--list-codes", "--list-fields"}
# Options for reading games. The merge reads none, so it does not get them.
FOR_TASKS = {"--from", "--encoding", "--lang", "--variant", "--start", "--skip-broken",
             "--keep-broken", "--rejects", "--jobs"}
# Options that shape the report of stats, which only the merge prints.
FOR_REPORT = {"--to", "--key", "--limit", "--min-games", "--no-header", "--raw", "--tiebreak",
              "--points", "--system", "--sprt", "--sprt-model"}
# Options that the merge of databases needs.
FOR_INDEX = {"--keep-duplicates", "--memory", "--wait", "--quiet", "--progress"}
# Options that the driver handles itself, such as the output files that all tasks share.
FOR_DRIVER = {"--output", "--rejects", "--save", "--jobs", "--progress"}
COMPRESSED = (".gz", ".zst", ".bz2", ".xz")
# What the summary of check counts, in the singular and the plural.
COUNTED = [(b"game", b"games"), (b"ply", b"plies"), (b"error", b"errors"),
           (b"warning", b"warnings")]

# In each form of a message: what precedes a line's number, and what precedes a game's.
NUMBERINGS = [
    (rb"^.*?:(?=\d+:\d+: (?:error|warning|note): )", rb"^.*?:\d+:\d+: note: in game "),
    (rb'^\{"file":.*?"line":', rb'^\{"file":.*,"game":'),
    (rb"^::\w+ file=[^,]*,line=", rb"^::\w+ file=.* \(game "),
]


class FatalError(Exception):
    """Ends the run with a message and exit status 2."""


class Option(NamedTuple):
    name: str  # the long one
    words: tuple[str, ...]  # the name, and its argument if it takes one
    names_file: bool = False


class Job(NamedTuple):
    tool: str
    program: str
    writer: str  # partie-spark-output, which guards and writes all of the driver's outputs
    options: list[Option]
    database: str  # for index
    files: list[str]
    folder: str  # the folder that relative paths start from

    def has(self, name: str) -> bool:
        return any(option.name == name for option in self.options)

    def value(self, name: str, default: str = "") -> str:
        return ([default] + [o.words[-1] for o in self.options if o.name == name])[-1]

    def words(self, without: set[str]) -> list[str]:
        return [word for o in self.options if o.name not in without for word in o.words]


class Task(NamedTuple):
    number: int
    file: str
    shard: int
    shards: int


class Outcome(NamedTuple):
    task: Task
    status: int
    folder: Path


def read_options(words: Sequence[str], dump: str) -> tuple[list[Option], list[str]]:
    """Splits WORDS into options and operands, as the tool whose --dump-options is DUMP would."""
    rows = [line.split("\t") for line in dump.splitlines()]
    known = {spelling: (row[0], row[2]) for row in rows for spelling in row[:2] if spelling}
    options: list[Option] = []
    operands: list[str] = []
    rest = list(words)
    while rest:
        word = rest.pop(0)
        if word == "--":
            return options, operands + rest
        if word == "-" or not word.startswith("-"):
            operands.append(word)
            continue
        is_long = word.startswith("--")
        spelling, sign, glued = word.partition("=") if is_long else (word[:2], word[2:], word[2:])
        if spelling not in known:
            raise FatalError(f"the tool has no option '{spelling}'")
        name, argument = known[spelling]
        takes_argument = bool(argument)
        if takes_argument and not sign and not rest or sign and is_long and not takes_argument:
            raise FatalError(f"{spelling} takes {'an' if takes_argument else 'no'} argument")
        if takes_argument:
            options.append(Option(name, (name, glued if sign else rest.pop(0)), argument == "FILE"))
        else:
            options.append(Option(name, (name,)))
            rest[:0] = ["-" + glued] if glued else []
    return options, operands


def check_job(job: Job) -> None:
    for option in job.options:
        if option.name in REFUSED:
            raise FatalError(f"{option.name} cannot be spread over tasks")
    if job.tool == "grep" and job.value("--to") in ("html", "table", "markdown"):
        raise FatalError(f"parts in {job.value('--to')} cannot be joined")
    if job.has("--save") and job.has("--output"):
        raise FatalError("--save and --output exclude each other")
    if not job.files:
        raise FatalError("name the files to read; standard input is not shared")
    for file in job.files:
        if not os.path.isfile(file):
            raise FatalError(f"{file}: {'not a plain' if os.path.exists(file) else 'no such'} file")
        if os.path.exists(job.database) and os.path.samefile(job.database, file):
            raise FatalError(f"{file} cannot be added to itself")


def find_program(name: str, folders: Sequence[str]) -> str:
    found = shutil.which(name, path=os.pathsep.join(folders))
    if not found:
        raise FatalError(f"cannot find {name}")
    return os.path.abspath(found)


def make_job(tool: str, words: Sequence[str], tools: str | None) -> Job:
    usual = [str(Path(sys.argv[0]).resolve().parent), *os.get_exec_path()]
    found = find_program("partie-" + tool, [tools] if tools else usual)
    writer = find_program("partie-spark-output", [tools, *usual] if tools else usual)
    dump = subprocess.run([found, "--dump-options"], stdout=subprocess.PIPE, encoding="utf-8")
    options, operands = read_options(words, dump.stdout)
    if any(option.name in ("--help", "--version") for option in options):
        os.execv(found, [found, *words])
    database = operands.pop(0) if tool == "index" and operands else ""
    job = Job(tool, found, writer, options, database, operands, os.getcwd())
    check_job(job)
    return job


def count_shards(job: Job, file: str, task_size: int) -> int:
    """Only PGN, plain or in zstd frames, is split by size. Any other file would be read N times."""
    wanted = -(-os.path.getsize(file) // task_size)
    # In a shard, these two fields would count from the start of the shard.
    has_place = any(re.search(r"\b(number|line)\b", word) for o in job.options if not o.names_file
                    for word in o.words[1:])
    if wanted <= 1 or has_place or job.has("--encoding") or job.has("--from"):
        return 1
    asked = subprocess.run([job.writer, f"--max-shards={wanted}", "--", file],
                           stdout=subprocess.PIPE)
    if asked.returncode != DONE:
        raise FatalError(f"{file}: cannot tell how to divide it")
    return int(asked.stdout)


def plan(job: Job, task_size: int) -> list[Task]:
    tasks: list[Task] = []
    for file in job.files:
        shards = count_shards(job, file, task_size)
        for shard in range(1, shards + 1):
            tasks.append(Task(len(tasks) + 1, file, shard, shards))
    return tasks


def copies_parts(job: Job) -> bool:
    """Whether the output is the tasks' outputs, one after another."""
    return job.tool == "grep" and not job.has("--count") and not job.has("--files-with-matches")


def part_path(job: Job, option: str, folder: Path) -> Path:
    """A task's part of the file that OPTION names. Compressed parts can be joined as they are."""
    suffix = Path(job.value(option)).suffix
    return folder / (option[2:] + (suffix if suffix in COMPRESSED else ""))


def command_for(job: Job, task: Task, folder: Path) -> list[str]:
    withheld = FOR_DRIVER | FOR_REPORT if job.tool == "stats" else FOR_DRIVER
    command = [job.program, *job.words(withheld), "--jobs", job.value("--jobs", "1"),
               "--tally", str(folder / "tally")]
    if task.shards > 1:
        command += ["--shard", f"{task.shard}/{task.shards}"]
    if job.has("--rejects"):
        command += ["--rejects", str(part_path(job, "--rejects", folder))]
    if copies_parts(job):
        command += ["--output", str(part_path(job, "--output", folder))]
        if task.number > 1 and job.value("--to") != "json" and (
                job.has("--fields") or job.value("--to") in ("csv", "tsv")):
            command += ["--no-header"]
    if job.tool == "stats":
        command += ["--save", str(folder / "part")]
    return [*command, "--", *([str(folder / "part")] if job.tool == "index" else []), task.file]


def attempt(job: Job, task: Task, work: Path) -> Outcome:
    """Runs on a worker. It raises only if the tool was killed, since Spark then tries again."""
    folder = Path(tempfile.mkdtemp(prefix=f"{task.number}-", dir=work))
    folder.chmod(work.stat().st_mode)
    with open(folder / "stdout", "wb") as stdout, open(folder / "stderr", "wb") as stderr:
        status = subprocess.run(command_for(job, task, folder), cwd=job.folder,
                                stdin=subprocess.DEVNULL, stdout=stdout, stderr=stderr).returncode
    if status not in (DONE, NO, ERROR, BROKEN):
        raise FatalError(f"{task.file}: partie-{job.tool} ended with status {status}")
    return Outcome(task, status, folder)


def run_on_spark(job: Job, tasks: list[Task], work: Path, master: str | None,
                 settings: list[str]) -> list[Outcome]:
    try:
        pyspark = importlib.import_module("pyspark")
    except ImportError as error:
        raise FatalError(f"{sys.executable} cannot import pyspark; install it, or use --local") \
            from error
    pairs = {"spark.app.name": "partie-" + job.tool, "spark.task.cpus": job.value("--jobs", "1"),
             "spark.log.level": "ERROR", "spark.ui.showConsoleProgress": str(
                 job.has("--progress") or sys.stderr.isatty() and not job.has("--quiet"))}
    pairs.update({"spark.master": master} if master else {})
    pairs.update({name: value for name, _, value in (text.partition("=") for text in settings)})
    os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
    try:
        with pyspark.SparkContext(conf=pyspark.SparkConf().setAll(pairs.items())) as context:
            spread = context.parallelize(tasks, len(tasks))
            return list(spread.map(lambda task: attempt(job, task, work)).collect())
    except Exception as error:
        # The cause is Python's last exception, or else the first lines from Java.
        said = str(error).splitlines() or [repr(error)]
        causes = [line for line in said if re.match(r"[\w.]*Error: ", line)]
        raise FatalError("Spark failed: " + " ".join(causes[-1:] or said[:2])) from error


def add_after(pattern: bytes, amount: int, line: bytes) -> bytes:
    return re.sub(b"(%s)(\\d+)" % pattern, lambda m: b"%s%d" % (m[1], int(m[2]) + amount), line,
                  count=1)


def renumbered(outcomes: list[Outcome], stream: str) -> Iterator[bytes]:
    """The tasks' messages, with lines and games counted from the start of each file."""
    games = lines = 0
    for task, _, folder in outcomes:
        if task.shard == 1:
            games = lines = 0
        place = os.fsencode(task.file) + (b", part %d of %d" % task[2:] if task.shards > 1 else b"")
        with open(folder / stream, "rb") as messages:
            for line in messages:
                for before_line, before_game in NUMBERINGS if task.shard > 1 else []:
                    line = add_after(before_game, games, add_after(before_line, lines, line))
                # The name of a task's own database means nothing to the user.
                line = re.sub(rb"^(partie-index: \d+ games? added.*), \d+ in .*", rb"\1", line)
                note = re.match(rb"partie-\w+: (?=\d+ )", line)
                yield note[0] + printable(place) + b": " + line[note.end():] if note else line
        with contextlib.suppress(FileNotFoundError):
            tally = (folder / "tally").read_text().split()
            games, lines = games + int(tally[-2]), lines + int(tally[-1])


def printable(text: bytes) -> bytes:
    return re.sub(rb"[\0-\10\13\14\16-\37\177]|\r(?!\n)", lambda m: b"\\x%02x" % m[0][0], text)


def print_messages(lines: Iterable[bytes]) -> None:
    """Ignores write errors, so that a closed standard error does not lose the output."""
    with contextlib.suppress(OSError), open(2, "wb", closefd=False) as stream:
        stream.writelines(lines)


def run_program(command: Sequence[str]) -> int:
    """Passes our descriptors on, since an output may be named like /dev/fd/3."""
    status = subprocess.run(command, close_fds=False).returncode
    return status if status in (DONE, NO, BROKEN) else ERROR


def write(job: Job, output: str, words: Sequence[str]) -> int:
    """Runs the writer with WORDS, and with all files that its outputs must not replace."""
    read = [o.words[-1] for o in job.options if o.names_file and o.name not in FOR_DRIVER]
    outputs = [("--output", output), ("--rejects", job.value("--rejects"))]
    return run_program([job.writer, *(f"{name}={file}" for name, file in outputs if file), *words,
                        "--", *filter(None, [job.database, *read, *job.files])])


def check_output(outcomes: list[Outcome]) -> Iterator[bytes]:
    """The output of check: its messages, if they go there, and then one summary for all."""
    totals, is_json = [0] * 4, False
    for line in renumbered(outcomes, "stdout"):
        if re.match(rb'\d+ games?, |\{"games":', line):
            totals = [a + int(b) for a, b in zip(totals, re.findall(rb"\d+", line))]
            is_json = line.startswith(b"{")
        else:
            yield line
    if is_json:
        yield b'{"games":%d,"plies":%d,"errors":%d,"warnings":%d}\n' % tuple(totals)
    else:
        yield b", ".join(b"%d %s" % (n, word[n != 1]) for n, word in zip(totals, COUNTED)) + b"\n"


def keep_parts(job: Job, outcomes: list[Outcome], work: Path) -> None:
    gathered = work / "parts"
    gathered.mkdir()
    digits = max(4, len(str(len(outcomes))))
    for task, _, folder in outcomes:
        os.rename(folder / "part", gathered / f"{task.number:0{digits}}.db")
    shutil.move(gathered, job.database)


def merge_with_tool(job: Job, outcomes: list[Outcome]) -> int:
    parts = [os.path.relpath(o.folder / "part") for o in outcomes]
    words = ["--merge", *job.words(FOR_TASKS), "--"]
    if job.tool == "index":
        words = [*job.words({o.name for o in job.options} - FOR_INDEX), "--", job.database]
    return run_program([job.program, *words, *parts])


def output_parts(job: Job, outcomes: list[Outcome], work: Path) -> list[Path]:
    """The files that make up the output of check or grep."""
    if copies_parts(job):
        return [part_path(job, "--output", o.folder) for o in outcomes]
    with open(work / "merged", "wb") as merged:
        if job.tool == "check":
            merged.writelines(check_output(outcomes))
        else:
            lines = [line for o in outcomes
                     for line in (o.folder / "stdout").read_bytes().splitlines(keepends=True)]
            merged.writelines([b"%d\n" % sum(map(int, lines))] if job.has("--count") else
                              dict.fromkeys(lines))
    return [work / "merged"]


def merge(job: Job, outcomes: list[Outcome], work: Path, keeps_parts: bool) -> int:
    rejected = [f"--rejected={part_path(job, '--rejects', o.folder)}" for o in outcomes
                if job.has("--rejects")]
    if job.tool in ("check", "grep"):
        parts = [f"--part={part}" for part in output_parts(job, outcomes, work)]
        return write(job, job.value("--output"), parts + rejected)
    if keeps_parts:
        keep_parts(job, outcomes, work)
    elif merge_with_tool(job, outcomes) == ERROR:
        return ERROR
    return write(job, os.devnull, rejected) if rejected else DONE


def file_versions(tasks: list[Task]) -> dict[str, tuple[int, int, int]]:
    """Identifies the content of each sharded file, because all tasks must see the same bytes."""
    found = {task.file: os.stat(task.file) for task in tasks if task.shard == 2}
    return {file: (s.st_ino, s.st_size, s.st_mtime_ns) for file, s in found.items()}


def status_of(tool: str, statuses: set[int]) -> int:
    for status in (ERROR, BROKEN):
        if status in statuses:
            return status
    return min(statuses) if tool == "grep" else max(statuses)


def run(job: Job, tasks: list[Task], work: Path, chosen: argparse.Namespace) -> int:
    before = file_versions(tasks)
    # A mistake in the options shows here at once, and only once.
    trial = attempt(job, Task(0, os.devnull, 1, 1), work)
    if trial.status == ERROR:
        outcomes = [trial]
    elif chosen.local:
        outcomes = [attempt(job, task, work) for task in tasks]
    else:
        outcomes = run_on_spark(job, tasks, work, chosen.master, chosen.conf)
    print_messages(renumbered(outcomes, "stderr"))
    status = status_of(job.tool, {outcome.status for outcome in outcomes})
    if status == ERROR:
        return status
    for file, version in file_versions(tasks).items():
        if version != before[file]:
            raise FatalError(f"{file} changed while the tasks read it")
    return ERROR if merge(job, outcomes, work, chosen.keep_parts) == ERROR else status


def size(text: str) -> int:
    match = re.fullmatch(r"([1-9][0-9]*)([KMGT]?)", text.upper())
    if not match:
        raise ValueError(text)
    return int(match[1]) << 10 * " KMGT".index(match[2] or " ")


TOOLS = ("check", "grep", "stats", "index")
OPTIONS = [
    ("--master", "URL", "the Spark master (default: as Spark is configured)"),
    ("--conf", "NAME=VALUE", "set a property of Spark"),
    ("--work", "FOLDER", "a folder for temporary files that all machines share (default: .)"),
    ("--task-size", "SIZE", "split plain or zstd PGN into tasks of this size (default: 1G)"),
    ("--tools", "FOLDER", "where the tools are (default: beside partie-spark, or on PATH)"),
    ("--keep-parts", "", "for index: make DB a folder of parts, for query --db"),
    ("--local", "", "run the tasks here, one after another, without Spark"),
    ("--plan", "", "list the tasks, and run none"),
]


def parse(words: list[str]) -> argparse.Namespace:
    if words == ["--dump-options"]:
        rows = [*OPTIONS, ("--help", "", "show this help"), ("--version", "", "show the version")]
        print("\n".join(f"{name}\t\t{argument}\t\t{text}" for name, argument, text in rows))
        sys.exit(DONE)
    parser = argparse.ArgumentParser(
        "partie-spark", "partie-spark [OPTION...] TOOL [TOOL-OPTION...] [DB] FILE...",
        (__doc__ or "").partition("\n")[0], allow_abbrev=False)
    parser.add_argument("--version", action="version", version="partie-spark " + VERSION)
    for name, argument, text in OPTIONS:
        if argument:
            parser.add_argument(name, metavar=argument, help=text,
                                action="append" if name == "--conf" else "store",
                                type=size if argument == "SIZE" else str)
        else:
            parser.add_argument(name, action="store_true", help=text)
    parser.add_argument("command", nargs=argparse.REMAINDER, metavar="TOOL",
                        help=", ".join(TOOLS) + "; then its options and files")
    parser.set_defaults(conf=[], work=".", task_size=1 << 30)
    chosen = parser.parse_args(words)
    if not chosen.command or chosen.command[0] not in TOOLS:
        parser.error("the tool must be one of " + ", ".join(TOOLS))
    if chosen.keep_parts and chosen.command[0] != "index":
        parser.error("--keep-parts is for index")
    if any("=" not in setting for setting in chosen.conf):
        parser.error("--conf takes NAME=VALUE")
    return chosen


def main(chosen: argparse.Namespace) -> int:
    job = make_job(chosen.command[0], chosen.command[1:], chosen.tools)
    for name, is_given in (("--master", chosen.master), ("--conf", chosen.conf),
                           ("--progress", job.has("--progress") and job.tool in ("check", "grep"))):
        if is_given and chosen.local and not job.has("--quiet"):
            print_messages([f"partie-spark: warning: {name} has no effect with --local\n".encode()])
    if chosen.keep_parts and os.path.lexists(job.database):
        raise FatalError(f"{job.database} exists; --keep-parts makes a new folder")
    if not os.path.isdir(os.path.dirname(job.database.rstrip("/")) or "."):
        raise FatalError(f"{job.database}: its folder does not exist")
    if write(job, job.value("--output") or job.value("--save"), ["--dry-run"]) == ERROR:
        return ERROR
    tasks = plan(job, chosen.task_size)
    if chosen.plan:
        with open(1, "wb", closefd=False) as stream:
            stream.write(b"task\tshard\tfile\n")
            stream.writelines(b"%d\t%d/%d\t%s\n" % (n, k, of, printable(os.fsencode(file)))
                              for n, file, k, of in tasks)
        return DONE
    work = Path(chosen.work, f".partie-spark-{os.urandom(6).hex()}").resolve()
    work.mkdir()
    try:
        return run(job, tasks, work, chosen)
    finally:
        shutil.rmtree(work, ignore_errors=True)


def exit_on_signal(number: int, _: object) -> NoReturn:
    sys.exit(128 + number)


if __name__ == "__main__":
    if sys.stderr is None:  # It was closed, and no other file may get its descriptor.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
        sys.stderr = open(2, "w")
    for fatal in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(fatal) != signal.SIG_IGN:
            signal.signal(fatal, exit_on_signal)
    try:
        sys.exit(main(parse(sys.argv[1:])))
    except BrokenPipeError:
        sys.exit(DONE)
    except (FatalError, OSError) as error:
        print_messages([b"partie-spark: " + printable(os.fsencode(str(error))) + b"\n"])
        sys.exit(ERROR)
