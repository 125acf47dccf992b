"""Writes games as the lines of JSON that Lichess exports, for the job check-json."""

import json
import subprocess
from pathlib import Path
from typing import Any

FIELDS = "White,Black,WhiteElo,BlackElo,FEN,result,moves"
WINNERS = {"1-0": "white", "0-1": "black"}


def player(name: str | None, rating: object) -> dict[str, Any]:
    name = name or "Anonymous"
    return {"user": {"name": name, "id": name.lower()},
            "rating": int(str(rating)) if str(rating).isdigit() else 1500, "ratingDiff": 5}


def lichess_game(number: int, row: dict[str, Any]) -> dict[str, Any]:
    """It has the members of an export with the default options. What PGN lacks is made up."""
    start = 1_700_000_000_000 + number * 60_000
    game = {
        "id": f"{number:08x}", "rated": True,
        "variant": "fromPosition" if row["FEN"] else "standard", "speed": "blitz", "perf": "blitz",
        "createdAt": start, "lastMoveAt": start + 300_000,
        "status": "resign" if row["result"] in WINNERS else "draw", "source": "pool",
        "players": {"white": player(row["White"], row["WhiteElo"]),
                    "black": player(row["Black"], row["BlackElo"])},
        "initialFen": row["FEN"], "winner": WINNERS.get(row["result"]),
        "moves": row["moves"] or "",
        "clock": {"initial": 180, "increment": 2, "totalTime": 260},
    }
    return {name: value for name, value in game.items() if value is not None}


def write_lichess_json(partie: Path, games: Path, path: Path) -> None:
    command = [str(partie), "convert", "--skip-broken", "--to", "json", "--fields", FIELDS,
               str(games)]
    rows = subprocess.run(command, capture_output=True, check=True).stdout.splitlines()
    with path.open("w", encoding="utf-8") as out:
        for number, row in enumerate(rows):
            game = lichess_game(number, json.loads(row))
            print(json.dumps(game, ensure_ascii=False, separators=(",", ":")), file=out)
