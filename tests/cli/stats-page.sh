#!/bin/sh
# partie-stats --to html.
. "$(dirname "$0")/lib.sh"
. "$top/tests/cli/stats-lib.sh"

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

finish
