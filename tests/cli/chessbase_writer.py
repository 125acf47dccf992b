"""Writes small ChessBase databases and archives for the tests, from the format's description.

Usage: chessbase_writer.py FOLDER. It writes club.*, modes.*, club.cbv and the fuzzer's seeds there.
It knows no rules of chess, so it can write illegal moves too."""

import re
import struct
import sys
from pathlib import Path
from typing import Any

Files = dict[str, bytes]

TABLES = Path(__file__).parent / "../../lib/format/chessbase/move_tables.c"
START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"
SUFFIXES = ["cbh", "cbg", "cba", "cbp", "cbt", "cbc", "cbs", "cbe", "cbl", "cbj"]


def rays(*directions: tuple[int, int]) -> list[tuple[int, int]]:
    return [(x * n, y * n) for x, y in directions for n in range(1, 8)]


STEPS = {
    "k": [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)],
    "q": rays((0, 1), (1, 0), (1, 1), (1, -1)),
    "r": rays((0, 1), (1, 0)),
    "b": rays((1, 1), (1, -1)),
    "n": [(2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1)],
    "p": [(0, 1), (0, 2), (1, 1), (-1, 1)],
}
FIRST_CODES = {"k": [1], "q": [11, 143, 171], "r": [39, 53, 199], "b": [67, 81, 213],
               "n": [95, 103, 227], "p": list(range(111, 143, 4))}


def square(name: str) -> int:
    return (ord(name[0]) - ord("a")) * 8 + int(name[1]) - 1


def board_of(placement: str) -> dict[int, str]:
    rows = re.sub(r"\d", lambda run: "." * int(run[0]), placement).split("/")
    return {8 * x + 7 - y: piece for y, row in enumerate(rows) for x, piece in enumerate(row)
            if piece != "."}


