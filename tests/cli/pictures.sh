#!/bin/sh
# partie-pos --to svg and partie-convert --to html. tests/browser has the tests of the page.
. "$(dirname "$0")/lib.sh"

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

[Event "Second"]

1. d4 *
EOF

check 'a page fetches nothing, and is the same for any number of threads' '
    partie convert --to html -j1 games.pgn >one.html
    partie convert --to html -j3 games.pgn | cmp one.html -
    grep -v "^{\"tags\"" one.html >markup
    sed -i "s|http://www.w3.org/2000/svg||" markup
    exits 1 grep -E "https?:|src=|@import|href=\"[^#]" markup
'

finish
