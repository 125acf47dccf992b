"""Starts partie serve on a free port of 127.0.0.1, and runs the scenario that is named."""

import http.client
import json
import os
import random
import re
import socket
import sqlite3
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

CLASSICS = str(Path(__file__).parents[2] / "seeds/classics.pgn")
AFTER_E4 = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1"


def pgn(white: str, black: str, date: str, ratings: tuple[int, int], control: str,
        moves: str) -> str:
    return (f'[Site "https://lichess.org/abcdefgh"]\n'
            f'[White "{white}"]\n[Black "{black}"]\n[Date "{date}"]\n[WhiteElo "{ratings[0]}"]\n'
            f'[BlackElo "{ratings[1]}"]\n[TimeControl "{control}"]\n\n{moves}\n\n')


CLUB = (pgn("Ann", "Bob", "2020.01.05", (1500, 1698), "180+2", "1. e4 e5 1-0")
        + pgn("Bob", "Ann", "2021.03.09", (1500, 1700), "900+10", "1. e4 c5 0-1")
        + pgn("Cy", "Ann", "2021.03.01", (2600, 2500), "15+0", "1. d4 d5 1/2-1/2")
        + pgn("Cy", "Bob", "2022.07.01", (2700, 2700), "180+2", "1. e4 e6 *"))


def same(actual: object, expected: object) -> None:
    assert actual == expected, f"\n  actual: {actual!r}\nexpected: {expected!r}"


def partie(*arguments: str, stdin: str = "") -> str:
    done = subprocess.run(["partie", *arguments], input=stdin, capture_output=True, text=True)
    assert done.returncode in (0, 1), done.stderr
    return done.stdout


def index(database: str, games: str) -> str:
    partie("index", "--keep-duplicates", database, "-", stdin=games)
    return database


class Server:
    def __init__(self, port: int) -> None:
        self.port = port

    def request(self, path: str, method: str = "GET", **headers: str) -> tuple[int, Any, str]:
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)) as link:
            link.request(method, path, headers=headers)
            response = link.getresponse()
            return response.status, response.headers, response.read().decode()

    def text(self, path: str, **parameters: object) -> str:
        status, _, body = self.request(f"{path}?{urlencode(parameters, doseq=True)}")
        assert status == 200, body
        return body

    def json(self, path: str, **parameters: object) -> Any:
        return json.loads(self.text(path, **parameters))

    def results(self, path: str = "/masters", **parameters: object) -> list[int]:
        answer = self.json(path, **parameters)
        return [answer["white"], answer["draws"], answer["black"]]

    def connect(self) -> socket.socket:
        return socket.create_connection(("127.0.0.1", self.port), timeout=60)

    def raw_status(self, request: bytes) -> int:
        """The status of the response, or 0 if the server only closes the connection."""
        with self.connect() as link:
            try:
                link.sendall(request)
                start = link.recv(12)
            except ConnectionError:
                return 0
        return int(start[9:] or 0)


@contextmanager
def serving(*arguments: str) -> Iterator[Server]:
    with subprocess.Popen(["partie", "serve", "--port=0", *arguments], stdout=subprocess.PIPE,
                          text=True) as process:
        try:
            assert process.stdout
            address = re.fullmatch(r"http://127\.0\.0\.1:(\d+)/\n", process.stdout.readline())
            assert address
            yield Server(int(address[1]))
        finally:
            process.terminate()
    same(process.returncode, 0)


def same_as_query() -> None:
    partie("index", index("a.db", CLUB), CLASSICS)
    castled = "e2e4,e7e5,g1f3,b8c6,f1c4,f8c5,b2b4,c5b4,c2c3,b4a5,d2d4,e5d4,e1"
    cases: list[tuple[dict[str, object], list[str]]] = [
        ({}, []),
        ({"play": "e2e4,e7e5"}, ["e4 e5"]),
        ({"play": "h2h4"}, ["h4"]),
        ({"fen": AFTER_E4, "play": "e7e5"}, [AFTER_E4, "--play=e5"]),
        ({"fen": AFTER_E4.replace(" ", "_")}, [AFTER_E4]),
        ({"fen": AFTER_E4.split()[0]}, [AFTER_E4.split()[0]]),
        ({"play": castled + "h1"}, [castled.replace(",", " ") + "g1"]),
        ({"play": castled + "g1"}, [castled.replace(",", " ") + "g1"]),
        ({"since": 1852, "until": 2020}, ["--since=1852", "--until=2020"]),
        ({"player": "ann", "color": "black"}, ["--black=ann"]),
        ({"minRating": 1500, "maxRating": 1699}, ["--min-elo=1500", "--max-elo=1699"]),
        ({"topGames": 2, "source": "ignored"}, ["--limit=2"]),
        ({"variant": "atomic"}, ["--variant=atomic"]),
    ]
    with serving("a.db") as server:
        for parameters, arguments in cases:
            expected = partie("query", "a.db", "--to=explorer", *arguments)
            for _ in "first", "cached":
                same(server.text("/masters", **parameters), expected)
        same([move["san"] for move in server.json("/masters", moves=1)["moves"]], ["e4"])


