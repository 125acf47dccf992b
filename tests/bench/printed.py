"""Writes games as a book prints them: with a heading in place of the tags."""

import re
import subprocess
from pathlib import Path

from jobs import PRINTED_GAMES


def heading(tag_lines: re.Match[str]) -> str:
    tags = dict(re.findall(r'\[(\w+) "(.*)"\]', tag_lines[0]))
    return f"{tags['White']} \N{EN DASH} {tags['Black']}\n{tags['Site']} {tags['Date'][:4]}\n"


def write_printed(partie: Path, games: Path, options: list[str], path: Path) -> int:
    """Writes the first games, with the OPTIONS of "partie convert". Returns their number."""
    first = subprocess.run([partie, "grep", f"--max-count={PRINTED_GAMES}", "--to=pgn", *options,
                            games], stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout
    text, count = re.subn(r'(?m)(^\[\w+ ".*"\]\n)+', heading, first)
    path.write_text(text, encoding="utf-8")
    return count
