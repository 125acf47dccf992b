#!/bin/sh
# partie-pos --to svg and partie-convert --to html.
. "$(dirname "$0")/lib.sh"
. "$top/tests/cli/browser.sh"

# drawn FILE: the marks and the pieces of a picture, as "what x y".
drawn() {
    sed -n 's/^<rect class="\([a-z]*\)" x="\([0-9]*\)" y="\([0-9]*\)".*/\1 \2 \3/p
        s/^<use xlink:href="#\([a-z]*\)" class="\([a-z]*\)" x="\([0-9]*\)" y="\([0-9]*\)".*/\2 \1 \3 \4/p' "$1"
}

rook_ending='4k3/8/8/8/8/8/8/R3K3 w Q - 0 1'

check 'a picture has each piece on its square, the last move and a check' '
    partie pos --to svg "$rook_ending" --play Ra8 >a.svg
    drawn a.svg >actual
    holds actual "last 0 700" "last 0 0" "check 400 0" \
        "white king 400 700" "white rook 0 0" "black king 400 0"
'

check '--flip turns the picture round, and castling marks the way of the king' '
    partie pos --to svg --flip "$rook_ending" --play O-O-O >a.svg
    drawn a.svg >actual
    holds actual "last 500 0" "last 300 0" \
        "white king 500 0" "white rook 400 0" "black king 300 700"
'

check_with xmllint 'a picture is XML, and defines all that it uses' '
    partie pos --to svg e4 f5 Qh5 >a.svg
    xmllint --noout a.svg
    grep -o "\(href=\"\|url(\)[^\")]*" a.svg | sed "s/.*#//" | sort -u >used
    grep -o " id=\"[^\"]*" a.svg | sed "s/.*\"//" | sort | same used
'

cat >games.pgn <<'EOF'
[Event "<img src=x onerror=document.body.remove()>"]
[White "<script>document.body.remove()</script>"]
[Black "</script><!-- Réti {{script}}"]

{Before </script> all} 1. e4! {[%clk 1:02:03] Best <b>by</b> test [%cal Gg1f3] [%csl Re5]}
e5 (1... c5 2. Nf3 (2. c3) d6) (1... e6) 2. Nf3 $14 1-0

[Event "Special moves"]
[FEN "r3k3/1P1p4/8/4P3/8/8/8/4K2R b Kq - 0 30"]

30... d5 31. exd6 -- 32. bxa8=N Kd7 33. O-O *

[Event "Castling"]
[Variant "Chess960"]
[FEN "rk6/8/8/8/8/8/8/5KR1 w Ga - 0 1"]

1. O-O O-O-O *

[Event "Old"]
[Variant "Shatranj"]

1. Be3 Bd6 *
EOF

# One visit of the page answers all the checks below, each on the lines that start with its word.
visit() {
    partie convert --to html games.pgn >games.html && browse_with games.html >answers <<'EOF'
const $ = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const press = (...keys) => keys.forEach((key) =>
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true })));
const text = (node) => node.textContent.replace(/\s+/g, " ").trim();
const current = () => all(".move.current").map(text).join() || "start";

// The board as it is drawn, from the top left, in the manner of FEN.
function drawn() {
    const rows = Array.from({ length: 8 }, () => Array(8).fill("."));
    for (const use of all("#pieces use")) {
        const [x, y] = use.style.transform.match(/\d+/g);
        const letter = use.href.baseVal === "#knight" ? "n" : use.href.baseVal[1];
        rows[y / 100][x / 100] = use.matches(".white") ? letter.toUpperCase() : letter;
    }
    return rows.map((row) => row.join("")).join("/").replace(/\.+/g, (run) => run.length);
}

say("names " + text($("#title")));
say("names " + text($("#occasion")));
say("names " + all("img, #moves b, #page script").length);
say("record " + text($("#moves")));

say("keys " + drawn());
press("ArrowRight"); say("keys " + drawn());
say("remarks " + text($("#near time")) + " " + all("#arrows > *").map((shape) => shape.tagName));
press("End", "ArrowRight"); say("keys " + drawn());
press("ArrowLeft"); say("keys " + current());
press("Home", "ArrowLeft"); say("keys " + current());

