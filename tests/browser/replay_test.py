"""The page of partie convert --to html."""

from pathlib import Path

from harness import DESKTOP, LANDSCAPE, PHONE, Keys, Page, Screen, partie, same

GAMES = """
[Event "<img src=x onerror=document.body.remove()>"]
[White "<script>document.body.remove()</script>"]
[Black "</script><!-- Réti {{script}}"]

{Before </script> all} 1. e4! {[%clk 1:02:03] Best <b>by</b> test [%cal Gg1f3] [%csl Re5]}
e5 (1... c5 2. Nf3 (2. c3) d6) (1... e6) 2. Nf3 $14 1-0

[Event "Special moves"]
[Date "2021.05.01"]
[FEN "r3k3/1P1p4/8/4P3/8/8/8/4K2R b Kq - 0 30"]

30... d5 31. exd6 -- 32. bxa8=N Kd7 33. O-O *

[White "Søren Müller"]
[Variant "Chess960"]
[FEN "rk6/8/8/8/8/8/8/5KR1 w Ga - 0 1"]

1. O-O O-O-O 1/2-1/2

[Variant "Shatranj"]

1. Be3 Bd6 *

[Variant "Crazyhouse"]

1. e4 d5 2. exd5 Qxd5 3. P@e5 *

[Variant "Atomic"]

1. Nf3 a6 2. Ne5 a5 3. Nxd7# 1-0
"""

COMMANDS = """
1. e4 $32 {[%timestamp 9][%c_arrow g1f3;from;g1;to;f3,d2d4;keyPressed;none] [%mdl 32] [#]}
e5 $8 $250 {[%wdl 1,444,555] [%wdl [0.1, 0.8, 0.1]] [%tqu "En","What now [1]?","","","g1f3","",10]}
2. Qh5 {[%c_effect h5;square;h5;type;Inaccuracy;persistent;true]} (2. Nf3 $145)
Nc6 {[%repair Nc9] [%doubt c6] Good.} *
"""


def long_game() -> str:
    """80 plies, each with a clock, an evaluation and a comment."""
    moves = "".join(
        f"{move} {{[%eval {ply / 20 - 2:.2f}] [%clk 0:{(90 - ply - ply % 2 * 9) // 2:02}:00] "
        f"Remark {ply}, which goes on for long enough to need a second line on a phone.}}\n"
        for ply, move in enumerate("Nf3 Nf6 Ng1 Ng8".split() * 20, 1))
    return f'[White "A long name of a player, who plays White"]\n[Black "B"]\n\n{moves}*\n'


def show(page: Page, games: str, screen: Screen = DESKTOP, fragment: str = "") -> None:
    Path("replay.html").write_text(partie("convert", "--to", "html", stdin=games))
    page.open("replay.html" + fragment, screen)


def test_text(page: Page) -> None:
    """markup in names and comments stays text, among the moves, signs and variations"""
    show(page, GAMES)
    same(page.text("h1"),
         "<script>document.body.remove()</script> – </script><!-- Réti {{script}}")
    same(page.text("#occasion"), "<img src=x onerror=document.body.remove()>")
    same(page.js("return document.querySelectorAll('img, #moves b, #page script').length"), 0)
    same(page.text("#moves"), "Before </script> all 1. e4! Best <b>by</b> test 1… e5 "
         "1… c5 2. Nf3 2. c3 2… d6 1… e6 2. Nf3 += 1–0")


def test_keys(page: Page) -> None:
    """keys step through the moves and the variations, and stop at both ends"""
    show(page, GAMES)
    page.keys(Keys.LEFT, Keys.RIGHT)
    same(page.pieces(), "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR")
    same(page.text(".near time"), "1:02:03")
    same([len(page.texts(".arrows " + shape)) for shape in ("path", "circle")], [1, 1])
    page.keys(Keys.END, Keys.RIGHT)
    same(page.pieces(), "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R")
    for keys, move in [(Keys.LEFT, "1… e5"), (Keys.DOWN * 3, "1… e6"),
                       (Keys.UP + Keys.END, "2… d6"), (Keys.UP, "1… e5"), (Keys.HOME, "")]:
        page.keys(keys)
        same(page.text(".current"), move)


def test_variations(page: Page) -> None:
    """a variation is entered, left and folded, by mouse and by touch"""
    for screen in DESKTOP, PHONE:
        show(page, GAMES, screen)
        page.press(".move", "c3")
        page.press("[data-action=flip]")
        same(page.pieces(), "RNBKQBNR/PPP1P1PP/5P2/3P4/5p2/8/ppppp1pp/rnbkqbnr")
        page.press("[data-action=leave]")
        same(page.text(".variation .current"), "2. Nf3")
        page.press(".fold")
        same(page.texts(".variation .move"), ["1… c5", "1… e6"])
        same(page.text(".current"), "1… c5")
        page.press("[data-action=forward]")
        same(page.texts(".variation .move"), ["1… c5", "2. Nf3", "2. c3", "2… d6", "1… e6"])
        page.check_layout()
        page.shot("variations")
    page.keys(Keys.ESCAPE, "v")
    same(page.text(".current"), "1… e5")
    same(page.texts(".variation .move"), ["1… c5", "1… e6"])


