#!/bin/sh
# The results that FIDE's rules have and PGN does not, and where a game without a result ends.
. "$(dirname "$0")/lib.sh"

# game RESULT-TAG MOVETEXT
game() {
    printf '[White "W"]\n[Black "B"]\n[Result "%s"]\n\n%s\n\n' "$1" "$2"
}

# results FILE LINE...: the Result tags and main lines that FILE has after convert.
results() {
    partie convert -q -o converted.pgn "$1"
    shift
    partie convert -q --to csv --no-header --fields Result,moves converted.pgn >rows
    tr -d '\r' <rows >lines
    holds lines "$@"
}

{
    game 0-1/2 '1. c4 e5 0-1/2'
    game '½–0' '1. g3 ½–0'
    game 0:0 '0:0'
    game 0-0 '1. Nf3 d5 2. g3 c5 3. Bg2 e5 4. 0-0 *'
    game '0.5 - 0' '1. b3 *'
    game '?' '1. f4 d5 0 - 1/2'
    game -/- '1. e4 -/-'
} >irregular.pgn

check 'irregular results are read in any spelling, and survive convert' '
    results irregular.pgn "0-1/2,c4 e5" "1/2-0,g3" "0-0," "0-0,Nf3 d5 g3 c5 Bg2 e5 O-O" \
        "1/2-0,b3" "0-1/2,f4 d5" "0-0,e4"
'

check 'the moves of such a game end with *, which every program can read' '
    game 0-1/2 "1. c4 e5 0-1/2" >one.pgn
    partie convert -q one.pgn >out
    contains out "[Result \"0-1/2\"]"
    contains out "1. c4 e5 *"
'

check 'stripping the tags keeps an irregular result' '
    game 1/2-0 "1. c4 e5 *" >one.pgn
    partie convert -q --strip tags -o bare.pgn one.pgn
    results bare.pgn "1/2-0,c4 e5"
'

check 'irregular results survive every tool that writes games' '
    partie convert -q -o wanted.pgn irregular.pgn
    partie index -q games.db irregular.pgn
    partie convert -q --to coordinate -o coordinate.txt irregular.pgn
    partie convert -q --to tsv --fields Result wanted.pgn >wanted
    for command in "convert games.db" "convert coordinate.txt" "tag --set Site=X irregular.pgn" \
        "sort -k White irregular.pgn" "uniq irregular.pgn" "grep irregular.pgn" \
        "repair irregular.pgn"; do
        partie $command -q -o passed.pgn
        partie convert -q -o normal.pgn passed.pgn
        partie convert -q --to tsv --fields Result normal.pgn >got
        cmp wanted got
    done
'

check 'a tag of 0-1/2 beats a token of 0-1, unless the board shows mate' '
    { game 0-1/2 "1. f3 e5 0-1" && game 0-1/2 "1. f3 e5 2. g4 Qh4# 0-1"; } >two.pgn
    results two.pgn "0-1/2,f3 e5" "0-1,f3 e5 g4 Qh4#"
    partie check two.pgn >summary 2>messages
    prints 2 grep -c result-mismatch messages
'

check 'a printed record may close with an irregular result' '
    printf "Anna - Boris\n\n1. P-K4 P-K4\n2. Kt-KB3 Kt-QB3\n0-1/2\n" >printed.txt
    results printed.txt "0-1/2,e4 e5 Nf3 Nc6"
'

check 'headings after a game with no result are text between games' '
    for heading in "2. Runde" "=== Final ===" "Тур 3" "Group stage\n\nSecond day (morning)"; do
        { game 1-0 "1. d4 Nf6" && printf "%b\n\n" "$heading" && game 0-1 "1. c4 0-1"; } >open.pgn
        results open.pgn "1-0,d4 Nf6" "0-1,c4"
        partie check open.pgn >summary 2>messages
        contains messages "[stray-text]"
    done
'

check 'a last paragraph that has a move is never dropped as a heading' '
    { game 1-0 "1. d4 Nf6" && printf "and then 2. c4\n\n" && game 0-1 "1. c4 0-1"; } >open.pgn
    exits 1 partie check open.pgn
'

check 'moves with wrong numbers stay one game' '
    game 1-0 "0. d4 d5 1. c4 e6 2. Nc3 1-0" >zero.pgn
    results zero.pgn "1-0,d4 d5 c4 e6 Nc3"
    game 1-0 "1. d4 d5 1. c4 e6 1. Nc3 1-0" >ones.pgn
    results ones.pgn "1-0,d4 d5 c4 e6 Nc3"
    printf "0. d4 d5\n1. c4 e6 *\n\n0. e4 c5\n1. Nf3 *\n" >bare.pgn
    results bare.pgn "*,d4 d5 c4 e6" "*,e4 c5 Nf3"
'

finish
