"""The page of partie serve."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from harness import DESKTOP, LANDSCAPE, PHONE, Keys, Page, partie, same

MARKUP = "<img src=x onerror=alert(1)>"
GAMES = f"""
[White "Møller, Søren"] [Black "{MARKUP}"] [Event "<b>Open</b>"] [Date "2021.03.09"]
[WhiteElo "2100"] [BlackElo "2000"]
1. e4 e5 2. Nf3 {{<i>natural</i>}} (2. f4 exf4) Nc6 1-0

[White "Berg, Ann"] [Black "Møller, Søren"] [Date "2023.01.01"] [WhiteElo "1500"] [BlackElo "2100"]
1. e4 c5 0-1

[White "Berg, Ann"] [Black "Wolfeschlegelsteinhausenbergerdorff-Featherstonehaugh, Hubert Blaine"]
1. d4 d5 1/2-1/2
"""
OLD_GAMES = "".join(f'[White "Old {n}"] [Date "1900"]\n1. e4 e6 1/2-1/2\n\n' for n in range(22))
MOVES = "#moves td:nth-child(-n+2)"


@contextmanager
def explorer() -> Iterator[str]:
    if not Path("explorer.db").exists():
        partie("index", "explorer.db", "-", stdin=GAMES + "\n" + OLD_GAMES)
        Path("white.pgn").write_text("1. e4 {<u>best</u>} e5 (1... c5 2. c3) 2. Nf3 *\n")
    command = "partie serve --port 0 --repertoire white.pgn --side white explorer.db".split()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


def settle(page: Page, search: str) -> None:
    """Waits until the address ends in SEARCH, and all answers are shown."""
    page.wait(f"location.search === '{search}' && document.querySelector('[aria-busy=false]')")


def test_moves(page: Page) -> None:
    """the explorer takes moves by click, drag, keys and its table, and Back undoes them"""
    with explorer() as address:
        page.open(address, DESKTOP)
        settle(page, "")
        same(page.texts(MOVES), ["e4", "24", "d4", "1"])
        same(page.texts("#moves .in-repertoire button"), ["e4"])
        assert page.text("#repertoire-moves").startswith("e4 <u>best</u>")
        page.press_square("e2", "e4")
        settle(page, "?play=e2e4")
        same(page.texts(MOVES), ["e6", "22", "c5", "1", "e5", "1"])
        same(page.texts("#moves .results"), ["100%"] * 3)
        page.check_layout()
        page.shot("explorer")
        page.drag("c7", "c5")
        settle(page, "?play=e2e4,c7c5")
        same(page.text("#opening"), "B20 Sicilian Defence")
        page.js("document.querySelector('.board').focus()")
        page.keys("b2b3")
        settle(page, "?play=e2e4,c7c5,b2b3")
        same(page.text("#no-games"), "No game has this position.")
        page.js("history.go(-2)")
        settle(page, "?play=e2e4")
        page.press("#moves tr", "e6")
        settle(page, "?play=e2e4,e7e6")
        same(page.pieces(), "rnbqkbnr/pppp1ppp/4p3/8/4P3/8/PPPP1PPP/RNBQKBNR")
        same(len(page.texts("#games button")), 20)
        page.press("#more")
        page.wait("document.querySelectorAll('#games button').length === 22")


def test_filters(page: Page) -> None:
    """the explorer suggests players, and its filters apply to the download and survive a reload"""
    with explorer() as address:
        page.open(address + "?play=e2e4", DESKTOP)
        settle(page, "?play=e2e4")
        page.type("#player", "sor mol")
        page.wait("document.querySelector('#suggestions:not([hidden]) button')")
        same(page.texts("#suggestions button > *"), ["Møller, Søren", "2 games"])
        page.shot("explorer-suggestions")
        page.keys(Keys.ARROW_DOWN, Keys.ENTER)
        search = "?play=e2e4&player=M%C3%B8ller,+S%C3%B8ren"
        settle(page, search)
        same(page.texts("#moves td:nth-child(4)"), ["100%", "100%"])
        page.type("[name=since]", "2022" + Keys.ENTER)
        settle(page, search + "&since=2022")
        page.driver.refresh()
        settle(page, search + "&since=2022")
        same(page.texts(MOVES), ["c5", "1"])
        link = page.js("return document.querySelector('#download').href")
        with build_opener(ProxyHandler({})).open(link) as download:
            same(partie("convert", "--to=uci", stdin=download.read().decode()), "e2e4 c7c5\n")

        page.type("[name=since]", "soon" + Keys.ENTER)
        settle(page, search + "&since=soon")
        assert page.text("#error").startswith("since:")
        same(page.texts(MOVES), [])
        assert all("400" in error for error in page.take_errors())
        page.press("#clear")
        settle(page, "?play=e2e4")
        same(page.texts("#error"), [])


def test_touch(page: Page) -> None:
    """on a phone the explorer works by touch, replays a game in place, and shows names as text"""
    with explorer() as address:
        page.open(address, PHONE)
        settle(page, "")
        page.shot("explorer")
        page.drag("e2", "e4")
        settle(page, "?play=e2e4")
        page.press("#filter-panel summary")
        page.check_layout()
        page.shot("explorer-filters")
        page.press("#games button", MARKUP)
        settle(page, "?play=e2e4&game=1")
        same(page.texts(".player b"), [MARKUP, "Møller, Søren"])
        same(page.text("#occasion"), "<b>Open</b>, 2021.03.09")
        same(page.text("#line .comment"), "<i>natural</i>")
        page.press("#line .move", "f4")
        search = "?play=e2e4,e7e5,f2f4&game=1"
        settle(page, search)
        page.check_layout()
        page.shot("explorer-game")

        page.open(address + search, LANDSCAPE)
        settle(page, search)
        same(page.text("#line .current"), "2. f4")
        page.check_layout()
        page.shot("explorer-game")
        page.press_square("d7", "d5")
        settle(page, "?play=e2e4,e7e5,f2f4,d7d5")
        same(page.texts(".player b"), ["Black", "White"])


def test_paste(page: Page) -> None:
    """the explorer goes to a pasted game or FEN, and explains a bad address"""
    with explorer() as address:
        page.open(address + "?play=e2e5", DESKTOP)
        settle(page, "")
        assert page.text("#error").startswith("play:")
        assert all("400" in error for error in page.take_errors())
        page.press("#paste-panel summary")
        page.type("#pasted", '[White "A"] 1. d4 {good} d5 *' + Keys.ENTER)
        settle(page, "?play=d2d4,d7d5")
        page.type("#pasted", "4k3/8/8/8/8/8/8/4K2R w K" + Keys.ENTER)
        search = "?variant=chess&fen=4k3%2F8%2F8%2F8%2F8%2F8%2F8%2F4K2R+w+K+-+0+1"
        settle(page, search)
        page.press_square("e1", "g1")
        settle(page, search + "&play=e1g1")
        same(page.text("#fen"), "4k3/8/8/8/8/8/8/5RK1 b - - 1 1")
