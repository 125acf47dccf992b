#!/bin/sh
# The move lists of the chess servers FICS and ICC.
. "$(dirname "$0")/lib.sh"

lists=$top/tests/fuzz/json.seeds/servers.txt

check 'the lists of FICS and ICC give their tags, times and results' '
    partie convert --width 0 "$lists" | grep . | grep -v "\"?\"" >actual
    same actual <<"END"
[Event "Unrated blitz match"]
[Date "2014.11.04"]
[White "Anna"]
[Black "GuestABCD"]
[Result "1-0"]
[Time "15:30:00"]
[TimeControl "180+2"]
[WhiteElo "1995"]
1. d4 {[%emt 0:00:00]} 1... Nf6 {[%emt 0:00:00.250]} 2. c4 {[%emt 1:01:05]} {Black resigns} 1-0
[Event "Rated wild(22) match"]
[Date "2013.12.04"]
[White "Boris"]
[Black "guest24"]
[Result "*"]
[FEN "rk1r4/8/8/8/8/8/8/RK1R4 w KQkq - 0 1"]
[SetUp "1"]
[Time "15:52:57"]
[TimeControl "60+0"]
[Variant "Chess960"]
[WhiteElo "2064"]
1. Rxd8+ {[%emt 0:00:01]} {Still in progress} *
END
'

check 'a mail, with its header and its line ends, gives the same games' '
    partie convert "$lists" >expected
    { echo "Subject: FICS game report"; echo; cat "$lists"; } | sed "s/\$/\r/" >mail
    partie convert mail | cmp expected -
    partie convert --from printed mail | cmp expected -
    partie repair mail | cmp expected -
'

check 'a list that was copied from a web page, with no-break spaces, gives the same games' '
    partie convert "$lists" >expected
    sed "s/ /$(printf "\302\240")/g" "$lists" | partie convert | cmp expected -
'

check 'a missing row, an illegal move and unknown rules are errors of one game' '
    for case in "/ d4 /d:missing-move" "s/Nf6/Nf5/:illegal-move" "s/blitz/suicide/:unknown-variant" \
        "/<12>/d:bad-fen"; do
        sed "${case%:*}" "$lists" >damaged
        exits 3 partie convert --to uci damaged >actual 2>messages
        contains messages "[${case#*:}]"
        test "$(wc -l <actual)" -eq 1
    done
'

check 'a list that is cut short gets a warning, and the next one is read' '
    sed "/resigns/d; /ics%/d" "$lists" >cut
    partie check cut >summary 2>messages
    contains messages "[missing-result]"
    holds summary "2 games, 4 plies, 0 errors, 1 warning"
'

finish