def top_games() -> None:
    """Later searches skip the games that earlier ones have found to be rated too low."""
    chance = random.Random(1)
    played = [(chance.randrange(1950, 2050), chance.choice(["e4", "d4"]), chance.choice("acfh"))
              for _ in range(400)]
    index("a.db", "".join(pgn("A", "B", "2020", (rating, 2000), "60", f"1. {first} {file}6 1-0")
                          for rating, first, file in played))
    with serving("-j1", "a.db") as server:
        for count, first, file in (1, "", ""), (9, "e4", ""), (30, "d4", ""), (5, "e4", "c"):
            ranked = sorted((-game[0], number) for number, game in enumerate(played, 1)
                            if first in game[1] and file in game[2])
            answer = server.json("/masters", play=f"{first} {file and file + '6'}", topGames=count)
            same([game["id"] for game in answer["topGames"]],
                 [str(number) for _, number in ranked[:count]])


def lichess() -> None:
    with serving(index("a.db", CLUB)) as server:
        same(server.results("/lichess", speeds="blitz,ultraBullet"), [1, 1, 0])
        same(server.results("/lichess", **{"speeds[]": ["rapid", "blitz"]}), [1, 0, 1])
        same(server.results("/lichess", ratings="1400"), [1, 0, 0])
        same(server.results("/lichess", ratings="1600,2500"), [0, 1, 1])
        same(server.results("/lichess", ratings="1600,2500", speeds="rapid,blitz"), [0, 0, 1])
        same(server.results("/lichess", since="2021-03", until="2021-03"), [0, 1, 1])
        same(server.results("/lichess", since="0000-01", until="3000-12"), [1, 1, 1])
        answer = server.json("/lichess", variant="standard", history="true", recentGames=2)
        same([(game["id"], game["speed"]) for game in answer["topGames"]],
             [("3", "ultraBullet"), ("2", "rapid"), ("1", "blitz")])
        same([(game["id"], game["uci"]) for game in answer["recentGames"]],
             [("2", "e2e4"), ("3", "d2d4")])
        same(answer["history"], [{"month": "2020-01", "white": 1, "draws": 0, "black": 0},
                                 {"month": "2021-03", "white": 0, "draws": 1, "black": 1}])


