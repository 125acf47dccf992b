"""The pages of partie stats --to html."""

from itertools import combinations
from pathlib import Path

from harness import DESKTOP, LANDSCAPE, PHONE, Page, Screen, partie, same

SCRIPT = "<script>document.title=1</script>"
EVENT = "</h2><img src=x>"


def game(white: str, black: str, result: str, moves: str = "1. e4", **tags: object) -> str:
    tags = {"White": white, "Black": black, "Event": EVENT, **tags}
    header = "".join(f'[{name} "{value}"]\n' for name, value in tags.items())
    return f"{header}\n{moves} {result}\n"


MARKUP = (game(SCRIPT, "{{style}} &amp;", "1-0", Round=1, Date="2001.01.01", WhiteElo=2000)
          + game("{{style}} &amp;", SCRIPT, "1/2-1/2", Round=1)
          + game(SCRIPT, '\\" onclick=\\"x', "1-0", Round=2)
          + game(SCRIPT, '\\" onclick=\\"x', "1-0", Round=3))


NAMES = [f"Vachier-Lagrave, Maxime {letter}" for letter in "ABCDEFGHIJKL"]
LINES = ["1. e4 c5 2. Nf3 d6", "1. d4 Nf6 2. c4 e6 3. Nc3 Bb4", "1. e4 e6", "1. c4"]
# A round robin of twelve. Only the first player is rated below 2000.
TOURNAMENT = "".join(
    game(NAMES[a], NAMES[b], (["1-0"] * 4 + ["1/2-1/2", "1/2-1/2", "0-1"])[n % 7], LINES[n % 4],
         Event="Club", Date=f"2020.03.{n % 15 + 1:02}", WhiteElo=2000 + 60 * a if a else 1820,
         BlackElo=2000 + 60 * b)
    for n, (a, b) in enumerate(combinations(range(12), 2)))


def show(page: Page, games: str, *options: str, screen: Screen = DESKTOP) -> None:
    Path("<b>.pgn").write_text(games)
    partie("stats", "--to", "html", "-o", "stats.html", *options, "<b>.pgn")
    page.open("stats.html", screen)


def widths(page: Page, selector: str) -> list[float]:
    return list(page.js("return [...document.querySelectorAll(arguments[0])]"
                        ".map((part) => part.getBoundingClientRect().width)", selector))


def test_summary(page: Page) -> None:
    """the charts are drawn to scale, and names stay text"""
    show(page, MARKUP)
    same([page.driver.title, page.text("header p")], ["Summary", "<b>.pgn"])
    white, draws = widths(page, ".stack > *")
    same(round(white / draws, 1), 3.0)
    players = "section:nth-last-child(2)"
    same(page.texts(players + " .label"), [SCRIPT, '" onclick="x', "{{style}} &amp;"])
    first, second, _ = widths(page, players + " rect")
    same(round(first / second, 1), 2.0)


def test_crosstable_text(page: Page) -> None:
    """a crosstable has its event and players as text"""
    show(page, MARKUP, "--report", "crosstable")
    same([page.text("h2"), page.texts("td:nth-child(3)")[0]], [EVENT, SCRIPT])
    same(page.js("return document.images.length"), 0)


def test_layout(page: Page) -> None:
    """nothing is cut off in any report, at any size of screen, and each has its tables"""
    reports = "summary players openings endings material phases squares crosstable ratings".split()
    for options in [*(["--report", name] for name in reports), ["--by", "WhiteElo"],
                    ["--report", "dossier", "--player", NAMES[0]], ["--report", "match"]]:
        show(page, MARKUP if "match" in options else TOURNAMENT, *options, screen=PHONE)
        page.js("for (const part of document.querySelectorAll('details')) part.open = true")
        assert page.texts("table"), options
        for screen in [PHONE, DESKTOP, LANDSCAPE][:3 if "crosstable" in options else 2]:
            page.resize(screen)
            same((options, screen, page.ask("layoutFaults")), (options, screen, []))
            page.shot(options[1])


def test_axes_and_tables(page: Page) -> None:
    """each chart of the summary has titled axes, and a table that a tap opens"""
    show(page, TOURNAMENT, screen=PHONE)
    same(page.texts(".axis-title"), ["games", "moves", "games", "date", "ratings", "rating (Elo)"])
    same(len(page.texts("summary")), len(page.texts("h2")))
    page.press("summary")
    # Of every seven games White wins four and Black one.
    same([page.texts("td[data-name=games]"), page.texts(".stack > *")],
         [["39", "18", "9", "0"], ["59%", "27%", "14%"]])


def test_own_ratings(page: Page) -> None:
    """a player's ratings and the opponents' are charted apart"""
    show(page, TOURNAMENT, "--player", NAMES[0])
    charts = page.js("""return Object.fromEntries([...document.querySelectorAll("section")].map(
        (card) => [card.firstChild.textContent,
                   [...card.querySelectorAll("rect title")].map((bar) => bar.textContent)]))""")
    same(charts["The player's ratings"], ["1800-1899: 11"])
    same(charts["The opponents' ratings"][0], "2000-2099: 1")
    same([tile for tile in page.texts(".tiles div") if "rating" in tile],
         ["1820 the player's mean rating", "2360 the opponents' mean rating"])


def test_empty_columns(page: Page) -> None:
    """a crosstable has no empty columns"""
    games = game("A", "B", "1-0") + game("B", "C", "1-0") + game("C", "A", "1/2-1/2")
    show(page, games, "--report", "crosstable")
    same(page.texts("th"), ["no", "rank", "player", "games", "wins", "draws", "losses", "points",
                            "sonneborn berger", "buchholz", "1", "2", "3"])
