"""The board that the pages share, as it takes moves."""

from pathlib import Path

from harness import DESKTOP, PHONE, Keys, Page, Screen, partie, same

FEN = "r3k3/1P6/8/8/8/8/4P3/R3K2R[NP] w KQ - 0 1"
# One castling is written with the king's square and one with the rook's.
LEGAL = "e2e3 e2e4 e1g1 e1a1 e1f1 h1h2 b7a8q b7a8r b7a8b b7a8n N@d4 P@d4 N@d8".split()


def open_board(page: Page, screen: Screen) -> None:
    Path("board.html").write_text(partie("convert", "--to", "html"))
    page.open("board.html", screen)
    page.js("""
        const box = document.createElement("div");
        box.style.maxWidth = "30rem";
        document.body.replaceChildren(document.querySelector(".drawings"), box);
        // The script of a test cannot see the page's own names in every browser.
        const script = document.createElement("script");
        script.text = `var played = [], board = new Board(document.querySelector("div"),
            (uci) => played.push(uci));
            board.show(positionOf("${arguments[0]}"), { legal: ${JSON.stringify(arguments[1])} });`;
        document.body.append(script);""", FEN, LEGAL)


def played(page: Page) -> str:
    return str(page.js("return window.played.splice(0).join(' ')"))


def test_pointer(page: Page) -> None:
    """the board takes legal moves by clicks, taps and drags, and no others"""
    for screen in DESKTOP, PHONE:
        open_board(page, screen)
        page.press_square("e2", "e5", "e4", "h1", "e2", "e4")
        page.drag("e2", "e3")
        page.drag("h1", "h5")
        same(played(page), "e2e4 e2e3")
        same(page.pieces(), "r3k3/1P6/8/8/8/8/4P3/R3K2R")
        page.drag("b7", "a8")
        page.shot("promotion")
        page.press_square("a5", "d4", "d5")
        same(played(page), "b7a8n P@d4")


def test_castling(page: Page) -> None:
    """castling is entered by the king's square or by the rook, also on a flipped board"""
    open_board(page, DESKTOP)
    page.js("window.board.flip()")
    for target in "g1", "h1", "c1", "a1", "f1":
        page.drag("e1", target)
    same(played(page), "e1g1 e1g1 e1a1 e1a1 e1f1")


def test_keys(page: Page) -> None:
    """the board takes typed squares, and has a cursor"""
    open_board(page, DESKTOP)
    page.keys(Keys.TAB, "e2e4", "b7a8r", "d8n", "e2", Keys.ESCAPE, "e4")
    page.keys(Keys.ENTER, Keys.ENTER, Keys.UP, Keys.LEFT, Keys.RIGHT, " ")
    same(played(page), "e2e4 b7a8r N@d8 e2e3")
