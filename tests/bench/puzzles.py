"""Writes parts of games as the rows of Lichess's puzzle file, for the job themes."""

import subprocess
from pathlib import Path

HEADER = "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags"
START = 50  # the ply of each game from which its puzzle is taken
PLIES = 6  # longer than most of Lichess's puzzles


def write_puzzles(partie: Path, games: Path, path: Path) -> int:
    """Returns the number of puzzles."""
    command = [str(partie), "convert", "--skip-broken", "--to", "tsv", "--no-header",
               "--fields", f"at({START}, fen),moves_uci", str(games)]
    rows = subprocess.run(command, capture_output=True, check=True, text=True).stdout.splitlines()
    count = 0
    with path.open("w", encoding="utf-8") as out:
        print(HEADER, file=out)
        for fen, line in (row.split("\t") for row in rows):
            moves = line.split()[START:START + PLIES]
            if len(moves) == PLIES:
                count += 1
                print(f"{count:05x},{fen},{' '.join(moves)},1500,75,90,1000,"
                      f"advantage long middlegame,https://lichess.org/{count:08x}#51,", file=out)
    return count
