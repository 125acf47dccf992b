"""Measures how many answers a second partie serve gives to several clients at once."""

import re
import selectors
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path

from runner import Failed

CLIENTS = 16
GAMES = 1000
PLIES = 20
MAX_SECONDS = 5


@dataclass(frozen=True)
class Load:
    answers: int
    seconds: float
    cpu: float  # seconds of the server
    peak: int  # bytes of the server, since its start


def opening_requests(partie: Path, games: Path) -> list[str]:
    """The requests of a user who clicks through the openings of the first games."""
    sample = subprocess.run([partie, "grep", f"--max-count={GAMES}", "-e", "not FEN", games],
                            stdout=subprocess.PIPE, check=True).stdout
    lines = subprocess.run([partie, "convert", "--to=uci"], input=sample, stdout=subprocess.PIPE,
                           check=True).stdout.decode().splitlines()
    return [f"/masters?play={','.join(moves[:ply])}" for moves in map(str.split, lines)
            for ply in range(min(PLIES, len(moves)))]


def is_whole(response: bytes) -> bool:
    head, _, body = response.partition(b"\r\n\r\n")
    if body and not head.startswith(b"HTTP/1.1 200"):
        raise Failed(f"partie serve answered {body!r}")
    return body.endswith(b"\n")


@dataclass(frozen=True)
class Server:
    pid: int
    port: int

    def cpu_seconds(self) -> float:
        return time.clock_gettime((~self.pid << 3) | 2)  # as clock_getcpuclockid does on Linux

    def peak_bytes(self) -> int:
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024

    def load(self, paths: list[str]) -> Load:
        """Each client sends the next of PATHS when it has its answer, for at most MAX_SECONDS."""
        requests = (f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode() for path in paths)
        answers, cpu, start = 0, self.cpu_seconds(), time.monotonic()
        with selectors.DefaultSelector() as waiting, ExitStack() as links:
            received: dict[socket.socket, bytes] = {}

            def send_next(link: socket.socket) -> None:
                request = next(requests, None)
                if request and time.monotonic() < start + MAX_SECONDS:
                    received[link] = b""
                    link.sendall(request)
                else:
                    waiting.unregister(link)

            for _ in range(CLIENTS):
                link = links.enter_context(socket.create_connection(("127.0.0.1", self.port)))
                waiting.register(link, selectors.EVENT_READ, link)
                send_next(link)
            while waiting.get_map():
                for key, _ in waiting.select():
                    data = key.data.recv(1 << 16)
                    if not data:
                        raise Failed("partie serve closed a connection")
                    received[key.data] += data
                    if is_whole(received[key.data]):
                        answers += 1
                        send_next(key.data)
        return Load(answers, time.monotonic() - start, self.cpu_seconds() - cpu, self.peak_bytes())


@contextmanager
def serving(command: list[str]) -> Iterator[Server]:
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            port = re.search(r":(\d+)/", process.stdout.readline() if process.stdout else "")
            if not port:
                raise Failed("partie serve did not start")
            yield Server(process.pid, int(port[1]))
        finally:
            process.terminate()


def measure_server(command: list[str], paths: list[str]) -> Iterator[tuple[str, Load]]:
    """Asks without top games, then with them, and then again for what is now in the cache."""
    with serving(command) as server:
        yield "serve-moves", server.load([path + "&topGames=0" for path in paths])
    with serving(command) as server:
        first = server.load(paths)
        yield "serve-first", first
        repeated = [path for path, _ in zip(cycle(paths[:first.answers]), paths)]
        yield "serve-again", server.load(repeated)
