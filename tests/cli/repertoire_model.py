"""Compares "partie repertoire gaps" and "deviations" with a simple model.

    repertoire_model.py random COUNT          COUNT seeded random repertoires and sets of games
    repertoire_model.py REPERTOIRE GAMES      real files; "partie convert" gives their positions

A line is a list of (position, move, position after it). The random lines use a few moves that
never block each other, so the model needs no chess rules, and they often transpose and repeat.
"""

import random
import subprocess
import sys
from collections import Counter, defaultdict

Line = list[tuple[str, str, str]]

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -"
# Each move is (SAN, from, to).
MOVES = {
    "w": [("a3", "a2", "a3"), ("h3", "h2", "h3"), ("Nf3", "g1", "f3"), ("Ng1", "f3", "g1"),
          ("Nc3", "b1", "c3")],
    "b": [("a6", "a7", "a6"), ("h6", "h7", "h6"), ("Nf6", "g8", "f6"), ("Ng8", "f6", "g8"),
          ("Nc6", "b8", "c6")],
}


def table(*arguments: str) -> list[list[str]]:
    run = subprocess.run(["partie", *arguments, "-q", "--to", "tsv", "--no-header"],
                         capture_output=True, text=True, check=False)
    assert run.returncode in (0, 1), run.stderr
    return [row.split("\t") for row in run.stdout.splitlines()]


def turn(position: str) -> str:
    return position.split()[1]


def random_line(rng: random.Random, plies: int) -> Line:
    squares = {"a2", "h2", "g1", "b1", "a7", "h7", "g8", "b8"}
    line, position = [], START
    for ply in range(plies):
        san, origin, target = rng.choice([m for m in MOVES["wb"[ply % 2]] if m[1] in squares])
        squares ^= {origin, target}
        after = "".join(sorted(squares)) + " " + "bw"[ply % 2]
        after = START if after == "a2a7b1b8g1g8h2h7 w" else after
        line.append((position, san, after))
        position = after
    return line


def pgn(lines: list[Line]) -> str:
    return "".join(f'[Event "?"]\n\n{" ".join(step[1] for step in line)} *\n\n' for line in lines)


def read_lines(path: str, *options: str) -> list[Line]:
    lines: list[Line] = []
    before = ""
    rows = table("convert", path, "--ply", "0..", "--fields", "ply,san,fen", *options)
    for ply, san, fen in rows:
        position = " ".join(fen.split()[:4])
        if ply == "0":
            lines.append([])
        else:
            lines[-1].append((before, san, position))
        before = position
    return lines


def graph_of(lines: list[Line]) -> dict[str, dict[str, str]]:
    graph: dict[str, dict[str, str]] = {}
    for line in lines:
        for before, san, after in line:
            if san == "--":
                break
            graph.setdefault(before, {})[san] = after
            graph.setdefault(after, {})
    return graph


def model_gaps(graph: dict[str, dict[str, str]], games: list[Line],
               side: str) -> list[tuple[str, int, float]]:
    played: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    for game in games:
        for before, san, after in set(game):
            if before in graph and turn(before) != side:
                played[before][san, after] += 1
    met: dict[tuple[str, str], float] = defaultdict(float)
    chances = {START: 1.0}
    for _ in range(2000):
        following: dict[str, float] = defaultdict(float)
        for position, chance in chances.items():
            if turn(position) == side:
                for after in graph[position].values():
                    following[after] += chance / len(graph[position])
            for (san, after), count in played[position].items():
                share = chance * count / played[position].total()
                met[position, san] += share
                if graph.get(after):
                    following[after] += share
        chances = {position: chance for position, chance in following.items() if chance > 1e-12}
    return [(san, count, 100 * met[position, san]) for position, moves in played.items()
            for (san, after), count in moves.items() if not graph.get(after)]


def model_deviations(graph: dict[str, dict[str, str]], games: list[Line],
                     side: str) -> list[list[object]]:
    rows: list[list[object]] = []
    for number, game in enumerate(games, 1):
        inside = [ply for ply, step in enumerate(game, 1) if step[0] in graph]
        if inside and game[-1][2] not in graph:
            before, san, _ = game[inside[-1] - 1]
            by = "end" if not graph[before] else "player" if turn(before) == side else "opponent"
            mover = "white" if turn(before) == "w" else "black"
            rows.append([str(number), str(inside[-1]), mover, san, sorted(graph[before]), by])
    return rows


def compare(paths: list[str], lines: list[Line], games: list[Line], color: str) -> int:
    """Returns the number of rows that were compared."""
    graph = graph_of(lines)
    gaps = [(san, int(count), float(chance or 0))
            for _, san, count, chance in table("repertoire", "gaps", "--side", color, *paths)]
    assert [gap[2] for gap in gaps] == sorted((gap[2] for gap in gaps), reverse=True)
    wanted = model_gaps(graph, games, color[0])
    assert len(gaps) == len(wanted), (gaps, wanted)
    for ours, model in zip(sorted(gaps), sorted(wanted)):
        assert ours[:2] == model[:2] and abs(ours[2] - model[2]) < 0.00501, (ours, model)
    rows = [[*row[:4], sorted(row[4].split()), row[5]]
            for row in table("repertoire", "deviations", "--side", color, *paths)]
    assert rows == model_deviations(graph, games, color[0])
    return len(gaps) + len(rows)


def main() -> None:
    compared = 0
    if sys.argv[1] == "random":
        for seed in range(int(sys.argv[2])):
            rng = random.Random(seed)
            lines = [random_line(rng, rng.randint(1, 9)) for _ in range(rng.randint(1, 25))]
            games = [random_line(rng, rng.randint(0, 12)) for _ in range(80)]
            for path, content in ("lines.pgn", lines), ("games.pgn", games):
                with open(path, "w", encoding="ascii") as file:
                    file.write(pgn(content))
            compared += compare(["lines.pgn", "games.pgn"], lines, games,
                                rng.choice(["white", "black"]))
    else:
        lines, games = read_lines(sys.argv[1], "--flatten"), read_lines(sys.argv[2])
        compared = sum(compare(sys.argv[1:3], lines, games, color) for color in ("white", "black"))
    assert compared > 0
    print(compared, "rows agree")


main()