press("ArrowRight", "ArrowRight", "ArrowDown"); say("lines " + drawn());
press("ArrowDown", "ArrowDown"); say("lines " + current());
press("ArrowUp", "End"); say("lines " + current());
press("ArrowUp"); say("lines " + current());

all(".move").find((move) => text(move) === "2. c3").click(); say("clicks " + drawn());
$("[data-action=back]").click(); say("clicks " + current());
$("[data-action=flip]").click(); say("clicks " + drawn());
press("f");

press("n", "ArrowRight", "ArrowRight"); say("special " + current() + " " + drawn());
press("End"); say("special " + current() + " " + drawn());
press("n", "End"); say("special " + drawn());
press("n", "n", "End"); say("special " + drawn());

for (const words of ["reti", "chess960", ""]) {
    $("#search").value = words;
    $("#search").dispatchEvent(new Event("input"));
    say("list " + all("#games button").map((row) => row.dataset.game));
}
all("#games button")[1].click(); say("list " + text($("#title")));
EOF
}

# answered WORD LINE...
answered() {
    word=$1
    shift
    [ -s answers ] || visit
    sed -n "s/^$word //p" answers >actual
    holds actual "$@" || { cat answers && false; }
}

check 'a page fetches nothing, and is the same for any number of threads' '
    partie convert --to html -j1 games.pgn >one.html
    partie convert --to html -j3 games.pgn | cmp one.html -
    grep -v "^{\"tags\"" one.html >markup
    exits 1 grep -E "https?:|src=|@import|href=\"[^#]" markup
'

check_with chromium 'a player named <script> stays text' '
    answered names "<script>document.body.remove()</script> – </script><!-- Réti {{script}}" \
        "<img src=x onerror=document.body.remove()>" 0
'

check_with chromium 'the record shows its comments, signs, variations and result' '
    answered record "Before </script> all 1. e4! Best <b>by</b> test 1… e5 1… c5 2. Nf3 2. c3 2… d6 1… e6 2. Nf3 += 1–0"
'

check_with chromium 'stepping by keys changes the board, and stops at both ends' '
    answered keys rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR \
        rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR \
        rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R "1… e5" start
'

check_with chromium 'a clock and the arrows of a comment are shown with its move' '
    answered remarks "1:02:03 path,circle"
'

check_with chromium 'up and down go through the variations of a move' '
    answered lines rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR "1… e6" "2… d6" "1… e5"
'

check_with chromium 'clicks go to a move, step back and flip the board' '
    answered clicks rnbqkbnr/pp1ppppp/8/2p5/4P3/2P5/PP1P1PPP/RNBQKBNR "1… c5" \
        RNBKQBNR/PPP1PPPP/8/3P4/5p2/8/ppppp1pp/rnbkqbnr
'

check_with chromium 'set-ups, special moves, Chess960 and shatranj are replayed' '
    answered special "31. exd6 r3k3/1P6/3P4/8/8/8/8/4K2R" "33. O-O N7/3k4/3P4/8/8/8/8/5RK1" \
        2kr4/8/8/8/8/8/8/5RK1 rnbkq1nr/pppppppp/3b4/8/8/4B3/PPPPPPPP/RN1KQBNR
'

check_with chromium 'the list of games is searched, whatever the accents, and clicked' '
    answered list 0 2 0,1,2,3 "Special moves"
'

check_with chromium 'the address opens a game at a ply, under the page'\''s own policy' '
    partie convert --to html games.pgn >games.html
    browse "games.html#2.2" >dom
    contains dom "<title>Special moves</title>"
    contains dom "aria-label=\"After 31.&nbsp;exd6\""
'

check_with chromium 'a page of no games says so' '
    partie convert --to html /dev/null >none.html
    browse none.html >dom
    contains dom "<p id=\"empty\" class=\"notice\">There are no games.</p>"
'

finish
