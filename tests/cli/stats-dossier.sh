#!/bin/sh
# The report "dossier". The expected figures are worked out by hand.
. "$(dirname "$0")/lib.sh"

# games COUNT WHITE BLACK DATE MOVES
games() {
    for _ in $(seq "$1"); do
        printf '[White "%s"]\n[Black "%s"]\n[Date "%s"]\n[WhiteElo "2000"]\n[BlackElo "2200"]\n\n%s\n\n' \
            "$2" "$3" "$4" "$5"
    done
}

{
    games 6 Ann Bob 2019.05.01 '1. e4 e5 2. Nf3 Nc6 3. Bb5 1-0'
    games 3 Ann Bob 2020.05.01 '1. e4 e6 2. d4 d5 0-1'
    games 3 Ann Bob '2024.03.??' '1. d4 d5 0-1'
    games 1 Bob Ann '????.??.??' '1. e4 c5 0-1'
    games 1 Bob Cy 2025.01.01 '1. h4 1-0'
} >games.pgn

# section NAME COLUMNS
section() {
    partie stats --report dossier --player Ann --to csv games.pgn | grep "^$1," | cut -d , -f "$2"
}

check 'the results are from the side of the player, and the newest quarter is recent' '
    section results 2-9 >actual
    holds actual white,all,12,6,0,6,50.0,2200 "white,since 2024.03,3,0,0,3,0.0,1400" \
        "white,before 2024.03,9,6,0,3,66.7,2320" black,all,1,1,0,0,100.0,2800
'

check 'the openings are counted by colour' '
    section black_openings 3,4,8 >actual
    contains actual Sicilian
    section white_openings 4,8,10 | sort >actual
    holds actual 3,0.0,25.0 3,0.0,25.0 6,100.0,50.0
'

check 'the tree has one row for each branch' '
    section white_lines 3,4,10 >actual
    holds actual "1. e4,9,75.0" "1. e4 e5 2. Nf3 Nc6 3. Bb5,6,66.7" "1. e4 e6 2. d4 d5,3,33.3" \
        "1. d4 d5,3,25.0"
    partie stats --report dossier --player Ann --to table games.pgn >actual
    contains actual "white    1... e6 2. d4 d5 "
'

check 'changes has the own moves that came or went, and worst_lines the shortest bad lines' '
    section changes 3,11,12 >actual
    holds actual "1. d4,0.0,100.0" "1. e4,100.0,0.0"
    section worst_lines 3,8 >actual
    holds actual "1. d4,0.0" "1. e4 e6,0.0"
'

check 'saved parts add up to the same page' '
    partie stats --report dossier --player Ann --to html games.pgn | sed /header/d >whole.html
    contains whole.html "What has changed lately"
    for part in 1 2; do
        partie stats --report dossier --player Ann --shard $part/2 --save $part.run games.pgn
    done
    partie stats --merge --to html 1.run 2.run | sed /header/d | same whole.html
'

check 'games of variants and from set-up positions change no figure, and are counted' '
    for tag in "Variant \"Atomic\"" "Variant \"Crazyhouse\"" "FEN \"4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\""; do
        echo "[$tag]"
        games 1 Ann Bob 2025.01.01 "1. e4 0-1"
    done >others.pgn
    partie stats --report dossier --player Ann games.pgn >chess.tsv
    partie stats --report dossier --player Ann games.pgn others.pgn 2>error | same chess.tsv
    contains error "3 games of a variant or from a set-up position left out"
'

check 'a dossier needs a player' '
    exits 2 partie stats --report dossier games.pgn 2>error
    contains error "needs --player"
'

finish