def games() -> None:
    # The long comments make a download of more than one part.
    many = "".join(pgn(f"W{n}", "B", f"{1900 + n}.01.01", (2000 + n // 4, 2000), "60",
                       f"1. e4 {{{'word ' * 6000}}} 1-0") for n in range(45))
    with serving(index("a.db", many), index("b.db", CLUB)) as server:
        same([game["id"] for game in server.json("/masters", topGames=2)["topGames"]],
             ["2-3", "45"])
        same(server.text("/masters/pgn/2-3"), partie("query", "b.db", "--games", "d4"))
        for bad in "46", "3-1", "0-1", "", "x", "9" * 30, "../a.db":
            same(server.request("/masters/pgn/" + bad)[0], 404)
        same(server.text("/games.pgn", play="e2e4"),
             partie("query", "a.db", "--db=b.db", "--games", "e4"))
        same(server.text("/games.pgn", player="Cy").count("[White "), 2)

        newest = ["2-4", "2-2", "2-1", *(str(n) for n in range(45, 0, -1))]
        highest = ["2-4", *(str(n) for n in sorted(range(1, 46), key=lambda n: -((n - 1) // 4))),
                   "2-2", "2-1"]
        for sort, expected in ("date", newest), ("rating", highest):
            ids, below = [], ""
            while below is not None:
                part = server.json("/page/games", play="e2e4", sort=sort, below=below)
                ids += [game["id"] for game in part["games"]]
                below = part["next"]
            same(ids, expected)


def hosts() -> None:
    allow = "Access-Control-Allow-Origin"
    with serving(index("a.db", CLUB)) as server:
        for host in "evil.test", f"evil.test:{server.port}", "127.0.0.1.evil.test", "", \
                "localhost:80@evil.test", "localhost.evil.test:80":
            for path in "/", "/masters":
                status, _, body = server.request(path, Host=host)
                same((status, list(json.loads(body))), (403, ["error"]))
        same(server.raw_status(b"GET /masters HTTP/1.0\r\n\r\n"), 403)
        status, headers, _ = server.request("/masters", Host="LocalHost:9", Origin="http://a.test")
        same((status, headers[allow]), (200, None))
        same(server.request("/masters", "OPTIONS", Origin="http://a.test")[0], 405)
        listening = Path("/proc/net/tcp")
        if listening.exists() and sys.byteorder == "little":
            same(re.findall(rf" (\w+):{server.port:04X} 0+:0000 0A", listening.read_text()),
                 ["0100007F"])
        second = subprocess.run(["partie", "serve", f"--port={server.port}", "a.db"],
                                capture_output=True, text=True, timeout=60)
        same((second.returncode, "cannot listen" in second.stderr), (2, True))
    with serving("--cors=http://a.test", "a.db") as server:
        same(server.request("/masters", Origin="http://a.test")[1][allow], "http://a.test")
        same(server.request("/masters", Origin="http://b.test")[1][allow], None)
        status, headers, _ = server.request("/masters", "OPTIONS", Origin="http://a.test")
        same((status, headers[allow]), (204, "http://a.test"))


def bad_requests() -> None:
    host = b" HTTP/1.1\r\nHost: 127.0.0.1\r\n"
    with serving(index("a.db", CLUB)) as server:
        for query in ("fen=8/8/8", "fen=%ff", "play=e2e5", "play=e2e4%00", "variant=go", "moves=-1",
                      "topGames=1e9", "since=soon", "speeds=blitz%22%20or%20true", "ratings=1700",
                      "color=white", "history=perhaps", "minRating=x", "moves=1&moves=2"):
            status, _, body = server.request("/lichess?" + query)
            same((status, json.loads(body)["error"].split(":")[0]), (400, query.split("=")[0]))
        same(server.results(player="x'; DROP TABLE pt_game; --"), [0, 0, 0])
        for path in "/a.db", "/../a.db", "/page/../a.db", "/%2e%2e/a.db", "/sql":
            same(server.request(path)[0], 404)
        for method in "POST", "PUT", "DELETE":
            same(server.request("/masters", method)[0], 405)
        same(server.request("/masters", "HEAD")[::2], (200, ""))

        same(server.raw_status(b"GET /masters?x=" + b"a" * 30000 + host + b"\r\n"), 200)
        same(server.raw_status(b"GET /masters?x=" + b"a" * 33000 + host + b"\r\n"), 431)
        same(server.raw_status(b"GET /" + host + b"Content-Length: 99999999999\r\n\r\n"), 413)
        same(server.raw_status(b"GET /" + host + b"Transfer-Encoding: chunked\r\n\r\n"), 413)
        for request in (b"GET /" + b"a" * 1000000 + host + b"\r\n",
                        b"GET /" + host + b"X: y\r\n" * 100000 + b"\r\n",
                        b"GET /" + host + b"Content-Length: -1\r\n\r\n",
                        b"GET /" + host + b"no colon\r\n\r\n",
                        b"GET / HTTP/9.9\r\n\r\n", b"nonsense\r\n\r\n"):
            status = server.raw_status(request)
            assert status in (0, 400, 413, 414, 431, 505), (status, request[:60])
        same(server.results(), [1, 1, 1])


def deadlines() -> None:
    with serving("--timeout=1", "-j1", index("a.db", CLUB)) as server:
        with server.connect() as silent, server.connect() as slow:
            slow.sendall(b"GET /masters HTTP/1.1\r\nHost: 127.0.0.1\r\nX: ")
            same(server.results(), [1, 1, 1])
            try:
                for _ in range(400):
                    slow.sendall(b"x")
                    time.sleep(0.05)
                raise AssertionError("the slow client was not disconnected")
            except ConnectionError:
                same(silent.recv(1), b"")
        with closing(sqlite3.connect("a.db")) as writer:
            writer.execute("BEGIN EXCLUSIVE")
            start = time.monotonic()
            same(server.request("/masters")[0], 503)
            assert time.monotonic() - start < 25, "it waited as long as the other tools do"
            same(server.request("/")[0], 200)
        same(server.results(), [1, 1, 1])


def changes() -> None:
    # With this many games, answers are slow enough to be cached, and searches overlap.
    copies = 500
    seen: set[tuple[int, ...]] = set()
    failures: list[Exception] = []
    done = threading.Event()

    def keep_asking(server: Server) -> None:
        try:
            while not done.is_set():
                seen.add(tuple(server.results("/lichess", moves=time.monotonic_ns())))
        except Exception as failure:
            failures.append(failure)

    with serving(index("a.db", CLUB * copies)) as server:
        same(server.results(), [copies] * 3)
        clients = [threading.Thread(target=keep_asking, args=[server]) for _ in range(6)]
        for client in clients:
            client.start()
        try:
            index("a.db", CLUB)
            same(server.results(), [copies + 1] * 3)
        finally:
            done.set()
            for client in clients:
                client.join()
        same(failures, [])
        assert seen and seen <= {(copies,) * 3, (copies + 1,) * 3}, seen
        same(server.text("/masters"), partie("query", "a.db", "--to=explorer"))
        partie("index", "a.db", "--delete", "--result=1-0")
        same(server.results(), [0, copies + 1, copies + 1])

        give_up = time.monotonic() + 30
        while Path("a.db-wal").exists():
            assert time.monotonic() < give_up, "an idle server keeps the write-ahead log"
            time.sleep(0.05)
        for count in 300, 301:
            os.replace(index("new.db", CLUB * count), "a.db")
            same(server.results(), [count] * 3)


if __name__ == "__main__":
    globals()[sys.argv[1]]()
