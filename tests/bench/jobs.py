"""The jobs of the benchmark: our command, the Debian peer's, and the ratio that we aim at.

A command is split as a shell would split it, and then these are filled in: {file} the games,
{work} a scratch folder, {here} this folder, {build} that of the tools,
and {common} and {rare} the two positions below.
"""

from dataclasses import dataclass

POSITIONS = {
    # The Najdorf, which some 3% of master games reach, and a position of two games.
    "common": "rnbqkb1r/1p2pppp/p2p1n2/8/3NP3/2N5/PPP2PPP/R1BQKB1R w KQkq - 0 6",
    "rare": "r1rb2k1/3q1p1p/3np1p1/p2p4/P1nP4/1R1BP2P/Q4PP1/1RN1B1K1 w - - 16 31",
}

# Files in {work}, since pgn-extract takes these criteria only from files.
CRITERIA = {
    "position.txt": f'FEN "{POSITIONS["rare"]}"\n',
    "material.txt": "rb r\n",
}


@dataclass(frozen=True)
class Job:
    name: str
    ours: str  # what follows "partie"
    peer: str
    target: float  # the peer's CPU time over ours
    commented: bool = False  # runs on the file with many comments
    variant: str | None = None  # runs on generated games of this variant
    as_json: bool = False  # runs on the games written as Lichess's JSON
    chessbase: bool = False  # runs on the ChessBase database
    needs_index: bool = False
    is_edit: bool = False  # it changes the database, and is undone after each run
    printed: str | None = None  # runs on printed games, written with these options of convert
    compressed: bool = False  # runs on the games in frames of zstd
    serial_percent: float | None = None  # the most of its time that only one thread can do


EXTRACT = "pgn-extract -s"
SCID = "tkscid {here}/scid.tcl"
MATERIAL = "--material 'KRB v KR' --either-color"

# Each side's files in {work} begin with its prefix, and are removed before it indexes again.
OUR_DATABASE = "ours.db"
PEER_DATABASE = "scid"
SECOND_DATABASE = "second.db"  # ours, built afresh as the peer of an edit
OURS = "{work}/" + OUR_DATABASE
THEIRS = "{work}/" + PEER_DATABASE

INDEX = Job("index", f"index {OURS} --keep-duplicates {{file}}",
            f"{SCID} import {THEIRS} {{file}}", 6, serial_percent=10)

# analysis.py measures this one. Its first run may take 2% of its engine's time, and a second run a
# twentieth of the first.
ANALYSE = Job("analyse", "analyse --nodes 10000 --cache {work}/analysis.db {file}", "stockfish", 50)
CACHE_TARGET = 20

# This has no peer. Its target is a number of answers a second.
SERVE = Job("serve", f"serve --port 0 {OURS}", "", 2000, needs_index=True)

# replay_page.py measures this one, by the clock. Its peer is one second.
PAGE = Job("page", "convert --to html {file}", "chromium", 1)

# Each of these gets a file of random games, with as many plies as the one of chess.
VARIANTS = ["crazyhouse", "atomic", "antichess", "threecheck", "kingofthehill", "horde",
            "racingkings"]
VARIANT_PLIES = 1_000_000

PUZZLES_A_SECOND = 100_000
THEMES = Job("themes", "convert --to tsv --fields PuzzleId,themes {file}", "", 1)

# In place of a peer, these two have the time that a fixed rate allows.
PRINTED_GAMES = 2000
PRINTED_A_SECOND = 5000
PRINTED = [Job("check-printed", "check {file}", "", 1, printed="--to-lang de"),
           Job("check-descriptive", "check {file}", "", 1, printed="--notation descriptive")]

CHECK = Job("check", "check {file}", EXTRACT + " -r {file}", 30)
CONVERT = Job("convert", "convert {file}", EXTRACT + " {file}", 25)