class Line:
    """The board, and for each kind of piece the squares in the order of their numbers."""

    def __init__(self, board: dict[int, str], lists: dict[str, list[int]]) -> None:
        self.board = dict(board)
        self.lists = {piece: list(squares) for piece, squares in lists.items()}

    def remove(self, at: int) -> None:
        piece = self.board.pop(at, None)
        if piece and at in self.lists[piece]:
            number = self.lists[piece].index(at)
            self.lists[piece][number:number + 1] = [64] if piece in "Pp" else []

    def shift(self, origin: int, target: int) -> None:
        piece = self.board[target] = self.board.pop(origin)
        self.lists[piece] = [target if at == origin else at for at in self.lists[piece]]

    def play(self, move: str) -> tuple[int | None, int]:
        """Returns the one-byte code, or None, and the two-byte form. Castling is written as the
        moves of the king and the rook: e1g1/h1f1."""
        if move == "--":
            return 0, 0
        origin, target = square(move), square(move[2:])
        piece = self.board[origin]
        word = origin | target << 6
        if "/" in move:
            self.shift(square(move[5:]), -1)
            self.shift(origin, target)
            self.shift(-1, square(move[7:]))
            if move[0] == "e":
                return 9 if move[2] == "g" else 10, word
            return None, target | target << 6
        sign = -1 if piece == "p" else 1
        x, y = sign * (target // 8 - origin // 8), sign * (target % 8 - origin % 8)
        self.remove(target if target in self.board or piece not in "Pp" or not x
                    else target // 8 * 8 + origin % 8)
        if move[4:]:
            self.remove(origin)
            new = self.board[target] = move[4].upper() if piece == "P" else move[4]
            self.lists[new] = (self.lists[new] + [target])[:3]
            return None, word | "qrbn".index(move[4]) << 12
        code: int | None = None
        if origin in self.lists[piece]:
            steps = [(a % 8, b % 8) for a, b in STEPS[piece.lower()]]
            code = FIRST_CODES[piece.lower()][self.lists[piece].index(origin)]
            code += steps.index((x % 8, y % 8))
        self.shift(origin, target)
        return code, word


def encode_moves(text: str, mode: int = 0, setup: tuple[Any, ...] = ()) -> bytes:
    """TEXT has the moves in stored order. "(" saves the position, and ")" ends a line."""
    table = TABLES.read_text().split(f"    [{mode}] =\n")[1].split(",")[0]
    permutation = bytes.fromhex("".join(re.findall(r"\\x(..)", table)))
    style = {10: 4, 11: 6}.get(mode, mode)
    board = board_of(setup[0] if setup else START)
    order = sorted(board, reverse=bool(style & 2))
    line = Line(board, {kind: [at for at in order if board[at] == kind][:8 if kind in "Pp" else 3]
                        for kind in "KQRBNPkqrbnp"})
    out = bytearray()
    if setup:
        bits = "".join("0" if at not in board else
                       f"1{board[at].islower():d}{' kqnbrp'.index(board[at].lower()):03b}"
                       for at in range(64))
        out += bytes([1, *setup[1:4]]) + int(bits.ljust(192, "0"), 2).to_bytes(24, "big")
        out += bytes(map(square, setup[4].split())) + b"\0\0" if mode >= 10 else b""
    saved: list[Line] = []
    count, words = 0, text.split() + [")"]
    for i, move in enumerate(words):
        if move == "(":
            saved.append(Line(line.board, line.lists))
        elif move == ")" and saved:
            line = saved.pop()
        if move in "()":
            codes = [] if style & 1 else [254 if move == "(" else 255]
        else:
            code, word = line.play(move)
            if style & 1:
                word = word & 0x3000 | word >> 6 & 63 | (word & 63) << 6 if style & 2 else word
                word |= (words[i - 1] == "(") << 15 | (words[i + 1] == ")") << 14
                codes = list(divmod(word, 256))
            else:
                codes = [235, *divmod(word, 256)] if code is None else [code]
        out += bytes(permutation.index((code + count) % 256) if style & 4 else
                     (permutation.index(code) + count) % 256 for code in codes)
        count += move not in "()"
    return bytes([mode | 0x40 * bool(setup)]) + (len(out) + 4).to_bytes(3, "big") + out


def date(year: int, month: int = 0, day: int = 0) -> int:
    return year << 9 | month << 5 | day


def names(size: int, records: list[bytes]) -> bytes:
    head = struct.pack("<8i", len(records), 0, 1234567890, size, -1, len(records), 4, 0)
    return head + b"".join(bytes(9) + record.ljust(size, b"\0") for record in records)


def database(games: list[dict[str, Any]]) -> Files:
    index = struct.pack(">BHHBI", 0, 44, 46, 1, len(games) + 1).ljust(46, b"\0")
    moves = annotations = struct.pack(">H", 26).ljust(26, b"\0")
    has_titles = any("teams" in game for game in games)
    more = struct.pack("<3i", 1, 120 if has_titles else 8, len(games)).ljust(32, b"\0")
    for game in games:
        notes = b"".join(struct.pack(">iBH", place, kind, len(data) + 6)[1:] + data
                         for place, kind, data in game.get("notes", []))
        entry = struct.pack(">BII", game.get("flags", 1), len(moves),
                            len(annotations) * bool(notes))
        entry += b"".join(n.to_bytes(3, "big")
                          for n in game.get("ids", [0] * 5) + [game.get("date", 0)])
        entry += struct.pack(">4B3H", *game.get("facts", [3, 0, 0, 0, 0, 0, 0]))
        index += entry.ljust(45, b"\0") + bytes([game.get("length", 0)])
        moves += game["moves"]
        annotations += bytes(10) + struct.pack(">I", len(notes) + 14) + notes if notes else b""
        more += struct.pack(">2i", *game.get("teams", [-1, -1]))
        more += struct.pack(">108xi", 0 if "teams" in game else -1) * has_titles
    players = [b"", b"M\xfcller\0junk".ljust(30, b"\0") + b"Hans",
               "Dvořák".encode(), b"\xd2\xe0\xeb\xfc"]
    event = b"Club Open".ljust(40, b"\0") + b"Bern".ljust(30, b"\0")
    event += struct.pack("<I8B", date(1999, 3), 0x44, 0, 135, 0, 0, 0, 7, 0)
    return dict(zip(SUFFIXES, [index, moves, annotations, names(58, players),
                               names(90, [b"", event]),
                               names(53, [b"", b"Coach"]), names(59, [b"", b"Bulletin"]),
                               names(63, [b"Bern".ljust(45, b"\0") + b"\2"]),
                               names(1400, [(bytes(200) + b"Titel")] * has_titles), more]))


def club() -> Files:
    return database([
        {"ids": [1, 2, 1, 1, 1], "date": date(1999, 3, 14), "teams": [0, -1],
         "facts": [2, 0, 3, 1, 2105, 0, 151 << 7],
         "moves": encode_moves("e2e4 ( c7c5 g1f3 ( d7d6 d2d4 ) b8c6 ( f1b5 ) -- ) "
                               "( c7c6 d2d4 ) g8f6 e4e5"),
         "notes": [(-1, 0x02, b"\0\0Start"), (-1, 0x16, struct.pack(">I", 9100)),
                   (-1, 0x24, struct.pack(">IIHBIIHB", 540000, 0, 40, 1, 180000, 3000, 1000, 3)),
                   (0, 0x03, b"\1\x0e"),
                   (0, 0x04, bytes([2, 29, 4, 1])), (0, 0x05, bytes([3, 49, 43])),
                   (1, 0x07, bytes([0, 1, 5, 0])), (1, 0x21, struct.pack("<3h", -35, 0, 20)),
                   (2, 0x02, b"\0\0Sch\xf6n:\r\n\xa4c3 \x9e costs \xa35"), (2, 0x09, b"?"),
                   (5, 0x82, b"\0\0Or"), (9, 0x03, b"\0\0\x8e")]},
        {"flags": 0x81, "moves": encode_moves("a2a3")},
        {"flags": 0x03, "moves": b"\x80\0\0\4"},
        {"ids": [3, 0, 0, 0, 0], "date": date(2001), "facts": [3, 18, 0, 0, 0, 0, 0],
         "moves": encode_moves("e5d6 a8a7 g7g8q e8d7 g8g1 a7a6 d1d5",
                               setup=("r3k3/6P1/8/3pP3/7B/8/8/1QQQK3", 4, 4, 30))},
        {"facts": [6, 0, 0, 0, 0, 0, 0], "moves": encode_moves("")},
        {"facts": [1, 0, 0, 0, 0, 0, 65000],
         "moves": encode_moves("f1g1/g1f1 f8c8/b8d8", 10,
                               ("1r3kr1/pppppppp/8/8/8/8/PPPPPPPP/RR3KR1",
                                0, 15, 1, "f1 f8 g1 a1 g8 b8"))},
    ])


def modes() -> Files:
    """One game in each mode. Then games with a pinned knight, a blocked rook and an unknown mode,
    one whose end marker is missing, and two that castle without the right."""
    game = "e2e4 ( d7d5 e4d5 g8f6 f1b5 c7c6 d5c6 f6e4 c6b7 b8c6 b7a8n "
    game += "e4c3 b1c3 e7e6 g1f3 h8g8 e1g1/h1f1 ) e7e5"
    moves = [encode_moves(game, mode) for mode in range(8)]
    moves += [encode_moves("e2e4 d7d6 f1b5 b8c6 a2a3 c6d4"), encode_moves("a1a3"), b"\x10\0\0\4"]
    no_marker = b"\0\0\0\x0c" + encode_moves("d2d4 d7d5 c2c4")[4:7] + b"\0\0\0\5\x0c"
    late = [encode_moves(f"e2e4 a7a6 g1f3 b7b6 f1e2 c7c6 {trip} e1g1/h1f1")
            for trip in ("e1f1 d7d6 f1e1 e7e6", "h1g1 d7d6 g1h1 e7e6")]
    return database([{"moves": record} for record in moves] + [{"moves": no_marker, "length": 2}]
                    + [{"moves": record} for record in late])


def with_matches(data: bytes) -> bytes:
    items: list[bytes] = []
    at = 0
    while at < len(data):
        run = len(data[at:at + 200]) - len(data[at:at + 200].lstrip(data[at:at + 1]))
        size = next((n for n in (40, 8) if len(data) - at >= n and data[at:at + n] in data[:at]), 0)
        back = at - data.rfind(data[at:at + size], 0, at) - 3
        if run >= 19:
            items.append(bytes([0x10 | (run - 19) & 15, (run - 19) >> 4, data[at]]))
        elif size:
            run = size
            items.append(bytes([0x20 | back & 15, back >> 4, 24] if size == 40 else
                               [0x80 | back & 15, back >> 4]))
        elif run >= 3:
            items.append(bytes([run - 3, data[at]]))
        else:
            run = 1
            items.append(data[at:at + 1])
        at += run
    groups = [items[i:i + 16] for i in range(0, len(items), 16)]
    flags = [sum(0x8000 >> i for i, item in enumerate(group) if len(item) > 1) for group in groups]
    return b"".join(struct.pack("<H", word) + b"".join(group) for word, group in zip(flags, groups))


def with_huffman(data: bytes) -> bytes:
    codes = {byte: f"1{byte:08b}" if byte else "0" for byte in set(data)}
    bits = "".join(f"{len(codes.get(byte, '')):04b}{codes.get(byte, '')}" for byte in range(256))
    bits += "".join(codes[byte] for byte in data)
    bits += "0" * (-len(bits) % 8)
    return struct.pack(">H", len(data)) + int(bits, 2).to_bytes(len(bits) // 8, "big")


def archive(files: Files) -> bytes:
    """The blocks use the four methods in turn."""
    head, body, method = struct.pack("<4H", 8, len(files), 173, 3), b"", 0
    for name, data in files.items():
        start = len(body)
        for at in range(0, len(data), 400):
            method = (method + 1) % 4
            block = with_matches(data[at:at + 400]) if method & 1 else data[at:at + 400]
            block = bytes([method]) + (with_huffman(block) if method & 2 else block)
            checksum = sum(struct.unpack_from(f"<{len(block) // 2}H", block)) % 65536
            body += struct.pack("<HH", len(block), checksum) + block
        head += struct.pack("<132sII33x", name.encode(), len(body) - start, len(data))
    return head + body


def main(folder: Path) -> None:
    (folder / "seeds").mkdir()
    for name, files in ("club", club()), ("modes", modes()):
        for suffix, data in files.items():
            (folder / f"{name}.{suffix}").write_bytes(data)
        (folder / "seeds" / name).write_bytes(b"<file>".join(files.values()))
    packed = archive({f"..\\inner.{suffix}": data for suffix, data in club().items()})
    (folder / "club.cbv").write_bytes(packed)
    (folder / "seeds/archive").write_bytes(packed)


main(Path(sys.argv[1]))
