"""The pages of partie stats --to html."""

from pathlib import Path

from harness import DESKTOP, Page, Screen, partie, same

SCRIPT = "<script>document.title=1</script>"
EVENT = "</h2><img src=x>"


def game(white: str, black: str, result: str, moves: str = "1. e4", **tags: object) -> str:
    tags = {"White": white, "Black": black, "Event": EVENT, **tags}
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + f"\n{moves} {result}\n"


MARKUP = (game(SCRIPT, "{{style}} &amp;", "1-0", Round=1, Date="2001.01.01", WhiteElo=2000)
          + game("{{style}} &amp;", SCRIPT, "1/2-1/2", Round=1)
          + game(SCRIPT, '\\" onclick=\\"x', "1-0", Round=2)
          + game(SCRIPT, '\\" onclick=\\"x', "1-0", Round=3))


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
    white, draws = widths(page, ".stack rect")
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