def test_special_moves(page: Page) -> None:
    """set-ups, special moves, Chess960, shatranj, drops and explosions are replayed"""
    show(page, GAMES, fragment="#2.2")
    same([page.text(".current"), page.pieces()], ["31. exd6", "r3k3/1P6/3P4/8/8/8/8/4K2R"])
    for keys, pieces in [("", "N7/3k4/3P4/8/8/8/8/5RK1"), ("n", "2kr4/8/8/8/8/8/8/5RK1"),
                         ("n", "rnbkq1nr/pppppppp/3b4/8/8/4B3/PPPPPPPP/RN1KQBNR"),
                         ("nnn", "rn3bnr/1pp1pppp/8/p7/8/8/PPPPPPPP/RNBQKB1R"),
                         ("p", "rnb1kbnr/ppp1pppp/8/3qP3/8/8/PPPP1PPP/RNBQKBNR")]:
        page.keys(keys, Keys.END)
        same(page.pieces(), pieces)
    same([page.text(".near .pocket"), page.text(".far .pocket")], ["", "1"])
    page.keys(Keys.LEFT)
    same([page.text(".near .pocket"), page.text(".far .pocket")], ["1", "1"])


def test_commands(page: Page) -> None:
    """commands and NAGs are shown by their meaning, or hidden"""
    show(page, COMMANDS, fragment="#1.1")
    same(page.text("#moves"),
         "1. e4 White has a clear lead in development 1… e5 □ Question: What now [1]? 2. Qh5?! "
         "editor’s note: 2. Nf3 2… Nc6 (written as Nc9) (uncertain; also possible: c6) Good. *")
    same(len(page.texts(".arrows path")), 2)


def test_address(page: Page) -> None:
    """a reload inside a variation opens the same move"""
    show(page, GAMES)
    for move, address in [("2. c3", "#1.1-1.1-1.1"), ("2… d6", "#1.1-1.3"), ("1… e6", "#1.1-2.1")]:
        page.press(".move", move)
        page.wait(f"location.hash === '{address}'")
        page.driver.refresh()
        same([page.text(".current"), page.text("#bad-link")], [move, ""])


def test_bad_address(page: Page) -> None:
    """a link to a game or a move that is not there says so, as does a page of no games"""
    show(page, GAMES, fragment="#7.1")
    same(page.text("#bad-link"), "This page has no game 7. This is game 1 of 6.")
    page.keys(Keys.RIGHT)
    same(page.text("#bad-link"), "")
    page.js("location.hash = '#1.1-5.1'")
    page.wait("document.querySelector('#bad-link').innerText.includes('does not have the move')")
    same(page.text(".current"), "1. e4!")
    show(page, "")
    same(page.text("body"), "There are no games.")


def test_search(page: Page) -> None:
    """the search finds names as they are typed, and dates and results as they are shown"""
    show(page, GAMES)
    for words, numbers in [("reti", "1"), ("soren", "3"), ("mueller", "3"), ("2021-05-01", "2"),
                           ("2021.05", "2"), ("1–0", "16"), ("1-0", "16"), ("½–½", "3"),
                           ("1/2-1/2 960", "3"), ("", "123456"), ("<i>", "")]:
        page.type("#search", words)
        same((words, "".join(row[0] for row in page.texts(".game small"))), (words, numbers))
    same(page.text("#found"), "No game matches “<i>”.")
    page.type("#search", "house" + Keys.ENTER + Keys.RIGHT)
    same([page.text("h1"), page.text(".current")], ["Game 5", "1. e4"])
    page.type("#search", "1-0" + Keys.DOWN * 3)
    same(page.text("h1"), "Game 6")
    page.keys(Keys.UP)
    same(page.text("[aria-selected=true] small")[0], "1")


def test_many_games(page: Page) -> None:
    """the last of 2,000 games is reached through the list on a phone"""
    show(page, "".join(f'[White "P{n}"]\n\n1. e4 *\n' for n in range(1, 2001)), PHONE)
    page.press("#open-index")
    same(page.text("#found"), "2,000 games")
    page.check_layout()
    page.js("document.querySelector('#games').scrollTop = 1e9")
    page.wait("document.querySelector('#games').textContent.includes('P2000')")
    page.shot("games")
    page.press(".game", "P2000")
    same([page.text("h1"), page.text("#index")], ["P2000 – ?", ""])


def test_layout(page: Page) -> None:
    """the board, the buttons, the move and its comment are on one screen of each size"""
    for screen in DESKTOP, PHONE, LANDSCAPE:
        show(page, long_game() + GAMES, screen, "#1.49")
        page.press("[data-action=forward]")
        page.shot("replay")
        page.check_layout()
        same(page.js("""
            const find = (selector) => document.querySelector(selector).getBoundingClientRect();
            const whole = { top: 0, left: 0, bottom: innerHeight, right: innerWidth };
            const list = find("#moves");
            return [[".board", whole], [".controls", whole], ["#moves", whole], [".current", list],
                    [".current + .eval + .comment", list]].filter(([selector, outer]) => {
                const { top, left, bottom, right } = find(selector);
                return top < outer.top || left < outer.left || bottom > outer.bottom ||
                    right > outer.right;
            }).map(([selector]) => selector)"""), [])
        assert page.js("return document.querySelector('.board').clientWidth") > 350
        assert page.text(".current + .eval + .comment").startswith("Remark 50,")


def test_graphs(page: Page) -> None:
    """evaluations and clocks have graphs, whose middle is the middle of the game"""
    for screen in DESKTOP, PHONE:
        show(page, long_game() + GAMES, screen)
        if screen.has_touch:
            page.press("#show-details")
        same(page.texts(".graph .level"), ["+5", "0", "−5", "44:00", "22:00", "0:00"])
        page.press(".graph")
        same(page.text(".near time, .far time"), "25:00 | 21:00")
        page.check_layout()
        page.shot("graphs")
    # The evaluation rises all the time, and in SVG that is towards 0.
    heights = page.js("""return document.querySelector(".white-area").getAttribute("d")
        .match(/,[\\d.]+/g).map((y) => Number(y.slice(1)))""")
    same(heights, sorted(heights, reverse=True))
    same([heights[39], heights[40] < 0.5], [0.5, True])
    page.keys("n")
    same(page.texts("figure"), [])
