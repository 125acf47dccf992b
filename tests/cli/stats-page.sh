#!/bin/sh
# partie-stats --to html.
. "$(dirname "$0")/lib.sh"
. "$top/tests/cli/stats-lib.sh"
. "$top/tests/cli/browser.sh"

name='<script>document.title=1</script>'
{
    game "$name" '{{style}} &amp;' 1-0 '1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#' \
        Event '</h2><img src=x>' Round 1 Date 2001.01.01 WhiteElo 2000
    game '{{style}} &amp;' "$name" 1/2-1/2 '1. d4' Event '</h2><img src=x>' Round 1
    game "$name" '\" onclick=\"x' 1-0 '1. e4 c5' Event '</h2><img src=x>' Round 2
    game "$name" '\" onclick=\"x' 1-0 '1. Ra8#' Event '</h2><img src=x>' Round 3 \
        FEN '6k1/8/6K1/8/8/8/8/R7 w - - 0 1'
} >'<b>.pgn'

check 'every report makes a page with charts that runs nothing and loads nothing' '
    for question in $(reports | sed "s/[a-z]*/--report=&/g") --by=White; do
        partie-stats "$question" --to html "<b>.pgn" >page.html
        contains page.html "<svg"
        exits 1 grep -E "<script|<img|<link|https?:|url\(|@import|\" onclick=\"|<b>\.pgn" page.html
        grep -o "{{[a-z]*}}" page.html | grep -v style >slots || :
        holds slots
    done
'

check_with chromium 'in a browser the charts are drawn to scale, and names stay text' '
    partie-stats --to html -o page.html "<b>.pgn"
    browse_with page.html >actual <<EOF
const all = (selector) => [...document.querySelectorAll(selector)];
const width = (element) => element.getBoundingClientRect().width;
const players = all("section").find((card) => card.firstChild.textContent == "players");
const [first, second] = players.querySelectorAll("rect");
say(document.title);
say(document.querySelector("header p").textContent);
say(all("section:has(svg) h2").map((title) => title.textContent).join(" "));
say(all("svg").every((chart) => width(chart) > 50 && chart.getBoundingClientRect().height > 5));
say((width(all("rect.white")[0]) / width(all("rect.draws")[0])).toFixed(1));
say((width(first) / width(second)).toFixed(1));
for (const label of players.querySelectorAll(".label")) say(label.textContent);
EOF
    holds actual Summary "<b>.pgn" "results moves dates ratings endings players openings" true \
        3.0 2.0 "$name" "\" onclick=\"x" "{{style}} &amp;"
'

check_with chromium 'in a browser a crosstable has its event and players as text' '
    partie-stats --report crosstable --to html -o page.html "<b>.pgn"
    browse_with page.html >actual <<EOF
say(document.querySelector("h2").textContent);
say(document.querySelector("table").rows[1].cells[2].textContent);
say(document.images.length);
EOF
    holds actual "</h2><img src=x>" "$name" 0
'

finish