# The tables "threads" and "serial" have these jobs. Two threads should be so much faster than one.
TWO_THREADS = 1.8
PARALLEL_JOBS = [
    CHECK,
    CONVERT,
    INDEX,
    Job("check-zstd", "check {file}", "", 0, compressed=True, serial_percent=5),
    Job("grep-zstd", "grep --player Karpov {file}", "", 0, compressed=True, serial_percent=5),
]

# The table "sizes". The first limit is for the 200,000 games of partie-bench(7).
DATABASE_MEGABYTES = 70
COMMENTED_GAME_BYTES = 900

JOBS = [
    CHECK,
    Job("check-comments", "check {file}", EXTRACT + " -r {file}", 25, commented=True),
    Job("check-json", "check {file}", "{build}/partie check -j1 {work}/json.pgn", 0.33,
        as_json=True),
    Job("check-cbh", "check {file}", "{build}/partie check -j1 {work}/chessbase.pgn", 1,
        chessbase=True),
    *PRINTED,
    CONVERT,
    Job("convert-uci", "convert --to uci {file}", EXTRACT + " -Wuci {file}", 40),
    Job("convert-epd", "convert --to epd {file}", EXTRACT + " -Wepd {file}", 25),
    Job("grep-player", "grep --player Karpov {file}", EXTRACT + " -TpKarpov {file}", 45),
    Job("grep-position", "grep --position {rare} {file}",
        EXTRACT + " -t{work}/position.txt {file}", 60),
    Job("grep-material", f"grep {MATERIAL} {{file}}",
        EXTRACT + " -z{work}/material.txt {file}", 45),
    Job("grep-sacrifice", "grep -c --motif greekGift {file}",
        "{build}/partie check -j1 {file}", 0.67),
    Job("uniq", "uniq {file}", EXTRACT + " -D {file}", 25),
    Job("tag-eco", "tag --add eco {file}",
        EXTRACT + " -e/usr/share/pgn-extract/eco.pgn {file}", 30),
    Job("book", "book make --max-plies 30 --min-games 3 -o {work}/book.bin {file}",
        "polyglot make-book -max-ply 30 -min-game 3 -pgn {file} -bin {work}/polyglot.bin", 20),
    INDEX,
    Job("query-common", f"query {OURS} {{common}}", f"{SCID} tree {THEIRS} {{common}}", 15,
        needs_index=True),
    Job("query-rare", f"query {OURS} {{rare}}", f"{SCID} tree {THEIRS} {{rare}}", 15,
        needs_index=True),
    Job("query-material", f"query {OURS} --count {MATERIAL}", f"{SCID} material {THEIRS}", 5,
        needs_index=True),
    Job("query-player", f"query {OURS} --player Anand --count",
        "{build}/partie grep -j1 -c --player Anand {file}", 20, needs_index=True),
    Job("delete", f"index {OURS} --delete -e id==7",
        f"{{build}}/partie index -j1 {{work}}/{SECOND_DATABASE} --keep-duplicates {{file}}", 50,
        needs_index=True, is_edit=True),
    Job("check-scid", f"check {THEIRS}.si4", "{build}/partie check -j1 {file}", 1),
    Job("convert-scid", f"convert {THEIRS}.si4", f"{SCID} export {THEIRS} /dev/null", 5),
    Job("stats", "stats {file}", "{build}/partie check -j1 {file}", 0.5),
    Job("stats-ratings", "stats --report ratings {file}", "{build}/partie check -j1 {file}", 0.5),
    Job("repertoire", "repertoire gaps --side white {here}/../../seeds/repertoire.pgn {file}",
        "{build}/partie check -j1 {file}", 0.5),
    Job("names", "names {file}", "{build}/partie check -j1 {file}", 0.33),
    Job("motif-fork", "grep --motif fork {file}", "{build}/partie check -j1 {file}", 0.25),
    THEMES,
    ANALYSE,
    SERVE,
    PAGE,
    Job("perft", "pos --perft 6", "stockfish go perft 6", 2.5),
    *(Job(name, "check {file}", "{build}/partie check -j1 {work}/chess.pgn", 0.2, variant=name)
      for name in VARIANTS),
]
